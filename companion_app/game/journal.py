"""A game as it is stored: a journal of changes to its list of moves, which only grows."""

import time
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from companion_app.game.inference import Line
from companion_app.game.moves import Move
from companion_app.game.setup import Setup
from companion_app.game.timeline import Timeline
from companion_app.storage.database import ConflictError
from companion_app.storage.folders import StorageError
from companion_app.storage.games import Outcome, Store, damaged
from companion_app.storage.players import Seat
from companion_app.storage.schemas import StoredClock, StoredEntry, StoredResult, StoredSplice, StoredUndo
from daifugo import Effect, Ruling, Verdict
from daifugo.records.record import Game

_NOT_PRIME = {Effect.CUT, Effect.REVOLUTION, Effect.COUNTER_REVOLUTION}  # 57 and 1729


@dataclass(frozen=True)
class Change:
    """One entry that Undo can reverse, with those before it."""

    at: int
    added: tuple[Move, ...]
    removed: tuple[Move, ...]
    before: "Change | None" = None

    def __repr__(self) -> str:
        return f"Change(at={self.at})"  # the chain may be thousands long


class Journal:
    """The stored game. A change is on the disk before it takes effect, or else `StorageError` is raised."""

    def __init__(self, store: Store, setup: Setup) -> None:
        """A new game, which is stored with its first move."""
        self._store = store
        self.number: int | None = None
        self.timeline = Timeline(setup)
        self.last_change: Change | None = None
        self.revision = 0  # how many entries there are; an undo is one too

    @staticmethod
    def begin(store: Store, setup: Setup, imported: Sequence[Move] = ()) -> "Journal":
        """A new game, stored at once."""
        journal = Journal(store, setup)
        timeline, entry = journal.timeline.spliced(0, 0, imported), _splice(0, 0, imported) if imported else None
        return Journal.open(store, store.add_game(setup.stored(), entry, outcome_of(timeline, 0, played=None)))

    @staticmethod
    def open(store: Store, number: int) -> "Journal":
        (setup, entries), names = store.load(number), store.names_in(number)
        try:
            journal, moves = Journal(store, Setup.from_stored(setup).renamed(names)), tuple[Move, ...]()
            for entry in entries:
                moves = journal._follow(entry, moves)
            journal.number, journal.timeline = number, journal.timeline.spliced(0, 0, moves)
        except (LookupError, TypeError, ValueError) as error:
            raise damaged(number) from error
        return journal

    @property
    def setup(self) -> Setup:
        return self.timeline.setup

    @property
    def moves(self) -> tuple[Move, ...]:
        return self.timeline.moves

    @property
    def lines(self) -> tuple[Line, ...]:
        return self.timeline.lines

    @property
    def game(self) -> Game:
        return self.timeline.game

    def commit(self, timeline: Timeline) -> None:
        """All that differs becomes one entry, so one Undo takes it all back."""
        at = timeline.parts_from(self.timeline)
        old, new = self.moves[at:], timeline.moves[at:]
        while old and new and old[-1] == new[-1]:
            old, new = old[:-1], new[:-1]
        if old or new:
            self._write(_splice(at, len(old), new), timeline, at)

    def undo(self) -> None:
        if change := self.last_change:
            self._write(StoredUndo(), self.timeline.spliced(change.at, len(change.added), change.removed), change.at)

    def retract(self, move_id: str) -> None:
        """Takes back a move of the camera's, if possible so that no later Undo brings it back."""
        while (change := self.last_change) and _is_about(change, move_id):
            self.undo()
        if self.timeline.find(move_id):
            self.commit(self.timeline.removing(move_id).with_owners_of(self.timeline))

    def load_clock(self) -> StoredClock | None:
        return None if self.number is None else self._store.load_clock(self.number)

    def save_clock(self, clock: StoredClock) -> None:
        if self.number is not None:
            with suppress(StorageError):  # at worst a player gains some seconds
                self._store.save_clock(self.number, clock)

    def _write(self, entry: StoredEntry, timeline: Timeline, since: int) -> None:
        outcome = outcome_of(timeline, since, played=time.time())
        if self.number is None:
            self.number = self._store.add_game(self.setup.stored(), entry, outcome)
        else:
            try:
                self._store.append(self.number, self.revision, entry, outcome)
            except ConflictError:
                vars(self).update(vars(Journal.open(self._store, self.number)))
                raise
        self._follow(entry, self.moves)
        self.timeline = timeline

    def _follow(self, entry: StoredEntry, moves: tuple[Move, ...]) -> tuple[Move, ...]:
        """Notes the entry, and gives the moves after it."""
        self.revision += 1
        if isinstance(entry, StoredSplice):
            at, count, added = entry.at, entry.removed, tuple(map(Move.from_stored, entry.moves))
            if not 0 <= at <= at + count <= len(moves):
                raise ValueError("an entry lies outside the game")
            self.last_change = Change(at, added, moves[at : at + count], self.last_change)
        elif change := self.last_change:
            at, count, added, self.last_change = change.at, len(change.added), change.removed, change.before
        else:
            raise ValueError("there is nothing to undo")
        return moves[:at] + added + moves[at + count :]


def _splice(at: int, removed: int, moves: Sequence[Move]) -> StoredSplice:
    return StoredSplice(at, removed, tuple(move.stored() for move in moves))


def _is_about(change: Change, move_id: str) -> bool:
    """Whether it added that move, or changed nothing else."""
    added, removed = ({move.id for move in moves} for moves in (change.added, change.removed))
    return move_id in added and (added - removed == {move_id} or added == removed == {move_id})


def outcome_of(timeline: Timeline, since: int, played: float | None) -> Outcome:
    """`since` is the position of the first move that may have changed."""
    setup, primes = timeline.setup, list[tuple[int, str, int]]()
    for at in range(since, len(timeline.moves) if setup.seated else 0):
        primes += [
            (at, setup.names[line.seat or 0], value) for line in timeline.lines_at(at) if (value := prime_of(line))
        ]
    name, ranking = setup.variant.name, timeline.game.ranking
    result = StoredResult(name, setup.names, ranking, len(timeline.moves), setup.series, setup.in_window)
    return Outcome(result, since, primes, played, seats_of(timeline))


def seats_of(timeline: Timeline) -> tuple[Seat, ...]:
    ranking, names = timeline.game.ranking, timeline.setup.names
    fouls = Counter(line.seat for line in timeline.lines if _is_foul(line.ruling))
    return tuple(Seat(name, ranking.index(at) + 1 if ranking else None, fouls[at]) for at, name in enumerate(names))


def _is_foul(ruling: Ruling) -> bool:
    return ruling.verdict == Verdict.FOUL or Effect.FORBIDDEN_FINISH in ruling.effects


def prime_of(line: Line) -> int | None:
    """Its number, if it stood as a prime."""
    ruling, is_composite = line.ruling, bool(getattr(line.play, "factors", ()))
    stood = line.play is not None and ruling.verdict == Verdict.VALID and _NOT_PRIME.isdisjoint(ruling.effects)
    return ruling.value if stood and not is_composite else None
