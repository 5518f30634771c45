"""Who may be out. A count is an estimate, since draws are not seen, so zero is only a hint.

A play that leaves a count at zero is settled by the Out key, or by what is played after it.
"""

from dataclasses import replace
from itertools import pairwise

from companion_app.game.inference import Line, cards_held
from companion_app.game.moves import Kind, Move
from companion_app.game.timeline import Timeline
from daifugo import InputError, Verdict

_NO_PROOF = (Kind.PASS, Kind.TIME_OUT)  # of holding cards: these are recorded for an empty chair too


def at_zero(timeline: Timeline) -> list[Line]:
    """Each seat's last play, if it left the count at zero and nobody has said what it really left. Oldest first."""
    latest: dict[int | None, Line] = {}
    for line in reversed(timeline.recent):
        if not line.inferred and line.move.kind not in _NO_PROOF and line.ruling.accepted:
            latest.setdefault(line.seat, line)
            if sum(seat is not None for seat in latest) == len(line.game.players) > 0:
                break
    return [line for line in reversed(latest.values()) if _may_be_last(line)]


def on_offer(timeline: Timeline) -> Line | None:
    """The play that the Out key is for. A player who has a place already needs none once play has gone on."""
    newest = next((line for line in reversed(timeline.recent) if line.play), None)
    unmarked = (line for line in reversed(at_zero(timeline)) if line.move.last is None)
    return next((line for line in unmarked if line is newest or _is_in(timeline, line)), None)


def is_over(timeline: Timeline) -> bool:
    """Beyond doubt. A game that a mere count has ended goes on if the players do."""
    return timeline.game.ranking is not None and not any(_ended_it(line) for line in at_zero(timeline))


def overrun(timeline: Timeline, seat: int | None) -> list[tuple[Line, Line]]:
    """A seat's plays that may have been its last, each with the next that it was given on a guess."""
    plays = [line for line in timeline.recent if line.seat == seat and line.play and line.ruling.accepted]
    return [(last, more) for last, more in pairwise(plays) if _may_be_last(last) and more.move.seat_in_doubt]


def with_cards_left(timeline: Timeline, move_id: str, left: int) -> Timeline:
    """The players' word on how many cards that play left: 0 if its maker is out."""
    at = timeline.position(move_id)
    line = next((line for line in timeline.lines_at(at) if line.play), None) if at is not None else None
    if line is None or at is None:
        raise InputError("that move is no longer in the game")
    if left:
        after = _marked(timeline, line, last=False, assumed=False).with_owners_of(timeline)
        return after.adding(Move(Kind.COUNT, seat=line.seat, numbers=(left,))) if left > 1 else after
    # If the table stops here, whoever reached zero earlier and has not played since went out first.
    said = assumed = _gone_out(timeline, line, assumed=False)
    for one in at_zero(timeline):
        if one.move.last is None and _is_in(timeline, one) and (timeline.position(one.move.id) or 0) < at:
            assumed = _gone_out(assumed, one, assumed=True)
    return assumed if assumed.game.ranking and len(assumed.misfits) <= len(said.misfits) else said


def assuming_out(timeline: Timeline, at_end: bool) -> Timeline:
    """For when nobody can tap the key. No game is ended on a guess until no more play can come."""
    has_draws = timeline.setup.variant.has_draws
    for move_id in [line.move.id for line in at_zero(timeline) if line.move.last is None]:
        line = next((line for line in at_zero(timeline) if line.move.id == move_id), None)
        # Without draws, the player has their place already.
        if line and (at_end or (has_draws and not _would_end_game(line))):
            timeline = _gone_out(timeline, line, assumed=has_draws)
    return timeline


def before_play(timeline: Timeline, move: Move) -> Timeline:
    """A player who plays again was not out, and a game that goes on had not ended."""
    is_clear = move.seat is not None and not move.seat_in_doubt
    gone = [line for line in reversed(at_zero(timeline)) if not _is_in(timeline, line)]
    for line in sorted(gone, key=lambda line: not (is_clear and line.seat == move.seat)):
        if (is_clear and line.seat == move.seat) or (timeline.game.ranking and _ended_it(line)):
            timeline = _marked(timeline, line, last=False, assumed=False).with_owners_of(timeline)
    return timeline


def with_play(timeline: Timeline, move: Move, seat: int | None) -> Timeline:
    """Adds a play by that seat, with what it says of those whose count is zero."""
    for line in [line for line in at_zero(timeline) if line.move.last is None and _is_in(timeline, line)]:
        if _would_end_game(line):
            timeline = _marked(timeline, line, last=False, assumed=False)
        elif line.seat == seat and move.seat is None and move.time is not None:
            move = replace(move, seat_in_doubt=True)  # only the turn says so, and the chair may be empty
    return timeline.adding(move)


def _gone_out(timeline: Timeline, line: Line, assumed: bool) -> Timeline:
    """The passes that were recorded for the empty chair go too, or they would fall to the next player."""
    since = timeline.position(line.move.id) or 0
    idle = [move for move, seat in timeline.owners(since) if seat == line.seat]
    timeline = _marked(_without_passes(timeline, idle), line, last=True, assumed=assumed)
    if not timeline.game.ranking:
        return timeline
    # So do those that the others made at a game that turns out to have been over.
    return _without_passes(timeline, [timeline.moves[at] for at in timeline.misfits if at > since])


def _without_passes(timeline: Timeline, moves: list[Move]) -> Timeline:
    for move in reversed(moves):
        if move.kind in _NO_PROOF:
            timeline = timeline.removing(move.id)
    return timeline


def _marked(timeline: Timeline, line: Line, last: bool, assumed: bool) -> Timeline:
    return timeline.changing(replace(timeline.find(line.move.id) or line.move, last=last, assumed=assumed))


def _is_in(timeline: Timeline, line: Line) -> bool:
    return timeline.game.standings.is_in(line.seat or 0)


def _ended_it(line: Line) -> bool:
    """Whether the game's end rests on a guess that this play was its maker's last."""
    return line.move.assumed or (line.move.last is None and line.game.ranking is not None)


def _would_end_game(line: Line) -> bool:
    """Whether nobody would be left to play on, if this play's maker were out."""
    return len(set(line.game.standings.remaining) - {line.seat}) < 2


def _may_be_last(line: Line) -> bool:
    stood = line.play is not None and line.ruling.verdict == Verdict.VALID
    is_open = line.move.last is None or line.move.assumed
    return stood and is_open and line.seat is not None and cards_held(line.game, line.seat) == 0
