"""Reading, judging and factoring, on threads of their own.

Each result goes to `deliver` as a call to make on the front's thread. A result whose request has
been overtaken by then is dropped.
"""

import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Protocol

import cv2

from companion_app.camera.deck_reader import DeckReader
from daifugo import InputError
from vision import Reading, load_picture
from vision.arrays import Pixels
from vision.capture.framing import Hint, hint_for
from vision.capture.sources import CameraError, Source
from vision.capture.steady import SteadyReader

Deliver = Callable[[Callable[[], None]], None]
_PREVIEW_SIDE = 1600


def as_input_error(error: Exception) -> InputError:
    return error if isinstance(error, InputError) else InputError("unexpected error: {error}", error=repr(error))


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


class Listener(Protocol):
    def show_picture(self, preview: Pixels, size: tuple[int, int]) -> None: ...
    def show_reading(self, reading: Reading) -> None: ...
    def show_hint(self, hint: Hint | None) -> None: ...
    def show_moving(self) -> None: ...
    def show_error(self, error: InputError) -> None: ...


class QuickReader:
    """Reads a picture file or follows a camera, whichever was asked for last."""

    def __init__(self, deliver: Deliver, listener: Listener, reader: DeckReader) -> None:
        self.camera: Source | None = None
        self._listener, self._reader = listener, reader
        self._worker = Worker("reader", deliver, listener.show_error)

    def read_file(self, path: Path) -> None:
        def work(job: Job) -> None:
            image = load_picture(path)
            height, width = image.shape[:2]
            scale = min(1, _PREVIEW_SIDE / max(width, height))
            size = max(1, round(width * scale)), max(1, round(height * scale))
            preview = cv2.resize(image, size, interpolation=cv2.INTER_AREA)
            job.send(lambda: self._listener.show_picture(preview, (width, height)))
            reading = self._reader.read(image)
            job.send(lambda: self._listener.show_reading(reading))

        self.rest()
        self._worker.start(work)

    def follow(self, camera: Source) -> None:
        self.rest()
        self.camera = camera
        self._worker.start(partial(self._read_frames, camera))

    def _read_frames(self, camera: Source, job: Job) -> None:
        steady = SteadyReader(self._reader.read)
        with closing(camera.frames()) as frames:
            for frame in frames:
                if isinstance(frame, CameraError):
                    raise frame
                if reading := steady.feed(frame.image):
                    job.send(partial(self._listener.show_reading, reading))
                    job.send(partial(self._listener.show_hint, hint_for(frame.image, reading.seen)))
                elif not steady.settled:
                    job.send(self._listener.show_moving)

    def rest(self) -> None:
        self._worker.cancel()
        if self.camera:
            self.camera.close()
            self.camera = None

    def close(self) -> None:
        self.rest()
        self._worker.close(wait=False)
