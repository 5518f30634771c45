"""An SQLite file with a format number, which survives crashes, full disks and damage."""

import itertools
import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import ClassVar

from daifugo import InputError

_PATIENCE_SECONDS = 5  # for another copy of the app to finish writing
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


class StorageError(InputError):
    """Something could not be saved or opened. What was saved before is untouched."""


class ConflictError(StorageError):
    """Another copy of the app wrote to the same game first."""


class _DamagedError(Exception):
    pass


def unused_name(folder: Path, stem: str, suffix: str) -> Path:
    return next(path for number in itertools.count(1) if not (path := folder / f"{stem}-{number}{suffix}").exists())


class Database:
    """With no folder, nothing outlasts the process. Use one from the thread that made it."""

    NAME: ClassVar[str]
    FORMAT: ClassVar[int]
    TABLES: ClassVar[dict[str, str]]  # each one's columns
    GARBLED: ClassVar[str]  # a query for rows that cannot be read

    def __init__(self, folder: Path | None) -> None:
        self.set_aside: Path | None = None  # where a damaged database was moved to
        self._path = folder and folder / f"{self.NAME}.sqlite"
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
            self._prepare(connection)
        except BaseException as error:
            connection.close()
            if getattr(error, "sqlite_errorcode", 0) & 0xFF in _DAMAGE or isinstance(error, UnicodeDecodeError):
                raise _DamagedError from error
            raise
        return connection

    def _prepare(self, connection: sqlite3.Connection) -> None:
        # Without EXTRA, a power cut just after a move could bring back the journal that undoes it.
        connection.execute("PRAGMA synchronous = EXTRA")
        connection.execute("BEGIN IMMEDIATE")
        [version] = connection.execute("PRAGMA user_version").fetchone()
        if version > self.FORMAT:
            raise StorageError(
                "{path} is from a later version of the app (format {found})", path=self._path, found=version
            )
        tables = {name for [name] in connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'")}
        if version == 0 and not tables:
            for name, columns in self.TABLES.items():
                connection.execute(f"CREATE TABLE {name} ({columns})")
            connection.execute(f"PRAGMA user_version = {self.FORMAT}")
        elif version != self.FORMAT or not set(self.TABLES) <= tables or not self._is_whole(connection):
            raise _DamagedError
        connection.execute("COMMIT")

    def _is_whole(self, connection: sqlite3.Connection) -> bool:
        is_sound = connection.execute("PRAGMA integrity_check").fetchone() == ("ok",)
        return is_sound and not connection.execute(self.GARBLED).fetchone()

    def _move_aside(self) -> None:
        assert self._path
        self.set_aside = unused_name(self._path.parent, f"{self.NAME}-damaged", ".sqlite")
        for suffix in ("-journal", ""):
            if os.path.exists(f"{self._path}{suffix}"):
                os.rename(f"{self._path}{suffix}", f"{self.set_aside}{suffix}")

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        with self._explained(), self._connection:
            self._connection.execute("BEGIN IMMEDIATE")
            yield self._connection

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.IntegrityError:
            raise ConflictError("another copy of the app has moved this game on; its moves are now shown") from None
        except (sqlite3.Error, OSError) as error:
            if getattr(error, "sqlite_errorcode", 0) == sqlite3.SQLITE_FULL:
                raise StorageError("the disk is full, so this was not saved; make room and try again") from None
            cause = getattr(error, "strerror", None) or error
            raise StorageError("cannot use {path}: {cause}", path=self._path, cause=cause) from None
