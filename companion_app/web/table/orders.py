"""What remotes send. An order is carried out once, and only on the game as its sender saw it."""

import asyncio
import json
import time
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

from companion_app.camera.feed import Feed
from companion_app.game.commands import Command
from companion_app.game.journal import Journal
from companion_app.game.setup import PRESETS, Setup
from companion_app.live.game import Action, LiveGame
from companion_app.live.hub import Hub
from companion_app.present.controls import SAVE_MINUTE
from companion_app.present.form import SEATINGS, Form, Player
from companion_app.present.language import later
from companion_app.storage.database import StorageError
from companion_app.storage.games import Json, Store
from daifugo import InputError
from daifugo.cards import DECK, MAX_PLAY
from daifugo.classic.setup import MOST_PLAYERS

T = TypeVar("T")
Begin = Callable[[Store], Journal]
_REMEMBERED = 500
_AT_ONCE_SECONDS = 0.7  # a second finger that lands within this was already on its way
_PATIENCE_SECONDS = 10


class MalformedError(InputError):
    def __init__(self) -> None:
        super().__init__(later("this message is malformed"))


class StaleError(InputError):
    def __init__(self) -> None:
        super().__init__(later("the game has just moved on, so this was not done"))


def _get(data: Json, key: str, default: T) -> T:
    value = data.get(key)
    if value is not None and type(value) is not type(default):
        raise MalformedError
    return default if value is None else value


def _list_of(data: Json, key: str, kind: type, most: int) -> list[Any]:
    values = _get(data, key, list[Any]())
    if len(values) > most or any(type(value) is not kind for value in values):
        raise MalformedError
    return values


def _command(data: Json) -> Command:
    return Command(
        do=_get(data, "do", ""),
        text=_get(data, "text", ""),
        move=_get(data, "move", ""),
        slots=tuple(_list_of(data, "slots", str, 2 * MAX_PLAY)),
        seat=None if data.get("seat") is None else _get(data, "seat", 0),
        count=_get(data, "count", 0),
        lead=_get(data, "lead", False),
    )


def _setup(data: Json) -> Setup:
    game, seating = _get(data, "game", "prime"), _get(data, "seating", "turns")
    players = tuple(
        Player(_get(one, "name", ""), _get(one, "hand", 0) or None, _get(one, "hour", 6) % 12)
        for one in _list_of(data, "players", dict, MOST_PLAYERS)
    )
    if game not in PRESETS or seating not in SEATINGS or any(not 0 <= (one.hand or 0) <= len(DECK) for one in players):
        raise MalformedError
    form = Form().with_preset(game, _get(data, "preset", "") or None)
    form = replace(form, players=players or form.players, seating=seating, clock=_get(data, "clock", False))
    return replace(form.setup(), in_window=False)


def _running(hub: Hub) -> LiveGame:
    if (live := hub.live) is None:
        raise InputError("no game is running")
    return live


async def on_game_thread(hub: Hub, action: Action) -> None:
    """Raises what the action raises. Only trouble with the disk is also shown to everyone."""
    done: Future[None] = Future()

    def run(feed: Feed) -> None:
        if done.set_running_or_notify_cancel():
            try:
                action(feed)
                done.set_result(None)
            except Exception as error:
                done.set_exception(error)
                if isinstance(error, StorageError):
                    raise

    _running(hub).do(run)
    try:
        await asyncio.wait_for(asyncio.wrap_future(done), _PATIENCE_SECONDS)
    except TimeoutError:
        raise InputError("no game is running") from None


class Orders:
    def __init__(self, hub: Hub, open_game: Callable[[Begin], None]) -> None:
        self._hub, self._open_game = hub, open_game
        self._taken: dict[str, asyncio.Task[None]] = {}
        self._last: tuple[object, str, float] = None, "", 0  # what was done, by whom and when

    async def take(self, body: bytes) -> None:
        """An id that was seen before gets the same outcome again. Raises `InputError` if it was not done."""
        try:
            data = json.loads(body)
            json.dumps(data, ensure_ascii=False).encode()  # half a surrogate pair could not be stored or shown
        except (ValueError, RecursionError):
            raise MalformedError from None
        if not isinstance(data, dict) or not (order_id := _get(data, "id", "")):
            raise MalformedError
        if order_id not in self._taken:
            self._taken[order_id] = asyncio.create_task(self._carry_out(data))
            if len(self._taken) > _REMEMBERED:
                del self._taken[next(iter(self._taken))]
        await asyncio.shield(self._taken[order_id])

    async def _carry_out(self, data: Json) -> None:
        command, stamp, sender = _command(data), _get(data, "stamp", ""), _get(data, "sender", "")
        if command.do in ("start", "next", "resume"):
            begin, now = self._beginning(command, data), self._hub.now
            if stamp != (now.stamp if now else ""):
                raise StaleError
            self._once("start", data["id"], partial(self._open_game, begin))
            return
        if command.do == SAVE_MINUTE:
            _running(self._hub).save_last_minute()
            return

        def act(feed: Feed) -> None:
            if stamp != feed.follower.stamp:
                raise StaleError
            self._once(command, sender, partial(feed.perform, command))

        await on_game_thread(self._hub, act)

    def _once(self, what: object, sender: str, do: Callable[[], None]) -> None:
        last, last_sender, when = self._last
        if what == last and sender != last_sender and time.monotonic() - when < _AT_ONCE_SECONDS:
            raise StaleError
        do()
        self._last = what, sender, time.monotonic()

    def _beginning(self, command: Command, data: Json) -> Begin:
        now = self._hub.now
        if command.do == "resume":
            return Journal.resume
        if command.do == "start":
            setup = _setup(data)
        elif now and now.game.ranking and 0 <= (command.seat or 0) < len(now.game.players):
            setup = now.setup.next_game(now.game, command.seat)
        else:
            raise StaleError
        return lambda store: Journal.begin(store, setup)
