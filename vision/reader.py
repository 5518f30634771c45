"""From pixels to cards in reading order. docs/reader.md explains the steps."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from daifugo import DECK, JOKER, Card
from vision.arrays import Floats, Pixels, corners, length
from vision.crops import Cropper
from vision.grouping import Frame, Group, group_indices
from vision.indices import CARDS, read_indices
from vision.networks import WEIGHTS, Classifier, Detector, Naming, Sighting
from vision.outputs import FACE, JOKER_FACE
from vision.reading import Point, Reading, SeenCard
from vision.rows import Placed, find_gaps, find_rows

_SURE = 0.9
_NAMED = 0.5  # under this confidence a card goes unread
_PRESENT = 0.5  # under this it is taken for a pattern in the cloth
_CLEAR_COPY = 0.95
_IN_A_DECK = Counter(DECK)


@dataclass(frozen=True)
class _Found:
    placed: Placed
    likely: tuple[Card, ...]
    confidence: float
    doubted: bool = False

    @property
    def card(self) -> Card | None:
        return self.likely[0] if self.confidence >= _NAMED else None


class Reader:
    """Loads the models once. Use one reader from one thread at a time."""

    def __init__(self, weights: Path = WEIGHTS) -> None:
        self._detector = Detector(weights)
        self._classifier = Classifier(weights)

    def read(self, image: Pixels) -> Reading:
        """`image` is 8-bit BGR, as `load_picture` and OpenCV give it."""
        if image.ndim != 3 or image.shape[2] != 3 or image.dtype != np.uint8 or not image.size:
            raise ValueError(f"expected height × width × 3 bytes, not {image.shape} of {image.dtype}")
        indices, faces = self._detector.find(image)
        cropper = Cropper(image)
        groups = group_indices(read_indices(self._classifier, cropper, indices))
        bare_faces = [face for face in faces if not any(_accounts_for(group, face) for group in groups)]
        found = [_from_indices(group) for group in groups]
        found += _from_faces(self._classifier.name_faces(cropper, bare_faces))
        return _arrange(_doubt_copies(found))


def _frame(face: Sighting) -> Frame:
    return Frame(face.center, face.across, face.down)


def _accounts_for(group: Group, face: Sighting) -> bool:
    frame = _frame(face)
    if len(group.indices) > 1 and length(group.frame.center - face.center) < group.frame.height * 0.4:
        return True
    return any(np.abs(frame.locate(index.sighting.middle)).max() < 1.05 for index in group.indices)


def _from_indices(group: Group) -> _Found:
    order = np.argsort(-group.chances)[:4]
    likely = tuple(CARDS[name] for name in order if name == order[0] or group.chances[name] > 0.01)
    placed = Placed(group.frame, tuple(index.sighting for index in group.indices))
    return _Found(placed, likely, group.presence * float(group.chances.max()), group.disputed)


def _from_faces(namings: Sequence[Naming]) -> list[_Found]:
    """A face with no index is a joker or a question, never nothing."""
    found: list[_Found] = []
    for naming in namings:
        frame, joker = _frame(naming.sighting), float(naming.kinds[JOKER_FACE])
        repeated = any(length(other.placed.frame.center - frame.center) < frame.height * 0.3 for other in found)
        if naming.sighting.score * (joker + naming.kinds[FACE]) >= _PRESENT and not repeated:
            found.append(_Found(Placed(frame), (JOKER,), joker if joker > 0.9 else 0, doubted=True))
    return found


def _doubt_copies(found: Sequence[_Found]) -> list[_Found]:
    """More copies than a deck has are all in doubt, and one that is not clearly read goes unnamed."""
    surplus = Counter(one.card for one in found if one.card) - _IN_A_DECK
    room = _IN_A_DECK.copy()
    checked = []
    for one in sorted(found, key=lambda one: (-len(one.placed.corners), -one.confidence)):
        if one.card and one.card in surplus:
            room[one.card] -= 1
            weak = room[one.card] < 0 and one.confidence < _CLEAR_COPY
            one = replace(one, doubted=True, confidence=0 if weak else one.confidence)
        checked.append(one)
    return checked


def _arrange(found: Sequence[_Found]) -> Reading:
    placed = [one.placed for one in found]
    rows, seen = find_rows(placed), []
    for number, row in enumerate(rows):
        gaps = find_gaps(placed, row)
        for at, member in enumerate(row.members):
            seen.append(_seen(found[member], number))
            if at in gaps:
                seen.append(_seen(_Found(Placed(gaps[at]), (JOKER,), confidence=0), number))
    return Reading(tuple(seen), one_row=len(rows) <= 1 and not any(row.steep for row in rows))


def _point(vector: Floats) -> Point:
    return float(vector[0]), float(vector[1])


def _seen(found: _Found, row: int) -> SeenCard:
    frame = found.placed.frame
    return SeenCard(
        card=found.card,
        confidence=found.confidence,
        sure=found.confidence >= _SURE and not found.doubted,
        likely=found.likely,
        center=_point(frame.center),
        outline=tuple(map(_point, corners(frame.center, frame.across, frame.down))),
        indices=tuple(_point(corner.middle) for corner in found.placed.corners),
        row=row,
    )
