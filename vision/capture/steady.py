"""Follows a live picture until it holds still."""

from collections.abc import Callable

import cv2
import numpy as np

from vision.arrays import Pixels
from vision.read.reading import Reading

_THUMBNAIL_WIDTH = 320  # pixels
_STRAY_PIXELS = 3  # of a thumbnail, that may change while the picture counts as still
_CHANGE = 24  # grey levels; less than this is taken for noise


class Stillness:
    """Tells when a live picture is moving, and when it has just come to rest."""

    def __init__(self) -> None:
        self._view: Pixels | None = None  # when it last changed
        self._frames = 0  # since then

    @property
    def is_moving(self) -> bool:
        return self._frames == 0

    def has_just_settled(self, image: Pixels) -> bool:
        view = _thumbnail(image)
        self._frames += 1
        if self._view is None or _differ(view, self._view):
            self._view, self._frames = view, 0
        return self._frames == 2


class SteadyReader:
    """A reader for a live picture, which gives a reading only when two frames in a row agree on it."""

    def __init__(self, read: Callable[[Pixels], Reading]) -> None:
        self._read = read
        self._last: Reading | None = None
        self._settled_view: Pixels | None = None

    @property
    def settled(self) -> bool:
        return self._settled_view is not None

    def feed(self, image: Pixels) -> Reading | None:
        """A reading when the view settles, else None. The models rest while nothing changes."""
        view = _thumbnail(image)
        if self._settled_view is not None and not _differ(view, self._settled_view):
            return None
        previous, self._last = self._last, self._read(image)
        agreed = previous is not None and previous.cards == self._last.cards
        self._settled_view = view if agreed else None
        return self._last if agreed else None


def _thumbnail(image: Pixels) -> Pixels:
    height = max(1, image.shape[0] * _THUMBNAIL_WIDTH // image.shape[1])
    return cv2.resize(cv2.cvtColor(image, cv2.COLOR_BGR2GRAY), (_THUMBNAIL_WIDTH, height), interpolation=cv2.INTER_AREA)


def _differ(a: Pixels, b: Pixels) -> bool:
    return a.shape != b.shape or int(np.count_nonzero(cv2.absdiff(a, b) > _CHANGE)) > _STRAY_PIXELS
