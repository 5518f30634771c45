"""When the cards are worth reading again."""

import math
from collections import deque
from collections.abc import Sequence

import numpy as np

from vision.arrays import Pixels
from vision.track import thresholds as t
from vision.track.observations import Detection, Observation
from vision.track.views import grown, is_change


class Schedule:
    """Decides when the cards are read.

    That is once a change has come to rest, and a few times more; less often where changes keep bringing no news.
    """

    def __init__(self, shape: tuple[int, ...]) -> None:
        self._read_at = self._stirred_at = self._doubted_at = -math.inf
        self._gap = 0.0  # until the next read, if nothing changes
        self._reads: deque[list[Detection]] = deque([[]], maxlen=3)  # in the table's coordinates, oldest first
        self._restless_until = np.zeros(shape[:2], np.float32)

    def is_due(self, time: float, changed: Pixels, moving: Pixels) -> bool:
        """`changed` masks what differs from the last read, arms aside, and `moving` what has not come to rest."""
        waited = time - self._read_at + t.FRAME_JITTER  # frames are not evenly spaced
        if waited >= self._gap:
            return True
        if not is_change(changed):
            return False
        settled = changed & ~grown(moving, t.SETTLED) & (self._restless_until < time)
        return waited >= t.RESTLESS_GAP or int(np.count_nonzero(settled)) >= t.LIKE_A_CARD

    def note(self, read: Observation, changed: Pixels) -> None:
        """Takes a read, and the mask of what had changed before it."""
        time, cards = read.time, [one for one in read.cards or () if not one.was_there or one.is_unmistakable]
        on_table = [one.seen_from(read.pose.inverse) for one in read.cards or ()]
        has_news, is_handled = _has_news(self._reads, on_table), any(_is_handled(one, read) for one in cards)
        if has_news:
            self._restless_until[:] = 0
        elif not is_handled:
            self._restless_until[grown(changed, 4)] = time + t.RESTLESS_FOR
        if has_news or is_handled:
            self._stirred_at = time
        if not all(one.sure and not read.is_at_edge(one.place) for one in cards):
            self._doubted_at = time
        is_plain = self._doubted_at < self._stirred_at - t.SURE_LOOKS / 2  # a doubtful card may be missed in one read
        if has_news and not is_handled:
            self._gap = 0
        else:
            is_recent = time - self._stirred_at < (t.SURE_LOOKS if is_plain else t.DOUBTFUL_LOOKS)
            self._gap = t.SECOND_LOOK if is_recent else t.QUIET_GAP
        self._read_at = time
        self._reads.append(on_table)


def _is_handled(one: Detection, read: Observation) -> bool:
    return any(arm.moving and arm.shape.distance(one.place.center) < one.place.height / 2 for arm in read.arms)


def _has_news(before: Sequence[Sequence[Detection]], now: Sequence[Detection]) -> bool:
    """Whether a sure card has come, gone or moved, or the first doubtful one has turned up. A flicker is none."""

    def lacks(cards: Sequence[Detection], one: Detection) -> bool:
        same = (other for other in cards if other.card == one.card)
        return not one.was_there and not any(one.place.apart(other.place) < t.NEWS_SHIFT for other in same)

    came = [one for one in now if all(lacks(cards, one) for cards in before)]
    went = [one for one in before[-1] if lacks(now, one) and not any(lacks(cards, one) for cards in before)]
    was_plain = all(one.sure or one.was_there for one in before[-1])
    return any(one.sure for one in (*came, *went)) or (bool(came) and was_plain)
