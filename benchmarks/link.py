"""`python -m benchmarks.link`: how soon a ruling reaches a camera, six remotes and 50 spectators, on the loopback."""

import asyncio
import json
import socket
import statistics
import tempfile
import time
from pathlib import Path
from urllib.parse import urlsplit

import aiohttp
import cv2
import numpy as np

from benchmarks.served import Served, serving
from companion_app.demo import PICTURES
from vision import load_picture

_PAGES = ["camera", *["remote"] * 6, *["spectator"] * 50]
_RULINGS = 60


class _Page:
    def __init__(self) -> None:
        self.stamp: object = {}
        self.arrivals: dict[str, float] = {}  # when each number was first shown with its verdict

    async def listen(self, session: aiohttp.ClientSession, url: str) -> None:
        async with session.get(url) as response:
            async for line in response.content:
                if line.startswith(b"data: ") and (game := json.loads(line[6:])):
                    self.stamp = game.get("stamp")
                    if game["panel"]["word"]:
                        self.arrivals.setdefault(game["panel"]["number"], time.perf_counter())


async def _film(session: aiohttp.ClientSession, served: Served) -> None:
    """A bare table with something passing over it now and then, so that the reader has work to do."""
    felt = cv2.resize(load_picture(PICTURES[0])[:90], (1280, 720))
    grainy = (felt + np.random.default_rng(0).normal(0, 3, felt.shape)).clip(0, 255).astype(np.uint8)
    pictures = [cv2.circle(grainy.copy(), (300 + 150 * at, 360), 80, (90, 130, 190), -1) for at in range(4)]
    frames = [cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, 85])[1].tobytes() for picture in pictures]
    for number in range(10**6):
        sent = session.post(served.url("camera", "frame"), data=frames[number // 10 % len(frames)])
        response, _ = await asyncio.gather(sent, asyncio.sleep(0.1))
        response.raise_for_status()


def _stall(served: Served) -> socket.socket:
    """A remote, whose messages are the longest, that asks for them and reads none."""
    url, plain = urlsplit(served.url("remote", "events")), socket.socket()
    plain.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    plain.connect((url.hostname, url.port))
    connection = served.trust.wrap_socket(plain, server_hostname=url.hostname)
    connection.sendall(f"GET {url.path}?{url.query} HTTP/1.1\r\nHost: {url.netloc}\r\n\r\n".encode())
    return connection


async def _delays(served: Served) -> list[float]:
    connector = aiohttp.TCPConnector(ssl=served.trust, limit=0)
    async with aiohttp.ClientSession(connector=connector, read_bufsize=2**20) as session:
        pages, delays = [_Page() for _ in _PAGES], []
        tasks = [page.listen(session, served.url(role, "events")) for page, role in zip(pages, _PAGES, strict=True)]
        running = asyncio.gather(_film(session, served), *tasks)
        await asyncio.sleep(2)
        for number in range(_RULINGS):
            # 36 cards make a long message, and a number that is slow to factorise.
            slots = [*"KQJT98765432"] * 2 + [*"KQJT98765"] + [str(2 + number // 8), str(2 + number % 8), "7"]
            spelled = "".join({"K": "13", "Q": "12", "J": "11", "T": "10"}.get(slot, slot) for slot in slots)
            order = {"do": "play", "id": spelled, "stamp": pages[1].stamp, "slots": slots, "lead": True}
            sent = time.perf_counter()
            (await session.post(served.url("remote", "order"), json=order)).raise_for_status()
            await asyncio.sleep(0.8)
            delays.append(max(page.arrivals[spelled] for page in pages) - sent)
        if running.done():
            running.result()
        running.cancel()
        await asyncio.gather(running, return_exceptions=True)
    return delays


def measure() -> None:
    for stalled in (0, 1):
        with tempfile.TemporaryDirectory() as home, serving(Path(home)) as served:
            stalling = [_stall(served) for _ in range(stalled)]
            delays = asyncio.run(_delays(served))
            for connection in stalling:
                connection.close()
        median, slowest = statistics.median(delays) * 1000, max(delays) * 1000
        print(f"{stalled} stalled: tap to the last of {len(_PAGES)} pages, median {median:.0f}, most {slowest:.0f} ms")


if __name__ == "__main__":
    measure()
