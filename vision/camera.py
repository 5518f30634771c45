"""A camera, stream or video file, captured on a thread of its own. Only the newest frame is kept."""

import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import cv2

from daifugo import InputError
from vision.arrays import Pixels

_PATIENCE_SECONDS = 2  # many cameras give a few empty frames while they start


class CameraError(InputError):
    """A camera that is missing, busy or unplugged."""


@dataclass(frozen=True)
class Frame:
    number: int
    image: Pixels


class Camera:
    """Starts at once. `on_failure` is called at most once, from the capture thread."""

    def __init__(self, source: str, on_failure: Callable[[CameraError], None]) -> None:
        self.newest: Frame | None = None
        self._source = source
        self._on_failure = on_failure
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._capture, name="camera", daemon=True)
        self._thread.start()

    def stop(self) -> None:
        self._stopping.set()

    def join(self, seconds: float) -> None:
        self._thread.join(seconds)

    def _capture(self) -> None:
        # OpenCV would print a warning for each backend that it tries.
        cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_SILENT)
        is_device = self._source.isdecimal() and len(self._source) < 4
        capture = cv2.VideoCapture(int(self._source)) if is_device else cv2.VideoCapture(self._source)
        try:
            if is_device:
                # Uncompressed 720p is only a few frames a second over USB 2.
                capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
                capture.set(cv2.CAP_PROP_FRAME_WIDTH, 1280)
                capture.set(cv2.CAP_PROP_FRAME_HEIGHT, 720)
            if capture.isOpened():
                self._follow(capture, is_file=not is_device and Path(self._source).is_file())
        except cv2.error:
            pass  # reported below, as any other way of giving no frames is
        finally:
            capture.release()
        if self._stopping.is_set():
            return
        if self.newest is None:
            self._on_failure(CameraError("no camera was found, or it is busy or not allowed"))
        else:
            self._on_failure(CameraError("the camera stopped sending pictures"))

    def _follow(self, capture: cv2.VideoCapture, is_file: bool) -> None:
        # A file would otherwise rush past as fast as it decodes.
        pause = 1 / min(max(capture.get(cv2.CAP_PROP_FPS), 1), 120) if is_file else 0
        last_frame = time.monotonic()
        while time.monotonic() - last_frame < _PATIENCE_SECONDS:
            ok, image = capture.read()
            if ok:
                self.newest = Frame(self.newest.number + 1 if self.newest else 0, image)
                last_frame = time.monotonic()
            if self._stopping.wait(pause if ok else 0.05):
                return
