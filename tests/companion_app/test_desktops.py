"""What Windows and macOS do differently, against stand-ins. Their cameras are in tests/vision/test_webcams.py."""

import asyncio
import os
import socket
import sys
from contextlib import closing
from types import SimpleNamespace as Stub
from urllib.parse import urlsplit

import pytest

from companion_app.live.hub import Hub
from companion_app.storage.folders import replace_file
from companion_app.storage.games import Store
from companion_app.ui.launch import size_that_fits
from companion_app.web.table.server import Link


@pytest.mark.parametrize(
    ("dpi", "free", "size"),
    [
        pytest.param(96, (1920, 1009), (1280, 720), id="1080p"),
        pytest.param(96, (1280, 649), (1152, 584), id="1080p-at-150%-told-in-points"),
        pytest.param(144, (1920, 974), (1152, 584), id="1080p-at-150%-told-in-pixels"),
        pytest.param(96, (1366, 697), (1229, 627), id="a-small-laptop"),
    ],
)
def test_on_windows_the_window_fits_the_screen(monkeypatch, dpi, free, size):
    user32 = Stub(GetDpiForSystem=lambda: dpi, GetSystemMetrics={16: free[0], 17: free[1]}.get)
    monkeypatch.setattr("companion_app.ui.launch.sys", Stub(platform="win32"))
    monkeypatch.setattr("companion_app.ui.launch.ctypes", Stub(windll=Stub(user32=user32)))
    assert size_that_fits(1280, 720) == size


def test_the_link_does_not_run_on_the_default_loop_which_on_windows_stops_listening(monkeypatch, tmp_path):
    class Proactor(asyncio.SelectorEventLoop):
        def _accept_connection(self, _protocol, listener, *_details):
            """As when the client has reset the connection."""
            self.remove_reader(listener)
            listener.close()

    monkeypatch.setattr(asyncio, "new_event_loop", Proactor)
    link = Link(Hub(), tmp_path, print, "127.0.0.1", 0, False)
    with closing(link), socket.create_connection(("127.0.0.1", urlsplit(link.overlay_url).port), 30) as phone:
        phone.sendall(b"GET / HTTP/1.0\r\n\r\n")
        assert phone.recv(5) == b"HTTP/"


def test_on_a_mac_a_move_is_flushed_from_the_drives_cache(tmp_path):
    with closing(Store(tmp_path)) as store:
        assert store._connection.execute("PRAGMA fullfsync").fetchone() == (1,)


def test_on_a_mac_a_file_is_flushed_and_a_drive_that_refuses_is_still_written_to(monkeypatch, tmp_path):
    flushed = []

    def refuse(descriptor, command):
        flushed.append((os.fstat(descriptor).st_size, command))
        raise OSError

    monkeypatch.setattr("companion_app.storage.folders.sys", Stub(platform="darwin"))
    monkeypatch.setitem(sys.modules, "fcntl", Stub(fcntl=refuse, F_FULLFSYNC=51))
    replace_file(tmp_path / "file", b"new")
    assert (flushed, (tmp_path / "file").read_bytes()) == ([(3, 51)], b"new")
