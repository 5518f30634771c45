"""Groups indices into cards by where they lie, so that each card is counted once.

Each index comes with the detector's guess at its card's centre and size. Indices join when they
could be different corners of one card. Agreeing names only make the test more forgiving: two
jokers stay two cards, and a misread corner is outvoted instead of becoming a card of its own.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

import numpy as np

from daifugo import Card
from vision.arrays import Floats
from vision.nets.detector import Candidate
from vision.plane import Axes, alignment, cross, dot
from vision.read import thresholds as t
from vision.read.indices import CARDS, Index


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
        ends = [(a, b) for a, b in combinations(self.corners, 2) if _same_end(a, b)]
        # A steep view narrows a card too, but then each corner puts the centre towards the other.
        face_each_other = any(min(_toward(a, b), _toward(b, a)) > t.FACING for a, b in ends)
        least = t.NARROW_FACING if face_each_other else t.NARROW_JOKER if self.card.is_joker else t.NARROW
        return any(abs(_from_corner(a, b)[0]) < least for a, b in ends)

    @cached_property
    def axes(self) -> Axes:
        candidates = self.corners
        cards = [(one.card, 1 if _same_end(candidates[0], one) else -1) for one in candidates]
        across = sum(card.across * end for card, end in cards) / len(cards)
        down = sum(card.down * end for card, end in cards) / len(cards)
        guess = Axes(sum(card.center for card, _ in cards) / len(cards), across, down)
        # Opposite corners fix the centre far better than the detector's guesses do.
        for a, b in combinations(candidates, 2):
            if not _same_end(a, b) and abs(guess.locate(a.middle)[0] - guess.locate(b.middle)[0]) > t.DIAGONAL:
                return Axes((a.middle + b.middle) / 2, across, down)
        return guess

    @cached_property
    def chances(self) -> Floats:
        """The indices' vote, over `CARDS`. They share their print and so their mistakes: n of them count as √n."""
        if len(self.indices) == 1:
            return self.indices[0].chances
        weights = np.array([index.presence for index in self.indices])
        votes = weights @ np.log(np.array([index.chances for index in self.indices]) + t.LEAST_CHANCE)
        chances: Floats = np.exp(votes * (len(self.indices) ** 0.5 / weights.sum()))
        return chances / float(chances.sum())

    @cached_property
    def name(self) -> int:
        return self.indices[0].name if len({index.name for index in self.indices}) == 1 else int(self.chances.argmax())

    @property
    def presence(self) -> float:
        return 1 - math.prod(1 - index.presence for index in self.indices)

    @property
    def card(self) -> Card:
        return CARDS[self.name]

    @cached_property
    def best(self) -> float:
        return max(index.confidence for index in self.indices)

    @cached_property
    def faint(self) -> bool:
        return max(index.presence for index in self.indices) < t.CLEAR_INDEX

    @property
    def disputed(self) -> bool:
        """Whether a corner clearly says something else than the vote, and is not outvoted by all the others."""
        clear = [index.name for index in self.indices if index.confidence > t.SURE_OF_NAME]
        return clear.count(self.name) < min(len(clear), t.OUTVOTING)


def group_indices(indices: Sequence[Index]) -> list[Group]:
    """A group for each card. Faint indices can back up a card, but never make one."""
    indices = [index for index in indices if index.presence >= t.FAINTEST_INDEX]
    group_of = [Group((index,)) for index in indices]
    for a, b in _links(indices):
        first, second = group_of[a], group_of[b]
        if first is not second and _can_join(first, second):
            joined = Group(first.indices + second.indices)
            group_of = [joined if group is first or group is second else group for group in group_of]
    return [group for group in dict.fromkeys(group_of) if not group.faint]


def _links(indices: Sequence[Index]) -> list[tuple[int, int]]:
    """Pairs that may share a card, best first: by being clear, then by agreeing, and then by nearness."""
    if not indices:
        return []
    centers = np.array([index.candidate.card.center for index in indices])
    heights = np.array([index.candidate.card.height for index in indices])
    names = np.array([index.name for index in indices])
    gaps = np.abs(centers[:, None] - centers) / ((heights[:, None] + heights) / 2)
    near = gaps < np.where(names[:, None] == names, t.SAME_NAME_GAP, t.DOUBTFUL_NAME_GAP)
    links = []
    for a, b in np.argwhere(np.triu(near, 1)).tolist():
        first, second = indices[a], indices[b]
        if (gap := gaps[a, b]) < _tolerance(first, second):
            faint = min(first.presence, second.presence) < t.CLEAR_INDEX
            links.append((faint, first.name != second.name, gap, a, b))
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
    at_one_end = sum(_same_end(both[0], other) for other in both)
    if max(at_one_end, len(both) - at_one_end) > 2:
        return False
    fits = all(_could_be_two_corners(a, b) for a, b in combinations(both, 2))
    if first.name == second.name:
        if first.card.is_joker:
            return fits and not Group(first.indices + second.indices).narrow and not corner_twice
        # A steep view upsets the measurements. A deck has each card once, so looser tests will do.
        near = all(max(map(abs, _from_corner(a, b))) < t.FARTHEST_CORNER for a in ones for b in others)
        return near and (not corner_twice or len(both) > 2)
    if corner_twice or not fits or first.faint or second.faint:
        return False
    if min(first.best, second.best) < t.SURE_OF_NAME or first.card.rank == second.card.rank:
        return True
    # Two clear readings that differ share a card only as its two ends, or as three against one.
    return (len(both) == 2 and not _same_end(*both)) or sorted([len(ones), len(others)]) == [1, 3]


def _same_end(a: Candidate, b: Candidate) -> bool:
    return dot(a.span, b.span) > 0


def _toward(a: Candidate, b: Candidate) -> float:
    """How far from one index to the other the first puts its card's centre, sideways."""
    return cross(a.card.center - a.middle, a.card.down) / (cross(b.middle - a.middle, a.card.down) or 1e-9)


def _same_corner(a: Candidate, b: Candidate) -> bool:
    same_side = cross(a.card.center - a.middle, a.card.down) * cross(b.card.center - b.middle, b.card.down) > 0
    return _same_end(a, b) and same_side


def _could_be_two_corners(a: Candidate, b: Candidate) -> bool:
    sizes = sorted([abs(a.span), abs(b.span)])
    if abs(alignment(a.span, b.span)) < t.CORNER_ALIGNMENT or sizes[1] > sizes[0] * t.CORNER_SIZE_RATIO:
        return False
    x, y = _from_corner(a, b)
    if _same_end(a, b):
        return bool(t.SAME_END_ACROSS[0] < abs(x) < t.SAME_END_ACROSS[1] and abs(y) < t.SAME_END_DOWN)
    return bool(abs(x) < t.OTHER_END_ACROSS and t.OTHER_END_DOWN[0] < y < t.OTHER_END_DOWN[1])


def _from_corner(a: Candidate, b: Candidate) -> tuple[float, float]:
    """Where one index is from another: to its right in card widths, and below it in card heights."""
    end = 1 if _same_end(a, b) else -1
    return Axes(a.middle, a.card.across + end * b.card.across, a.card.down + end * b.card.down).locate(b.middle)
