"""The JSON in the online game's database. A field's name is its key on the disk. docs/storage.md explains each."""

from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True, slots=True)
class Person:
    """One login. Others may know its id, which is no key to anything."""

    id: str
    name: str


@dataclass(frozen=True, slots=True)
class Member:
    """A person or a computer player in a room."""

    id: str
    name: str
    level: int | None = None  # None for a person
    joined: bool = False
    missed: int = 0  # turns in a row that ran out


@dataclass(frozen=True, slots=True)
class Terms:
    """What is played in a room."""

    game: str
    preset: str
    options: dict[str, Any]  # changes to the preset
    turn_seconds: int = 60
    hints: bool = False
    title: str = ""


@dataclass(frozen=True, slots=True)
class Series:
    """The games that the same players have ended, one after another. Everything is by seat."""

    players: tuple[Member, ...] = ()
    games: int = 0
    points: tuple[int, ...] = ()
    rankings: tuple[tuple[int, ...], ...] = ()  # the newest few
    titles: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Entry:
    """A line of a room's log, in no language. Everyone reads it, so it holds no hidden card."""

    kind: str
    name: str = ""
    id: int = 0
    seat: int | None = None
    text: str = ""  # a line of chat, a play, the bomber's ranks, a receiver's name or why a game was called off
    count: int = 0  # of cards given, or a game's number
    game: str = ""  # whose notation a play is in
    verdict: str = ""
    reason: str = ""
    value: str = ""
    effects: tuple[str, ...] = ()
    penalty: int = 0
    has_factors: bool = False


@dataclass(frozen=True, slots=True)
class StoredRoom:
    """A room, without its log and its games."""

    terms: Terms
    host: str | None
    members: tuple[Member, ...]
    series: Series
    number: int  # of its newest game
    last: Entry | None
    version: int
    used: float


@dataclass(frozen=True, slots=True)
class StoredGame:
    """A deal, and all that was done with it."""

    game: str
    options: dict[str, Any]  # every one, so that a change to a preset changes no game
    players: tuple[Member, ...]
    hands: tuple[str, ...]
    pile: str
    leader: int
    previous: tuple[int, ...]
    actions: tuple[str, ...] = ()
    called_off: bool = False
    banked: tuple[float, ...] = ()  # the seconds that each seat has used of its time bank
    dealt_at: float | None = None  # Unix time
