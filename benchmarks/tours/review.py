"""History, Review, Primes met and Result, with ordinary games and with the longest names and numbers."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from random import Random
from typing import Any

from benchmarks.player import Player
from companion_app.camera.feed import Feed
from companion_app.camera.follower import Follower
from companion_app.club.records import import_game
from companion_app.game.journal import Journal
from companion_app.game.session import Session
from companion_app.live.snapshot import Snapshot
from companion_app.present.language import _
from companion_app.storage.games import Store
from daifugo import Record, ai, classic, dealt, read_record, replay

LONG_NAMES = [f"勘解由小路 太郎左衛門{seat}" if seat % 2 else f"Wolfeschlegelsteinhausen {seat}" for seat in range(12)]
MISSED_WIN = """A:(5786243T7QK)
B:(A34469JQK28)
A:57
A:86243
B:%
A:T7
B:QK
A:%
B:A4469
A:%
B:83
A:QK#
"""
THIRTY_DIGITS = "KKKKQQQQJJTTTTJ"
LONG_GAME = f"""{{0}}:({THIRTY_DIGITS}AA2233445566778)
{{1}}:(9A8245)
{{0}}:48=2^4*3
{{1}}:9A,P(J9)
{{0}}:{THIRTY_DIGITS}
{{1}}:%
"""
_SERIES = ("C:KKJ#\nD:2#\nA:3#", "A:3#\nB:2#\nC:KKJ#", "C:KKJ#\nA:3#\nB:2#")


def save(store: Store, record: Record, series: str = "") -> Journal:
    """As a game of that series."""
    imported = import_game(Store(None), record, replay(record))
    return Journal.begin(store, replace(imported.setup, series=series), imported.moves)


def classic_game(names: Sequence[str], seed: int = 0) -> Record:
    game, rng = dealt.deal(names, classic.PRESETS["house"], seed=seed), Random(seed)
    while game.waiting is not None:
        game = game.act(game.waiting, ai.choose(game.view(game.waiting), 2, rng))[1]
    return game.record


def prime_game(order: str) -> Record:
    """They go out in this order, each with one play."""
    hands = dict(zip(order, ("KKJ", "KKJ".replace("K", "Q", 0), "", ""), strict=False))
    return read_record(str(hands))


def settle(player: Player) -> None:
    """Until every list has all its cells."""
    player.frames()
    while not all(getattr(one, "is_filled", True) for one in player.widgets()):
        player.frames(1)
    player.wait(0.25)


def cells(player: Player, kind: str) -> list[Any]:
    """In reading order."""
    settle(player)
    return sorted((one for one in player.widgets() if type(one).__name__ == kind), key=lambda one: (-one.y, one.x))


def tap_widget(player: Player, widget: Any) -> None:
    player.tap_at(*widget.to_window(*widget.center))
    player.wait(0.3)  # a list passes a tap on only once it has proved to be no drag


def show_result(player: Player, journal: Journal) -> None:
    from companion_app.ui.review.result import ResultPage

    now = Snapshot.of(Feed(Follower(Session(journal))))
    player.app.go(lambda: ResultPage(now, player.app.show_home))
    player.sees(_("Total"), _("Winner of game {number}", number="").split()[0][:1])


def tour(player: Player) -> Iterator[str]:
    for name in _screens(player):
        settle(player)
        yield name


def _screens(player: Player) -> Iterator[str]:
    player.app.show_primes()
    player.sees("0 / 6")
    yield "primes-none"
    with closing(Store(player.app.folder)) as store:
        for order in ("ABC", "ACB", "DABC", "CABD"):
            journal = save(store, prime_game(order), "evening")
        show_result(player, journal)
        yield "result"
        for seed in range(2):
            journal = save(store, classic_game(LONG_NAMES, seed), "crowd")
        show_result(player, journal)
        yield "result-twelve"
        save(store, read_record(LONG_GAME.format("Wolfeschlegelsteinhausen", "勘解由小路太郎左衛門")))
        save(store, read_record(MISSED_WIN))
    player.app.show_history()
    player.sees(_("{count} games", count=8))
    player.app.page.delete(player.app.page.ids.games.items[-1])
    player.sees(_("{count} games", count=7))
    yield "history"
    yield from _reviews(player)
    player.app.show_primes()
    player.sees("/ 38")
    yield "primes"
    player.app.page.look_at(player.app.page.largest)
    yield "prime"
    player.press("Escape")


def _reviews(player: Player) -> Iterator[str]:
    history = player.app.page
    stops = {0: {"review": 4}, 1: {"review-foul": 2, "review-30-digits": 3}, 2: {"review-twelve": 14}}
    for game, moves in stops.items():
        history.open(history.ids.games.items[game])
        player.sees(_("Review"))
        while player.app.page.summary == _("Looking for missed wins…"):
            player.frames(1)
        for name, at in moves.items():
            player.app.page.go_to(at)
            yield name
        player.app.page.go_back()
