"""A record: how a game began and what happened. The game's state is its replay."""

from dataclasses import dataclass, field, replace

from daifugo import classic, prime

Game = prime.Game | classic.Game
Event = prime.Event | classic.Event


@dataclass(frozen=True, slots=True)
class Claims:
    """Where an event was written, and what the text says came of it."""

    line: int | None = None
    foul: bool | None = None
    penalty: int | None = None
    marks: tuple[str, ...] = ()  # the ruling has one of these effects
    out: bool = False
    revolution: bool = False


@dataclass(frozen=True, slots=True)
class Record:
    start: Game
    events: tuple[Event, ...] = ()
    _claims: tuple[Claims, ...] = field(default=(), repr=False, compare=False)
    passed_over: tuple[int, ...] = field(default=(), repr=False, compare=False)  # lines that were taken for comment

    def add(self, *events: Event) -> "Record":
        return replace(self, events=(*self.events, *events))


def claims_of(record: Record, position: int) -> Claims:
    return record._claims[position] if position < len(record._claims) else Claims()
