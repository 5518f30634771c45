"""Arms: whatever has reached in over the picture's edge. No model is needed, so any sleeve will do.

A side of the table is an hour on a clock face: 12 is the top of the picture, and 6 the bottom.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from vision.arrays import Floats, Pixels, unit
from vision.track.views import changes, edges, grown, rim

_SMALLEST_AREA, _NARROWEST_ROOT = 60, 6  # in pixels of a view
_NEAR_ROOT = 36
_BODY_BEYOND = 0.6  # how far past the edge a player sits, in the view's shorter sides


@dataclass(frozen=True)
class Arm:
    mask: Pixels  # with any cards that it touches and that were not there before
    root: Pixels  # where it crosses the edge
    side: float


@dataclass(frozen=True)
class Reach:
    """Where an arm was at one moment."""

    time: float
    side: float
    points: Floats  # a sample of it, in the view's pixels


def hours_apart(a: float, b: float) -> float:
    return abs((a - b + 6) % 12 - 6)


def find_arms(view: Pixels, bare: Pixels, cards: Pixels | None = None) -> list[Arm]:
    """`bare` is the view before any arm came. `cards` masks cards, which may lie over the edge too."""
    changed = cv2.morphologyEx(changes(view, bare).astype(np.uint8), cv2.MORPH_CLOSE, np.ones((5, 5), np.uint8))
    _, labels, stats, middles = cv2.connectedComponentsWithStats(changed)
    free = np.ones(view.shape[:2], bool) if cards is None else ~cards
    border = rim(view, 2) & free
    arms = []
    for label in np.unique(labels[border]):
        if label and stats[label, cv2.CC_STAT_AREA] >= _SMALLEST_AREA:
            mask = labels == label
            root = _widest(mask & border)
            is_wide = np.count_nonzero(root) >= _NARROWEST_ROOT
            if is_wide and _is_solid(mask, grown(root, _NEAR_ROOT) & free, view, bare):
                arms.append(Arm(grown(mask, 2), root, _side(root, middles[label])))
    return arms


def _widest(crossings: Pixels) -> Pixels:
    _, labels = cv2.connectedComponents(grown(crossings, 8).astype(np.uint8))
    widest: Pixels = crossings & (labels == np.bincount(labels[crossings]).argmax())
    return widest


def _is_solid(mask: Pixels, where: Pixels, view: Pixels, bare: Pixels) -> bool:
    """A thing that came has its outline in this view. One that left has it in the last, and a shadow has none."""
    outline = (edges(mask.astype(np.uint8)) > 0) & where
    if not outline.any():
        return False
    now, before = (float(edges(picture)[outline].max(axis=1).mean()) for picture in (view, bare))
    return now > before * 1.1 + 3


def _side(root: Pixels, middle: Floats) -> float:
    size = np.array(root.shape[::-1])
    crossing = np.argwhere(root).mean(axis=0)[::-1]
    x, y = (crossing + unit(crossing - middle) * size.min() * _BODY_BEYOND) / size - 0.5
    return math.atan2(x, -y) / math.tau * 12 % 12


def reach_of(arm: Arm, time: float) -> Reach:
    return Reach(time, arm.side, np.argwhere(arm.mask[::3, ::3])[:, ::-1].astype(np.int16) * 3)


def side_that_reached(reaches: Sequence[Reach], points: Floats, slack: float) -> float | None:
    """The side of the last arm to come about as near to `points` as any did. Tossed cards are never touched."""
    if not reaches:
        return None
    distances = [np.linalg.norm(reach.points[:, None] - points, axis=2).min(axis=0).mean() for reach in reaches]
    nearest = [reach for reach, far in zip(reaches, distances, strict=True) if far <= min(distances) + slack]
    sides = [reach.side for reach in nearest[-5:] if reach.time > nearest[-1].time - 0.7]
    return min(sides, key=lambda side: sum(hours_apart(side, other) for other in sides))
