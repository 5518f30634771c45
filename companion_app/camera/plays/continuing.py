"""Whether new cards go on with the newest play, or begin the next."""

import statistics
from collections.abc import Collection, Sequence
from itertools import pairwise

from companion_app.camera.plays import thresholds as t
from companion_app.camera.plays.handfuls import gap_between, side_of
from companion_app.camera.plays.laying import Laying
from companion_app.camera.plays.seats import Whose, whose_arm
from companion_app.camera.plays.situation import Situation
from daifugo import JOKER, Verdict
from vision import Reading
from vision.plane import mean_axis
from vision.read.layout import axes_of, read_layout, step_between
from vision.track.tracks import State, Table, Track, reading_of


def goes_on(
    laying: Laying, laid: Sequence[Track], extra: Sequence[Track], table: Table, now: Situation, flipped: bool
) -> bool | None:
    """Whether the `extra` cards are more of the play whose cards are `laid`. None if only the next card can tell."""
    arm, came = whose_arm(now.setup, laying.side, side_of(extra)), min(track.arrived for track in extra)
    is_over = not laying.is_open(now) and (came - laying.grown > t.REOPEN or now.newest != laying.id)
    # Nobody adds to a play by covering up what could be read of it.
    is_hidden = any(one.state in (State.COVERED, State.MISSING) and one.is_known for one in laid)
    if not is_over and all(_fills_a_gap(one, laying, table) for one in extra):
        return True
    if arm == Whose.OTHER or is_over or gap_between(extra, laid) > t.PART_OF_A_PLAY * 1.5:
        return False
    if laying.is_short:
        return not is_hidden or (arm == Whose.SAME and not now.is_refused(laying.id))
    if is_hidden:
        return False
    if came - laying.handled < t.HANDFUL / 2 and not laying.declared:
        return True  # they were under the hand that laid the rest
    verdict, ends_trick = laying.outlook(now)
    stands, whole, added = verdict == Verdict.VALID, reading_of([*laid, *extra], table.pose), {one.id for one in extra}
    variant, rules = now.setup.variant, now.game.rules
    if variant.spells_numbers:
        if verdict == Verdict.FOUL and arm == Whose.SAME and now.setup.sides:
            return True  # had it been complete, the turn would be another player's
        # What seemed to follow the field may have been the start of a lead, unless the seat rules that out.
        may_be_a_lead = arm == Whose.SAME and not ends_trick and not now.setup.sides
        may_lengthen = not laying.to_beat or may_be_a_lead
        if (may_lengthen and _lengthens_row(whole, added, arm)) or _adds_factors(whole, added, flipped, stands):
            return True
        # The card that makes a sign may still be under the arm.
        is_early = arm == Whose.SAME and table.time - came < t.DOUBTFUL_WAIT
        return None if is_early and _adds_factors(whole, added, flipped, needs_sign=False) else False
    if laying.to_beat and stands:
        return False
    if variant.is_a_lead(whole.cards, rules):
        return arm == Whose.SAME or JOKER not in whole.cards or not stands
    if arm == Whose.SAME and variant.is_unfinished(whole.cards, rules):
        return None if stands else True
    return not stands and variant.is_unfinished(whole.cards, rules)


def _fills_a_gap(track: Track, laying: Laying, table: Table) -> bool:
    """Whether it lies where the row had a face that could not be read, and came with the row."""
    place, unread = track.place.seen_from(table.pose), (slot.seen for slot in laying.draft.slots if slot.seen)
    centers = (complex(*seen.center) for seen in unread if seen.card is None)
    came_later = track.born > laying.grown + t.ROW_WAIT
    return (
        not came_later
        and not track.is_whole
        and any(abs(at - place.center) < t.IN_LINE * place.height for at in centers)
    )


def _lengthens_row(whole: Reading, extra: Collection[int], arm: Whose) -> bool:
    """Whether the extra cards lie in line with the row, and in step with it."""
    added = [seen.track in extra for seen in whole.seen]
    if not whole.one_row:
        return False
    right = mean_axis([axes_of(seen).across for seen in whole.seen])
    steps = [tuple(map(abs, step_between(a, b, right))) for a, b in pairwise(whole.seen)]
    joints = [step for step, (a, b) in zip(steps, pairwise(added), strict=True) if a != b]
    old_steps = [step[0] for step, (a, b) in zip(steps, pairwise(added), strict=True) if not a and not b]
    # The next play is laid on top of this one, and would look like a closely overlapping row.
    shortest = 0.1 if arm == Whose.SAME else 0.55 * statistics.median(old_steps or [1])
    fills_a_gap = len(extra) == 1 and all(along > 0.75 * statistics.median(old_steps or [1]) for along, _ in joints)
    is_placed = len(joints) == added[0] + added[-1] or fills_a_gap
    return is_placed and all(shortest < along < t.WIDEST_STEP and aside < t.IN_LINE for along, aside in joints)


def _adds_factors(whole: Reading, extra: Collection[int], flipped: bool, needs_sign: bool) -> bool:
    layout = read_layout(whole, flipped)
    if layout.second_row is None or (needs_sign and not any(layout.signs)):
        return False
    return not any(seen.track in extra for seen in layout.cards[: layout.second_row])
