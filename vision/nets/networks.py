"""Runs the two ONNX models with `cv2.dnn`. Tensor layouts go no further than this file."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import cv2
import numpy as np

from vision.arrays import Floats, Pixels, halved, rightwards
from vision.nets import outputs
from vision.nets import thresholds as t
from vision.nets.crops import Box, Cropper, Patch

WEIGHTS = Path(__file__).parent.parent / "weights"
_GREY = (90, 90, 90)


@dataclass(frozen=True)
class Candidate:
    """An index or a face that the detector found, in the pixels of the picture."""

    score: float
    middle: Floats
    span: Floats  # from rank to suit; zero for a face
    center: Floats  # of its card
    across: Floats  # half the card's width, in the index's direction of writing
    down: Floats  # half the card's height
    on_card: float = 1  # how much its surroundings look like a face-up card


@dataclass(frozen=True)
class Surface:
    """Where face-up cards lie, as maps of square cells."""

    on_card: Floats
    paper: Pixels  # the brightest in each cell
    card_heights: Floats  # in the pixels of the picture, as the next two are
    origin: Floats
    cell: float

    def small_cards(self, least: float) -> Pixels:
        """A mask of the cells with that chance of card. Huge cards are left out: a plain table looks like one."""
        mask: Pixels = (self.on_card > least) & (self.card_heights < t.LARGE_CARD * self.cell)
        return mask


@dataclass(frozen=True)
class DetectorOutput:
    """One run of the detector, in the pixels of the picture."""

    indices: Floats  # a row for each cell that fired: its score, `on_card`, and five vectors
    faces: Floats
    surface: Surface


@dataclass(frozen=True)
class Classification:
    """The classifier's probabilities for one candidate."""

    candidate: Candidate
    kinds: Floats  # over `outputs.KINDS`
    suits: Floats
    patch: Patch | None = None  # of a face
    taught: Floats | None = None  # a taught face's chances of being each card


def load_network(path: Path) -> cv2.dnn.Net:
    # From memory, because OpenCV cannot open every path on Windows.
    return cv2.dnn.readNetFromONNX(np.fromfile(path, np.uint8))


class Detector:
    """The network that finds indices and faces, and maps where cards lie."""

    def __init__(self, weights: Path) -> None:
        self._net = load_network(weights / "detector.onnx")

    def run(self, cropper: Cropper, box: Box, scale: float) -> DetectorOutput:
        part, origin, step = cropper.region(box, scale)
        height, width = part.shape[:2]
        padded = cv2.copyMakeBorder(_brighten(part), 0, -height % 32, 0, -width % 32, cv2.BORDER_CONSTANT, value=_GREY)
        self._net.setInput(cv2.dnn.blobFromImage(padded, 1 / 255))
        index_map, face_map, card_map = (one[0] for one in self._net.forward(["indices", "faces", "cards"]))
        on_card, heights = sigmoid(card_map[0]), outputs.CARD_UNIT * 2 ** card_map[1].clip(-3, 3) / scale
        return DetectorOutput(
            _firing_cells(index_map, on_card, outputs.INDEX_STRIDE, origin, step, t.LEAST_INDEX_SCORE),
            _firing_cells(face_map, on_card, outputs.FACE_STRIDE, origin, step, t.LEAST_FACE_SCORE),
            Surface(on_card, _brightest(padded, on_card.shape), heights, origin, outputs.FACE_STRIDE / scale),
        )


def candidates_of(passes: Sequence[DetectorOutput]) -> tuple[list[Candidate], list[Candidate]]:
    """The indices and the faces that those runs of the detector found, each once."""
    indices, faces = np.vstack([one.indices for one in passes]), np.vstack([one.faces for one in passes])
    return (
        [_index(*pooled) for pooled in _pool(indices, axis=1, reach=t.SAME_INDEX)],
        [_face(*pooled) for pooled in _pool(faces, axis=4, reach=t.SAME_FACE)],
    )


def sigmoid(logits: Floats) -> Floats:
    chances: Floats = 1 / (1 + np.exp(-logits.clip(-30, 30)))
    return chances


def _brighten(image: Pixels) -> Pixels:
    white = float(cv2.blur(image[::3, ::3], (2, 2)).max())
    return (
        cv2.convertScaleAbs(image, alpha=t.FULL_WHITE / max(white, t.DARKEST_WHITE)) if white < t.DIM_WHITE else image
    )


def _brightest(image: Pixels, cells: tuple[int, ...]) -> Pixels:
    step = outputs.FACE_STRIDE // 4
    brightest: Pixels = image[::step, ::step, 1].reshape(cells[0], 4, cells[1], 4).max(axis=(1, 3))
    return brightest


def _firing_cells(found: Floats, on_card: Floats, stride: int, origin: Floats, step: Floats, least: float) -> Floats:
    rows, columns = np.nonzero(found[0] > math.log(least / (1 - least)))
    vectors = found[1:, rows, columns].T.reshape(-1, len(outputs.UNITS), 2) * np.array(outputs.UNITS)[:, None]
    vectors[:, 0] += (np.c_[columns, rows] + 0.5) * stride
    vectors *= step
    vectors[:, 0] += origin - 0.5
    around = on_card[rows * stride // outputs.FACE_STRIDE, columns * stride // outputs.FACE_STRIDE]
    cells: Floats = np.c_[sigmoid(found[0, rows, columns]), around, vectors.reshape(-1, 2 * len(outputs.UNITS))]
    return cells


def _pool(cells: Floats, axis: int, reach: float) -> Iterator[tuple[float, float, Floats]]:
    """Averages the cells that agree on a middle and on vector number `axis`, best first."""
    cells = cells[np.argsort(-cells[:, 0])][: t.MOST_CELLS]
    points = cells[:, 2::2] + 1j * cells[:, 3::2]
    left = np.ones(len(cells), bool)
    for _ in range(t.MOST_CANDIDATES):
        if not left.any():
            return
        best = left.argmax()
        size = abs(points[best, axis]) + 1e-3
        near = np.abs(points[:, 0] - points[best, 0]) <= size * reach
        alike = left & near & (np.abs(points[:, axis] - points[best, axis]) <= size * t.SAME_DIRECTION)
        weights = cells[alike, 0] ** 3
        mean = weights @ cells[alike] / weights.sum()
        yield float(cells[best, 0]), float(mean[1]), mean[2:].reshape(-1, 2)
        left &= ~alike


def _index(score: float, on_card: float, vectors: Floats) -> Candidate:
    middle, span, to_center, across, down = vectors
    return Candidate(score, middle, span, middle + to_center, across, down, on_card)


def _face(score: float, on_card: float, vectors: Floats) -> Candidate:
    across, down = halved(vectors[3]), halved(vectors[4])
    across *= np.sign(across @ rightwards(down))
    return Candidate(score, vectors[0], np.zeros(2), vectors[0], across, down, on_card)


class Classifier:
    """The network that names the crop of an index or a face."""

    def __init__(self, weights: Path) -> None:
        self._net = load_network(weights / "classifier.onnx")

    def name_indices(self, cropper: Cropper, candidates: Sequence[Candidate]) -> list[Classification]:
        """Classifies indices. Each result's candidate is moved to where the classifier says that the index is."""
        found = self._run([cropper.index(candidate.middle, candidate.span) for candidate in candidates])
        return [
            _classification(_corrected(candidate, row[outputs.CORRECTIONS]), row)
            for candidate, row in zip(candidates, found, strict=True)
        ]

    def name_faces(self, cropper: Cropper, candidates: Sequence[Candidate]) -> list[Classification]:
        found = self._run([cropper.face(face.center, face.across, face.down) for face in candidates])
        return [
            replace(_classification(face, row), patch=cropper.face_patch(face.center, face.across, face.down))
            for face, row in zip(candidates, found, strict=True)
        ]

    def _run(self, crops: list[Floats]) -> list[Floats]:
        rows: list[Floats] = []
        for start in range(0, len(crops), t.MOST_CROPS):
            self._net.setInput(np.stack(crops[start : start + t.MOST_CROPS]))
            rows.extend(self._net.forward().astype(float))
        return rows


def _softmax(logits: Floats) -> Floats:
    powers: Floats = np.exp(logits - logits.max())
    return powers / float(powers.sum())


def _classification(candidate: Candidate, row: Floats) -> Classification:
    return Classification(candidate, _softmax(row[outputs.KIND_LOGITS]), _softmax(row[outputs.SUIT_LOGITS]))


def _corrected(candidate: Candidate, correction: Floats) -> Candidate:
    limited = correction.clip(-t.LARGEST_CORRECTION, t.LARGEST_CORRECTION)
    shift, stretch = limited.reshape(2, 2) @ np.array([rightwards(candidate.span), candidate.span])
    return replace(candidate, middle=candidate.middle + shift, span=candidate.span + stretch)
