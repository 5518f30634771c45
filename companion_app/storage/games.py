"""Games in SQLite: each is its set-up, a journal that only grows, and its result. docs/storage.md has the format."""

import json
import sqlite3
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass
from typing import TypeVar

from companion_app.storage.checking import checked
from companion_app.storage.database import Database
from companion_app.storage.folders import StorageError
from companion_app.storage.schemas import (
    StoredClock,
    StoredEntry,
    StoredResult,
    StoredSetup,
    StoredSplice,
    StoredUndo,
)

T = TypeVar("T")


@dataclass(frozen=True)
class Outcome:
    """What a game's journal comes to. It is stored with each entry, and could always be worked out again."""

    result: StoredResult
    primes_from: int  # the position of the first move that `primes` covers
    primes: Sequence[tuple[int, str, int]]  # each with its move's position and its player's name
    played: float | None  # when somebody last made a move; None for a record that was only imported


@dataclass(frozen=True)
class Listing:
    """One game in a list of them."""

    number: int
    started: float
    result: StoredResult | None  # None if it has not been worked out yet, or cannot be


class DamagedGameError(StorageError):
    """One game's rows make no sense. The other games are not affected."""


def damaged(number: int) -> DamagedGameError:
    return DamagedGameError("saved game {number} is damaged, and is left as it is", number=number)


class Store(Database):
    """The saved games."""

    NAME, TABLES = "games", ("games", "entries")
    MIGRATIONS = (
        (
            "CREATE TABLE games (id INTEGER PRIMARY KEY, started REAL NOT NULL, setup TEXT NOT NULL)",
            "CREATE TABLE entries (game INTEGER NOT NULL REFERENCES games, number INTEGER NOT NULL,"
            " entry TEXT NOT NULL, PRIMARY KEY (game, number))",
        ),
        (
            "CREATE TABLE results (game INTEGER PRIMARY KEY REFERENCES games, played REAL, result TEXT NOT NULL)",
            "CREATE TABLE primes (game INTEGER NOT NULL REFERENCES games, move INTEGER NOT NULL,"
            " player TEXT NOT NULL, value TEXT NOT NULL, PRIMARY KEY (game, move)) WITHOUT ROWID",
            "CREATE TABLE clocks (game INTEGER PRIMARY KEY REFERENCES games, clock TEXT NOT NULL)",
        ),
    )

    def add_game(self, setup: StoredSetup, first_entry: StoredEntry | None, outcome: Outcome) -> int:
        with self._transaction() as connection:
            # A rescued file may have entries whose game was lost. They must not become this game's.
            query = "SELECT max(coalesce((SELECT max(id) FROM games), 0), coalesce(max(game), 0)) + 1 FROM entries"
            [game] = connection.execute(query).fetchone()
            connection.execute("INSERT INTO games VALUES (?, ?, ?)", (game, time.time(), _text(setup)))
            if first_entry:
                connection.execute("INSERT INTO entries VALUES (?, 0, ?)", (game, _text(first_entry)))
            _put_outcome(connection, game, outcome)
        return int(game)

    def append(self, game: int, number: int, entry: StoredEntry, outcome: Outcome) -> None:
        """It is on the disk when this returns. `number` counts the game's entries from 0."""
        with self._transaction() as connection:
            connection.execute("INSERT INTO entries VALUES (?, ?, ?)", (game, number, _text(entry)))
            _put_outcome(connection, game, outcome)

    def load(self, game: int) -> tuple[StoredSetup, list[StoredEntry]]:
        with self._explained():
            setup = self._connection.execute("SELECT CAST(setup AS BLOB) FROM games WHERE id = ?", (game,)).fetchone()
            query = "SELECT number, CAST(entry AS BLOB) FROM entries WHERE game = ? ORDER BY number"
            rows = self._connection.execute(query, (game,)).fetchall()
        try:
            if setup is None or any(number != at for at, (number, _) in enumerate(rows)):
                raise ValueError("a row is missing")
            return checked(json.loads(setup[0]), StoredSetup), [_entry(json.loads(text)) for _, text in rows]
        except (ValueError, RecursionError) as error:
            raise damaged(game) from error

    # Results

    def listings(self, most: int = -1) -> list[Listing]:
        """Newest first; all of them by default."""
        query = "SELECT id, started, CAST(result AS BLOB) FROM games LEFT JOIN results ON game = id ORDER BY id DESC"
        with self._explained():
            rows = self._connection.execute(f"{query} LIMIT ?", (most,)).fetchall()
        return [
            Listing(number, started if isinstance(started, float) else 0, _readable(text, StoredResult))
            for number, started, text in rows
        ]

    def without_results(self) -> list[tuple[int, float]]:
        """The number and start of each game that was saved in format 1, or rescued, and not opened since."""
        query = "SELECT id, started FROM games WHERE id NOT IN (SELECT game FROM results) ORDER BY id DESC"
        with self._explained():
            return self._connection.execute(query).fetchall()

    def put_outcomes(self, outcomes: dict[int, Outcome]) -> None:
        """For games that have none. One that has been played on meanwhile has a newer one."""
        with self._transaction() as connection:
            for game, outcome in outcomes.items():
                if not connection.execute("SELECT 1 FROM results WHERE game = ?", (game,)).fetchone():
                    _put_outcome(connection, game, outcome)

    def last_played(self) -> tuple[int, StoredResult | None] | None:
        """The game in which a move was last made, or else the newest that is not damaged."""
        query = "SELECT game, CAST(result AS BLOB) FROM results ORDER BY played DESC NULLS LAST, game DESC LIMIT 1"
        with self._explained():
            row = self._connection.execute(query).fetchone()
        return row and (row[0], _readable(row[1], StoredResult))

    def primes(self) -> list[tuple[str, int]]:
        """Each prime that has stood in any game, once for each name that played it."""
        with self._explained():
            rows = self._connection.execute("SELECT DISTINCT player, value FROM primes")
            return [(name, int(value)) for name, value in rows]

    def largest_primes(self, other_than: int) -> dict[str, int]:
        """For each name, in the other games."""
        query = "SELECT player, max(printf('%03d', length(value)) || value) FROM primes WHERE game != ? GROUP BY player"
        with self._explained():
            return {name: int(value[3:]) for name, value in self._connection.execute(query, (other_than,))}

    # The clock

    def save_clock(self, game: int, clock: StoredClock) -> None:
        with self._explained():
            self._connection.execute("INSERT OR REPLACE INTO clocks VALUES (?, ?)", (game, _text(clock)))

    def load_clock(self, game: int) -> StoredClock | None:
        with self._explained():
            row = self._connection.execute("SELECT CAST(clock AS BLOB) FROM clocks WHERE game = ?", (game,)).fetchone()
        return _readable(row and row[0], StoredClock)


def _put_outcome(connection: sqlite3.Connection, game: int, outcome: Outcome) -> None:
    connection.execute("INSERT OR REPLACE INTO results VALUES (?, ?, ?)", (game, outcome.played, _text(outcome.result)))
    connection.execute("DELETE FROM primes WHERE game = ? AND move >= ?", (game, outcome.primes_from))
    rows = ((game, move, name, str(value)) for move, name, value in outcome.primes)
    connection.executemany("INSERT INTO primes VALUES (?, ?, ?, ?)", rows)


def _text(stored: StoredSetup | StoredEntry | StoredResult | StoredClock) -> str:
    return json.dumps(asdict(stored))


def _entry(data: object) -> StoredEntry:
    return checked(data, StoredUndo) if isinstance(data, dict) and "undo" in data else checked(data, StoredSplice)


def _readable(text: bytes | None, schema: type[T]) -> T | None:
    with suppress(ValueError, RecursionError):
        return checked(json.loads(text), schema) if text else None
    return None
