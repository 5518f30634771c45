"""What has changed between two tables, asked about an index or a card's area."""

from collections.abc import Iterable
from dataclasses import replace

import cv2
import numpy as np

from vision.arrays import Floats, Pixels, corners, length, rightwards
from vision.nets.networks import Sighting
from vision.read.grouping import Frame
from vision.track.views import changes, filled, patched, share, warp
from vision.watching import Table


class Change:
    """From `before` to `table`. With no `before`, or one from another camera, everything has changed."""

    def __init__(self, before: Table | None, table: Table) -> None:
        self.table, self.before = table, None
        self._bump: Floats = np.eye(3)
        self.mask, self._in_detail = np.ones(table.view.shape[:2], bool), np.ones(table.detail.shape[:2], bool)
        if before and (before.view.shape, before.scale) == (table.view.shape, table.scale):
            if before.pose is not table.pose:
                self._bump = table.pose @ np.linalg.inv(before.pose)
                twice = self._bump * (1, 1, 2)
                view, detail = warp(before.view, self._bump, table.view), warp(before.detail, twice, table.detail)
                before = replace(before, view=view, detail=detail, pose=table.pose)
            self.before = before
            self.mask = changes(table.view, before.view, tremble=0.2)
            self._in_detail = changes(table.detail, before.detail, tremble=0.3)

    def after(self) -> Table:
        """The table to compare the next one with: what an arm hides is taken to be as it was."""
        table, before = self.table, self.before
        if before is None or not table.hidden.any():
            return table
        twice = table.hidden.repeat(2, axis=0).repeat(2, axis=1)
        view, detail = patched(table.view, before.view, table.hidden), patched(table.detail, before.detail, twice)
        return replace(table, view=view, detail=detail)

    def point(self, point: Floats) -> Floats:
        """Where a point of the earlier picture is now, if the camera was bumped."""
        moved: Floats = self._bump[:2, :2] @ point + self._bump[:2, 2] / self.table.scale
        return moved

    def frame(self, frame: Frame) -> Frame:
        turn = self._bump[:2, :2]
        return Frame(self.point(frame.center), turn @ frame.across, turn @ frame.down)

    def area(self, frames: Iterable[Frame], size: float = 1) -> Pixels:
        outlines = (corners(f.center, f.across * size, f.down * size) * self.table.scale for f in frames)
        return filled(self.table.view, outlines)

    def is_under(self, mask: Pixels, index: Sighting) -> bool:
        x, y = np.maximum(index.middle * self.table.scale, 0).round().astype(int)
        reach = max(2, round(length(index.span) * self.table.scale * 0.75))
        return bool(mask[max(0, y - reach) : y + reach + 1, max(0, x - reach) : x + reach + 1].any())

    def new_ink(self, index: Sighting) -> float:
        """The share of an index's print that was not there before. Covering part of an old one adds none."""
        outline = corners(index.middle, rightwards(index.span) * 0.4, index.span * 0.95) * self.table.scale * 2
        left, top = np.maximum(outline.min(axis=0), 0).astype(int)
        right, bottom = np.maximum(outline.max(axis=0) + 2, 0).astype(int)
        patch = self.table.detail[top:bottom, left:right]
        inside = filled(patch, [outline - (left, top)]) if patch.size else np.zeros(0, bool)
        if not inside.any():
            return 0
        shade = cv2.min(patch[..., 1], patch[..., 2])
        ink = inside & (shade <= np.percentile(shade[inside], 25))
        return share(self._in_detail[top:bottom, left:right], of=ink)
