"""What the networks make of a picture, before it is sorted into cards. Several looks can be pooled."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from vision.arrays import Pixels, length
from vision.crops import Cropper
from vision.indices import Index, read_indices
from vision.networks import WEIGHTS, Classifier, Detector, Naming, Sighting

_WORTH_AGREEING = 0.85  # agreement on a poorer reading may only be the same mistake again


@dataclass(frozen=True)
class Look:
    indices: tuple[Index, ...] = ()
    faces: tuple[Naming, ...] = ()


class Looker:
    def __init__(self, weights: Path = WEIGHTS) -> None:
        self._detector = Detector(weights)
        self._classifier = Classifier(weights)

    def look(self, image: Pixels, zoom: float = 1) -> Look:
        """Another `zoom` makes the detector err in other ways."""
        indices, faces = self._detector.find(image, zoom)
        cropper = Cropper(image)
        named = read_indices(self._classifier, cropper, indices)
        return Look(tuple(named), tuple(self._classifier.name_faces(cropper, faces)))


def pool(looks: Sequence[Look]) -> Look:
    """Looks at one still table. What all of them saw is surer, and what few saw is fainter."""
    indices: list[list[Index]] = []
    for index in sorted((index for look in looks for index in look.indices), key=lambda index: -index.confidence):
        alike = next((same for same in indices if _same_index(same[0].sighting, index.sighting)), None)
        indices.append([index]) if alike is None else alike.append(index)
    faces: list[list[Naming]] = []
    for face in sorted((face for look in looks for face in look.faces), key=lambda face: -face.sighting.score):
        like = next((same for same in faces if _same_face(same[0].sighting, face.sighting)), None)
        faces.append([face]) if like is None else like.append(face)
    return Look(
        tuple(_pooled_index(same[: len(looks)], len(looks)) for same in indices),
        tuple(_pooled_face(same[: len(looks)], len(looks)) for same in faces),
    )


def _same_index(a: Sighting, b: Sighting) -> bool:
    size = length(a.span)
    return length(a.middle - b.middle) < size * 0.5 and length(a.span - b.span) < size * 0.7


def _same_face(a: Sighting, b: Sighting) -> bool:
    return length(a.center - b.center) < length(a.down) * 0.35


def _pooled_index(same: list[Index], looks: int) -> Index:
    presence = sum(index.presence for index in same) / looks
    # The looks share their print and their light, so n of them count as √n.
    weight = len(same) ** 0.5 if sum(index.confidence for index in same) / looks > _WORTH_AGREEING else 1
    logs = np.average([np.log(index.chances + 1e-6) for index in same], axis=0, weights=[i.presence for i in same])
    chances = np.exp(logs * weight)
    return Index(same[0].sighting, 1 - (1 - presence) ** weight, chances / chances.sum())


def _pooled_face(same: list[Naming], looks: int) -> Naming:
    return Naming(same[0].sighting, np.sum([face.kinds for face in same], axis=0) / looks, same[0].suits)
