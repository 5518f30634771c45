"""Games in SQLite: each is its set-up, a journal that only grows, and its result. docs/storage.md has the format."""

import json
import sqlite3
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from functools import lru_cache
from typing import TypeVar

from companion_app.storage.checking import checked
from companion_app.storage.database import stored_time
from companion_app.storage.evenings import EVENING_TABLES, EveningTables
from companion_app.storage.folders import StorageError
from companion_app.storage.players import KEPT, PLAYER_TABLES, PlayerTables, Seat, put_seats
from companion_app.storage.schemas import (
    StoredClock,
    StoredEntry,
    StoredResult,
    StoredSetup,
    StoredSplice,
    StoredUndo,
)

T = TypeVar("T")
_LISTINGS = f"SELECT id, started, CAST(result AS BLOB) FROM games LEFT JOIN results ON game = id WHERE id {KEPT}"


@dataclass(frozen=True)
class Outcome:
    """What a game's journal comes to. It is stored with each entry, and could always be worked out again."""

    result: StoredResult
    primes_from: int  # the position of the first move that `primes` covers
    primes: Sequence[tuple[int, str, int]]  # each with its move's position and its player's name
    played: float | None  # when somebody last made a move; None for a record that was only imported
    seats: Sequence[Seat]


@dataclass(frozen=True)
class Listing:
    """One game in a list of them."""

    number: int
    started: float
    result: StoredResult | None  # None if it has not been worked out yet, or cannot be


@dataclass(frozen=True)
class Laid:
    """A number that was played, whatever its ruling."""

    move: int  # its position
    number: str
    cards: str  # the play, in its game's notation
    count: int  # of the cards that spell the number


@dataclass(frozen=True)
class LaidPrime:
    """A prime that stood, with who laid it and in which game."""

    game: int
    started: float
    player: str
    laid: Laid


class DamagedGameError(StorageError):
    """One game's rows make no sense. The other games are not affected."""


def damaged(number: int) -> DamagedGameError:
    return DamagedGameError("saved game {number} is damaged, and is left as it is", number=number)


class Store(PlayerTables, EveningTables):
    """The saved games, with their players and evenings."""

    NAME, TABLES = "games", ("games", "entries")
    LATER_TABLES = ("players", "seats", "evenings", "members", "entered", "openings")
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
        (
            "CREATE TABLE plays (game INTEGER NOT NULL REFERENCES games, move INTEGER NOT NULL, number TEXT NOT NULL,"
            " cards TEXT NOT NULL, count INTEGER NOT NULL, PRIMARY KEY (game, move)) WITHOUT ROWID",
            "CREATE INDEX plays_by_number ON plays (number)",
            "CREATE TABLE indexed (game INTEGER PRIMARY KEY REFERENCES games)",
            "CREATE TABLE deleted (game INTEGER PRIMARY KEY, time REAL NOT NULL)",
        ),
        (
            *PLAYER_TABLES,
            *EVENING_TABLES,
            "CREATE TABLE openings (game INTEGER NOT NULL UNIQUE REFERENCES games, hands TEXT NOT NULL)",
        ),
    )

    def add_game(self, setup: StoredSetup, first_entry: StoredEntry | None, outcome: Outcome) -> int:
        with self._transaction() as connection:
            # A rescued file may have entries whose game was lost. They must not become this game's.
            # Nor is a deleted game's number used again, as another copy of the app may still have it open.
            queries = (
                "SELECT max(id) FROM games",
                *(f"SELECT max(game) FROM {of}" for of in ("entries", "seats", "deleted")),
            )
            game = 1 + max(connection.execute(query).fetchone()[0] or 0 for query in queries)
            connection.execute("INSERT INTO games VALUES (?, ?, ?)", (game, time.time(), _text(setup)))
            if first_entry:
                connection.execute("INSERT INTO entries VALUES (?, 0, ?)", (game, _text(first_entry)))
            _put_outcome(connection, game, outcome)
        return int(game)

    def append(self, game: int, number: int, entry: StoredEntry, outcome: Outcome) -> None:
        """It is on the disk when this returns. `number` counts the game's entries from 0.

        A game that was deleted while it was being played comes back.
        """
        with self._transaction() as connection:
            if not connection.execute("SELECT 1 FROM games WHERE id = ?", (game,)).fetchone():
                raise StorageError("this game has been deleted")
            connection.execute("DELETE FROM deleted WHERE game = ?", (game,))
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

    def started(self, game: int) -> float:
        with self._explained():
            row = self._connection.execute("SELECT started FROM games WHERE id = ?", (game,)).fetchone()
        return stored_time(row and row[0])

    # Results

    def listings(self, most: int = -1) -> list[Listing]:
        """Newest first; all of them by default."""
        return self._listings("ORDER BY id DESC LIMIT ?", most)

    def _listings(self, clauses: str, value: object) -> list[Listing]:
        with self._explained():
            rows = self._connection.execute(f"{_LISTINGS} {clauses}", (value,)).fetchall()
        return [Listing(number, stored_time(started), _readable(text, StoredResult)) for number, started, text in rows]

    def without_results(self) -> list[tuple[int, float]]:
        """The number and start of each game that was saved in an earlier format, or rescued, and not read since."""
        query = "SELECT id, started FROM games WHERE id NOT IN (SELECT game FROM results WHERE series NOT NULL)"
        with self._explained():
            return self._connection.execute(query).fetchall()

    def put_outcomes(self, outcomes: dict[int, Outcome]) -> None:
        """For games that have none. One that has been played on meanwhile has a newer one."""
        with self._transaction() as connection:
            for game, outcome in outcomes.items():
                old = connection.execute("SELECT series, played FROM results WHERE game = ?", (game,)).fetchone()
                if old is None or old[0] is None:
                    _put_outcome(connection, game, replace(outcome, played=old[1]) if old else outcome)

    def last_played(self) -> tuple[int, StoredResult | None] | None:
        """The game in which a move was last made, or else the newest that is not damaged."""
        query = f"SELECT game, CAST(result AS BLOB) FROM results WHERE game {KEPT}"
        with self._explained():
            row = self._connection.execute(f"{query} ORDER BY played DESC NULLS LAST, game DESC LIMIT 1").fetchone()
        return row and (row[0], _readable(row[1], StoredResult))

    def primes(self) -> list[tuple[str, int]]:
        """Each prime that has stood in any game, once for each name that played it."""
        with self._explained():
            rows = self._connection.execute(f"SELECT DISTINCT player, value FROM primes WHERE game {KEPT}")
            return [(name, int(value)) for name, value in rows]

    def largest_primes(self, other_than: int) -> dict[str, int]:
        """For each name, in the other games."""
        query = "SELECT player, max(printf('%03d', length(value)) || value) FROM primes"
        query += f" WHERE game != ? AND game {KEPT} GROUP BY player"
        with self._explained():
            return {name: int(value[3:]) for name, value in self._connection.execute(query, (other_than,))}

    # The index of plays, which is made when it is needed so that a move does not wait for it

    def unindexed(self) -> list[Listing]:
        """Newest first."""
        return self._listings("AND id NOT IN (SELECT game FROM indexed) ORDER BY id DESC LIMIT ?", -1)

    def put_plays(self, games: Mapping[int, tuple[int | None, Sequence[Laid]]]) -> None:
        """Each with how many entries its plays were read from, so that a game which has gone on is read again."""
        with self._transaction() as connection:
            for game, (entries, plays) in games.items():
                [count] = connection.execute("SELECT count(*) FROM entries WHERE game = ?", (game,)).fetchone()
                if entries in (None, count):
                    connection.execute("DELETE FROM plays WHERE game = ?", (game,))
                    rows = ((game, one.move, one.number, one.cards, one.count) for one in plays)
                    connection.executemany("INSERT INTO plays VALUES (?, ?, ?, ?, ?)", rows)
                    connection.execute("INSERT OR IGNORE INTO indexed VALUES (?)", (game,))

    def games_with(self, number: str) -> dict[int, int]:
        """The games in which it was played, each with the position of the first such move."""
        with self._explained():
            query = "SELECT game, min(move) FROM plays WHERE number = ? GROUP BY game"
            return dict(self._connection.execute(query, (number,)))

    def first_primes(self) -> list[tuple[LaidPrime, int]]:
        """Each name's first play of each prime with each count of cards, oldest first, and how often it was laid."""
        # Beside min(), SQLite takes the other columns from the row that has the least.
        query = (
            "SELECT min(game * 1000000 + move) AS first, count(*), game, started, player, move, number, cards, count"
            f" FROM primes JOIN plays USING (game, move) JOIN games ON id = game WHERE game {KEPT} AND number = value"
            " GROUP BY number, count, player ORDER BY first"
        )
        with self._explained():
            rows = self._connection.execute(query).fetchall()
        return [
            (LaidPrime(game, stored_time(at), name, Laid(*laid)), times) for _, times, game, at, name, *laid in rows
        ]

    # Deleting

    def delete(self, game: int) -> None:
        """It leaves every list and total at once. Its rows stay until `erase_deleted`."""
        with self._transaction() as connection:
            connection.execute("INSERT OR REPLACE INTO deleted VALUES (?, ?)", (game, time.time()))

    def restore(self, game: int) -> None:
        with self._transaction() as connection:
            connection.execute("DELETE FROM deleted WHERE game IN (SELECT id FROM games WHERE id = ?)", (game,))

    def erase_deleted(self, before: float) -> None:
        """Of the games that were deleted before that time, only the numbers are kept."""
        query = "SELECT game FROM deleted JOIN games ON id = game WHERE time < ?"
        with self._explained():
            if not self._connection.execute(query, (before,)).fetchone():
                return  # without waiting for the lock
        with self._transaction() as connection:
            games = connection.execute(query, (before,)).fetchall()
            for table in ("entries", "results", "primes", "plays", "indexed", "clocks", "seats", "openings"):
                connection.executemany(f"DELETE FROM {table} WHERE game = ?", games)
            connection.executemany("DELETE FROM games WHERE id = ?", games)

    # Opening hands

    def save_openings(self, game: int, hands: Sequence[str]) -> None:
        """The ranks of each seat's, or nothing for one that was not given."""
        with self._explained():
            self._connection.execute("INSERT OR REPLACE INTO openings VALUES (?, ?)", (game, json.dumps(list(hands))))

    def load_openings(self, game: int) -> tuple[str, ...]:
        with self._explained():
            row = self._connection.execute(
                "SELECT CAST(hands AS BLOB) FROM openings WHERE game = ?", (game,)
            ).fetchone()
        return _readable(row and row[0], tuple[str, ...]) or ()

    # The clock

    def save_clock(self, game: int, clock: StoredClock) -> None:
        with self._explained():
            self._connection.execute("INSERT OR REPLACE INTO clocks VALUES (?, ?)", (game, _text(clock)))

    def load_clock(self, game: int) -> StoredClock | None:
        with self._explained():
            row = self._connection.execute("SELECT CAST(clock AS BLOB) FROM clocks WHERE game = ?", (game,)).fetchone()
        return _readable(row and row[0], StoredClock)


def _put_outcome(connection: sqlite3.Connection, game: int, outcome: Outcome) -> None:
    today = put_seats(connection, game, outcome.seats)
    result = replace(outcome.result, players=tuple(today.values()))
    row = game, outcome.played, _text(result), result.series
    connection.execute("INSERT OR REPLACE INTO results VALUES (?, ?, ?, ?)", row)
    connection.execute("DELETE FROM indexed WHERE game = ?", (game,))
    connection.execute("DELETE FROM primes WHERE game = ? AND move >= ?", (game, outcome.primes_from))
    rows = ((game, move, today[name], str(value)) for move, name, value in outcome.primes)
    connection.executemany("INSERT INTO primes VALUES (?, ?, ?, ?)", rows)


def _text(stored: StoredSetup | StoredEntry | StoredResult | StoredClock) -> str:
    return json.dumps(asdict(stored))


def _entry(data: object) -> StoredEntry:
    return checked(data, StoredUndo) if isinstance(data, dict) and "undo" in data else checked(data, StoredSplice)


@lru_cache(maxsize=2**15)  # a search goes through every game's result at each keystroke
def _readable(text: bytes | None, schema: type[T]) -> T | None:
    with suppress(ValueError, RecursionError):
        return checked(json.loads(text), schema) if text else None
    return None
