"""Reading, judging and factoring, on threads of their own.

Each result goes to `deliver` as a call to make on the front's thread. A result whose request has
been overtaken by then is dropped.
"""

import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property, partial
from pathlib import Path
from typing import Protocol

import cv2

from daifugo import InputError
from vision import Reader, Reading, load_picture
from vision.arrays import Pixels
from vision.camera import Camera
from vision.steady import SteadyReader

Deliver = Callable[[Callable[[], None]], None]
_PREVIEW_SIDE = 1600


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

    def cancel(self) -> None:
        self._job.cancelled.set()

    def close(self) -> None:
        self.cancel()
        self._pool.shutdown()

    def _run(self, work: Callable[[Job], None], job: Job) -> None:
        try:
            if not job.cancelled.is_set():
                work(job)
        except Exception as error:
            # The pool would swallow it, and the players would wait for ever.
            failure = (
                error if isinstance(error, InputError) else InputError("unexpected error: {error}", error=repr(error))
            )
            job.send(lambda: self._on_error(failure))


class Watcher(Protocol):
    def show_picture(self, preview: Pixels, size: tuple[int, int]) -> None: ...
    def show_reading(self, reading: Reading) -> None: ...
    def show_moving(self) -> None: ...
    def show_error(self, error: InputError) -> None: ...


class Eyes:
    """Reads a picture file or follows a camera, whichever was asked for last."""

    def __init__(self, deliver: Deliver, watcher: Watcher) -> None:
        self.camera: Camera | None = None
        self._watcher = watcher
        self._worker = Worker("reader", deliver, watcher.show_error)

    @cached_property
    def _reader(self) -> Reader:
        return Reader()

    def read_file(self, path: Path) -> None:
        def work(job: Job) -> None:
            image = load_picture(path)
            height, width = image.shape[:2]
            scale = min(1, _PREVIEW_SIDE / max(width, height))
            size = max(1, round(width * scale)), max(1, round(height * scale))
            preview = cv2.resize(image, size, interpolation=cv2.INTER_AREA)
            job.send(lambda: self._watcher.show_picture(preview, (width, height)))
            reading = self._reader.read(image)
            job.send(lambda: self._watcher.show_reading(reading))

        self._worker.start(work)

    def follow(self, source: str) -> None:
        def work(job: Job) -> None:
            camera = Camera(source, lambda error: job.send(lambda: self._watcher.show_error(error)))
            self.camera = camera
            try:
                self._read_frames(camera, job)
            finally:
                self.camera = None
                camera.stop()
                camera.join(2)  # so that it can be opened again

        self._worker.start(work)

    def _read_frames(self, camera: Camera, job: Job) -> None:
        steady, done = SteadyReader(lambda image: self._reader.read(image)), -1
        while not job.cancelled.wait(0.06):
            frame = camera.newest
            if frame is None or frame.number == done:
                continue
            done = frame.number
            if reading := steady.feed(frame.image):
                job.send(partial(self._watcher.show_reading, reading))
            elif not steady.settled:
                job.send(self._watcher.show_moving)

    def rest(self) -> None:
        self._worker.cancel()

    def close(self) -> None:
        self._worker.close()
