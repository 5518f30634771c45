"""What can happen in a game of Prime Daifugō. A seat of None is whoever is on turn.

Cards outside a play are a string of ranks, with `?` for one that nobody saw.
"""

import math
from dataclasses import KW_ONLY, dataclass

from daifugo.errors import InputError
from daifugo.prime.hands import UNSEEN, check_ranks
from daifugo.prime.plays import Play
from daifugo.seats import Pass, Recount, Resign


@dataclass(frozen=True, slots=True)
class Draw:
    card: str = UNSEEN
    seat: int | None = None

    def __post_init__(self) -> None:
        check_ranks(self.card)
        if len(self.card) != 1:
            raise InputError("a draw is of one card, not {count}", count=len(self.card))


@dataclass(frozen=True, slots=True)
class Lay:
    """A declared play. `play` is None for a foul whose cards nobody noted."""

    play: Play | None
    seat: int | None = None
    _: KW_ONLY
    drawn: str | None = None  # the penalty cards, if it is a foul and they are known
    last: bool = False  # the players say that it empties the hand; a known hand overrules them

    def __post_init__(self) -> None:
        check_ranks(self.drawn or "")


@dataclass(frozen=True, slots=True)
class TimeOut:
    seat: int | None = None


@dataclass(frozen=True, slots=True)
class Elapse:
    """Time passes. It is a time-out if the turn's clock runs down."""

    seconds: float

    def __post_init__(self) -> None:
        if not 0 <= self.seconds < math.inf:
            raise InputError("{seconds} is not a length of time", seconds=self.seconds)


@dataclass(frozen=True, slots=True)
class Return:
    """Cards put under the pile after another player's penalty ran short (P22)."""

    cards: str
    seat: int | None = None

    def __post_init__(self) -> None:
        check_ranks(self.cards)


Event = Draw | Lay | Pass | TimeOut | Elapse | Return | Recount | Resign
