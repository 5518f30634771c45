"""Where the ONNX files are, and what running any of them with `cv2.dnn` needs."""

from pathlib import Path

import cv2
import numpy as np

from vision.arrays import Floats

WEIGHTS = Path(__file__).parent.parent / "weights"


def load_network(path: Path) -> cv2.dnn.Net:
    # From memory, because OpenCV cannot open every path on Windows.
    return cv2.dnn.readNetFromONNX(np.fromfile(path, np.uint8))


def sigmoid(logits: Floats) -> Floats:
    chances: Floats = 0.5 + 0.5 * np.tanh(logits / 2)
    return chances
