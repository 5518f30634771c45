"""Saved games to and from the text records of `daifugo`."""

from companion_app.game.journal import Journal
from companion_app.game.moves import Kind, Move
from companion_app.game.setup import Setup, check_names
from companion_app.game.timeline import Timeline
from companion_app.storage.games import Store
from daifugo import Record, Recount, Replay, Step, classic, prime, replay
from daifugo.records.replaying import went_out
from daifugo.seats import Resign


def record_of(timeline: Timeline) -> Record:
    """Moves that no longer fit are left out."""
    return Record(timeline.setup.start, tuple(line.event for line in timeline.lines if line.ruling.accepted))


def timeline_of(record: Record, setup: Setup) -> Timeline:
    """For a record that replays with no fault."""
    return Timeline(setup).spliced(0, 0, [_move_of(step) for step in replay(record).steps])


def import_game(store: Store, record: Record, replayed: Replay) -> Journal:
    """For a record that replays with no fault."""
    check_names(record.start.players)
    return Journal.begin(store, Setup(record.start), [_move_of(step) for step in replayed.steps])


def _move_of(step: Step) -> Move:
    match event := step.event:
        case prime.Lay() | classic.Lay():
            drawn = event.drawn if isinstance(event, prime.Lay) else None
            last = went_out(step) or None
            return Move(Kind.PLAY, seat=event.seat, text=str(event.play or ""), drawn=drawn, last=last)
        case prime.Draw():
            return Move(Kind.DRAW, seat=event.seat, drawn=event.card)
        case prime.Return():
            return Move(Kind.ANSWER, text=event.cards)
        case classic.Answer():
            return Move(Kind.ANSWER, text=event.ranks, numbers=event.numbers)
        case Recount():
            return Move(Kind.COUNT, seat=event.seat, numbers=(event.count,))
        case Resign():
            return Move(Kind.RESIGN, seat=step.seat)
        case prime.Elapse():
            return Move(Kind.WAIT, time=event.seconds)
    return Move(Kind.TIME_OUT if isinstance(event, prime.TimeOut) else Kind.PASS, seat=event.seat)
