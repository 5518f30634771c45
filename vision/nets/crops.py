"""Parts of a picture for the networks. Training cuts its crops with this same code."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from vision.arrays import Floats, Pixels
from vision.nets import thresholds as t
from vision.nets.outputs import PADDING
from vision.plane import Axes, rightwards

CROP_WIDTH, CROP_HEIGHT = 40, 48
INDEX_SPAN = 18  # crop pixels from the centre of the rank to the centre of the suit
FACE_MARGIN = 1.2  # a face crop shows the card's edge and a little of the table
# Taught decks are stored as patches of this shape, so changing it changes their format.
PATCH_SIDE, PATCH_SPAN, FACE_HALF = 96, 24, (27, 39)


@dataclass(frozen=True, eq=False)
class Patch:
    """An upright index or face, with room around it to cut it again."""

    pixels: Pixels
    is_face: bool


@dataclass(frozen=True)
class View:
    """A part of the picture as the detector sees it, which may be turned."""

    origin: complex  # its top left corner, in the picture
    step: complex  # how far one of its pixels reaches to the right, in the picture
    size: tuple[int, int]  # in its own pixels


class Cropper:
    """Cuts crops from one picture, shrinking it first where a crop would otherwise alias."""

    def __init__(self, image: Pixels) -> None:
        self.size = image.shape[1], image.shape[0]
        self._levels = [image]

    def view(self, view: View) -> Pixels:
        center = view.origin + view.step * complex(*view.size) / 2 - (0.5 + 0.5j)
        pixels = self.cut(center, view.step, view.step * 1j, view.size, cv2.BORDER_CONSTANT)
        return cv2.convertScaleAbs(pixels, alpha=self._gain) if self._gain > 1 else pixels

    @cached_property
    def _gain(self) -> float:
        """Of the whole picture, since a dark part that is brightened by itself looks like paper."""
        sample = cv2.resize(self._levels[-1], (128, 96), interpolation=cv2.INTER_NEAREST)
        white = float(cv2.blur(sample, (2, 2)).max())
        return t.FULL_WHITE / max(white, t.DARKEST_WHITE) if white < t.DIM_WHITE else 1

    def index_patch(self, middle: complex, span: complex) -> Patch:
        return Patch(self.cut(middle, rightwards(span) / PATCH_SPAN, span / PATCH_SPAN, (PATCH_SIDE,) * 2), False)

    def face_patch(self, face: Axes) -> Patch:
        steps = face.across / FACE_HALF[0], face.down / FACE_HALF[1]
        return Patch(self.cut(face.center, *steps, (PATCH_SIDE,) * 2), True)

    def index(self, middle: complex, span: complex, across: complex = 0) -> Pixels:
        """The index around `middle`, where `span` leads from its rank to its suit, and `across` as far to its right."""
        return self.cut(middle, (across or rightwards(span)) / INDEX_SPAN, span / INDEX_SPAN)

    def face(self, face: Axes) -> Pixels:
        scale = 2 * FACE_MARGIN
        return self.cut(face.center, face.across * scale / CROP_WIDTH, face.down * scale / CROP_HEIGHT)

    def cut(
        self,
        center: complex,
        x_step: complex,
        y_step: complex,
        size: tuple[int, int] = (CROP_WIDTH, CROP_HEIGHT),
        border: int = cv2.BORDER_REPLICATE,
    ) -> Pixels:
        """The steps say how far one pixel of the crop reaches in the picture."""
        level = max(0, math.floor(math.log2(max(abs(y_step), 1e-3) * t.SHRINK_EARLY)))
        while len(self._levels) <= level:
            self._levels.append(_halve(self._levels[-1]))
        shrink = 2**level
        origin = center - x_step * (size[0] - 1) / 2 - y_step * (size[1] - 1) / 2 + (0.5 + 0.5j) * (1 - shrink)
        x, y, origin = x_step / shrink, y_step / shrink, origin / shrink
        matrix = np.array([[x.real, y.real, origin.real], [x.imag, y.imag, origin.imag]])
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        return cv2.warpAffine(self._levels[level], matrix, size, flags=flags, borderMode=border, borderValue=PADDING)


def _halve(image: Pixels) -> Pixels:
    height, width = (max(1, side // 2) for side in image.shape[:2])
    # OpenCV averages quickly only by a whole factor.
    return cv2.resize(image[: 2 * height, : 2 * width], (width, height), interpolation=cv2.INTER_AREA)


def paper_of(crop: Pixels) -> float:
    """How bright the card in a crop is, ink aside."""
    return float(cv2.resize(crop[8:-8, 8:-8, 1], (6, 8), interpolation=cv2.INTER_AREA).max())


def normalised(crops: Sequence[Pixels]) -> Floats:
    """A batch for the classifier. The light's colour and strength are taken out, as judged where the card is."""
    light = np.array([cv2.meanStdDev(crop[6:-6, 12:-12]) for crop in crops], np.float32)
    planes: Floats = np.array(crops).transpose(0, 3, 1, 2).astype(np.float32, order="C")
    planes -= light[:, 0, :, :, None]
    # Under a strongly coloured lamp black ink would otherwise look coloured.
    paper = light.sum(axis=1) + 1
    gains = np.maximum(1, t.STRONGEST_CAST * paper.max(axis=1, keepdims=True) / paper)
    planes *= (gains / ((light[:, 1] * gains).sum(axis=1, keepdims=True) / 3 + 4))[..., None]
    return planes.clip(-5, 5, out=planes)
