"""Corrects a scan with the samples of a taught deck, and decides which samples to keep."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from vision.nets.classifier import Classifier, Face
from vision.nets.crops import PATCH_SIDE, PATCH_SPAN, Cropper
from vision.nets.detector import Candidate
from vision.plane import Axes
from vision.read.indices import CARDS, Index, name_indices
from vision.read.thresholds import SURE
from vision.teach import thresholds as t
from vision.teach.matching import Matcher, Print, Sample, prints_of


class Taught:
    """A taught deck, ready to name the indices and faces of a scan."""

    def __init__(self, samples: Sequence[Sample], classifier: Classifier) -> None:
        self.samples = samples
        indices = [sample for sample in samples if not sample.patch.is_face]
        middle, down = (PATCH_SIDE - 1) * (0.5 + 0.5j), PATCH_SPAN * 1j
        upright = Candidate(1, middle, down, Axes(middle, PATCH_SPAN, down))
        guesses = [name_indices(classifier, Cropper(one.patch.pixels), [upright])[0].chances for one in indices]
        self._indices = Matcher(indices, guesses)
        self._faces = Matcher([sample for sample in samples if sample.patch.is_face])

    def index(self, cropper: Cropper, index: Index) -> Index:
        """Blends the match with the classifier's reading. The better the match, the less the classifier counts."""
        chances = self._indices.chances(
            cropper.index_patch(index.candidate.middle, index.candidate.span), index.chances
        )
        known = float(chances.sum())
        presence = known + (1 - known) * index.presence
        candidate = replace(index.candidate, score=max(index.candidate.score, known))
        chances = (chances + (1 - known) * (index.presence + 1e-9) * index.chances) / (presence + 1e-9)
        return Index(candidate, presence, chances, (1 - known) * index.blank)

    def face(self, face: Face) -> Face:
        assert face.patch
        chances = self._faces.chances(face.patch)
        if chances.sum() <= t.FACE_KNOWN:
            return face
        if CARDS[chances.argmax()].is_joker:
            chances[chances.argmax()] += (1 - chances.sum()) * face.joker * t.SECOND_OPINION
        return replace(face, taught=chances)


def without_overruled(indices: Sequence[Index], faces: Sequence[Face]) -> list[Index]:
    """Drops indices that are only print on a taught face. A face that matches well has no other card on it."""

    def overrules(face: Face, index: Index) -> bool:
        if face.taught is None or face.taught.max() < t.FACE_OVERRULES:
            return False
        place, name = np.abs(face.candidate.card.locate(index.candidate.middle)), face.taught.argmax()
        # Two cards may share their picture, and differ only in the corner.
        knows_better = place.min() > t.CORNER_REACH and not CARDS[name].is_joker
        return bool(place.max() < 1 and not (index.confidence > SURE and (name == index.name or knows_better)))

    return [index for index in indices if not any(overrules(face, index) for face in faces)]


def outdated(samples: Sequence[Sample], new: Sequence[Sample]) -> list[Sample]:
    """The samples that `new` ones replace: the same print under another name, and a card's oldest."""
    prints = [(one, Print(one.patch)) for one in new]

    def is_contradicted(old: Sample) -> bool:
        rivals = [seen for one, seen in prints if one.card != old.card and one.patch.is_face == old.patch.is_face]
        turns = prints_of(old.patch) if rivals else []
        return any(turn.unlikeness(seen) < t.SAME_PRINT for turn in turns for seen in rivals)

    def is_crowded_out(at: int) -> bool:
        kind = samples[at].card, samples[at].patch.is_face
        return sum((one.card, one.patch.is_face) == kind for one in [*samples[at + 1 :], *new]) >= t.MOST_SAMPLES

    return [old for at, old in enumerate(samples) if is_crowded_out(at) or is_contradicted(old)]
