"""The people of the saved games. A game is tied to them by its seats, so a name can change and its history stay."""

import json
import sqlite3
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from companion_app.storage.database import Database
from daifugo import InputError

PLAYER_TABLES = (
    "CREATE TABLE players (id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE)",
    "CREATE TABLE seats (game INTEGER NOT NULL REFERENCES games, seat INTEGER NOT NULL,"
    " player INTEGER NOT NULL REFERENCES players, place INTEGER, fouls INTEGER NOT NULL, UNIQUE (game, seat))",
    "CREATE INDEX seats_by_player ON seats (player, game)",
    "CREATE INDEX games_by_id ON games (id, started)",  # so that listing them reads no set-up
    "CREATE INDEX primes_by_player ON primes (player)",
)
KEPT = "NOT IN (SELECT game FROM deleted)"
_NAMING = ("seats", "members", "entered")  # the tables that have a `player`


class Seat(NamedTuple):
    """How one game went for one player."""

    name: str
    place: int | None  # None until the game is over
    fouls: int


class PlayerTables(Database):
    """No two players have the same name, so the rest of the app can know them by it."""

    def players(self) -> list[str]:
        """Those with a game or an evening, whoever played last coming first."""
        query = (
            f"SELECT name, (SELECT max(game) FROM seats WHERE player = id AND game {KEPT}) AS last FROM players"
            " WHERE last OR id IN (SELECT player FROM members) ORDER BY last DESC NULLS LAST, id"
        )
        with self._explained():
            return [str(name) for name, _last in self._connection.execute(query)]

    def names_in(self, game: int) -> dict[int, str]:
        """By seat, as they are called today."""
        with self._explained():
            return _names_in(self._connection, game)

    def largest_prime_of(self, name: str) -> int | None:
        query = f"SELECT value FROM primes WHERE player = ? AND game {KEPT} ORDER BY length(value) DESC, value DESC"
        with self._explained():
            row = self._connection.execute(f"{query} LIMIT 1", (name,)).fetchone()
        return row and int(row[0])

    def rename(self, old: str, new: str) -> None:
        """If somebody has the new name already, the two become one player."""
        with self._transaction() as connection:
            ids = dict(connection.execute("SELECT name, id FROM players WHERE name IN (?, ?)", (old, new)))
            if old not in ids:
                raise InputError("there is no player called “{name}”", name=old)
            if old == new:
                return
            _rename_in_results(connection, ids[old], old, new)
            connection.execute("UPDATE primes SET player = ? WHERE player = ?", (new, old))
            if new not in ids:
                connection.execute("UPDATE players SET name = ? WHERE id = ?", (new, ids[old]))
            elif _have_met(connection, ids[old], ids[new]):
                raise InputError("{first} and {second} have played each other, so they are two", first=old, second=new)
            else:
                for table in _NAMING:
                    connection.execute(
                        f"UPDATE OR REPLACE {table} SET player = ? WHERE player = ?", (ids[new], ids[old])
                    )
                connection.execute("DELETE FROM players WHERE id = ?", (ids[old],))


def player_id(connection: sqlite3.Connection, name: str) -> int:
    """A name that nobody has is a new player's."""
    if row := connection.execute("SELECT id FROM players WHERE name = ?", (name,)).fetchone():
        return int(row[0])
    # A rescued file may have rows whose player was lost. They must not become this one's.
    queries = ("SELECT max(id) FROM players", *(f"SELECT max(player) FROM {table}" for table in _NAMING))
    number = 1 + max(connection.execute(query).fetchone()[0] or 0 for query in queries)
    connection.execute("INSERT INTO players VALUES (?, ?)", (number, name))
    return int(number)


def put_seats(connection: sqlite3.Connection, game: int, seats: Sequence[Seat]) -> dict[str, str]:
    """Gives what each name is today, as its player may have been renamed while the game was open."""
    known = _names_in(connection, game)
    today = {one.name: known.get(at, one.name) for at, one in enumerate(seats)}
    connection.executemany(
        "INSERT INTO seats VALUES (?, ?, ?, ?, ?) ON CONFLICT (game, seat)"
        " DO UPDATE SET player = excluded.player, place = excluded.place, fouls = excluded.fouls",
        [(game, at, player_id(connection, today[one.name]), one.place, one.fouls) for at, one in enumerate(seats)],
    )
    return today


def _names_in(connection: sqlite3.Connection, game: int) -> dict[int, str]:
    query = "SELECT seat, name FROM seats JOIN players ON id = player WHERE game = ?"
    return {seat: str(name) for seat, name in connection.execute(query, (game,))}


def _rename_in_results(connection: sqlite3.Connection, player: int, old: str, new: str) -> None:
    query = "SELECT game, CAST(result AS BLOB) FROM results JOIN seats USING (game) WHERE player = ?"
    for game, text in connection.execute(query, (player,)).fetchall():
        with suppress(ValueError, LookupError, TypeError):  # one that is garbled is worked out again
            result = json.loads(text)
            result["players"] = [new if name == old else name for name in result["players"]]
            connection.execute("UPDATE results SET result = ? WHERE game = ?", (json.dumps(result), game))


def _have_met(connection: sqlite3.Connection, first: int, second: int) -> bool:
    """In a game, in a result that was entered, or as entrants of one tournament."""
    queries = (
        "SELECT game FROM seats WHERE player = ?",
        "SELECT series, entry FROM entered WHERE player = ?",
        "SELECT series FROM members JOIN evenings USING (series) WHERE kind != 'free' AND player = ?",
    )
    return any(connection.execute(f"{query} INTERSECT {query}", (first, second)).fetchone() for query in queries)
