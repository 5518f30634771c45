"""Past games: listing them, records in and out, the primes that players have met, and a series' standings."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from companion_app.game.inference import Line
from companion_app.game.journal import Journal
from companion_app.game.moves import Kind, Move
from companion_app.game.setup import Setup
from companion_app.present.words.rulings import fault_text
from companion_app.storage.database import StorageError, unused_name
from companion_app.storage.games import Store
from companion_app.storage.records import read_record_bytes
from daifugo import InputError, Record, Recount, Step, classic, prime, read_record, replay, write_record
from daifugo.prime.numbers import is_prime
from daifugo.records.record import Game
from daifugo.records.replaying import went_out


@dataclass(frozen=True)
class PastGame:
    number: int
    started: datetime
    setup: Setup
    lines: tuple[Line, ...]
    game: Game


def past_games(store: Store) -> Iterator[PastGame]:
    """Newest first. One that is damaged does not hide the others."""
    for number, started in store.games():
        with suppress(StorageError):
            journal = Journal(store, number)
            yield PastGame(number, datetime.fromtimestamp(started), journal.setup, journal.lines, journal.game)


def export_game(past: PastGame, folder: Path) -> Path:
    """Moves that no longer fit are left out. No file is ever written over."""
    events = tuple(line.event for line in past.lines if line.ruling.accepted)
    text = write_record(Record(past.setup.start, events))
    try:
        folder.mkdir(parents=True, exist_ok=True)
        path = unused_name(folder, f"daifugo-{past.started:%Y-%m-%d}", ".txt")
        with path.open("x", encoding="utf-8") as file:
            file.write(text)
    except OSError as error:
        raise InputError("cannot write {path}: {cause}", path=folder, cause=error.strerror) from None
    return path


def import_game(store: Store, path: Path) -> Journal:
    """The whole record or none of it."""
    record = read_record(read_record_bytes(path))
    result = replay(record)
    if result.fault:
        step = result.steps[-1]
        cause = fault_text(result.fault, step.ruling)
        raise InputError("line {line}, move {move}: {cause}", line=step.line, move=step.move, cause=cause)
    return Journal.begin(store, Setup(record.start), [_move_of(step) for step in result.steps])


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
        case prime.Elapse():
            return Move(Kind.WAIT, time=event.seconds)
    return Move(Kind.TIME_OUT if isinstance(event, prime.TimeOut) else Kind.PASS, seat=event.seat)


def primes_played(lines: Iterable[Line]) -> Iterator[tuple[str, int]]:
    """Each prime that stood, with its player's name."""
    for line in lines:
        value = line.ruling.value
        if line.play and line.ruling.reason is None and line.seat is not None and value and is_prime(value):
            yield line.game.players[line.seat], value


def primes_met(games: Iterable[PastGame]) -> dict[str, list[int]]:
    """For each name, largest first."""
    met: dict[str, set[int]] = {}
    for name, value in (pair for past in games if past.setup.seated for pair in primes_played(past.lines)):
        met.setdefault(name, set()).add(value)
    return {name: sorted(values, reverse=True) for name, values in met.items()}


def series_points(games: Iterable[PastGame], series: str) -> tuple[int, Counter[str]]:
    """How many of its games have ended, and a point for each player that a name has beaten in them."""
    ended = [past.game for past in games if past.setup.series == series and past.game.ranking]
    points: Counter[str] = Counter()
    for game in ended:
        points.update({game.players[seat]: len(game.players) - place for seat, place in game.places.items()})
    return len(ended), points
