"""Where cards lie on the table, in card heights from the middle of the layout."""

import cmath
import math
from dataclasses import dataclass
from random import Random


@dataclass(frozen=True)
class Place:
    x: float
    y: float
    angle: float = 0  # radians, clockwise
    layer: float = 0  # higher lies on top


def row(rng: Random, count: int, step: float, untidy: float = 1) -> list[Place]:
    """Left to right, each card on the one before. `step` under a card's width overlaps them."""
    # A player who overlaps cards closely keeps them straighter, or the indices would be hidden.
    slack = untidy * min(1.0, step / 0.8) ** 2
    places, x = [], 0.0
    for layer in range(count):
        places.append(Place(x, rng.gauss(0, 0.015 + 0.03 * slack), rng.gauss(0, 0.005 + 0.05 * slack), layer))
        x += step * rng.uniform(1, 1.12)
    middle = places[-1].x / 2
    return [Place(place.x - middle, place.y, place.angle, place.layer) for place in places]


def fan(rng: Random, count: int, step: float, spread: float) -> list[Place]:
    """An arc through `spread` radians, with the cards' top corners `step` apart."""
    turn = spread / max(count - 1, 1)
    radius = max(step / turn - 0.3, 0.3)
    angles = [(i - (count - 1) / 2 + rng.uniform(-0.06, 0.06)) * turn for i in range(count)]
    sag = radius * (1 - math.cos(spread / 2)) / 2
    return [
        Place(radius * math.sin(angle), radius * (1 - math.cos(angle)) - sag, angle, layer)
        for layer, angle in enumerate(angles)
    ]


def held_fan(rng: Random, count: int, step: float, corner: complex) -> list[Place]:
    """A hand spread unevenly, with the middle card's index at the origin. `corner` leads to it from a card's centre."""
    bend, rise = rng.choice([0, rng.uniform(0.2, 1.5), rng.uniform(0.6, 1.5)]), rng.uniform(-0.35, 0.2)
    indices, angles = [0j], [0.0]
    for _ in range(count - 1):
        stride = step * rng.choice([rng.uniform(0.8, 1.25)] * 4 + [rng.uniform(1.2, 2)])
        indices.append(indices[-1] + cmath.rect(stride, angles[-1] + rise + rng.gauss(0, 0.1)))
        angles.append(angles[-1] + stride * bend + rng.gauss(0, 0.015))
    centers = [at - indices[count // 2] - corner * cmath.rect(1, angles[n]) for n, at in enumerate(indices)]
    return [Place(center.real, center.imag, angles[layer], layer) for layer, center in enumerate(centers)]


def scatter(rng: Random, count: int, reach: float) -> list[Place]:
    return [
        Place(rng.uniform(-reach, reach), rng.uniform(-reach, reach), rng.uniform(0, math.tau), layer)
        for layer in range(count)
    ]
