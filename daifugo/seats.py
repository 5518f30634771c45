"""Seats, and the events that both games share. Seats are numbered from 0 in turn order."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeVar

from daifugo.errors import InputError

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Pass:
    seat: int | None = None  # None is whoever is on turn


@dataclass(frozen=True, slots=True)
class Recount:
    """The players say how many cards a seat holds. At none, it is out."""

    seat: int
    count: int


@dataclass(frozen=True, slots=True)
class Resign:
    """A player gives up, on turn or not, and takes the lowest free place."""

    seat: int | None = None  # None is whoever is on turn


def check_players(players: Sequence[str], most: int) -> tuple[str, ...]:
    if not 2 <= len(players) <= most:
        raise InputError("this game is for 2 to {most} players, not {count}", most=most, count=len(players))
    if len(set(players)) < len(players) or not all(players):
        raise InputError("each player needs a name of their own")
    return tuple(players)


def check_seat(seat: int | None, players: Sequence[str]) -> None:
    if seat is not None and not 0 <= seat < len(players):
        raise InputError("there is no seat {seat} at a table of {count}", seat=seat, count=len(players))


def check_deal(counts: Sequence[int | None], players: Sequence[str]) -> None:
    if len(counts) != len(players):
        raise InputError("there are {hands} hands for {count} players", hands=len(counts), count=len(players))
    if any(count is not None and count < 1 for count in counts):
        raise InputError("each player needs at least one card")


def seats_after(seat: int, count: int, direction: int = 1) -> list[int]:
    """Once round the table, ending with `seat` itself."""
    return [(seat + step * direction) % count for step in range(1, count + 1)]


def with_item(items: tuple[T, ...], seat: int, item: T) -> tuple[T, ...]:
    return (*items[:seat], item, *items[seat + 1 :])


@dataclass(frozen=True, slots=True)
class Standings:
    """Places fill from both ends."""

    size: int
    top: tuple[int, ...] = ()  # best first
    bottom: tuple[int, ...] = ()  # worst first

    def is_in(self, seat: int) -> bool:
        return seat not in self.top and seat not in self.bottom

    @property
    def remaining(self) -> list[int]:
        return [seat for seat in range(self.size) if self.is_in(seat)]

    @property
    def places(self) -> dict[int, int]:
        best = {seat: place for place, seat in enumerate(self.top, 1)}
        return best | {seat: self.size - below for below, seat in enumerate(self.bottom)}

    @property
    def ranking(self) -> tuple[int, ...] | None:
        return self.top + self.bottom[::-1] if len(self.top) + len(self.bottom) == self.size else None

    def finish(self, *seats: int) -> "Standings":
        return Standings(self.size, self.top + seats, self.bottom)

    def drop(self, seat: int) -> "Standings":
        return Standings(self.size, self.top, (*self.bottom, seat))
