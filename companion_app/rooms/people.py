"""Logins. Only a digest of each token is kept, so a copy of the database lets nobody in."""

import hashlib
import itertools
import secrets
import time
from contextlib import suppress

from companion_app.storage.folders import StorageError
from companion_app.storage.online import OnlineStore
from companion_app.storage.online_schemas import Person

MOST_LOGINS = 20_000
_NOTE_SECONDS = 3600  # between writing down that a login is still in use


class People:
    """Everyone who has logged in, as far as there is room."""

    def __init__(self, store: OnlineStore) -> None:
        self._store = store
        self._known = {digest: (person, 0.0) for digest, person in store.people()}  # the longest unused first

    def log_in(self, name: str) -> str:
        """The new token."""
        token, person, now = secrets.token_urlsafe(24), Person(secrets.token_hex(8), name), time.time()
        forgotten = list(itertools.islice(self._known, max(0, len(self._known) + 1 - MOST_LOGINS)))
        self._store.put_person(_digest(token), person, now, forgotten)
        for digest in forgotten:
            del self._known[digest]
        self._known[_digest(token)] = person, now
        return token

    def find(self, token: str) -> Person | None:
        digest = _digest(token)
        if digest not in self._known:
            return None
        person, noted = self._known.pop(digest)
        if time.time() - noted > _NOTE_SECONDS:
            noted = time.time()
            with suppress(StorageError):  # a full disk need not keep anyone from watching
                self._store.put_person(digest, person, noted)
        self._known[digest] = person, noted
        return person


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
