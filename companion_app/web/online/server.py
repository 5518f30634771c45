"""Runs the online game on a thread of its own, from when it is made until it is closed."""

import asyncio
import logging
import os
import re
import socket
import threading
from concurrent.futures import Future
from contextlib import closing, suppress
from pathlib import Path
from random import Random, SystemRandom

from aiohttp import web
from aiohttp.http import HttpProcessingError

from companion_app.storage.online import OnlineStore
from companion_app.web.addresses import authority, listen, listen_on_any, own_addresses
from companion_app.web.limits import MAX_ORDER_BYTES
from companion_app.web.online.api import orders, reading
from companion_app.web.online.api.requests import PEOPLE, in_their_language, keep_private, needs_token, refusals_as_json
from companion_app.web.online.api.services import SERVICES, Options, Services
from companion_app.web.online.documents import add_pages
from daifugo import InputError, prime
from daifugo.text import excerpt

_USUAL_PORT, _USUAL_PACE, _SLOWEST_PACE = 8080, 1.2, 60
_BACKLOG = 1024  # everyone comes back at once after a restart


class Server:
    """An empty `host` is every address of this computer. Give `rng` only where the deals need be no secret."""

    def __init__(
        self,
        folder: Path,
        host: str,
        port: int | None,
        *,
        pace: float = _USUAL_PACE,
        proxy: str = "",
        rng: Random | None = None,
    ) -> None:
        if not 0 <= pace <= _SLOWEST_PACE:
            raise InputError("“{key}” must be from {least} to {most}", key="--pace", least=0, most=_SLOWEST_PACE)
        if proxy and not re.fullmatch(r"https?://[^\s/?#]{1,300}/?", proxy):
            raise InputError("“{text}” is not an address such as https://cards.example.org", text=excerpt(proxy))
        listener = listen_on_any(host, [_USUAL_PORT]) if port is None else listen(host, port)
        reached_at = own_addresses()[0] if host in ("", "0.0.0.0") else "::1" if host == "::" else host
        self.url = f"http://{authority(reached_at, listener.getsockname()[1])}"
        options = Options(self.url, proxy.rstrip("/"), pace, rng or SystemRandom())
        # Windows' default loop stops listening for good when a phone resets a connection that it is accepting.
        self._loop, self._closed = asyncio.SelectorEventLoop(), asyncio.Event()
        self._started: Future[Path | None] = Future()
        self._thread = threading.Thread(target=self._run, args=(folder, listener, options), name="online", daemon=True)
        self._thread.start()
        self.set_aside = self._started.result()  # where a damaged database was moved to

    def close(self) -> None:
        with suppress(RuntimeError):  # it is closed already
            self._loop.call_soon_threadsafe(self._closed.set)
        self._thread.join(10)

    def _run(self, folder: Path, listener: socket.socket, options: Options) -> None:
        if not os.environ.get("DAIFUGO_DEBUG"):
            logging.getLogger("aiohttp.server").addFilter(_is_our_fault)
        try:
            with asyncio.Runner(loop_factory=lambda: self._loop) as runner, listener:
                runner.run(self._serve(folder, listener, options))
        except Exception as error:
            if self._started.done():
                raise
            self._started.set_exception(error)

    async def _serve(self, folder: Path, listener: socket.socket, options: Options) -> None:
        prime.factorise(4)  # loads SymPy now, and not for the first ruling
        with closing(OnlineStore(folder)) as store:
            services = Services(store, options)
            # A page that has gone gives up its stream at once, since its handler is cancelled.
            runner = web.AppRunner(
                _application(services),
                access_log=None,
                shutdown_timeout=0.3,
                keepalive_timeout=75,
                auto_decompress=False,
                handler_cancellation=True,
            )
            await runner.setup()
            await web.SockSite(runner, listener, backlog=_BACKLOG).start()
            self._started.set_result(store.set_aside)
            await self._closed.wait()
            services.close()
            await runner.cleanup()


def _application(services: Services) -> web.Application:
    api = web.Application(middlewares=[refusals_as_json, needs_token])
    api[SERVICES], api[PEOPLE] = services, services.people
    api.add_routes([*orders.routes, *reading.routes])
    application = web.Application(middlewares=[in_their_language], client_max_size=MAX_ORDER_BYTES)
    application.add_subapp("/api/v1", api)
    add_pages(application)
    application.on_response_prepare.append(keep_private)
    return application


def _is_our_fault(record: logging.LogRecord) -> bool:
    """Each request that is not HTTP would be reported with a traceback, which could quote a token."""
    return not (record.exc_info and isinstance(record.exc_info[1], HttpProcessingError))
