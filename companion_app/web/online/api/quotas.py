"""How often each person or address may do each kind of thing. docs/online-api.md states the same numbers."""

import time

from companion_app.present.language import later
from companion_app.rooms.errors import TooMuchError


class Quota:
    """So many in each stretch of time, which begins with a sender's first."""

    def __init__(self, most: int, seconds: int, refusal: str) -> None:
        self._most, self._seconds, self._refusal = most, seconds, refusal
        self._spent: dict[str, tuple[float, int]] = {}  # the oldest stretch first

    def spend(self, sender: str) -> None:
        now = time.monotonic()
        while self._spent and self._spent[oldest := next(iter(self._spent))][0] <= now - self._seconds:
            del self._spent[oldest]
        began, count = self._spent.get(sender, (now, 0))
        if count >= self._most:
            raise TooMuchError(self._refusal, limit=self._most, seconds=self._seconds, minutes=self._seconds // 60)
        self._spent[sender] = began, count + 1


class Quotas:
    """One server's."""

    def __init__(self) -> None:
        requests = later("too much at once: the limit is {limit} such requests in {seconds} seconds")
        self.logins = Quota(200, 600, later("one address may log in {limit} times in {minutes} minutes"))
        self.rooms = Quota(30, 600, later("one address may make {limit} rooms in {minutes} minutes"))
        self.chat = Quota(30, 60, later("the limit is {limit} lines of chat a minute"))
        self.moves = Quota(5000, 10, requests)
        self.orders = Quota(300, 60, requests)
        self.advice = Quota(60, 60, requests)
        self.reading = Quota(10_000, 10, requests)
