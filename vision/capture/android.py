"""Android's cameras as sources, through PyJNIus. It has been run against stand-ins only, never on a device."""

import queue
import threading
import time
from collections.abc import Generator
from typing import Any

import cv2
import numpy as np

from vision.arrays import Pixels
from vision.capture.devices import FRONT, REAR, Device
from vision.capture.framing import Framing
from vision.capture.sources import FRAME_GAP, CameraError, Frame

_PERMISSION = "android.permission.CAMERA"
_WANTED_SIZE = 1280, 720
_PATIENCE_SECONDS = 3
_RETRY_SECONDS = 0.4  # the extra wait after an error
_FRONT = 1


class Cameras:
    """The device's cameras, of which one is open at a time.

    Make it, and open sources, on Kivy's thread: Java finds the app's own classes on no other.
    """

    def __init__(self) -> None:
        from android import permissions
        from jnius import JavaException, PythonJavaClass, autoclass, java_method

        frames: queue.SimpleQueue[bytes] = queue.SimpleQueue()

        class Listener(PythonJavaClass):
            """The Java callback that receives each preview frame."""

            __javainterfaces__ = ("android/hardware/Camera$PreviewCallback",)

            @java_method("([BLandroid/hardware/Camera;)V")
            def onPreviewFrame(self, data: Any, _camera: Any) -> None:  # noqa: N802
                frames.put(data.tostring() if data else b"")

        self._frames, self._listener, self._java_error = frames, Listener(), JavaException
        self._permissions = permissions
        self._activity = autoclass("org.kivy.android.PythonActivity").mActivity
        self._camera_class = autoclass("android.hardware.Camera")
        self._info_class = autoclass("android.hardware.Camera$CameraInfo")
        self._texture_class = autoclass("android.graphics.SurfaceTexture")
        self._lock = threading.RLock()
        self._camera: Any = None
        self._owner: object = None
        self._is_paused = False
        self.is_asking = False  # the permission dialog is up

    def list_devices(self) -> list[Device]:
        devices, info = [], self._info_class()
        for number in range(self._camera_class.getNumberOfCameras()):
            self._camera_class.getCameraInfo(number, info)
            devices.append(Device(str(number), FRONT if info.facing == _FRONT else REAR))
        return devices

    def open(self, number: int, framing: Framing) -> "AndroidCamera":
        # A second request during the dialog would be answered at once, with a refusal.
        if not self.is_asking and not self._permissions.check_permission(_PERMISSION):
            self.is_asking = True
            self._permissions.request_permissions([_PERMISSION], self._answered)
        source = AndroidCamera(self, number, framing)
        with self._lock:
            self._release()
            self._owner = source
        return source

    def _answered(self, _permissions: list[str], _granted: list[bool]) -> None:
        self.is_asking = False

    def pause(self) -> None:
        """The camera is free when this returns. Android takes it from an app that keeps it."""
        with self._lock:
            self._is_paused = True
            self._release()

    def resume(self) -> None:
        self._is_paused = False

    def give_up(self, owner: object) -> None:
        with self._lock:
            if owner is self._owner:
                self._release()
                self._owner = None

    def capture(self, owner: object, number: int) -> Pixels:
        """One upright frame. The camera is opened if need be. Raises `CameraError`."""
        try:
            with self._lock:
                if self._is_paused or owner is not self._owner:
                    raise CameraError("the camera stopped sending pictures")
                if not self._permissions.check_permission(_PERMISSION):
                    raise CameraError("allow the camera in Android's settings for this app")
                self._camera = self._camera or self._start(number)
                while not self._frames.empty():
                    self._frames.get()
                # One frame for each request, so none queues up behind a slow reading.
                self._camera.setOneShotPreviewCallback(self._listener)
                size, turn = self._size, self._turn()
            nv21 = np.frombuffer(self._frames.get(timeout=_PATIENCE_SECONDS), np.uint8)
            return Framing(turn).apply(cv2.cvtColor(nv21.reshape(size[1] * 3 // 2, size[0]), cv2.COLOR_YUV2BGR_NV21))
        except CameraError:
            raise
        except (self._java_error, queue.Empty, ValueError):
            with self._lock:
                if owner is self._owner:
                    self._release()
            raise CameraError("no camera was found, or it is busy or not allowed") from None

    def _start(self, number: int) -> Any:
        self._info = self._info_class()
        self._camera_class.getCameraInfo(number, self._info)
        camera = self._camera = self._camera_class.open(number)
        options = camera.getParameters()
        offered = options.getSupportedPreviewSizes()
        sizes = [(one.width, one.height) for one in map(offered.get, range(offered.size()))]
        self._size = min(sizes, key=lambda size: abs(size[0] - _WANTED_SIZE[0]) + abs(size[1] - _WANTED_SIZE[1]))
        options.setPreviewSize(*self._size)
        if options.getSupportedFocusModes().contains("continuous-video"):
            options.setFocusMode("continuous-video")
        camera.setParameters(options)
        # There are no frames without somewhere to preview them. It is kept, or Java would collect it.
        self._texture = self._texture_class(10)
        camera.setPreviewTexture(self._texture)
        camera.startPreview()
        return camera

    def _turn(self) -> int:
        """Clockwise, from the sensor's own way up to the screen's. The pixels are never mirrored."""
        screen = 90 * self._activity.getWindowManager().getDefaultDisplay().getRotation()
        return int(self._info.orientation + (screen if self._info.facing == _FRONT else -screen)) % 360

    def _release(self) -> None:
        camera, self._camera = self._camera, None
        if camera:
            camera.release()
            self._frames.put(b"")  # ends a wait for its next frame


class AndroidCamera:
    """A source that reads one of the device's cameras."""

    def __init__(self, cameras: Cameras, number: int, framing: Framing) -> None:
        self.newest: Frame | None = None
        self._cameras, self._number, self._framing = cameras, number, framing
        self._closed = threading.Event()

    def close(self) -> None:
        self._closed.set()

    def frames(self) -> Generator[Frame | CameraError, None, None]:
        started, due = time.monotonic(), 0.0
        try:
            while not self._closed.wait(max(0, due - time.monotonic())):
                due = time.monotonic() + FRAME_GAP
                if self._cameras.is_asking:
                    continue  # it is not an error yet, and Quick judge would give up on one
                try:
                    image = self._framing.apply(self._cameras.capture(self, self._number))
                except CameraError as error:
                    due += _RETRY_SECONDS
                    yield error
                else:
                    self.newest = Frame(time.monotonic() - started, image)
                    yield self.newest
        finally:
            self._cameras.give_up(self)
