"""The game of the moment, for fronts that did not start it: phones come and go while games do too."""

from collections.abc import Callable

from companion_app.live.game import LiveGame, Snapshot
from daifugo import InputError
from vision.capture.inbox import Inbox

Show = Callable[[Snapshot], None]
Fail = Callable[[InputError], None]


class Hub:
    def __init__(self) -> None:
        self.inbox = Inbox()
        self.live: LiveGame | None = None
        self.now: Snapshot | None = None
        self.on_change: Callable[[], None] = lambda: None  # called from any thread
        self._opening = object()

    def open(self, make: Callable[[Show, Fail], LiveGame], show: Show, fail: Fail) -> LiveGame:
        self.close()
        opening = self._opening

        def show_all(now: Snapshot) -> None:
            if opening is self._opening:  # a closed game may still finish a move
                self.now = now
                self.on_change()
                show(now)

        self.live = make(show_all, fail)
        return self.live

    def close(self) -> None:
        live, self.live, self.now, self._opening = self.live, None, None, object()
        if live:
            live.close()
            self.on_change()
