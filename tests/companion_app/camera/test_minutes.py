"""Saving the last minute, and `daifugo watch` on what was saved."""

import errno
import json
import shutil
from pathlib import Path
from types import SimpleNamespace

import cv2
import numpy as np
import pytest
from typer.testing import CliRunner

from companion_app.camera import last_minute
from companion_app.camera.deck_reader import DeckReader
from companion_app.camera.feed import Feed
from companion_app.camera.follower import Follower
from companion_app.camera.frame_reader import FrameReader, SeenFrame, as_jpeg
from companion_app.camera.last_minute import LastMinute
from companion_app.camera.saver import Saver
from companion_app.cli.main import app
from companion_app.cli.output import Output
from companion_app.cli.watch import Terminal
from companion_app.game.commands import Flip, Play, SaveMinute, SayLeft, Undo
from companion_app.game.journal import Journal
from companion_app.game.notation import draft_from_words
from companion_app.game.session import Session
from companion_app.game.setup import make_setup
from companion_app.present.words.camera import saved_text
from companion_app.storage import minutes
from companion_app.storage.folders import home_folder
from companion_app.storage.games import Store
from tests.companion_app.camera.test_feed import live_game
from tests.tabletop import Tabletop, row
from vision.capture.sources import CameraError, Frame
from vision.track.observations import Observation

SAMPLE = Path(__file__).parents[1] / "samples" / "minute-1"
GREY = np.full((90, 160, 3), 128, np.uint8)


def watch(*arguments):
    done = CliRunner().invoke(app, ["watch", *map(str, arguments), "--json"], catch_exceptions=False)
    return done.exit_code, [json.loads(line) for line in done.stdout.splitlines()]


def plays(lines):
    return [line["play"] for line in lines if "play" in line]


def begin():
    return Journal.begin(Store(None), make_setup("prime", players=["葵", "Ren"]))


def remembering():
    follower = Follower(Session(begin()))
    return follower, LastMinute(follower)


def read_at(time):
    return Observation(time, 160 + 90j, cards=())


def save(minute, home=None):
    saver = Saver(minutes.minutes_folder(home or home_folder()))
    saver.save(minute)
    saver.wait()
    return saver.outcome


def play_and_save():
    """A play, a joker that is answered by typing, a play entered by hand and undone, and then `save`."""
    script = []
    table = Tabletop(lambda time, image: script.append(Frame(time, image)))
    table.wait(1)
    table.lay(row("AS 3H"), 6, then=4)
    table.lay(row("9D X", y=0.7), 12, then=4)
    typing = []

    def camera():
        yield from script
        for at, line in enumerate(("7", "KA", "undo", "pass", "save")):
            typing.append(line)
            yield Frame(script[-1].time + (at + 1) / 10, script[-1].image)

    keyboard = SimpleNamespace(closed=False, next_line=lambda _seconds: typing.pop() if typing else None)
    Terminal("0", begin(), keyboard, Output(True), DeckReader()).run(camera())


def test_the_word_save_writes_a_minute_that_replays_with_no_network_and_whose_video_reads_afresh(capsys, monkeypatch):
    play_and_save()
    [folder] = [
        Path(line["saved"]) for line in map(json.loads, capsys.readouterr().out.splitlines()) if "saved" in line
    ]
    with monkeypatch.context() as patch:
        patch.setattr(cv2, "dnn", None)
        status, lines = watch(folder)
    assert (status, plays(lines), lines[-1]["ok"]) == (0, ["A3", "9X|X=7", "pass"], True)
    assert list(home_folder().iterdir()) == [folder.parent]
    assert plays(watch(folder / "clip.mp4")[1]) == ["A3", "9X"]


def test_nothing_is_written_until_a_player_asks_and_a_second_minute_gets_a_folder_of_its_own():
    with live_game() as live:
        live.game.perform(SaveMinute())
        assert "no pictures" in saved_text(live.until(lambda now: now.saved).saved)
        live.send(Frame(0, Tabletop().picture()))
        live.until(lambda now: now.camera.code != "opening")
        live.game.perform(Play(draft=draft_from_words(("9", "7"))))
        live.until(lambda now: now.moves)
        assert [path.name for path in home_folder().iterdir()] == ["games.sqlite"]
        folders = [None]
        for _ in range(2):
            live.game.perform(SaveMinute())
            folders.append(
                live.until(
                    lambda now: isinstance(now.saved, Path) and now.saved not in folders and not now.is_saving
                ).saved
            )
    assert [plays(watch(folder)[1]) for folder in folders[1:]] == [["97"], ["97"]]


def test_a_long_game_replays_from_its_state_a_minute_ago():
    feed, jpeg = Feed(follower := Follower(Session(begin())), Saver(home_folder())), as_jpeg(GREY)
    minute = feed.minute
    taps = {10: Play(draft=draft_from_words(("3",))), 20: Flip(), 100: Play(draft=draft_from_words(("7",)))}
    for second in range(130):
        feed.take(SeenFrame(second, read_at(second), jpeg))
        if second in taps:
            feed.perform(taps[second])
    feed.take(CameraError("the camera stopped sending pictures"))
    feed.perform(Play(follower.session.journal.moves[1].id, draft_from_words("J")))
    feed.perform(Play(draft=draft_from_words(("2",))))
    saved = minutes.read_minute(folder := save(minute))
    assert (
        [one["moves"][0]["text"] for one in saved.start["changes"]],
        saved.start["flipped"],
        len(saved.observations),
    ) == (
        ["3"],
        True,
        61,
    )
    assert [(one["play"], one["verdict"]) for one in saved.rulings] == [("J", "valid"), ("2", "unplayable")]
    assert cv2.VideoCapture(str(folder / "clip.mp4")).get(cv2.CAP_PROP_FRAME_COUNT) == 601
    assert watch(folder)[0] == 0


def test_an_undo_of_something_from_before_the_minute_replays():
    feed = Feed(Follower(Session(begin())), Saver(home_folder()))
    feed.perform(Play(draft=draft_from_words("57")))
    feed.perform(SayLeft(feed.session.journal.moves[0].id, 3))
    for second in range(70):
        feed.take(SeenFrame(second, read_at(second), as_jpeg(GREY)))
    feed.perform(Undo())
    assert watch(save(feed.minute))[0] == 0


def test_memory_is_bounded(monkeypatch):
    monkeypatch.setattr(last_minute, "MOST_BYTES", 50_000)
    _follower, minute = remembering()
    for count in range(200):
        minute.add(count / 10, read_at(count / 10), bytes([count]) * 5000)
    assert 40_000 < minute.size <= 50_000
    assert len(minute.as_minute().frames) == 9


def test_a_quiet_table_is_encoded_only_when_it_is_read():
    frame_reader, image = FrameReader(DeckReader().scan, keeps_pictures=True), Tabletop().picture()
    seen = [frame_reader.see(Frame(count / 10, image)) for count in range(200)]
    assert len({id(one.jpeg) for one in seen}) == sum(one.shown.was_read for one in seen) < 12


def test_a_camera_that_changes_size_and_frames_that_were_never_read_still_give_a_video():
    _follower, minute = remembering()
    for second, image in enumerate([GREY, np.rot90(GREY).copy(), GREY[:89, :159]]):
        minute.add(second, None, as_jpeg(image))
    folder = save(minute)
    assert cv2.VideoCapture(str(folder / "clip.mp4")).read()[1].shape == (88, 158, 3)
    assert watch(folder)[0] == 0


@pytest.mark.parametrize("fault", ["full", "in-the-way", "no-codec"])
def test_a_minute_that_cannot_be_saved_says_why_and_leaves_nothing(monkeypatch, tmp_path, fault):
    def fill(*_arguments):
        raise OSError(errno.ENOSPC, "No space left on device")

    _follower, minute = remembering()
    minute.add(0, read_at(0), as_jpeg(GREY))
    if fault == "full":
        monkeypatch.setattr(minutes, "_write_lines", fill)
    elif fault == "no-codec":
        monkeypatch.setattr(minutes, "_VIDEOS", {"clip.mp4": "????"})
    else:
        (tmp_path / "minutes").write_text("")
    told = saved_text(save(minute, tmp_path))
    assert ("was not saved" in told, "cannot write" in told or "full" in told) == (True, True)
    assert list(tmp_path.glob("minutes/*")) == []


@pytest.mark.parametrize("folder", sorted(SAMPLE.parent.glob("minute-*")), ids=lambda folder: folder.name)
def test_each_kept_minute_gives_the_rulings_that_it_lists(folder):
    status, lines = watch(folder)
    assert status == 0, [line["notice"] for line in lines if "notice" in line]


def test_a_minute_of_format_1_replays():
    status, lines = watch(SAMPLE)
    assert (status, plays(lines), home_folder().exists()) == (0, ["A3", "9X|X=7", "pass"], False)


def edited(tmp_path, name, change):
    folder = shutil.copytree(SAMPLE, tmp_path / "一分")
    if change:
        (folder / name).write_text(change((folder / name).read_text("utf-8")), "utf-8")
    else:
        (folder / name).unlink()
    return folder


def test_a_replay_says_where_it_differs_from_what_was_saved(tmp_path):
    status, lines = watch(edited(tmp_path, "rulings.jsonl", lambda text: text.replace('"A3"', '"A7"')))
    assert (status, lines[-1]["ok"], lines[-2]["notice"]) == (1, False, "Saved: 葵 A7 valid. Now: 葵 A3 valid.")


@pytest.mark.parametrize(
    ("name", "change", "cause"),
    [
        ("minute.json", None, "not a saved minute"),
        ("minute.json", lambda text: text.replace('"format": 1', '"format": 2'), "later version"),
        ("minute.json", lambda text: text[:40], "minute.json cannot"),
        ("minute.json", lambda _text: "[]", "minute.json cannot"),
        ("minute.json", lambda text: text.replace('"moves": []', '"moves": [{"kind": "x"}]'), "minute.json cannot"),
        ("observations.jsonl", None, "observations.jsonl cannot"),
        ("observations.jsonl", lambda text: text[:-9], "observations.jsonl cannot"),
        ("observations.jsonl", lambda text: text.replace('"t":', '"u":'), "observations.jsonl cannot"),
        ("taps.jsonl", lambda text: text.replace('"text": "7"', '"text": 7'), "taps.jsonl cannot"),
        ("rulings.jsonl", lambda text: text.replace('"seat": 1', '"seat": 9'), "rulings.jsonl cannot"),
    ],
)
def test_a_damaged_or_newer_minute_is_refused_with_the_reason(tmp_path, name, change, cause):
    status, [line] = watch(edited(tmp_path, name, change))
    assert (status, line["ok"], cause in line["error"]) == (2, False, True)
