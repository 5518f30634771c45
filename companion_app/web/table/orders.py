"""What the pages send. An order is carried out once, and only on the game as its sender saw it."""

import asyncio
import json
import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import closing
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from companion_app.club.history import resume
from companion_app.club.organising import begin_next
from companion_app.game.commands import Stamp, command_from_json
from companion_app.game.journal import Journal
from companion_app.game.setup import Setup
from companion_app.game.stamps import moved_on
from companion_app.live.game import Begin, LiveGame
from companion_app.live.hub import Hub
from companion_app.live.snapshot import Snapshot
from companion_app.present.language import later
from companion_app.storage.checking import Json, checked
from companion_app.storage.games import Store
from companion_app.web.table.tables import last_setup, read_form, saved_rules
from daifugo import InputError

_REMEMBERED = 500
_OPENING_SECONDS = 1  # for which a game that has just been opened may not show yet
_PATIENCE_SECONDS = 10


class MalformedError(InputError):
    """A message that no page of ours would send."""

    def __init__(self) -> None:
        super().__init__(later("this message is malformed"))


@dataclass(frozen=True)
class _Envelope:
    """What every order has."""

    do: str
    id: str
    sender: str = ""
    stamp: Stamp = field(default_factory=Stamp)
    seat: int | None = None


def read_stamp(text: str) -> Stamp:
    try:
        return checked(json.loads(text), Stamp)
    except (ValueError, RecursionError):
        raise MalformedError from None


def running(hub: Hub) -> LiveGame:
    if (live := hub.live) is None:
        raise InputError("no game is running")
    return live


async def outcome(done: Future[None]) -> None:
    try:
        await asyncio.wait_for(asyncio.wrap_future(done), _PATIENCE_SECONDS)
    except TimeoutError:
        raise InputError("no game is running") from None


class Orders:
    """Turns the pages' messages into commands, or into a change of game."""

    def __init__(self, hub: Hub, folder: Path, open_game: Callable[[Begin], None]) -> None:
        self._hub, self._folder, self._open_game = hub, folder, open_game
        self._taken: dict[str, asyncio.Task[None]] = {}
        self._opening = asyncio.Lock()
        self._left: tuple[str | None, float] = None, 0  # the session that a phone last replaced, and when

    async def take(self, body: bytes, answers_only: bool = False) -> None:
        """An id that was seen before gets the same outcome again. Raises `InputError` if it was not done."""
        try:
            data = json.loads(body)
            order = checked(data, _Envelope)
        except (ValueError, RecursionError):
            raise MalformedError from None
        if not order.id or (answers_only and order.do != "answer"):
            raise MalformedError
        if order.id not in self._taken:
            is_about_game = order.do in ("start", "next", "resume")
            self._taken[order.id] = asyncio.create_task((self._open if is_about_game else self._perform)(order, data))
            if len(self._taken) > _REMEMBERED:
                del self._taken[next(iter(self._taken))]
        await asyncio.shield(self._taken[order.id])

    async def _perform(self, order: _Envelope, data: Json) -> None:
        try:
            command = command_from_json(data)
        except InputError:
            raise
        except ValueError:
            raise MalformedError from None
        await outcome(running(self._hub).perform(command.sent(order.stamp, order.sender)))

    async def _open(self, order: _Envelope, data: Json) -> None:
        """The game is stored and opened first, so that if that fails the running game goes on."""
        async with self._opening:
            now, (left, then) = self._hub.now, self._left
            seen, shown = order.stamp, now.stamp if now else Stamp()
            is_left = seen.session == left and time.monotonic() - then < _OPENING_SECONDS
            if (seen.session, seen.revision) != (shown.session, shown.revision) or is_left:
                raise moved_on()
            number = await asyncio.to_thread(lambda: self._number_of(self._beginning(order, data, now)))
            self._left = seen.session, time.monotonic()
            self._open_game(partial(Journal.open, number=number))

    def _beginning(self, order: _Envelope, data: Json, now: Snapshot | None) -> Begin:
        if order.do == "resume":
            return resume
        if order.do == "start":
            return partial(Journal.begin, setup=_new_setup(data, last_setup(now, self._folder), self._folder))
        if not (now and now.game.ranking):
            raise moved_on()
        if now.setup.series:
            return partial(begin_next, series=now.setup.series, leader=order.seat)
        if not 0 <= (order.seat or 0) < len(now.game.players):
            raise moved_on()
        return partial(Journal.begin, setup=now.setup.next_game(now.game, order.seat))

    def _number_of(self, begin: Begin) -> int:
        with closing(Store(self._folder)) as store:
            return begin(store).number or 0


def _new_setup(data: Json, last: Setup | None, folder: Path) -> Setup:
    """With `same_series`, the points go on though the players may have changed."""
    try:
        form = read_form(data, last, saved_rules(folder))
    except InputError:
        raise
    except ValueError:
        raise MalformedError from None
    setup = replace(form.setup(), in_window=False)
    return replace(setup, series=last.series) if data.get("same_series") is True and last and last.series else setup
