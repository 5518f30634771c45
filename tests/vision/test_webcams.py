import threading
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing
from itertools import islice

import pytest

from tests.webcams import MJPG, Mac, Webcam, plug_in
from vision.capture.devices import Device, first_frame, list_devices
from vision.capture.sources import Frame, open_source


def take(count):
    with closing(open_source("0").frames()) as frames:
        return list(islice(frames, count))


def test_a_grab_that_returns_at_once_is_not_called_in_a_spin(monkeypatch):
    plug_in(monkeypatch, {0: (webcam := Webcam("Windows"))})
    assert all(isinstance(frame, Frame) for frame in take(4))
    assert webcam.grabs <= 2 * webcam.retrievals + 1


def test_a_grab_that_waits_is_called_for_skipped_frames_too(monkeypatch):
    plug_in(monkeypatch, {0: (webcam := Webcam("Linux", backend="V4L2"))})
    take(4)
    assert webcam.grabs > 2 * webcam.retrievals + 1


@pytest.mark.parametrize("backend", ["DSHOW", "V4L2"])
def test_a_camera_ends_up_at_compressed_720p(monkeypatch, backend):
    plug_in(monkeypatch, {0: (webcam := Webcam("USB", backend=backend))})
    take(1)
    assert (webcam.size, webcam.fourcc) == ((1280, 720), MJPG)


def test_a_camera_that_the_last_screen_is_still_closing_is_waited_for(monkeypatch):
    plug_in(monkeypatch, {0: (webcam := Webcam("USB", may_close=threading.Event()))})
    before = open_source("0")
    with closing(before.frames()) as frames, ThreadPoolExecutor() as pool:
        next(frames)
        before.close()
        first = pool.submit(take, 1)
        wait([first], 0.2)  # long enough to be refused
        webcam.may_close.set()
        assert isinstance(first.result()[0], Frame)


@pytest.mark.parametrize("is_allowed", [True, False], ids=["allowed", "refused"])
def test_on_a_mac_the_first_frame_waits_for_the_answer_to_the_dialog(monkeypatch, is_allowed):
    mac = Mac(monkeypatch)
    plug_in(monkeypatch, {0: Webcam("FaceTime", backend="AVFOUNDATION")}, mac.is_allowed)
    with ThreadPoolExecutor() as pool:
        first = pool.submit(take, 1)
        was_asked, early = mac.asked.wait(30), wait([first], 0.3).done
        mac.answer(is_allowed)
    assert (was_asked, early) == (True, set())
    (item,) = first.result()
    assert isinstance(item, Frame) if is_allowed else "System Settings" in str(item)


def test_on_a_mac_closing_ends_the_wait_for_an_answer(monkeypatch):
    mac, source, before = Mac(monkeypatch), open_source("0"), set(threading.enumerate())
    with ThreadPoolExecutor() as pool:
        frames = pool.submit(list, source.frames())
        mac.asked.wait(30)
        source.close()
    assert (frames.result(), set(threading.enumerate()) - before) == ([], set())


def test_devices_come_in_order_and_are_free_again_once_tried(monkeypatch):
    webcams = {6: Webcam("USB"), 0: Webcam("Virtual", image=None)}
    plug_in(monkeypatch, webcams)
    assert list_devices() == [Device("0", "Virtual"), Device("6", "USB")]
    assert [isinstance(first_frame(device), Frame) for device in list_devices()] == [False, True]
    assert not webcams[6].is_open
