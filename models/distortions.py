"""Changes to a crop that has been cut, so that the classifier never sees one design of index twice."""

from random import Random

import cv2
import numpy as np

from datasets.cards.ink import array_rng, blend, flat
from vision.arrays import Pixels
from vision.nets.crops import CROP_HEIGHT, CROP_WIDTH, INDEX_SPAN

_SIZE = CROP_WIDTH, CROP_HEIGHT
_GRID = np.dstack(np.meshgrid(*map(range, _SIZE))).astype(np.float32)


def redrawn(crop: Pixels, rng: Random) -> Pixels:
    """The same signs in another maker's hand: bent a little, and lighter or heavier."""
    knots = array_rng(rng).standard_normal((rng.randint(5, 9), rng.randint(5, 8), 2), np.float32)
    bends = cv2.resize(knots.clip(-2, 2) * rng.uniform(0.2, 0.8), _SIZE, interpolation=cv2.INTER_CUBIC)
    bent = cv2.remap(crop, _GRID + bends, np.empty(0), cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE)
    change = rng.choice([cv2.dilate, cv2.dilate, cv2.erode])(bent, np.ones(rng.choice([(1, 2), (2, 1), (2, 2)])))
    share = rng.uniform(0, 0.6)
    return cv2.addWeighted(bent, 1 - share, change, share, 0)


def with_rank_spoiled(crop: Pixels, rank: complex, rng: Random) -> Pixels:
    """The rank, whose middle is at that pixel, is smeared or blotted past reading."""
    half = complex(rng.uniform(0.32, 0.5), rng.uniform(0.45, 0.56)) * INDEX_SPAN
    mask = np.zeros(crop.shape[:2], np.uint8)
    if rng.random() < 0.6:
        cv2.rectangle(mask, _pixel(rank - half), _pixel(rank + half), (255,), -1)
    else:
        cv2.ellipse(mask, _pixel(rank), _pixel(half * 1.2), 0, 0, 360, (255,), -1)
    paper, ink = crop[mask > 0].max(axis=0), crop[mask > 0].min(axis=0)
    if rng.random() < 0.6:
        x, y, width, height = cv2.boundingRect(mask)
        blot, area = crop.copy(), np.s_[y : y + height, x : x + width]
        blot[area] = cv2.blur(crop[area], (rng.randint(11, 19), rng.randint(13, 21)))
    else:
        blot = flat(*_SIZE, tuple(ink + (paper - ink) * rng.uniform(0, 0.8)))
    spoiled = crop.copy()
    blend(spoiled, blot, cv2.GaussianBlur(mask, (0, 0), rng.uniform(0.4, 1.2)))
    return spoiled


def _pixel(point: complex) -> tuple[int, int]:
    return round(point.real), round(point.imag)
