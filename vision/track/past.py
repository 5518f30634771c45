"""How the table looked a little earlier, to tell a thing that was overlooked from one that has just come."""

from collections import deque

import cv2
import numpy as np

from vision.arrays import Pixels
from vision.track import thresholds as t
from vision.track.geometry import Place, Pose
from vision.track.views import changes

_HALF_WIDTH, _HALF_HEIGHT = 16, 22  # pixels of a card's cutting


class Past:
    """A few views from the last seconds."""

    def __init__(self) -> None:
        self._views: deque[tuple[float, Pixels, Pose]] = deque(maxlen=t.PAST_VIEWS)

    def add(self, time: float, view: Pixels, pose: Pose) -> None:
        """`pose` leads from the table to the view's own pixels."""
        if not self._views or not 0 <= time - self._views[-1][0] < t.OVERLOOKED:
            self._views.append((time, view, pose))

    def had(self, place: Place, time: float, view: Pixels, pose: Pose) -> bool:
        """Whether that place on the table looked as it does in `view`, long enough ago."""
        now = _cut(view, place.seen_from(pose))
        earlier = (_cut(old, place.seen_from(at)) for then, old, at in self._views if time - then >= t.OVERLOOKED)
        return any(changes(now, one, tremble=t.WARPED_EDGE_PLAY).mean() < t.SAME_LOOK for one in earlier)


def _cut(view: Pixels, place: Place) -> Pixels:
    across, down = place.across * t.PAST_REACH / _HALF_WIDTH, place.down * t.PAST_REACH / _HALF_HEIGHT
    corner = place.at(-t.PAST_REACH, -t.PAST_REACH)
    matrix = np.array([(across.real, down.real, corner.real), (across.imag, down.imag, corner.imag)])
    size, flags = (2 * _HALF_WIDTH, 2 * _HALF_HEIGHT), cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return cv2.warpAffine(view, matrix, size, flags=flags, borderMode=cv2.BORDER_REPLICATE)
