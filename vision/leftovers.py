"""Finds card that no finding accounts for, such as a half-covered joker with nothing in its corner."""

from collections.abc import Sequence

import cv2
import numpy as np

from vision.arrays import Floats, length
from vision.grouping import Frame
from vision.networks import Surface

_ON_A_CARD = 0.9
_CELLS_TO_A_CARD = 4.5, 14  # of its height. The map is too coarse below this, and sees too little above.
_MARGIN = 1.25, 1.2  # a card's outline is only known this well
_LEAST_AREA = 0.1  # in squares of a card's height, of which a whole card has 0.7


def leftovers(surfaces: Sequence[Surface], known: Sequence[Frame]) -> list[Frame]:
    """Where each further card would lie."""
    found: list[Frame] = []
    for surface in surfaces:
        rows, columns = np.indices(surface.on_card.shape)
        points = surface.origin + (np.dstack([columns, rows]) + 0.5) * surface.cell
        cells = surface.card_heights / surface.cell
        left = (surface.on_card > _ON_A_CARD) & (cells > _CELLS_TO_A_CARD[0]) & (cells < _CELLS_TO_A_CARD[1])
        for frame in (*known, *found) if left.any() else ():
            left &= ~_covers(frame, points)
        count, labels = cv2.connectedComponents(left.astype(np.uint8), connectivity=4)
        for patch in (labels == label for label in range(1, count)):
            if patch.sum() >= _LEAST_AREA * np.median(cells[patch]) ** 2:
                found.append(_card_at(points[patch].mean(axis=0), float(np.median(surface.card_heights[patch])), known))
    return found


def _covers(frame: Frame, points: Floats) -> Floats:
    located = np.abs(frame.locate_all(points))
    inside: Floats = (located[..., 0] < _MARGIN[0]) & (located[..., 1] < _MARGIN[1])
    return inside


def _card_at(middle: Floats, height: float, known: Sequence[Frame]) -> Frame:
    """It is taken to lie like its neighbour, and to reach no further out than what shows of it."""
    near = min(known, key=lambda frame: length(frame.center - middle), default=None)
    if near is None or length(near.center - middle) > near.height * 1.2:
        return Frame(middle, np.array([height * 0.35, 0]), np.array([0, height / 2]))
    x, y = near.locate(middle)
    shift = np.sign(x) * np.clip(2 * (abs(x) - _MARGIN[0]) + 0.25, 0, abs(x))
    return Frame(near.center + shift * near.across + y * near.down, near.across, near.down)
