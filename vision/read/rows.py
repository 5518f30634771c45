"""Puts cards into rows, and each row into reading order, from their centres and angles."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations, pairwise

import numpy as np

from vision.arrays import Floats, cross, doubled, halved, length, rightwards, unit
from vision.nets.networks import Candidate
from vision.read import thresholds as t
from vision.read.grouping import Axes

_STEEP = math.cos(math.radians(t.STEEP_ROW))


@dataclass(frozen=True)
class Placed:
    """A card's position, with those of the indices that were seen on it."""

    axes: Axes
    corners: tuple[Candidate, ...] = ()


@dataclass(frozen=True)
class Row:
    """Cards that lie side by side, in reading order."""

    members: list[int]  # positions in the list that was given
    steep: bool


def find_rows(cards: Sequence[Placed]) -> list[Row]:
    """Rows from the top of the picture down, each from left to right."""
    chains = [_ordered(cards, chain) for chain in _chains(cards)]
    chains.sort(key=lambda chain: _middle(cards, chain)[1])
    bands: list[list[Row]] = []
    for chain in chains:
        if bands and _level_with(cards, bands[-1][-1], chain):
            bands[-1].append(chain)
        else:
            bands.append([chain])
    # Cards turned every which way, or far apart, are still one row if they lie side by side.
    for band in bands:
        band.sort(key=lambda chain: _middle(cards, chain)[0])
    return [Row([n for chain in band for n in chain.members], any(chain.steep for chain in band)) for band in bands]


def _middle(cards: Sequence[Placed], row: Row) -> Floats:
    middle: Floats = np.mean([cards[number].axes.center for number in row.members], axis=0)
    return middle


def _level_with(cards: Sequence[Placed], upper: Row, lower: Row) -> bool:
    height = min(cards[number].axes.height for number in upper.members + lower.members)
    return bool(_middle(cards, lower)[1] - _middle(cards, upper)[1] < height * t.LEVEL)


def _chains(cards: Sequence[Placed]) -> list[list[int]]:
    chain_of = list(range(len(cards)))
    for a, b in combinations(range(len(cards)), 2):
        if chain_of[a] != chain_of[b] and _side_by_side(cards[a].axes, cards[b].axes):
            chain_of = [chain_of[a] if chain == chain_of[b] else chain for chain in chain_of]
    return [[n for n, chain in enumerate(chain_of) if chain == label] for label in sorted(set(chain_of))]


def _side_by_side(a: Axes, b: Axes) -> bool:
    offset = b.center - a.center
    is_far = length(offset) > t.CHAIN_DISTANCE * (a.height + b.height)
    if is_far or abs(unit(a.across) @ unit(b.across)) < t.CHAIN_ALIGNMENT:
        return False
    along = mean_axis([a.across, b.across])
    depth = abs(cross(along, a.down)) + abs(cross(along, b.down))
    return bool(abs(cross(along, offset)) < depth * t.CHAIN_OFFSET + abs(along @ offset) * t.CHAIN_DRIFT)


def mean_axis(axes: Sequence[Floats]) -> Floats:
    return unit(halved(np.sum([doubled(unit(axis)) for axis in axes], axis=0) + 1e-9))


def _ordered(cards: Sequence[Placed], chain: list[int]) -> Row:
    members = [cards[number] for number in chain]
    direction = mean_axis([card.axes.across for card in members])
    offsets = np.array([_offset(members[0], card) for card in members])
    # Cards may also overlap end to end, as in patience.
    endwise = np.ptp(offsets @ rightwards(direction)) > 2 * np.ptp(offsets @ direction)
    direction = rightwards(direction) if endwise else direction
    steep = abs(direction[0]) < _STEEP
    direction = direction * (np.sign(direction[1 if steep else 0]) or 1)

    def precedes(a: Placed, b: Placed) -> bool:
        local = direction if endwise else mean_axis([a.axes.across, b.axes.across])
        return bool(_offset(a, b) @ local * np.sign(local @ direction) > 0)

    # Centres give a rough order, which neighbours then settle between them.
    order: list[int] = []
    for number in sorted(chain, key=lambda number: cards[number].axes.center @ direction):
        position = len(order)
        while position and precedes(cards[number], cards[order[position - 1]]):
            position -= 1
        order.insert(position, number)
    return Row(order, steep and len(chain) > 1)


def _offset(a: Placed, b: Placed) -> Floats:
    """From one card to another. Where they overlap their centres are guesses, so indices are used."""
    between: Floats = b.axes.center - a.axes.center
    if length(between) > a.axes.height * t.OVERLAPPING or not a.corners or min(len(a.corners), len(b.corners)) > 2:
        return between
    nearest = []
    for end in (1, -1):
        up_here = [corner for corner in a.corners if end * corner.span @ a.corners[0].span > 0]
        offsets = [
            second.middle - first.middle
            for first in up_here
            for second in b.corners
            if unit(first.span) @ unit(second.span) > t.CHAIN_ALIGNMENT
        ]
        nearest += sorted(offsets, key=length)[:1]
    return np.mean(nearest, axis=0) if nearest else between


def find_gaps(cards: Sequence[Placed], row: Row) -> dict[int, Axes]:
    """Where an evenly overlapping row skips a step, and the card that must lie there unread.

    Each key is the position in the row of the card before the gap.
    """
    members = [cards[number] for number in row.members]
    steps = [length(_offset(a, b)) for a, b in pairwise(members)]
    gaps = {}
    for at, step in enumerate(steps):
        around = steps[max(0, at - 2) : at] + steps[at + 1 : at + 3]
        before, after = members[at].axes, members[at + 1].axes
        width = 2 * length(before.across)
        is_tight = len(around) >= 2 and max(around) < width * t.TIGHT_STEP
        if is_tight and max(around) * t.SKIPPED_STEP < step < width * t.LONGEST_SKIP:
            gaps[at] = Axes((before.center + after.center) / 2, before.across, before.down)
    return gaps
