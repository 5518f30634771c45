"""Stand-ins for webcams and for macOS's permission, which behave as OpenCV 4.12's source does."""

import sys
import threading
from dataclasses import dataclass, field
from types import SimpleNamespace as Stub

import cv2
import numpy as np

MJPG = cv2.VideoWriter.fourcc(*"MJPG")


@dataclass
class Webcam:
    name: str
    image: np.ndarray | None = field(default_factory=lambda: np.zeros((720, 1280, 3), np.uint8))  # None: no picture
    backend: str = "DSHOW"
    is_open: bool = False
    size: tuple = (640, 480)
    fourcc: int | None = None
    grabs: int = 0
    retrievals: int = 0
    opened_on: list = field(default_factory=list)  # threads
    may_open: threading.Event | None = None  # holds up opening, or closing, until it is set
    may_close: threading.Event | None = None


def plug_in(monkeypatch, webcams, is_allowed=lambda: True):
    """`webcams` are by number. Only one capture can have each at a time."""

    class Capture:
        webcam = width = None

        def open(self, number):
            webcam = webcams.get(number)
            if not webcam or webcam.is_open or not is_allowed():
                return False
            webcam.opened_on.append(threading.current_thread())
            if webcam.may_open:
                webcam.may_open.wait()
            self.webcam, webcam.is_open = webcam, webcam.image is not None
            return webcam.is_open

        def set(self, key, value):
            if key == cv2.CAP_PROP_FOURCC:
                self.webcam.fourcc = value
            elif key == cv2.CAP_PROP_FRAME_WIDTH:
                self.width = value
            elif key == cv2.CAP_PROP_FRAME_HEIGHT:
                self.webcam.size = self.width, value
                if self.webcam.backend == "DSHOW":
                    self.webcam.fourcc = None

        def getBackendName(self):  # noqa: N802
            return self.webcam.backend

        def grab(self):
            self.webcam.grabs += 1
            if self.webcam.backend != "DSHOW":
                threading.Event().wait(0.001)
            return True

        def retrieve(self):
            self.webcam.retrievals += 1
            return True, self.webcam.image

        def release(self):
            if self.webcam:
                if self.webcam.may_close:
                    self.webcam.may_close.wait()
                self.webcam.is_open = False

    listed = [Stub(index=number, name=webcam.name) for number, webcam in webcams.items()]
    monkeypatch.setattr(cv2, "VideoCapture", Capture)
    monkeypatch.setattr("cv2_enumerate_cameras.enumerate_cameras", lambda _backend: listed)


class Mac:
    """Its permission dialog stays up until `answer`."""

    def __init__(self, monkeypatch):
        self.status, self.asked, self._handlers = "not determined", threading.Event(), []
        device = Stub(
            authorizationStatusForMediaType_=lambda _video: self.status,
            requestAccessForMediaType_completionHandler_=self._ask,
        )
        framework = Stub(
            AVCaptureDevice=device,
            AVMediaTypeVideo="vide",
            AVAuthorizationStatusNotDetermined="not determined",
            AVAuthorizationStatusAuthorized="authorized",
        )
        monkeypatch.setitem(sys.modules, "AVFoundation", framework)
        monkeypatch.setattr("vision.capture.sources.sys", Stub(platform="darwin"))

    def _ask(self, _video, handler):
        self._handlers.append(handler)
        self.asked.set()

    def is_allowed(self):
        return self.status == "authorized"

    def answer(self, is_allowed):
        self.status = "authorized" if is_allowed else "denied"
        for handler in self._handlers:
            handler(is_allowed)
