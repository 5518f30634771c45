"""Writes the last minute to the disk while the game goes on."""

import threading
import time
from pathlib import Path

from companion_app.camera.failures import as_input_error
from companion_app.camera.last_minute import LastMinute
from companion_app.storage.minutes import Minute, write_minute
from daifugo import InputError

_TOLD_SECONDS = 30


class Saver:
    """Saves one minute at a time, each in a new folder of `parent`, on a thread that outlives the game."""

    def __init__(self, parent: Path) -> None:
        self._parent = parent
        self._thread: threading.Thread | None = None
        self._outcome: tuple[float, Path | InputError] | None = None

    @property
    def is_busy(self) -> bool:
        return self._thread is not None and self._outcome is None

    @property
    def outcome(self) -> Path | InputError | None:
        """The new folder, or why there is none, for long enough to be read."""
        outcome = self._outcome
        return outcome[1] if outcome and time.monotonic() - outcome[0] < _TOLD_SECONDS else None

    def save(self, last: LastMinute) -> None:
        """A second tap while the first is being saved is the same tap."""
        if self.is_busy:
            return
        try:
            self._outcome, minute = None, last.as_minute()
        except InputError as error:
            self._outcome = time.monotonic(), error
        else:
            self._thread = threading.Thread(target=self._write, args=(minute,), name="saver", daemon=False)
            self._thread.start()

    def wait(self) -> None:
        if self._thread:
            self._thread.join()

    def _write(self, minute: Minute) -> None:
        outcome: Path | InputError
        try:
            outcome = write_minute(self._parent, minute)
        except Exception as error:
            outcome = as_input_error(error)
        self._outcome = time.monotonic(), outcome
