"""Sends the game to every open page. Each gets the newest state when it is ready, so none waits for another."""

import asyncio
import json
from collections import Counter, defaultdict
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from aiohttp import web

from companion_app.live.hub import Hub
from companion_app.live.snapshot import Snapshot
from companion_app.present.calls import Caller
from companion_app.present.language import get_language
from companion_app.present.table import TableView, table_view
from companion_app.storage.checking import Json
from companion_app.web.limits import too_fast
from companion_app.web.table.evenings import EveningState
from companion_app.web.table.state import MoveList, camera_state, public_state, remote_state, spoken

T = TypeVar("T")
_MOST_PAGES = 200  # of each role
_QUIET_SECONDS = 4  # a page that hears nothing for three times as long connects again
_STALLED_SECONDS = 10


class Broadcast:
    """The open pages' event streams. Use it on the event loop's thread."""

    def __init__(self, hub: Hub, folder: Path | None = None) -> None:
        self._hub = hub
        self._changed = asyncio.Event()
        self._is_closed = False
        self._pages: Counter[str] = Counter()
        self._messages: dict[tuple[str, str], bytes] = {}  # by role and language, until the next change
        self._moves: defaultdict[str, MoveList] = defaultdict(MoveList)  # by language
        self._callers: defaultdict[str, Caller] = defaultdict(Caller)  # by language
        self._factorising: asyncio.Task[TableView] | None = None
        self._evening = EveningState(hub, folder, self.changed)

    def changed(self) -> None:
        self._messages.clear()
        self._changed.set()
        self._changed = asyncio.Event()

    def close(self) -> None:
        self._is_closed = True
        self.changed()

    async def stream(self, request: web.Request, role: str) -> web.StreamResponse:
        """Server-sent events. An iPhone accepts our certificate for these, and not for a WebSocket."""
        if self._pages[role] >= _MOST_PAGES:
            raise too_fast()
        response = web.StreamResponse(headers={"Content-Type": "text/event-stream"})
        self._pages[role] += 1
        try:
            await response.prepare(request)
            await self._feed(response, role)
        except (ConnectionError, TimeoutError):
            if request.transport:
                request.transport.abort()
        finally:
            self._pages[role] -= 1
        return response

    async def _feed(self, response: web.StreamResponse, role: str) -> None:
        loop, sent, due = asyncio.get_running_loop(), b"", 0.0
        sent_evening: Json | None = None
        while not self._is_closed:
            changed, message = self._changed, self._message(role)
            # A league's table is long and seldom changes, so it is an event of its own.
            if role == "spectator" and (evening := self._evening.state(self._hub.now)) != sent_evening:
                async with asyncio.timeout(_STALLED_SECONDS):
                    await response.write(f"event: evening\ndata:{json.dumps(evening)}\n\n".encode())
                sent_evening = evening
            # The time runs from the last write, because a change to the game may be none to this page.
            if message != sent or loop.time() >= due:
                async with asyncio.timeout(_STALLED_SECONDS):
                    await response.write(message if message != sent else b"event: alive\ndata:\n\n")
                sent, due = message, loop.time() + _QUIET_SECONDS
            with suppress(TimeoutError):
                async with asyncio.timeout_at(due):
                    await changed.wait()

    def _message(self, role: str) -> bytes:
        key = role, get_language()
        if key not in self._messages:
            now = self._hub.now
            self._messages[key] = f"retry: 1000\ndata: {json.dumps(now and self._state(now, role))}\n\n".encode()
        return self._messages[key]

    def _state(self, now: Snapshot, role: str) -> Json:
        view, moves = self._view(now), self._moves[get_language()].moves(now.timeline)
        own = (
            remote_state(now, view, moves) if role == "remote" else camera_state(now, view) if role == "camera" else {}
        )
        standings = self._evening.state(now) if now.game.ranking else None
        return public_state(now, view, moves) | own | {"call": self._call(now), "standings": standings}

    def _call(self, now: Snapshot) -> Json:
        caller = self._callers[get_language()]
        caller.follow(now)
        return spoken(caller.call) | {"id": f"{now.stamp.session} {caller.count}"}

    def _view(self, now: Snapshot) -> TableView:
        """The verdict does not wait for a foul's factors."""
        view = table_view(now).with_factors(wait=False)
        if view.lacks_factors and (self._factorising is None or self._factorising.done()):
            self._factorising = self._in_background(view.with_factors)
        return view

    def _in_background(self, work: Callable[[], T]) -> asyncio.Task[T]:
        task = asyncio.create_task(asyncio.to_thread(work))
        task.add_done_callback(lambda _task: self.changed())
        return task
