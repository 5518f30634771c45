"""Who may ask for what. Every request begins with its role, and must carry that role's key."""

import secrets
from collections.abc import Callable

from aiohttp import web

from companion_app.live.hub import Hub
from companion_app.present.language import _, error_sentence, speaking
from companion_app.web.limits import MAX_ORDER_BYTES, Allowance, body_of
from companion_app.web.table.broadcast import Broadcast
from companion_app.web.table.documents import document
from companion_app.web.table.orders import Begin, MalformedError, Orders, StaleError
from companion_app.web.table.pictures import Pictures
from daifugo import InputError

ROLES = ("camera", "remote", "spectator")
_STATUS = {MalformedError: 400, StaleError: 409}


class Routes:
    def __init__(self, hub: Hub, open_game: Callable[[Begin], None]) -> None:
        self.keys = {role: secrets.token_urlsafe(16) for role in ROLES}
        self.broadcast = Broadcast(hub)
        self._orders, self._pictures = Orders(hub, open_game), Pictures(hub)
        self._reading, self._sending = Allowance(rate=40, burst=300), Allowance(rate=20, burst=40)

    def application(self) -> web.Application:
        application = web.Application()
        application.router.add_route("*", "/{path:(?s:.*)}", self._answer)
        application.on_response_prepare.append(_keep_private)
        return application

    async def _answer(self, request: web.Request) -> web.StreamResponse:
        role, _slash, part = request.path[1:].partition("/")
        asked = request.query.get("lang") or request.headers.get("Accept-Language", "")
        with speaking("ja" if asked.lower().startswith("ja") else "en"):
            if not self._is_allowed(request, role):
                raise web.HTTPForbidden(text=_("This address is wrong or out of date. Scan the code again."))
            (self._reading if request.method == "GET" else self._sending).spend((request.remote, role))
            try:
                return await self._serve(request, role, part)
            except InputError as error:
                return web.Response(status=_STATUS.get(type(error), 422), text=error_sentence(error))

    def _is_allowed(self, request: web.Request, role: str) -> bool:
        given = request.query.get("key", "").encode(errors="replace")
        has_key = role in self.keys and secrets.compare_digest(given, self.keys[role].encode())
        return has_key and (request.method == "GET" if role == "spectator" else request.secure)

    async def _serve(self, request: web.Request, role: str, part: str) -> web.StreamResponse:
        match request.method, role, part:
            case "GET", _, "":
                return document(role)
            case "GET", _, "events":
                return await self.broadcast.stream(request, role)
            case "POST", "remote", "order":
                await self._orders.take(await body_of(request, MAX_ORDER_BYTES))
            case "POST", "camera", "frame":
                await self._pictures.take_frame(request)
            case "POST", "camera", "photo":
                await self._pictures.take_photo(request)
            case _:
                raise web.HTTPNotFound
        return web.Response(status=204)


async def _keep_private(_request: web.Request, response: web.StreamResponse) -> None:
    """The key is in the address, which no cache or other site may learn."""
    response.headers.update(
        {"Cache-Control": "no-store", "Referrer-Policy": "no-referrer", "X-Content-Type-Options": "nosniff"}
    )
