"""Runs the link on a thread of its own, from when it is made until it is closed."""

import asyncio
import logging
import os
import secrets
import socket
import ssl
import threading
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path

from aiohttp import web

from companion_app.live.game import Begin
from companion_app.live.hub import Hub
from companion_app.storage.link import load_link, save_link
from companion_app.storage.schemas import StoredLink
from companion_app.web.addresses import LOOPBACK, authority, listen, listen_on_any, own_addresses
from companion_app.web.certificate import tls_context
from companion_app.web.table.orders import Orders
from companion_app.web.table.routes import ROLES, Routes

_USUAL_PORT = 8443
_KEY_BYTES = 16


class Link:
    """The phones' server. It keeps its keys and ports from one run to the next, unless `new_keys` resets the keys.

    `open_game` is called on the link's thread. An empty `host` is every address of this computer.
    """

    def __init__(
        self, hub: Hub, folder: Path, open_game: Callable[[Begin], None], host: str, port: int | None, new_keys: bool
    ) -> None:
        stored, wish = load_link(folder), "usual" if port is None else "any"
        kept = {} if new_keys else stored.keys
        keys = {role: kept.get(role) or secrets.token_urlsafe(_KEY_BYTES) for role in ROLES}
        with ExitStack() as on_failure:
            preferred = stored.ports.get(wish), _USUAL_PORT if port is None else None
            secure = on_failure.enter_context(listen(host, port) if port else listen_on_any(host, preferred))
            hosts = [host] if host else own_addresses()
            context = tls_context(folder, [*hosts, "localhost", LOOPBACK])
            # Streaming software cannot be told to accept a certificate, so this computer alone gets plain HTTP.
            plain = on_failure.enter_context(listen_on_any(LOOPBACK, [stored.ports.get("overlay")]))
            ports = (
                stored.ports | {"overlay": plain.getsockname()[1]} | ({} if port else {wish: secure.getsockname()[1]})
            )
            if StoredLink(keys=keys, ports=ports) != stored:
                save_link(folder, StoredLink(keys=keys, ports=ports))
            on_failure.pop_all()
        self._hub, self._routes = hub, Routes(hub, folder, Orders(hub, folder, open_game), keys)
        address = authority(hosts[0], secure.getsockname()[1])
        self.urls = {role: f"https://{address}/{role}?key={key}" for role, key in keys.items()}
        self.overlay_url = f"http://{authority(LOOPBACK, ports['overlay'])}/spectator?key={keys['spectator']}&overlay"
        # Windows' default loop stops listening for good when a phone resets a connection that it is accepting.
        self._loop, self._closed = asyncio.SelectorEventLoop(), asyncio.Event()
        hub.on_change = lambda: self._soon(self._routes.broadcast.changed)
        self._thread = threading.Thread(target=self._run, args=(context, secure, plain), name="link", daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._hub.on_change = lambda: None
        self._soon(self._closed.set)
        self._thread.join(3)

    def _soon(self, call: Callable[[], None]) -> None:
        with suppress(RuntimeError):  # it has just been closed
            self._loop.call_soon_threadsafe(call)

    def _run(self, context: ssl.SSLContext, secure: socket.socket, plain: socket.socket) -> None:
        # Every phone that has not yet accepted the certificate would be reported, with a traceback.
        for name in () if os.environ.get("DAIFUGO_DEBUG") else ("aiohttp", "asyncio"):
            logging.getLogger(name).setLevel(logging.CRITICAL)
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._serve(context, secure, plain))

    async def _serve(self, context: ssl.SSLContext, secure: socket.socket, plain: socket.socket) -> None:
        # A page that has gone gives up its place at once, since its handler is cancelled.
        runner = web.AppRunner(
            self._routes.application(),
            access_log=None,
            shutdown_timeout=0.3,
            auto_decompress=False,
            handler_cancellation=True,
        )
        await runner.setup()
        await web.SockSite(runner, secure, ssl_context=context).start()
        await web.SockSite(runner, plain).start()
        await self._closed.wait()
        self._routes.broadcast.close()
        await runner.cleanup()
