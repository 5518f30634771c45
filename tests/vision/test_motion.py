"""The camera's own motion, on a printed cloth."""

import cv2
import numpy as np
import pytest

from vision.track.motion import CameraMotion

PERIOD = 16
NO_ARMS = np.zeros((180, 320), bool)


def cloth(row_at, shift=0):
    """With a row of cards across it."""
    view = np.full((180, 360, 3), 90, np.uint8)
    for x in range(0, 360, PERIOD):
        for y in range(0, 180, PERIOD):
            cv2.rectangle(view, (x, y), (x + 5, y + 7), (130,) * 3, -1)
    for number in range(7):
        cv2.rectangle(view, (row_at + number * 29, 60), (row_at + number * 29 + 25, 110), (250,) * 3, -1)
    return view[:, 20 - shift : 340 - shift]


@pytest.mark.parametrize("shift", [-6, 2, 5])
def test_a_bump_is_followed(shift):
    motion = CameraMotion()
    motion.follow(cloth(40), 1, NO_ARMS)
    assert motion.follow(cloth(40, shift), 1, NO_ARMS).shift == pytest.approx(shift, abs=0.3)


def test_a_row_that_is_swept_one_print_a_frame_does_not_take_the_table_with_it():
    motion = CameraMotion()
    poses = [motion.follow(cloth(40 + step * PERIOD), 1, NO_ARMS) for step in range(5)]
    assert abs(poses[-1].shift) < 1
