"""Small copies of frames, and what differs between two of them. Cheap enough for every frame."""

from collections.abc import Iterable

import cv2
import numpy as np

from vision.arrays import Floats, Pixels

_LONGEST_SIDE = 320
_NOISE, _FLICKER = 11, 0.1  # a difference must pass this many grey levels, plus this share of the brightness
_FEWEST_CHANGED = 5
_FARTHEST_BUMP = 0.2  # of the view's longest side


def shrink(image: Pixels) -> Pixels:
    """The picture's view, which is half the size of its `detail`."""
    # Two steps, because OpenCV averages areas quickly only by a whole factor.
    return cv2.resize(detail(image), None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)


def detail(image: Pixels) -> Pixels:
    scale = _LONGEST_SIDE / max(image.shape[:2])
    return cv2.resize(image, (2 * max(8, round(image.shape[1] * scale)), 2 * max(8, round(image.shape[0] * scale))))


def _gains(now: Pixels, before: Pixels) -> Floats:
    gains: Floats = np.median(((now[::7, ::7] + 4.0) / (before[::7, ::7] + 4.0)).reshape(-1, 3), axis=0)
    return gains


def patched(now: Pixels, before: Pixels, mask: Pixels) -> Pixels:
    """`now`, with the masked part as it was before, but in the light of now."""
    return np.where(mask[..., None], cv2.transform(before, np.diag(_gains(now, before))), now) if mask.any() else now


def changes(now: Pixels, before: Pixels, tremble: float = 0.4) -> Pixels:
    """A mask of what differs, exposure and white balance aside. Edges may move by `tremble` pixels."""
    gains = _gains(now, before)
    # The darker is brought up to the brighter, so that what is burnt out in one is burnt out in both.
    now, before = (
        cv2.transform(view, np.diag(np.maximum(gain, 1))) for view, gain in ((now, 1 / gains), (before, gains))
    )
    brighter = cv2.max(now, before)
    allowed = cv2.addWeighted(brighter, _FLICKER, cv2.min(edges(now), edges(before)), tremble, _NOISE)
    blue, green, red = cv2.split(cv2.subtract(cv2.absdiff(now, before), allowed))
    mask: Pixels = cv2.max(blue, cv2.max(green, red)) > 0
    return mask


def is_change(mask: Pixels) -> bool:
    return int(np.count_nonzero(mask)) >= _FEWEST_CHANGED


def edges(view: Pixels) -> Pixels:
    return cv2.morphologyEx(view, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))


def grown(mask: Pixels, pixels: int) -> Pixels:
    wider: Pixels = cv2.dilate(mask.astype(np.uint8), np.ones((2 * pixels + 1,) * 2, np.uint8)) > 0
    return wider


def filled(view: Pixels, outlines: Iterable[Floats]) -> Pixels:
    """A mask of the outlines, which are in the view's own pixels."""
    mask = np.zeros(view.shape[:2], np.uint8)
    for outline in outlines:
        cv2.fillConvexPoly(mask, outline.round().astype(np.int32), (1,))
    return mask > 0


def share(mask: Pixels, of: Pixels) -> float:
    return int(np.count_nonzero(mask & of)) / max(1, int(np.count_nonzero(of)))


def rim(view: Pixels, width: int) -> Pixels:
    mask = np.ones(view.shape[:2], bool)
    mask[width:-width, width:-width] = False
    return mask


def warp(before: Pixels, matrix: Floats, now: Pixels) -> Pixels:
    """`before` as the moved camera would have seen it. What it never saw is taken from `now`."""
    return cv2.warpAffine(before, matrix[:2], now.shape[1::-1], dst=now.copy(), borderMode=cv2.BORDER_TRANSPARENT)


def find_bump(now: Pixels, before: Pixels) -> Floats | None:
    """How the whole picture moved, as a 3×3 matrix, if that explains most of what changed."""
    old, new = (cv2.cvtColor(view, cv2.COLOR_BGR2GRAY) for view in (before, now))
    new = cv2.convertScaleAbs(new, alpha=(float(np.median(old)) + 1) / (float(np.median(new)) + 1))
    starts = cv2.goodFeaturesToTrack(old, 200, 0.01, 7)
    if starts is None or len(starts) < 8:
        return None
    ends, found, _ = cv2.calcOpticalFlowPyrLK(old, new, starts, starts.copy(), winSize=(21, 21), maxLevel=3)
    followed = found.ravel() > 0
    if followed.sum() < 8:
        return None
    matrix, agreeing = cv2.estimateAffinePartial2D(starts[followed], ends[followed], ransacReprojThreshold=1)
    if matrix is None or agreeing.sum() < max(8, len(starts) / 4):
        return None
    farthest = np.abs(cv2.transform(starts, matrix) - starts).max()
    if not 0.3 < farthest < _FARTHEST_BUMP * _LONGEST_SIDE:
        return None
    left_over = np.count_nonzero(changes(now, warp(before, matrix, now)))
    return np.vstack([matrix, (0, 0, 1)]) if left_over < 0.7 * np.count_nonzero(changes(now, before)) else None
