"""Finds which cameras give a picture, on a thread of its own."""

import threading
from collections.abc import Callable
from functools import partial

from companion_app.camera.failures import as_input_error
from companion_app.live.workers import Deliver, Job
from daifugo import InputError
from vision.capture.devices import Device


def search_cameras(
    deliver: Deliver,
    list_devices: Callable[[], list[Device]],
    is_usable: Callable[[Device], bool],
    found: Callable[[list[Device]], None],
    failed: Callable[[InputError], None],
) -> Job:
    """Once the job is cancelled, no further camera is tried and nothing is reported."""
    job = Job(deliver)

    def search() -> None:
        try:
            job.send(partial(found, [one for one in list_devices() if not job.cancelled.is_set() and is_usable(one)]))
        except Exception as error:
            job.send(partial(failed, as_input_error(error)))

    # Not a `Worker`, whose thread would keep the app from quitting while a camera or a permission dialog hangs.
    threading.Thread(target=search, name="camera search", daemon=True).start()
    return job
