"""`python -m benchmarks.spectators`: whether 200 idle spectators stay connected for ten minutes, with no camera."""

import asyncio
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import aiohttp

from benchmarks.served import Served, serving

_PAGES, _SECONDS = 200, 600
_SILENCE_SECONDS = 12  # after which a page connects again


async def _longest_silence(session: aiohttp.ClientSession, url: str) -> float | None:
    """None if the page was refused, was dropped or would have given up."""
    end, heard, longest = time.monotonic() + _SECONDS, time.monotonic(), 0.0
    with suppress(aiohttp.ClientError, TimeoutError):
        async with session.get(url, raise_for_status=True) as response:
            async for _line in response.content:
                longest, heard = max(longest, time.monotonic() - heard), time.monotonic()
                if heard > end:
                    return longest
    return None


async def _watch(served: Served) -> list[float | None]:
    timeout = aiohttp.ClientTimeout(sock_read=_SILENCE_SECONDS)
    async with aiohttp.ClientSession(
        connector=aiohttp.TCPConnector(ssl=served.trust, limit=0), timeout=timeout
    ) as session:
        return await asyncio.gather(
            *(_longest_silence(session, served.url("spectator", "events")) for _ in range(_PAGES))
        )


def measure() -> None:
    with tempfile.TemporaryDirectory() as home, serving(Path(home)) as served:
        silences = [one for one in asyncio.run(_watch(served)) if one is not None]
    print(f"{len(silences)} of {_PAGES} stayed connected; the longest silence was {max(silences, default=0):.1f} s")


if __name__ == "__main__":
    measure()
