"""From the hand network's maps to arms, each with the side of the table that it came from."""

import math
from collections.abc import Iterator

import cv2
import numpy as np

from vision.arrays import Pixels
from vision.nets.hands import HandMap
from vision.plane import as_complex
from vision.track import thresholds as t
from vision.track.geometry import shapes_of
from vision.track.observations import Arm
from vision.track.views import grown


def arm_cells(found: HandMap) -> Iterator[Pixels]:
    """A mask for each arm."""
    count, labels = cv2.connectedComponents((found.arm > t.ARM_CELL).astype(np.uint8))
    for patch in (labels == label for label in range(1, count)):
        roots = cv2.connectedComponents(grown(_root(patch), 2).astype(np.uint8))[0] - 1
        is_large = patch.sum() >= (t.SMALLEST_ARM if roots else t.SMALLEST_LOOSE_ARM)
        if is_large and found.arm[patch].mean() >= t.ARM_BLOB:
            yield from _parted(patch, found) if roots > 1 else [patch]


def _root(patch: Pixels) -> Pixels:
    """Where it crosses the picture's edge."""
    root = patch.copy()
    root[1:-1, 1:-1] = False
    return root


def _parted(patch: Pixels, found: HandMap) -> list[Pixels]:
    """Arms that cross or touch make one patch, but lead to different shoulders."""
    backs = found.back[patch]
    mean = backs.mean(axis=0)
    if np.linalg.norm(mean) >= t.ONE_DIRECTION * np.linalg.norm(backs, axis=1).mean():
        return [patch]
    axis = np.linalg.svd(backs - mean, full_matrices=False)[2][0]
    along = (found.back - mean) @ axis
    halves = [patch & (along > 0), patch & (along <= 0)]
    return halves if min(half.sum() for half in halves) >= t.SMALLEST_LOOSE_ARM else [patch]


def find_arms(found: HandMap, size: complex) -> tuple[Arm, ...]:
    """`size` is the picture's."""
    rows, columns = found.arm.shape
    cell = complex(size.real / columns, size.imag / rows)
    arms = []
    for patch in arm_cells(found):
        middle, back = _middle(patch, cell), as_complex(found.back[patch].mean(axis=0))
        if (root := _root(patch)).any():
            # The longer an arm, the better its own outline shows its direction. A striped sleeve misleads the network.
            outwards = _middle(root, cell) - middle
            trust = float(np.interp(abs(outwards) / math.sqrt(patch.sum() * cell.real * cell.imag), t.LONG_ARM, (0, 1)))
            back = back * (1 - trust) + outwards / (abs(outwards) or 1) * trust
        side = _side(middle, back, size)
        arms += [Arm(shape, side) for shape in shapes_of(patch, cell)]
    return tuple(arms)


def _middle(patch: Pixels, cell: complex) -> complex:
    y, x = np.argwhere(patch).mean(axis=0) + 0.5
    return complex(x * cell.real, y * cell.imag)


def _side(middle: complex, back: complex, size: complex) -> float:
    """Follows the arm out of the picture, and on to where its player must sit."""
    back /= abs(back) or 1
    ways = ((middle.real, back.real, size.real), (middle.imag, back.imag, size.imag))
    to_edge = min((((end if step > 0 else 0) - at) / step for at, step, end in ways if step), default=0)
    body = middle + back * (to_edge + min(size.real, size.imag) * t.BODY_BEYOND) - size / 2
    return math.atan2(body.real / size.real, -body.imag / size.imag) / math.tau * 12 % 12
