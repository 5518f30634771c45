"""Saved games to and from the text records of `daifugo`."""

from contextlib import suppress
from datetime import datetime
from pathlib import Path

from companion_app.game.journal import Journal
from companion_app.game.moves import Kind, Move
from companion_app.game.setup import Setup, check_names
from companion_app.game.timeline import Timeline
from companion_app.storage.folders import unused_name
from companion_app.storage.games import Store
from daifugo import InputError, Record, Recount, Replay, Step, classic, prime, read_record, replay, write_record
from daifugo.records.replaying import went_out
from daifugo.seats import Resign


def record_of(timeline: Timeline) -> Record:
    """Moves that no longer fit are left out."""
    return Record(timeline.setup.start, tuple(line.event for line in timeline.lines if line.ruling.accepted))


def shared_text(timeline: Timeline) -> str:
    """Standard 数譜 if that tells the same game, or else the app's own record."""
    record = record_of(timeline)
    with suppress(InputError):
        plain = write_record(record, plain=True)
        again = replay(read_record(plain))
        if not again.fault and [step.ruling for step in again.steps] == [step.ruling for step in replay(record).steps]:
            return plain
    return write_record(record)


def export_game(timeline: Timeline, started: float, folder: Path) -> Path:
    """No file is ever written over."""
    text = write_record(record_of(timeline))
    try:
        folder.mkdir(parents=True, exist_ok=True)
        path = unused_name(folder, f"daifugo-{datetime.fromtimestamp(started):%Y-%m-%d}", ".txt")
        with path.open("x", encoding="utf-8") as file:
            file.write(text)
    except OSError as error:
        raise InputError("cannot write {path}: {cause}", path=folder, cause=error.strerror) from None
    return path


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
