"""Reads the indices that the detector found, and drops the false and the repeated ones."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from daifugo.cards import DECK, RANKS
from vision.arrays import Floats, cross, length, unit
from vision.nets.crops import Cropper, Patch
from vision.nets.networks import Candidate, Classification, Classifier
from vision.nets.outputs import JOKER_INDEX, STRANGE

CARDS = DECK[:-1]  # the 53 that an index can name
_CERTAIN = 0.97  # at this a first look is enough
_FAINTEST = 0.2  # a fainter index is dropped; one this faint can only back up its twin


@dataclass(frozen=True)
class Index:
    candidate: Candidate
    presence: float  # how likely it is an index at all
    chances: Floats  # over CARDS
    patch: Patch | None = None

    @property
    def name(self) -> int:
        return int(self.chances.argmax())

    @property
    def confidence(self) -> float:
        return self.presence * float(self.chances.max())


def read_indices(
    classifier: Classifier,
    cropper: Cropper,
    candidates: Sequence[Candidate],
    amend: Callable[[Cropper, Index], Index] | None = None,
) -> list[Index]:
    """The likeliest first. `amend` has its say before any is dropped."""
    named = [as_index(classification) for classification in classifier.name_indices(cropper, candidates)]
    doubtful = [at for at, index in enumerate(named) if index.presence > 0.02 and index.confidence < _CERTAIN]
    for at, second in zip(
        doubtful, classifier.name_indices(cropper, [named[at].candidate for at in doubtful]), strict=True
    ):
        named[at] = _combine(named[at], as_index(second))
    named = [amend(cropper, index) for index in named] if amend else named
    kept: list[Index] = []
    for index in sorted(
        named, key=lambda index: -(index.confidence + 0.1 * index.presence) * index.candidate.score**0.3
    ):
        if index.presence >= _FAINTEST and not any(_overlap(index, other) for other in kept):
            kept.append(replace(index, patch=cropper.index_patch(index.candidate.middle, index.candidate.span)))
    return kept


def as_index(classification: Classification) -> Index:
    ranks = classification.kinds[: len(RANKS)] + classification.kinds[STRANGE] / len(RANKS)
    chances = np.append(np.outer(classification.suits, ranks), classification.kinds[JOKER_INDEX]) + 1e-9
    total = float(chances.sum())
    # The detector sees more of the surroundings than the crop does, so it has a say.
    presence = min(total, 1.0) * min(1.0, 0.3 + classification.candidate.score * 1.1)
    return Index(classification.candidate, presence, chances / total)


def _combine(first: Index, second: Index) -> Index:
    """The second crop is the better cut, so it counts for more."""
    weights = np.array([first.presence, second.presence * 2]) + 1e-9
    chances = np.average([first.chances, second.chances], axis=0, weights=weights)
    return Index(second.candidate, float(weights.sum() / 3), chances)


def _overlap(first: Index, second: Index) -> bool:
    """Whether two indices share a rank or a suit sign, which two real ones cannot."""
    a, b = first.candidate, second.candidate
    size = max(length(a.span), length(b.span))
    offset = a.middle - b.middle
    if abs(offset[0]) > size * 1.5 or abs(offset[1]) > size * 1.5:
        return False
    if first.name == second.name and length(offset) < size * 0.9:
        # The same rank, with a pip beside it taken for its suit; or the same JOKER, further down.
        return not CARDS[first.name].is_joker or abs(cross(offset, unit(b.span))) < size * 0.4
    ends = (offset + (i * a.span - j * b.span) / 2 for i in (-1, 1) for j in (-1, 1))
    return length(offset) < size * 0.45 or min(map(length, ends)) < size * 0.33
