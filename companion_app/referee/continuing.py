"""Whether newly laid cards belong to the play before them, or begin the next one."""

import statistics
from collections.abc import Sequence
from enum import Enum, auto
from itertools import pairwise

from companion_app.referee.setup import Setup
from daifugo import classic
from daifugo.classic.legality import could_grow_into_a_play
from vision import Reading, SeenCard
from vision.arms import hours_apart
from vision.layout import frame_of, read_layout, step_between
from vision.rows import mean_axis

_ONE_PLAYER, _TWO_PLAYERS = 1.3, 2.2  # hours between two arms, where no seats are placed
_IN_LINE = 0.3  # card heights
_WIDEST_STEP = 1.75  # card widths


class Arm(Enum):
    SAME = auto()
    OTHER = auto()
    UNKNOWN = auto()


def whose_arm(setup: Setup, before: float | None, now: float | None) -> Arm:
    if before is None or now is None:
        return Arm.UNKNOWN
    (first, first_clear), (second, second_clear) = setup.seat_at(before), setup.seat_at(now)
    if first is not None and first_clear and second_clear:
        return Arm.SAME if first == second else Arm.OTHER
    apart = hours_apart(before, now)
    return Arm.SAME if apart < _ONE_PLAYER else Arm.OTHER if apart > _TWO_PLAYERS else Arm.UNKNOWN


def _among(seen: SeenCard, cards: Sequence[SeenCard]) -> bool:
    def same(other: SeenCard) -> bool:
        return seen.center == other.center or not set(seen.indices).isdisjoint(other.indices)

    return any(map(same, cards))


def lengthens_row(whole: Reading, extra: Reading, arm: Arm) -> bool:
    """Whether the extra cards lie at the ends of the row, in line and in step with it."""
    added = [_among(seen, extra.seen) for seen in whole.seen]
    if not whole.one_row or all(added) or not any(added):
        return False
    right = mean_axis([frame_of(seen).across for seen in whole.seen])
    steps = [tuple(map(abs, step_between(a, b, right))) for a, b in pairwise(whole.seen)]
    joints = [step for step, (a, b) in zip(steps, pairwise(added), strict=True) if a != b]
    old_steps = [step[0] for step, (a, b) in zip(steps, pairwise(added), strict=True) if not a and not b]
    # The next play is laid on top of this one, and would look like a closely overlapping row.
    shortest = 0.1 if arm == Arm.SAME else 0.55 * statistics.median(old_steps or [1])
    at_the_ends = len(joints) == added[0] + added[-1]
    return at_the_ends and all(shortest < along < _WIDEST_STEP and aside < _IN_LINE for along, aside in joints)


def adds_factors(whole: Reading, extra: Reading, flipped: bool, needs_sign: bool) -> bool:
    layout = read_layout(whole, flipped)
    if layout.second_row is None or (needs_sign and not any(layout.signs)):
        return False
    return not any(_among(seen, extra.seen) for seen in layout.cards[: layout.second_row])


def is_combination(reading: Reading, rules: classic.Rules) -> bool:
    return bool(reading.cards) and classic.judge(classic.Play(reading.cards), rules=rules).accepted


def could_grow(reading: Reading, rules: classic.Rules) -> bool:
    return bool(reading.cards) and could_grow_into_a_play(classic.Play(reading.cards), rules)
