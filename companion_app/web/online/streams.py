"""The open event streams. Each gets the newest view when it is ready for one, so none waits for another."""

import asyncio
import sys
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field

from aiohttp import web

from companion_app.rooms.errors import NotFoundError, TooMuchError

_MOST_STREAMS = 150 if sys.platform == "win32" else 4000  # there the loop can watch only 512 sockets
_MOST_IN_ROOM, _MOST_FOR_PERSON = 200, 8
_QUIET_SECONDS, _STALLED_SECONDS = 10, 20


@dataclass(eq=False)
class _Stream:
    room: str
    person: str
    changed: asyncio.Event = field(default_factory=asyncio.Event)
    is_open: bool = True


class Streams:
    """Server-sent events, which pass through any proxy and which a bot can read line by line."""

    def __init__(self) -> None:
        self._all: set[_Stream] = set()
        self._by_room: defaultdict[str, list[_Stream]] = defaultdict(list)
        self._by_person: defaultdict[str, list[_Stream]] = defaultdict(list)

    def changed(self, room: str) -> None:
        for stream in self._by_room.get(room, ()):
            stream.changed.set()

    def listeners(self) -> list[tuple[str, str]]:
        """Each stream's room and person."""
        return [(stream.room, stream.person) for stream in self._all]

    def close(self) -> None:
        for stream in list(self._all):
            self._end(stream)

    async def serve(
        self, request: web.Request, room: str, person: str, view: Callable[[], bytes]
    ) -> web.StreamResponse:
        stream = self._open(room, person)
        # The second header tells nginx not to hold events back.
        headers = {"Content-Type": "text/event-stream; charset=utf-8", "X-Accel-Buffering": "no"}
        response = web.StreamResponse(headers=headers)
        try:
            await response.prepare(request)
            await _feed(response, stream, view)
        except (ConnectionError, TimeoutError, NotFoundError):
            if request.transport:
                request.transport.abort()
        finally:
            self._end(stream)
        return response

    def _open(self, room: str, person: str) -> _Stream:
        # A phone that slept leaves streams that look open, and they must not keep its owner out.
        if len(self._by_person.get(person, ())) >= _MOST_FOR_PERSON:
            self._end(self._by_person[person][0])
        if len(self._by_room.get(room, ())) >= _MOST_IN_ROOM:
            raise TooMuchError("a room may have {limit} event streams", limit=_MOST_IN_ROOM)
        if len(self._all) >= _MOST_STREAMS:
            raise TooMuchError("the server has all the {limit} event streams that it can", limit=_MOST_STREAMS)
        stream = _Stream(room, person)
        stream.changed.set()
        self._all.add(stream)
        self._by_room[room].append(stream)
        self._by_person[person].append(stream)
        return stream

    def _end(self, stream: _Stream) -> None:
        if not stream.is_open:
            return
        stream.is_open = False
        stream.changed.set()
        self._all.remove(stream)
        for index, key in ((self._by_room, stream.room), (self._by_person, stream.person)):
            index[key].remove(stream)
            if not index[key]:
                del index[key]


async def _feed(response: web.StreamResponse, stream: _Stream, view: Callable[[], bytes]) -> None:
    while stream.is_open:
        has_changed = stream.changed.is_set()
        stream.changed.clear()
        async with asyncio.timeout(_STALLED_SECONDS):
            await response.write(b"data: %b\n\n" % view() if has_changed else b": alive\n\n")
        with suppress(TimeoutError):
            async with asyncio.timeout(_QUIET_SECONDS):
                await stream.changed.wait()
