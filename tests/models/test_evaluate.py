import json
import shutil

from typer.testing import CliRunner

from companion_app.demo import PICTURES
from models.evaluate import app
from models.scoring import Score, reliability


def test_photos_are_scored_set_by_set_with_a_sheet_of_mistakes(tmp_path):
    labels = {"right": ["6?", "Q?", "A?"], "wrong": ["6S", "QH", "2D", "3D"]}
    for name, cards in labels.items():
        (tmp_path / name).mkdir()
        shutil.copy(PICTURES[0], tmp_path / name / "a.jpg")
        (tmp_path / name / "labels.jsonl").write_text(json.dumps({"image": "a.jpg", "cards": cards}))
    result = CliRunner().invoke(app, ["photos", str(tmp_path), "--out", str(tmp_path / "out")])
    assert "| wrong | 2/4 (50.0%) | 2/3 (66.7%) | 0/1 (0.0%) | 1/1 (100.0%) | 1 |" in result.stdout
    assert "| **All** | 5/7 (71.4%) | 5/6 (83.3%) | 1/2 (50.0%) |" in result.stdout
    assert "| **Each set weighted equally** | 75.0% | 83.3% | 50.0% | 100.0% | 1 |" in result.stdout
    assert [sheet.name for sheet in (tmp_path / "out").glob("*.jpg")] == ["wrong.jpg"]


def test_a_second_copy_counts_against_its_own_confidence():
    table = reliability([Score("a", ("7C", "2H"), ("7C", "7C", "2H"), False, False, 0, 0, (0.6, 1.0, 0.95))])
    assert [line.split(" | ")[1].split()[0] for line in table.splitlines()[2:]] == ["0/1", "–", "1/1", "1/1"]
