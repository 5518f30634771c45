"""Planning a hand: the runs and sets to lay it in, and roughly how many leads that will take."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from daifugo.ai.classic.bits import JOKER_SHIFT, NATURALS
from daifugo.ai.classic.groups import CLEARS, FORBIDDEN, FORBIDDEN_REVERSED, LEVELS, RUN_SHAPE, Group, Traits

# Each rank that could beat a play multiplies its chance of standing by this: for sets of 1 to 4, and for runs.
_SET_STANDS = (0.5, 0.6, 0.8, 0.95)
_RUN_STANDS = 0.8
_CUT_STANDS = 0.7  # a cut always stands, but it needs a weak field or a lead to be laid at all
_JOKER_COST = -2.0
_STUCK_COST = 10.0
_ONE_SUIT = sum(1 << 4 * level for level in range(LEVELS))


class Plan(NamedTuple):
    groups: tuple[Group, ...]  # from the 3s up, without the jokers
    jokers: int
    cost: float  # the leads that it needs, less those that it wins
    losers: int  # plays that will probably be beaten
    stuck: bool  # every play in it would be a forbidden finish


def chance_to_stand(shape: int, level: int, reverse: bool) -> float:
    """That nobody beats it, as a player who does not count cards would guess."""
    if level == LEVELS:
        return 1.0
    if shape > RUN_SHAPE:
        return _RUN_STANDS ** (level if reverse else LEVELS - level - (shape - RUN_SHAPE))
    return 0.95 * _SET_STANDS[shape - 1] ** (level if reverse else LEVELS - 1 - level)


@lru_cache(maxsize=32)
def _costs(traits: Traits, reverse: bool) -> dict[tuple[int, int], float]:
    """Every play takes a turn, and one that stands earns the lead, and so a free turn."""
    costs = {(0, level): 0.0 for level in range(LEVELS)}
    for (shape, level), does in traits.of.items():
        costs[shape, level] = 1 - 2 * max(chance_to_stand(shape, level, reverse), _CUT_STANDS if does & CLEARS else 0)
    return costs


@lru_cache(maxsize=4096)
def plan(hand: int, traits: Traits, reverse: bool) -> Plan:
    """Takes out the run that helps most for as long as one helps, and lays the rest as sets."""
    costs, jokers = _costs(traits, reverse), hand >> JOKER_SHIFT
    groups: list[Group] = []
    while traits.rules.runs and (best := max(_runs(hand, costs), default=None)) and best[0] > 0:
        _, level, size, suit = best
        groups.append((level, RUN_SHAPE + size, 1 << suit, traits.of[RUN_SHAPE + size, level]))
        hand -= (_ONE_SUIT & (1 << 4 * size) - 1) << 4 * level + suit
    for level in range(LEVELS):
        if suits := hand >> 4 * level & 15:
            groups.append((level, suits.bit_count(), suits, traits.of[suits.bit_count(), level]))
    each = [costs[shape, level] for level, shape, _, _ in groups]
    cost = sum(each) + jokers * _JOKER_COST
    forbidden = FORBIDDEN_REVERSED if reverse else FORBIDDEN
    endings = [group[3] for group in groups] + [traits.of[1, LEVELS]] * jokers
    stuck = bool(endings) and all(does & forbidden for does in endings)
    return Plan(tuple(sorted(groups)), jokers, cost + stuck * _STUCK_COST, sum(one > 0 for one in each), stuck)


def _runs(hand: int, costs: dict[tuple[int, int], float]) -> Iterator[tuple[float, int, int, int]]:
    """The cost that each run would save, and its level, size and suit."""
    cards = hand & NATURALS
    starts = cards & cards >> 4 & cards >> 8
    while starts:
        start = (starts & -starts).bit_length() - 1
        starts &= starts - 1
        low, suit = divmod(start, 4)
        level, saved = low, 0.0
        while cards >> 4 * level + suit & 1:
            count = (cards >> 4 * level & 15).bit_count()
            saved += costs[count, level] - costs[count - 1, level]
            level += 1
            if level - low >= 3:
                yield saved - costs[RUN_SHAPE + level - low, low], low, level - low, suit
