"""Whole games in the real window, by taps and by camera, each with a correction and a restart."""

import subprocess
import time

import cv2
import pytest

from companion_app.game.journal import Journal
from companion_app.game.session import Session
from companion_app.storage.folders import home_folder
from datasets.scenes.layouts import Place
from tests.companion_app.camera.test_minutes import watch
from tests.tabletop import FPS, SIZE, Tabletop, row


def deal(player, names, cards):
    player.frames()
    for seat, name in zip(player.app.page.rows, names, strict=True):
        seat.ids.name.text, seat.ids.hand.text = name, str(cards)
    player.tap("Start")
    player.sees("▶")


def enter(player, *keys):
    player.tap("Enter play", *keys, "Save")


def film(path, act, lying=()):
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), FPS, SIZE)
    table = Tabletop(lambda _time, image: writer.write(image))
    table.cards = list(lying)
    act(table)
    writer.release()
    return path


def test_a_prime_game_by_taps(player, launch, monkeypatch):
    cues = []
    monkeypatch.setattr("companion_app.ui.sounds.Sounds.play", lambda _sounds, cue: cues.append(cue))
    player.tap("New game")
    deal(player, ["[b]葵", "Ren"], 5)
    player.tap("Enter play", "A", "Joker", "Save", "3", "Save")
    assert player.sees("✓ prime", "Ren: 2 cards, larger than 13")
    player.tap("Draw")
    enter(player, "4", "A")
    player.sees("larger than 41")
    player = launch()
    player.sees("larger than 41", "Ren\n4 left")
    player.tap("Edit", "All moves", "1. [b]葵  13: prime", "Clear", "9", "7", "Save")
    assert player.sees("No longer fits:", "it must be larger")
    player.tap("Back")
    assert player.sees("Moves that no longer fit: 1", "larger than 97")
    player.tap("Undo", "Pass")
    player.sees("Ren: Any lead")
    enter(player, "9", "A")
    player.tap("Was there a prime?")
    assert player.sees("91 = 7 × 13", "make the prime 19")
    enter(player, "6", "Q", "A")
    assert player.sees("The largest prime that [b]葵 has played", "Out: [b]葵")
    assert "out?" not in player.text()
    player.tap("Out: [b]葵", "Result")
    assert player.sees("1. [b]葵", "series points: 1")
    assert cues == ["valid", "valid", "foul", "record"]


def test_a_series_of_classic_games_by_taps_under_saved_house_rules(player, launch):
    player.tap("New game", "Classic Daifugō", "Rules", "Queen bomber", "Seven pass")
    player.app.page.ids.name.text = "うちの"
    player.tap("Keep", "Done", "Prime Daifugō", "Rules", "Use “うちの”", "Done", "＋")
    deal(player, "ABC", 3)
    enter(player, "♥", "7♥")
    player.tap("1")
    enter(player, "♥", "Q♥")
    player.tap("Name a rank", "K", "C\n0", "Done")
    assert player.sees("C: one card in ♥, above Q", "Locked to ♥", "C\n2 left")
    enter(player, "A♠")
    assert player.sees("the suits are locked", "New lead?")
    player.tap("Edit", "Delete", "♥", "A♥", "Save")
    player.sees("above A")
    player = launch()
    player.sees("A: one card in ♥, above A")
    player.tap("Clear field")
    player.type("4s\n")
    player.sees("Out: C")
    player.tap("C\nplace 1", "Is not out")
    player.sees("C\n1 left")
    player.tap("Undo")
    player.type("9d\n")
    player.tap("Result")
    assert player.sees("After game 1", "1. C\nDaifugō", "B gives C the strongest 2")
    player.tap("Next game")
    assert player.sees("B: Any lead", "18 left")


def test_a_prime_game_by_camera(launch, tmp_path):
    def before(table):
        table.lay(row("9S AH"), 6, then=0.5)
        for _ in range(25):
            table.reach(9, Place(-1, 0.9), table.cards)  # which keeps it from being declared by stillness

    def after(table):
        table.wait(3)
        table.lay(row("9D 7C", y=-0.3), 12, then=2.6)

    player = launch(film(tmp_path / "1.avi", before))
    player.tap("Home screen", "New game", "By arm")
    deal(player, "AB", 2)
    player.sees("| 91 |", "Judge now")
    assert "prime" not in player.text()
    player.type(" ")
    player.sees("91 = 7 × 13", "draw 2")
    player.tap("Edit", "Flip", "Save", "A\n0 left", "Holds one more")
    player.sees("B: 2 cards, larger than 19")
    player = launch(film(tmp_path / "2.avi", after, lying=row("9S AH")))
    player.sees("| 97 |", "Out: B")
    player.tap("Out: B")
    assert player.sees("The game is over.  1. B · 2. A")
    player.tap("Save the last minute")
    player.sees("The last minute is saved in")
    [folder] = (home_folder() / "minutes").iterdir()
    status, lines = watch(folder)
    assert (status, lines[-1]["ranking"]) == (0, ["B", "A"])


def test_a_classic_game_by_camera(launch, tmp_path):
    def before(table):
        table.lay(row("4S"), 6, then=0.5)
        table.lay(row("9H", x=-1, angle=0.5), 2, then=2.6)

    def after(table):
        table.wait(3)
        table.take(side=10)
        table.lay(row("5D"), 2, then=0.5)
        table.lay(row("KC", x=-0.9, angle=-0.6), 6, then=2.6)

    player = launch(film(tmp_path / "1.avi", before))
    player.tap("Home screen", "New game", "Classic Daifugō", "By arm", "＋")
    deal(player, "ABC", 2)
    player.sees("A: one card, above 9", "Inferred pass: B")
    player.tap("Edit", "Delete", "♥", "10♥", "Save")
    player.sees("above 10")
    player.tap("Save the last minute")
    player.sees("The last minute is saved in")
    status, lines = watch(next((home_folder() / "minutes").iterdir()))
    assert (status, [line["play"] for line in lines if "play" in line][-1]) == (0, "TH")
    player = launch(film(tmp_path / "2.avi", after, lying=row("4S") + row("9H", x=-1, angle=0.5)))
    assert player.sees("The game is over.  1. C · 2. A · 3. B")


@pytest.fixture
def time_passes(monkeypatch):
    """Stops the game's clock, and gives a function that lets so many seconds pass."""
    due, tick = [], Session.tick
    monkeypatch.setattr(
        Session, "tick", lambda session, _seconds: tick(session, 0) or tick(session, due.pop() if due else 0)
    )

    def let_pass(player, seconds):
        due.append(seconds)
        while due:
            player.frames()
        player.wait(0.3)

    return let_pass


def start_timed_game(player):
    player.tap("New game", "Online")
    deal(player, "AB", 9)


def test_the_clock_pauses_outlasts_the_menu_and_stands_while_a_move_is_corrected(player, time_passes):
    start_timed_game(player)
    player.type("3\n")
    time_passes(player, 20)
    player.tap("Menu", "Resume", "0:40")
    time_passes(player, 5)
    player.tap("‖ 0:40", "Edit")
    time_passes(player, 50)
    assert player.sees("Move 1 · 0:40")
    player.tap("Back")
    time_passes(player, 40)
    assert player.sees("A: Any lead", "Undo\nB time-out")


def test_a_play_that_is_saved_too_late_is_kept_and_goes_to_nobody_unasked(player, time_passes):
    start_timed_game(player)
    player.tap("Enter play", "9", "7")
    assert player.sees("New play · 1:00", "Save for A")
    time_passes(player, 61)
    player.tap("Save", times=2)
    player.tap("Save")
    assert player.sees("It is no longer A’s turn", "Save for A")
    assert (player.app.page.draft.spelled(), [move.kind for move in player.app.hub.now.moves]) == ("97", ["time_out"])
    player.tap("For B instead", "Save for B")
    assert player.sees("A: 2 cards, larger than 97")


def test_plays_that_are_typed_faster_than_they_are_saved_all_arrive(player, monkeypatch):
    start_timed_game(player)
    commit = Journal.commit
    monkeypatch.setattr(Journal, "commit", lambda *given: time.sleep(0.3) or commit(*given))
    for key in ("1", "3", "Return", "2", "9", "Return", "4", "7", "Return"):
        subprocess.run(["xdotool", "key", key], check=True)
    assert player.sees("B: 2 cards, larger than 47")
    assert [move.text for move in player.app.hub.now.moves] == ["A 3", "2 9", "4 7"]


@pytest.mark.parametrize("size", [(1280, 720), (360, 800)])
def test_a_double_tap_is_one_tap_but_a_keypad_takes_a_card_twice(launch, monkeypatch, size):
    player = launch(size=size)
    # However slow the machine is, two clicks in a row are a double tap.
    monkeypatch.setattr("companion_app.ui.widgets.taps.DOUBLE_TAP_SECONDS", 5)
    monkeypatch.setattr("companion_app.game.stamps._DOUBLE_TAP_SECONDS", 5)
    for label in ("Home screen", "New game", "Start"):
        player.tap(label)
        monkeypatch.setattr("companion_app.ui.widgets.taps.Tappable.last", None)
    for label, times in (("Pass", 2), ("Enter play", 1), ("A", 2), ("Save", 2)):
        player.tap(label, times=times)
        monkeypatch.setattr("companion_app.ui.widgets.taps.Tappable.last", None)
    assert player.sees("Player 1: 2 cards, larger than 11")
    assert [move.kind for move in player.app.hub.now.moves] == ["pass", "play"]


def test_keys_still_type_after_a_name_has_been_typed_and_no_zero_is_dropped(player):
    player.tap("New game")
    field = player.app.page.rows[0].ids.name
    player.tap_at(*field.to_window(*field.center))
    player.type("Aoi")
    player.tap("Start")
    player.sees("▶ Aoi")
    player.type("1009\n")
    assert player.sees("larger than 1,009")
    player.tap("Menu", "Quick judge")
    player.type("6qa")
    assert player.sees("6121", "✓ prime")
