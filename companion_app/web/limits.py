"""How much a phone may send, and how often."""

import time

from aiohttp import web

from companion_app.present.language import _

MAX_PICTURE_BYTES = 8 * 2**20
MAX_ORDER_BYTES = 16 * 2**10
_MOST_SENDERS = 1000


class Allowance:
    """Each sender has `burst` requests in hand, and gets `rate` more each second."""

    def __init__(self, rate: float, burst: int) -> None:
        self._rate, self._burst = rate, burst
        self._left: dict[object, tuple[float, float]] = {}

    def spend(self, sender: object) -> None:
        now = time.monotonic()
        left, then = self._left.pop(sender, (self._burst, now))
        left = min(self._burst, left + (now - then) * self._rate)
        self._left[sender] = left - (left >= 1), now
        if len(self._left) > _MOST_SENDERS:
            del self._left[next(iter(self._left))]
        if left < 1:
            raise too_fast()


def too_fast() -> web.HTTPException:
    return web.HTTPTooManyRequests(text=_("Too much at once. Wait a moment."))


async def read_body(request: web.Request, limit: int) -> bytes:
    try:
        return await request.clone(client_max_size=limit).read()
    except web.HTTPRequestEntityTooLarge:
        size = f"{limit // 2**20} MB" if limit >= 2**20 else f"{limit // 2**10} kB"
        raise web.HTTPRequestEntityTooLarge(
            limit, limit, text=_("This is over the limit of {size}.", size=size)
        ) from None
