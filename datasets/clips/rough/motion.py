"""How hands and cards move over the table. Lengths are in card heights, and times in seconds."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

import numpy as np

from daifugo import Card
from datasets.scenes.layouts import Place
from vision.arrays import Floats


@dataclass(frozen=True)
class Pace:
    """The manner of one movement. A hand and the cards in it share one, and so stay together."""

    start: float
    end: float
    bow: tuple[float, float] = (0, 0)  # how far from the straight line it is at half way
    thrown: bool = False  # fastest at the start
    tremor: float = 0
    taps: float = 0  # a second

    def place(self, first: Place, last: Place, time: float) -> Place:
        part = min(max((time - self.start) / (self.end - self.start), 0), 1)
        gone = 1 - (1 - part) ** 2 if self.thrown else part * part * (3 - 2 * part)
        bowed = 4 * gone * (1 - gone)
        # Unsteadiness fades in and out, so that one movement joins the next.
        unsteady = min(max(min(time - self.start, self.end - time) * 3, 0), 1)
        sway_x, sway_y = (unsteady * self.tremor * wander(time, self.start + axis) for axis in (0, 1.7))
        tap = unsteady * 0.07 * math.sin(math.tau * self.taps * time)
        return Place(
            first.x + (last.x - first.x) * gone + self.bow[0] * bowed + sway_x + tap / 2,
            first.y + (last.y - first.y) * gone + self.bow[1] * bowed + sway_y + tap,
            first.angle + (last.angle - first.angle) * gone + sway_x / 2,
            last.layer,
        )


@dataclass(frozen=True)
class Leg:
    """One stretch of the journey of a fingertip or a card."""

    pace: Pace
    first: Place
    last: Place

    def at(self, time: float) -> Place:
        return self.pace.place(self.first, self.last, time)

    @property
    def still(self) -> bool:
        return self.first == self.last and not self.pace.tremor


@dataclass(frozen=True)
class Reach:
    """An arm's visit to the picture."""

    seat: int
    hand: int  # -1 or 1: the left or the right
    legs: list[Leg] = field(default_factory=list)

    @property
    def start(self) -> float:
        return self.legs[0].pace.start

    @property
    def end(self) -> float:
        return self.legs[-1].pace.end

    @property
    def tip(self) -> Place:
        """Where the fingertip has got to."""
        return self.legs[-1].last

    def at(self, time: float) -> Place:
        return next((leg for leg in self.legs if time < leg.pace.end), self.legs[-1]).at(time)


@dataclass(eq=False)
class Piece:
    """A card's visit to the picture. It lies at `place` from `since` on, unless it is `gone`."""

    card: Card | None  # None is a card's back
    place: Place
    since: float
    moves: list[Leg] = field(default_factory=list)
    gone: bool = False

    def move(self, pace: Pace, to: Place) -> None:
        if pace.start > self.since:
            self.moves.append(Leg(Pace(self.since, pace.start), self.place, self.place))
        self.moves.append(Leg(pace, self.place, to))
        self.place, self.since = to, pace.end

    @property
    def legs(self) -> list[Leg]:
        return self.moves if self.gone else [*self.moves, Leg(Pace(self.since, math.inf), self.place, self.place)]

    def shows_between(self, start: float, end: float) -> bool:
        legs = self.legs
        return legs[0].pace.start < end and start < legs[-1].pace.end


def wander(time: float, phase: float) -> float:
    """A slow sway with a quick tremble on it, from -1 to 1."""
    waves = (0.55, 1.1), (0.27, 3.1), (0.12, 8.3), (0.06, 21)
    return sum(size * math.sin(speed * (time + phase * 7.3)) for size, speed in waves)


def point(place: Place) -> Floats:
    return np.array([place.x, place.y])


def shifted(place: Place, by: Floats) -> Place:
    return replace(place, x=place.x + float(by[0]), y=place.y + float(by[1]))


def middle(places: Iterable[Place]) -> Place:
    x, y = np.mean([point(place) for place in places], axis=0)
    return Place(float(x), float(y))


def on_card(place: Place, points: Floats) -> Floats:
    """From a card's own coordinates to the table's."""
    cos, sin = math.cos(place.angle), math.sin(place.angle)
    on_table: Floats = points @ np.array([[cos, sin], [-sin, cos]]) + point(place)
    return on_table
