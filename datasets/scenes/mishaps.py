"""What spoils a picture beyond an ordinary camera's faults. Only training tiles have these."""

import math
from random import Random

import cv2
import numpy as np

from datasets.cards.ink import blend, flat, log_uniform, resize
from datasets.scenes.optics import streak
from vision.arrays import Pixels


def spoiled(image: Pixels, rng: Random, detail: float) -> Pixels:
    """Most pictures come back as they were. `detail` is the height of an index's rank."""
    kind = rng.random()
    height, width = image.shape[:2]
    if kind < 0.06:
        return streak(image, rng.uniform(0.12, 0.3) * detail, rng.uniform(0, math.pi))
    if kind < 0.16 and detail > 6:
        # Small cards are enlarged for the detector, and are then softer than any lens would make them.
        shrink = max(rng.uniform(0.4, 0.8), 4.2 / detail)
        return cv2.resize(
            resize(image, width * shrink, height * shrink), (width, height), interpolation=cv2.INTER_CUBIC
        )
    if kind < 0.2:
        flash = np.zeros((height, width), np.uint8)
        radius = round(log_uniform(rng, 1, 3.5) * detail)
        cv2.circle(flash, (rng.randrange(width), rng.randrange(height)), radius, (rng.randint(150, 235),), -1)
        blend(image, flat(width, height, (245, 252, 255)), cv2.blur(flash, (radius, radius)))
    return image
