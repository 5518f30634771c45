"""Evenings: what was planned, who came, and the results that were entered. An evening's games share its series."""

import json
import sqlite3
import time
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass
from itertools import groupby
from operator import itemgetter
from typing import Any, NamedTuple

from companion_app.storage.checking import checked
from companion_app.storage.database import Database, stored_time
from companion_app.storage.folders import StorageError
from companion_app.storage.players import KEPT, Seat, player_id
from companion_app.storage.schemas import StoredPlan

EVENING_TABLES = (
    "ALTER TABLE results ADD COLUMN series TEXT",
    "CREATE INDEX results_by_series ON results (series)",
    "CREATE TABLE evenings (series TEXT NOT NULL UNIQUE, started REAL NOT NULL, kind TEXT NOT NULL,"
    " plan TEXT NOT NULL)",
    "CREATE TABLE members (series TEXT NOT NULL, player INTEGER NOT NULL REFERENCES players,"
    " position INTEGER NOT NULL, status TEXT NOT NULL, leaving INTEGER, UNIQUE (series, player))",
    "CREATE TABLE entered (series TEXT NOT NULL, entry INTEGER NOT NULL, player INTEGER NOT NULL REFERENCES players,"
    " score INTEGER NOT NULL, after INTEGER NOT NULL, time REAL NOT NULL, UNIQUE (series, entry, player))",
    "CREATE INDEX entered_by_player ON entered (player)",
)
_PLAYER = "(SELECT id FROM players WHERE name = ?)"


@dataclass(frozen=True)
class Planned:
    """An evening as it was last arranged."""

    started: float
    kind: str
    plan: StoredPlan
    members: dict[str, str]  # each name's status, in order
    leavers: tuple[str, ...] = ()  # in the order in which they left


class SeatedGame(NamedTuple):
    """A game that was refereed."""

    number: int
    series: str
    started: float
    seats: tuple[Seat, ...]
    has_moves: bool = False


@dataclass(frozen=True)
class Entered:
    """A result that was entered by hand."""

    series: str
    entry: int  # its number in the evening
    scores: dict[str, int]
    after: int  # the number of the game that it follows, or 0
    time: float


@dataclass(frozen=True)
class EveningListing:
    """One evening in a list of them."""

    series: str
    started: float
    kind: str  # empty for games that merely followed one another
    title: str
    games: int
    members: int


class EveningTables(Database):
    """Each change is one transaction, and nothing is stored that follows from the rest."""

    def evenings(self) -> list[EveningListing]:
        """Newest first: those that were planned, and any other series of two games or more."""
        planned = (
            "SELECT series, started, kind, CAST(plan AS BLOB),"
            " (SELECT count(*) FROM members WHERE series = evenings.series) FROM evenings"
        )
        played = f"SELECT series, count(*), min(game) FROM results WHERE series != '' AND game {KEPT} GROUP BY series"
        with self._explained():
            games = {series: (count, first) for series, count, first in self._connection.execute(played)}
            found = {
                series: EveningListing(
                    series, stored_time(at), str(kind), _title(plan), games.get(series, (0,))[0], size
                )
                for series, at, kind, plan, size in self._connection.execute(planned)
            }
            for series, (count, first) in games.items():
                if count > 1 and series not in found:
                    row = self._connection.execute("SELECT started FROM games WHERE id = ?", (first,)).fetchone()
                    found[series] = EveningListing(series, stored_time(row and row[0]), "", "", count, 0)
        return sorted(found.values(), key=lambda one: -one.started)

    def planned(self, series: str) -> Planned | None:
        members = "SELECT name, status FROM members JOIN players ON id = player WHERE series = ?"
        with self._explained():
            query = "SELECT started, kind, CAST(plan AS BLOB) FROM evenings WHERE series = ?"
            row = self._connection.execute(query, (series,)).fetchone()
            statuses = dict(self._connection.execute(f"{members} ORDER BY position", (series,)))
            leavers = dict(self._connection.execute(f"{members} AND leaving NOT NULL ORDER BY leaving", (series,)))
        return row and Planned(stored_time(row[0]), row[1], _plan(row[2]), statuses, tuple(leavers))

    def put_planned(self, series: str, planned: Planned) -> None:
        with self._transaction() as connection:
            _put_planned(connection, series, planned)

    def delete_evening(self, series: str) -> None:
        """Its games stay, as games."""
        with self._transaction() as connection:
            for table in ("evenings", "members", "entered"):
                connection.execute(f"DELETE FROM {table} WHERE series = ?", (series,))

    def tournaments(self) -> set[str]:
        with self._explained():
            return {series for [series] in self._connection.execute("SELECT series FROM evenings WHERE kind != 'free'")}

    # Games

    def games_in(self, series: str) -> list[SeatedGame]:
        """Oldest first."""
        return self._games("series = ?", series)

    def games_of(self, name: str) -> list[SeatedGame]:
        """Oldest first."""
        return self._games(f"game IN (SELECT game FROM seats WHERE player = {_PLAYER})", name)

    def _games(self, condition: str, value: str) -> list[SeatedGame]:
        query = (
            "SELECT game, series, started, played NOT NULL, name, place, fouls FROM results"
            " JOIN games INDEXED BY games_by_id ON games.id = game"
            f" JOIN seats USING (game) JOIN players ON players.id = player WHERE {condition} AND game {KEPT}"
        )
        with self._explained():
            rows = self._connection.execute(f"{query} ORDER BY game, seat", (value,)).fetchall()
        return [
            SeatedGame(number, series, stored_time(started), tuple([Seat._make(row[4:]) for row in seats]), moved == 1)
            for (number, series, started, moved), seats in groupby(rows, itemgetter(0, 1, 2, 3))
        ]

    # Results from other tables

    def entered_in(self, series: str) -> list[Entered]:
        return self._entered("series = ?", series)

    def entered_for(self, name: str) -> list[Entered]:
        return self._entered(f"(series, entry) IN (SELECT series, entry FROM entered WHERE player = {_PLAYER})", name)

    def _entered(self, condition: str, value: str) -> list[Entered]:
        query = (
            f"SELECT series, entry, after, time, name, score FROM entered JOIN players ON id = player WHERE {condition}"
        )
        with self._explained():
            rows = self._connection.execute(f"{query} ORDER BY series, entry, score DESC", (value,)).fetchall()
        return [
            Entered(series, entry, _scores(scores), after, stored_time(at))
            for (series, entry, after, at), scores in groupby(rows, itemgetter(0, 1, 2, 3))
            if isinstance(after, int)
        ]

    def enter(self, series: str, planned: Planned, scores: Mapping[str, int], after: int, entry: int | None) -> None:
        """It takes the place of `entry`, if that is given. With no scores, that entry is only removed."""
        with self._transaction() as connection:
            _put_planned(connection, series, planned)
            query = "SELECT max(entry) FROM entered WHERE series = ?"
            number = entry or 1 + (connection.execute(query, (series,)).fetchone()[0] or 0)
            connection.execute("DELETE FROM entered WHERE series = ? AND entry = ?", (series, number))
            now = time.time()
            rows = [(series, number, player_id(connection, name), score, after, now) for name, score in scores.items()]
            connection.executemany("INSERT INTO entered VALUES (?, ?, ?, ?, ?, ?)", rows)


def damaged_evening() -> StorageError:
    return StorageError("this evening is damaged, and is left as it is")


def _put_planned(connection: sqlite3.Connection, series: str, planned: Planned) -> None:
    connection.execute(
        "INSERT INTO evenings VALUES (?, ?, ?, ?) ON CONFLICT (series) DO UPDATE SET plan = excluded.plan",
        (series, planned.started, planned.kind, json.dumps(asdict(planned.plan))),
    )
    connection.execute("DELETE FROM members WHERE series = ?", (series,))
    leaving = {name: at for at, name in enumerate(planned.leavers)}
    rows = [
        (series, player_id(connection, name), at, status, leaving.get(name))
        for at, (name, status) in enumerate(planned.members.items())
    ]
    connection.executemany("INSERT INTO members VALUES (?, ?, ?, ?, ?)", rows)


def _plan(text: bytes) -> StoredPlan:
    try:
        return checked(json.loads(text), StoredPlan)
    except (ValueError, RecursionError) as error:
        raise damaged_evening() from error


def _title(plan: bytes) -> str:
    try:
        return _plan(plan).title
    except StorageError:
        return ""


def _scores(rows: Iterable[tuple[Any, ...]]) -> dict[str, int]:
    return {name: score for *_key, name, score in rows if isinstance(score, int)}
