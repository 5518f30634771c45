"""All the rooms. A change to one is saved before anyone is told of it."""

import secrets
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from companion_app.rooms import changes
from companion_app.rooms.errors import NotFoundError, TooMuchError
from companion_app.rooms.match import Match
from companion_app.rooms.room import Room
from companion_app.rooms.terms import PUBLIC_ROOMS, rules_of
from companion_app.storage.online import OnlineStore
from companion_app.storage.online_schemas import Person, StoredGame, StoredRoom, Terms

MOST_PRIVATE_ROOMS = 500
IDLE_SECONDS = 5 * 60
EMPTY_SECONDS = 7 * 24 * 3600
_GARBLED = (TypeError, ValueError, LookupError)


class Lobby:
    """Use it from one thread. `clock` gives Unix time."""

    def __init__(self, store: OnlineStore, clock: Callable[[], float] = time.time) -> None:
        self._store, self._clock = store, clock
        self.on_change: Callable[[Room], None] = lambda _room: None
        self.rooms = {key: Room(key, terms) for key, terms in PUBLIC_ROOMS.items()}
        for key, stored in store.rooms().items():
            with suppress(*_GARBLED):
                self.rooms[key] = self._load(key, stored)
        self._seen: dict[tuple[str, str], float] = {}  # by room and person

    def room(self, key: str) -> Room:
        if key not in self.rooms:
            raise NotFoundError("there is no such room")
        return self.rooms[key]

    def rooms_for(self, person: Person) -> list[Room]:
        return [one for one in self.rooms.values() if one.host in (None, person.id) or one.keeps_place_for(person.id)]

    def open_room(self, host: Person, terms: Terms) -> Room:
        private = [room for room in self.rooms.values() if room.host]
        if len(private) >= MOST_PRIVATE_ROOMS:
            empty = [room for room in private if not room.members]
            if not empty:
                raise TooMuchError("the server has all the {limit} private rooms that it can", limit=MOST_PRIVATE_ROOMS)
            self._remove(min(empty, key=lambda room: room.used))
        return self.commit(changes.enter(Room(secrets.token_hex(10), terms, host.id), host))

    def commit(self, room: Room) -> Room:
        """If it cannot be saved, the room stays as it was."""
        before = self.rooms.get(room.id)
        if room is before:
            return room
        room = replace(room, version=room.version + 1, used=self._clock())
        stored = StoredRoom(
            room.terms, room.host, room.members, room.series, room.number, room.last, room.version, room.used
        )
        game = room.match.stored if room.match and not (before and before.match is room.match) else None
        told = before.log[-1].id if before and before.log else 0
        self._store.put_room(room.id, stored, game, [entry for entry in room.log if entry.id > told])
        self.rooms[room.id] = room
        self.on_change(room)
        return room

    def ended_game(self, key: str, number: int) -> StoredGame:
        room = self.room(key)
        is_over = number < room.number or (number == room.number and not room.playing)
        game = self._store.game(key, number) if is_over else None
        if game is None or game.called_off:
            raise NotFoundError("that game has not ended, or is no longer kept")
        return game

    def see(self, room: Room, person: str) -> None:
        """Notes a sign of life."""
        if room.member(person):
            self._seen[room.id, person] = self._clock()

    def tidy(self) -> None:
        """Shows out whoever has gone quiet, and removes private rooms that have long been empty."""
        now = self._clock()
        present = [(room.id, member.id) for room in self.rooms.values() for member in room.people]
        self._seen = {one: self._seen.get(one, now) for one in present}
        for (key, person), seen in self._seen.items():
            if now - seen >= IDLE_SECONDS and not self.rooms[key].is_playing(person):
                self.commit(changes.leave(self.rooms[key], person))
        for room in list(self.rooms.values()):
            if room.host and not room.members and now - room.used >= EMPTY_SECONDS:
                self._remove(room)

    def _remove(self, room: Room) -> None:
        self._store.remove_room(room.id)
        del self.rooms[room.id]

    def _load(self, key: str, one: StoredRoom) -> Room:
        terms, log = PUBLIC_ROOMS.get(key, one.terms), tuple(self._store.log(key))
        rules_of(terms)
        room = Room(key, terms, one.host, one.members, one.series, one.number, None, None, log, one.version, one.used)
        game = self._store.game(key, one.number)
        # A change of rules ends the series, and clears the table. A garbled game is lost, and its room is not.
        with suppress(*_GARBLED):
            return replace(room, match=Match.replay(game), last=one.last) if game and one.series.players else room
        return room
