"""From frames to observations: the camera's motion, the hands and the cards."""

import math
import statistics
from collections import deque
from collections.abc import Callable
from dataclasses import replace
from functools import reduce
from itertools import cycle

import numpy as np

from vision.arrays import Pixels
from vision.capture.sources import Frame
from vision.nets.hands import HandFinder
from vision.read.findings import Finding
from vision.read.reader import findings_of
from vision.read.scanning import Scan
from vision.track import thresholds as t
from vision.track.arms import find_arms
from vision.track.geometry import Place, Pose, shapes_of
from vision.track.health import CoverCheck, FreezeCheck, Health, is_blurred
from vision.track.motion import CameraMotion
from vision.track.observations import Detection, Mark, Observation
from vision.track.past import Past
from vision.track.schedule import Schedule
from vision.track.views import changes, filled, grown, in_cells, is_change, shrink, warp


class Observer:
    """Turns frames into observations of the camera's motion, the arms and the cards.

    Feed it about ten frames a second. `scan` runs the card networks, as `Scanner.scan` does.
    """

    def __init__(self, scan: Callable[[Pixels, float, float], Scan]) -> None:
        self._scan, self._hands, self._zooms = scan, HandFinder(), cycle(t.ZOOMS)
        self._last = Observation(0, 0)
        self._begin(np.zeros((0, 0, 3), np.uint8))

    def _begin(self, view: Pixels) -> None:
        self._motion, self._cover, self._freeze = CameraMotion(), CoverCheck(), FreezeCheck()
        self._past = Past()
        self._steps: deque[float] = deque(maxlen=10)  # of the camera, in picture widths
        self._view = view  # when it last changed
        self._read_view, self._read_pose = view, Pose()
        self._as_read = view  # that view, from where the camera is now
        self._unread = np.zeros(view.shape[:2], bool)  # what differs from the last read, arms aside
        self._moving = self._unread  # and from the last frame, the camera's motion aside
        self._covered = self._unread  # by arms
        self._is_blurred = False
        self._card_height, self._thorough_at = 0.0, -math.inf
        self.forget()

    def forget(self) -> None:
        """After a gap in the frames: the next one is looked at afresh, whether or not anything changed."""
        self._schedule, self._is_fresh = Schedule(self._view.shape), True

    def observe(self, frame: Frame) -> Observation:
        view, size = shrink(frame.image), complex(*frame.image.shape[1::-1])
        if size != self._last.size:
            self._begin(view)
        motion = changes(view, self._view)
        changed = self._is_fresh or is_change(motion)
        if changed:
            self._last = self._follow(frame, view, size, motion)
        else:
            self._steps.append(0)
            self._moving = motion
            self._last = replace(self._last, arms=tuple(replace(arm, moving=False) for arm in self._last.arms))
        self._is_fresh, now = False, replace(self._last, time=frame.time, changed=changed)
        if now.health.is_blind:
            return now
        if self._freeze.is_frozen(frame.image, frame.time, changed):
            self._schedule = Schedule(view.shape)
            return replace(now, health=Health.FROZEN)
        if self._schedule.is_due(frame.time, self._unread, self._moving):
            now = self._read(frame, view, now)
        is_shaky = statistics.fmean(self._steps) > t.SHAKY
        return replace(now, health=Health.BLURRED if self._is_blurred else Health.SHAKY if is_shaky else Health.GOOD)

    def _follow(self, frame: Frame, view: Pixels, size: complex, motion: Pixels) -> Observation:
        scale, before = view.shape[1] / size.real, self._motion.pose
        arms, last_view = find_arms(self._hands.find(frame.image), size), self._view
        masks = [filled(view, [arm.shape.contour * scale]) for arm in arms]
        covered = reduce(np.logical_or, masks, np.zeros(view.shape[:2], bool))
        self._view, health = view, self._cover.check(view, covered, frame.time)
        if health.is_blind:
            self._schedule = Schedule(view.shape)
            return Observation(frame.time, size, before, health=health)
        pose = self._motion.follow(view, scale, grown(covered, 8))
        step = pose.after(before.inverse)
        self._steps.append(abs(step(size / 2) - size / 2) / size.real)
        if self._steps[-1] * view.shape[1] > t.TREMBLE:
            motion = changes(view, warp(last_view, step.matrix(scale), view), tremble=t.WARPED_EDGE_PLAY)
        self._moving = motion
        arms = tuple(
            replace(arm, moving=bool(motion[mask].sum() > t.ARM_MOVING * mask.sum()))
            for arm, mask in zip(arms, masks, strict=True)
        )
        as_read = warp(self._read_view, pose.after(self._read_pose.inverse).matrix(scale), view)
        self._as_read, self._covered = as_read, grown(covered, 3)
        self._unread = changes(view, as_read, tremble=t.WARPED_EDGE_PLAY) & ~self._covered
        return Observation(frame.time, size, pose, arms)

    def _read(self, frame: Frame, view: Pixels, now: Observation) -> Observation:
        is_thorough = not 0 <= frame.time - self._thorough_at < t.QUIET_GAP - t.THOROUGH_SLACK
        scan = self._scan(frame.image, next(self._zooms), 0 if is_thorough else self._card_height * t.SMALLEST_SOUGHT)
        cards, coarse = [_detection(finding) for finding in findings_of(scan) if not finding.stray], scan.surface
        if heights := [one.place.height for one in cards if one.is_unmistakable]:
            self._card_height = statistics.median(heights)
        on_card, in_view = coarse.small_cards(t.CARD_CELL), Pose(view.shape[1] / now.size.real).after(now.pose)
        self._is_blurred = is_blurred(frame.image, coarse, on_card)

        def was_there(one: Detection) -> bool:
            place = one.place.seen_from(now.pose.inverse)
            return not one.is_unmistakable and self._past.had(place, frame.time, view, in_view)

        stirring = in_cells(self._moving, t.STIRRING_CELL) > t.STIRRING
        now = replace(
            now,
            cards=tuple(replace(one, was_there=was_there(one)) for one in cards),
            surface=tuple(shapes_of(on_card, coarse.cell * (1 + 1j))),
            stirring=tuple(
                shapes_of(stirring, complex(now.size.real / len(stirring.T), now.size.imag / len(stirring)))
            ),
        )
        self._past.add(frame.time, view, in_view)
        self._schedule.note(now, self._unread)
        # What an arm hides stays as it was last read, so that an arm which only passes by is no change.
        self._read_view = self._as_read = np.where(self._covered[..., None], self._as_read, view)
        self._read_pose, self._unread = now.pose, np.zeros(view.shape[:2], bool)
        self._thorough_at = frame.time if is_thorough else self._thorough_at
        return now


def _detection(finding: Finding) -> Detection:
    axes = finding.placed.axes
    return Detection(
        Place(axes.center, axes.across, axes.down),
        tuple(Mark(corner.middle, corner.span) for corner in finding.placed.corners),
        finding.likely,
        float(finding.confidence),
        bool(finding.named),
        bool(finding.doubted),
        bool(finding.sure),
        bool(finding.rank_sure),
        patches=finding.patches,
    )
