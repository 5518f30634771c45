"""Reads the indices that the detector found, and drops the false and the repeated ones."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from daifugo.cards import DECK, RANKS
from vision.arrays import Floats, cross, length, unit
from vision.crops import Cropper
from vision.networks import Classifier, Naming, Sighting
from vision.outputs import JOKER_INDEX

CARDS = DECK[:-1]  # the 53 that an index can name
_CERTAIN = 0.97  # at this a first look is enough
_FAINTEST = 0.2  # a fainter index is dropped; one this faint can only back up its twin


@dataclass(frozen=True)
class Index:
    sighting: Sighting
    presence: float  # how likely it is an index at all
    chances: Floats  # over CARDS

    @property
    def name(self) -> int:
        return int(self.chances.argmax())

    @property
    def confidence(self) -> float:
        return self.presence * float(self.chances.max())


def read_indices(classifier: Classifier, cropper: Cropper, sightings: Sequence[Sighting]) -> list[Index]:
    """The likeliest first."""
    first_looks = [_index(naming) for naming in classifier.name_indices(cropper, sightings)]
    certain = [index for index in first_looks if index.confidence >= _CERTAIN]
    doubtful = [index for index in first_looks if index.presence > 0.02 and index.confidence < _CERTAIN]
    second_looks = classifier.name_indices(cropper, [index.sighting for index in doubtful])
    combined = [_combine(first, _index(second)) for first, second in zip(doubtful, second_looks, strict=True)]
    kept: list[Index] = []
    for index in sorted(certain + combined, key=lambda index: -index.confidence * index.sighting.score**0.3):
        if index.presence >= _FAINTEST and not any(_overlap(index, other) for other in kept):
            kept.append(index)
    return kept


def _index(naming: Naming) -> Index:
    chances = np.append(np.outer(naming.suits, naming.kinds[: len(RANKS)]), naming.kinds[JOKER_INDEX]) + 1e-9
    total = float(chances.sum())
    # The detector sees more of the surroundings than the crop does, so it has a say.
    presence = min(total, 1.0) * min(1.0, 0.3 + naming.sighting.score * 1.1)
    return Index(naming.sighting, presence, chances / total)


def _combine(first: Index, second: Index) -> Index:
    """The second crop is the better cut, so it counts for more."""
    weights = np.array([first.presence, second.presence * 2]) + 1e-9
    chances = np.average([first.chances, second.chances], axis=0, weights=weights)
    return Index(second.sighting, float(weights.sum() / 3), chances)


def _overlap(first: Index, second: Index) -> bool:
    """Whether two indices share a rank or a suit sign, which two real ones cannot."""
    a, b = first.sighting, second.sighting
    size = max(length(a.span), length(b.span))
    offset = a.middle - b.middle
    if abs(offset[0]) > size * 1.5 or abs(offset[1]) > size * 1.5:
        return False
    if first.name == second.name and length(offset) < size * 0.9:
        # The same rank, with a pip beside it taken for its suit; or the same JOKER, further down.
        return not CARDS[first.name].is_joker or abs(cross(offset, unit(b.span))) < size * 0.4
    ends = (offset + (i * a.span - j * b.span) / 2 for i in (-1, 1) for j in (-1, 1))
    return length(offset) < size * 0.45 or min(map(length, ends)) < size * 0.33
