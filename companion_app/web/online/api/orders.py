"""The requests that change something. Each reads its body first, and then judges and commits with no pause between."""

import secrets
import time
from dataclasses import dataclass

from aiohttp import web

from companion_app.game.setup import check_names
from companion_app.present.language import _
from companion_app.rooms import changes
from companion_app.rooms.actions import read_action
from companion_app.rooms.errors import NotNowError
from companion_app.rooms.room import MOVES, Room
from companion_app.rooms.thinking import hints
from companion_app.storage.checking import Json
from companion_app.storage.online_schemas import Entry, Member, Person
from companion_app.web.online.api.answers import hints_json, ruling_json
from companion_app.web.online.api.choices import read_terms
from companion_app.web.online.api.requests import (
    caller,
    one_line,
    plain_name,
    read_key,
    read_number,
    read_object,
    sender_address,
)
from companion_app.web.online.api.services import SERVICES, Services
from daifugo import InputError
from daifugo.ai import LEVELS
from daifugo.variants import VARIANTS

routes = web.RouteTableDef()
_LONGEST_CHAT = 500
_ROOM = "/rooms/{room}/"


@dataclass(frozen=True)
class _Order:
    """A request to a room."""

    services: Services
    person: Person
    room: Room
    name: str
    body: Json

    @staticmethod
    async def read(request: web.Request) -> "_Order":
        services, person, name = request.app[SERVICES], caller(request), request.path.rpartition("/")[2]
        quotas = services.quotas
        (quotas.moves if name in (*MOVES, "start") else quotas.orders).spend(person.id)
        body = await read_object(request)
        room = services.lobby.room(request.match_info["room"])
        services.lobby.see(room, person.id)
        return _Order(services, person, changes.come_back(room, person.id), name, body)

    def allowed(self) -> Member:
        """The sender, if the order is theirs to give."""
        self.room.check(self.person.id, self.name)
        return self.room.member(self.person.id) or Member(self.person.id, self.person.name)

    def done(self, after: Room) -> web.Response:
        self.services.lobby.commit(after)
        return web.json_response(body=self.services.view(after.id, self.person))


@routes.post("/login", name="login")
async def _login(request: web.Request) -> web.Response:
    services, name = request.app[SERVICES], read_key(await read_object(request), "name", str, "")
    check_names([name])
    services.quotas.logins.spend(sender_address(request, bool(services.options.proxy)))
    name = plain_name(name) or _("Guest {number}", number=1000 + secrets.randbelow(9000))
    return web.json_response({"token": services.people.log_in(name), "name": name})


@routes.post("/rooms")
async def _open_room(request: web.Request) -> web.Response:
    services, person = request.app[SERVICES], caller(request)
    services.quotas.orders.spend(person.id)
    terms = read_terms(await read_object(request))
    services.quotas.rooms.spend(sender_address(request, bool(services.options.proxy)))
    return web.json_response(body=services.view(services.lobby.open_room(person, terms).id, person))


@routes.post(_ROOM + "{order:enter|leave|join|watch|start}")
async def _take_part(request: web.Request) -> web.Response:
    order = await _Order.read(request)
    room, member = order.room, order.allowed()
    match order.name:
        case "enter":
            return order.done(changes.enter(room, order.person))
        case "leave":
            return order.done(changes.leave(room, member.id))
        case "join":
            return order.done(changes.join(room, member))
        case "watch":
            return order.done(changes.watch(room, member))
    return order.done(changes.start(room, member, order.services.options.rng, time.time()))


@routes.post(_ROOM + "cpu")
async def _seat_computer(request: web.Request) -> web.Response:
    order = await _Order.read(request)
    level = read_number(order.body, "level", LEVELS) if "level" in order.body else 1
    order.allowed()
    return order.done(changes.seat_computer(order.room, level))


@routes.post(_ROOM + "dismiss")
async def _dismiss(request: web.Request) -> web.Response:
    order = await _Order.read(request)
    key = read_key(order.body, "id", str)
    order.allowed()
    return order.done(changes.dismiss(order.room, key))


@routes.post(_ROOM + "rules")
async def _set_rules(request: web.Request) -> web.Response:
    order = await _Order.read(request)
    terms = read_terms(order.body)
    return order.done(changes.set_terms(order.room, order.allowed(), terms))


@routes.post(_ROOM + "chat")
async def _chat(request: web.Request) -> web.Response:
    order = await _Order.read(request)
    text = read_key(order.body, "text", str)
    if len(text) > _LONGEST_CHAT or not one_line(text):
        raise InputError("a line of chat has 1 to {limit} characters", limit=_LONGEST_CHAT)
    member = order.allowed()
    order.services.quotas.chat.spend(member.id)
    return order.done(changes.note(order.room, Entry("chat", member.name, text=one_line(text))))


@routes.post(_ROOM + f"{{order:{'|'.join(MOVES)}}}")
async def _move(request: web.Request) -> web.Response:
    order = await _Order.read(request)
    room, stamp = order.room, read_key(order.body, "stamp", str, order.room.stamp)
    text = read_key(order.body, "play", str) if order.name == "play" else ""
    if key := {"give": "cards", "bomb": "ranks"}.get(order.name):
        text = " ".join(read_key(order.body, key, list[str]))
    order.allowed()
    if stamp != room.stamp:
        raise NotNowError("the game has just moved on, so this was not done")
    action = read_action(order.name, text, VARIANTS[room.terms.game])
    ruling, after = changes.act(room, action, order.services.turns.seconds_used(room))
    order.services.lobby.commit(after)
    assert after.match
    return web.json_response(ruling_json(ruling, after.match.game))


@routes.post(_ROOM + "hint")
async def _hint(request: web.Request) -> web.Response:
    order = await _Order.read(request)
    room, member, services = order.room, order.allowed(), order.services
    services.quotas.advice.spend(member.id)
    services.lobby.commit(changes.take_hint(room, member))
    assert room.match
    return web.json_response(hints_json(await services.workers.run(hints, room.match.game.view(room.turn))))
