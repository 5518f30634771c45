"""Marks a reading on its picture, for `scan --draw` and the sheet of mistakes."""

import cv2
import numpy as np

from vision.arrays import Pixels
from vision.read.reading import Reading

_SURE, _DOUBTFUL = (120, 200, 40), (30, 170, 255)  # green and gold, as BGR
_SMALLEST_TEXT = 0.45  # OpenCV's font scale
_LABEL_INSET = 0.35  # share of the way from a card's index to its centre, so that the label does not hide the index


def draw_reading(image: Pixels, reading: Reading, longest_side: int = 1600) -> Pixels:
    scale = min(1.0, longest_side / max(image.shape[:2]))
    size = max(1, round(image.shape[1] * scale)), max(1, round(image.shape[0] * scale))
    canvas = cv2.resize(image, size, interpolation=cv2.INTER_AREA)
    pen, text_size = max(1, max(size) // 600), max(_SMALLEST_TEXT, max(size) / 2000)
    for seen in reading.seen:
        outline = (np.array(seen.outline) * scale).round().astype(np.int32)
        cv2.polylines(canvas, [outline], True, _SURE if seen.sure else _DOUBTFUL, pen, cv2.LINE_AA)
    for seen in reading.seen:
        text = f"{seen.card or ''}{'' if seen.sure else '?'}"
        (width, height), _ = cv2.getTextSize(text, cv2.FONT_HERSHEY_SIMPLEX, text_size, pen)
        anchor = np.array(seen.indices[0] if seen.indices else seen.center)
        label = anchor + (np.array(seen.center) - anchor) * _LABEL_INSET
        x, y = (label * scale - (width / 2, 0)).astype(int).tolist()
        cv2.rectangle(canvas, (x - 2, y - height - 2), (x + width + 2, y + 3), _SURE if seen.sure else _DOUBTFUL, -1)
        cv2.putText(canvas, text, (x, y), cv2.FONT_HERSHEY_SIMPLEX, text_size, (0, 0, 0), pen, cv2.LINE_AA)
    return canvas
