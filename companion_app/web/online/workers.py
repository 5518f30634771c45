"""Processes for slow work. On a thread it would hold the interpreter's lock, and so hold up every room."""

import asyncio
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from typing import Any, TypeVar

T = TypeVar("T")


class Workers:
    """They are started when they are first needed, and again if one is killed."""

    def __init__(self, count: int) -> None:
        self._count = count
        self._pool: ProcessPoolExecutor | None = None

    async def run(self, work: Callable[..., T], *arguments: Any) -> T:
        try:
            return await self._run(work, *arguments)
        except BrokenExecutor:
            return await self._run(work, *arguments)

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(wait=False, cancel_futures=True)
        self._pool = None

    async def _run(self, work: Callable[..., T], *arguments: Any) -> T:
        # A forked copy would share the server's sockets and its database.
        pool = self._pool = self._pool or ProcessPoolExecutor(self._count, multiprocessing.get_context("spawn"), _begin)
        try:
            return await asyncio.get_running_loop().run_in_executor(pool, work, *arguments)
        except BrokenExecutor:
            self._pool = None if self._pool is pool else self._pool
            raise


def _begin() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server
    if sys.platform != "win32":
        os.nice(10)  # where cores are short, people come first
    threading.Thread(target=_end_with_server, daemon=True).start()


def _end_with_server() -> None:
    """A server that is killed cannot stop its workers."""
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(0)
