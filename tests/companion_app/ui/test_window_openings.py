"""Opening hands, in the real window."""

from contextlib import closing

from benchmarks.tours.review import cells
from companion_app.demo import PICTURES
from companion_app.game.setup import make_setup
from companion_app.storage.games import Store


def test_hands_are_typed_and_photographed_at_the_table(launch):
    player = launch()
    player.app.start_game(make_setup("prime", players=["Aoi", "Ren"], hands=(3, 3)))
    player.sees("Pass")
    player.tap_icon("menu")
    player.tap("Opening hands")
    player.sees("Tap to enter")
    player.tap_key(cells(player, "OpeningTile")[0])
    player.type("kk\n")
    player.sees("Aoi was dealt 3 cards, not 2", "2 of 3 cards")
    player.tap("J")
    player.tap("Save", times=2)
    player.sees("Saved, 3 cards")
    player.tap_key(cells(player, "OpeningTile")[1])
    player.window.dispatch("on_drop_file", bytes(PICTURES[0]), 0, 0)
    player.sees("3 of 3 cards")
    player.press("Return")
    player.sees("stays hidden")
    with closing(Store(player.app.folder)) as store:
        assert store.load_openings(1) == ("JKK", "A6Q")
