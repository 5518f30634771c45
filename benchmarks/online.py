"""A real `daifugo online` on the loopback, with many rooms at play: how soon does a whole room see a move?

python -m benchmarks.online [--rooms 200] [--seconds 60] [--think 2] [--computers 10]
"""

import argparse
import asyncio
import gc
import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import permutations
from pathlib import Path
from typing import Any

import aiohttp

from companion_app.cli.online import allow_open_files
from daifugo import Verdict, prime

_PLAYERS, _SPECTATORS = 4, 1


@contextmanager
def hosting(home: Path, *options: str) -> Iterator[tuple[str, subprocess.Popen[bytes]]]:
    """The server's address and its process, whose errors come out with its output."""
    command = [sys.executable, "-m", "companion_app", "online", "--port", "0", "--json", *options]
    environment = os.environ | {"DAIFUGO_HOME": str(home)}
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, env=environment) as process:
        try:
            assert process.stdout
            yield json.loads(process.stdout.readline())["url"], process
        finally:
            process.terminate()


class Guest:
    """One person, with an address, a token and an event stream of their own."""

    def __init__(self, session: aiohttp.ClientSession, number: int) -> None:
        self._session, self._news = session, asyncio.Event()
        self._headers = {"X-Forwarded-For": f"guest-{number}", "Accept-Language": ("en", "ja")[number % 2]}
        self.event, self.heard_at = b"", 0.0

    async def post(self, path: str, **body: object) -> Any:
        async with self._session.post(f"/api/v1/{path}", json=body, headers=self._headers) as response:
            return await response.json()

    async def get(self, path: str) -> Any:
        async with self._session.get(f"/api/v1/{path}", headers=self._headers) as response:
            return await response.json()

    async def log_in(self) -> None:
        self._headers["Authorization"] = "Bearer " + (await self.post("login", name=""))["token"]

    async def listen(self, room: str) -> None:
        async with self._session.get(f"/api/v1/rooms/{room}/events", headers=self._headers) as response:
            async for line in response.content:
                if line.startswith(b"data:"):
                    self.event, self.heard_at = line, time.perf_counter()
                    self._news.set()

    @property
    def view(self) -> Any:
        return json.loads(self.event[5:])

    async def hears(self, since: float) -> float:
        while self.heard_at < since:
            self._news.clear()
            await self._news.wait()
        return self.heard_at


def _choose(view: Any) -> tuple[str, dict[str, str]]:
    """A prime if one of a few tries is, and else a draw or a pass."""
    field = prime.parse_play(" ".join(view["field"])) if view["field"] else None
    cards = [card for card in view["hand"] if card != "X"]
    rows = list(permutations(cards, len(view["field"]) or random.randint(1, 2)))
    for row in random.sample(rows, min(8, len(rows))):
        if prime.judge(prime.parse_play(" ".join(row)), field, revolution=view["reversed"]).verdict == Verdict.VALID:
            return "play", {"play": " ".join(row)}
    return "draw" if "draw" in view["can"] and len(cards) < 8 else "pass", {}


async def _open_room(session: aiohttp.ClientSession, number: int) -> tuple[str, list[Guest]]:
    guests = [Guest(session, number * 10 + at) for at in range(_PLAYERS + _SPECTATORS)]
    for guest in guests:
        await guest.log_in()
    room = (await guests[0].post("rooms", turn_seconds=600))["id"]
    for at, guest in enumerate(guests):
        await guest.post(f"rooms/{room}/enter")
        await guest.post(f"rooms/{room}/{'join' if at < _PLAYERS else 'watch'}")
        for _line in range(20):  # so that every view has a full log
            await guest.post(f"rooms/{room}/chat", text="よろしくお願いします")
    await guests[0].post(f"rooms/{room}/start")
    return room, guests


async def _play(room: str, guests: list[Guest], think: float, delays: list[float]) -> None:
    """Nothing else changes the room, so the next event that each guest gets is the move."""
    while True:
        await asyncio.sleep(random.uniform(0, 2 * think))
        turn = guests[-1].view["turn"]
        order, body = ("start", {}) if turn is None else _choose(guests[turn].view)
        began = time.perf_counter()
        answer = await guests[turn or 0].post(f"rooms/{room}/{order}", **body)
        if "error" in answer or answer.get("verdict") == Verdict.UNPLAYABLE:
            raise RuntimeError(answer)
        delays.append(max([await guest.hears(began) for guest in guests]) - began)


async def _watch_computers(session: aiohttp.ClientSession, number: int) -> None:
    """Two of the strongest play game after game, and each game is reviewed."""
    guest = Guest(session, -1 - number)
    await guest.log_in()
    room = (await guest.post("rooms", game=("prime", "classic")[number % 2]))["id"]
    for _seat in range(2):
        await guest.post(f"rooms/{room}/cpu", level=4)
    while True:
        if ended := (await guest.post(f"rooms/{room}/start")).get("number", 1) - 1:
            await guest.get(f"rooms/{room}/games/{ended}/review")
        await asyncio.sleep(2)


def _megabytes(pid: int) -> float:
    """The peak resident memory of a process and of all that it has started. Only Linux says."""
    status = Path(f"/proc/{pid}/status").read_text()
    children = " ".join(path.read_text() for path in Path(f"/proc/{pid}/task").glob("*/children")).split()
    return int(status.partition("VmHWM:")[2].split()[0]) / 1024 + sum(_megabytes(int(child)) for child in children)


def _processor_seconds(pid: int) -> float:
    ticks = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK")


async def _measure(url: str, pid: int, options: argparse.Namespace) -> tuple[list[float], float]:
    """Each move's delay, and the share of a core that the server used meanwhile."""
    delays: list[float] = []
    connector, timeout = aiohttp.TCPConnector(limit=0), aiohttp.ClientTimeout()
    async with aiohttp.ClientSession(url, connector=connector, timeout=timeout) as session:
        rooms = [await _open_room(session, number) for number in range(options.rooms)]
        began = time.perf_counter()
        tasks = [asyncio.create_task(guest.listen(room)) for room, guests in rooms for guest in guests]
        opened = max([await guest.hears(began) for _room, guests in rooms for guest in guests])
        print(f"{len(tasks)} streams in {len(rooms)} rooms, opened all at once in {opened - began:.1f} s")
        gc.disable()  # this process's own pauses are not the server's
        tasks += [asyncio.create_task(_play(room, guests, options.think, delays)) for room, guests in rooms]
        tasks += [asyncio.create_task(_watch_computers(session, number)) for number in range(options.computers)]
        used = _processor_seconds(pid)
        failed, _running = await asyncio.wait(tasks, timeout=options.seconds, return_when=asyncio.FIRST_COMPLETED)
        for task in tasks:
            task.cancel()
        if failed:
            raise RuntimeError("a guest was refused or cut off") from failed.pop().exception()
        return delays, (_processor_seconds(pid) - used) / options.seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rooms", type=int, default=200, help="each has four players and a spectator")
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--think", type=float, default=2, help="the mean time between a room's moves")
    parser.add_argument("--computers", type=int, default=10, help="more rooms, in which level 4 plays itself")
    options = parser.parse_args()
    allow_open_files()
    prime.factorise(4)  # loads SymPy
    with tempfile.TemporaryDirectory() as home, hosting(Path(home), "--proxy", "https://example.org") as (url, server):
        delays, busy = asyncio.run(_measure(url, server.pid, options))
        memory = _megabytes(server.pid)
    centiles = statistics.quantiles(delays, n=100, method="inclusive")
    median, most, slowest = (round(1000 * seconds) for seconds in (centiles[49], centiles[98], max(delays)))
    print(
        f"{len(delays)} moves seen by their whole room: median {median} ms, 99% within {most} ms, slowest {slowest} ms"
    )
    print(f"the server used {busy:.0%} of a core, and with its workers at most {memory:.0f} MB")
    print(f"load average {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores")


if __name__ == "__main__":
    main()
