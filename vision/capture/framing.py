"""Turns, mirrors and crops a camera's frames, and says when the view is a poor one."""

import statistics
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum, auto

import cv2
import numpy as np

from vision.arrays import Floats, Pixels
from vision.read.reading import SeenCard

WHOLE = (0.0, 0.0, 1.0, 1.0)
_TURNS = {90: cv2.ROTATE_90_CLOCKWISE, 180: cv2.ROTATE_180, 270: cv2.ROTATE_90_COUNTERCLOCKWISE}
_DARKEST_WHITE = 70  # grey level that the brightest thing in view must reach
_BRIGHTEST = 99.8  # the percentile taken for that thing, so that a few glints do not count
_SMALLEST_CARD = 85  # pixels high
_CARD_SHAPE = 0.68  # width over height
_FLATTEST = 0.72  # share of its length that a slant may leave a card: about 60°, as the detector underrates a slant


@dataclass(frozen=True)
class Framing:
    """How a camera's frames are mirrored, turned and cropped before they are read."""

    turn: int = 0  # degrees, clockwise
    mirror: bool = False  # for a camera that sends a mirror image, which no card can be read from
    area: tuple[float, ...] = WHOLE  # left, top, right and bottom, as shares of the turned picture

    def apply(self, image: Pixels) -> Pixels:
        image = cv2.flip(image, 1) if self.mirror else image
        image = cv2.rotate(image, _TURNS[self.turn]) if self.turn in _TURNS else image
        left, top, right, bottom = (np.array(self.area) * (image.shape[1::-1] * 2)).astype(int)
        return np.ascontiguousarray(image[top : max(bottom, top + 1), left : max(right, left + 1)])


class Hint(StrEnum):
    """What is wrong with the camera's view, for the players to put right."""

    DARK = auto()
    FAR = auto()
    STEEP = auto()


def hint_for(image: Pixels, cards: Sequence[SeenCard]) -> Hint | None:
    """A dark table is no fault by itself, so the light is judged by the brightest thing in view."""
    brightest = float(np.percentile(image[::4, ::4].max(axis=2), _BRIGHTEST))
    if brightest < (_DARKEST_WHITE if cards else _DARKEST_WHITE / 2):
        return Hint.DARK
    outlines = (np.array(seen.outline) / 2 for seen in cards)
    return hint_for_shapes([(points[1] - points[0], points[3] - points[0]) for points in outlines])


def hint_for_shapes(cards: Sequence[tuple[Floats, Floats]]) -> Hint | None:
    """From half the width and half the height of each card."""
    if not cards:
        return None
    scales = np.linalg.svd(np.array(cards) * [[2 / _CARD_SHAPE], [2]], compute_uv=False)
    if statistics.median(short / long for long, short in scales) < _FLATTEST:
        return Hint.STEEP
    return Hint.FAR if statistics.median(long for long, _ in scales) < _SMALLEST_CARD else None
