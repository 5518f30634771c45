"""Whole games in the real window, by taps and by camera, each with a correction and a restart."""

import cv2

from companion_app.game import clock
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
    assert player.sees("The game is over.  1. B  2. A")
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
    assert player.sees("The game is over.  1. C  2. A  3. B")


def test_the_clock_pauses_and_a_time_out_is_a_pass(player, monkeypatch):
    monkeypatch.setattr(clock, "MINUTE", 2)
    player.tap("New game", "Classic Daifugō", "Rules", "Clock", "Done")
    deal(player, "AB", 9)
    player.tap("0:0")
    player.sees("‖ 0:0")
    player.type("4s\n")
    player.wait(2.6)
    assert player.sees("B: one card", "‖ 0:02")
    player.tap("‖ 0:02")
    assert player.sees("A: Any lead")


def test_a_record_is_imported_stepped_through_and_exported(player, tmp_path, monkeypatch):
    monkeypatch.setattr("platformdirs.user_documents_dir", lambda: str(tmp_path / "書類"))
    (tmp_path / "bad.txt").write_text("A:(257)\nB:(9A)\nA:K\n")
    (tmp_path / "数譜.txt").write_bytes("葵:(257)\r\n蓮:(9A)\r\n葵:57[GC]\r\n葵:2#\r\n".encode("cp932"))
    player.tap("History")
    player.window.dispatch("on_drop_file", bytes(tmp_path / "bad.txt"), 0, 0)
    assert player.sees("Line 3", "does not hold")
    player.window.dispatch("on_drop_file", bytes(tmp_path / "数譜.txt"), 0, 0)
    assert player.sees("1 / 2 · 葵", "Grothendieck")
    player.tap("▶", "Export")
    player.sees("The game is over.", "Saved as")
    [exported] = (tmp_path / "書類").iterdir()
    assert "葵:2#" in exported.read_text("utf-8")
    player.tap("Back", "Back", "Primes met", "葵")
    assert player.sees("★ 2")
