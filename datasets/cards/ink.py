"""Small drawing tools. A mask is a one-channel picture in which 255 is ink."""

from itertools import pairwise
from random import Random
from typing import TypeAlias

import cv2
import numpy as np

from vision.arrays import Floats, Pixels

Colour: TypeAlias = tuple[float, float, float]  # blue, green, red
Path: TypeAlias = list[tuple[float, float]]


def trim(mask: Pixels) -> Pixels:
    x, y, width, height = cv2.boundingRect((mask > 40).astype(np.uint8))
    return mask[y : y + height, x : x + width]


def resize(image: Pixels, width: float, height: float) -> Pixels:
    size = max(1, round(width)), max(1, round(height))
    far_smaller = size[0] * 1.7 < image.shape[1] or size[1] * 1.7 < image.shape[0]
    return cv2.resize(image, size, interpolation=cv2.INTER_AREA if far_smaller else cv2.INTER_LINEAR)


def blend(under: Pixels, over: Pixels, mask: Pixels) -> None:
    weight = mask.astype(np.float32) / 255
    under[:] = cv2.blendLinear(over, under, weight, 1 - weight)


def stamp(image: Pixels, mask: Pixels, x: float, y: float, colour: Colour) -> None:
    """Prints the mask centred on (x, y), moved just enough to stay inside the image."""
    mask = mask[: image.shape[0], : image.shape[1]]
    height, width = mask.shape
    left = min(max(round(x - (width - 1) / 2), 0), image.shape[1] - width)
    top = min(max(round(y - (height - 1) / 2), 0), image.shape[0] - height)
    blend(image[top : top + height, left : left + width], flat(width, height, colour), mask)


def flat(width: int, height: int, colour: Colour) -> Pixels:
    image = np.empty((height, width, 3), np.uint8)
    cv2.rectangle(image, (0, 0), (width, height), colour, -1)
    return image


def arc(x: float, y: float, rx: float, ry: float, start: float, end: float, square: float = 1) -> Path:
    """An elliptical arc in degrees, clockwise from the right. `square` under 1 squares it off."""
    angles = np.radians(np.linspace(start, end, 25))
    cos, sin = (np.sign(wave) * np.abs(wave) ** square for wave in (np.cos(angles), np.sin(angles)))
    return list(zip(x + rx * cos, y + ry * sin, strict=True))


def bezier(*controls: tuple[float, float]) -> Path:
    steps = np.linspace(0, 1, 17)[:, None]
    points = [np.array(control) for control in controls]
    while len(points) > 1:
        points = [a + (b - a) * steps for a, b in pairwise(points)]
    return [(x, y) for x, y in points[0]]


def fill(image: Pixels, path: Path, colour: Colour) -> None:
    """Fills a path whose coordinates run from 0 to 1 over the image."""
    points = np.array(path) * (image.shape[1] - 1, image.shape[0] - 1)
    cv2.fillPoly(image, [(points * 16).astype(np.int32)], colour, cv2.LINE_AA, 4)


def any_colour(rng: Random, low: float = 0, high: float = 255) -> Colour:
    return rng.uniform(low, high), rng.uniform(low, high), rng.uniform(low, high)


def log_uniform(rng: Random, low: float, high: float) -> float:
    return float(low * (high / low) ** rng.random())


def array_rng(rng: Random) -> np.random.Generator:
    return np.random.default_rng(rng.getrandbits(63))


def clouds(rng: Random, columns: int, rows: int, width: int, height: int) -> Floats:
    """Smooth noise from about 0 to 1, with so many blotches across and down."""
    cells = array_rng(rng).random((rows, columns), dtype=np.float32)
    return cv2.resize(cells, (width, height), interpolation=cv2.INTER_CUBIC)
