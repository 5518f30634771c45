"""All that one server's requests share."""

import asyncio
import logging
from dataclasses import dataclass
from random import Random

from aiohttp import web

from companion_app.rooms.errors import TooMuchError
from companion_app.rooms.lobby import Lobby
from companion_app.rooms.people import People
from companion_app.rooms.room import Room
from companion_app.rooms.thinking import review_game
from companion_app.storage.folders import StorageError
from companion_app.storage.online import OnlineStore
from companion_app.storage.online_schemas import Person
from companion_app.web.online.api.quotas import Quotas
from companion_app.web.online.api.views import Views
from companion_app.web.online.streams import Streams
from companion_app.web.online.turns import Turns
from companion_app.web.online.workers import Workers
from daifugo.ai import Review

_TIDY_SECONDS = 15
_KEPT_REVIEWS, _WAITING_REVIEWS = 100, 10


@dataclass(frozen=True)
class Options:
    """How a server was asked to run."""

    url: str
    proxy: str  # the public address, if it is behind one
    pace: float
    rng: Random


class Services:
    """Make it, use it and close it on the event loop."""

    def __init__(self, store: OnlineStore, options: Options) -> None:
        self.options, self.people, self.lobby = options, People(store), Lobby(store)
        self.quotas, self.streams, self.workers = Quotas(), Streams(), Workers(2)
        self._reviewer = Workers(1)  # a review takes seconds, and no game should wait for one
        self._reviews: dict[tuple[str, int], asyncio.Task[Review]] = {}
        self._views, self.turns = Views(), Turns(self.lobby, self.workers, options.pace, options.rng)
        self._tidying = asyncio.create_task(self._tidy())
        self.lobby.on_change = self._changed
        for room in self.lobby.rooms.values():
            self._changed(room)

    def view(self, key: str, person: Person) -> bytes:
        room = self.lobby.room(key)
        self.lobby.see(room, person.id)
        return self._views.write(room, person.id, self.turns.seconds_left(room))

    async def review(self, key: str, number: int) -> Review:
        """It is worked out once, however many ask."""
        game, task = self.lobby.ended_game(key, number), self._reviews.get((key, number))
        if task is None or (task.done() and task.exception()):
            if sum(not one.done() for one in self._reviews.values()) >= _WAITING_REVIEWS:
                raise TooMuchError("{limit} games are waiting for a review; try again soon", limit=_WAITING_REVIEWS)
            task = self._reviews[key, number] = asyncio.create_task(self._reviewer.run(review_game, game))
            if len(self._reviews) > _KEPT_REVIEWS:
                del self._reviews[next(iter(self._reviews))]
        return await asyncio.shield(task)

    def close(self) -> None:
        self._tidying.cancel()
        for part in (self.streams, self.turns, self.workers, self._reviewer):
            part.close()

    def _changed(self, room: Room) -> None:
        self.turns.changed(room)
        self.streams.changed(room.id)

    async def _tidy(self) -> None:
        while True:
            await asyncio.sleep(_TIDY_SECONDS)
            listeners = [one for one in self.streams.listeners() if one[0] in self.lobby.rooms]
            for key, person in listeners:
                self.lobby.see(self.lobby.rooms[key], person)
            self._views.keep_only({key for key, _person in listeners})
            try:
                self.lobby.tidy()
            except StorageError as error:
                logging.getLogger(__name__).error("%s", error)


SERVICES = web.AppKey("services", Services)
