"""Turns a stream of frames into settled tables. The models run only when the picture has changed."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from vision.arms import Arm, Reach, find_arms, reach_of
from vision.arrays import Floats, Pixels, corners
from vision.capture.sources import Frame
from vision.read.looks import Look, pool
from vision.track.views import changes, detail, filled, find_bump, grown, is_change, patched, rim, share, shrink, warp

_RESTING_SECONDS = 1.2  # an arm that has been still this long is resting, and the table is read around it
_HOLDING_SECONDS = 8  # for this long, the cards that it touches are still in the player's hand
_RESTLESS_SECONDS = 5
_DRIFT_SECONDS = 1
_LOOK_GAP_SECONDS = 0.3
_ZOOMS = (1, 1.2, 0.85)
_SMALLEST_PLAY = 40  # pixels of a view
_MOST_ARM = 0.6  # when more of the view than this has changed, it is a new scene


@dataclass(frozen=True)
class Table:
    """The table at a moment when its cards lay still."""

    time: float
    look: Look
    looks: int  # pooled in `look`. A table with more than one improves on the table before it.
    view: Pixels
    detail: Pixels  # twice as large
    scale: float  # from the picture's pixels to the view's
    pose: Floats  # how the camera has moved since it was opened, in the view's pixels
    hidden: Pixels  # what arms cover
    in_hand: Pixels  # the part of that where cards are not yet laid
    reaches: tuple[Reach, ...]  # lately
    busy: bool = False  # an arm is still moving, so a better table will follow


@dataclass(frozen=True)
class Glance:
    """What one frame showed."""

    time: float
    motion: Floats  # a sample of the points that moved, in the picture's pixels; its edge aside
    table: Table | None = None


@dataclass(frozen=True)
class _Rest:
    arm: Arm
    since: float


class Watcher:
    """Feed it about ten frames a second."""

    def __init__(self, look: Callable[[Pixels, float], Look]) -> None:
        self._look = look
        self._reaches: deque[Reach] = deque(maxlen=120)
        self._begin(np.zeros((0, 0, 3), np.uint8), 0)

    def _begin(self, view: Pixels, time: float) -> None:
        self._previous = self._bare = view  # the last frame, and the last table without its moving arms
        self._table: Table | None = None
        self._looks: list[Look] = []  # at the last table, if it may get more
        self._arms: list[Arm] = []
        self._rests: list[_Rest] = []
        self._pose: Floats = np.eye(3)
        self._moved = self._was_still = self._checked = time
        self._reaches.clear()

    def forget(self) -> None:
        """After a gap in the frames: the next one gives a table, whether or not anything changed."""
        self._previous = self._previous[:0]

    def feed(self, frame: Frame) -> Glance:
        view = shrink(frame.image)
        if view.shape != self._previous.shape:
            self._begin(view, frame.time)
        motion, self._previous = changes(view, self._previous), view
        is_moving = is_change(motion)
        points: Floats = np.zeros((0, 2))
        table = self._moving(frame, view, motion) if is_moving else self._still(frame, view)
        self._table = table or self._table
        if is_moving and is_change(inner := motion & ~rim(view, min(view.shape[:2]) // 10)):
            points = np.argwhere(inner)[::5, ::-1]
        return Glance(frame.time, points * max(frame.image.shape[:2]) / max(view.shape[:2]), table)

    def _moving(self, frame: Frame, view: Pixels, motion: Pixels) -> Table | None:
        """A play that lies clear is read at once, though the next player is already reaching in."""
        earlier, self._arms = self._arms, find_arms(view, self._bare)
        self._moved = frame.time
        self._reaches.extend(reach_of(arm, frame.time) for arm in self._arms if (arm.mask & motion).any())
        if frame.time - self._was_still > _RESTLESS_SECONDS:
            # Something never keeps still, such as a screen or a player's body. It is read around, as an arm is.
            self._arms.append(Arm(grown(motion, 10), motion, side=0))
            table = self._settle(frame, view, resting=False) if self._lies_clear(frame, view, earlier) else None
            return table and replace(table, busy=False)
        if is_change(motion & ~grown(_union(view, earlier + self._arms), 4)):
            return None
        # With the last arm gone, this is already the settled table.
        return self._settle(frame, view, resting=not self._arms) if self._lies_clear(frame, view, earlier) else None

    def _lies_clear(self, frame: Frame, view: Pixels, earlier: list[Arm]) -> bool:
        if self._table and frame.time - self._table.time < _LOOK_GAP_SECONDS:
            return False
        clear = changes(view, self._bare) & ~grown(_union(view, earlier + self._arms), 4)
        return int(np.count_nonzero(clear)) >= _SMALLEST_PLAY

    def _still(self, frame: Frame, view: Pixels) -> Table | None:
        table, self._was_still = self._table, frame.time
        if table is None:
            return self._settle(frame, view, resting=True)
        if self._arms and frame.time - self._moved < _RESTING_SECONDS:
            self._follow_bump(view)
            if self._arms:
                return self._settle(frame, view, resting=False) if self._lies_clear(frame, view, []) else None
        # Once a table has been checked after the last motion, only a slow drift could change it.
        is_due = self._checked <= self._moved or frame.time - self._checked > _DRIFT_SECONDS
        self._checked = frame.time if is_due else self._checked
        if self._arms or table.busy or (is_due and is_change(changes(view, table.view))):
            self._follow_bump(view)
            return self._settle(frame, view, resting=True)
        if table.in_hand.any() and not (in_hand := self._in_hand(view, frame.time)).any():
            return replace(table, time=frame.time, looks=1, in_hand=in_hand)
        return self._look_again(frame, table)

    def _follow_bump(self, view: Pixels) -> None:
        if (bump := find_bump(view, self._bare)) is not None:
            self._bare, self._pose = warp(self._bare, bump, view), bump @ self._pose
            self._arms = find_arms(view, self._bare)
            self._reaches.clear()

    def _settle(self, frame: Frame, view: Pixels, resting: bool) -> Table:
        look, scale = self._look(frame.image, _ZOOMS[0]), max(view.shape[:2]) / max(frame.image.shape[:2])
        changed, rested = changes(view, self._bare), _union(view, [rest.arm for rest in self._rests])
        self._rests = [
            _Rest(replace(rest.arm, mask=rest.arm.mask & ~grown(changed, 2)), rest.since)
            for rest in self._rests
            if share(changed, of=rest.arm.root) < 0.5
        ]
        if resting:
            sightings = (index.sighting for index in look.indices)
            cards = filled(view, (corners(one.center, one.across * 1.2, one.down * 1.15) * scale for one in sightings))
            arms = find_arms(view, self._bare, cards) if changed.mean() < _MOST_ARM else []
            arms = [arm for arm in arms if share(rested, of=arm.mask) < 0.6]  # or it is where one has left
            # A resting arm becomes part of the table, so that it does not run together with the next one.
            self._rests += [_Rest(arm, frame.time) for arm in arms]
            self._arms = []
        moving = _union(view, self._arms)
        self._bare = patched(view, self._bare, moving)
        self._looks = [look] if resting else []
        hidden = moving | _union(view, [rest.arm for rest in self._rests])
        in_hand, reaches = moving | self._in_hand(view, frame.time), tuple(self._reaches)
        return Table(
            frame.time, look, 1, view, detail(frame.image), scale, self._pose, hidden, in_hand, reaches, not resting
        )

    def _in_hand(self, view: Pixels, time: float) -> Pixels:
        return _union(view, [rest.arm for rest in self._rests if time - rest.since < _HOLDING_SECONDS])

    def _look_again(self, frame: Frame, table: Table) -> Table | None:
        """Any cards get a second look, and a third if the two leave a doubt."""
        count = len(self._looks)
        if not 0 < count < len(_ZOOMS) or frame.time - table.time < _LOOK_GAP_SECONDS:
            return None
        doubt = any(index.presence > 0.3 and index.confidence < 0.9 for index in table.look.indices)
        if not doubt and (count > 1 or not (table.look.indices or table.look.faces)):
            return None
        self._looks.append(self._look(frame.image, _ZOOMS[count]))
        return replace(table, time=frame.time, look=pool(self._looks), looks=count + 1)


def _union(view: Pixels, arms: list[Arm]) -> Pixels:
    mask = np.zeros(view.shape[:2], bool)
    for arm in arms:
        mask |= arm.mask
    return mask
