"""Runs the detector, and turns its maps into candidates."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import cv2
import numpy as np

from vision.arrays import Floats, Pixels
from vision.nets import outputs
from vision.nets import thresholds as t
from vision.nets.crops import Cropper, View
from vision.nets.networks import load_network, sigmoid
from vision.plane import Axes, halved, to_the_right, unit

_UNITS = np.array(outputs.UNITS)


@dataclass(frozen=True)
class Candidate:
    """An index or a face that the detector found, in the pixels of the picture."""

    score: float
    middle: complex
    span: complex  # from rank to suit; zero for a face
    card: Axes  # the detector's guess, with the index at the top
    paper: float = 0  # its grey level, once the classifier has seen it


@dataclass(frozen=True)
class Surface:
    """Where face-up cards lie, as maps of square cells."""

    on_card: Floats
    card_heights: Floats  # in the pixels of the picture, as the cell is
    cell: float

    def small_cards(self, least: float) -> Pixels:
        """A mask of the cells with that chance of card. Huge cards are left out: a plain table looks like one."""
        mask: Pixels = (self.on_card > least) & (self.card_heights < t.LARGE_CARD * self.cell)
        return mask


@dataclass(frozen=True)
class DetectorOutput:
    """One run of the detector, in the pixels of the picture."""

    indices: Floats  # complex, with a row for each cell that fired: its score, and the five vectors of `outputs`
    faces: Floats
    card_map: Floats  # as in `outputs`
    view: View

    @property
    def scale(self) -> float:
        return 1 / abs(self.view.step)

    def shows(self, card: Axes) -> bool:
        """Whether a card there would have been in view, and large enough to be found."""
        at, (width, height) = self._in_view(card.center), self.view.size
        return 0 < at.real < width and 0 < at.imag < height and card.height * self.scale > t.SUPERSEDED

    def chance_of_card(self, point: complex) -> float:
        """That a face-up card lies there, between the cells of the map."""
        at = self._in_view(point) / outputs.FACE_STRIDE
        return float(cv2.getRectSubPix(self.surface.on_card, (1, 1), (at.real - 0.5, at.imag - 0.5)).item())

    def _in_view(self, point: complex) -> complex:
        return (point - self.view.origin) / self.view.step

    @cached_property
    def surface(self) -> Surface:
        heights = outputs.CARD_UNIT / self.scale * 2 ** self.card_map[1].clip(-3, 3)
        return Surface(sigmoid(self.card_map[0]), heights, outputs.FACE_STRIDE / self.scale)


class Detector:
    """The network that finds indices and faces, and maps where cards lie."""

    def __init__(self, weights: Path) -> None:
        self._net = load_network(weights / "detector.onnx")

    def run(self, cropper: Cropper, view: View) -> DetectorOutput:
        planes = np.array([cv2.split(cropper.view(view))], np.float32)
        self._net.setInput(np.multiply(planes, 1 / 255, out=planes))
        index_map, face_map, card_map = (one[0] for one in self._net.forward(["indices", "faces", "cards"]))
        indices = _firing_cells(index_map, outputs.INDEX_STRIDE, view, t.LEAST_INDEX_SCORE)
        faces = _firing_cells(face_map, outputs.FACE_STRIDE, view, t.LEAST_FACE_SCORE)
        faces[:, 4:] *= unit(view.step)  # their angles are doubled, so they turn twice
        return DetectorOutput(indices, faces, card_map, view)


def candidates_of(passes: Sequence[DetectorOutput]) -> tuple[list[Candidate], list[Candidate]]:
    """The indices and the faces that those runs of the detector found, each once."""
    indices, faces = np.vstack([one.indices for one in passes]), np.vstack([one.faces for one in passes])
    return (
        [_index(score, *vectors) for score, vectors in _pool(indices, column=2, reach=t.SAME_INDEX)],
        [_face(score, vectors[0], *vectors[3:]) for score, vectors in _pool(faces, column=5, reach=t.SAME_FACE)],
    )


def _firing_cells(found: Floats, stride: int, view: View, least: float) -> Floats:
    rows, columns = np.nonzero(found[0] > math.log(least / (1 - least)))
    fired = found[:, rows, columns].T
    cells = np.empty((len(fired), 1 + len(_UNITS)), complex)
    cells[:, 0] = sigmoid(fired[:, 0])
    cells[:, 1:] = (fired[:, 1::2] + 1j * fired[:, 2::2]) * (_UNITS * view.step)
    cells[:, 1] += (columns + 1j * rows + (0.5 + 0.5j)) * (stride * view.step) + (view.origin - (0.5 + 0.5j))
    return cells


def _pool(cells: Floats, column: int, reach: float) -> Iterator[tuple[float, list[complex]]]:
    """Averages the cells that agree on a middle and on the vector in `column`, best first."""
    cells = cells[np.argsort(-cells[:, 0].real)[: t.MOST_CELLS]]
    middles, rows = cells[:, 1].copy(), cells.tolist()
    taken, count = [False] * len(rows), 0
    for at, best in enumerate(rows):
        if taken[at] or (count := count + 1) > t.MOST_CANDIDATES:
            continue
        size, sums, weights = abs(best[column]), [0j] * len(_UNITS), 0.0
        for near in (np.abs(middles - best[1]) <= size * reach).nonzero()[0].tolist():
            row = rows[near]
            if not taken[near] and abs(row[column] - best[column]) <= size * t.SAME_DIRECTION:
                taken[near], weight = True, row[0].real ** 3
                sums, weights = [old + new * weight for old, new in zip(sums, row[1:], strict=True)], weights + weight
        yield best[0].real, [one / weights for one in sums]


def _index(score: float, middle: complex, span: complex, to_center: complex, *halves: complex) -> Candidate:
    return Candidate(score, middle, span, Axes(middle + to_center, *halves))


def _face(score: float, center: complex, *doubled: complex) -> Candidate:
    across, down = map(halved, doubled)
    return Candidate(score, center, 0, Axes(center, to_the_right(across, down), down))
