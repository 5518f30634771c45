"""What the networks make of a picture, before it is sorted into cards. Several scans can be pooled."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from vision.arrays import Pixels, length
from vision.nets.crops import Cropper
from vision.nets.networks import WEIGHTS, Candidate, Classification, Classifier, Detector, Surface, candidates_of
from vision.nets.searching import search
from vision.read import thresholds as t
from vision.read.indices import Index, read_indices
from vision.teach.matching import Sample
from vision.teach.taught import Taught, without_overruled


@dataclass(frozen=True)
class Scan:
    """The indices and faces in one picture, and the detector's maps of where cards lie."""

    indices: tuple[Index, ...] = ()
    faces: tuple[Classification, ...] = ()
    surfaces: tuple[Surface, ...] = ()


class Scanner:
    """Runs the detector and the classifier on pictures, helped by a taught deck if it is given one."""

    def __init__(self, weights: Path = WEIGHTS) -> None:
        self.samples: Sequence[Sample] = ()  # of a taught deck. Any thread may put others in their place.
        self._detector = Detector(weights)
        self._classifier = Classifier(weights)
        self._taught: Taught | None = None

    def scan(self, image: Pixels, zoom: float = 1, least_height: float = 0) -> Scan:
        """Another `zoom` gives a second opinion. `least_height` is the cards' least height in pixels, if known."""
        samples = self.samples
        if not (self._taught and self._taught.samples is samples):
            self._taught = Taught(samples, self._classifier) if samples else None
        cropper, taught = Cropper(image), self._taught
        passes = search(self._detector, cropper, zoom, least_height)
        (indices, faces), surfaces = candidates_of(passes), tuple(one.surface for one in passes)
        named = read_indices(self._classifier, cropper, indices, taught.index if taught else None)
        if not taught:
            return Scan(tuple(named), tuple(self._classifier.name_faces(cropper, _in_question(faces, named))), surfaces)
        known = [taught.face(face) for face in self._classifier.name_faces(cropper, faces)]
        return Scan(tuple(without_overruled(named, known)), tuple(known), surfaces)

    def scan_to_learn(self, image: Pixels) -> Scan:
        """All that the detector finds, since the classifier may make nothing of an unusual deck."""
        cropper = Cropper(image)
        indices, faces = candidates_of(search(self._detector, cropper))
        named = read_indices(self._classifier, cropper, indices, _taken_as_found)
        return Scan(tuple(named), tuple(self._classifier.name_faces(cropper, faces)))


def _taken_as_found(_cropper: Cropper, index: Index) -> Index:
    return replace(index, presence=max(index.presence, index.candidate.score - t.LESSON_DISCOUNT))


def _in_question(faces: Sequence[Candidate], indices: Sequence[Index]) -> list[Candidate]:
    """The faces worth classifying: those at whose centre no index that is beyond doubt puts its own card's."""
    certain = [index.candidate for index in indices if index.confidence > t.BEYOND_DOUBT]

    def is_explained(face: Candidate) -> bool:
        return any(length(face.center - one.center) < length(one.down) * t.OWN_FACE for one in certain)

    return [face for face in faces if not is_explained(face)]


def pool(scans: Sequence[Scan]) -> Scan:
    """Merges scans of one still table. What all of them saw is surer, and what few saw is fainter."""
    indices: list[list[Index]] = []
    for index in sorted((index for scan in scans for index in scan.indices), key=lambda index: -index.confidence):
        alike = next((same for same in indices if _same_index(same[0].candidate, index.candidate)), None)
        indices.append([index]) if alike is None else alike.append(index)
    faces: list[list[Classification]] = []
    for face in sorted((face for scan in scans for face in scan.faces), key=lambda face: -face.candidate.score):
        like = next((same for same in faces if _same_face(same[0].candidate, face.candidate)), None)
        faces.append([face]) if like is None else like.append(face)
    return Scan(
        tuple(_pooled_index(same[: len(scans)], len(scans)) for same in indices),
        tuple(_pooled_face(same[: len(scans)], len(scans)) for same in faces),
        scans[-1].surfaces,
    )


def _same_index(a: Candidate, b: Candidate) -> bool:
    size = length(a.span)
    return (
        length(a.middle - b.middle) < size * t.SAME_INDEX_MIDDLE and length(a.span - b.span) < size * t.SAME_INDEX_SPAN
    )


def _same_face(a: Candidate, b: Candidate) -> bool:
    return length(a.center - b.center) < length(a.down) * t.SAME_FACE


def _pooled_index(same: list[Index], scan_count: int) -> Index:
    presence = sum(index.presence for index in same) / scan_count
    # The scans share their print and their light, so n of them count as √n.
    weight = len(same) ** 0.5 if sum(index.confidence for index in same) / scan_count > t.WORTH_AGREEING else 1
    logs = np.average([np.log(index.chances + 1e-6) for index in same], axis=0, weights=[i.presence for i in same])
    chances = np.exp(logs * weight)
    return replace(same[0], presence=1 - (1 - presence) ** weight, chances=chances / chances.sum())


def _pooled_face(same: list[Classification], scan_count: int) -> Classification:
    taught = max((face.taught for face in same if face.taught is not None), key=np.max, default=None)
    return replace(same[0], kinds=np.sum([face.kinds for face in same], axis=0) / scan_count, taught=taught)
