import json
import os
import re
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from companion_app.cli.main import app
from tests.webcams import Webcam, plug_in


@pytest.fixture
def doctor(monkeypatch):
    plug_in(monkeypatch, {0: Webcam("Built-in"), 2: Webcam("Virtual", image=None)})
    monkeypatch.setattr("companion_app.ui.sounds.load_cue", lambda _cue: None)
    return lambda *options: CliRunner().invoke(app, ["doctor", *options], catch_exceptions=False)


def checks(stdout):
    return {line.pop("check"): line for line in map(json.loads, stdout.splitlines())}


def test_it_reports_each_part_and_leaves_a_damaged_file_alone(doctor, tmp_path):
    (tmp_path / "home").mkdir()
    (tmp_path / "home/settings.json").write_text("{")
    result = doctor("--json")
    found = checks(result.stdout)
    assert (result.exit_code, list(found)) == (0, ["versions", "cameras", "sound", "voices", "folder", "read"])
    assert all([found["versions"]["app"], *found["versions"]["packages"].values()])
    cameras = [(one["source"], one["name"], one["size"], bool(one["cause"])) for one in found["cameras"]["cameras"]]
    assert cameras == [("0", "Built-in", [1280, 720], False), ("2", "Virtual", None, True)]
    assert (found["folder"]["path"], found["folder"]["writable"]) == (str(tmp_path / "home"), True)
    assert found["folder"]["files"] == os.listdir(tmp_path / "home") == ["settings.json"]
    assert bool(found["voices"]["voices"]) or found["voices"]["cause"]
    assert found["read"]["cards"] == ["6S", "QH", "AD"]


def test_it_speaks_japanese_and_names_a_folder_that_cannot_be_made(doctor, tmp_path):
    (tmp_path / "home").touch()
    text = doctor("--lang", "ja").stdout
    assert "カメラ0（Built-in）：1280×720" in text
    assert re.search("データフォルダー：.*書き込めません", text)


@pytest.mark.parametrize(("driver", "has_device"), [("dummy", True), ("no-such-driver", False)])
def test_a_broken_library_fails_its_own_checks_and_sound_is_still_tried(driver, has_device):
    script = "import sys; sys.modules['cv2'] = None; from companion_app.cli.main import main; main()"
    command, environment = [sys.executable, "-c", script, "doctor", "--json"], os.environ | {"SDL_AUDIODRIVER": driver}
    done = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=60)
    found = checks(done.stdout)
    assert (done.returncode, [name for name in found if "error" in found[name]]) == (2, ["cameras", "read"])
    assert found["sound"] == {"device": has_device}
