"""What happened at the table. Silent passes are no moves: each replay infers them."""

import secrets
from dataclasses import dataclass, field
from enum import StrEnum, auto

from companion_app.storage.schemas import StoredMove


class Kind(StrEnum):
    """What sort of move one is."""

    PLAY = auto()
    PASS = auto()
    DRAW = auto()
    SWEEP = auto()  # the field was cleared away, so everyone due has passed
    COUNT = auto()
    ANSWER = auto()  # to a question that the rules raised
    TIME_OUT = auto()
    RESIGN = auto()
    EXCHANGE = auto()  # the classic game's, which changes no count and so is nothing to the rules
    WAIT = auto()  # an imported record's `time:` line, whose seconds are in `time`


def new_id() -> str:
    return secrets.token_hex(6)


@dataclass(frozen=True)
class Move:
    """One thing that the players did, as it was seen or entered."""

    kind: Kind
    id: str = field(default_factory=new_id)
    seat: int | None = None  # None is whoever is on turn
    text: str = ""  # a play in its game's notation, or the ranks of an answer
    numbers: tuple[int, ...] = ()  # a count, or those of an answer
    drawn: str | None = None  # the ranks of a draw or a penalty, if a record gave them
    lead: bool = False  # the field had been given up before this play
    last: bool | None = None  # whether it emptied the hand, once somebody has said
    assumed: bool = False  # nobody said: `last` is only the likeliest answer
    seat_in_doubt: bool = False
    time: float | None = None  # on the camera's clock; None if it was entered by hand

    @property
    def has_owner(self) -> bool:
        """Whether it is a turn, or part of one, that some player took."""
        return self.kind in (Kind.PLAY, Kind.PASS, Kind.DRAW, Kind.TIME_OUT)

    def stored(self) -> StoredMove:
        return StoredMove(
            kind=self.kind.value,
            id=self.id,
            seat=self.seat,
            text=self.text,
            numbers=self.numbers,
            drawn=self.drawn,
            lead=self.lead,
            last=self.last,
            assumed=self.assumed,
            seat_in_doubt=self.seat_in_doubt,
            time=self.time,
        )

    @staticmethod
    def from_stored(one: StoredMove) -> "Move":
        return Move(
            kind=Kind(one.kind),
            id=one.id,
            seat=one.seat,
            text=one.text,
            numbers=one.numbers,
            drawn=one.drawn,
            lead=one.lead,
            last=one.last,
            assumed=one.assumed,
            seat_in_doubt=one.seat_in_doubt,
            time=one.time,
        )
