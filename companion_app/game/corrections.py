"""Changes to moves that are in the game already, and what Undo would take back.

A correction to a play leaves every other move with its player. One that is about whose turn it was moves the
later moves on with the turn, and the session then says whose they have become.
"""

from dataclasses import dataclass, replace
from typing import Literal

from companion_app.game.draft import Draft
from companion_app.game.inference import Line, deciding_line
from companion_app.game.moves import Kind, Move
from companion_app.game.referee import Referee
from companion_app.game.timeline import Timeline


@dataclass(frozen=True)
class Undoable:
    """What Undo would take back."""

    kind: Literal["waiting", "refusal", "move", "exchange", "correction"]
    draft: Draft = Draft()  # noqa: RUF009  (frozen)
    line: Line | None = None  # of a refusal or a move
    number: int = 0  # of the move that was corrected, from 1


def undoable(referee: Referee) -> Undoable | None:
    """The newest play that still waits, or a refusal that is on show, or else the last change to the game."""
    timeline, change = referee.journal.timeline, referee.journal.last_change
    if referee.waiting:
        return Undoable("waiting", referee.waiting[-1].draft)
    if referee.refusal:
        return Undoable("refusal", Draft.from_play(referee.refusal.line.play), referee.refusal.line)
    if change is None:
        return None
    if [move.kind for move in change.added] == [Kind.EXCHANGE]:
        return Undoable("exchange")
    is_at_end = change.at + len(change.added) == len(timeline.moves)
    if is_at_end and len(change.added) > len(change.removed) and (lines := timeline.lines_at(len(timeline.moves) - 1)):
        line = deciding_line(lines)
        if line.move.id not in (move.id for move in change.removed) and (line.play or not change.removed):
            return Undoable("move", Draft.from_play(line.play), line)
    return Undoable("correction", number=change.at + 1)


def with_other_play(timeline: Timeline, stored: Move, move: Move) -> Timeline:
    """`move` has the id of the `stored` one."""
    if (stored.text, stored.seat) != (move.text, move.seat):
        move = replace(move, last=None, assumed=False)  # what was said about the hand was said about other cards
    after = timeline.changing(move)
    return after.with_owners_of(timeline) if move.seat == stored.seat else after


def without(timeline: Timeline, move: Move) -> Timeline:
    after = timeline.removing(move.id)
    # A pass that was inferred again at once could never be removed.
    return after if move.kind in (Kind.PASS, Kind.TIME_OUT, Kind.SWEEP) else after.with_owners_of(timeline)
