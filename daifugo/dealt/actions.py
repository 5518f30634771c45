"""What a player of a dealt game can do, and can be asked. To lay a play, the action is the play itself."""

from dataclasses import dataclass, replace

from daifugo import classic, prime
from daifugo.cards import Cards
from daifugo.rulings import Ruling, Topic
from daifugo.seats import Pass


@dataclass(frozen=True, slots=True)
class Draw:
    """Takes the top card of the pile."""


@dataclass(frozen=True, slots=True)
class Give:
    """Parts with cards face down: in the exchange, for a 7 or a 10, or to make up a short pile."""

    cards: Cards = ()


@dataclass(frozen=True, slots=True)
class Bomb:
    """Names the ranks that everyone must throw away."""

    ranks: str = ""


Action = prime.Play | classic.Play | Pass | Draw | Give | Bomb


@dataclass(frozen=True, slots=True)
class Ask:
    """What one seat must decide before play goes on."""

    topic: Topic
    seat: int
    least: int = 0  # cards, or ranks for the bomber
    most: int = 0
    receiver: int | None = None


@dataclass(frozen=True, slots=True)
class Move:
    """An action that happened. A play has the suits that it was laid with."""

    seat: int
    action: Action
    ruling: Ruling
    cards: Cards = ()  # drawn or given
    count: int = 0  # of those cards, which everyone may know
    receiver: int | None = None

    def seen_from(self, seat: int | None) -> "Move":
        if seat is not None and seat in (self.seat, self.receiver):
            return self
        return replace(self, action=Give() if isinstance(self.action, Give) else self.action, cards=())
