"""Parts of a picture for the networks. Training cuts its crops with this same code."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from vision.arrays import Floats, Pixels, length, rightwards
from vision.nets import thresholds as t

CROP_WIDTH, CROP_HEIGHT = 40, 48
INDEX_SPAN = 18  # crop pixels from the centre of the rank to the centre of the suit
FACE_MARGIN = 1.2  # a face crop shows the card's edge and a little of the table
# Taught decks are stored as patches of this shape, so changing it changes their format.
PATCH_SIDE, PATCH_SPAN, FACE_HALF = 96, 24, (27, 39)
Box = tuple[int, int, int, int]  # left, top, right, bottom


@dataclass(frozen=True, eq=False)
class Patch:
    """An upright index or face, with room around it to cut it again."""

    pixels: Pixels
    is_face: bool


class Cropper:
    """Cuts crops from one picture, shrinking it first where a crop would otherwise alias."""

    def __init__(self, image: Pixels) -> None:
        self.size = image.shape[1], image.shape[0]
        self._levels = [image]

    def region(self, box: Box, scale: float) -> tuple[Pixels, Floats, Floats]:
        """About that box at about that scale; then where it really begins, and how far each of its pixels reaches."""
        level = max(0, math.floor(math.log2(1 / scale)))
        left, top, right, bottom = (edge >> level for edge in box)
        part = self._level(level)[top : max(bottom, top + 1), left : max(right, left + 1)]
        size = np.maximum(1, np.round(np.array(part.shape[1::-1]) * scale * 2**level)).astype(int)
        resized = cv2.resize(part, size.tolist(), interpolation=cv2.INTER_CUBIC if scale > 1 else cv2.INTER_LINEAR)
        return resized, np.array([left, top]) * 2.0**level, np.array(part.shape[1::-1]) * 2**level / size

    def _level(self, level: int) -> Pixels:
        while len(self._levels) <= level:
            self._levels.append(_halve(self._levels[-1]))
        return self._levels[level]

    def index_patch(self, middle: Floats, span: Floats) -> Patch:
        return Patch(self.cut(middle, rightwards(span) / PATCH_SPAN, span / PATCH_SPAN, (PATCH_SIDE,) * 2), False)

    def face_patch(self, center: Floats, across: Floats, down: Floats) -> Patch:
        return Patch(self.cut(center, across / FACE_HALF[0], down / FACE_HALF[1], (PATCH_SIDE,) * 2), True)

    def index(self, middle: Floats, span: Floats) -> Floats:
        """The index around `middle`, where `span` leads from its rank to its suit."""
        down = span / INDEX_SPAN
        return _normalise(self.cut(middle, rightwards(down), down))

    def face(self, center: Floats, across: Floats, down: Floats) -> Floats:
        """A whole card, given its half-width and half-height."""
        scale = 2 * FACE_MARGIN
        return _normalise(self.cut(center, across * scale / CROP_WIDTH, down * scale / CROP_HEIGHT))

    def cut(
        self, center: Floats, x_step: Floats, y_step: Floats, size: tuple[int, int] = (CROP_WIDTH, CROP_HEIGHT)
    ) -> Pixels:
        """The steps say how far one pixel of the crop reaches in the picture."""
        level = max(0, math.floor(math.log2(max(length(y_step), 1e-3) * t.CROP_SHRINK_EARLY)))
        shrink = 2**level
        origin = center - x_step * (size[0] - 1) / 2 - y_step * (size[1] - 1) / 2
        matrix = np.array([x_step, y_step, origin + 0.5 - shrink / 2]).T / shrink
        return cv2.warpAffine(
            self._level(level),
            matrix,
            size,
            flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
            borderMode=cv2.BORDER_REPLICATE,
        )


def _halve(image: Pixels) -> Pixels:
    height, width = (max(1, side // 2) for side in image.shape[:2])
    # OpenCV averages quickly only by a whole factor.
    return cv2.resize(image[: 2 * height, : 2 * width], (width, height), interpolation=cv2.INTER_AREA)


def _normalise(crop: Pixels) -> Floats:
    """Takes out the light's colour and strength, judged where the card is and the table is not."""
    mean, deviation = cv2.meanStdDev(crop[6:-6, 12:-12])
    scale = np.float32(1 / (float(deviation.sum()) / 3 + 4))
    planes: Floats = crop.transpose(2, 0, 1).astype(np.float32, order="C")
    planes -= mean.astype(np.float32)[:, :, None]
    planes *= scale
    return planes.clip(-5, 5)
