import threading
import time
from contextlib import closing, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import cv2
import numpy as np
import pytest

from vision.capture.sources import CameraError, Frame, open_source


def write_video(path, frames, fps):
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), fps, (64, 48))
    for number in range(frames):
        writer.write(np.full((48, 64, 3), number % 256, np.uint8))
    writer.release()
    return str(path)


@pytest.mark.parametrize(("fps", "count"), [(30, 20), (5, 10)])
def test_a_file_gives_about_ten_frames_a_second_on_its_own_clock(tmp_path, fps, count):
    frames = list(open_source(write_video(tmp_path / "対局 12:30.avi", 2 * fps, fps)).frames())
    assert [frame.time for frame in frames] == pytest.approx(np.arange(count) * 2 / count, abs=0.01)


def test_bad_files_are_named_for_what_they_are(tmp_path):
    whole = tmp_path / "whole.avi"
    write_video(whole, 600, 30)
    (tmp_path / "cut.avi").write_bytes(whole.read_bytes()[: whole.stat().st_size // 2])
    (tmp_path / "empty.mp4").touch()
    for name, cause in (("none.mp4", "no such file"), ("empty.mp4", "not a video"), ("cut.avi", "cut off")):
        assert cause in str(list(open_source(str(tmp_path / name)).frames())[-1])


def test_a_stream_that_drops_says_so_and_is_opened_again():
    plugged_in = threading.Event()
    jpeg = cv2.imencode(".jpg", np.full((48, 64, 3), 99, np.uint8))[1].tobytes()

    class Webcam(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200 if plugged_in.is_set() else 503)
            self.send_header("Content-Type", "multipart/x-mixed-replace; boundary=frame")
            self.end_headers()
            with suppress(OSError):
                while plugged_in.is_set():
                    head = f"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: {len(jpeg)}\r\n\r\n"
                    self.wfile.write(head.encode() + jpeg + b"\r\n")
                    time.sleep(0.005)

        def log_message(self, *_):
            pass

    def next_of(kind):
        deadline = time.monotonic() + 30
        return next(item for item in frames if isinstance(item, kind) or time.monotonic() > deadline)

    with ThreadingHTTPServer(("127.0.0.1", 0), Webcam) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        with closing(open_source(f"http://127.0.0.1:{server.server_port}/").frames()) as frames:
            assert "no camera was found" in str(next_of(CameraError))
            plugged_in.set()
            first = next_of(Frame)
            plugged_in.clear()
            assert "stopped" in str(next_of(CameraError))
            plugged_in.set()
            assert next_of(Frame).time > first.time
        plugged_in.clear()
        server.shutdown()
