"""A camera that sends its frames here, as a phone does."""

import threading
import time
from collections.abc import Generator
from contextlib import closing

from vision.arrays import Pixels
from vision.capture.sources import FRAME_GAP, POLL_SECONDS, CameraError, Frame, Source

_PATIENCE_SECONDS = 3  # an older frame means that the sender has stopped


class Inbox:
    """The newest frame that was sent here. It outlives the sources that read it, and any thread may fill it."""

    def __init__(self) -> None:
        self._newest: Frame | None = None

    def put(self, image: Pixels) -> None:
        self._newest = Frame(time.monotonic(), image)

    @property
    def fresh(self) -> Frame | None:
        newest = self._newest
        return newest if newest and time.monotonic() - newest.time < _PATIENCE_SECONDS else None


class InboxFirst:
    """A source that gives the frames of `otherwise` until some are sent to the inbox, and then only the inbox's."""

    def __init__(self, inbox: Inbox, otherwise: Source | None = None) -> None:
        self._inbox, self._otherwise = inbox, otherwise
        self._closed = threading.Event()

    @property
    def newest(self) -> Frame | None:
        otherwise = self._otherwise
        return otherwise.newest if otherwise else self._inbox.fresh

    def close(self) -> None:
        self._closed.set()
        if otherwise := self._otherwise:
            otherwise.close()

    def frames(self) -> Generator[Frame | CameraError, None, None]:
        started, reached = time.monotonic(), 0.0
        if self._otherwise and not self._inbox.fresh:
            with closing(self._otherwise.frames()) as frames:
                for item in frames:
                    if self._inbox.fresh:
                        break
                    reached = item.time if isinstance(item, Frame) else reached
                    yield item
            while not self._inbox.fresh and not self._closed.wait(FRAME_GAP):
                pass
            if not self._closed.is_set():
                yield CameraError("no phone is sending pictures")  # so that its view is not compared with the last
        self._otherwise, given = None, None
        started = min(started, time.monotonic() - reached)
        while not self._closed.wait(POLL_SECONDS):
            frame = self._inbox.fresh
            if frame is None:
                yield CameraError("no phone is sending pictures")
                self._closed.wait(FRAME_GAP)
            elif frame is not given:
                given = frame
                yield Frame(max(reached, frame.time - started), frame.image)
