"""Upright crops for the classifier. Training cuts its crops with this same code."""

import math

import cv2
import numpy as np

from vision.arrays import Floats, Pixels, length, rightwards

CROP_WIDTH, CROP_HEIGHT = 40, 48
INDEX_SPAN = 18  # crop pixels from the centre of the rank to the centre of the suit
FACE_MARGIN = 1.2  # a face crop shows the card's edge and a little of the table


class Cropper:
    """Cuts crops from one picture, shrinking it first where a crop would otherwise alias."""

    def __init__(self, image: Pixels) -> None:
        self._levels = [image]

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
        level = max(0, math.floor(math.log2(max(length(y_step), 1e-3) * 1.3)))
        while len(self._levels) <= level:
            self._levels.append(_halve(self._levels[-1]))
        shrink = 2**level
        origin = center - x_step * (size[0] - 1) / 2 - y_step * (size[1] - 1) / 2
        matrix = np.array([x_step, y_step, origin + 0.5 - shrink / 2]).T / shrink
        return cv2.warpAffine(
            self._levels[level],
            matrix,
            size,
            flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
            borderMode=cv2.BORDER_REPLICATE,
        )


def _halve(image: Pixels) -> Pixels:
    if min(image.shape[:2]) < 2:
        return image
    return cv2.resize(image, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)


def _normalise(crop: Pixels) -> Floats:
    """Takes out the light's colour and strength, judged where the card is and the table is not."""
    mean, deviation = cv2.meanStdDev(crop[6:-6, 12:-12])
    scale = np.float32(1 / (float(deviation.sum()) / 3 + 4))
    planes: Floats = crop.transpose(2, 0, 1).astype(np.float32, order="C")
    planes -= mean.astype(np.float32)[:, :, None]
    planes *= scale
    return planes.clip(-5, 5)
