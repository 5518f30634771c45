"""Opening hands, hidden and shown, typed and photographed."""

from collections.abc import Iterator
from contextlib import closing

from benchmarks.player import Player
from benchmarks.tours.review import cells, save, settle
from companion_app.club.openings import save_opening
from companion_app.demo import PICTURES
from companion_app.present.language import _
from companion_app.storage.games import Store
from daifugo import read_record

_LONG = "勘解由小路太郎左衛門"
NAMES = ["Aoi"]
HANDS = "KKJ86243T757", "A34469JQK28"
UNDER_WAY = f"players: Aoi {_LONG}\nhands: 12 11\nAoi:86243\n{_LONG}:%\nAoi:KKJ\n{_LONG}:%\n"
OVER = f"{UNDER_WAY}Aoi:T7\n{_LONG}:QK\nAoi:%\nAoi: resign\n"


def tour(player: Player) -> Iterator[str]:
    for name in _screens(player):
        settle(player)
        yield name


def _screens(player: Player) -> Iterator[str]:
    with closing(Store(player.app.folder)) as store:
        under_way, over = (save(store, read_record(text)).number or 0 for text in (UNDER_WAY, OVER))
        for number in (under_way, over):
            save_opening(store, number, 0, HANDS[0])
    player.app.show_openings(under_way, player.app.show_home)
    player.sees(_("Tap to enter"))
    yield "openings-hidden"
    player.tap_key(cells(player, "OpeningTile")[1])
    player.type("kkk44699jqx\n")
    player.sees(_("with the other hands, this has more of a card than the deck; check them all")[1:])
    yield "opening-refused"
    player.app.page.dropped(PICTURES[-1])
    player.sees(_("Check the cards. Tap one to correct it."))
    yield "opening-photo"
    player.app.show_openings(over, player.app.show_home)
    player.sees(_("Tap to enter"))
    yield "openings-shown"
