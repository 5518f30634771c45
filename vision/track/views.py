"""Small copies of frames, and what differs between two of them. Cheap enough for every frame."""

from collections.abc import Iterable

import cv2
import numpy as np

from vision.arrays import Floats, Pixels
from vision.track import thresholds as t


def shrink(image: Pixels) -> Pixels:
    """The picture's view."""
    scale = t.VIEW_SIDE / max(image.shape[:2])
    # Two steps, because OpenCV averages areas quickly only by a whole factor.
    twice = cv2.resize(image, [2 * max(8, round(side * scale)) for side in image.shape[1::-1]])
    return cv2.resize(twice, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)


def changes(now: Pixels, before: Pixels, tremble: float = t.EDGE_PLAY) -> Pixels:
    """A mask of what differs, exposure and white balance aside. Edges may move by `tremble` pixels."""
    gains = np.median(((now[::11, ::11] + t.GAIN_FLOOR) / (before[::11, ::11] + t.GAIN_FLOOR)).reshape(-1, 3), axis=0)
    # The darker is brought up to the brighter, so that what is burnt out in one is burnt out in both.
    now, before = (
        cv2.transform(view, np.diag(np.maximum(gain, 1))) for view, gain in ((now, 1 / gains), (before, gains))
    )
    allowed = cv2.addWeighted(cv2.max(now, before), t.FLICKER, cv2.min(edges(now), edges(before)), tremble, t.NOISE)
    blue, green, red = cv2.split(cv2.subtract(cv2.absdiff(now, before), allowed))
    mask: Pixels = cv2.max(blue, cv2.max(green, red)) > 0
    return mask


def is_change(mask: Pixels) -> bool:
    return int(np.count_nonzero(mask)) >= t.FEWEST_CHANGED


def edges(view: Pixels, side: int = 3) -> Pixels:
    return cv2.morphologyEx(view, cv2.MORPH_GRADIENT, np.ones((side, side), np.uint8))


def grown(mask: Pixels, pixels: int) -> Pixels:
    wider: Pixels = cv2.dilate(mask.astype(np.uint8), np.ones((2 * pixels + 1,) * 2, np.uint8)) > 0
    return wider


def in_cells(mask: Pixels, side: int) -> Floats:
    """The share of each square of about that side that the mask covers."""
    cells = [max(1, round(length / side)) for length in mask.shape[::-1]]
    return np.asarray(cv2.resize(mask.astype(np.float32), cells, interpolation=cv2.INTER_AREA), np.float32)


def filled(view: Pixels, outlines: Iterable[Floats]) -> Pixels:
    """A mask of the outlines, which are in the view's own pixels."""
    mask = np.zeros(view.shape[:2], np.uint8)
    for outline in outlines:
        cv2.fillPoly(mask, [outline.round().astype(np.int32)], (1,))
    return mask > 0


def warp(before: Pixels, matrix: Floats, now: Pixels) -> Pixels:
    """`before` as the moved camera would have seen it. What it never saw is taken from `now`."""
    return cv2.warpAffine(before, matrix, now.shape[1::-1], dst=now.copy(), borderMode=cv2.BORDER_TRANSPARENT)
