"""From pixels to cards in reading order. docs/reader.md explains the steps."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from vision.arrays import Floats, Pixels, corners
from vision.nets.networks import WEIGHTS
from vision.read.findings import Finding, bare_faces, doubt_copies, from_groups, with_faces
from vision.read.grouping import group_indices
from vision.read.leftovers import leftovers
from vision.read.reading import Point, Reading, SeenCard
from vision.read.rows import Placed, find_gaps, find_rows
from vision.read.scanning import Scan, Scanner, pool

_CLOSER = 1.35


class Reader:
    """Loads the models once. Use one reader from one thread at a time."""

    def __init__(self, weights: Path = WEIGHTS) -> None:
        self._scanner = Scanner(weights)

    def read(self, image: Pixels) -> Reading:
        """`image` is 8-bit BGR, as `load_picture` and OpenCV give it."""
        if image.ndim != 3 or image.shape[2] != 3 or image.dtype != np.uint8 or not image.size:
            raise ValueError(f"expected height × width × 3 bytes, not {image.shape} of {image.dtype}")
        return read_with(self._scanner, image)


def read_with(scanner: Scanner, image: Pixels) -> Reading:
    """A doubt is worth a second, closer look."""
    first = scanner.scan(image)
    reading = reading_of(first)
    return reading if reading.sure else reading_of(pool([first, scanner.scan(image, _CLOSER)]))


def reading_of(scan: Scan) -> Reading:
    return arrange(doubt_copies(findings_of(scan)))


def findings_of(scan: Scan) -> list[Finding]:
    findings = from_groups(group_indices(scan.indices, scan.faces))
    findings = with_faces(findings, bare_faces(scan.faces, findings))
    unread = leftovers(scan.surfaces, [finding.placed.frame for finding in findings])
    return [*findings, *(Finding(Placed(frame)) for frame in unread)]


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
    frame = finding.placed.frame
    return SeenCard(
        card=finding.card,
        confidence=finding.confidence,
        sure=finding.sure,
        likely=finding.likely,
        center=_point(frame.center),
        outline=tuple(map(_point, corners(frame.center, frame.across, frame.down))),
        indices=tuple(_point(corner.middle) for corner in finding.placed.corners),
        row=row,
        rank_sure=finding.rank_sure,
        patches=finding.patches,
        track=finding.track,
    )
