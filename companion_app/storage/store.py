"""Games in SQLite: each is its set-up and a journal that only grows. docs/storage.md has the format."""

import itertools
import json
import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import platformdirs

from daifugo import InputError

FORMAT = 1
_PATIENCE_SECONDS = 5  # for another copy of the app to finish writing
_SCHEMA = (
    "CREATE TABLE games (id INTEGER PRIMARY KEY, started REAL NOT NULL, setup TEXT NOT NULL)",
    "CREATE TABLE entries (game INTEGER NOT NULL REFERENCES games, number INTEGER NOT NULL, entry TEXT NOT NULL,"
    " PRIMARY KEY (game, number))",
    f"PRAGMA user_version = {FORMAT}",
)
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
Json = dict[str, Any]


class StorageError(InputError):
    """Something could not be saved or opened. What was saved before is untouched."""


class OvertakenError(StorageError):
    """Another copy of the app wrote to the same game first."""


class _DamagedError(Exception):
    pass


def home_folder() -> Path:
    return Path(os.environ.get("DAIFUGO_HOME") or platformdirs.user_data_dir("daifugo-referee", appauthor=False))


def unused_name(folder: Path, stem: str, suffix: str) -> Path:
    return next(path for number in itertools.count(1) if not (path := folder / f"{stem}-{number}{suffix}").exists())


class Store:
    """With no folder, nothing outlasts the process. Use a store from the thread that made it."""

    def __init__(self, folder: Path | None) -> None:
        self.set_aside: Path | None = None  # where a damaged database was moved to
        self._path = folder and folder / "games.sqlite"
        with self._explained():
            if folder:
                folder.mkdir(parents=True, exist_ok=True)
            try:
                self._connection = self._connect()
            except _DamagedError:
                self._move_aside()
                self._connection = self._connect()

    def close(self) -> None:
        self._connection.close()

    def _connect(self) -> sqlite3.Connection:
        connection = sqlite3.connect(self._path or ":memory:", timeout=_PATIENCE_SECONDS, isolation_level=None)
        try:
            _prepare(connection)
        except BaseException as error:
            connection.close()
            if getattr(error, "sqlite_errorcode", 0) & 0xFF in _DAMAGE or isinstance(error, UnicodeDecodeError):
                raise _DamagedError from error
            raise
        return connection

    def _move_aside(self) -> None:
        assert self._path
        self.set_aside = unused_name(self._path.parent, "games-damaged", ".sqlite")
        for suffix in ("-journal", ""):
            if os.path.exists(f"{self._path}{suffix}"):
                os.rename(f"{self._path}{suffix}", f"{self.set_aside}{suffix}")

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.IntegrityError:
            raise OvertakenError("another copy of the app has moved this game on; its moves are now shown") from None
        except (sqlite3.Error, OSError) as error:
            if getattr(error, "sqlite_errorcode", 0) == sqlite3.SQLITE_FULL:
                raise StorageError("the disk is full, so this was not saved; make room and try again") from None
            cause = getattr(error, "strerror", None) or error
            raise StorageError("cannot use {path}: {cause}", path=self._path, cause=cause) from None

    def add_game(self, setup: Json, first_entry: Json | None = None) -> int:
        with self._explained(), self._connection:
            self._connection.execute("BEGIN IMMEDIATE")
            values = time.time(), json.dumps(setup)
            game = self._connection.execute("INSERT INTO games (started, setup) VALUES (?, ?)", values).lastrowid or 0
            if first_entry:
                self.append(game, 0, first_entry)
        return game

    def append(self, game: int, number: int, entry: Json) -> None:
        """It is on the disk when this returns. `number` counts the game's entries from 0."""
        with self._explained():
            self._connection.execute("INSERT INTO entries VALUES (?, ?, ?)", (game, number, json.dumps(entry)))

    def games(self) -> list[tuple[int, float]]:
        """Each one's number and when it started, newest first."""
        with self._explained():
            return self._connection.execute("SELECT id, started FROM games ORDER BY id DESC").fetchall()

    def load(self, game: int) -> tuple[Json, list[Json]]:
        with self._explained():
            [setup] = self._connection.execute("SELECT setup FROM games WHERE id = ?", (game,)).fetchone()
            rows = self._connection.execute("SELECT entry FROM entries WHERE game = ? ORDER BY number", (game,))
            return json.loads(setup), [json.loads(entry) for [entry] in rows]


def _prepare(connection: sqlite3.Connection) -> None:
    # Without EXTRA, a power cut just after a move could bring back the journal that undoes it.
    connection.execute("PRAGMA synchronous = EXTRA")
    connection.execute("BEGIN IMMEDIATE")
    [version] = connection.execute("PRAGMA user_version").fetchone()
    if version > FORMAT:
        raise StorageError("the saved games are from a later version of the app (format {found})", found=version)
    tables = {name for [name] in connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'")}
    if version == 0 and not tables:
        for statement in _SCHEMA:
            connection.execute(statement)
    elif version != FORMAT or not {"games", "entries"} <= tables or not _is_whole(connection):
        raise _DamagedError
    connection.execute("COMMIT")


def _is_whole(connection: sqlite3.Connection) -> bool:
    garbled = "SELECT 1 FROM games WHERE NOT json_valid(setup) UNION SELECT 1 FROM entries WHERE NOT json_valid(entry)"
    return (
        connection.execute("PRAGMA integrity_check").fetchone() == ("ok",)
        and not connection.execute(garbled).fetchone()
    )
