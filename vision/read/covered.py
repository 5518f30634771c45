"""Finds cards that lie under others and show no index."""

from collections.abc import Sequence

from vision.nets.classifier import Face
from vision.plane import Axes
from vision.read import thresholds as t
from vision.read.findings import Finding, has_company
from vision.read.indices import Index
from vision.read.rows import Placed


def covered_cards(indices: Sequence[Index], faces: Sequence[Face], findings: Sequence[Finding]) -> list[Finding]:
    """Cards that show only a blank or unreadable corner from under a named one. Most often they are jokers."""
    found: list[Finding] = []
    named = [one.placed.axes for one in findings if one.named]
    whole = [one.placed.axes for one in findings if one.placed.is_whole]
    whole += [face.candidate.card for face in faces if face.candidate.score > t.BEYOND_DOUBT]
    for corner in (index.candidate for index in indices if _as_a_corner(index) >= t.CLEAR_BLANK):
        if any(one.holds(corner.middle, t.ON_A_WHOLE_CARD) for one in whole):
            continue
        card = corner.card
        known = [one.placed.axes for one in (*findings, *found)]
        covering = [one for one in named if _is_within(card, one.center, t.COVERING)]
        if has_company(card, covering) and not any(_is_within(card, one.center, t.OWN_CORNER) for one in known):
            found.append(Finding(Placed(card)))
    return found


def _is_within(card: Axes, point: complex, reach: tuple[float, float]) -> bool:
    x, y = card.locate(point)
    return abs(x) < reach[0] and abs(y) < reach[1]


def _as_a_corner(index: Index) -> float:
    """How likely it is a card's corner that could not be read. A clear index has made a card already."""
    return max(index.blank, index.presence * index.candidate.score**2) if index.presence < t.CLEAR_INDEX else 0
