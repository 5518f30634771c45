"""Runs the two ONNX models with `cv2.dnn`. Tensor layouts go no further than this file."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import cv2
import numpy as np

from vision import outputs
from vision.arrays import Floats, Pixels, halved, rightwards
from vision.crops import Cropper

WEIGHTS = Path(__file__).parent / "weights"
_MOST_PIXELS = 2_100_000  # a larger picture is searched at this size, though cropped at its own
_FEWEST_PIXELS = 900_000  # a smaller one is enlarged towards this
_SMALLEST_SIDE = 100  # the pyramid goes down until a card that fills the picture is this small
_MOST_CELLS, _MOST_SIGHTINGS = 8000, 480


@dataclass(frozen=True)
class Sighting:
    """An index or a face, in the pixels of the picture."""

    score: float
    middle: Floats
    span: Floats  # from rank to suit; zero for a face
    center: Floats  # of its card
    across: Floats  # half the card's width, in the index's direction of writing
    down: Floats  # half the card's height


@dataclass(frozen=True)
class Naming:
    """The classifier's probabilities for one sighting."""

    sighting: Sighting
    kinds: Floats  # over `outputs.KINDS`
    suits: Floats


def _load(path: Path) -> cv2.dnn.Net:
    # From memory, because OpenCV cannot open every path on Windows.
    return cv2.dnn.readNetFromONNX(np.fromfile(path, np.uint8))


class Detector:
    def __init__(self, weights: Path) -> None:
        self._net = _load(weights / "detector.onnx")

    def find(self, image: Pixels, zoom: float = 1) -> tuple[list[Sighting], list[Sighting]]:
        """Indices and faces, each once however many levels of the pyramid saw it."""
        indices, faces = [], []
        for level in _pyramid(image, zoom):
            height, width = level.shape[:2]
            padded = cv2.copyMakeBorder(level, 0, -height % 32, 0, -width % 32, cv2.BORDER_CONSTANT, value=(90,) * 3)
            self._net.setInput(cv2.dnn.blobFromImage(padded, 1 / 255))
            index_map, face_map = self._net.forward(["indices", "faces"])
            scale = np.array([image.shape[1] / width, image.shape[0] / height])
            indices.append(_firing_cells(index_map[0], outputs.INDEX_STRIDE, scale, 0.2))
            faces.append(_firing_cells(face_map[0], outputs.FACE_STRIDE, scale, 0.3))
        return (
            [_index(score, vectors) for score, vectors in _pool(np.vstack(indices), axis=1, reach=0.33)],
            [_face(score, vectors) for score, vectors in _pool(np.vstack(faces), axis=4, reach=0.45)],
        )


def _pyramid(image: Pixels, zoom: float) -> Iterator[Pixels]:
    height, width = image.shape[:2]
    pixels = (height + 32) * (width + 32)  # with the padding, which a thin strip is mostly made of
    scale = zoom * min(math.sqrt(_MOST_PIXELS / pixels), max(1.0, min(1.5, math.sqrt(_FEWEST_PIXELS / pixels))))
    size = max(1, round(width * scale)), max(1, round(height * scale))
    level = _brighten(cv2.resize(image, size, interpolation=cv2.INTER_AREA if scale <= 1 else cv2.INTER_CUBIC))
    while True:
        yield level
        if max(level.shape[:2]) < 2 * _SMALLEST_SIDE or min(level.shape[:2]) < 32:
            return
        level = cv2.resize(level, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)


def _brighten(image: Pixels) -> Pixels:
    white = float(np.percentile(image[::8, ::8], 99.7))
    return cv2.convertScaleAbs(image, alpha=220 / max(white, 30)) if white < 200 else image


def _firing_cells(found: Floats, stride: int, scale: Floats, threshold: float) -> Floats:
    """A row for each cell: its score, then its five vectors in the picture's pixels."""
    rows, columns = np.nonzero(found[0] > math.log(threshold / (1 - threshold)))
    vectors = found[1:, rows, columns].T.reshape(-1, len(outputs.UNITS), 2) * np.array(outputs.UNITS)[:, None]
    vectors[:, 0] += (np.c_[columns, rows] + 0.5) * stride
    vectors *= scale
    vectors[:, 0] -= 0.5
    scores = 1 / (1 + np.exp(-found[0, rows, columns]))
    cells: Floats = np.c_[scores, vectors.reshape(-1, 2 * len(outputs.UNITS))]
    return cells


def _pool(cells: Floats, axis: int, reach: float) -> Iterator[tuple[float, Floats]]:
    """Averages the cells that agree on a middle and on vector number `axis`, best first."""
    cells = cells[np.argsort(-cells[:, 0])][:_MOST_CELLS]
    scores, vectors = cells[:, 0], cells[:, 1:].reshape(-1, len(outputs.UNITS), 2)
    for _ in range(_MOST_SIGHTINGS):
        if not len(scores):
            return
        size = np.linalg.norm(vectors[0, axis]) + 1e-3
        near = np.linalg.norm(vectors[:, 0] - vectors[0, 0], axis=1) <= size * reach
        alike = near & (np.linalg.norm(vectors[:, axis] - vectors[0, axis], axis=1) <= size * 0.6)
        yield float(scores[0]), np.average(vectors[alike], axis=0, weights=scores[alike] ** 3)
        scores, vectors = scores[~alike], vectors[~alike]


def _index(score: float, vectors: Floats) -> Sighting:
    middle, span, to_center, across, down = vectors
    return Sighting(score, middle, span, middle + to_center, across, down)


def _face(score: float, vectors: Floats) -> Sighting:
    across, down = halved(vectors[3]), halved(vectors[4])
    return Sighting(score, vectors[0], np.zeros(2), vectors[0], across * np.sign(across @ rightwards(down)), down)


class Classifier:
    def __init__(self, weights: Path) -> None:
        self._net = _load(weights / "classifier.onnx")

    def name_indices(self, cropper: Cropper, sightings: Sequence[Sighting]) -> list[Naming]:
        """Each naming's sighting is moved to where the classifier would have cut it."""
        found = self._run([cropper.index(sighting.middle, sighting.span) for sighting in sightings])
        return [
            _naming(_corrected(sighting, row[outputs.CORRECTIONS]), row)
            for sighting, row in zip(sightings, found, strict=True)
        ]

    def name_faces(self, cropper: Cropper, sightings: Sequence[Sighting]) -> list[Naming]:
        found = self._run([cropper.face(face.center, face.across, face.down) for face in sightings])
        return [_naming(sighting, row) for sighting, row in zip(sightings, found, strict=True)]

    def _run(self, crops: list[Floats]) -> list[Floats]:
        rows: list[Floats] = []
        size = outputs.CLASSIFIER_BATCH
        padded = crops + crops[:1] * (-len(crops) % size)
        for start in range(0, len(padded), size):
            self._net.setInput(np.stack(padded[start : start + size]))
            rows.extend(self._net.forward().astype(float))
        return rows[: len(crops)]


def _softmax(logits: Floats) -> Floats:
    powers: Floats = np.exp(logits - logits.max())
    return powers / float(powers.sum())


def _naming(sighting: Sighting, row: Floats) -> Naming:
    return Naming(sighting, _softmax(row[outputs.KIND_LOGITS]), _softmax(row[outputs.SUIT_LOGITS]))


def _corrected(sighting: Sighting, correction: Floats) -> Sighting:
    shift, stretch = correction.clip(-0.4, 0.4).reshape(2, 2) @ np.array([rightwards(sighting.span), sighting.span])
    return replace(sighting, middle=sighting.middle + shift, span=sighting.span + stretch)
