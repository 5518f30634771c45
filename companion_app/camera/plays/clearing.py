"""Records a sweep once the field has gone, and takes it back if the field was only out of sight."""

from dataclasses import replace

from companion_app.camera.plays import sweeps
from companion_app.camera.plays import thresholds as t
from companion_app.camera.plays.newest import declare, reopen
from companion_app.camera.plays.situation import Situation
from companion_app.camera.plays.state import Plays, Step, laid_of
from companion_app.game.commands import Submit, Withdraw
from companion_app.game.moves import Kind, Move
from companion_app.game.referee import Attempt
from vision.track.tracks import State, Table


def notice_sweep(plays: Plays, table: Table, now: Situation) -> Step:
    (swept, top), laying = plays.sweep, plays.laying
    if swept and now.newest == swept and not laying and sweeps.is_back(plays.ledger, top):
        return replace(plays, sweep=("", "")), [Withdraw(swept)]
    if not sweeps.has_gone(plays.ledger, now, patient=True) or _was_swept(plays, now):
        return plays, []
    if laying and laying.is_open(now):
        if laying.gone is not None or any(track.state != State.LYING for track in laid_of(plays, laying)):
            return plays, []  # it may have gone with the field
        is_pushed = all(one.travelled > t.PUSHED for one in plays.ledger.of([laying.id]))
        if is_pushed and not laying.declared:
            return declare(plays, table, now)  # it went to the discards with the field
        if laying.declared and not is_pushed:
            return reopen(plays, laying, laid_of(plays, laying), table, now)  # it was a lead, laid before the sweep
    return sweep(plays, table, now)


def sweep(plays: Plays, table: Table, now: Situation) -> Step:
    if _was_swept(plays, now):
        return plays, []
    top, (plays, move) = sweeps.top_of_field(plays.ledger, now) or "", plays.with_id()
    return replace(plays, sweep=(move, top)), [Submit(Attempt(Move(Kind.SWEEP, move, time=round(table.time, 2))))]


def _was_swept(plays: Plays, now: Situation) -> bool:
    """Each field is swept once, so that a sweep which the players undo stays undone."""
    return (sweeps.top_of_field(plays.ledger, now) or "") == plays.sweep[1]
