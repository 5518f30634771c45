"""A camera that stalls or breaks, made to say so as one that is unplugged does."""

import queue
import threading
from collections.abc import Generator
from contextlib import closing

from vision.capture.sources import FRAME_GAP, CameraError, Frame, Source

STALL_SECONDS = 3


class Unstalled:
    """A `Source` that never keeps its reader waiting for long, once it has begun."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._closed = threading.Event()
        self._wanted = threading.Semaphore(0)  # a frame is fetched only when it is asked for, so it is the newest
        self._items: queue.SimpleQueue[Frame | CameraError | None] = queue.SimpleQueue()

    @property
    def newest(self) -> Frame | None:
        return self._source.newest

    def close(self) -> None:
        self._closed.set()
        self._source.close()
        self._wanted.release()
        self._items.put(None)

    def frames(self) -> Generator[Frame | CameraError, None, None]:
        thread = threading.Thread(target=self._fetch, name="frames", daemon=True)
        thread.start()
        self._wanted.release()
        try:
            last = self._items.get()
            while last is not None:
                yield last
                self._wanted.release()
                last = yield from self._next_after(last)
        finally:
            self.close()
            thread.join(STALL_SECONDS)  # so that the device can be opened again

    def _next_after(self, last: Frame | CameraError) -> Generator[CameraError, None, Frame | CameraError | None]:
        is_down = isinstance(last, CameraError)
        error = last if isinstance(last, CameraError) else CameraError("the camera stopped sending pictures")
        while True:
            try:
                return self._items.get(timeout=2 * FRAME_GAP if is_down else STALL_SECONDS)
            except queue.Empty:
                is_down = True
                yield error

    def _fetch(self) -> None:
        try:
            with closing(self._source.frames()) as frames:
                while self._wanted.acquire() and not self._closed.is_set() and (item := next(frames, None)):
                    self._items.put(item)
        except Exception as error:
            self._items.put(CameraError("unexpected error: {error}", error=repr(error)))
        else:
            self._items.put(None)
