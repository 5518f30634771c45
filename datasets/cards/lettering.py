"""Letters and digits drawn as card makers draw them, and the same set taken from a font.

Text fonts lack the flat-topped 3, the stadium-shaped 0 and the many tails of the Q.
"""

from pathlib import Path as FilePath
from random import Random
from typing import TypeAlias

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from datasets.cards.ink import Path, arc, bezier, trim
from vision.arrays import Pixels

Alphabet: TypeAlias = dict[str, Pixels]
LETTERS = "A234567890JQK1OER"
_HEIGHT = 72


def font_glyph(font: ImageFont.FreeTypeFont, text: str) -> Pixels:
    page = Image.new("L", (int(font.size) * (len(text) + 1), int(font.size) * 2))
    ImageDraw.Draw(page).text((font.size // 3, font.size // 5), text, font=font, fill=255)
    return trim(np.array(page))


def font_alphabet(file: FilePath) -> Alphabet:
    font = ImageFont.truetype(file, 90)
    return {letter: font_glyph(font, letter) for letter in LETTERS}


def drawn_alphabet(rng: Random) -> Alphabet:
    """A new single-stroke alphabet with its own weight, roundness and serifs."""
    pen = round(rng.uniform(6, 14))
    width = rng.uniform(32, 54)
    slabs = rng.random() < 0.65
    shapes = _digits(rng, slabs) | _capitals(rng, slabs)
    return {letter: _stroke(paths, width * (0.3 if letter == "1" else 1), pen) for letter, paths in shapes.items()}


def hanging_jack(rng: Random) -> Pixels:
    """A J that is little more than a stem, which may be very heavy."""
    serif, hook = rng.choice([0, 0.3, 0.45]), rng.uniform(0.25, 0.8)
    stem = [(0.8, 0), *bezier((0.8, 0.6), (0.8, 1), (0.8 - hook, rng.uniform(0.85, 1)))]
    pen = rng.choice([rng.randint(5, 11), rng.randint(11, 20)])
    return _stroke([stem, [(0.8 - serif, 0), (0.8 + serif, 0)]], 30, pen)


def swash_queen(rng: Random) -> Pixels:
    """A Q whose tail starts at or beyond its left side, and crosses the ring."""
    ring = _ring(0, rng.uniform(0.88, 1), rng.uniform(0.2, 0.45), rng.uniform(0.55, 1))
    start, end = (rng.uniform(-0.3, 0.15), rng.uniform(0.6, 0.85)), (rng.uniform(1.05, 1.35), rng.uniform(0.8, 1.1))
    crest, dip = (rng.uniform(0.3, 0.8), rng.uniform(0.35, 0.65)), (rng.uniform(0.55, 0.95), rng.uniform(1, 1.35))
    return _stroke([ring, bezier(start, crest, dip, end)], rng.uniform(30, 48), rng.randint(5, 11))


def pointed_three(rng: Random) -> Pixels:
    """A flat-topped 3 whose diagonal runs far in, before a wide bowl."""
    left, right, tip = rng.uniform(0.02, 0.2), rng.uniform(0.75, 0.98), (rng.uniform(0.2, 0.45), rng.uniform(0.36, 0.5))
    waist = tip[1] - rng.uniform(0, 0.05)
    bowl = arc(0.5, (1 + waist) / 2, 0.5, (1 - waist) / 2, -85, rng.uniform(125, 170), rng.uniform(0.7, 1))
    top: list[Path] = [[(left, 0), (right, 0)], [(left, 0), (left, rng.choice([0, 0.1, 0.16]))]]
    return _stroke([*top, [(right, 0.02), tip, *bowl]], rng.uniform(34, 50), rng.randint(5, 11))


def _stroke(paths: list[Path], width: float, pen: int) -> Pixels:
    mask = np.zeros((_HEIGHT + 60, 130), np.uint8)
    for path in paths:
        points = np.array(path) * (width, _HEIGHT) + (30, 16)
        if len(path) == 2 and (path[0][0] == path[1][0] or path[0][1] == path[1][1]):
            # Stems and serifs have square ends.
            low, high = points.min(0) - pen / 2, points.max(0) + pen / 2
            cv2.rectangle(mask, low.round().astype(int).tolist(), high.round().astype(int).tolist(), (255,), -1)
        else:
            cv2.polylines(mask, [(points * 16).astype(np.int32)], False, (255,), pen, cv2.LINE_AA, 4)
    return trim(mask)


def _ring(top: float, bottom: float, radius: float, square: float, inset: float = 0) -> Path:
    radius = min(radius, (bottom - top) / 2)
    upper = arc(0.5, top + radius, 0.5 - inset, radius, 180, 360, square)
    return upper + arc(0.5, bottom - radius, 0.5 - inset, radius, 0, 180, square) + upper[:1]


def _digits(rng: Random, slabs: bool) -> dict[str, list[Path]]:
    square, radius = rng.uniform(0.55, 1), rng.uniform(0.2, 0.42)
    waist, bar, stem = rng.uniform(0.34, 0.46), rng.uniform(0.64, 0.76), rng.uniform(0.66, 0.8)

    def tick(x: float, start: float, end: float) -> list[Path]:
        return [[(x, start), (x, end)]] if slabs and rng.random() < 0.7 else []

    def bowl(start: float) -> Path:
        return arc(0.5, (1 + waist) / 2, 0.5, (1 - waist) / 2, start, rng.uniform(135, 175), square)

    two = arc(0.5, 0.24, 0.48, 0.24, rng.uniform(160, 200), 380, square)
    two += rng.choice([[(0, 1)], bezier(two[-1], (0.8, 0.55), (0, 0.6), (0, 1))])
    flat_three: list[Path] = [[(0.05, 0), (0.92, 0)], [(0.95, 0), (0.4, waist)], bowl(-100), *tick(0.05, 0, 0.1)]
    round_three = [arc(0.5, waist / 2, 0.44, waist / 2, 195, 455, square), bowl(-95)]
    five = bowl(-145)
    six_top = rng.choice(
        [
            [(0, 0.7), *arc(0.5, radius, 0.5, radius, 180, rng.uniform(300, 345), square)],
            arc(0.78, 0.66, 0.78, 0.66, 180, 270),
            bezier((0, 0.68), (0.05, 0.4), (0.62, 0)),
        ]
    )
    six = [_ring(waist - 0.02, 1, radius, square), six_top]
    foot = rng.uniform(0.25, 0.48)
    seven = bezier((1, 0), rng.choice([(foot + 0.05, 0.5), ((1 + foot) / 2, 0.5)]), (foot, 1))
    four: list[Path] = [[(stem, 0), (stem, 1)], [(stem, 0), (-0.05, bar)], [(-0.05, bar), (1, bar)]]
    one: list[Path] = [[(0.5, 0), (0.5, 1)]]
    return {
        "0": [_ring(0, 1, radius, square)],
        "1": one + rng.choice([[], [], [[(0.5, 0), (-0.3, 0.15)]], [[(0, 0), (1, 0)], [(0, 1), (1, 1)]]]),
        "2": [two, [(0, 1), (1, 1)], *tick(1, 0.88, 1)],
        "3": flat_three if rng.random() < 0.7 else round_three,
        "4": four + ([[(stem - 0.2, 1), (stem + 0.2, 1)]] if slabs else []),
        "5": [[(0.12, 0), (0.88, 0)], [(0.12, 0), five[0]], five],
        "6": six,
        "7": [[(0, 0), (1, 0)], seven, *tick(0, 0, 0.12)],
        "8": [_ring(0, 0.45, radius, square, rng.uniform(0.02, 0.09)), _ring(0.45, 1, radius, square)],
        "9": [[(1 - x, 1 - y) for x, y in path] for path in six],
    }


def _capitals(rng: Random, slabs: bool) -> dict[str, list[Path]]:
    square, radius = rng.uniform(0.55, 1), rng.uniform(0.2, 0.5)
    reach, bar = rng.uniform(0.1, 0.2), rng.uniform(0.62, 0.76)

    def serifs(*places: tuple[float, float]) -> list[Path]:
        return [[(x - reach, y), (x + reach, y)] for x, y in places if slabs]

    ring = _ring(0, 1, radius, square)
    tail: Path = rng.choice(
        [
            [(rng.uniform(0.45, 0.65), rng.uniform(0.62, 0.8)), (1.1, rng.uniform(1, 1.12))],
            bezier((0, 0.76), (0.6, 0.45), (0.6, 1.15), (1.2, 1.03)),
            bezier((-0.18, 0.72), (0.5, 0.5), (0.6, 1), (1.2, 0.86)),
            bezier((0.5, 0.8), (0.55, 1.2), (1.05, 1.14)),
            bezier((0.4, 1), (0.7, 1.2), (1.1, 1.12)),
            [(0.5, 1), (1.18, 1)],
        ]
    )
    hook = [(0.8, 0), *arc(0.4, 0.77, 0.4, 0.23, 0, rng.uniform(130, 180), square)]
    hook += [(0, 0.66)] if hook[-1][0] < 0.03 and rng.random() < 0.6 else []
    stem: Path = [(0.05, 0), (0.05, 1)]
    joint = rng.uniform(0.5, 0.66)
    arms: list[Path] = [[(0.9, 0), (0.05, joint)], [(0.33, joint * 0.67), (0.95, 1)]]
    j_tops: list[list[Path]] = [serifs((0.8, 0)), [[(0.5, 0), (1.08, 0)]], serifs((0.8, 0))]
    return {
        "A": [[(0, 1), (0.5, 0), (1, 1)], [(0.2, bar), (0.8, bar)], *serifs((0, 1), (1, 1))],
        "J": [hook, *rng.choice(j_tops)],
        "Q": [ring, tail],
        "K": [stem, *arms, *serifs((0.05, 0), (0.05, 1), (0.88, 0), (0.92, 1))],
        "O": [ring],
        "E": [stem, [(0, 0), (0.9, 0)], [(0.05, 0.5), (0.65, 0.5)], [(0, 1), (0.9, 1)]],
        "R": [stem, [(0, 0), *arc(0.5, 0.26, 0.42, 0.26, -90, 90), (0.05, 0.52)], [(0.5, 0.52), (0.95, 1)]],
    }
