"""The newest play. Until it stands, it may be read better, put in another order, or taken away."""

from collections.abc import Sequence
from dataclasses import replace

from companion_app.camera.plays import sweeps
from companion_app.camera.plays import thresholds as t
from companion_app.camera.plays.laying import Laying
from companion_app.camera.plays.ledger import Ledger
from companion_app.camera.plays.orders import Fate, Order
from companion_app.camera.plays.seats import Whose, whose_arm
from companion_app.camera.plays.situation import Situation
from companion_app.camera.plays.state import Plays, Step, drop, laid_of, notice, read_draft
from companion_app.camera.plays.typed import typed_as
from companion_app.game.commands import OfferLead, Submit, Withdraw
from companion_app.game.draft import Draft
from companion_app.game.notation import draft_words
from companion_app.game.questions import GONE, IN_HAND
from daifugo import Verdict
from vision.track.geometry import middle_side
from vision.track.tracks import State, Table, Track


def follow_laying(plays: Plays, table: Table, now: Situation) -> Step:
    """Until it stands, a play may be read better, put in another order, or taken away."""
    laying = plays.laying
    if laying is None:
        return plays, []
    is_entered = now.is_entered(laying.id)
    if laying.declared and not is_entered and not now.is_refused(laying.id):
        return replace(plays, laying=plays.previous, previous=None), []  # the players have undone it
    laying, laid = replace(laying, declared=laying.declared or is_entered), laid_of(plays, laying)
    if has_left(laying, laid):
        return close_gone(replace(plays, laying=laying), laying, table, now)
    laying = replace(laying.watched(laid, table.time), gone=None)
    laying = laying if laying.declared else replace(laying, to_beat=now.cards_to_beat(laying.side))
    plays = replace(plays, laying=laying)
    if laying.waited >= t.SEEN_WHOLE and is_gathered(laying, laid, plays.ledger):
        return declare(plays, table, now) if _is_put_aside(laid, plays.ledger) and not plays.by_tap else (plays, [])
    if laying.waited >= t.SEEN_WHOLE and _has_lost_factors(laying, laid) and laying.outlook(now)[0] != Verdict.FOUL:
        return (plays, []) if plays.by_tap else declare(plays, table, now)
    # With some of its cards gone, those that seem covered may have gone too.
    at_rest = (State.LYING, State.COVERED) if len(laid) >= len(laying.tracks) else (State.LYING,)
    is_at_rest = all(track.state in at_rest for track in laid)
    is_asked_about = now.is_waiting(laying.id) and len(laid) == len(laying.tracks) and not _is_clear(laying.draft)
    if not is_at_rest or not (laying.is_open(now) or is_asked_about) or _gist(laid) == _gist(laying.tracks):
        return plays, []
    draft = read_draft(plays, laid, table, now)
    if not laying.declared or (_is_clear(draft) if is_asked_about else draft_words(draft) != draft_words(laying.draft)):
        taken = [one for one in laying.tracks if one.id not in plays.ledger.on_table]
        plays, orders = reopen(plays, laying, laid, table, now)
        return plays, orders + notice(Fate.TAKEN_BACK, taken, table.time)
    return replace(plays, laying=replace(laying, tracks=tuple(laid))), []


def declare_when_still(plays: Plays, table: Table, now: Situation) -> Step:
    laying = plays.laying
    if laying is None or laying.declared or laying.gone is not None:
        return plays, []
    still, wait = table.time - laying.still_since, laying.wait(now, plays.delay)
    if wait is not None and still >= wait and not plays.by_tap:
        return declare(plays, table, now)
    if wait is None and still >= t.PAUSE + t.HANDFUL_WAIT and now.refusal is None and laying.waited < t.REOPEN:
        offered = replace(plays, laying=replace(laying, waited=t.REOPEN))  # so that it is offered once
        return offered, [OfferLead(laying.attempt(now, table.time))]
    return plays, []


def declare(plays: Plays, table: Table, now: Situation) -> Step:
    laying = plays.laying
    if laying is None or laying.declared:
        return plays, []
    if typed := typed_as(laying.draft, plays.ledger, now):
        ledger = plays.ledger.with_play(typed, laid_of(plays, laying), laying.draft)
        return replace(plays, ledger=ledger, laying=None), [Withdraw(laying.id)]
    return replace(plays, laying=replace(laying, declared=True)), [Submit(laying.attempt(now, table.time))]


def reopen(plays: Plays, laying: Laying, tracks: Sequence[Track], table: Table, now: Situation) -> Step:
    draft = read_draft(plays, tracks, table, now).with_answers_of(now.drafts.get(laying.id) or laying.draft)
    orders: list[Order] = [Withdraw(laying.id)] * (laying.declared or now.is_refused(laying.id))
    if laying.declared or len(tracks) != len(laying.tracks):
        # A card that is made out late has lain there with the rest.
        lain = 0 if laying.declared else table.time - max(max(one.arrived, one.touched) for one in tracks)
        laying = replace(laying, still_since=table.time, waited=min(laying.waited, lain))
    laying = replace(laying, tracks=tuple(tracks), draft=draft, declared=False)
    ledger = plays.ledger.with_play(laying.id, [one for one in tracks if one in table.tracks], draft)
    return replace(plays, laying=laying, ledger=ledger), orders


def close_gone(plays: Plays, laying: Laying, table: Table, now: Situation, next_arm: Whose | None = None) -> Step:
    """Its cards have left the table. If that was before it stood, it was swept with the field, or taken back.

    `next_arm` is the one that has played since, if any.
    """
    closed = replace(plays, laying=None)
    field_went = sweeps.has_gone(plays.ledger, now, patient=False)
    if laying.doubt == IN_HAND and not field_went and (laying.is_open(now) or now.is_waiting(laying.id)):
        told = notice(Fate.TAKEN_BACK, laying.tracks, table.time)
        return drop(plays, laying, Fate.TAKEN_BACK), [Withdraw(laying.id), *told]
    if not laying.is_open(now):
        return closed, []
    last = [one.track for one in (*plays.ledger.gone, *plays.ledger.on_table.values()) if one.play == laying.id]
    by_another = whose_arm(now.setup, laying.side, _taker(last)) == Whose.OTHER
    verdict, ends_trick = laying.outlook(now)
    attempt, is_sure = replace(laying.attempt(now, table.time), stood=True), any(one.is_known for one in laying.tracks)
    if laying.wait(now, plays.delay) is None or verdict == Verdict.UNPLAYABLE:
        # A lead that is only out of turn may follow a play that was missed.
        is_lead = now.game.field is None and laying.waited >= t.MEANT and now.fits(laying.draft, None)
        was_played, may_have_been = field_went and (by_another or laying.waited >= t.PAUSE), field_went or is_lead
    else:
        was_played = field_went or ends_trick or by_another or (plays.by_tap and laying.waited >= t.LEAD_SECONDS)
        may_have_been = laying.waited >= t.MEANT
    if may_have_been and not was_played and verdict not in (Verdict.VALID, Verdict.UNPLAYABLE):
        # A foul goes back to the hand whether it was played or not. It was, if the turn has passed on.
        gone = table.time if laying.gone is None else laying.gone
        if next_arm is None and table.time - gone < t.PAUSE:
            return replace(plays, laying=replace(laying, gone=gone)), []
        was_played = next_arm == Whose.OTHER
    if was_played and len(laying.tracks) == 1 and not laying.tracks[0].is_whole:
        was_played, may_have_been = False, True  # one corner may be an old card's, which showed as they were gathered
    if is_sure and (was_played or may_have_been):
        # The sweep that follows would wipe a refusal off the screen.
        told = notice(Fate.TAKEN_BACK, laying.tracks, table.time) if was_played and now.is_no_play(laying.draft) else []
        return closed, [Withdraw(laying.id), Submit(attempt if was_played else replace(attempt, doubt=GONE)), *told]
    told = [] if laying.declared else notice(Fate.TAKEN_BACK, laying.tracks, table.time)
    return drop(plays, laying, Fate.TAKEN_BACK), [Withdraw(laying.id), *told]


def _taker(tracks: Sequence[Track]) -> float | None:
    """The side of the arm that took most of them."""
    return middle_side([one.toucher for one in tracks if one.toucher is not None])


def has_left(laying: Laying, laid: Sequence[Track]) -> bool:
    """What stays behind of it, and was never readable, was no card."""
    return not laid or (any(one.is_known for one in laying.tracks) and not any(one.card for one in laid))


def is_gathered(laying: Laying, laid: Sequence[Track], ledger: Ledger) -> bool:
    """Whether it has been pushed together, so that what shows of it now is no correction."""
    has_moved = any(ledger.on_table[one.id].travelled > t.PUSHED for one in laid)
    is_hidden = len(laid) < len(laying.tracks) or any(one.state == State.COVERED for one in laid)
    return has_moved and is_hidden


def _has_lost_factors(laying: Laying, laid: Sequence[Track]) -> bool:
    """Whether its factors have been flushed, as the rules ask, and its number left."""
    draft, present = laying.draft, {one.id for one in laid if one.state != State.MISSING}
    number, factors = (
        {slot.seen.track for slot in slots if slot.seen}
        for slots in (draft.slots[: draft.main_count], draft.slots[draft.main_count :])
    )
    return bool(factors) and number <= present and not factors & present


def _is_put_aside(laid: Sequence[Track], ledger: Ledger) -> bool:
    """Whether it has come to rest somewhere else, and so was not taken back into the hand."""
    homes = [ledger.on_table[one.id].home.center for one in laid]
    resting = (one for one in laid if one.state == State.LYING and one.seen - max(one.arrived, one.touched) > 0.25)
    return any(min(abs(one.place.center - home) for home in homes) > t.PUSHED * one.place.height for one in resting)


def _gist(tracks: Sequence[Track]) -> set[object]:
    return {(one.id, one.card, one.reading.sure, one.is_known, one.place) for one in tracks}


def _is_clear(draft: Draft) -> bool:
    return draft.order_sure and draft.first_doubt is None
