"""Finds card that no finding accounts for, such as a half-covered joker with nothing in its corner."""

from collections.abc import Sequence

import cv2
import numpy as np

from vision.arrays import Floats, length
from vision.nets.networks import Surface
from vision.read.grouping import Axes

_ON_A_CARD = 0.9
_CELLS_TO_A_CARD = 4.5, 14  # of its height. The map is too coarse below this, and sees too little above.
_MARGIN = 1.25, 1.2  # a card's outline is only known this well
_LEAST_AREA = 0.1  # in squares of a card's height, of which a whole card has 0.7
_LEAST_PAPER = 0.72  # of its neighbour's brightness. A patterned mat is darker.


def leftovers(surfaces: Sequence[Surface], known: Sequence[Axes]) -> list[Axes]:
    """Where further cards lie, each beside a known one. Cards that lie apart are found by their faces."""
    found: list[Axes] = []
    for surface in surfaces if known else ():
        rows, columns = np.indices(surface.on_card.shape)
        points = surface.origin + (np.dstack([columns, rows]) + 0.5) * surface.cell
        cells = surface.card_heights / surface.cell
        left = (surface.on_card > _ON_A_CARD) & (cells > _CELLS_TO_A_CARD[0]) & (cells < _CELLS_TO_A_CARD[1])
        for frame in (*known, *found) if left.any() else ():
            left &= ~_within(frame, points, _MARGIN)
        count, labels = cv2.connectedComponents(left.astype(np.uint8), connectivity=4)
        for patch in (labels == label for label in range(1, count)):
            middle = points[patch].mean(axis=0)
            near = min(known, key=lambda frame: length(frame.center - middle))
            (x, y), beside = near.locate(middle), surface.paper[_within(near, points, (1, 1))]
            is_large = patch.sum() * surface.cell**2 >= _LEAST_AREA * near.height**2
            is_paper = beside.size and np.median(surface.paper[patch]) >= _LEAST_PAPER * np.median(beside)
            if is_large and is_paper and 1 < abs(x) < 2.4 and abs(y) < 0.5:
                # It reaches no further out than what shows of it.
                shift = np.sign(x) * np.clip(2 * (abs(x) - _MARGIN[0]) + 0.25, 0.25, abs(x))
                found.append(Axes(near.center + shift * near.across, near.across, near.down))
    return found


def _within(frame: Axes, points: Floats, reach: tuple[float, float]) -> Floats:
    return np.asarray((np.abs(frame.locate_all(points)) < reach).all(axis=-1))
