"""`python -m benchmarks.idle`: the cost of a still table, and memory over three hours of play. Linux only."""

import math
import os
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Annotated

import cv2
import numpy as np
import typer

from companion_app.camera.feed import Feed
from companion_app.camera.follower import Follower
from companion_app.camera.frame_reader import FrameReader
from companion_app.camera.saver import Saver
from companion_app.demo import CLIP, PICTURES
from companion_app.game.journal import Journal
from companion_app.game.session import Session
from companion_app.game.setup import make_setup
from companion_app.storage.games import Store
from vision.capture.sources import Frame, open_source
from vision.read.scanning import Scanner

_FPS, _STARTING_SECONDS, _STILL_SECONDS = 30, 15, 45
_ROUND_SECONDS = 300


class _Webcam(BaseHTTPRequestHandler):
    """A grainy 720p picture of a still table, as MJPEG."""

    def do_GET(self) -> None:
        picture, rng = cv2.imread(str(PICTURES[0])), np.random.default_rng(0)
        assert picture is not None
        grainy = ((picture + rng.normal(0, 3, picture.shape)).clip(0, 255).astype(np.uint8) for _ in range(8))
        jpegs = [cv2.imencode(".jpg", one, [cv2.IMWRITE_JPEG_QUALITY, 80])[1].tobytes() for one in grainy]
        self.send_response(200)
        self.send_header("Content-Type", "multipart/x-mixed-replace; boundary=frame")
        self.end_headers()
        started = time.monotonic()
        with suppress(OSError):
            for number in range(10**6):
                jpeg = jpegs[number % len(jpegs)]
                self.wfile.write(b"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: %d\r\n\r\n" % len(jpeg))
                self.wfile.write(jpeg + b"\r\n")
                time.sleep(max(0, started + number / _FPS - time.monotonic()))

    def log_message(self, *_details: object) -> None:
        pass


def _processor_seconds(process: int) -> float:
    user, system = Path(f"/proc/{process}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def _still_table(home: str) -> None:
    with ThreadingHTTPServer(("127.0.0.1", 0), _Webcam) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        command = [sys.executable, "-m", "companion_app", "watch", f"http://127.0.0.1:{server.server_port}/", "--json"]
        environment = os.environ | {"DAIFUGO_HOME": home}
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment) as watch:
            time.sleep(_STARTING_SECONDS)
            before = _processor_seconds(watch.pid)
            time.sleep(_STILL_SECONDS)
            load = (_processor_seconds(watch.pid) - before) / _STILL_SECONDS
            if watch.poll() is not None:
                raise RuntimeError("daifugo watch stopped by itself")
            watch.kill()
        server.shutdown()
    print(f"a still table with cards on it, streamed at {_FPS} frames a second: {load:.1%} of one core")


def _long_game(home: str, minutes: int) -> None:
    """The demo's clip every five minutes, as one game without seats. The last minute is kept, as in the window."""
    journal = Journal.begin(Store(Path(home)), make_setup("prime"))
    follower, frame_reader = Follower(Session(journal)), FrameReader(Scanner().scan, keeps_pictures=True)
    feed = Feed(follower, Saver(Path(home)))
    for start in range(0, minutes * 60, _ROUND_SECONDS):
        for frame in open_source(str(CLIP)).frames():
            assert isinstance(frame, Frame)
            feed.take(frame_reader.see(Frame(start + frame.time, frame.image)))
        assert isinstance(frame, Frame)
        for second in range(math.ceil(frame.time), _ROUND_SECONDS):
            feed.take(frame_reader.see(Frame(start + second, frame.image)))
        if (done := (start + _ROUND_SECONDS) / 60) % 30 == 0 or done == 10:
            resident = int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE")
            print(f"after {done:.0f} minutes and {len(journal.moves)} moves: {resident / 2**20:.0f} MB", flush=True)


def measure(minutes: Annotated[int, typer.Option(help="Of video, for the memory.")] = 180) -> None:
    with tempfile.TemporaryDirectory() as home:
        _still_table(home)
        _long_game(home, minutes)


if __name__ == "__main__":
    typer.run(measure)
