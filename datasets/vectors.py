"""Plane geometry on NumPy pairs, which the generator multiplies by matrices."""

import numpy as np

from vision.arrays import Floats


def length(vector: Floats) -> float:
    return float(np.hypot(vector[0], vector[1]))


def unit(vector: Floats) -> Floats:
    return vector / max(length(vector), 1e-9)


def rightwards(down: Floats) -> Floats:
    """The direction of writing for something whose own "down" is `down`. Picture y points down."""
    return np.array([down[1], -down[0]])


def cross(a: Floats, b: Floats) -> float:
    return float(a[0] * b[1] - a[1] * b[0])


def corners(center: Floats, across: Floats, down: Floats) -> Floats:
    """A card's corners, clockwise from its top left, given its half-width and half-height."""
    return np.array([center + x * across + y * down for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1))])


def doubled(axis: Floats) -> Floats:
    """The axis with its angle doubled: one value for a card and the same card upside down."""
    x, y = unit(axis)
    return np.asarray(np.array([x * x - y * y, 2 * x * y]) * length(axis))
