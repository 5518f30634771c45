"""Club nights: planning one, its players, its standings and matches, and a player's page."""

from collections.abc import Iterator
from contextlib import closing

from benchmarks.player import Player
from benchmarks.tours.review import NAMES, classic_game, prime_game, save, settle
from companion_app.club.evening import Evening, Kind, Status
from companion_app.club.matches import matches, next_match
from companion_app.club.organising import change_evening, enter_score, plan_evening
from companion_app.game.setup import make_setup
from companion_app.present.language import _
from companion_app.storage.games import Store
from daifugo import read_record

_LONG_PRIME = "KKTJTTTQKQQJJQK"  # of thirty digits


def tournament(store: Store, kind: Kind, names: list[str], played: int, title: str = "") -> str:
    """With so many of its matches decided. Gives its series."""
    evening = plan_evening(store, Evening("", 0, kind, title, 3).joined_by(*names), make_setup("prime", players="AB"))
    for number in range(played):
        if match := next_match(evening, matches(evening)):
            wins = (2, number % 2) if number % 3 else (1, 2)
            evening = enter_score(store, evening.series, dict(zip(match.players, wins, strict=True)))
    return evening.series


def tour(player: Player) -> Iterator[str]:
    for name in _screens(player):
        settle(player)
        yield name


def _screens(player: Player) -> Iterator[str]:
    app = player.app
    with closing(Store(app.folder)) as store:
        for order in ("ABC", "ACB", "ACBD", "CBAD"):
            save(store, prime_game(order), "free")
        crowded = classic_game(NAMES)
        for _game in range(2):
            save(store, crowded, "crowd")
        save(store, read_record(f"A:({_LONG_PRIME})\nB:(2)\nA:{_LONG_PRIME}#\n"))
        league = tournament(store, Kind.LEAGUE, NAMES, 15, "第12回 金曜の素数大富豪リーグ")
        change_evening(
            store, league, lambda one: one.with_status(NAMES[1], Status.SITTING_OUT).with_status(NAMES[2], Status.LEFT)
        )
        knockout = tournament(store, Kind.KNOCKOUT, list("ABCDE"), 2)
    app.show_club()
    player.sees(_("League"))
    yield "evenings"
    app.page.plan()
    app.page.ids.kinds.children[0].dispatch("on_release")
    yield "plan"
    for series, name in (("free", "free"), ("crowd", "twelve"), (knockout, "knockout"), (league, "league")):
        app.show_evening(series)
        player.sees(_("Next match") if series in (league, knockout) else _("Next game"))
        yield f"standings-{name}"
    standings = app.page
    standings.change_players()
    player.sees(_("Gone home"))
    yield "members"
    standings.open_results()
    yield "matches"
    app.page.offer(app.page.ids.matches.items[0])
    yield "score"
    app.show_evening("free")
    player.sees(_("Next game"))
    app.page.open_results()
    yield "games"
    app.page.open()
    for name in "CA":
        app.page.toggle(name)
    yield "ranking"
    app.show_players()
    player.sees("A")
    yield "players"
    app.page.open("A")
    player.sees(_("Fouls"), "1313")
    yield "player"
