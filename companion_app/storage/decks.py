"""Taught decks in SQLite. They are kept as pictures, so they outlive any weights. docs/storage.md has the format."""

import unicodedata
from collections.abc import Sequence

import cv2
import numpy as np

from companion_app.storage.database import Database
from companion_app.storage.folders import StorageError
from daifugo import InputError
from daifugo.text import excerpt
from vision.nets.crops import PATCH_SIDE, Patch
from vision.read.indices import CARDS
from vision.teach.matching import Sample
from vision.teach.taught import outdated

_LONGEST_NAME = 40
_BY_NAME = {str(card): card for card in CARDS}


def deck_name(text: str) -> str:
    """The same name however it was typed: macOS splits が in two, and an input method widens letters."""
    name = " ".join(unicodedata.normalize("NFKC", text).split())
    if not 0 < len(name) <= _LONGEST_NAME or any(unicodedata.category(char) in ("Cc", "Cs") for char in name):
        raise InputError("a deck needs a name of 1 to {limit} letters", limit=_LONGEST_NAME)
    return name


class DeckStore(Database):
    """The taught decks."""

    NAME, TABLES = "decks", ("decks", "samples")
    MIGRATIONS = (
        (
            "CREATE TABLE decks (name TEXT PRIMARY KEY)",
            "CREATE TABLE samples (id INTEGER PRIMARY KEY, deck TEXT NOT NULL REFERENCES decks, card TEXT NOT NULL,"
            " is_face INTEGER NOT NULL, trusted INTEGER NOT NULL, png BLOB NOT NULL)",
        ),
    )

    def decks(self) -> dict[str, int]:
        """How many different cards each knows."""
        query = "SELECT name, count(DISTINCT card) FROM decks LEFT JOIN samples ON deck = name GROUP BY name"
        with self._explained():
            return dict(self._connection.execute(query))

    def samples(self, name: str) -> list[Sample]:
        """Oldest first."""
        return list(self._samples(self.known(name)))

    def teach(self, name: str, new: Sequence[Sample], afresh: bool = False) -> None:
        """Makes the deck if need be. `afresh` replaces what it knew of these cards; not of jokers, which differ."""
        name, shown = deck_name(name), {sample.card for sample in new if afresh and not sample.card.is_joker}
        with self._transaction() as connection:
            connection.execute("INSERT OR IGNORE INTO decks VALUES (?)", (name,))
            old = self._samples(name)
            for sample in {*outdated(list(old), new), *(one for one in old if one.card in shown)}:
                connection.execute("DELETE FROM samples WHERE id = ?", (old[sample],))
            for sample in new:
                png = cv2.imencode(".png", sample.patch.pixels)[1].tobytes()
                values = name, str(sample.card), sample.patch.is_face, sample.trusted, png
                connection.execute("INSERT INTO samples VALUES (NULL, ?, ?, ?, ?, ?)", values)

    def forget(self, name: str) -> None:
        with self._transaction() as connection:
            connection.execute("DELETE FROM samples WHERE deck = ?", (self.known(name),))
            connection.execute("DELETE FROM decks WHERE name = ?", (self.known(name),))

    def known(self, name: str) -> str:
        """The name as it is stored. Raises `InputError` if there is no such deck."""
        if deck_name(name) not in self.decks():
            raise InputError("no deck is called “{name}”", name=excerpt(name))
        return deck_name(name)

    def _samples(self, name: str) -> dict[Sample, int]:
        query, found = "SELECT id, card, is_face, trusted, png FROM samples WHERE deck = ? ORDER BY id", {}
        with self._explained():
            for number, card, is_face, trusted, png in self._connection.execute(query, (name,)):
                is_blob = isinstance(png, bytes) and bool(png)
                pixels = cv2.imdecode(np.frombuffer(png, np.uint8), cv2.IMREAD_COLOR) if is_blob else None
                if pixels is None or pixels.shape[:2] != (PATCH_SIDE, PATCH_SIDE) or card not in _BY_NAME:
                    raise StorageError("the deck “{name}” is damaged; forget it and teach it again", name=name)
                found[Sample(_BY_NAME[card], Patch(pixels, bool(is_face)), bool(trusted))] = number
        return found
