"""Slow work on a thread of its own, for a front that must not wait.

Each result goes to `deliver` as a call to make on the front's thread. A result whose request has
been overtaken by then is dropped.
"""

import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from companion_app.camera.failures import as_input_error
from daifugo import InputError

Deliver = Callable[[Callable[[], None]], None]


class Job:
    """One request. It speaks to the front through `send`."""

    def __init__(self, deliver: Deliver) -> None:
        self._deliver = deliver
        self.cancelled = threading.Event()

    def send(self, call: Callable[[], None]) -> None:
        self._deliver(lambda: None if self.cancelled.is_set() else call())


class Worker:
    """Runs one job at a time. A new job cancels the one before."""

    def __init__(self, name: str, deliver: Deliver, on_error: Callable[[InputError], None]) -> None:
        self._pool = ThreadPoolExecutor(1, name)
        self._deliver, self._on_error = deliver, on_error
        self._job = Job(deliver)

    def start(self, work: Callable[[Job], None]) -> None:
        self.cancel()
        self._job = Job(self._deliver)
        self._pool.submit(self._run, work, self._job)

    def queue(self, work: Callable[[], object]) -> None:
        """For what must be done whatever comes after it, such as saving."""
        self._pool.submit(self._run, lambda _job: work(), Job(self._deliver))

    def cancel(self) -> None:
        self._job.cancelled.set()

    def close(self, wait: bool = True) -> None:
        self.cancel()
        self._pool.shutdown(wait)

    def _run(self, work: Callable[[Job], object], job: Job) -> None:
        try:
            if not job.cancelled.is_set():
                work(job)
        except Exception as error:
            # The pool would swallow it, and the players would wait for ever.
            failure = as_input_error(error)
            job.send(lambda: self._on_error(failure))
