"""An SQLite file with a format number, which survives upgrades, crashes, full disks and damage."""

import os
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import ClassVar

from companion_app.storage.folders import StorageError, unused_name

_PATIENCE_SECONDS = 5  # for another copy of the app to finish writing
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
_LAST_TIME = 3e10  # some systems cannot name a later date
_MOST_LOST_ROWS = 5000  # in a row, after which the rest of a damaged table is given up


class ConflictError(StorageError):
    """Another copy of the app wrote to the same game first."""


class _DamagedError(Exception):
    """The file cannot be used as it is."""


def _is_damage(error: BaseException) -> bool:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF in _DAMAGE or isinstance(error, UnicodeDecodeError)


def stored_time(stored: object) -> float:
    """A garbled one must still be a date."""
    return stored if isinstance(stored, float) and 0 <= stored < _LAST_TIME else 0


class Database:
    """One file of the home folder. With no folder, nothing outlasts the process. Use it from one thread."""

    NAME: ClassVar[str]
    # The statements that lead to each format from the one before, the first from an empty file. Only ever add to it.
    MIGRATIONS: ClassVar[Sequence[Sequence[str]]]
    TABLES: ClassVar[Sequence[str]]  # that are rescued from a damaged file, and that every format has
    LATER_TABLES: ClassVar[Sequence[str]] = ()  # that are rescued too

    def __init__(self, folder: Path | None) -> None:
        self.set_aside: Path | None = None  # where a damaged file was moved to
        self._path = folder and folder / f"{self.NAME}.sqlite"
        # Checking every page takes too long for every opening, so it waits until some query has met damage.
        self._suspicion = folder and folder / f"{self.NAME}.suspect"
        with self._explained():
            if folder:
                folder.mkdir(parents=True, exist_ok=True)
            try:
                self._connection = self._connect()
            except _DamagedError:
                self._begin_afresh()
            if self._suspicion:
                self._suspicion.unlink(missing_ok=True)

    def close(self) -> None:
        self._connection.close()

    def _connect(self) -> sqlite3.Connection:
        connection = sqlite3.connect(self._path or ":memory:", timeout=_PATIENCE_SECONDS, isolation_level=None)
        try:
            # Without EXTRA, a power cut just after a move could bring back the journal that undoes it.
            connection.execute("PRAGMA synchronous = EXTRA")
            connection.execute("PRAGMA fullfsync = ON")  # a Mac's plain fsync leaves it in the drive's cache
            if self._format(connection) < len(self.MIGRATIONS):
                self._migrate(connection)
            is_suspect = self._suspicion and self._suspicion.exists()
            check = "integrity_check" if is_suspect else f"quick_check({self.TABLES[0]})"
            if connection.execute(f"PRAGMA {check}").fetchone() != ("ok",):
                raise _DamagedError
        except BaseException as error:
            connection.close()
            if _is_damage(error):
                raise _DamagedError from error
            raise
        return connection

    def _format(self, connection: sqlite3.Connection) -> int:
        query = "SELECT user_version, name FROM pragma_user_version LEFT JOIN sqlite_master ON type = 'table'"
        rows = connection.execute(query).fetchall()
        found, tables = int(rows[0][0]), {name for _, name in rows if name}
        if found > len(self.MIGRATIONS):
            path = self._path
            raise StorageError("{path} is from a later version of the app (format {found})", path=path, found=found)
        if not (tables >= set(self.TABLES) if found > 0 else found == 0 and not tables):
            raise _DamagedError
        return found

    def _migrate(self, connection: sqlite3.Connection) -> None:
        """In one transaction, so that a file is never left between two formats."""
        with connection:
            connection.execute("BEGIN IMMEDIATE")
            for migration in self.MIGRATIONS[self._format(connection) :]:  # another copy may have been quicker
                for statement in migration:
                    connection.execute(statement)
            connection.execute(f"PRAGMA user_version = {len(self.MIGRATIONS)}")

    def _begin_afresh(self) -> None:
        """The damaged file is kept as it is, and every row that can still be read is copied from it."""
        assert self._path
        self.set_aside = unused_name(self._path.parent, f"{self.NAME}-damaged", ".sqlite")
        for suffix in ("-journal", "-wal", ""):
            if os.path.exists(f"{self._path}{suffix}"):
                os.rename(f"{self._path}{suffix}", f"{self.set_aside}{suffix}")
        self._connection = self._connect()
        with closing(sqlite3.connect(self.set_aside)) as old, self._transaction() as new:
            old.execute("PRAGMA writable_schema = ON")  # or a file that was cut short is not read at all
            for table in (*self.TABLES, *self.LATER_TABLES):
                for row in _readable_rows(old, table):
                    with suppress(sqlite3.IntegrityError, sqlite3.OperationalError):
                        new.execute(f"INSERT INTO {table} VALUES ({', '.join('?' * len(row))})", row)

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
            if _is_damage(error) and self._suspicion:
                with suppress(OSError):
                    self._suspicion.touch()
                raise StorageError("{path} is damaged; open it again to rescue its rows", path=self._path) from None
            cause = getattr(error, "strerror", None) or error
            raise StorageError("cannot use {path}: {cause}", path=self._path, cause=cause) from None


def _readable_rows(connection: sqlite3.Connection, table: str) -> Iterator[tuple[object, ...]]:
    """One at a time, stepping over those that cannot be read."""
    after, lost = 0, 0
    while lost < _MOST_LOST_ROWS:
        try:
            row = connection.execute(f"SELECT rowid, * FROM {table} WHERE rowid = ?", (after + 1,)).fetchone()
        except (sqlite3.Error, UnicodeDecodeError):
            row = None
        after, lost = after + 1, 0 if row else lost + 1
        if row:
            yield row[1:]
