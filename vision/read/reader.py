"""From pixels to cards in reading order. docs/reader.md explains the steps."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from vision.arrays import Floats, Pixels, corners
from vision.nets.networks import WEIGHTS
from vision.read import thresholds as t
from vision.read.findings import Finding, bare_faces, doubt_copies, from_groups, with_faces
from vision.read.grouping import group_indices
from vision.read.leftovers import leftovers
from vision.read.reading import Point, Reading, SeenCard
from vision.read.rows import Placed, find_gaps, find_rows
from vision.read.scanning import Scan, Scanner, pool


class Reader:
    """Reads the cards in pictures. It loads the models once; use it from one thread at a time."""

    def __init__(self, weights: Path = WEIGHTS) -> None:
        self._scanner = Scanner(weights)

    def read(self, image: Pixels) -> Reading:
        """`image` is 8-bit BGR, as `load_picture` and OpenCV give it."""
        if image.ndim != 3 or image.shape[2] != 3 or image.dtype != np.uint8 or not image.size:
            raise ValueError(f"expected height × width × 3 bytes, not {image.shape} of {image.dtype}")
        return read_with(self._scanner, image)


def read_with(scanner: Scanner, image: Pixels) -> Reading:
    """Reads a picture. If anything is in doubt it is scanned again, closer, and the two scans are pooled."""
    first = scanner.scan(image)
    reading = reading_of(first)
    return reading if reading.sure else reading_of(pool([first, scanner.scan(image, t.CLOSER_ZOOM)]))


def reading_of(scan: Scan) -> Reading:
    return arrange(doubt_copies(findings_of(scan)))


def findings_of(scan: Scan) -> list[Finding]:
    findings = from_groups(group_indices(scan.indices, scan.faces))
    findings = with_faces(findings, bare_faces(scan.faces, findings))
    unread = leftovers(scan.surfaces, [finding.placed.axes for finding in findings])
    return [*findings, *(Finding(Placed(axes)) for axes in unread)]


def arrange(findings: Sequence[Finding]) -> Reading:
    placed = [finding.placed for finding in findings]
    rows, seen = find_rows(placed), []
    for number, row in enumerate(rows):
        gaps = find_gaps(placed, row)
        for at, member in enumerate(row.members):
            seen.append(_seen(findings[member], number))
            if at in gaps:
                seen.append(_seen(Finding(Placed(gaps[at])), number))
    return Reading(tuple(seen), one_row=len(rows) <= 1 and not any(row.steep for row in rows))


def _point(vector: Floats) -> Point:
    return float(vector[0]), float(vector[1])


def _seen(finding: Finding, row: int) -> SeenCard:
    axes = finding.placed.axes
    return SeenCard(
        card=finding.card,
        confidence=finding.confidence,
        sure=finding.sure,
        likely=finding.likely,
        center=_point(axes.center),
        outline=tuple(map(_point, corners(axes.center, axes.across, axes.down))),
        indices=tuple(_point(corner.middle) for corner in finding.placed.corners),
        row=row,
        rank_sure=finding.rank_sure,
        patches=finding.patches,
        track=finding.track,
    )
