"""`daifugo watch` and `daifugo demo`, as a script or a person at a terminal meets them."""

import json
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import cv2
import pytest

from companion_app.camera.deck_reader import DeckReader
from companion_app.cli.output import Output
from companion_app.cli.watch import Terminal
from companion_app.club.history import resume
from companion_app.demo import CLIP
from companion_app.game.journal import Journal
from companion_app.game.setup import make_setup
from companion_app.storage.folders import home_folder
from companion_app.storage.games import Store
from tests.tabletop import APART, FPS, SIZE, Tabletop, row
from vision.capture.sources import CameraError, Frame

COMMAND = [sys.executable, "-m", "companion_app"]
ROOT = Path(__file__).parents[3]


def run(*arguments, typed=""):
    done = subprocess.run(
        [*COMMAND, *map(str, arguments), "--json"], input=typed.encode(), capture_output=True, cwd=ROOT
    )
    assert done.stderr == b""
    return done.returncode, [json.loads(line) for line in done.stdout.splitlines()]


def told(lines):
    return [line.get("ask") or f"{line['player']}:{line['play']}" for line in lines if {"ask", "verdict"} & set(line)]


def act(table):
    table.wait(0.5)
    table.lay(row("AS"), 6, then=5)
    table.lay(row("3H", x=-1.2 + APART), 6)
    table.lay(row("9D X", y=-0.3), 12)


@pytest.fixture(scope="module")
def video(tmp_path_factory):
    path = tmp_path_factory.mktemp("video") / "対局.mp4"
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"mp4v"), FPS, SIZE)
    act(Tabletop(lambda _time, image: writer.write(image)))
    writer.release()
    return path


def test_the_demo_has_a_foul_a_cut_and_a_revolution_and_stores_nothing():
    status, lines = run("demo")
    plays = [(line["value"], line["verdict"], line["effects"]) for line in lines if line.get("value")]
    assert plays == [
        ("41", "valid", []),
        ("91", "foul", ["all_pass"]),
        ("57", "valid", ["cut"]),
        ("6121", "valid", []),
        ("1729", "valid", ["revolution"]),
        ("6", "valid", ["finish", "game_over"]),
    ]
    assert (status, lines[-1]["ranking"], home_folder().exists()) == (0, ["Aoi", "Ren"], False)
    assert not any({"ask", "notice"} & set(line) for line in lines)


def test_the_classic_demo_has_an_eight_cut_and_a_revolution():
    status, lines = run("demo", "--game", "classic")
    assert ", ".join(told(lines)) == (
        "Aoi:4S 4D, Ren:9H 9C, Aoi:pass, Ren:5H, Aoi:8C, Aoi:6S 6H 6D 6C, Ren:pass, Aoi:KD, Ren:7S, Aoi:4H"
    )
    assert {"eight_cut", "revolution"} <= {effect for line in lines for effect in line.get("effects", ())}
    assert (status, lines[-1]["ranking"]) == (0, ["Aoi", "Ren"])


def test_play_goes_on_after_a_count_of_zero_that_was_wrong():
    status, lines = run("watch", CLIP, "--players", "Aoi,Ren")
    assert [line["value"] for line in lines if line.get("value")] == ["41", "91", "57", "6121", "1729", "6"]
    assert [line["maybe_out"] for line in lines if "maybe_out" in line] == ["Aoi"]
    assert (status, lines[-1]["ranking"], any("ask" in line for line in lines)) == (0, ["Aoi", "Ren"], False)


@pytest.mark.parametrize(
    ("typed", "ranking", "last"),
    [
        pytest.param("yes\n", ["A", "B"], True, id="yes-ends-the-game"),
        pytest.param("no\n7\n", None, False, id="no-goes-on"),
        pytest.param("3\n7\n", None, False, id="a-count-goes-on"),
        pytest.param("\n7\n", None, False, id="an-empty-line-is-settled-by-play"),
        pytest.param("X=7\n", None, False, id="another-answer-is-left-for-its-question"),
    ],
)
def test_a_line_that_is_waiting_says_what_a_count_of_zero_really_is(video, typed, ranking, last):
    status, lines = run("watch", video, "--players", "A,B", "--hands", "2,9", "--seats", "6,12", typed=typed)
    assert (status, lines[-1]["ranking"], "B:9X|X=7" in told(lines)) == (0, ranking, ranking is None)
    assert resume(Store(home_folder())).moves[0].last == last


def test_a_count_of_zero_is_never_waited_for():
    command = [*COMMAND, "watch", str(CLIP), "--players", "Aoi,Ren", "--json"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, cwd=ROOT) as process:
        assert process.wait(120) == 0  # with its input still open
        assert json.loads(process.stdout.readlines()[-1])["ranking"] == ["Aoi", "Ren"]


def test_a_file_prints_each_move_once_and_asks_again_after_a_bad_answer(video):
    status, lines = run("watch", video, "--players", "葵、蓮", "--seats", "下,12", typed="ninety\n７\n")
    assert (status, told(lines)) == (0, ["葵:A3", "joker", "joker", "蓮:9X|X=7"])
    move = next(line for line in lines if line.get("value") == "97")
    assert {"t", "inferred", "next", "reversed", "lock", "places", "penalty", "effects", "reason"} <= set(move)
    assert [move.text for move in resume(Store(home_folder())).moves] == ["AS 3H", "9D X|X=7"]


def test_with_input_closed_a_joker_is_left_unjudged(video):
    status, lines = run("watch", video, "--players", "A,B")
    assert (status, told(lines), lines[-2]["verdict"]) == (0, ["A:A3", "joker", "B:9X"], "incomplete")


def test_the_question_is_printed_before_its_answer_is_waited_for(video):
    command = [*COMMAND, "watch", str(video), "--json"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, cwd=ROOT) as process:
        assert told([json.loads(process.stdout.readline()) for _ in range(2)]) == ["None:A3", "joker"]
        process.stdin.write("1\n")
        process.stdin.flush()
        assert json.loads(process.stdout.readline())["reason"] == "not_prime"
        assert process.wait(60) == 0  # with its input still open


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["none.mp4"], "no such file"),
        (["README.md"], "not a video"),
        (["none.mp4", "--players", "A"], "2 to 6 players"),
        (["none.mp4", "--players", "A,B", "--hands", "x,1"], "not a count"),
        (["none.mp4", "--players", "A,B", "--seats", "up,down"], "a seat is"),
    ],
)
def test_bad_input_is_explained_and_stores_nothing(arguments, cause):
    status, [line] = run("watch", *arguments)
    assert (status, cause in line["error"], home_folder().exists()) == (2, True, False)


def test_a_camera_withdraws_early_rulings_and_the_game_goes_on_by_typing_while_it_is_down(capsys):
    frames = []
    table = Tabletop(lambda time, image: frames.append(Frame(time, image)))
    table.lay(row("AS"), 6, then=5)
    table.lay(row("3H", x=-1.2 + APART), 6)
    typing = []
    keyboard = SimpleNamespace(closed=False, next_line=lambda _seconds: typing.pop() if typing else None)

    def camera():
        yield from frames
        for typed in ("97", "パス", "undo", "pass"):
            typing.append(typed)
            yield CameraError("the camera stopped sending pictures")
        yield Frame(99, frames[-1].image)

    Terminal(
        "0", Journal.begin(Store(None), make_setup("prime", players=["A", "B"])), keyboard, Output(True), DeckReader()
    ).run(camera())
    lines = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    gist = [line.get("play") or line.get("withdrawn") or line.get("notice", "")[:18] for line in lines[:-1]]
    assert gist == ["Camera: good", "A", 1, "A3", "the camera stopped", "97", "pass", 3, "pass", "The camera is back"]
