"""When the cards are worth reading again."""

import math
from collections.abc import Sequence

import numpy as np

from vision.arrays import Pixels
from vision.track import thresholds as t
from vision.track.observations import Detection
from vision.track.views import grown, is_change


class Schedule:
    """At once where the picture changes, less often where changes keep bringing no news, and seldom otherwise."""

    def __init__(self, shape: tuple[int, ...]) -> None:
        self._read_at = -math.inf
        self._since_news = 0  # reads
        self._cards: Sequence[Detection] = ()
        self._is_plain = False
        self._restless_until = np.zeros(shape[:2], np.float32)

    def is_due(self, time: float, changed: Pixels, moving: Pixels) -> bool:
        """`changed` masks what differs from the last read, arms aside, and `moving` what has not come to rest."""
        waited = time - self._read_at + 0.02  # frames are not evenly spaced
        looks = t.SURE_LOOKS if self._is_plain else None
        if waited >= [*t.SECOND_LOOKS[self._since_news : looks], t.QUIET_GAP][0]:
            return True
        if not is_change(changed):
            return False
        return waited >= t.RESTLESS_GAP or is_change(changed & ~grown(moving, t.SETTLED) & (self._restless_until < time))

    def note(self, time: float, changed: Pixels, cards: Sequence[Detection], hands_near: bool, is_plain: bool) -> None:
        """Takes a read's `cards`, in the table's coordinates.

        With `hands_near` them, news is to be expected. If the table `is_plain`, further reads would add little.
        """
        if _has_news(self._cards, cards):
            self._since_news = 0
            self._restless_until[:] = 0
        elif hands_near:
            self._since_news = min(self._since_news, 1)
        else:
            self._since_news += 1
            self._restless_until[grown(changed, 4)] = time + t.RESTLESS_FOR
        self._read_at, self._cards, self._is_plain = time, cards, is_plain


def _has_news(before: Sequence[Detection], now: Sequence[Detection]) -> bool:
    """Whether a sure card has come, gone or moved, or the first doubtful one has turned up."""

    def lacks(cards: Sequence[Detection], one: Detection) -> bool:
        same = (other for other in cards if other.card == one.card)
        return not any(one.place.apart(other.place) < t.NEWS_SHIFT for other in same)

    changed = [one for one in now if lacks(before, one)], [one for one in before if lacks(now, one)]
    return any(one.sure for one in (*changed[0], *changed[1])) or (bool(changed[0]) and all(o.sure for o in before))
