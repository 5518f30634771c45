"""From pixels to cards in reading order. docs/reader.md explains the steps."""

from collections.abc import Sequence
from itertools import combinations, pairwise
from pathlib import Path

import numpy as np

from vision.arrays import Pixels
from vision.nets.networks import WEIGHTS
from vision.plane import Axes, alignment
from vision.read import thresholds as t
from vision.read.covered import cards_before, covered_cards
from vision.read.faces import on_paper, with_faces
from vision.read.findings import Finding, doubt_copies, from_groups
from vision.read.grouping import group_indices
from vision.read.layout import axes_of
from vision.read.pooling import pool
from vision.read.reading import Point, Reading, SeenCard
from vision.read.rows import Placed, find_gaps, find_rows
from vision.read.scanning import Scan, Scanner


class Reader:
    """Reads the cards in pictures. It loads the models once; use it from one thread at a time."""

    def __init__(self, weights: Path = WEIGHTS) -> None:
        self._scanner = Scanner(weights, learning=False)

    def read(self, image: Pixels) -> Reading:
        """`image` is 8-bit BGR, as `load_picture` and OpenCV give it."""
        if image.ndim != 3 or image.shape[2] != 3 or image.dtype != np.uint8 or not image.size:
            raise ValueError(f"expected height × width × 3 bytes, not {image.shape} of {image.dtype}")
        return read_with(self._scanner, image)


def read_with(scanner: Scanner, image: Pixels) -> Reading:
    """Reads a picture. Whatever is in doubt is scanned again, closer, and the two scans are pooled."""
    first = scanner.scan(image)
    reading = reading_of(first)
    doubts = [(axes_of(seen), seen.confidence) for seen in reading.seen if not seen.sure]
    # Looking closer does not make a small card any larger.
    areas = [axes for axes, confidence in doubts if confidence < t.SURE or axes.height > t.SMALLEST_SURE]
    if not (areas := areas[: t.MOST_LOOKS] + _crowded(first) + _unseen_spaces(first, reading)):
        return reading
    return reading_of(pool(first, scanner.scan_closely(image, areas), areas))


def _crowded(scan: Scan) -> list[Axes]:
    """Cards fanned so tightly that the detector may have taken two indices for one."""
    clear = [index for index in scan.indices if index.confidence > t.SURE]
    pairs = ((a.candidate, b.candidate) for a, b in combinations(clear, 2) if a.name != b.name)
    return [
        a.card
        for a, b in pairs
        if abs(a.middle - b.middle) < a.card.height * t.CROWDED and alignment(a.span, b.span) > t.PARALLEL
    ]


def _unseen_spaces(scan: Scan, reading: Reading) -> list[Axes]:
    """Room for a card in a row, where the search did not look. From afar, a picture card can pass for a back."""
    neighbours = ((axes_of(a), axes_of(b)) for a, b in pairwise(reading.seen) if a.row == b.row)
    spaces = (
        Axes((a.center + b.center) / 2, a.across, a.down)
        for a, b in neighbours
        if abs(a.center - b.center) > 2 * abs(a.across) * t.LONGEST_SKIP
    )
    return [space for space in spaces if not any(one.shows(space) for one in scan.passes)]


def reading_of(scan: Scan) -> Reading:
    findings = findings_of(scan)
    return arrange(doubt_copies(findings + cards_before(findings, scan.passes)))


def findings_of(scan: Scan) -> list[Finding]:
    indices, faces = on_paper(scan.indices, scan.faces)
    findings = with_faces(from_groups(group_indices(indices)), faces)
    return findings + covered_cards(indices, faces, findings)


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


def _point(point: complex) -> Point:
    return point.real, point.imag


def _seen(finding: Finding, row: int) -> SeenCard:
    axes = finding.placed.axes
    return SeenCard(
        card=finding.card,
        confidence=finding.confidence,
        sure=finding.sure,
        likely=finding.likely,
        center=_point(axes.center),
        outline=tuple(map(_point, axes.corners)),
        indices=tuple(_point(corner.middle) for corner in finding.placed.corners),
        row=row,
        rank_sure=finding.rank_sure,
        patches=finding.patches,
        track=finding.track,
    )
