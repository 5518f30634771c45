"""Groups indices into cards by where they lie, so that each card is counted once.

Each index comes with the detector's guess at its card's centre and size. Indices join when they
could be different corners of one card. Agreeing names only make the test more forgiving: two
jokers stay two cards, and a misread corner is outvoted instead of becoming a card of its own.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

import numpy as np

from daifugo import Card
from vision.arrays import Floats, cross, length, unit
from vision.nets.networks import Candidate, Classification
from vision.read import thresholds as t
from vision.read.indices import CARDS, Index


@dataclass(frozen=True)
class Axes:
    """Where a card lies: its centre, and vectors of half its width and half its height, in pixels."""

    center: Floats
    across: Floats
    down: Floats

    @staticmethod
    def of(candidate: Candidate) -> "Axes":
        return Axes(candidate.center, candidate.across, candidate.down)

    @property
    def height(self) -> float:
        return 2 * length(self.down)

    def locate(self, point: Floats) -> Floats:
        """The point as (across, down), where the card's edges are at ±1."""
        offset, area = point - self.center, cross(self.across, self.down) or 1e-9
        return np.array([cross(offset, self.down) / area, cross(self.across, offset) / area])

    def locate_all(self, points: Floats) -> Floats:
        """The same for an array of points, whose last axis is x and y."""
        located: Floats = (points - self.center) @ np.linalg.pinv(np.array([self.across, self.down]))
        return located


@dataclass(frozen=True, eq=False)
class Group:
    """The indices of one card."""

    indices: tuple[Index, ...]

    @cached_property
    def corners(self) -> tuple[Candidate, ...]:
        """Where its clear indices are. A faint one may be no index at all."""
        return tuple(index.candidate for index in self.indices if index.presence >= t.CLEAR_INDEX or self.faint)

    @property
    def narrow(self) -> bool:
        """Whether two corners are so close that they may be on two like cards that overlap."""
        least = t.NARROW_JOKER if self.card.is_joker else t.NARROW
        for a, b in combinations(self.corners, 2):
            # A steep view narrows a card too, but then each corner puts the centre towards the other.
            face_each_other = min(_toward(a, b), _toward(b, a)) > t.FACING
            if _same_end(a, b) and abs(_from_corner(a, b)[0]) < (t.NARROW_FACING if face_each_other else least):
                return True
        return False

    @cached_property
    def axes(self) -> Axes:
        candidates = self.corners
        ends = np.array([1 if _same_end(candidates[0], other) else -1 for other in candidates])[:, None]
        center = np.mean([candidate.center for candidate in candidates], axis=0)
        across = np.mean([candidate.across for candidate in candidates] * ends, axis=0)
        down = np.mean([candidate.down for candidate in candidates] * ends, axis=0)
        guess = Axes(center, across, down)
        # Opposite corners fix the centre far better than the detector's guesses do.
        for a, b in combinations(candidates, 2):
            if not _same_end(a, b) and abs(guess.locate(a.middle)[0] - guess.locate(b.middle)[0]) > t.DIAGONAL:
                return Axes((a.middle + b.middle) / 2, across, down)
        return guess

    @cached_property
    def chances(self) -> Floats:
        """The indices' vote, over `CARDS`. They share their print and so their mistakes: n of them count as √n."""
        votes = sum(index.presence * np.log(index.chances + t.LEAST_CHANCE) for index in self.indices)
        chances: Floats = np.exp(votes / sum(index.presence for index in self.indices) * len(self.indices) ** 0.5)
        return chances / float(chances.sum())

    @property
    def presence(self) -> float:
        return 1 - float(np.prod([1 - index.presence for index in self.indices]))

    @property
    def card(self) -> Card:
        return CARDS[int(self.chances.argmax())]

    @property
    def best(self) -> float:
        return max(index.confidence for index in self.indices)

    @property
    def faint(self) -> bool:
        return max(index.presence for index in self.indices) < t.CLEAR_INDEX

    @property
    def disputed(self) -> bool:
        """Whether a corner clearly says something else than the vote."""
        name = self.chances.argmax()
        return any(index.confidence > t.SURE_OF_NAME and index.name != name for index in self.indices)


def group_indices(indices: Sequence[Index], faces: Sequence[Classification] = ()) -> list[Group]:
    """A group for each card. Faint indices can back up a card, but never make one."""
    group_of = {number: Group((index,)) for number, index in enumerate(indices)}
    for a, b in _links(indices):
        first, second = group_of[a], group_of[b]
        if first is not second and _can_join(first, second) and not _are_parted(first, second, indices):
            joined = Group(first.indices + second.indices)
            group_of |= {number: joined for number, group in group_of.items() if group in (first, second)}
    return _rejoined([group for group in dict.fromkeys(group_of.values()) if not group.faint], faces)


def _rejoined(groups: list[Group], faces: Sequence[Classification]) -> list[Group]:
    """Joins two groups with one name, if they fill one face or fit the corners of a deck with four indices."""
    has_four = any(_same_end(a, b) for one in groups if not one.narrow for a, b in combinations(one.corners, 2))
    whole = [Axes.of(face.candidate) for face in faces if face.candidate.score > t.CLEAR_FACE]
    for first, second in combinations(groups, 2):
        if first.card == second.card:
            joined = Group(first.indices + second.indices)
            # With four indices, a half-covered card's right corner passes for the left one of the next.
            fits = has_four and not first.card.is_joker and min(first.best, second.best) > t.SURE_OF_NAME
            fits = fits and all(_could_be_two_corners(a, b) for a, b in combinations(joined.corners, 2))
            if (fits and _two_columns(list(joined.corners))) or any(_fills(joined, face) for face in whole):
                return _rejoined([joined, *(one for one in groups if one not in (first, second))], faces)
    return groups


def _fills(group: Group, face: Axes) -> bool:
    """Whether each index is in a corner of its own on that face."""
    places = np.array([face.locate(corner.middle) for corner in group.corners])
    in_corners = (np.abs(places) > t.IN_A_CORNER[0]).all() and (np.abs(places) < t.IN_A_CORNER[1]).all()
    return bool(in_corners and len(np.unique(np.sign(places), axis=0)) == len(places))


def _links(indices: Sequence[Index]) -> list[tuple[int, int]]:
    """Pairs that may share a card, best first: by being clear, then by agreeing, by confidence and by nearness."""
    if not indices:
        return []
    centers = np.array([index.candidate.center for index in indices])
    heights = np.array([2 * length(index.candidate.down) for index in indices])
    gaps = np.linalg.norm(centers[:, None] - centers, axis=2) / ((heights[:, None] + heights) / 2 + 1e-9)
    links = []
    for a, b in zip(*np.nonzero(np.triu(gaps < t.SAME_NAME_GAP, 1)), strict=True):
        first, second = indices[a], indices[b]
        x, y = _from_corner(first.candidate, second.candidate)
        # With only one edge of a card in view, the detector cannot tell on which side the rest is.
        on_one_edge = first.name == second.name and abs(x) < t.SAME_EDGE and y > t.OTHER_END_DOWN[0]
        gap = min(gaps[a, b], t.SAME_EDGE_GAP + abs(x)) if on_one_edge else gaps[a, b]
        if gap < _tolerance(first, second):
            faint = min(first.presence, second.presence) < t.CLEAR_INDEX
            poor = min(first.confidence, second.confidence) < t.SURE_OF_NAME
            links.append((faint, first.name != second.name, poor, gap, int(a), int(b)))
    return [(a, b) for *_, a, b in sorted(links)]


def _tolerance(a: Index, b: Index) -> float:
    if a.name == b.name:
        return t.SAME_NAME_GAP
    doubtful = a.chances @ b.chances > t.NAMES_MAY_AGREE or min(a.confidence, b.confidence) < t.SURE_OF_NAME
    return t.DOUBTFUL_NAME_GAP if doubtful else t.OTHER_NAME_GAP


def _can_join(first: Group, second: Group) -> bool:
    ones, others = ([index.candidate for index in group.indices] for group in (first, second))
    both = ones + others
    corner_twice = any(_same_corner(a, b) for a in ones for b in others)
    fits = _two_columns(both) and all(_could_be_two_corners(a, b) for a, b in combinations(both, 2))
    if first.card == second.card:
        if first.card.is_joker:
            return fits and not Group(first.indices + second.indices).narrow and not (corner_twice and len(both) == 2)
        # A steep view upsets the measurements. A deck has each card once, so looser tests will do.
        near = all(length(a.middle - b.middle) < 3 * length(a.down) for a in ones for b in others)
        return near and (not corner_twice or (len(both) > 2 and _two_columns(both)))
    if corner_twice or not fits or first.faint or second.faint:
        return False
    if min(first.best, second.best) < t.SURE_OF_NAME or first.card.rank == second.card.rank:
        return True
    # Two clear readings that differ share a card only as its two ends, or as three against one.
    return (len(both) == 2 and not _same_end(*both)) or sorted([len(ones), len(others)]) == [1, 3]


def _are_parted(first: Group, second: Group, indices: Sequence[Index]) -> bool:
    """Two jokers with another card's index between them are not the left and right corners of one."""

    def is_between(one: Candidate, a: Candidate, b: Candidate) -> bool:
        x, y = Axes((a.middle + b.middle) / 2, (b.middle - a.middle) / 2, a.down).locate(one.middle)
        return bool(
            abs(x) < t.BETWEEN_ACROSS and abs(y) < t.BETWEEN_DOWN and unit(one.span) @ unit(a.span) > t.PARALLEL
        )

    if not (first.card.is_joker and second.card.is_joker):
        return False
    others = [one.candidate for one in indices if one.confidence > t.SURE_OF_NAME and not CARDS[one.name].is_joker]
    pairs = [(a, b) for a in first.corners for b in second.corners if _same_end(a, b)]
    return any(is_between(one, a, b) for a, b in pairs for one in others)


def _same_end(a: Candidate, b: Candidate) -> bool:
    return bool(a.span @ b.span > 0)


def _toward(a: Candidate, b: Candidate) -> float:
    """How far from one index to the other the first puts its card's centre, sideways."""
    return cross(a.center - a.middle, a.down) / (cross(b.middle - a.middle, a.down) or 1e-9)


def _same_corner(a: Candidate, b: Candidate) -> bool:
    same_side = cross(a.center - a.middle, a.down) * cross(b.center - b.middle, b.down) > 0
    return _same_end(a, b) and same_side


def _two_columns(candidates: list[Candidate]) -> bool:
    """Whether they stand in two columns, as a card's corners do. One in between is on an overlapping card."""
    at_this_end = sum(_same_end(candidates[0], other) for other in candidates)
    if max(at_this_end, len(candidates) - at_this_end) > 2:
        return False
    first = candidates[0]
    down = sum((s.down if _same_end(first, s) else -s.down for s in candidates), np.zeros(2))
    columns = np.array([cross(candidate.middle, unit(down)) for candidate in candidates])
    shares = (columns - columns.min()) / (np.ptp(columns) + 1e-9)
    one_card_wide = np.ptp(columns) < t.WIDEST_COLUMNS * length(first.across)
    at_the_sides = ((shares < t.COLUMN_EDGES[0]) | (shares > t.COLUMN_EDGES[1])).all()
    return bool(at_the_sides and (one_card_wide or len(candidates) == 2))


def _could_be_two_corners(a: Candidate, b: Candidate) -> bool:
    sizes = sorted([length(a.span), length(b.span)])
    if abs(unit(a.span) @ unit(b.span)) < t.CORNER_ALIGNMENT or sizes[1] > sizes[0] * t.CORNER_SIZE_RATIO:
        return False
    x, y = _from_corner(a, b)
    if _same_end(a, b):
        return bool(t.SAME_END_ACROSS[0] < abs(x) < t.SAME_END_ACROSS[1] and abs(y) < t.SAME_END_DOWN)
    return bool(abs(x) < t.OTHER_END_ACROSS and t.OTHER_END_DOWN[0] < y < t.OTHER_END_DOWN[1])


def _from_corner(a: Candidate, b: Candidate) -> Floats:
    """Where one index is from another: to its right in card widths, and below it in card heights."""
    end = 1 if _same_end(a, b) else -1
    return Axes(a.middle, a.across + end * b.across, a.down + end * b.down).locate(b.middle)
