"""The cameras that are plugged in, by name."""

import sys
from contextlib import closing
from dataclasses import dataclass

import cv2

from vision.capture.sources import CameraError, Frame, open_source

REAR, FRONT = "rear", "front"  # stand for the names of a phone's cameras, which have none
_BACKENDS = {"win32": cv2.CAP_DSHOW, "darwin": cv2.CAP_AVFOUNDATION}  # each numbers the cameras in its own way


@dataclass(frozen=True)
class Device:
    """A camera as the system lists it."""

    source: str  # its number, for `open_source`
    name: str


def list_devices() -> list[Device]:
    """Some of them may give no picture, such as a virtual camera whose program is not running."""
    from cv2_enumerate_cameras import enumerate_cameras  # Android has a list of its own

    found = sorted(enumerate_cameras(_BACKENDS.get(sys.platform, cv2.CAP_V4L2)), key=lambda one: one.index)
    return [Device(str(one.index), one.name or str(one.index)) for one in found]


def first_frame(device: Device) -> Frame | CameraError:
    """It can take seconds, and the camera is free again afterwards."""
    with closing(open_source(device.source).frames()) as frames:
        return next(frames)
