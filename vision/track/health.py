"""Whether the camera gives a picture that a game can be followed in."""

import math
from collections import Counter, deque
from enum import StrEnum, auto

import cv2
import numpy as np

from vision.arrays import Pixels
from vision.nets.detector import Surface
from vision.track import thresholds as t
from vision.track.views import edges


class Health(StrEnum):
    """The state of the camera's picture."""

    GOOD = auto()
    DARK = auto()
    COVERED = auto()
    FROZEN = auto()
    BLURRED = auto()
    SHAKY = auto()
    FAR = auto()
    STEEP = auto()
    EDGE = auto()  # cards are cut off by it

    @property
    def is_blind(self) -> bool:
        return self in (Health.DARK, Health.COVERED, Health.FROZEN)


class FreezeCheck:
    """Tells a stalled camera from a still table. A sensor's frames never repeat, though a video's may."""

    def __init__(self) -> None:
        self._sample: Pixels | None = None
        self._since = 0.0
        self._repeats: deque[bool] = deque(maxlen=30)  # whether each of the last pictures of a still table came twice

    def is_frozen(self, image: Pixels, time: float, changed: bool) -> bool:
        sample = image[::8, ::8].copy()
        if self._sample is None or not np.array_equal(sample, self._sample):
            if not changed:
                self._repeats.append(False)
            self._sample, self._since = sample, time
        elif self._repeats:
            self._repeats[-1] = True
        is_grainy = len(self._repeats) >= 15 and sum(self._repeats) <= 2
        return is_grainy and time - self._since > t.FROZEN_AFTER


class CoverCheck:
    """Tells a dark or covered lens from a bare table, by the colours that the table last had."""

    def __init__(self) -> None:
        self._tables: deque[tuple[float, Pixels]] = deque(maxlen=2)  # so that the older is from before a slow cover
        self._since = math.inf  # when something came in front of a part of it

    def check(self, view: Pixels, arms: Pixels, time: float) -> Health:
        """`arms` is their mask."""
        small = cv2.blur(view, (3, 3))[::2, ::2]
        if small.max() < t.DARKEST:
            return Health.DARK
        table, detail = self._tables[0][1] if self._tables else small, edges(small)
        is_other = np.abs(np.subtract(cv2.mean(small), cv2.mean(table))).max() > t.OTHER_COLOUR
        if arms.mean() > t.COVERED_BY_ARM or (is_other and detail.max() < t.FEATURELESS):
            return Health.COVERED
        if is_other and _is_partly_hidden(small, table, detail, arms):
            self._since = min(self._since, time)
            if time - self._since < t.NEW_CLOTH:
                return Health.COVERED
            self._tables.clear()
        self._since = math.inf
        if not self._tables or not 0 <= time - self._tables[-1][0] < t.SLOW_COVER:
            self._tables.append((time, small))
        return Health.GOOD


def _is_partly_hidden(small: Pixels, table: Pixels, detail: Pixels, arms: Pixels) -> bool:
    """Whether a plain part has another hue than the table had, while another part has kept its own.

    A shadow changes only the brightness. A lamp, or the camera's white balance, changes the hue everywhere.
    """
    now, before = (one[::4, ::4] + t.HUE_FLOOR for one in (small, table))
    light, light_before = now.sum(axis=2, keepdims=True), before.sum(axis=2, keepdims=True)
    shift, is_free = np.abs(now / light - before / light_before).max(axis=2), ~arms[::8, ::8]
    is_plain = cv2.blur(detail, (9, 9))[::4, ::4].max(axis=2) < t.FEATURELESS
    hidden, kept = (shift > t.OTHER_HUE) & is_plain & is_free, (shift < t.SAME_HUE) & is_free
    return bool(hidden.mean() > t.IN_THE_WAY and kept.mean() > t.BESIDE_IT)


def is_blurred(image: Pixels, surface: Surface, on_card: Pixels) -> bool:
    """Judged on the cards alone, since a table may have no detail to lose."""
    if not on_card.any():
        return False
    x, y, width, height = (round(side * surface.cell) for side in cv2.boundingRect(on_card.astype(np.uint8)))
    scale = min(1, 150 / float(np.median(surface.card_heights[on_card])))
    part = image[y : y + height, x : x + width, 1]
    if min(part.shape) * scale < 16:
        return False
    part = cv2.resize(np.ascontiguousarray(part), None, fx=scale, fy=scale)
    fine, wide = (np.percentile(edges(part, side)[::2, ::2], t.STRONGEST_EDGES) for side in (3, 13))
    return bool(fine < wide * t.SHARP)


class HealthLine:
    """What to tell the players: a fault that lasts, and not one that comes and goes."""

    def __init__(self) -> None:
        self._recent: deque[tuple[float, Health]] = deque()
        self.health = Health.GOOD

    def add(self, time: float, health: Health) -> None:
        self._recent.append((time, health))
        while not 0 <= time - self._recent[0][0] <= t.HEALTH_MEMORY:
            self._recent.popleft()
        if health.is_blind:
            lately = [one for at, one in self._recent if time - at <= t.LONG_GAP / 2]
            self.health = health if set(lately) == {health} else self.health
            return
        counts = Counter(one for _, one in self._recent if not one.is_blind)
        [(commonest, count)] = counts.most_common(1)
        if count >= t.MOSTLY * len(self._recent) and time - self._recent[0][0] > t.HEALTH_MEMORY * t.MOSTLY:
            self.health = commonest
        elif self.health.is_blind:
            self.health = Health.GOOD
