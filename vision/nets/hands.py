"""Runs the network that finds hands and arms."""

import math
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from vision.arrays import Floats, Pixels
from vision.nets import thresholds as t
from vision.nets.networks import WEIGHTS, load_network, sigmoid

HAND_STRIDE = 4


@dataclass(frozen=True)
class HandMap:
    """Where the arms are in a picture, as maps of cells that together span all of it."""

    arm: Floats  # the chance that a hand, an arm or a sleeve is there
    back: Floats  # the way to its shoulder, as x and y


def normalised(image: Pixels) -> Floats:
    """The network's input, with a dim picture brightened."""
    planes: Floats = image.transpose(2, 0, 1).astype(np.float32, order="C")
    light = t.HAND_LIGHT_SHARE * float(image[::8, ::8].mean()) + t.HAND_LIGHT_FLOOR
    return planes * np.float32(1 / light) - np.float32(t.HAND_OFFSET)


class HandFinder:
    """The hand network, loaded once."""

    def __init__(self, weights: Path = WEIGHTS) -> None:
        self._net = load_network(weights / "hands.onnx")

    def find(self, image: Pixels) -> HandMap:
        height, width = image.shape[:2]
        scale = math.sqrt(t.HAND_PIXELS / (width * height))
        # Stretched and not padded, because an arm is known partly by crossing the picture's edge.
        size = [32 * min(max(1, math.floor(side * scale / 32 + t.HAND_ROUND_UP)), 16) for side in (width, height)]
        shrinking = cv2.INTER_AREA if scale < t.HAND_AVERAGE_BELOW else cv2.INTER_LINEAR
        self._net.setInput(normalised(cv2.resize(image, size, interpolation=shrinking))[None])
        found = self._net.forward()[0]
        return HandMap(sigmoid(found[0]), np.dstack([found[1] * width / size[0], found[2] * height / size[1]]) * scale)
