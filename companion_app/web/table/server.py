"""Runs the link on a thread of its own, from when it is made until it is closed."""

import asyncio
import logging
import os
import socket
import ssl
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from aiohttp import web

from companion_app.live.hub import Hub
from companion_app.web.addresses import LOOPBACK, authority, listen, listen_as_usual, own_addresses
from companion_app.web.certificate import tls_context
from companion_app.web.table.orders import Begin
from companion_app.web.table.routes import Routes


class Link:
    """`open_game` is called on the link's thread. An empty `host` is every address of this computer."""

    def __init__(self, hub: Hub, folder: Path, open_game: Callable[[Begin], None], host: str, port: int | None) -> None:
        sockets = [listen(host, port) if port is not None else listen_as_usual(host)]
        try:
            hosts = [host] if host else own_addresses()
            context = tls_context(folder, [*hosts, "localhost", LOOPBACK])
            # Streaming software cannot be told to accept a certificate, so this computer alone gets plain HTTP.
            sockets.append(listen(LOOPBACK, 0))
        except BaseException:
            sockets[0].close()
            raise
        self._hub, self._routes = hub, Routes(hub, open_game)
        secure, plain = (
            authority(name, one.getsockname()[1]) for name, one in zip((hosts[0], LOOPBACK), sockets, strict=True)
        )
        self.urls = {role: f"https://{secure}/{role}?key={key}" for role, key in self._routes.keys.items()}
        self.overlay_url = f"http://{plain}/spectator?key={self._routes.keys['spectator']}&overlay"
        self._loop, self._closed = asyncio.new_event_loop(), asyncio.Event()
        hub.on_change = lambda: self._soon(self._routes.broadcast.changed)
        self._thread = threading.Thread(target=self._run, args=(context, *sockets), name="link", daemon=True)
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
        runner = web.AppRunner(self._routes.application(), access_log=None, shutdown_timeout=0.3, auto_decompress=False)
        await runner.setup()
        await web.SockSite(runner, secure, ssl_context=context).start()
        await web.SockSite(runner, plain).start()
        await self._closed.wait()
        self._routes.broadcast.close()
        await runner.cleanup()
