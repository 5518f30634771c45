"""A camera that drops, stalls or gives a frame that cannot be followed, under a live game and in the terminal."""

import json
import queue
import threading
import time
from contextlib import contextmanager
from dataclasses import replace
from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from companion_app.camera import stalls
from companion_app.camera.deck_reader import DeckReader
from companion_app.camera.feed import CameraState, Feed
from companion_app.camera.follower import Follower
from companion_app.camera.frame_reader import FrameReader
from companion_app.camera.plays.orders import Fate, Notice
from companion_app.cli.output import Output
from companion_app.cli.watch import Terminal
from companion_app.game import clock
from companion_app.game.commands import Play
from companion_app.game.journal import Journal
from companion_app.game.notation import draft_from_words
from companion_app.game.session import Session
from companion_app.game.setup import make_setup
from companion_app.live.game import LiveGame
from companion_app.present.table import ruling_shown
from companion_app.present.words.camera import STATES, camera_text, notice_text
from companion_app.storage.folders import home_folder
from companion_app.storage.games import Store
from companion_app.storage.settings import Settings
from daifugo import Card
from tests.tabletop import Tabletop, row
from vision.capture.sources import CameraError, Frame
from vision.track.health import Health
from vision.track.observer import Observer


class HandCranked:
    """A source that gives what it is handed, raises what it should raise, and otherwise stalls."""

    newest = None

    def __init__(self):
        self.items = queue.Queue()

    def close(self):
        self.items.put(None)

    def frames(self):
        while item := self.items.get():
            if isinstance(item, OSError):
                raise item
            yield item


@contextmanager
def live_game(settings=None, **details):
    source, shown, failures = HandCranked(), [], []
    setup = replace(make_setup("prime", players=["A", "B"]), **details)
    game = LiveGame(
        home_folder(),
        lambda store: Journal.begin(store, setup),
        settings or Settings(),
        source,
        shown.append,
        failures.append,
    )

    def until(is_so):
        deadline = time.monotonic() + 60
        while not (shown and is_so(shown[-1])):
            assert time.monotonic() < deadline, (shown[-1:], failures)
            time.sleep(0.01)
        return shown[-1]

    try:
        yield SimpleNamespace(game=game, send=source.items.put, shown=shown, until=until)
    finally:
        game.close()
        for thread in threading.enumerate():
            if thread.name in ("session", "watcher"):
                thread.join(30)
    assert failures == []


@pytest.fixture(scope="module")
def frames():
    frames = []
    table = Tabletop(lambda time, image: frames.append(Frame(time, image)))
    table.wait(1)
    table.lay(row("AS 3H"), 6, then=8)
    return frames


def fail_on(monkeypatch, owner, name, when):
    works = getattr(owner, name)

    def may_fail(self, seen):
        if when(seen.time):
            raise ZeroDivisionError("one bad frame")
        return works(self, seen)

    monkeypatch.setattr(owner, name, may_fail)


def watched(capsys, frames, source="0", typed=()):
    typing = list(typed)
    keyboard = SimpleNamespace(closed=False, next_line=lambda _seconds: typing.pop(0) if typing else None)
    output = Output(True)
    Terminal(
        source,
        Journal.begin(Store(None), make_setup("prime", players=["A", "B"], hands=[2, 9])),
        keyboard,
        output,
        DeckReader(),
    ).run(frames)
    return output.status, [json.loads(line) for line in capsys.readouterr().out.splitlines()]


STAGES = pytest.mark.parametrize("stage", [(Observer, "observe"), (Follower, "follow")], ids=["observer", "follower"])


@STAGES
def test_an_exception_costs_a_live_game_one_frame_and_the_players_are_told(monkeypatch, frames, stage):
    fail_on(monkeypatch, *stage, lambda at: at == 2.5)
    with live_game() as live:
        for frame in frames:
            live.send(frame)
        now = live.until(lambda now: now.moves and now.camera.code == "good")
    assert ([move.text for move in now.moves], now.error) == (["AS 3H"], None)
    assert "skipped" in {now.camera.code for now in live.shown}


@STAGES
def test_an_exception_costs_the_terminal_one_frame_and_is_told_once(monkeypatch, capsys, frames, stage):
    fail_on(monkeypatch, *stage, lambda at: at in (2.5, 2.8))
    status, lines = watched(capsys, frames)
    assert [line["camera"] for line in lines if "camera" in line] == ["good", "skipped", "good"]
    assert (status, [line["play"] for line in lines if "play" in line]) == (0, ["A3"])


@STAGES
def test_a_video_in_which_nothing_can_be_read_is_no_success(monkeypatch, capsys, frames, stage):
    fail_on(monkeypatch, *stage, lambda _at: True)
    status, lines = watched(capsys, frames[:30], source="game.mp4")
    assert [line["camera"] for line in lines if "camera" in line] == ["skipped", "failing"]
    assert (status, lines[-1]["ok"], "one bad frame" in lines[-1]["error"]) == (2, False, True)


def camera_trouble(kind, last):
    """What a source gives after the frame `last`."""
    pictures = {"dark": last.image * 0, "covered": last.image * 0 + 150, "cannot-be-read": None}
    if kind in pictures:
        return [Frame(last.time + count / 10, pictures[kind]) for count in range(1, 16)]
    return {"drops": [CameraError("the camera stopped sending pictures")], "stalls": [], "raises": [OSError("gone")]}[
        kind
    ]


@pytest.mark.parametrize("by_tap", [False, True], ids=["by-stillness", "by-tap"])
@pytest.mark.parametrize(
    ("kind", "code"),
    [
        ("drops", "lost"),
        ("stalls", "lost"),
        ("raises", "lost"),
        ("cannot-be-read", "failing"),
        ("dark", "dark"),
        ("covered", "covered"),
    ],
)
def test_without_its_camera_a_game_keeps_its_moves_its_rulings_and_its_clock(monkeypatch, frames, kind, code, by_tap):
    monkeypatch.setattr(stalls, "STALL_SECONDS", 0.5 if code == "lost" else 60)
    monkeypatch.setattr(clock, "MINUTE", 600)
    with live_game(Settings(declare_by_tap=by_tap), clock=True) as live:
        live.game.perform(Play(draft=draft_from_words(("J", "2"))))  # a foul, which leaves the field empty
        for frame in frames[:28]:
            live.send(frame)
        live.until(lambda now: now.proposal)
        for item in camera_trouble(kind, frames[27]):
            live.send(item)
        left = live.until(lambda now: now.camera.code == code and not now.proposal).seconds_left
        live.until(lambda now: now.seconds_left < left)
        live.game.perform(Play(draft=draft_from_words(("9", "7"))))
        now = live.until(lambda now: ruling_shown(now).number == "97")
    assert [move.text for move in now.moves] == ["J 2", *["AS 3H"] * (not by_tap), "9 7"]


def test_a_picture_that_freezes_is_told_and_leaves_no_proposal(frames):
    feed = Feed(Follower(Session(Journal.begin(Store(None), make_setup("prime", players=["A", "B"]))), by_tap=True))
    frame_reader, grain = FrameReader(DeckReader().scan, keeps_pictures=False), np.random.default_rng(0)
    for frame in frames[:50]:
        image = cv2.add(frame.image, grain.integers(0, 3, frame.image.shape, np.uint8))
        feed.take(frame_reader.see(Frame(frame.time, image)))
    assert (feed.state.code, feed.session.proposal.draft.spelled()) == ("good", "13")
    for count in range(50, 130):
        feed.take(frame_reader.see(Frame(count / 10, image)))
    assert (feed.state.code, feed.session.proposal) == ("frozen", None)


def test_a_stalled_camera_is_followed_again_when_it_is_back(monkeypatch, frames):
    monkeypatch.setattr(stalls, "STALL_SECONDS", 0.3)
    with live_game() as live:
        live.send(frames[0])
        live.until(lambda now: now.camera.code == "lost")
        for frame in frames[1:]:
            live.send(frame)
        live.until(lambda now: now.moves or now.ask)
    assert "good" in [now.camera.code for now in live.shown if now.proposal or now.moves or now.ask]


def test_the_terminal_says_once_that_a_count_is_zero_and_takes_the_word_out(capsys, frames):
    _status, lines = watched(capsys, frames[:8], typed=["out", "97", "", "", "上がり"])
    assert [line["notice"][:12] for line in lines[1:] if "notice" in line] == ["nobody's cou", "By the count"]
    assert (lines[-1]["ranking"], any("ask" in line for line in lines)) == (["A", "B"], False)


def test_the_terminal_tells_each_change_of_health_and_each_notice_once(monkeypatch, capsys, frames):
    notice = Notice(kind=Fate.OLD, cards=(Card("5", "S"),), time=0.2)
    health = property(lambda self: Health.SHAKY if 0.2 < self.time < 0.5 else Health.GOOD, lambda *_: None)
    monkeypatch.setattr(Follower, "health", health, raising=False)
    monkeypatch.setattr(Follower, "notice", property(lambda _self: notice, lambda *_: None), raising=False)
    _status, lines = watched(capsys, frames[:8])
    assert [line.get("camera") or (line["not_counted"], line["cards"]) for line in lines[1:-1]] == [
        ("old", ["5S"]),
        "shaky",
        "good",
    ]


def test_every_state_of_the_camera_has_words():
    assert set(Health) <= set(STATES)
    assert camera_text(CameraState()) == "Opening the camera…"
    assert notice_text(Notice(kind=Fate.TAKEN_BACK, cards=(Card("T", "H"),) * 20, time=0)).endswith("10♥ …")
