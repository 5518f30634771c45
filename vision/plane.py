"""Plane geometry. A point or a vector is a complex number: x + yj, with y pointing down."""

import cmath
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from vision.arrays import Floats


def as_complex(vector: Floats | tuple[float, float]) -> complex:
    return complex(vector[0], vector[1])


def as_vector(point: complex) -> Floats:
    return np.array([point.real, point.imag])


def dot(a: complex, b: complex) -> float:
    return a.real * b.real + a.imag * b.imag


def cross(a: complex, b: complex) -> float:
    return a.real * b.imag - a.imag * b.real


def unit(vector: complex) -> complex:
    return vector / (abs(vector) or 1)


def alignment(a: complex, b: complex) -> float:
    """The cosine of the angle between two vectors."""
    return dot(a, b) / (abs(a) * abs(b) or 1)


def rightwards(down: complex) -> complex:
    """The direction of writing for something whose own "down" is `down`."""
    return down * -1j


def to_the_right(across: complex, down: complex) -> complex:
    """`across` or its opposite: the one that points the way of writing."""
    return across if dot(across, rightwards(down)) > 0 else -across


def doubled(axis: complex) -> complex:
    """The axis with its angle doubled: one value for a card and the same card upside down."""
    return axis * unit(axis)


def halved(vector: complex) -> complex:
    """Undoes `doubled`, up to a half turn."""
    return cmath.sqrt(vector * abs(vector))


def mean_axis(axes: Iterable[complex]) -> complex:
    """The direction along which they lie, whichever way each points."""
    return unit(halved(sum(doubled(unit(axis)) for axis in axes) or 1))


@dataclass(frozen=True)
class Axes:
    """Where a card lies: its centre, half its width and half its height. Its edges are at ±1 along both."""

    center: complex
    across: complex
    down: complex

    @property
    def height(self) -> float:
        return 2 * abs(self.down) or 1

    @property
    def corners(self) -> list[complex]:
        """Clockwise from the top left."""
        return [self.at(x, y) for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1))]

    def at(self, x: float, y: float) -> complex:
        return self.center + x * self.across + y * self.down

    def locate(self, point: complex) -> tuple[float, float]:
        """Undoes `at`."""
        offset, area = point - self.center, cross(self.across, self.down) or 1e-9
        return cross(offset, self.down) / area, cross(self.across, offset) / area

    def holds(self, point: complex, reach: float = 1) -> bool:
        offset, area = point - self.center, abs(cross(self.across, self.down)) * reach
        return abs(cross(offset, self.down)) < area and abs(cross(offset, self.across)) < area
