"""Finds parts of cards that no finding accounts for, such as a half-covered joker with nothing in its corner."""

from collections.abc import Sequence

import cv2
import numpy as np

from vision.arrays import Floats, length
from vision.nets.networks import Surface
from vision.read import thresholds as t
from vision.read.grouping import Axes


def leftovers(surfaces: Sequence[Surface], known: Sequence[Axes]) -> list[Axes]:
    """Where further cards lie, each beside a known one. Cards that lie apart are found by their faces."""
    found: list[Axes] = []
    for surface in surfaces if known else ():
        rows, columns = np.indices(surface.on_card.shape)
        points = surface.origin + (np.dstack([columns, rows]) + 0.5) * surface.cell
        cells = surface.card_heights / surface.cell
        left = (surface.on_card > t.ON_A_CARD) & (cells > t.CELLS_TO_A_CARD[0]) & (cells < t.CELLS_TO_A_CARD[1])
        for axes in (*known, *found) if left.any() else ():
            left &= ~_within(axes, points, t.OUTLINE_MARGIN)
        count, labels = cv2.connectedComponents(left.astype(np.uint8), connectivity=4)
        for patch in (labels == label for label in range(1, count)):
            middle = points[patch].mean(axis=0)
            near = min(known, key=lambda axes: length(axes.center - middle))
            (x, y), beside = near.locate(middle), surface.paper[_within(near, points, (1, 1))]
            is_large = patch.sum() * surface.cell**2 >= t.LEFTOVER_AREA * near.height**2
            is_paper = beside.size and np.median(surface.paper[patch]) >= t.LEFTOVER_BRIGHTNESS * np.median(beside)
            if is_large and is_paper and 1 < abs(x) < t.LEFTOVER_ACROSS and abs(y) < t.LEFTOVER_DOWN:
                # It reaches no further out than what shows of it.
                showing = 2 * (abs(x) - t.OUTLINE_MARGIN[0])
                shift = np.sign(x) * np.clip(showing + t.LEFTOVER_SHIFT, t.LEFTOVER_SHIFT, abs(x))
                found.append(Axes(near.center + shift * near.across, near.across, near.down))
    return found


def _within(axes: Axes, points: Floats, reach: tuple[float, float]) -> Floats:
    return np.asarray((np.abs(axes.locate_all(points)) < reach).all(axis=-1))
