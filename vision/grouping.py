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

from vision.arrays import Floats, cross, length, unit
from vision.indices import CARDS, Index
from vision.networks import Sighting

# How far apart two indices may put their card's centre, in card heights.
_SAME_NAME, _SAME_JOKER, _DOUBTFUL_NAME, _OTHER_NAME = 0.8, 0.36, 0.28, 0.13


@dataclass(frozen=True)
class Frame:
    """Where a card lies."""

    center: Floats
    across: Floats
    down: Floats

    @property
    def height(self) -> float:
        return 2 * length(self.down)

    def locate(self, point: Floats) -> Floats:
        """The point as (across, down), where the card's edges are at ±1."""
        offset, area = point - self.center, cross(self.across, self.down) or 1e-9
        return np.array([cross(offset, self.down), cross(self.across, offset)]) / area


@dataclass(frozen=True)
class Group:
    """The indices of one card."""

    indices: tuple[Index, ...]

    @cached_property
    def frame(self) -> Frame:
        sightings = [index.sighting for index in self.indices]
        ends = np.array([1 if _same_end(sightings[0], other) else -1 for other in sightings])[:, None]
        center = np.mean([sighting.center for sighting in sightings], axis=0)
        across = np.mean([sighting.across for sighting in sightings] * ends, axis=0)
        down = np.mean([sighting.down for sighting in sightings] * ends, axis=0)
        guess = Frame(center, across, down)
        # Opposite corners fix the centre far better than the detector's guesses do.
        for a, b in combinations(sightings, 2):
            if not _same_end(a, b) and abs(guess.locate(a.middle)[0] - guess.locate(b.middle)[0]) > 0.8:
                return Frame((a.middle + b.middle) / 2, across, down)
        return guess

    @cached_property
    def chances(self) -> Floats:
        """The indices' vote. Corners of one card share their print, so they are not independent."""
        votes = sum(index.presence * np.log(index.chances + 1e-4) for index in self.indices)
        chances: Floats = np.exp(votes / sum(index.presence for index in self.indices) * len(self.indices) ** 0.5)
        return chances / float(chances.sum())

    @property
    def presence(self) -> float:
        return 1 - float(np.prod([1 - index.presence for index in self.indices]))

    @property
    def disputed(self) -> bool:
        """Whether a corner clearly says something else than the vote."""
        name = self.chances.argmax()
        return any(index.confidence > 0.7 and index.name != name for index in self.indices)


def group_indices(indices: Sequence[Index]) -> list[Group]:
    members = {number: [number] for number in range(len(indices))}
    group_of = list(range(len(indices)))
    for a, b in _links(indices):
        keep, absorb = group_of[a], group_of[b]
        if keep != absorb and _could_be_one_card([indices[n].sighting for n in members[keep] + members[absorb]]):
            for number in members.pop(absorb):
                members[keep].append(number)
                group_of[number] = keep
    return [Group(tuple(indices[number] for number in sorted(numbers))) for numbers in members.values()]


def _links(indices: Sequence[Index]) -> list[tuple[int, int]]:
    """Pairs that may share a card: those that agree on a name first, and then the nearest."""
    if not indices:
        return []
    centers = np.array([index.sighting.center for index in indices])
    heights = np.array([2 * length(index.sighting.down) for index in indices])
    gaps = np.linalg.norm(centers[:, None] - centers, axis=2) / ((heights[:, None] + heights) / 2 + 1e-9)
    links = []
    for a, b in zip(*np.nonzero(np.triu(gaps < _SAME_NAME, 1)), strict=True):
        if gaps[a, b] < _tolerance(indices[a], indices[b]):
            links.append((indices[a].name != indices[b].name, gaps[a, b], int(a), int(b)))
    return [(a, b) for _, _, a, b in sorted(links)]


def _tolerance(a: Index, b: Index) -> float:
    if a.name == b.name:
        return _SAME_JOKER if CARDS[a.name].is_joker else _SAME_NAME
    doubtful = a.chances @ b.chances > 0.02 or min(a.confidence, b.confidence) < 0.7
    return _DOUBTFUL_NAME if doubtful else _OTHER_NAME


def _same_end(a: Sighting, b: Sighting) -> bool:
    return bool(a.span @ b.span > 0)


def _could_be_one_card(sightings: list[Sighting]) -> bool:
    if len(sightings) > 4 or not all(_could_be_two_corners(a, b) for a, b in combinations(sightings, 2)):
        return False
    if len(sightings) == 2:
        return True
    # Three or four corners stand in two columns. One in between is on a card that overlaps.
    first = sightings[0]
    down = sum((s.down if _same_end(first, s) else -s.down for s in sightings), np.zeros(2))
    columns = np.array([cross(sighting.middle, unit(down)) for sighting in sightings])
    shares = (columns - columns.min()) / (np.ptp(columns) + 1e-9)
    return bool(((shares < 0.3) | (shares > 0.7)).all())


def _could_be_two_corners(a: Sighting, b: Sighting) -> bool:
    sizes = sorted([length(a.span), length(b.span)])
    if abs(unit(a.span) @ unit(b.span)) < 0.7 or sizes[1] > sizes[0] * 2.2:
        return False
    end = 1 if _same_end(a, b) else -1
    x, y = Frame(a.middle, a.across + end * b.across, a.down + end * b.down).locate(b.middle)
    return bool(0.42 < abs(x) < 1.3 and abs(y) < 0.3 if end == 1 else abs(x) < 1.35 and 0.35 < y < 1.3)
