"""The slow half of watching a table: from a frame to what it showed. It never touches the game."""

from collections.abc import Callable
from dataclasses import dataclass

import cv2

from companion_app.camera.failures import as_input_error
from daifugo import InputError
from vision.arrays import Pixels
from vision.capture.sources import CameraError, Frame
from vision.read.scanning import Scan
from vision.track.observations import Observation
from vision.track.observer import Observer

_LONGEST_SIDE, _QUALITY = 1920, 80  # of the pictures that are kept


@dataclass(frozen=True)
class SeenFrame:
    """One frame: what it showed, or why it could not be read."""

    time: float
    shown: Observation | InputError
    jpeg: bytes = b""


class FrameReader:
    """Finds the hands and cards in each frame. Whatever goes wrong in one frame costs that frame alone."""

    def __init__(self, scan: Callable[[Pixels, float, float], Scan], keeps_pictures: bool) -> None:
        self._scan, self._keeps_pictures = scan, keeps_pictures
        self._observer: Observer | None = None
        self._jpeg = b""

    def see(self, frame: Frame | CameraError) -> SeenFrame | CameraError:
        if isinstance(frame, CameraError):
            self._forget()
            return frame
        shown: Observation | InputError
        try:
            self._observer = self._observer or Observer(self._scan)  # loading its weights can fail too
            shown = self._observer.observe(frame)
        except Exception as error:
            self._forget()
            shown = as_input_error(error)
        # A quiet table shares one picture, which costs neither time nor memory.
        if self._keeps_pictures and (isinstance(shown, InputError) or shown.changed or shown.was_read):
            self._jpeg = as_jpeg(frame.image)
        return SeenFrame(frame.time, shown, self._jpeg)

    def _forget(self) -> None:
        if self._observer:
            self._observer.forget()


def as_jpeg(image: Pixels) -> bytes:
    """Empty if it is no picture."""
    try:
        if (scale := _LONGEST_SIDE / max(image.shape)) < 1:
            image = cv2.resize(image, None, fx=scale, fy=scale)
        return cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, _QUALITY])[1].tobytes()
    except Exception:  # the game matters more than its video
        return b""
