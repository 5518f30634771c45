"""Games in SQLite: each is its set-up and a journal that only grows. docs/storage.md has the format."""

import json
import os
import time
from pathlib import Path
from typing import Any, ClassVar

from companion_app.storage.database import Database

Json = dict[str, Any]


def home_folder() -> Path:
    if named := os.environ.get("DAIFUGO_HOME"):
        return Path(named)
    import platformdirs  # Android names its folders instead

    return Path(platformdirs.user_data_dir("daifugo-referee", appauthor=False))


def documents_folder() -> Path:
    if named := os.environ.get("DAIFUGO_DOCUMENTS"):
        return Path(named)
    import platformdirs

    return Path(platformdirs.user_documents_dir())


class Store(Database):
    NAME, FORMAT = "games", 1
    TABLES: ClassVar = {
        "games": "id INTEGER PRIMARY KEY, started REAL NOT NULL, setup TEXT NOT NULL",
        "entries": "game INTEGER NOT NULL REFERENCES games, number INTEGER NOT NULL, entry TEXT NOT NULL,"
        " PRIMARY KEY (game, number)",
    }
    GARBLED = "SELECT 1 FROM games WHERE NOT json_valid(setup) UNION SELECT 1 FROM entries WHERE NOT json_valid(entry)"

    def add_game(self, setup: Json, first_entry: Json | None = None) -> int:
        with self._transaction() as connection:
            values = time.time(), json.dumps(setup)
            game = connection.execute("INSERT INTO games (started, setup) VALUES (?, ?)", values).lastrowid or 0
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
