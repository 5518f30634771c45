import cv2
import numpy as np

from companion_app.demo import PICTURES
from vision import load_picture
from vision.capture.steady import SteadyReader


def test_a_reading_needs_two_frames_and_a_still_table_is_not_read_again(reader):
    reads = []
    steady = SteadyReader(lambda image: reads.append(1) or reader.read(image))
    first, second = map(load_picture, PICTURES[:2])
    grainy = cv2.add(first, np.random.default_rng(0).integers(0, 12, first.shape, np.uint8))
    given = [steady.feed(image) for image in (first, first, grainy, first, second, second)]
    assert [reading and len(reading.cards) for reading in given] == [None, 3, None, None, None, 2]
    assert len(reads) == 4
