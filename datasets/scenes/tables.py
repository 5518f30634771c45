"""Table tops: wood, felt, cloth and carpet, with things lying on them that are not cards."""

from collections.abc import Sequence
from random import Random

import cv2
import numpy as np

from datasets.cards.ink import Colour, any_colour, clouds, flat, log_uniform, resize
from vision.arrays import Pixels

_PRINT = "AJKQ0123456789 BCDEHMORSTaeinost$&:/-"


def table_top(rng: Random, width: int, height: int, photos: Sequence[Pixels] = ()) -> Pixels:
    """A bare surface, or now and then a patch of one of the `photos`."""
    if photos and rng.random() < 0.3:
        patch = np.rot90(rng.choice(photos), rng.randrange(4))
        return resize(np.ascontiguousarray(patch), width, height).copy()
    side = max(width, height)
    relief = np.zeros((height, width), np.float32)
    for blotch in rng.sample([90, 30, 10, 4, 2, 1], 3):
        cells = max(2, side // blotch)
        relief += (clouds(rng, cells, cells, width, height) - 0.5) * rng.uniform(0, 7) ** 2
    if rng.random() < 0.4:
        relief += (clouds(rng, 4, int(side * rng.uniform(0.1, 0.7)), width, height) - 0.5) * rng.uniform(10, 70)
    turn = cv2.getRotationMatrix2D((width / 2, height / 2), rng.uniform(0, 360), 1)
    turned = cv2.warpAffine(relief, turn, (width, height), borderMode=cv2.BORDER_REFLECT)
    return cv2.add(flat(width, height, _surface_colour(rng)), cv2.merge([turned] * 3), dtype=cv2.CV_8U)


def _surface_colour(rng: Random) -> Colour:
    kind, light = rng.random(), rng.uniform(20, 250)
    if kind < 0.2:
        white = rng.uniform(190, 245)
        return any_colour(rng, white - 8, white + 8)
    if kind < 0.55:
        return light * rng.uniform(0.25, 0.7), light * rng.uniform(0.65, 0.85), light
    return any_colour(rng, 0, light)


def add_clutter(image: Pixels, rng: Random, count: int) -> None:
    """Lines, chips, print and slips of paper."""
    height, width = image.shape[:2]
    for _ in range(count):
        colour = any_colour(rng) if rng.random() < 0.5 else (rng.choice([20, 240, rng.uniform(0, 255)]),) * 3
        x, y, kind = rng.randrange(width), rng.randrange(height), rng.random()
        if kind < 0.2:
            cv2.line(image, (x, y), (rng.randrange(width), rng.randrange(height)), colour, rng.randint(1, 6), 16)
        elif kind < 0.45:
            cv2.circle(image, (x, y), int(log_uniform(rng, 2, 40)), colour, rng.choice([-1, 1, 3]), 16)
        elif kind < 0.65:
            long = log_uniform(rng, 20, 160)
            box = cv2.boxPoints(((x, y), (long, long * rng.uniform(0.3, 1)), rng.uniform(0, 180)))
            cv2.drawContours(image, [box.astype(np.int32)], 0, colour, rng.choice([-1, -1, 2]), 16)
        else:
            size = log_uniform(rng, 0.3, 1.3)
            for line in range(rng.choice([1, 1, 2, 5])):
                text = "".join(rng.choices(_PRINT, k=rng.randint(1, 9)))
                place = x, y + int(line * size * 30)
                cv2.putText(image, text, place, rng.randrange(5), size, colour, rng.randint(1, 2), 16)
