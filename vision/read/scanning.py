"""What the networks make of a picture, before it is sorted into cards."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from vision.arrays import Pixels
from vision.nets.classifier import Classifier, Face
from vision.nets.crops import Cropper
from vision.nets.detector import Candidate, Detector, DetectorOutput, Surface, candidates_of
from vision.nets.networks import WEIGHTS
from vision.nets.searching import search, search_closely
from vision.plane import Axes
from vision.read import thresholds as t
from vision.read.indices import CARDS, Index, distinct, read_indices
from vision.teach.matching import Sample
from vision.teach.taught import Taught, without_overruled


@dataclass(frozen=True)
class Scan:
    """The indices and faces in one picture, and the detector's passes that found them."""

    indices: tuple[Index, ...]
    faces: tuple[Face, ...]
    passes: Sequence[DetectorOutput]

    @property
    def surface(self) -> Surface:
        """The map of where cards lie in the whole picture."""
        return self.passes[0].surface


class Scanner:
    """Runs the detector and the classifier on pictures, helped by a taught deck if it is given one."""

    def __init__(self, weights: Path = WEIGHTS, learning: bool = True) -> None:
        """Only if it is `learning` do the indices come with the patches that a deck is taught from."""
        self.samples: Sequence[Sample] = ()  # of a taught deck. Any thread may put others in their place.
        self._detector = Detector(weights)
        self._classifier = Classifier(weights)
        self._learning = learning
        self._taught: Taught | None = None

    def scan(self, image: Pixels, zoom: float = 1, least_height: float = 0) -> Scan:
        """Another `zoom` gives a second opinion. `least_height` is the cards' least height in pixels, if known."""
        cropper = Cropper(image)
        passes = search(self._detector, cropper, zoom, least_height)
        return self._named(cropper, *candidates_of(passes), passes)

    def scan_closely(self, image: Pixels, areas: Sequence[Axes]) -> Scan:
        """Only what lies on those cards, or just beside them."""
        cropper = Cropper(image)
        passes = search_closely(self._detector, cropper, areas)
        indices, faces = ([one for one in found if is_near(one, areas)] for found in candidates_of(passes))
        return self._named(cropper, indices, faces, passes)

    def scan_to_learn(self, image: Pixels) -> Scan:
        """All that the detector finds, since the classifier may make nothing of an unusual deck."""
        cropper = Cropper(image)
        passes = search(self._detector, cropper, t.LESSON_ZOOM)
        indices, faces = candidates_of(passes)
        named = distinct([_taken_as_found(index) for index in read_indices(self._classifier, cropper, indices)])
        with_patches = tuple(_with_patch(cropper, index) for index in named if index.presence > index.blank)
        return Scan(with_patches, tuple(self._faces(cropper, faces, patches=True)), passes)

    def _named(
        self, cropper: Cropper, found: list[Candidate], faces: list[Candidate], passes: Sequence[DetectorOutput]
    ) -> Scan:
        samples = self.samples
        if not (self._taught and self._taught.samples is samples):
            self._taught = Taught(samples, self._classifier) if samples else None
        taught, indices = self._taught, read_indices(self._classifier, cropper, found)
        if taught:
            known = [taught.face(face) for face in self._faces(cropper, faces, patches=True)]
            indices = without_overruled(distinct([taught.index(cropper, index) for index in indices]), known)
        else:
            indices = distinct(indices)
            known = self._faces(cropper, _in_question(faces, indices), patches=self._learning)
        indices = [_with_patch(cropper, index) for index in indices] if self._learning else indices
        return Scan(tuple(indices), tuple(known), passes)

    def _faces(self, cropper: Cropper, found: Sequence[Candidate], patches: bool) -> list[Face]:
        faces = self._classifier.name_faces(cropper, found)
        return [replace(face, patch=cropper.face_patch(face.candidate.card)) for face in faces] if patches else faces


def is_near(candidate: Candidate, areas: Sequence[Axes]) -> bool:
    return any(area.holds(candidate.middle, t.LOOKED_AT) for area in areas)


def _with_patch(cropper: Cropper, index: Index) -> Index:
    return replace(index, patch=cropper.index_patch(index.candidate.middle, index.candidate.span))


def _taken_as_found(index: Index) -> Index:
    return replace(index, presence=max(index.presence, index.candidate.score - t.LESSON_DISCOUNT))


def _in_question(faces: Sequence[Candidate], indices: Sequence[Index]) -> list[Candidate]:
    """The faces worth classifying: those at whose centre no rank that is beyond doubt puts its own card's."""
    certain = [
        index.candidate.card
        for index in indices
        if index.confidence > t.BEYOND_DOUBT and not CARDS[index.name].is_joker
    ]
    return [
        face for face in faces if all(abs(face.middle - one.center) > abs(one.down) * t.OWN_FACE for one in certain)
    ]
