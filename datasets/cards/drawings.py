"""The project's own card art: suit signs, stars, court figures, jesters and backs."""

import math
from random import Random

import cv2
import numpy as np

from datasets.cards.ink import Colour, Path, any_colour, arc, bezier, fill, flat, trim
from vision.arrays import Pixels

_WHITE: Colour = (255, 255, 255)
_SKIN: Colour = (205, 225, 250)
_COURT_INKS: list[Colour] = [(45, 40, 205), (40, 190, 240), (150, 70, 30), (35, 30, 30)]


def _mirrored(right_half: Path) -> Path:
    return right_half + [(1 - x, y) for x, y in reversed(right_half)]


def _silhouette(*paths: Path) -> Pixels:
    mask = np.zeros((96, 96), np.uint8)
    for path in paths:
        fill(mask, path, _WHITE)
    return trim(mask)


def drawn_pips(rng: Random) -> dict[str, Pixels]:
    cleft, belly = rng.uniform(0.16, 0.3), rng.uniform(0.62, 0.85)
    heart = bezier((0.5, cleft), (0.58, -0.08), (1, -0.06), (1, 0.3))
    heart += bezier((1, 0.3), (1, 0.55), (belly, 0.68), (0.5, 1))
    pinch = rng.uniform(0, 0.07)
    diamond = bezier((0.5, 0), (0.75 - pinch, 0.25 + pinch), (1, 0.5))
    diamond += [(x, 1 - y) for x, y in reversed(diamond)]
    stalk = _mirrored(bezier((0.52, 0.5), (0.52, 0.92), (rng.uniform(0.6, 0.74), 1)))
    body, leaf, drop = rng.uniform(0.76, 0.86), rng.uniform(0.2, 0.255), rng.uniform(0.54, 0.62)
    leaves = [arc(x, y, leaf, leaf, 0, 360) for x, y in ((0.5, leaf), (leaf, drop), (1 - leaf, drop))]
    core = arc(0.5, 0.52, rng.uniform(0.1, 0.16), 0.13, 0, 360)
    return {
        "S": _silhouette(_mirrored([(x, (1 - y) * body) for x, y in heart]), stalk),
        "H": _silhouette(_mirrored(heart)),
        "D": _silhouette(_mirrored(diamond)),
        "C": _silhouette(*leaves, core, stalk),
    }


def star(rng: Random) -> Pixels:
    """A five-pointed star: bare, ringed, or cut out of a disc."""
    radii = [0.44, rng.uniform(0.16, 0.21)] * 5
    points = [
        (0.5 + radius * math.sin(i * math.pi / 5), 0.5 - radius * math.cos(i * math.pi / 5))
        for i, radius in enumerate(radii)
    ]
    mask = np.zeros((96, 96), np.uint8)
    ring = rng.choice([0, 0, 5, -1])
    if ring:
        cv2.circle(mask, (48, 48), 45, _WHITE, ring, cv2.LINE_AA)
    fill(mask, points, (0, 0, 0) if ring < 0 else _WHITE)
    return trim(mask)


def _head(image: Pixels, y: float, size: float) -> None:
    ink = _COURT_INKS[3]
    fill(image, arc(0.5, y, size * 1.07, size * 0.7, 0, 360), ink)
    fill(image, arc(0.5, y, size, size * 0.65, 0, 360), _SKIN)
    for side in (-1, 1):
        fill(image, arc(0.5 + side * size * 0.38, y - size * 0.05, 0.018, 0.011, 0, 360), ink)
    fill(image, arc(0.5, y + size * 0.28, size * 0.35, size * 0.14, 0, 180), _COURT_INKS[0])


def court_figure(rng: Random) -> Pixels:
    """A crowned, double-ended figure in a patterned robe."""
    image = flat(200, 320, _WHITE)
    inks = rng.sample(_COURT_INKS, 4)
    for band in range(9):
        reach, top = 0.5 - band * 0.052, 0.27 + band * 0.008
        robe = _mirrored(bezier((0.5, top), (0.5 + reach, top), (0.5 + reach, 0.52)))
        fill(image, robe, _WHITE if band % 3 == 2 else inks[band % 4])
    for _ in range(rng.randint(5, 14)):
        x, y, size = rng.uniform(0.08, 0.38), rng.uniform(0.37, 0.49), rng.uniform(0.015, 0.04)
        ink = rng.choice([*inks, _WHITE])
        for at in (0.5 - x, 0.5 + x):
            fill(image, [(at - size, y), (at, y - size), (at + size, y), (at, y + size)], ink)
    fill(image, arc(0.5, 0.21, rng.uniform(0.17, 0.23), 0.11, 0, 360), inks[1])
    _head(image, 0.2, 0.14)
    crown: Path = [(0.5, 0.02), (0.57, 0.08), (rng.uniform(0.66, 0.74), 0.03), (0.65, 0.14), (0.5, 0.14)]
    fill(image, _mirrored(crown), _COURT_INKS[1])
    image[160:] = image[159::-1, ::-1]
    return image


def jester(rng: Random) -> Pixels:
    image = flat(200, 320, _WHITE)
    inks = rng.sample(_COURT_INKS, 4)
    for point, x in enumerate(np.linspace(0.15, 0.85, 5)):
        fill(image, [(0.36, 0.58), (0.64, 0.58), (x, 0.86 - abs(x - 0.5) * 0.35)], inks[point % 2])
    _head(image, 0.5, 0.22)
    for ink, (x, y) in zip(inks, ((0.1, 0.3), (0.9, 0.3), (rng.uniform(0.4, 0.6), 0.12)), strict=False):
        horn = bezier((0.3, 0.42), ((0.3 + x) / 2, y), (x, y)) + bezier((x, y), (0.5, y - 0.1), (0.7, 0.42))
        fill(image, horn, ink)
        fill(image, arc(x, y, 0.05, 0.032, 0, 360), _COURT_INKS[1])
    return image


def dancer(rng: Random) -> Pixels:
    """The silhouette of a whole figure in a cap and bells, in any pose."""
    mask = np.zeros((240, 160), np.uint8)
    neck, hip = (rng.randint(65, 95), 62), (rng.randint(65, 95), rng.randint(115, 145))
    cv2.line(mask, neck, hip, _WHITE, rng.randint(28, 60))
    cv2.circle(mask, (neck[0], 36), rng.randint(12, 22), _WHITE, -1)
    limbs = [(neck, 10, 130, 13)] * 2 + [(hip, 150, 240, 18)] * 2 + [((neck[0], 30), 0, 30, 7)] * rng.randint(0, 3)
    for joint, highest, lowest, thickness in limbs:
        end = rng.randint(8, 152), rng.randint(highest, lowest)
        bend = (joint[0] + end[0]) // 2 + rng.randint(-25, 25), (joint[1] + end[1]) // 2 + rng.randint(-15, 15)
        cv2.polylines(mask, [np.array([joint, bend, end])], False, _WHITE, thickness)
    if rng.random() < 0.3:
        cv2.circle(mask, (80, 195), rng.randint(25, 42), _WHITE, 4)
    return trim(mask)


def card_back(rng: Random) -> Pixels:
    image = flat(200, 300, any_colour(rng, 10, 230))
    pitch, ink = rng.randint(7, 30), rng.choice([_WHITE, any_colour(rng)])
    if rng.random() < 0.85:
        for x in range(-300, 500, pitch):
            for slant in (-300, 300):
                cv2.line(image, (x, 0), (x + slant, 300), ink, 1 + pitch // 15, cv2.LINE_AA)
    return image
