"""Cards that have just come: they are old, or no cards, or more of the newest play, or the next play."""

from collections.abc import Sequence
from dataclasses import replace

from companion_app.camera.plays import sweeps
from companion_app.camera.plays import thresholds as t
from companion_app.camera.plays.clearing import sweep
from companion_app.camera.plays.continuing import goes_on
from companion_app.camera.plays.handfuls import (
    handfuls,
    is_complete,
    is_convincing,
    lies_on,
    played_again,
    side_of,
    side_to_play,
    strays,
)
from companion_app.camera.plays.laying import Laying
from companion_app.camera.plays.newest import (
    close_gone,
    declare,
    has_left,
    is_gathered,
    reopen,
)
from companion_app.camera.plays.orders import Fate
from companion_app.camera.plays.seats import Whose, whose_arm
from companion_app.camera.plays.situation import Situation
from companion_app.camera.plays.state import Plays, Step, drop, laid_of, notice, read_draft
from companion_app.camera.plays.typed import entered_unseen
from companion_app.game.commands import Submit, Withdraw
from companion_app.game.questions import IN_HAND, UNSEEN
from daifugo import Verdict
from daifugo.cards import MAX_PLAY
from vision.track.tracks import Origin, State, Table, Track


def know_old_cards(plays: Plays, table: Table, now: Situation) -> Step:
    """Accounts for the new tracks that are no new cards."""
    ledger = plays.ledger
    # Named cards go first, since a joker is known by the company that it keeps.
    for track in sorted(ledger.fresh(table), key=lambda one: one.card is None or one.card.is_joker):
        ledger = ledger.plus(filter(None, [ledger.recognise(track, now, table.time)]))
    unwatched = [one for one in ledger.fresh(table) if one.origin in (Origin.THERE_FIRST, Origin.UNSEEN)]
    ledger = ledger.plus(entered_unseen(unwatched, ledger, now)) if unwatched else ledger
    old = [one for one in ledger.fresh(table) if one.origin == Origin.THERE_FIRST]
    missing = (one for one in ledger.fresh(table) if one.state == State.MISSING)
    brief = [one for one in missing if max(one.seen, one.touched) - one.arrived < t.MEANT]
    ledger = ledger.marking(brief, Fate.TAKEN_BACK).marking(old, Fate.OLD)
    orders = notice(Fate.OLD, old, table.time) + notice(Fate.TAKEN_BACK, brief, table.time)
    return replace(plays, ledger=ledger), orders


def take_cards_laid_again(plays: Plays, table: Table, now: Situation) -> Step:
    """An old card that came back with the newest play may show only once the hand has left it."""
    laying = plays.laying
    if laying is None or laying.declared or laying.gone is not None:
        return plays, []
    laid = laid_of(plays, laying)
    again = played_again(laid, laying.id, plays.ledger, now) if table.time - laying.grown < t.MEANT else []
    return reopen(plays, laying, laid + again, table, now) if again else (plays, [])


def take_new_cards(plays: Plays, table: Table, now: Situation) -> Step:
    """One handful at a time, in the order in which they came."""
    waiting = handfuls(plays.ledger.fresh(table))
    if not waiting or not is_complete(handful := waiting[0], table):
        return plays, []
    laying, lain = plays.laying, table.time - handful[0].arrived
    laid = laid_of(plays, laying) if laying else []
    if dropped := strays(handful, laid, plays.ledger, now):
        return take_new_cards(replace(plays, ledger=plays.ledger.marking(dropped, Fate.STRAY)), table, now)
    later = [one for one in waiting[1:] if is_convincing(one, plays.ledger)]
    if laying and _may_grow(plays, laying, now) and not is_gathered(laying, laid, plays.ledger):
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
    return take(plays, handful, table, now)


def _may_grow(plays: Plays, laying: Laying, now: Situation) -> bool:
    """A ruling is final if it was tapped for, or once its cards have been picked up."""
    return laying.is_open(now) or not (plays.by_tap or all(one.came_back for one in plays.ledger.of([laying.id])))


def _grow(plays: Plays, laying: Laying, handful: Sequence[Track], table: Table, now: Situation) -> Step:
    tracks = [*laid_of(plays, laying), *handful, *played_again(handful, laying.id, plays.ledger, now)]
    draft, ruled = read_draft(plays, tracks, table, now), now.line_of(laying.id) and now.drafts.get(laying.id)
    if ruled and [(one.card, one.sign) for one in draft.slots] == [(one.card, one.sign) for one in ruled.slots]:
        # A card that the players had to name has been made out at last.
        ledger = plays.ledger.with_play(laying.id, tracks, draft)
        return replace(plays, laying=replace(laying, tracks=tuple(tracks), draft=draft), ledger=ledger), []
    side = side_of(handful) if laying.side is None else laying.side
    return reopen(plays, replace(laying, side=side, grown=table.time, handled=table.time), tracks, table, now)


def take(plays: Plays, handful: list[Track], table: Table, now: Situation) -> Step:
    """Begins a new play with these cards, once the last has been closed and any sweep recorded."""
    if len(handful) > MAX_PLAY:
        return replace(plays, ledger=plays.ledger.marking(handful, Fate.OLD)), notice(Fate.OLD, handful, table.time)
    before, side = plays.laying, side_to_play(handful, now)
    if before and (closed := _close(plays, before, handful, table, now))[1]:
        return closed
    handful = handful + played_again(handful, "-", plays.ledger, now)
    draft = read_draft(plays, handful, table, now)
    is_aside = sweeps.was_pushed_aside(plays.ledger, now, handful, draft, before.side if before else None)
    if (is_aside or sweeps.has_gone(plays.ledger, now, patient=False)) and (swept := sweep(plays, table, now))[1]:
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
    laid, side = laid_of(plays, laying), side_of(handful)
    if laying.may_be_old and side is not None and not lies_on(handful, laid):
        return drop(plays, laying, Fate.OLD), [Withdraw(laying.id), *notice(Fate.OLD, laid, table.time)]
    if not laying.is_open(now):
        return plays, []
    if has_left(laying, [one for one in laid if one.state != State.MISSING]):
        return close_gone(plays, laying, table, now, whose_arm(now.setup, laying.side, side))
    if laying.doubt == IN_HAND and any(one.toucher is not None or one.state == State.HELD for one in laid):
        return drop(plays, laying, Fate.TAKEN_BACK), [Withdraw(laying.id), *notice(Fate.TAKEN_BACK, laid, table.time)]
    if not laying.is_short and laying.outlook(now)[0] != Verdict.UNPLAYABLE and not laying.declared:
        return declare(plays, table, now)
    # It does not fit the field. If the players go on from it, it was a lead; if from the field, it was put right.
    draft, arm = read_draft(plays, handful, table, now), whose_arm(now.setup, laying.side, side)
    if arm != Whose.OTHER and now.fits(draft, side):
        return drop(plays, laying, Fate.TAKEN_BACK), [Withdraw(laying.id), *notice(Fate.TAKEN_BACK, laid, table.time)]
    attempt = replace(laying.attempt(now, table.time), stood=True)
    # A sweep that follows would wipe its refusal off the screen.
    told = notice(Fate.TAKEN_BACK, laid, table.time) if now.is_no_play(laying.draft) else []
    return replace(plays, laying=None), [Withdraw(laying.id), Submit(attempt), *told]
