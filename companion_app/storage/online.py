"""The online game's logins, rooms, games and logs. docs/storage.md has the format."""

import json
import sqlite3
from collections.abc import Iterable
from pathlib import Path
from typing import TypeVar

from companion_app.storage.checking import checked, converter
from companion_app.storage.database import Database
from companion_app.storage.folders import StorageError
from companion_app.storage.online_schemas import Entry, Person, StoredGame, StoredRoom

T = TypeVar("T")
KEPT_ENTRIES, KEPT_GAMES = 100, 20  # of each room


class OnlineStore(Database):
    """One server has it to itself for as long as it runs. A garbled row is read as a missing one."""

    NAME = "online"
    TABLES = ("people", "rooms", "games", "log")
    MIGRATIONS = (
        (
            "CREATE TABLE people (digest TEXT PRIMARY KEY, person TEXT NOT NULL, used REAL NOT NULL)",
            "CREATE TABLE rooms (id TEXT PRIMARY KEY, room TEXT NOT NULL)",
            "CREATE TABLE games (room TEXT, slot INTEGER, number INTEGER, game TEXT, PRIMARY KEY (room, slot))",
            "CREATE TABLE log (room TEXT, slot INTEGER, entry TEXT, PRIMARY KEY (room, slot))",
        ),
    )

    def __init__(self, folder: Path | None) -> None:
        super().__init__(folder)
        with self._explained():
            if self._path:
                self._path.chmod(0o600)  # it holds the hands
            # Waiting for the disk at each move would hold up every room. This way a kill loses nothing, and a power
            # cut only the newest moves.
            for pragma in ("locking_mode = EXCLUSIVE", "journal_mode = WAL", "synchronous = NORMAL"):
                self._connection.execute(f"PRAGMA {pragma}")
        with self._transaction():
            pass  # takes the lock

    def _connect(self) -> sqlite3.Connection:
        try:
            return super()._connect()
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise
            raise StorageError("another online server is using {path}", path=self._path) from None

    def people(self) -> list[tuple[str, Person]]:
        """With the digest of each one's token. Whoever has been unused for longest comes first."""
        rows = self._rows("SELECT digest, person FROM people ORDER BY used")
        return [(digest, person) for digest, text in rows if (person := _read(text, Person))]

    def put_person(self, digest: str, person: Person, used: float, forget: Iterable[str] = ()) -> None:
        with self._transaction() as connection:
            connection.executemany("DELETE FROM people WHERE digest = ?", [(one,) for one in forget])
            connection.execute(
                "INSERT INTO people VALUES (?, ?, ?) ON CONFLICT (digest) DO UPDATE SET used = excluded.used",
                (digest, _write(person), used),
            )

    def rooms(self) -> dict[str, StoredRoom]:
        return {
            key: room for key, text in self._rows("SELECT id, room FROM rooms") if (room := _read(text, StoredRoom))
        }

    def log(self, room: str) -> list[Entry]:
        entries = (_read(text, Entry) for (text,) in self._rows("SELECT entry FROM log WHERE room = ?", room))
        return sorted(filter(None, entries), key=lambda entry: entry.id)

    def game(self, room: str, number: int) -> StoredGame | None:
        rows = self._rows("SELECT game FROM games WHERE room = ? AND number = ?", room, number)
        return _read(rows[0][0], StoredGame) if rows else None

    def put_room(self, key: str, room: StoredRoom, game: StoredGame | None, entries: Iterable[Entry]) -> None:
        """In one transaction. A new game or entry takes the slot of the room's oldest."""
        with self._transaction() as connection:
            connection.execute(
                "INSERT INTO rooms VALUES (?, ?) ON CONFLICT (id) DO UPDATE SET room = excluded.room",
                (key, _write(room)),
            )
            if game:
                connection.execute(
                    "INSERT INTO games VALUES (?, ?, ?, ?)"
                    " ON CONFLICT (room, slot) DO UPDATE SET number = excluded.number, game = excluded.game",
                    (key, room.number % KEPT_GAMES, room.number, _write(game)),
                )
            connection.executemany(
                "INSERT INTO log VALUES (?, ?, ?) ON CONFLICT (room, slot) DO UPDATE SET entry = excluded.entry",
                [(key, entry.id % KEPT_ENTRIES, _write(entry)) for entry in entries],
            )

    def remove_room(self, key: str) -> None:
        with self._transaction() as connection:
            connection.execute("DELETE FROM rooms WHERE id = ?", (key,))
            connection.execute("DELETE FROM games WHERE room = ?", (key,))
            connection.execute("DELETE FROM log WHERE room = ?", (key,))

    def _rows(self, query: str, *values: object) -> list[tuple[str, ...]]:
        with self._explained():
            return self._connection.execute(query, values).fetchall()


def _write(value: object) -> str:
    return json.dumps(converter.unstructure(value), ensure_ascii=False)


def _read(text: str, schema: type[T]) -> T | None:
    try:
        return checked(json.loads(text), schema)
    except (TypeError, ValueError):
        return None
