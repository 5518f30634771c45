"""History, Review and Primes met, in the real window."""

import time
from contextlib import closing

from benchmarks.tours.review import MISSED_WIN, cells, paste, prime_game, save
from companion_app.storage.games import Store


def saved(player):
    with closing(Store(player.app.folder)) as store:
        return [game.number for game in store.listings()]


def test_a_record_is_imported_stepped_through_and_exported(player, tmp_path, monkeypatch):
    monkeypatch.setattr("platformdirs.user_documents_dir", lambda: str(tmp_path / "書類"))
    (tmp_path / "bad.txt").write_text("A:(257)\nB:(9A)\nA:K\n")
    (tmp_path / "数譜.txt").write_bytes("葵:(257)\r\n蓮:(9A)\r\n葵:57[GC]\r\n葵:2#\r\n".encode("cp932"))
    player.tap("History")
    player.window.dispatch("on_drop_file", bytes(tmp_path / "bad.txt"), 0, 0)
    assert player.sees("Line 3", "does not hold")
    player.window.dispatch("on_drop_file", bytes(tmp_path / "数譜.txt"), 0, 0)
    assert player.sees("葵 vs 蓮", "蓮's hand", "Grothendieck")
    player.tap_icon("next")
    player.tap_icon("menu")
    player.tap("Export")
    player.sees("葵 · 1st", "Saved as")
    [exported] = (tmp_path / "書類").iterdir()
    assert exported.read_text("utf-8").endswith("# result: 1. 葵  2. 蓮\nA:(257)\nB:(A9)\nA:57[GC]\nA:2#\n")


def test_a_pasted_record_is_saved_once_reviewed_and_copied(player, monkeypatch):
    from kivy.core.clipboard import Clipboard

    monkeypatch.setattr("companion_app.ui.review.history.DOUBLE_TAP_SECONDS", 60)  # however slowly the taps come
    player.tap("History")
    paste(player, "See you at eight!")
    player.sees("The pasted text cannot be read as a record")
    Clipboard.copy("A:(222223)\nB:(9A)\nA:3")
    for _tap in range(2):
        player.app.page.paste()
        time.sleep(0.05)
    player.sees("A's hand", "Missed wins cannot be found")
    player.press("Escape")
    paste(player, "Our final\n" + MISSED_WIN.replace("A:86243", "1. Ａ：86Z43\r"))
    player.sees("Line 4, “1. Ａ：86Z43”")
    player.app.page.ids.mending.text = "A:86243"
    player.tap("Read again")
    player.sees("Missed wins: 1.", "Lines passed over as comment: 1")
    player.tap_key(cells(player, "NotedLine")[4])
    player.sees("57 would have kept the lead")
    player.tap("Copy the sūfu")
    player.sees("Copied.")
    assert ("A:86243\nB:%\n" in Clipboard.paste(), saved(player)) == (True, [2, 1])


def test_a_game_is_found_deleted_and_brought_back_and_its_prime_leads_to_it(player, monkeypatch):
    monkeypatch.setattr("companion_app.ui.review.history._DELETING_SECONDS", 60)  # however slowly the taps come
    with closing(Store(player.app.folder)) as store:
        for names in (["Aoi", "Ren"], ["[b]Mei", "Ren"], ["Kai", "Ren"]):
            save(store, prime_game(names))
    player.tap("History")
    player.sees("3 games")
    player.tap_key(cells(player, "SavedGameTile")[0].children[0], times=2)
    player.sees("2 games", "Deleted: Kai · Ren")
    player.tap_key(player.app.page.ids.query)
    player.type("mei")
    player.sees("1 game", "[b]Mei · Ren")
    assert saved(player) == [2, 1]
    player.tap("Bring back")
    player.press("Escape")
    player.sees("3 games")
    player.app.show_primes()
    player.sees("Everyone")
    player.tap_key(cells(player, "CollectorTile")[3])
    player.tap_key(cells(player, "PrimeTile")[0])
    player.sees("First laid by Kai")
    player.tap("See that game")
    player.sees("Kai vs Ren", "131311")
    player.press("Escape")
    assert player.sees("The largest prime")
