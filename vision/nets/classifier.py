"""Runs the classifier on the crops of candidates."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from vision.arrays import Floats, Pixels
from vision.nets import outputs
from vision.nets import thresholds as t
from vision.nets.crops import Cropper, Patch, normalised, paper_of
from vision.nets.detector import Candidate
from vision.nets.networks import load_network
from vision.plane import Axes, rightwards, to_the_right


@dataclass(frozen=True)
class Face:
    """The whole front of a card, and the classifier's chances that it is a ranked card's or a joker's."""

    candidate: Candidate
    ranked: float
    joker: float
    patch: Patch | None = None
    taught: Floats | None = None  # a taught face's chances of being each card


class Classifier:
    """The network that names the crop of an index or a face."""

    def __init__(self, weights: Path) -> None:
        self._net = load_network(weights / "classifier.onnx")

    def name_indices(
        self, cropper: Cropper, found: Sequence[Candidate], unslanted: bool = False
    ) -> tuple[list[Candidate], Floats, Floats]:
        """The candidates, moved to where their indices seem to be, and their chances over `KINDS` and over suits."""
        frames = [Axes(one.middle, _unslanted(one) if unslanted else rightwards(one.span), one.span) for one in found]
        rows = self._run(crops := [cropper.index(one.center, one.down, one.across) for one in frames])
        corrections = rows[:, outputs.CORRECTIONS].clip(-t.LARGEST_CORRECTION, t.LARGEST_CORRECTION).tolist()
        moved = list(map(_corrected, found, frames, corrections, map(paper_of, crops)))
        return moved, _softmax(rows[:, outputs.KIND_LOGITS]), _softmax(rows[:, outputs.SUIT_LOGITS])

    def name_faces(self, cropper: Cropper, found: Sequence[Candidate]) -> list[Face]:
        if not found:
            return []
        crops = [cropper.face(one.card) for one in found]
        kinds = _softmax(self._run(crops)[:, outputs.KIND_LOGITS])[:, [outputs.FACE, outputs.JOKER_FACE]].tolist()
        return [
            Face(replace(one, paper=paper_of(crop)), ranked, joker)
            for one, crop, (ranked, joker) in zip(found, crops, kinds, strict=True)
        ]

    def _run(self, crops: list[Pixels]) -> Floats:
        rows = np.empty((len(crops), outputs.CORRECTIONS.stop))
        for start in range(0, len(crops), t.MOST_CROPS):
            self._net.setInput(normalised(crops[start : start + t.MOST_CROPS]))
            rows[start : start + t.MOST_CROPS] = self._net.forward()
        return rows


def _softmax(logits: Floats) -> Floats:
    powers = np.exp(logits - logits.max(axis=1, keepdims=True))
    chances: Floats = powers / powers.sum(axis=1, keepdims=True)
    return chances


def _unslanted(one: Candidate) -> complex:
    """A span across the card, as it would be from above. A low view makes an index too wide for its crop."""
    return to_the_right(one.card.across * abs(one.span) / (one.card.height / 2 * t.CARD_SHAPE), one.span)


def _corrected(one: Candidate, frame: Axes, correction: list[float], paper: float) -> Candidate:
    stretch = frame.at(*correction[2:]) - frame.center
    return Candidate(one.score, frame.at(*correction[:2]), one.span + stretch, one.card, paper)
