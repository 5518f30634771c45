"""macOS's permission for the camera. It has been run against a stand-in only, never on a Mac."""

import threading

_POLL_SECONDS = 0.1


def is_camera_refused(closed: threading.Event) -> bool:
    """The first time, it asks, and waits for the answer or for `closed`. OpenCV would ask and then fail at once."""
    import AVFoundation

    device, video = AVFoundation.AVCaptureDevice, AVFoundation.AVMediaTypeVideo
    if device.authorizationStatusForMediaType_(video) == AVFoundation.AVAuthorizationStatusNotDetermined:
        answered = threading.Event()
        # Any thread may ask. The dialog is the system's, and the answer comes on a thread of its own.
        device.requestAccessForMediaType_completionHandler_(video, lambda _is_allowed: answered.set())
        while not answered.is_set() and not closed.wait(_POLL_SECONDS):
            pass
    return bool(device.authorizationStatusForMediaType_(video) != AVFoundation.AVAuthorizationStatusAuthorized)
