"""What became of the newest play: was it added to, played upon, or taken back?"""

import statistics
from collections.abc import Sequence
from enum import Enum, auto
from itertools import pairwise

from companion_app.camera.laying import LEAD_SECONDS, PAUSE_SECONDS, REOPEN_SECONDS, Laying, could_grow, is_combination
from companion_app.referee.setup import Setup
from daifugo import JOKER, Verdict, classic
from vision import Reading, SeenCard
from vision.arms import hours_apart
from vision.ledger import Fate
from vision.read.layout import frame_of, read_layout, step_between
from vision.read.rows import mean_axis

_ONE_PLAYER, _TWO_PLAYERS = 0.9, 2.0  # hours between two arms, where no seats are placed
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


def was_played(laying: Laying, fates: set[Fate], arm: Arm, field_went: bool, time: float) -> bool:
    """For a play that the table has moved on from before it stood. If not, it was taken back."""
    if not any(slot.sure for slot in laying.draft.slots) and laying.waited < 1:
        return False  # a glimpse of something else
    if not fates & {Fate.PRESENT, Fate.BURIED} and laying.waited < 0.3:
        return False  # cards on their way off the table
    verdict, ends_trick = laying.outlook()
    if Fate.PRESENT in fates or (Fate.BURIED in fates and arm == Arm.OTHER):
        return True
    if laying.wait is None or verdict == Verdict.UNPLAYABLE:
        lay_long = time - laying.grown > REOPEN_SECONDS or laying.waited >= PAUSE_SECONDS
        return field_went and (arm == Arm.OTHER or lay_long)
    covered = Fate.BURIED in fates and arm != Arm.SAME
    return covered or field_went or ends_trick or arm == Arm.OTHER or laying.waited >= LEAD_SECONDS


def goes_on(laying: Laying, whole: Reading, extra: Reading, arm: Arm, time: float, flipped: bool) -> bool | None:
    """Whether the `extra` cards are more of the same play. None if only the next card can tell."""
    too_late = not laying.is_open and time - laying.grown > REOPEN_SECONDS
    if arm == Arm.OTHER or too_late or not laying.is_newest:
        return False
    # Nobody adds to a play by covering up what could be read of it.
    all_read = len(whole.cards) >= len(laying.reading.cards) + len(extra.cards)
    all_show = len(whole.seen) >= len(laying.reading.seen) + len(extra.seen) and (all_read or laying.is_open)
    if laying.is_short:
        return all_show or arm == Arm.SAME
    verdict, ends_trick = laying.outlook()
    stands = verdict == Verdict.VALID
    if laying.is_open and arm == Arm.SAME and not ends_trick:
        return True
    if verdict == Verdict.FOUL and arm == Arm.SAME and len(whole.seen) > len(laying.reading.seen):
        return True  # had it been complete, the turn would be another player's
    if not all_show:
        return False
    rules = laying.referee.match.game.rules
    if not isinstance(rules, classic.Rules):
        # What seemed to follow the field may have been the start of a lead, unless the seat rules that out.
        may_be_a_lead = arm == Arm.SAME and not ends_trick and not laying.referee.match.setup.sides
        may_lengthen = not laying.to_beat or may_be_a_lead
        return (may_lengthen and _lengthens_row(whole, extra, arm)) or _adds_factors(whole, extra, flipped, stands)
    if laying.to_beat and stands:
        return False
    if is_combination(whole, rules):
        return arm == Arm.SAME or JOKER not in whole.cards or not stands
    if arm == Arm.SAME and could_grow(whole, rules):
        return None if stands else True
    return not stands and could_grow(whole, rules)


def _among(seen: SeenCard, cards: Sequence[SeenCard]) -> bool:
    def same(other: SeenCard) -> bool:
        return seen.center == other.center or not set(seen.indices).isdisjoint(other.indices)

    return any(map(same, cards))


def _lengthens_row(whole: Reading, extra: Reading, arm: Arm) -> bool:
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


def _adds_factors(whole: Reading, extra: Reading, flipped: bool, needs_sign: bool) -> bool:
    layout = read_layout(whole, flipped)
    if layout.second_row is None or (needs_sign and not any(layout.signs)):
        return False
    return not any(_among(seen, extra.seen) for seen in layout.cards[: layout.second_row])
