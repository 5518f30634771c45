"""Plays from tracks: a pure step from one state of the table to the next, with orders for the referee.

docs/live-game.md tells the same from the players' side.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from companion_app.camera import sweeps
from companion_app.camera import thresholds as t
from companion_app.camera.continuing import Arm, goes_on, whose_arm
from companion_app.camera.handfuls import handfuls, is_complete, is_convincing, lies_on, played_again, side_of, side_to_play, strays
from companion_app.camera.laying import Laying, draft_of
from companion_app.camera.ledger import Ledger
from companion_app.camera.orders import Fate, Notice, OfferLead, Order, Submit, Withdraw
from companion_app.camera.situation import Situation
from companion_app.camera.typed import entered_unseen, typed_as
from companion_app.referee.draft import Draft
from companion_app.referee.moves import Kind, Move
from companion_app.referee.questions import GONE, IN_HAND, UNSEEN
from companion_app.referee.referee import Attempt
from daifugo import Verdict
from daifugo.cards import MAX_PLAY
from vision.track.geometry import middle_side
from vision.track.tracks import Origin, State, Table, Track, reading_of


@dataclass(frozen=True)
class Plays:
    """What the cards on the table have been taken for."""

    name: str  # begins the id of every move that it makes
    delay: float = t.FOLLOW_SECONDS
    by_tap: bool = False  # stillness declares nothing, and a declared play is final
    flipped: bool = False
    ledger: Ledger = Ledger()  # noqa: RUF009  (frozen)
    laying: Laying | None = None
    previous: Laying | None = None  # which is the newest again if `laying` turns out to be nothing
    sweep: tuple[str, str] = ("", "")  # the last that was seen, and the play that was on top
    ids: int = 0
    began: float | None = None  # when the table was first read

    def with_id(self) -> tuple["Plays", str]:
        return replace(self, ids=self.ids + 1), f"{self.name}{self.ids:x}"


Step = tuple[Plays, list[Order]]


def step(plays: Plays, table: Table, now: Situation) -> Step:
    """Call it again with the same table, once its orders have been carried out, until it gives none."""
    began = table.time if plays.began is None and table.is_read else plays.began
    plays = replace(plays, ledger=plays.ledger.following(table), began=began)
    for rule in (_follow_laying, _know_old_cards, _take_new_cards, _notice_sweep, _declare_when_still):
        plays, orders = rule(plays, table, now)
        if orders:
            return plays, orders
    return plays, []


def declare(plays: Plays, table: Table, now: Situation) -> Step:
    laying = plays.laying
    if laying is None or laying.declared:
        return plays, []
    if typed := typed_as(laying.draft, plays.ledger, now):
        ledger = plays.ledger.with_play(typed, _laid(plays, laying), laying.draft)
        return replace(plays, ledger=ledger, laying=None), [Withdraw(laying.id)]
    return replace(plays, laying=replace(laying, declared=True)), [Submit(laying.attempt(now, table.time))]


def flip(plays: Plays, table: Table, now: Situation) -> Step:
    """Turns the table's reading direction round, and with it the play in view."""
    plays, laying = replace(plays, flipped=not plays.flipped), plays.laying
    if laying and now.setup.is_prime and (laying.is_open(now) or now.newest == laying.id):
        return _reopen(plays, laying, laying.tracks, table, now)
    return plays, []


def dismiss(plays: Plays, _table: Table, _now: Situation) -> Step:
    """The proposal is no play. Its cards are left alone from now on."""
    return (_drop(plays, plays.laying, Fate.OLD), [Withdraw(plays.laying.id)]) if plays.laying else (plays, [])


def stop(plays: Plays, table: Table, now: Situation) -> Step:
    """No more frames are coming, for now. A whole play is declared, and any other is new again when they do."""
    laying, waiting = plays.laying, handfuls(plays.ledger.fresh(table))
    if waiting and is_convincing(waiting[0], plays.ledger):
        plays, orders = _take(plays, waiting[0], table, now)
        return (plays, orders) if orders else stop(plays, table, now)
    if laying is None or laying.declared:
        return plays, []
    if laying.gone is not None:
        return _close_gone(plays, laying, table, now, Arm.UNKNOWN)
    if laying.wait(now, plays.delay) and not plays.by_tap:
        return declare(plays, table, now)
    return replace(plays, laying=None, ledger=plays.ledger.without(laying.id)), []


def _laid(plays: Plays, laying: Laying) -> list[Track]:
    """Its cards that are not gone, as they are now."""
    entries = plays.ledger.on_table.values()
    return [one.track for one in entries if one.play == laying.id and one.fate in (Fate.PLAYED, Fate.FACTOR)]


def _draft(plays: Plays, tracks: Sequence[Track], table: Table, now: Situation) -> Draft:
    reading = reading_of(tracks, table.pose)
    twins = {track.id for track in tracks if plays.ledger.is_twin(track)}
    # Where the reader had its doubts of the suit, that is what it got wrong.
    seen = tuple(
        replace(one, sure=False, rank_sure=one.rank_sure and not one.sure) if one.track in twins else one
        for one in reading.seen
    )
    return draft_of(replace(reading, seen=seen), now.setup.is_prime, plays.flipped)


def _drop(plays: Plays, laying: Laying, fate: Fate) -> Plays:
    return replace(plays, ledger=plays.ledger.marking(_laid(plays, laying), fate), laying=plays.previous, previous=None)


def _notice(fate: Fate, tracks: Sequence[Track], time: float) -> list[Order]:
    cards = tuple(track.card for track in tracks if track.card and track.is_known)
    return [Notice(fate, cards, time)] if cards else []


# The newest play


def _follow_laying(plays: Plays, table: Table, now: Situation) -> Step:
    """Until it stands, a play may be read better, put in another order, or taken away."""
    laying = plays.laying
    if laying is None:
        return plays, []
    is_entered = now.is_entered(laying.id)
    if laying.declared and not is_entered and not now.is_refused(laying.id):
        return replace(plays, laying=plays.previous, previous=None), []  # the players have undone it
    laying, laid = replace(laying, declared=laying.declared or is_entered), _laid(plays, laying)
    if _has_left(laying, laid):
        return _close_gone(replace(plays, laying=laying), laying, table, now)
    laying = replace(laying.watched(laid, table.time), gone=None)
    laying = laying if laying.declared else replace(laying, to_beat=now.cards_to_beat(laying.side))
    plays = replace(plays, laying=laying)
    if laying.waited >= t.SEEN_WHOLE and _is_gathered(laying, laid, plays.ledger):
        return declare(plays, table, now) if _is_put_aside(laid, plays.ledger) and not plays.by_tap else (plays, [])
    if laying.waited >= t.SEEN_WHOLE and _has_lost_factors(laying, laid) and laying.outlook(now)[0] != Verdict.FOUL:
        return (plays, []) if plays.by_tap else declare(plays, table, now)
    # With some of its cards gone, those that seem covered may have gone too.
    at_rest = (State.LYING, State.COVERED) if len(laid) >= len(laying.tracks) else (State.LYING,)
    is_at_rest = all(track.state in at_rest for track in laid)
    is_asked_about = now.is_waiting(laying.id) and len(laid) == len(laying.tracks) and not _is_clear(laying.draft)
    if not is_at_rest or not (laying.is_open(now) or is_asked_about) or _gist(laid) == _gist(laying.tracks):
        return plays, []
    draft = _draft(plays, laid, table, now)
    if not laying.declared or (_is_clear(draft) if is_asked_about else draft.text(True) != laying.draft.text(True)):
        taken = [one for one in laying.tracks if one.id not in plays.ledger.on_table]
        plays, orders = _reopen(plays, laying, laid, table, now)
        return plays, orders + _notice(Fate.TAKEN_BACK, taken, table.time)
    return replace(plays, laying=replace(laying, tracks=tuple(laid))), []


def _has_left(laying: Laying, laid: Sequence[Track]) -> bool:
    """What stays behind of it, and was never readable, was no card."""
    return not laid or (any(one.is_known for one in laying.tracks) and not any(one.card for one in laid))


def _is_gathered(laying: Laying, laid: Sequence[Track], ledger: Ledger) -> bool:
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


def _reopen(plays: Plays, laying: Laying, tracks: Sequence[Track], table: Table, now: Situation) -> Step:
    draft = _draft(plays, tracks, table, now).with_answers_of(now.drafts.get(laying.id) or laying.draft)
    orders: list[Order] = [Withdraw(laying.id)] * (laying.declared or now.is_refused(laying.id))
    if laying.declared or len(tracks) != len(laying.tracks):
        laying = replace(laying, still_since=table.time, waited=0)
    laying = replace(laying, tracks=tuple(tracks), draft=draft, declared=False)
    ledger = plays.ledger.with_play(laying.id, [one for one in tracks if one in table.tracks], draft)
    return replace(plays, laying=laying, ledger=ledger), orders


def _close_gone(plays: Plays, laying: Laying, table: Table, now: Situation, next_arm: Arm | None = None) -> Step:
    """Its cards have left the table. If that was before it stood, it was swept with the field, or taken back.

    `next_arm` is the one that has played since, if any.
    """
    closed = replace(plays, laying=None)
    if laying.doubt == IN_HAND and (laying.is_open(now) or now.is_waiting(laying.id)):
        return _drop(plays, laying, Fate.TAKEN_BACK), [Withdraw(laying.id)]
    if not laying.is_open(now):
        return closed, []
    last = [one.track for one in (*plays.ledger.gone, *plays.ledger.on_table.values()) if one.play == laying.id]
    by_another = whose_arm(now.setup, laying.side, _taker(last)) == Arm.OTHER
    field_went, (verdict, ends_trick) = sweeps.has_gone(plays.ledger, now, patient=False), laying.outlook(now)
    attempt, is_sure = replace(laying.attempt(now, table.time), stood=True), any(one.is_known for one in laying.tracks)
    if laying.wait(now, plays.delay) is None or verdict == Verdict.UNPLAYABLE:
        was_played, may_have_been = field_went and (by_another or laying.waited >= t.PAUSE), False
    else:
        was_played = field_went or ends_trick or by_another or (plays.by_tap and laying.waited >= t.LEAD_SECONDS)
        may_have_been = laying.waited >= t.MEANT
    if may_have_been and not was_played and verdict != Verdict.VALID:
        # A foul goes back to the hand whether it was played or not. It was, if the turn has passed on.
        gone = table.time if laying.gone is None else laying.gone
        if next_arm is None and table.time - gone < t.PAUSE:
            return replace(plays, laying=replace(laying, gone=gone)), []
        was_played = next_arm == Arm.OTHER
    if is_sure and (was_played or may_have_been):
        return closed, [Withdraw(laying.id), Submit(attempt if was_played else replace(attempt, doubt=GONE))]
    told = [] if laying.declared else _notice(Fate.TAKEN_BACK, laying.tracks, table.time)
    return _drop(plays, laying, Fate.TAKEN_BACK), [Withdraw(laying.id), *told]


def _taker(tracks: Sequence[Track]) -> float | None:
    """The side of the arm that took most of them."""
    return middle_side([one.toucher for one in tracks if one.toucher is not None])


def _declare_when_still(plays: Plays, table: Table, now: Situation) -> Step:
    laying = plays.laying
    if laying is None or laying.declared or laying.gone is not None:
        return plays, []
    still, wait = table.time - laying.still_since, laying.wait(now, plays.delay)
    if wait is not None and still >= wait and not plays.by_tap:
        return declare(plays, table, now)
    if wait is None and still >= t.PAUSE and now.refusal is None and laying.waited < t.REOPEN:
        offered = replace(plays, laying=replace(laying, waited=t.REOPEN))  # so that it is offered once
        return offered, [OfferLead(laying.attempt(now, table.time))]
    return plays, []


# New cards


def _know_old_cards(plays: Plays, table: Table, now: Situation) -> Step:
    """Accounts for the new tracks that are no new cards."""
    ledger = plays.ledger
    # Named cards go first, since a joker is known by the company that it keeps.
    for track in sorted(ledger.fresh(table), key=lambda one: one.card is None or one.card.is_joker):
        ledger = ledger.plus(filter(None, [ledger.recognise(track, now, table.time)]))
    unwatched = [one for one in ledger.fresh(table) if one.origin in (Origin.THERE_FIRST, Origin.UNSEEN)]
    ledger = ledger.plus(entered_unseen(unwatched, ledger, now)) if unwatched else ledger
    old = [one for one in ledger.fresh(table) if one.origin == Origin.THERE_FIRST]
    brief = [one for one in ledger.fresh(table) if one.state == State.MISSING and one.seen - one.arrived < t.MEANT]
    ledger = ledger.marking(brief, Fate.TAKEN_BACK).marking(old, Fate.OLD)
    orders = _notice(Fate.OLD, old, table.time) + _notice(Fate.TAKEN_BACK, brief, table.time)
    return replace(plays, ledger=ledger), orders


def _take_new_cards(plays: Plays, table: Table, now: Situation) -> Step:
    """One handful at a time, in the order in which they came."""
    waiting = handfuls(plays.ledger.fresh(table))
    if not waiting or not is_complete(handful := waiting[0], table):
        return plays, []
    laying, lain = plays.laying, table.time - handful[0].arrived
    laid = _laid(plays, laying) if laying else []
    if dropped := strays(handful, laid, plays.ledger, now):
        return _take_new_cards(replace(plays, ledger=plays.ledger.marking(dropped, Fate.STRAY)), table, now)
    later = [one for one in waiting[1:] if is_convincing(one, plays.ledger)]
    if laying and not (plays.by_tap and not laying.is_open(now)) and not _is_gathered(laying, laid, plays.ledger):
        continues = goes_on(laying, laid, handful, table, now, plays.flipped)
        if continues is None and later:
            handful, continues = (
                handful + later[0],
                goes_on(laying, laid, handful + later[0], table, now, plays.flipped),
            )
            handful = handful if continues else waiting[0]
        if continues:
            return _grow(plays, laying, handful, table, now)
        is_undecided = continues is None and not later and all(one.state != State.MISSING for one in handful)
        if is_undecided and lain < t.PAUSE:
            return plays, []
    # What may be no card at all does not close the play before it.
    is_early = lain < t.DOUBTFUL_WAIT or (laying is not None and not laying.declared and lain < t.PAUSE)
    if is_early and not later and not is_convincing(handful, plays.ledger):
        return plays, []
    return _take(plays, handful, table, now)


def _grow(plays: Plays, laying: Laying, handful: Sequence[Track], table: Table, now: Situation) -> Step:
    tracks = [*_laid(plays, laying), *handful, *played_again(handful, laying.id, plays.ledger, now)]
    side = side_of(handful) if laying.side is None else laying.side
    return _reopen(plays, replace(laying, side=side, grown=table.time, handled=table.time), tracks, table, now)


def _take(plays: Plays, handful: list[Track], table: Table, now: Situation) -> Step:
    """Begins a new play with these cards, once the last has been closed and any sweep recorded."""
    if len(handful) > MAX_PLAY:
        return replace(plays, ledger=plays.ledger.marking(handful, Fate.OLD)), _notice(Fate.OLD, handful, table.time)
    before, side = plays.laying, side_to_play(handful, now)
    if before and (closed := _close(plays, before, handful, table, now))[1]:
        return closed
    handful = handful + played_again(handful, "-", plays.ledger, now)
    draft = _draft(plays, handful, table, now)
    is_aside = sweeps.was_pushed_aside(plays.ledger, now, handful, draft, before.side if before else None)
    if (is_aside or sweeps.has_gone(plays.ledger, now, patient=False)) and (swept := _sweep(plays, table, now))[1]:
        return swept
    origins, came = {track.origin for track in handful}, max(track.arrived for track in handful)
    doubt = IN_HAND if Origin.GRIPPED in origins else UNSEEN if Origin.UNSEEN in origins else ""
    may_be_old = side is None and before is None and came - (plays.began or 0) < t.WARM_UP
    plays, play = plays.with_id()
    to_beat = now.cards_to_beat(side)
    laying = Laying(play, tuple(handful), draft, side, came, came, came, to_beat, doubt=doubt, may_be_old=may_be_old)
    previous = before if doubt or not is_convincing(handful, plays.ledger) else None
    ledger = plays.ledger.with_play(play, handful, draft)
    return replace(plays, laying=laying.watched(handful, table.time), previous=previous, ledger=ledger), []


def _close(plays: Plays, laying: Laying, handful: Sequence[Track], table: Table, now: Situation) -> Step:
    """The next play has come. Gives no orders if the one before it is settled already."""
    laid, side = _laid(plays, laying), side_of(handful)
    if laying.may_be_old and side is not None and not lies_on(handful, laid):
        return _drop(plays, laying, Fate.OLD), [Withdraw(laying.id), *_notice(Fate.OLD, laid, table.time)]
    if not laying.is_open(now):
        return plays, []
    if _has_left(laying, [one for one in laid if one.state != State.MISSING]):
        return _close_gone(plays, laying, table, now, whose_arm(now.setup, laying.side, side))
    if laying.doubt == IN_HAND:
        return _drop(plays, laying, Fate.TAKEN_BACK), [Withdraw(laying.id), *_notice(Fate.TAKEN_BACK, laid, table.time)]
    if not laying.is_short and laying.outlook(now)[0] != Verdict.UNPLAYABLE and not laying.declared:
        return declare(plays, table, now)
    # It does not fit the field. If the players go on from it, it was a lead; if from the field, it was put right.
    draft, arm = _draft(plays, handful, table, now), whose_arm(now.setup, laying.side, side)
    if arm != Arm.OTHER and now.fits(draft, side):
        return _drop(plays, laying, Fate.TAKEN_BACK), [Withdraw(laying.id), *_notice(Fate.TAKEN_BACK, laid, table.time)]
    attempt = replace(laying.attempt(now, table.time), stood=True)
    return replace(plays, laying=None), [Withdraw(laying.id), Submit(attempt)]


# Sweeps


def _notice_sweep(plays: Plays, table: Table, now: Situation) -> Step:
    (sweep, top), laying = plays.sweep, plays.laying
    if sweep and now.newest == sweep and not laying and sweeps.is_back(plays.ledger, top):
        return replace(plays, sweep=("", "")), [Withdraw(sweep)]
    if not sweeps.has_gone(plays.ledger, now, patient=True):
        return plays, []
    if laying and laying.is_open(now):
        if any(track.state != State.LYING for track in _laid(plays, laying)):
            return plays, []  # it may be on its way off with the field
        if not laying.declared and all(one.travelled > t.PUSHED for one in plays.ledger.of([laying.id])):
            return declare(plays, table, now)  # it went to the discards with the field
        if laying.declared:
            return _reopen(plays, laying, _laid(plays, laying), table, now)  # it was a lead, laid before the sweep
    return _sweep(plays, table, now)


def _sweep(plays: Plays, table: Table, now: Situation) -> Step:
    """Once for each field, so that one which the players undo stays undone."""
    top = sweeps.top_of_field(plays.ledger, now) or ""
    if top == plays.sweep[1]:
        return plays, []
    plays, move = plays.with_id()
    return replace(plays, sweep=(move, top)), [Submit(Attempt(Move(Kind.SWEEP, move, time=round(table.time, 2))))]
