"""Whole games in the real window, by taps and by camera, each with a correction and a restart."""

import subprocess
import threading
import time

import cv2
import numpy as np
import pytest

from benchmarks.tours.table import PICTURE, film_of, sit_down, smudged
from companion_app.game.journal import Journal
from companion_app.game.session import Session
from companion_app.game.setup import make_setup
from companion_app.storage.folders import home_folder
from datasets.scenes.layouts import Place
from tests.companion_app.camera.test_minutes import watch
from tests.tabletop import FPS, SIZE, Tabletop, row


def deal(player, names, cards):
    player.frames()
    for seat, name in zip(player.app.page.rows, names, strict=True):
        seat.ids.name.text, seat.ids.hand.text = name, str(cards)
    player.tap("Start")
    player.sees("'s turn")


def enter(player, *keys):
    player.tap("Enter", *keys, "Save")


def from_menu(player, *keys):
    player.tap_icon("menu")
    player.tap(*keys)


def seats(player):
    return [(seat.count, seat.tag) for seat in player.app.page.view.seats]


def tap_seat(player, seat):
    player.tap_key(player.app.page.ids.seats.children[-1 - seat])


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
    assert "No camera was found" not in player.text()
    player.tap("Enter", "A", "★", "3")
    assert player.sees("New play · [b]葵", "| 13 |")
    assert "prime" not in player.text()
    player.tap("Save")
    assert player.sees("✓ prime", "13 (★=3)", "Ren's turn | 2 cards, larger than 13")
    player.tap("Draw")
    enter(player, "4", "A")
    player.sees("larger than 41")
    player = launch()
    player.sees("larger than 41", "Pile: 43 cards")
    assert seats(player) == [(3, ""), (4, "")]
    from_menu(player, "All moves")
    player.tap_key(next(one for one in player.widgets() if getattr(one, "number", 0) == 1))
    player.tap("Clear", "9", "7", "Save")
    assert player.sees("no longer fits", "must be larger")
    player.press("Escape")
    assert player.sees("Moves that no longer fit: 1", "larger than 97")
    player.tap("Undo", "Pass")
    player.sees("Ren's turn | Any lead")
    enter(player, "9", "A")
    player.sees("Ren played", "Ren takes the cards back")
    player.tap_icon("hint")
    assert player.sees("91 = 7 × 13", "make the prime 19")
    enter(player, "6", "Q", "A")
    assert player.sees("The largest prime that [b]葵 has played", "Is [b]葵 out?")
    player.tap("Has cards left", "4")
    assert seats(player)[0] == (4, "")
    player.tap("Undo", "Out!", "Result")
    assert player.sees("Next game", "[b]葵")
    assert cues == ["valid", "valid", "foul", "record"]


def test_a_series_of_classic_games_by_taps_under_saved_house_rules(player, launch):
    player.tap("New game", "Classic Daifugō", "Rules", "Queen bomber", "Seven pass")
    player.app.page.ids.name.text = "うちの"
    player.tap("Keep", "Done", "Prime Daifugō", "Rules", "うちの", "Done", "Add a player")
    deal(player, "ABC", 3)
    enter(player, "7", "♠", "♥")
    player.tap("1")
    enter(player, "Q", "♥")
    player.tap("Name a rank", "K", "C: 0", "Done")
    assert player.sees("C's turn | one card in ♥, above Q", "Locked to ♥")
    assert seats(player)[2] == (2, "")
    enter(player, "A", "♠")
    assert player.sees("suits are locked", "New lead?")
    player.tap_key(player.app.page.ids.stage.ids.cards)
    player.tap("♥", "Save")
    player.sees("above A")
    player = launch()
    player.sees("A's turn | one card in ♥, above A")
    player.tap("Clear field")
    assert "Locked" not in player.text()
    player.type("4s\n")
    player.sees("1st")
    tap_seat(player, 2)
    player.tap("Is not out")
    assert seats(player)[2] == (1, "")
    player.tap("Undo")
    player.type("9d\n")
    player.tap("Result")
    player.sees("Daifugō", "Daihinmin")
    player.tap("Next game")
    assert player.sees("B's turn | Any lead")
    assert seats(player)[1:] == [(18, "Daihinmin"), (18, "Daifugō")]


def test_a_prime_game_by_camera(launch, tmp_path):
    def before(table):
        table.lay(row("9S AH"), 6, then=0.5)
        for _ in range(25):
            table.reach(9, Place(-1, 0.9), table.cards)  # which keeps it from being declared by stillness

    def after(table):
        table.wait(3)
        table.lay(row("9D 7C", y=-0.3), 12, then=2.6)

    player = launch(film(tmp_path / "1.avi", before))
    player.tap("Home screen", "New game", "By seat")
    deal(player, "AB", 2)
    player.sees("| 91 |", "Judge now")
    assert "prime" not in player.text()
    player.type(" ")
    player.sees("91 = 7 × 13", "draws 2")
    from_menu(player, "Edit", "Flip", "Save")
    tap_seat(player, 0)
    player.tap("Holds one more")
    player.sees("B's turn | 2 cards, larger than 19")
    player = launch(film(tmp_path / "2.avi", after, lying=row("9S AH")))
    player.sees("| 97 |", "Is B out?")
    player.tap("Out!")
    assert player.sees("The game is over.", "B is out!")
    from_menu(player, "Save the last minute")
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
    player.tap("Home screen", "New game", "Classic Daifugō", "By seat", "Add a player")
    deal(player, "ABC", 2)
    player.sees("A's turn | one card, above 9", "Inferred pass: B")
    from_menu(player, "Edit", "Delete", "10", "♥", "Save")
    player.sees("above 10")
    from_menu(player, "Save the last minute")
    player.sees("The last minute is saved in")
    status, lines = watch(next((home_folder() / "minutes").iterdir()))
    assert (status, [line["play"] for line in lines if "play" in line][-1]) == (0, "TH")
    player = launch(film(tmp_path / "2.avi", after, lying=row("4S") + row("9H", x=-1, angle=0.5)))
    player.sees("The game is over.")
    assert player.app.page.now.game.ranking == (2, 0, 1)


def test_a_card_that_has_gone_is_asked_about_with_its_picture(launch, tmp_path):
    player = launch(film_of(smudged(PICTURE), tmp_path / "smudged.avi", seconds=6, then_bare=10))
    sit_down(player, make_setup("prime", players="AB"))
    player.sees("6?1")
    player.type(" ")
    player.sees("Which card is number 2?")
    while np.ptp(player.app.hub.live.source.newest.image[..., 1]) > 20:  # until the table is bare
        player.wait(0.1)
    assert (player.app.page.now.picture.image > 230).all(axis=2).mean() > 0.1  # the white of a card
    player.tap("Other", "Q", "Save")
    assert (player.app.page.view.rows[-1].what, player.app.page.view.rows[-1].tag) == ("6121", "prime")
    assert player.app.page.now.picture is None


def test_the_menu_shows_the_rules_silences_the_table_and_leaves(player):
    sit_down(player, make_setup("prime", players="AB"), "A729")
    assert player.sees("Revolution: smaller numbers win")
    from_menu(player, "Rules")
    player.sees("The deal")
    player.press("Escape")
    from_menu(player, "Turn the sound off")
    assert not player.app.settings.sound
    player.tap("Undo")
    assert "Revolution" not in player.text()
    from_menu(player, "Leave the table")
    assert player.sees("New game")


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
    from_menu(player, "Leave the table", "Resume", "40")
    time_passes(player, 5)
    player.tap("‖40")
    from_menu(player, "Edit")
    time_passes(player, 50)
    assert player.sees("Move 1 · A | 40")
    player.press("Escape")
    time_passes(player, 40)
    assert player.sees("A's turn | Any lead", "Undo\nB time-out")


def test_a_play_that_is_saved_too_late_is_kept_and_goes_to_nobody_unasked(player, time_passes):
    start_timed_game(player)
    player.tap("Enter", "9", "7")
    assert player.sees("New play · A | 60", "Save for A")
    time_passes(player, 61)
    player.tap("Save", times=2)
    player.tap("Save")
    assert player.sees("It is no longer A’s turn", "Save for A")
    assert player.app.page.number == "97"
    assert [move.kind for move in player.app.hub.now.moves] == ["time_out"]
    player.tap("For B instead", "Save for B")
    assert player.sees("A's turn | 2 cards, larger than 97")


def test_plays_that_are_typed_faster_than_they_are_saved_all_arrive(player, monkeypatch):
    start_timed_game(player)
    commit = Journal.commit
    monkeypatch.setattr(Journal, "commit", lambda *given: time.sleep(0.3) or commit(*given))
    for key in ("1", "3", "Return", "2", "9", "Return", "4", "7", "Return"):
        subprocess.run(["xdotool", "key", key], check=True)
    assert player.sees("B's turn | 2 cards, larger than 47")
    assert [move.text for move in player.app.hub.now.moves] == ["A 3", "2 9", "4 7"]


def test_a_slow_save_does_not_close_a_keypad_that_has_been_opened_again(player, monkeypatch):
    sit_down(player, make_setup("prime", players="AB"))
    commit, may_commit = Journal.commit, threading.Event()
    monkeypatch.setattr(Journal, "commit", lambda *given: may_commit.wait(30) and commit(*given))
    subprocess.run(["xdotool", "key", "3", "Return", "Escape", "5"], check=True)
    player.sees("| 5 |")
    may_commit.set()
    player.type("9")
    assert player.sees("New play", "| 59 |")


@pytest.mark.parametrize("size", [(1280, 720), (360, 800)])
def test_a_double_tap_is_one_tap_but_a_keypad_takes_a_card_twice(launch, monkeypatch, size):
    player = launch(size=size)
    # However slow the machine is, two clicks in a row are a double tap.
    monkeypatch.setattr("companion_app.ui.widgets.taps.DOUBLE_TAP_SECONDS", 5)
    monkeypatch.setattr("companion_app.game.stamps._DOUBLE_TAP_SECONDS", 5)
    monkeypatch.setattr("companion_app.ui.widgets.taps.Tappable.last", None)  # of the test before
    for label in ("Home screen", "New game", "Start"):
        monkeypatch.setattr("companion_app.ui.widgets.taps.Tappable.last", None)
        player.tap(label)
    for label, times in (("Pass", 2), ("Enter", 1), ("A", 2), ("Save", 2)):
        monkeypatch.setattr("companion_app.ui.widgets.taps.Tappable.last", None)
        player.tap(label, times=times)
    assert player.sees("Player 1's turn | 2 cards, larger than 11")
    assert [move.kind for move in player.app.hub.now.moves] == ["pass", "play"]


def test_keys_still_type_after_a_name_has_been_typed_and_no_zero_is_dropped(player):
    player.tap("New game")
    field = player.app.page.rows[0].ids.name
    player.tap_at(*field.to_window(*field.center))
    player.type("Aoi")
    player.tap("Start")
    player.sees("Aoi's turn")
    player.type("1009\n")
    assert player.sees("larger than 1009")
    from_menu(player, "Leave the table", "Quick judge")
    player.type("6qa")
    assert player.sees("6121", "✓ prime")
