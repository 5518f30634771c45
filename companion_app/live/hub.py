"""The game of the moment, for fronts that did not start it: phones come and go while games do too."""

import threading
from collections.abc import Callable
from functools import partial

from companion_app.live.game import Fail, LiveGame, Show
from companion_app.live.snapshot import Snapshot
from vision.capture.inbox import Inbox


class Hub:
    """Holds the running game and its newest snapshot. Any thread may use it."""

    def __init__(self) -> None:
        self.inbox = Inbox()
        self.on_change: Callable[[], None] = lambda: None  # called from any thread
        self._lock = threading.Lock()
        self._live: LiveGame | None = None
        self._now: Snapshot | None = None
        self._opening = object()
        self.evening = "", 0  # the series that the window last showed, and how often any evening has changed

    def show_evening(self, series: str | None = None) -> None:
        """So that spectators see it between games too. With no series, it says only that something has changed."""
        self.evening = series or self.evening[0], self.evening[1] + 1
        self.on_change()

    @property
    def live(self) -> LiveGame | None:
        with self._lock:
            return self._live

    @property
    def now(self) -> Snapshot | None:
        with self._lock:
            return self._now

    def open(self, make: Callable[[Show, Fail], LiveGame], show: Show, fail: Fail) -> LiveGame:
        self.close()
        with self._lock:
            self._live = live = make(partial(self._show, self._opening, show), fail)
        return live

    def close(self) -> LiveGame | None:
        """Gives the game that was running."""
        with self._lock:
            live, self._live, self._now, self._opening = self._live, None, None, object()
        if live:
            live.close()
            self.on_change()
        return live

    def _show(self, opening: object, show: Show, now: Snapshot) -> None:
        with self._lock:
            if opening is not self._opening:  # a closed game may still finish a move
                return
            self._now = now
        self.on_change()
        show(now)
