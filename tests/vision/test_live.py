import queue

import cv2
import numpy as np
from vision.camera import Camera

from companion_app.demo import PICTURES
from vision import load_picture
from vision.steady import SteadyReader


def test_a_reading_needs_two_frames_and_a_still_table_is_not_read_again(reader):
    reads = []
    steady = SteadyReader(lambda image: reads.append(1) or reader.read(image))
    first, second = map(load_picture, PICTURES[:2])
    grainy = cv2.add(first, np.random.default_rng(0).integers(0, 12, first.shape, np.uint8))
    given = [steady.feed(image) for image in (first, first, grainy, first, second, second)]
    assert [reading and len(reading.cards) for reading in given] == [None, 3, None, None, None, 2]
    assert len(reads) == 4


def test_a_missing_camera_says_so(tmp_path):
    failures = queue.Queue()
    Camera(str(tmp_path / "none.avi"), failures.put)
    assert "no camera was found" in str(failures.get(timeout=30))


def test_a_camera_that_stops_says_so_and_keeps_its_newest_frame(tmp_path):
    clip = cv2.VideoWriter(str(tmp_path / "a.avi"), cv2.VideoWriter.fourcc(*"MJPG"), 60, (64, 48))
    for shade in (0, 100, 200):
        clip.write(np.full((48, 64, 3), shade, np.uint8))
    clip.release()
    failures = queue.Queue()
    camera = Camera(str(tmp_path / "a.avi"), failures.put)
    assert "stopped" in str(failures.get(timeout=30))
    assert (camera.newest.number, round(camera.newest.image.mean(), -1)) == (2, 200)
