"""Follows the camera's own motion, so that a card keeps its place on the table when the picture shakes."""

import cv2
import numpy as np

from vision.arrays import Floats, Pixels
from vision.track import thresholds as t
from vision.track.geometry import Pose
from vision.track.views import warp


class CameraMotion:
    """Optical flow from a key frame, which is kept for as long as it fits so that errors do not add up."""

    def __init__(self) -> None:
        self.pose = self._key_pose = Pose()
        self._key: Pixels | None = None
        self._features: Floats = np.zeros((0, 2), np.float32)

    def follow(self, view: Pixels, scale: float, arms: Pixels) -> Pose:
        """`scale` leads from the frame's pixels to the view's. `arms` masks what must not be followed."""
        grey = cv2.cvtColor(view, cv2.COLOR_BGR2GRAY)
        grey = cv2.convertScaleAbs(grey, alpha=110 / (cv2.mean(grey)[0] + 10))
        agreeing = self._estimate(grey, scale, arms) if len(self._features) >= t.FEWEST_FEATURES else 0
        if agreeing < max(t.FEWEST_FEATURES, len(self._features) * t.KEY_FRAME_KEPT):
            found = cv2.goodFeaturesToTrack(grey, 100, t.FEATURE_QUALITY, 13, mask=(~arms).astype(np.uint8))
            self._features = np.zeros((0, 2), np.float32) if found is None else found.reshape(-1, 2)
            self._key, self._key_pose = grey, self.pose
        return self.pose

    def _estimate(self, grey: Pixels, scale: float, arms: Pixels) -> int:
        """Gives how many features agreed, or 0 if the pose was left as it was."""
        assert self._key is not None
        starts = self._features
        guesses = cv2.transform(starts[:, None], self.pose.after(self._key_pose.inverse).matrix(scale))[:, 0]
        ends, found, _ = cv2.calcOpticalFlowPyrLK(
            self._key, grey, starts, guesses.copy(), winSize=(15, 15), maxLevel=3, flags=cv2.OPTFLOW_USE_INITIAL_FLOW
        )
        columns, rows = np.clip(ends, 0, np.array(grey.shape[::-1]) - 1).astype(int).T
        usable = (found.ravel() > 0) & ~arms[rows, columns]
        if usable.sum() < t.FEWEST_FEATURES:
            return 0
        matrix, inliers = cv2.estimateAffinePartial2D(
            starts[usable], ends[usable], ransacReprojThreshold=t.FEATURE_ERROR
        )
        if matrix is None or inliers.sum() < max(t.FEWEST_FEATURES, usable.sum() * t.FEATURES_AGREEING):
            return 0
        kept = inliers.ravel() > 0
        is_wide = (np.ptp(starts[usable][kept], axis=0) > np.array(grey.shape[::-1]) * t.WIDE_SPREAD).all()
        step = float(np.abs(ends[usable][kept] - guesses[usable][kept]).mean(axis=0).max())
        turn = complex(matrix[0, 0], matrix[1, 0])
        pose = Pose(turn, complex(*matrix[:, 2]) / scale).after(self._key_pose)
        at = np.array([rows, columns])[:, usable]
        # On a printed cloth the features may all agree on a jump to the next print.
        if step > t.SMALL_STEP and not (is_wide and self._fits_better(pose, grey, scale, at)):
            return 0
        if not t.CAMERA_ZOOM[0] < abs(turn) < t.CAMERA_ZOOM[1]:
            return 0
        self.pose = pose
        return int(kept.sum())

    def _fits_better(self, pose: Pose, grey: Pixels, scale: float, features: Floats) -> bool:
        """At most of the features, so that a row of cards which is being swept has no more say than the cloth."""
        assert self._key is not None
        keys = (warp(self._key, one.after(self._key_pose.inverse).matrix(scale), grey) for one in (pose, self.pose))
        moved, unmoved = (np.median(cv2.blur(cv2.absdiff(key, grey), (9, 9))[tuple(features)]) for key in keys)
        return bool(moved < unmoved * t.BETTER_FIT)
