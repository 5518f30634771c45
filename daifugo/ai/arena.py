"""Games between computer players, and how sure their results are."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from math import sqrt
from random import Random
from statistics import NormalDist, fmean, pvariance
from typing import Any

from daifugo.ai.players import choose
from daifugo.dealt import Action, DealtGame, View, deal
from daifugo.variants import Rules

Player = Callable[[View[Any], Random], Action]
MOST_MOVES = 1000  # beginners can pass a hand that makes no prime back and forth for ever
_Z = NormalDist().inv_cdf(0.975)


def at_level(level: int, knows_everything: bool = False) -> Player:
    return lambda view, rng: choose(view, level, rng, knows_everything=knows_everything)


def play_out(game: DealtGame[Any], players: Sequence[Player], rng: Random) -> DealtGame[Any]:
    """To its end, or for `MOST_MOVES`."""
    while (seat := game.waiting) is not None and len(game.moves) < MOST_MOVES:
        ruling, game = game.act(seat, players[seat](game.view(seat), rng))
        if not ruling.accepted:
            raise RuntimeError(f"the action of the player in seat {seat} was refused: {ruling.reason}")
    return game


def mirrored(players: Sequence[Player], rules: Rules, seed: int) -> Iterator[int | None]:
    """Plays one deal with each player in each seat. It gives who was first in each game, or None if nobody was."""
    start = deal([str(seat) for seat in range(len(players))], rules, seed)
    for shift in range(len(players)):
        order = [(seat + shift) % len(players) for seat in range(len(players))]
        places = play_out(start, [players[at] for at in order], Random(f"{seed} {shift}")).state.places
        yield next((order[seat] for seat, place in places.items() if place == 1), None)


@dataclass(frozen=True)
class Score:
    """A player's share of first places, with its 95% confidence interval."""

    wins: int
    games: int
    low: float
    high: float

    @property
    def share(self) -> float:
        return self.wins / self.games


def score(player: int, deals: Sequence[Sequence[int | None]]) -> Score:
    """Wilson's interval. The games of one deal are not independent, so their number is scaled by the design effect."""
    shares = [winners.count(player) / len(winners) for winners in deals]
    share, games = fmean(shares), sum(map(len, deals))
    spread = pvariance(shares) / (len(deals) - 1) if len(deals) > 1 else 0
    # A few deals can agree by chance, and must never count for more than independent games.
    size = min(games, share * (1 - share) / spread) if spread else len(deals)
    middle = (share + _Z**2 / (2 * size)) / (1 + _Z**2 / size)
    reach = _Z * sqrt(share * (1 - share) / size + _Z**2 / (4 * size**2)) / (1 + _Z**2 / size)
    return Score(round(share * games), games, max(0, middle - reach), min(1, middle + reach))
