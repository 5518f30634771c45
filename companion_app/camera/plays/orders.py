"""What following the table asks of the session, and tells the players."""

from dataclasses import dataclass
from enum import StrEnum, auto

from companion_app.game.commands import OfferLead, Submit, Withdraw
from daifugo import Card


class Fate(StrEnum):
    """What a card on the table has been taken for."""

    PLAYED = auto()
    FACTOR = auto()  # of a play, but no part of the field
    OLD = auto()
    TAKEN_BACK = auto()
    STRAY = auto()  # no card, or a glimpse of one that is counted already


@dataclass(frozen=True)
class Notice:
    """Cards that lay on the table and are no play."""

    kind: Fate
    cards: tuple[Card, ...]
    time: float


Order = Submit | Withdraw | OfferLead | Notice
