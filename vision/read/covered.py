"""Finds cards that lie under others and show no index."""

import math
from collections.abc import Sequence
from dataclasses import replace
from statistics import fmean

from vision.nets.classifier import Face
from vision.nets.detector import DetectorOutput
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


def cards_before(findings: Sequence[Finding], passes: Sequence[DetectorOutput]) -> list[Finding]:
    """Cards at the bottom of a row or fan: card surface that sticks out beside its first index, and is nobody's.

    The detector's map is too rough for this to be asked beside every card, so only overlapped ones are tried.
    """
    found: list[Finding] = []
    for first in (one for one in findings if one.named and not one.placed.is_whole):
        card, others = first.placed.axes, [one.placed.axes for one in (*findings, *found) if one is not first]
        if not any(_is_within(card, other.center, t.OVERLAPPED) for other in others):
            continue
        for x, y in (card.locate(corner.middle) for corner in first.placed.corners):
            strip = [card.at(x + math.copysign(t.BESIDE, x), y - math.copysign(down, y)) for down in t.BELOW]
            if abs(x) < t.ONE_SIDE or any(other.holds(point, t.CLEAR_OF) for other in others for point in strip):
                continue
            in_view = [one for one in passes if all(one.shows(replace(card, center=point)) for point in strip)]
            if in_view and fmean(one.chance_of_card(point) for one in in_view for point in strip) > t.STICKS_OUT:
                found.append(Finding(Placed(replace(card, center=card.at(math.copysign(t.USUAL_STEP, x), 0)))))
                break
    return found
