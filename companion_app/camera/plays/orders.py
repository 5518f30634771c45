"""What following the table asks of the referee, and tells the players."""

from dataclasses import dataclass
from enum import StrEnum, auto

from companion_app.game.referee import Attempt
from daifugo import Card


class Fate(StrEnum):
    """What a card on the table has been taken for."""

    PLAYED = auto()
    FACTOR = auto()  # of a play, but no part of the field
    OLD = auto()
    TAKEN_BACK = auto()
    STRAY = auto()  # no card, or a glimpse of one that is counted already


@dataclass(frozen=True)
class Submit:
    """A play or a sweep, to be judged."""

    attempt: Attempt


@dataclass(frozen=True)
class Withdraw:
    """A move that was submitted too early."""

    move: str


@dataclass(frozen=True)
class OfferLead:
    """Too few cards that have lain a long time."""

    attempt: Attempt


@dataclass(frozen=True)
class Notice:
    """Cards that lay on the table and are no play."""

    kind: Fate
    cards: tuple[Card, ...]
    time: float


Order = Submit | Withdraw | OfferLead | Notice
