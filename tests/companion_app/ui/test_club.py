"""Club nights in the real window."""

from contextlib import closing

from benchmarks.tours.review import cells, prime_game, save
from companion_app.game.commands import Resign
from companion_app.storage.games import Store
from tests.evenings import plan, table


def saved_table(player):
    with closing(Store(player.app.folder)) as store:
        [evening] = store.evenings()
        return table(store, evening.series)


def type_name(player, text):
    player.tap_key(player.app.page.ids.name)
    player.type(text)


def resign(player, seat):
    player.sees("Pass")
    player.app.hub.live.perform(Resign(seat)).result(10)
    player.tap("Result")


def test_a_league_is_planned_played_entered_corrected_and_exported(player, launch, tmp_path, monkeypatch):
    monkeypatch.setenv("DAIFUGO_DOCUMENTS", str(tmp_path / "書類"))
    player.tap("Club night", "New evening", "League", "Choose the players")
    type_name(player, "Aoi, [b]Ren\n=Kai")
    for _tap in range(2):
        player.app.page.finish()
    player.sees("3 players", "[b]Ren vs =Kai")
    player.tap("Next match")
    resign(player, 1)
    player.sees("League round 1: winner", "[b]Ren", "Next: League round 2")
    player = launch()
    player.tap("Club night", "League")
    player.sees("Next match")
    player.tap_icon("edit")
    for answer in ("=Kai won", "Aoi won"):
        player.tap_key(next(one for one in cells(player, "MatchTile") if one.item.pair == {"Aoi", "=Kai"}))
        player.tap(answer)
        player.sees(f"✓ {answer.split()[0]}", "entered by hand")
    assert saved_table(player) == "1Aoi1 1[b]Ren1 3=Kai0"
    player.press("Escape")
    player.tap_icon("menu")
    player.tap("Export the evening")
    player.sees("Saved as")
    assert sorted(file.name for file in (tmp_path / "書類").glob("*/*")) == ["game-1.txt", "standings.csv"]


def test_the_points_go_on_through_a_change_of_players_an_entered_game_and_a_new_name(player):
    with closing(Store(player.app.folder)) as store:
        save(store, prime_game(["Aoi", "Ren", "Kai"]), series := plan(store, ["Aoi", "Ren", "Kai"]))
    player.app.show_evening(series)
    player.sees("Winner of game 1", "Out with 131311")
    player.tap("Change players")
    player.tap_key(cells(player, "MemberTile")[1].children[2])
    type_name(player, "Mei")
    player.tap("Done")
    player.sees("Sitting out", "Mei")
    player.tap_icon("edit")
    player.tap("Enter a result", "Ren", "Mei")
    for _tap in range(2):
        player.app.page.save(player.app.page.ranking)
    player.sees("entered by hand")
    player.press("Escape")
    player.tap("Next game", "Mei")
    player.sees("Mei's turn")
    assert player.app.page.now.setup.names == ("Aoi", "Kai", "Mei")
    player.app.show_players()
    player.sees("Aoi")
    player.tap_key(cells(player, "PlayerTile")[0])
    player.sees("131311", "1 of 3")
    player.tap_icon("edit")
    player.type("Sora\n")
    player.sees("Sora", "1 of 3")
    assert saved_table(player) == "1Sora2 1Ren2 3Kai0 3Mei0"
