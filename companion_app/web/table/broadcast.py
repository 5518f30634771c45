"""Sends the game to every open page. Each gets the newest state when it is ready, so none waits for another."""

import asyncio
import json
from collections import Counter, defaultdict
from contextlib import suppress

from aiohttp import web

from companion_app.live.hub import Hub
from companion_app.live.snapshot import Snapshot
from companion_app.present.calls import Caller
from companion_app.present.language import get_language
from companion_app.present.panels import Panel, table_panel
from companion_app.storage.checking import Json
from companion_app.web.limits import too_fast
from companion_app.web.table.state import MoveList, camera_state, public_state, remote_state, spoken

_MOST_PAGES = 200  # of each role
_QUIET_SECONDS = 4  # a page that hears nothing for three times as long connects again
_STALLED_SECONDS = 10


class Broadcast:
    """The open pages' event streams. Use it on the event loop's thread."""

    def __init__(self, hub: Hub) -> None:
        self._hub = hub
        self._changed = asyncio.Event()
        self._is_closed = False
        self._pages: Counter[str] = Counter()
        self._messages: dict[tuple[str, str], bytes] = {}  # by role and language, until the next change
        self._moves: defaultdict[str, MoveList] = defaultdict(MoveList)  # by language
        self._callers: defaultdict[str, Caller] = defaultdict(Caller)  # by language
        self._factored: dict[str, tuple[Panel, asyncio.Task[Panel]]] = {}  # by language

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
        while not self._is_closed:
            changed, message = self._changed, self._message(role)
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
        moves = self._moves[get_language()].rows(now.timeline)
        own = remote_state(now, moves) if role == "remote" else camera_state(now) if role == "camera" else {}
        return public_state(now, self._with_factors(table_panel(now)), moves) | own | {"call": self._call(now)}

    def _call(self, now: Snapshot) -> Json:
        caller = self._callers[get_language()]
        caller.follow(now)
        return spoken(caller.call) | {"id": f"{now.stamp.session} {caller.count}"}

    def _with_factors(self, panel: Panel) -> Panel:
        """The verdict does not wait for them."""
        if not panel.to_factorise:
            return panel
        if self._factored.get(get_language(), (None,))[0] != panel:
            task = asyncio.create_task(asyncio.to_thread(panel.with_factors))
            task.add_done_callback(lambda _task: self.changed())
            self._factored[get_language()] = panel, task
        task = self._factored[get_language()][1]
        return task.result() if task.done() and not task.cancelled() else panel
