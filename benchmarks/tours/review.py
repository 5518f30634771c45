"""History, Review and Primes met, with ordinary games and with the longest names and numbers."""

import json
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from random import Random
from typing import Any

from benchmarks.player import Player
from companion_app.club.records import import_game
from companion_app.game.journal import Journal
from companion_app.present.language import _
from companion_app.storage.games import Store
from daifugo import Record, ai, classic, dealt, read_record, replay

_LATIN, _JAPANESE = "Wolfeschlegelsteinhausen", "勘解由小路太郎左衛門"
NAMES = [f"{_JAPANESE if seat % 2 else _LATIN} {seat}" for seat in range(12)]
MISSED_WIN = "A:(KKJ86243T757)\nB:(A34469JQK28)\nA:86243\nB:%\nA:KKJ\nB:%\nA:T7\nB:QK\nA:%\n"
_MANY_PRIMES = "hands: 20 20\nA:A3\nB:29\nA:47\nB:6A\nA:89\nB:TA\nA:Q7\nB:8J\nA:9J\nB:TK\n"
_THIRTY_DIGITS = "JQTKKKQJKQTTTQJ"
_LONG_GAME = f"""players: {_LATIN} {_JAPANESE}
hands: 30 6
{_JAPANESE}:(9A8245)
{_LATIN}:48=2^4*3
{_JAPANESE}:9A,P(J9)
{_LATIN}:%
{_JAPANESE}:%
{_LATIN}:{_THIRTY_DIGITS}
"""


def save(store: Store, record: Record, series: str = "") -> Journal:
    """As a game of that series."""
    imported = import_game(Store(None), record, replay(record))
    return Journal.begin(store, replace(imported.setup, series=series), imported.moves)


def classic_game(names: Sequence[str]) -> Record:
    game, rng = dealt.deal(names, classic.PRESETS["house"], seed=0), Random(0)
    while game.waiting is not None:
        game = game.act(game.waiting, ai.choose(game.view(game.waiting), 1, rng))[1]
    return game.record


def prime_game(order: Sequence[str]) -> Record:
    """The first goes out at once, and each of the others has more cards left than the one before."""
    labels = [json.dumps(name) for name in order]
    hands = "".join(f"{name}:({hand})\n" for name, hand in zip(labels, ("KKJ", "24", "468", "2468"), strict=False))
    return read_record(f"options: ending=first-out\n{hands}{labels[0]}:KKJ#\n")


def settle(player: Player) -> None:
    """Until every list has all its cells."""
    player.frames(2)
    while not all(getattr(one, "is_filled", True) for one in player.widgets()):
        player.frames(1)


def cells(player: Player, kind: str) -> list[Any]:
    """In reading order."""
    settle(player)
    return sorted((one for one in player.widgets() if type(one).__name__ == kind), key=lambda one: (-one.y, one.x))


def paste(player: Player, text: str) -> None:
    from kivy.core.clipboard import Clipboard

    Clipboard.copy(text)
    player.tap("Paste a record")


def tour(player: Player) -> Iterator[str]:
    for name in _screens(player):
        settle(player)
        yield name


def _screens(player: Player) -> Iterator[str]:
    player.app.show_primes()
    player.sees("0 / 6")
    yield "primes-none"
    with closing(Store(player.app.folder)) as store:
        for order in ("ABC", "ACB", "ACBD", "CBAD"):
            save(store, prime_game(order), "evening")
        crowded = classic_game(NAMES)
        for _game in range(2):
            save(store, crowded, "crowd")
        save(store, read_record(_MANY_PRIMES))
        save(store, read_record(_LONG_GAME))
        save(store, read_record(MISSED_WIN))
    player.app.show_history()
    player.sees(_("{count} games", count=9))
    yield from _reviews(player)
    player.app.page.delete(player.app.page.ids.games.items[4])
    player.sees(_("{count} games", count=8))
    paste(player, "A:(257)\nB:(9A)\nA:K\n")
    player.sees(_("Read again"))
    yield "history"
    player.app.show_primes()
    player.sees(_("Everyone"))
    yield "primes"
    player.app.page.look_at(player.app.page.largest)
    yield "prime"


def _reviews(player: Player) -> Iterator[str]:
    history = player.app.page
    stops = {0: {"review": 5}, 1: {"review-foul": 2, "review-30-digits": 5}, 3: {"review-twelve": 14}}
    for game, moves in stops.items():
        history.open(history.ids.games.items[game])
        player.sees(_("Review"))
        while player.app.page.summary == _("Looking for missed wins…"):
            player.frames(1)
        for name, at in moves.items():
            player.app.page.go_to(at)
            player.wait(0.2)  # the cards arrive
            yield name
        player.app.page.go_back()
