"""Geometry for tracking: the camera's pose, the places of cards, and outlines. It builds on `vision.plane`."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from vision.arrays import Floats, Pixels
from vision.plane import Axes, as_complex, as_vector
from vision.track import thresholds as t

_SAMPLES = [(x, y) for x in (-0.7, 0, 0.7) for y in (-0.8, -0.4, 0, 0.4, 0.8)]


def hours_apart(a: float, b: float) -> float:
    """Between two sides of the table. A side is an hour on a clock face: 12 is the picture's top, and 6 its bottom."""
    return abs((a - b + 6) % 12 - 6)


def middle_side(sides: list[float]) -> float | None:
    return min(sides, key=lambda side: sum(hours_apart(side, other) for other in sides), default=None)


@dataclass(frozen=True)
class Pose:
    """From the table's own coordinates, which are those of the first frame, to a later frame's."""

    turn: complex = 1  # and zoom
    shift: complex = 0

    def __call__(self, point: complex) -> complex:
        return self.turn * point + self.shift

    @property
    def inverse(self) -> "Pose":
        return Pose(1 / self.turn, -self.shift / self.turn)

    def after(self, first: "Pose") -> "Pose":
        return Pose(self.turn * first.turn, self(first.shift))

    def matrix(self, scale: float) -> Floats:
        """For OpenCV, on pictures shrunk by `scale`."""
        turn, shift = complex(self.turn), self.shift * scale
        return np.array([[turn.real, -turn.imag, shift.real], [turn.imag, turn.real, shift.imag]])


@dataclass(frozen=True)
class Place(Axes):
    """Where a card is, and how that compares with where another is."""

    @property
    def samples(self) -> list[complex]:
        return [self.at(x, y) for x, y in _SAMPLES]

    def overlaps(self, other: "Place") -> bool:
        return self.apart(other) < t.FARTHEST_OVERLAP and any(map(self.holds, other.samples))

    def apart(self, other: "Place") -> float:
        """In card heights, from centre to centre."""
        return abs(self.center - other.center) / self.height

    def unlike(self, other: "Place") -> float:
        """How much the two differ in where they are, in size and in angle. A half turn is no difference."""
        return self.apart(other) + min(abs(self.down - other.down), abs(self.down + other.down)) / self.height

    def seen_from(self, pose: Pose) -> "Place":
        return Place(pose(self.center), self.across * pose.turn, self.down * pose.turn)


@dataclass(frozen=True)
class Shape:
    """A polygon."""

    points: tuple[complex, ...]

    @cached_property
    def contour(self) -> Floats:
        return np.array([(point.real, point.imag) for point in self.points], np.float32)

    def distance(self, point: complex) -> float:
        """From its outline, and negative inside."""
        return -cv2.pointPolygonTest(self.contour, (point.real, point.imag), True)

    def seen_from(self, pose: Pose) -> "Shape":
        return Shape(tuple(map(pose, self.points)))


def shapes_of(mask: Pixels, cell: complex) -> list[Shape]:
    """The patches of a map whose cells are `cell` pixels wide and high."""
    finer = cv2.resize(mask.astype(np.uint8) * 255, None, fx=4, fy=4) > 127
    contours, _ = cv2.findContours(finer.astype(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    outlines = ((cv2.approxPolyDP(one, 1, True)[:, 0] + 0.5) * as_vector(cell) / 4 for one in contours)
    return [Shape(tuple(map(as_complex, outline.round()))) for outline in outlines]
