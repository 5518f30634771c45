"""The JSON that is stored. A field's name here is its key on the disk, so it never changes without a migration.

The game's own classes are copied to and from these, and can be renamed freely. docs/storage.md explains each field.
"""

from dataclasses import dataclass, field
from typing import Any, Literal


@dataclass(frozen=True)
class StoredSetup:
    """How a game began."""

    start: str
    seated: bool
    sides: tuple[float, ...]
    in_window: bool
    clock: bool
    series: str


@dataclass(frozen=True)
class StoredMove:
    """One move."""

    kind: str
    id: str
    seat: int | None
    text: str
    numbers: tuple[int, ...]
    drawn: str | None
    lead: bool
    last: bool | None
    assumed: bool
    seat_in_doubt: bool
    time: float | None


@dataclass(frozen=True)
class StoredSplice:
    """An entry of the journal that puts `moves` in the place of `removed` others."""

    at: int
    removed: int
    moves: tuple[StoredMove, ...]


@dataclass(frozen=True)
class StoredUndo:
    """An entry of the journal that reverses the last splice which still stands."""

    undo: Literal[True] = True


StoredEntry = StoredSplice | StoredUndo


@dataclass(frozen=True)
class StoredResult:
    """What a game has come to, so that a list of games replays none."""

    game: str
    players: tuple[str, ...]
    ranking: tuple[int, ...] | None
    moves: int
    series: str
    in_window: bool


@dataclass(frozen=True)
class StoredPlan:
    """What an organiser has settled about an evening."""

    title: str
    best_of: int
    table: StoredSetup | None
    after: int


@dataclass(frozen=True)
class StoredClock:
    """How much time has been used: of one turn's own, of that to study the deal, and of each seat's bank."""

    turn: str
    used: float
    paused: bool
    studied: float = 0
    banked: tuple[float, ...] = ()


@dataclass(frozen=True)
class StoredPlayer:
    """One row of the New game screen."""

    name: str = ""
    hand: int | None = None
    hour: int = 6


@dataclass(frozen=True)
class StoredTable:
    """The New game screen. House rules are one with only the first four fields."""

    game: str
    preset: str
    options: dict[str, Any]
    clock: bool
    seating: str
    players: tuple[StoredPlayer, ...]
    leader: int


@dataclass(frozen=True)
class StoredLink:
    """The phone link's keys, by role, and the ports that it last had."""

    format: int = 1
    keys: dict[str, str] = field(default_factory=dict)
    ports: dict[str, int] = field(default_factory=dict)
