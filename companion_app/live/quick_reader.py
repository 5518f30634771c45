"""Reads a picture or a camera for Quick judge and for teaching, on a thread of its own."""

from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Protocol

import cv2

from companion_app.camera.deck_reader import DeckReader
from companion_app.live.workers import Deliver, Job, Worker
from daifugo import InputError
from vision import Reading, load_picture
from vision.arrays import Pixels
from vision.capture.framing import Hint, hint_for
from vision.capture.sources import CameraError, Source
from vision.capture.steady import SteadyReader

_PREVIEW_SIDE = 1600


class Listener(Protocol):
    """The screen that a `QuickReader` reports to."""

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
