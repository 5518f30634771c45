"""Puts cards into rows, and each row into reading order, from their centres and angles."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations, pairwise

from vision.nets.detector import Candidate
from vision.plane import Axes, alignment, cross, dot, mean_axis, rightwards
from vision.read import thresholds as t

_STEEP = math.cos(math.radians(t.STEEP_ROW))


@dataclass(frozen=True)
class Placed:
    """A card's position, with those of the indices that were seen on it."""

    axes: Axes
    corners: tuple[Candidate, ...] = ()

    @property
    def is_whole(self) -> bool:
        """Whether its indices show that no neighbour in a row lies on it."""
        sides = [self.axes.locate(corner.middle)[0] for corner in self.corners]
        return len(sides) > 1 and min(sides) < t.ONE_SIDE and max(sides) > -t.ONE_SIDE


@dataclass(frozen=True)
class Row:
    """Cards that lie side by side, in reading order."""

    members: list[int]  # positions in the list that was given
    steep: bool  # or curled, so that its order is only a guess


def find_rows(cards: Sequence[Placed]) -> list[Row]:
    """Rows from the top of the picture down, each from left to right."""
    chains = [_ordered(cards, chain) for chain in _chains(cards)]
    chains.sort(key=lambda chain: _middle(cards, chain).imag)
    bands: list[list[Row]] = []
    for chain in chains:
        if bands and _level_with(cards, bands[-1][-1], chain):
            bands[-1].append(chain)
        else:
            bands.append([chain])
    # Cards turned every which way, or far apart, are still one row if they lie side by side.
    for band in bands:
        band.sort(key=lambda chain: _middle(cards, chain).real)
    return [Row([n for chain in band for n in chain.members], any(chain.steep for chain in band)) for band in bands]


def _middle(cards: Sequence[Placed], row: Row) -> complex:
    return sum(cards[number].axes.center for number in row.members) / len(row.members)


def _level_with(cards: Sequence[Placed], upper: Row, lower: Row) -> bool:
    height = min(cards[number].axes.height for number in upper.members + lower.members)
    return (_middle(cards, lower) - _middle(cards, upper)).imag < height * t.LEVEL


def _chains(cards: Sequence[Placed]) -> list[list[int]]:
    chain_of = list(range(len(cards)))
    for a, b in combinations(range(len(cards)), 2):
        if chain_of[a] != chain_of[b] and _side_by_side(cards[a].axes, cards[b].axes):
            chain_of = [chain_of[a] if chain == chain_of[b] else chain for chain in chain_of]
    return [[n for n, chain in enumerate(chain_of) if chain == label] for label in sorted(set(chain_of))]


def _side_by_side(a: Axes, b: Axes) -> bool:
    offset = b.center - a.center
    is_far = abs(offset) > t.CHAIN_DISTANCE * (a.height + b.height)
    if is_far or abs(alignment(a.across, b.across)) < t.CHAIN_ALIGNMENT:
        return False
    along = mean_axis([a.across, b.across])
    depth = abs(cross(along, a.down)) + abs(cross(along, b.down))
    return abs(cross(along, offset)) < depth * t.CHAIN_OFFSET + abs(dot(along, offset)) * t.CHAIN_DRIFT


def _ordered(cards: Sequence[Placed], chain: list[int]) -> Row:
    members = [cards[number] for number in chain]
    direction = mean_axis([card.axes.across for card in members])
    is_curled = any(abs(alignment(card.axes.across, direction)) < t.WIDEST_FAN for card in members)
    offsets = [_offset(members[0], card) / direction for card in members]
    along, aside = [offset.real for offset in offsets], [offset.imag for offset in offsets]
    # Cards may also overlap end to end, as in patience.
    endwise = max(aside) - min(aside) > 2 * (max(along) - min(along))
    direction = rightwards(direction) if endwise else direction
    steep = abs(direction.real) < _STEEP
    direction = -direction if (direction.imag if steep else direction.real) < 0 else direction

    def precedes(a: Placed, b: Placed) -> bool:
        local = direction if endwise else mean_axis([a.axes.across, b.axes.across])
        return dot(_offset(a, b), local) * dot(local, direction) > 0

    # Centres give a rough order, which neighbours then settle between them.
    order: list[int] = []
    for number in sorted(chain, key=lambda number: dot(cards[number].axes.center, direction)):
        position = len(order)
        while position and precedes(cards[number], cards[order[position - 1]]):
            position -= 1
        order.insert(position, number)
    return Row(order, is_curled or (steep and len(chain) > 1))


def _offset(a: Placed, b: Placed) -> complex:
    """From one card to another. Where they overlap their centres are guesses, so indices are used."""
    between = b.axes.center - a.axes.center
    if abs(between) > a.axes.height * t.OVERLAPPING or not a.corners or min(len(a.corners), len(b.corners)) > 2:
        return between
    nearest = []
    for end in (1, -1):
        up_here = [corner for corner in a.corners if end * dot(corner.span, a.corners[0].span) > 0]
        offsets = [
            second.middle - first.middle
            for first in up_here
            for second in b.corners
            if alignment(first.span, second.span) > t.CHAIN_ALIGNMENT
        ]
        nearest += sorted(offsets, key=abs)[:1]
    return sum(nearest) / len(nearest) if nearest else between


def find_gaps(cards: Sequence[Placed], row: Row) -> dict[int, Axes]:
    """Where an evenly overlapping row skips a step, and the card that must lie there unread.

    Each key is the position in the row of the card before the gap.
    """
    members = [cards[number] for number in row.members]
    steps = [abs(_offset(a, b)) for a, b in pairwise(members)]
    gaps = {}
    for at, step in enumerate(steps):
        if members[at].is_whole and members[at + 1].is_whole:
            continue
        around = steps[max(0, at - 2) : at] + steps[at + 1 : at + 3]
        before, after = members[at].axes, members[at + 1].axes
        width = 2 * abs(before.across)
        is_tight = len(around) >= 2 and max(around) < width * t.TIGHT_STEP
        is_in_line = (
            abs(alignment(before.down, after.down)) > t.FANNED and abs(before.locate(after.center)[1]) < t.IN_LINE
        )
        if is_tight and is_in_line and max(around) * t.SKIPPED_STEP < step < width * t.LONGEST_SKIP:
            gaps[at] = Axes((before.center + after.center) / 2, before.across, before.down)
    return gaps
