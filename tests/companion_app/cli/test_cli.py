import json
import os
import shutil
import subprocess
import sys
from random import Random

import cv2
import pytest
from PIL import Image
from typer.testing import CliRunner

from companion_app.cli.main import app
from companion_app.demo import PICTURES
from companion_app.present.form import Form
from companion_app.storage.folders import home_folder
from companion_app.storage.settings import save_settings
from daifugo import prime
from datasets.cards.decks import design_deck
from datasets.cards.kits import OWN_KIT
from datasets.scenes.hardships import with_a_thumb
from datasets.scenes.rows import row_scene

PRIME, FOUL = map(str, PICTURES[:2])


def run(*arguments, stdin=None):
    return CliRunner().invoke(app, list(map(str, arguments)), input=stdin, catch_exceptions=False)


def run_json(*arguments, stdin=None):
    result = run(*arguments, "--json", stdin=stdin)
    return result.exit_code, [json.loads(line) for line in result.stdout.splitlines()]


def pick(line, keys):
    return tuple(line[key] for key in keys.split())


@pytest.mark.parametrize(
    ("arguments", "english", "japanese"),
    [
        (["6QA"], "6121: prime", "6121: 素数"),
        (
            ["9", "A"],
            "91: not prime (7 × 13). Foul: draw 2.",
            "91: 素数ではありません (7 × 13)。ペナルティ：2枚引きます。",
        ),
        (
            ["64=7*8"],
            "64: one of the factors is not prime (64 = 2^6). Foul: draw 4.",
            "64: 素数でない因数があります (64 = 2^6)。ペナルティ：4枚引きます。",
        ),
        (
            ["9A", "--rules", "tournament"],
            "91: not prime. Foul: draw 2.",
            "91: 素数ではありません。ペナルティ：2枚引きます。",
        ),
        (
            ["5H", "--game", "classic", "--on", "9S"],
            "5H: unplayable: it does not beat the field",
            "5H: 出せません（場のカードより強くありません）",
        ),
    ],
)
def test_a_ruling_is_a_sentence_that_says_why(arguments, english, japanese):
    assert run("judge", *arguments).stdout == english + "\n"
    assert run("judge", *arguments, "--lang", "ja").stdout == japanese + "\n"


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        (["KK"], ("foul", "not_prime", "1313", [], 2)),
        (["57", "--on", "T3", "--revolution"], ("valid", None, "57", ["cut"], 0)),
        (["X3"], ("incomplete", "joker_undeclared", None, [], 0)),
        (["pass"], ("pass", None, None, [], 0)),
        (["8S 8H", "--game", "classic"], ("valid", None, None, ["eight_cut"], 0)),
        (["3S", "--game", "classic", "--rules", "uecda", "--on", "X"], ("valid", None, None, ["spade_three"], 0)),
        (["pass", "--game", "classic"], ("unplayable", "must_lead", None, [], 0)),
    ],
)
def test_judge_exits_0_whatever_the_verdict(arguments, expected):
    status, [line] = run_json("judge", *arguments)
    assert (status, pick(line, "verdict reason value effects penalty")) == (0, expected)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [(["6Z"], "not a card"), (["3" * 109], "108"), (["7", "--on", "X"], "field"), (["7", "--rules", "house"], "basic")],
)
def test_judge_exits_2_for_what_cannot_be_read(arguments, cause):
    status, [line] = run_json("judge", *arguments)
    assert (status, cause in line["error"], "verdict" in line) == (2, True, False)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp932"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_standard_input_goes_on_after_a_bad_line(encoding, line_end):
    text = line_end.join(["６ｑａ", "", "# 練習", "6Z", "46=2×23", ""])
    status, lines = run_json("judge", "-", stdin=text.encode(encoding))
    assert (status, [line.get("value") for line in lines]) == (2, ["6121", None, "46"])


def test_scan_judges_the_demo_pictures():
    status, lines = run_json("scan", *map(str, PICTURES))
    assert (status, {line["sure"] for line in lines}) == (0, {True})
    assert [pick(line["ruling"], "value verdict") for line in lines] == [
        ("6121", "valid"), ("91", "foul"), ("57", "valid"), ("1729", "valid"), (None, "incomplete"),
        ("98765432101311121", "valid"),
    ]  # fmt: skip


def test_scan_gives_no_number_that_leaves_out_an_unread_card(tmp_path):
    scene = row_scene(design_deck(OWN_KIT, Random(34)), prime.parse_play("KH 8S 5S").cards, "apart", Random(0))
    cv2.imwrite(str(tmp_path / "a.png"), with_a_thumb(scene))
    assert run("scan", tmp_path / "a.png").stdout.endswith(": ? 8S 5S [not sure: check the cards marked ?]\n")


def test_scan_goes_on_after_a_bad_file(tmp_path):
    Image.new("RGB", (640, 480), "green").save(tmp_path / "空.png")
    status, [missing, blank, good] = run_json("scan", "./missing.jpg", tmp_path / "空.png", PRIME)
    assert (status, missing) == (2, {"image": "./missing.jpg", "error": "there is no such file"})
    assert pick(blank, "cards unread ruling") == ([], [], None)
    assert [card["card"] for card in good["cards"]] == ["6S", "QH", "AD"]
    assert good["cards"][0]["center"] < good["cards"][1]["center"]
    assert (good["image"], good["ms"] > 0) == (PRIME, True)


@pytest.mark.parametrize(
    ("options", "reason"), [(["--on", "KQA"], "too_small"), (["--game", "classic"], "not_a_combination")]
)
def test_scan_takes_a_position(options, reason):
    assert run_json("scan", PRIME, *options)[1][0]["ruling"]["reason"] == reason


def test_drawings_overwrite_nothing(tmp_path):
    original = shutil.copy(PRIME, tmp_path / "a.jpg")
    assert run("scan", original, original, "--draw", tmp_path).exit_code == 0
    assert sorted(file.name for file in tmp_path.iterdir()) == ["a-2.jpg", "a-3.jpg", "a.jpg"]
    assert original.read_bytes() == PICTURES[0].read_bytes() != (tmp_path / "a-2.jpg").read_bytes()


def test_replay_gives_each_move_and_a_closing_line(tmp_path):
    file = tmp_path / "game.txt"
    file.write_text("game: classic\nplayers: 花子 B C\nhands: 2 1 3\n5H\nJH\npass\n4H\n", "utf-8")
    status, lines = run_json("replay", file)
    assert [pick(line, "player play verdict next reversed lock places") for line in lines[1:3]] == [
        ("B", "JH", "valid", "C", True, "H", {"B": 1}),
        ("C", "pass", "pass", "花子", True, "H", {"B": 1}),
    ]
    assert (status, lines[-1]) == (0, {"file": str(file), "ok": True, "ranking": ["B", "花子", "C"], "error": None})


def test_replay_exits_with_the_worst_of_its_files(tmp_path):
    for name, text in {"early": "A:D(3)7\nB:%", "false": "A:7\n\nB:9\nA:K", "garbled": "A:7\nB:Z"}.items():
        (tmp_path / name).write_text(text)
    assert run_json("replay", tmp_path / "early")[1][-1] | {"file": ""} == {
        "file": "", "ok": True, "ranking": None, "error": None,
    }  # fmt: skip
    status, lines = run_json("replay", tmp_path / "false", tmp_path / "early")
    assert (status, [line.get("verdict") for line in lines]) == (1, ["valid", "foul", None, "valid", "pass", None])
    assert lines[2]["error"].startswith("line 3, move 2: the record shows no penalty")
    status, lines = run_json("replay", tmp_path / "garbled", tmp_path / "none", tmp_path, tmp_path / "false")
    assert (status, lines[0]["error"]) == (2, "line 2: “Z” is not a card")
    assert [line["ok"] for line in lines if "ok" in line] == [False] * 4
    assert "2行目：「Z」はカードではありません" in run("replay", tmp_path / "garbled", "--lang", "ja").stderr


def test_a_name_cannot_command_the_terminal(tmp_path):
    (tmp_path / "a").write_text("\x1b[2J[bold]{x}:7\nB:%")
    assert "?[2J[bold]{x}  7: prime" in run("replay", tmp_path / "a").stdout


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can be without a display")
@pytest.mark.parametrize("display", ["", ":9731"], ids=["none", "broken"])
def test_with_no_display_it_says_so_and_runs_the_demo(display):
    environment = os.environ | {"DISPLAY": display, "WAYLAND_DISPLAY": "", "PYTHONIOENCODING": "ascii"}
    command = [sys.executable, "-m", "companion_app"]
    result = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=60)
    assert (result.returncode, "no display" in result.stderr, "6121: prime" in result.stdout) == (0, True, True)
    assert "# J is 11, Q is 12" in result.stdout.partition("6121: prime\n")[2].splitlines()[0]


def test_rules_are_a_preset_with_changes_or_the_name_of_saved_house_rules():
    ours = Form().with_preset("prime", "sapporo-light").with_options(most_cards=2)
    home_folder().mkdir(parents=True, exist_ok=True)
    save_settings(home_folder(), {"house_rules": {"うちの": ours.house_rules()}})
    for rules in ("うちの", "tournament,most_cards=2", "MOST_CARDS = 2"):
        assert run_json("judge", "6QA", "--rules", rules)[1][0]["reason"] == "too_many_cards"
    assert [line["play"] for line in run_json("hint", "A379", "--rules", "うちの", "--top", 1)[1]] == ["97"]
    for rules, message in (("most_card=2", "no option"), ("theirs", "no preset"), ("most_cards=few", "cannot be")):
        status, (line,) = run_json("judge", "7", "--rules", rules)
        assert (status, message in line["error"]) == (2, True)


def test_replay_says_which_lines_were_comment(tmp_path):
    (tmp_path / "a").write_text("The final\nRound: 3\nA:53\nB has nothing.\nB:%\n")
    assert "Lines passed over as comment: 1–2, 4\n" in run("replay", tmp_path / "a").stdout
    assert json.loads(run("replay", tmp_path / "a", "--json").stdout.splitlines()[-1])["passed_over"] == [1, 2, 4]
