"""Cameras, streams and video files behind one interface: `open_source(...).frames()`."""

import os
import sys
import threading
import time
from collections.abc import Generator, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol

import cv2

from daifugo import InputError
from vision.arrays import Pixels
from vision.capture.framing import Framing
from vision.capture.macos import is_camera_refused

FRAME_GAP = 0.09  # seconds; closer frames show nothing new
POLL_SECONDS = 0.01  # between checks for a new frame
_PREVIEW_GAP = 0.045  # seconds between the frames of a preview
_REGRAB_SECONDS = 0.05  # after a camera gave no frame
_SLOWEST_FPS, _FASTEST_FPS = 0.1, 1000  # a file's stated frame rate is believed only within these
_WHOLE_VIDEO = 0.9  # a file that ends before this share of its stated length is cut off
_PATIENCE_SECONDS = 2  # many cameras give a few empty frames while they start
_RETRY_SECONDS = 1
_STREAM_TIMEOUT_MS = 5000
_HANDOVER_SECONDS = 8  # for another part of the app to let go of a device
_AS_IT_COMES = Framing()
_device_locks: dict[str, threading.Lock] = {}


class CameraError(InputError):
    """A source that is missing, busy, unplugged or unreadable."""


@dataclass(frozen=True)
class Frame:
    """One picture from a source, with its time."""

    time: float  # seconds since the source was opened
    image: Pixels


class Source(Protocol):
    """Anything that gives frames: a camera, a stream or a video file."""

    @property
    def newest(self) -> Frame | None:
        """For a preview. It may be read from any thread."""

    def frames(self) -> Generator[Frame | CameraError, None, None]:
        """About ten frames a second. A camera gives an error as often while it is down, and never ends."""

    def close(self) -> None:
        """Ends `frames`, from any thread."""


def is_live(source: str) -> bool:
    return _is_number(source) or "://" in source or source.startswith("/dev/")


def _is_number(source: str) -> bool:
    return source.isdecimal() and len(source) < 4


def open_source(source: str, paced: bool = False, framing: Framing = _AS_IT_COMES) -> Source:
    """`paced` is for a preview: a file keeps to its own clock, and a camera gives `newest` more often."""
    # OpenCV and FFmpeg would print a warning for each thing that they try.
    os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
    logging: Any = getattr(cv2.utils, "logging", cv2)  # OpenCV 4 has it at the top
    logging.setLogLevel(0)
    return Camera(source, framing, paced) if is_live(source) else VideoFile(Path(source), paced, framing)


class VideoFile:
    """A source that plays a video file, at its own speed if `paced` and otherwise as fast as it is read."""

    def __init__(self, path: Path, paced: bool, framing: Framing) -> None:
        self.newest: Frame | None = None
        self._path, self._paced, self._framing = path, paced, framing
        self._closed = threading.Event()

    def close(self) -> None:
        self._closed.set()

    def frames(self) -> Generator[Frame | CameraError, None, None]:
        if not os.path.isfile(self._path):
            yield CameraError("there is no such file")
            return
        capture = _open_file(self._path)
        try:
            yield from self._play(capture)
        finally:
            capture.release()

    def _play(self, capture: cv2.VideoCapture) -> Iterator[Frame | CameraError]:
        step = 1 / min(max(capture.get(cv2.CAP_PROP_FPS), _SLOWEST_FPS), _FASTEST_FPS)
        started, at = time.monotonic(), -step
        while not self._closed.is_set() and capture.grab():
            # Phones vary their frame rate, so the time stamp is trusted wherever it moves forward.
            stamp = capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
            at = stamp if stamp > at else at + step
            if self.newest and at - self.newest.time < FRAME_GAP:
                continue
            ok, image = capture.retrieve()
            if ok:
                self._closed.wait(max(0, started + at - time.monotonic()) if self._paced else 0)
                self.newest = Frame(at, self._framing.apply(image))
                yield self.newest
        if self.newest is None and not self._closed.is_set():
            yield CameraError("this is not a video that can be read")
        elif at + 1 < _WHOLE_VIDEO * capture.get(cv2.CAP_PROP_FRAME_COUNT) * step and not self._closed.is_set():
            yield CameraError("the video is cut off after {seconds} seconds", seconds=round(at))


def _open_file(path: Path) -> cv2.VideoCapture:
    # The absolute path keeps a name such as "12:30.mp4" from being taken for a protocol.
    name = str(path.absolute())
    try:
        name.encode()
    except UnicodeEncodeError:
        return cv2.VideoCapture()  # OpenCV would crash on it
    capture = cv2.VideoCapture(name)
    capture.set(cv2.CAP_PROP_ORIENTATION_AUTO, 1)
    return capture


class Camera:
    """A device or a stream, captured on a thread of its own. Only the newest frame is kept."""

    def __init__(self, source: str, framing: Framing, paced: bool) -> None:
        self.newest: Frame | None = None
        self._error: CameraError | None = None
        self._source, self._framing = source, framing
        self._is_device = "://" not in source
        self._gap = _PREVIEW_GAP if paced else FRAME_GAP
        self._started = time.monotonic()
        self._closed = threading.Event()

    def close(self) -> None:
        self._closed.set()

    def frames(self) -> Generator[Frame | CameraError, None, None]:
        thread = threading.Thread(target=self._keep_open, name="camera", daemon=True)
        thread.start()
        given, due = None, 0.0
        try:
            while not self._closed.wait(max(POLL_SECONDS, due - time.monotonic())):
                if item := self._error or (self.newest if self.newest is not given else None):
                    given, due = self.newest, time.monotonic() + FRAME_GAP
                    yield item
        finally:
            self.close()
            thread.join(_PATIENCE_SECONDS)  # so that the device can be opened again

    def _keep_open(self) -> None:
        while not self._closed.is_set():
            if sys.platform == "darwin" and self._is_device and is_camera_refused(self._closed):
                self._error = CameraError("allow the camera in System Settings, under Privacy & Security")
            else:
                self._capture()
                if self.newest is None:
                    self._error = CameraError("no camera was found, or it is busy or not allowed")
                else:
                    self._error = CameraError("the camera stopped sending pictures")
            self._closed.wait(_RETRY_SECONDS)

    def _capture(self) -> None:
        """Returns when no frames come."""
        # A device opens only once at a time, and the screen before may still be closing it.
        lock = _device_locks.setdefault(self._source, threading.Lock()) if self._is_device else threading.Lock()
        if not lock.acquire(timeout=_HANDOVER_SECONDS):
            return
        capture = cv2.VideoCapture()
        try:
            if not self._closed.is_set() and self._open(capture):
                self._follow(capture)
        except cv2.error:
            pass  # reported as any other way of giving no frames is
        finally:
            capture.release()
            lock.release()

    def _open(self, capture: cv2.VideoCapture) -> bool:
        if not self._is_device:
            limits = [cv2.CAP_PROP_OPEN_TIMEOUT_MSEC, _STREAM_TIMEOUT_MS, cv2.CAP_PROP_READ_TIMEOUT_MSEC]
            return capture.open(self._source, cv2.CAP_FFMPEG, [*limits, _STREAM_TIMEOUT_MS])
        if not (capture.open(int(self._source)) if _is_number(self._source) else capture.open(self._source)):
            return False
        # Uncompressed 720p is only a few frames a second over USB 2.
        compressed = cv2.VideoWriter.fourcc(*"MJPG")
        capture.set(cv2.CAP_PROP_FOURCC, compressed)
        capture.set(cv2.CAP_PROP_FRAME_WIDTH, 1280)
        capture.set(cv2.CAP_PROP_FRAME_HEIGHT, 720)
        capture.set(cv2.CAP_PROP_FOURCC, compressed)  # DirectShow forgets it when the size changes
        return True

    def _follow(self, capture: cv2.VideoCapture) -> None:
        # DirectShow's grab() returns at once. The others wait for a frame, and fall behind unless each is grabbed.
        grab_waits = capture.getBackendName() != "DSHOW"
        last_frame = time.monotonic()
        while time.monotonic() - last_frame < _PATIENCE_SECONDS and not self._closed.is_set():
            if not capture.grab():
                self._closed.wait(_REGRAB_SECONDS)
                continue
            if time.monotonic() - last_frame >= self._gap:
                ok, image = capture.retrieve()
                if ok:
                    last_frame = time.monotonic()
                    self.newest, self._error = Frame(last_frame - self._started, self._framing.apply(image)), None
            if not grab_waits:
                self._closed.wait(max(POLL_SECONDS, last_frame + self._gap - time.monotonic()))
