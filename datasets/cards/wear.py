"""What handling and lamps do to one card: stains, scuffs, creases and shine."""

import math
from dataclasses import replace
from random import Random

import cv2
import numpy as np

from datasets.cards.faces import Face
from datasets.cards.ink import blend, clouds, flat
from vision.arrays import Floats, Pixels


def handled(face: Face, rng: Random) -> Face:
    """Most cards come back as they were."""
    worn, glossy = rng.random() < 0.2, rng.random() < 0.15
    if not (worn or glossy):
        return face
    image = face.image.copy()
    if worn:
        _wear(image, rng)
    if glossy:
        _shine(image, rng)
    return replace(face, image=image)


def _cover(image: Pixels, colour: tuple[float, float, float], amount: Floats) -> None:
    blend(image, flat(image.shape[1], image.shape[0], colour), (amount.clip(0, 1) * 255).astype(np.uint8))


def _wear(image: Pixels, rng: Random) -> None:
    height, width = image.shape[:2]
    _cover(image, (235, 240, 240), (clouds(rng, 50, 70, width, height) - 0.6) * rng.uniform(0, 2))
    _cover(image, (70, 130, 170), (clouds(rng, 5, 7, width, height) - 0.45) * rng.uniform(0, 0.7))
    for _ in range(rng.randrange(4)):
        ends = (0, rng.randrange(height)), (rng.randrange(width), rng.choice([0, height]))
        cv2.line(image, *ends, (rng.uniform(150, 250),) * 3, rng.randint(1, 3), cv2.LINE_AA)


def _shine(image: Pixels, rng: Random) -> None:
    """A lamp's reflection, as a soft band across the card."""
    height, width = image.shape[:2]
    angle = rng.uniform(0, math.pi)
    across = (np.arange(width) - rng.uniform(0, width)) * math.cos(angle)
    distance = across + (np.arange(height)[:, None] - rng.uniform(0, height)) * math.sin(angle)
    _cover(image, (255, 255, 255), np.exp(-((distance / rng.uniform(20, 130)) ** 2)) * rng.uniform(0.3, 0.75))
