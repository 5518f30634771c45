"""Moves each game on when no person does: it runs the turn's clock, and has the computers play."""

import asyncio
import logging
from collections.abc import Callable
from random import Random

from companion_app.rooms import changes
from companion_app.rooms.lobby import Lobby
from companion_app.rooms.room import Room
from companion_app.rooms.thinking import computer_move
from companion_app.storage.folders import StorageError
from companion_app.web.online.workers import Workers
from daifugo.dealt import Action

_RETRY_SECONDS = 5
_logger = logging.getLogger(__name__)


class Turns:
    """Tell it of every change. Each room has at most one task, which is replaced when it no longer fits."""

    def __init__(self, lobby: Lobby, workers: Workers, pace: float, rng: Random) -> None:
        self._lobby, self._workers, self._pace, self._rng = lobby, workers, pace, rng
        self._loop = asyncio.get_running_loop()
        self._began: dict[str, tuple[str, float]] = {}  # by room: the turn's stamp, and when it began
        self._tasks: dict[str, tuple[object, asyncio.Task[None]]] = {}  # by room: what it was started for

    def seconds_used(self, room: Room) -> float:
        """Of the present turn."""
        return self._loop.time() - self._began[room.id][1]

    def seconds_left(self, room: Room) -> float | None:
        if (seconds := room.seconds) is None:
            return None
        return round(max(0.0, seconds - self.seconds_used(room)), 2)

    def changed(self, room: Room) -> None:
        if room.id not in self._began or self._began[room.id][0] != room.stamp:
            self._began[room.id] = room.stamp, self._loop.time()
        purpose = room.computer, room.seconds, room.match and room.match.stored
        if room.id in self._tasks:
            if self._tasks[room.id][0] == purpose:
                return
            self._tasks.pop(room.id)[1].cancel()
        if room.playing:
            self._tasks[room.id] = (
                purpose,
                asyncio.create_task(self._think(room) if room.computer else self._wait(room)),
            )
        else:
            del self._began[room.id]

    def close(self) -> None:
        for _purpose, task in self._tasks.values():
            task.cancel()

    async def _wait(self, room: Room) -> None:
        await asyncio.sleep(self.seconds_left(room) or 0)
        await self._change(room.id, changes.time_out)

    async def _think(self, room: Room) -> None:
        assert room.match
        due, view = self._loop.time() + self._pace, room.match.game.view(room.turn)
        action: Action | None = None
        try:
            action = await self._workers.run(computer_move, view, room.computer, self._rng.getrandbits(64))
        except Exception:  # the table must not stall, whatever went wrong
            _logger.exception("a computer player could not choose a move")
        await asyncio.sleep(due - self._loop.time())

        def move(now: Room) -> Room:
            ruling, after = changes.act(now, action)
            return after if ruling.accepted else changes.act(now, None)[1]

        await self._change(room.id, move)

    async def _change(self, key: str, change: Callable[[Room], Room]) -> None:
        while True:
            try:
                self._lobby.commit(change(self._lobby.room(key)))
                return
            except StorageError as error:
                _logger.error("%s", error)
            await asyncio.sleep(_RETRY_SECONDS)
