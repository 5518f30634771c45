"""What can happen in a game of classic Daifugō. A seat of None is whoever is on turn."""

from dataclasses import KW_ONLY, dataclass

from daifugo.classic.plays import Play
from daifugo.seats import Pass, Recount, Resign


@dataclass(frozen=True, slots=True)
class Lay:
    play: Play
    seat: int | None = None
    _: KW_ONLY
    last: bool = False  # the players say that it empties the hand; a count overrules them


@dataclass(frozen=True, slots=True)
class Answer:
    """The reply to a local rule's question. docs/library.md says what each question expects."""

    numbers: tuple[int, ...] = ()
    ranks: str = ""


Event = Lay | Pass | Answer | Recount | Resign
