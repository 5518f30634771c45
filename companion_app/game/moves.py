"""What happened at the table, as it is stored. Silent passes are not stored: each replay infers them."""

import secrets
from dataclasses import asdict, dataclass, field, replace
from enum import StrEnum, auto

from companion_app.storage.games import Json


class Kind(StrEnum):
    PLAY = auto()
    PASS = auto()
    DRAW = auto()
    SWEEP = auto()  # the field was cleared away, so everyone due has passed
    COUNT = auto()
    ANSWER = auto()  # to a question that the rules raised
    TIME_OUT = auto()
    WAIT = auto()  # an imported record's `time:` line, whose seconds are in `time`


def new_id() -> str:
    return secrets.token_hex(6)


@dataclass(frozen=True)
class Move:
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

    def to_json(self) -> Json:
        return asdict(self)

    @staticmethod
    def from_json(data: Json) -> "Move":
        return replace(Move(**data), kind=Kind(data["kind"]), numbers=tuple(data["numbers"]))
