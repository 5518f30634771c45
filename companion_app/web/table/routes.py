"""Who may ask for what. Every path begins with a role, and every request must carry that role's key."""

import asyncio
import re
import secrets
from collections.abc import Mapping
from pathlib import Path

from aiohttp import web
from aiohttp.typedefs import Handler

from companion_app.game.stamps import StaleError
from companion_app.live.hub import Hub
from companion_app.present.language import _, best_language, error_sentence, speaking
from companion_app.present.rule_notes import rule_notes
from companion_app.web.limits import MAX_ORDER_BYTES, Allowance, read_body
from companion_app.web.table.broadcast import Broadcast
from companion_app.web.table.documents import document, refusal
from companion_app.web.table.orders import MalformedError, Orders
from companion_app.web.table.pictures import Pictures
from companion_app.web.table.tables import last_setup, saved_rules, table_of
from daifugo import InputError

ROLES = ("camera", "remote", "spectator")
_STATUS = {MalformedError: 400, StaleError: 409}


class Routes:
    """The link's web application."""

    def __init__(self, hub: Hub, folder: Path, orders: Orders, keys: Mapping[str, str]) -> None:
        self.broadcast = Broadcast(hub, folder)
        self._hub, self._folder = hub, folder
        self._keys, self._orders, self._pictures = keys, orders, Pictures(hub)
        self._reading, self._sending = Allowance(rate=40, burst=600), Allowance(rate=20, burst=40)

    def application(self) -> web.Application:
        application = web.Application(middlewares=[_in_their_language, self._admit])
        application.add_routes(
            [
                web.get("/{role}", self._page),
                web.get("/{role}/", self._page),
                web.get("/{role}/events", self._events),
                web.get("/{role}/rules", self._rules),
                web.get("/remote/table", self._table),
                web.post("/remote/order", self._order),
                web.post("/camera/answer", self._answer),
                web.post("/camera/frame", self._frame),
                web.post("/camera/photo", self._photo),
            ]
        )
        application.on_response_prepare.append(_keep_private)
        return application

    @web.middleware
    async def _admit(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        role, given = request.path.split("/")[1], request.query.get("key", "").encode(errors="replace")
        has_key = role in self._keys and secrets.compare_digest(given, self._keys[role].encode())
        if not (has_key and (request.method == "GET" if role == "spectator" else request.secure)):
            text = _("This address is wrong or out of date. Scan the code again.")
            return (
                refusal(text)
                if "text/html" in request.headers.get("Accept", "")
                else web.Response(status=403, text=text)
            )
        (self._reading if request.method == "GET" else self._sending).spend((request.remote, role))
        return await handler(request)

    async def _page(self, request: web.Request) -> web.Response:
        return document(request.match_info["role"])

    async def _events(self, request: web.Request) -> web.StreamResponse:
        return await self.broadcast.stream(request, request.match_info["role"])

    async def _rules(self, _request: web.Request) -> web.Response:
        now = self._hub.now
        return web.json_response(rule_notes(now.setup) if now else [])

    async def _table(self, _request: web.Request) -> web.Response:
        last = await asyncio.to_thread(last_setup, self._hub.now, self._folder)
        return web.json_response(table_of(last, await asyncio.to_thread(saved_rules, self._folder)))

    async def _order(self, request: web.Request) -> web.Response:
        await self._orders.take(await read_body(request, MAX_ORDER_BYTES))
        return web.Response(status=204)

    async def _answer(self, request: web.Request) -> web.Response:
        await self._orders.take(await read_body(request, MAX_ORDER_BYTES), answers_only=True)
        return web.Response(status=204)

    async def _frame(self, request: web.Request) -> web.Response:
        await self._pictures.take_frame(request)
        return web.Response(status=204)

    async def _photo(self, request: web.Request) -> web.Response:
        await self._pictures.take_photo(request)
        return web.Response(status=204)


@web.middleware
async def _in_their_language(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Browsers list their languages best first."""
    wanted = re.findall("[A-Za-z]{2,}", request.query.get("lang") or request.headers.get("Accept-Language", ""))
    with speaking(best_language(wanted)):
        try:
            return await handler(request)
        except InputError as error:
            return web.Response(status=_STATUS.get(type(error), 422), text=error_sentence(error))


async def _keep_private(_request: web.Request, response: web.StreamResponse) -> None:
    """The key is in the address, which no cache or other site may learn."""
    response.headers.update(
        {"Cache-Control": "no-store", "Referrer-Policy": "no-referrer", "X-Content-Type-Options": "nosniff"}
    )
