"""Reads the indices that the detector found, and drops the false and the repeated ones."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from daifugo.cards import DECK, RANKS
from vision.arrays import Floats, cross, length, unit
from vision.nets.crops import Cropper, Patch
from vision.nets.networks import Candidate, Classification, Classifier
from vision.nets.outputs import JOKER_INDEX, STRANGE
from vision.read import thresholds as t

CARDS = DECK[:-1]  # the 53 that an index can name


@dataclass(frozen=True)
class Index:
    """The rank and suit in one corner of a card, as they were read."""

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
    """The indices among the candidates, likeliest first. `amend` may change each one before any is dropped."""
    named = [as_index(classification) for classification in classifier.name_indices(cropper, candidates)]
    doubtful = [
        at for at, index in enumerate(named) if index.presence > t.WORTH_RECUTTING and index.confidence < t.BEYOND_DOUBT
    ]
    recut = classifier.name_indices(cropper, [named[at].candidate for at in doubtful])
    for at, second in zip(doubtful, recut, strict=True):
        named[at] = _combine(named[at], as_index(second))
    named = [amend(cropper, index) for index in named] if amend else named
    kept: list[Index] = []
    for index in sorted(named, key=lambda index: -_merit(index)):
        if index.presence >= t.FAINTEST_INDEX and not any(_overlap(index, other) for other in kept):
            kept.append(replace(index, patch=cropper.index_patch(index.candidate.middle, index.candidate.span)))
    return kept


def _merit(index: Index) -> float:
    """Decides which of two overlapping indices is kept."""
    return float((index.confidence + t.PRESENCE_WEIGHT * index.presence) * index.candidate.score**t.SCORE_POWER)


def as_index(classification: Classification) -> Index:
    ranks = classification.kinds[: len(RANKS)] + classification.kinds[STRANGE] / len(RANKS)
    chances = np.append(np.outer(classification.suits, ranks), classification.kinds[JOKER_INDEX]) + 1e-9
    total = float(chances.sum())
    # The detector sees more of the surroundings than the crop does, so its score counts too.
    presence = min(total, 1.0) * min(1.0, t.UNSCORED_PRESENCE + classification.candidate.score * t.PRESENCE_PER_SCORE)
    return Index(classification.candidate, presence, chances / total)


def _combine(first: Index, second: Index) -> Index:
    """Averages two readings of an index. The second crop is the better cut, so it counts double."""
    weights = np.array([first.presence, second.presence * 2]) + 1e-9
    chances = np.average([first.chances, second.chances], axis=0, weights=weights)
    return Index(second.candidate, float(weights.sum() / 3), chances)


def _overlap(first: Index, second: Index) -> bool:
    """Whether two indices share a rank or a suit sign, which two real ones cannot."""
    a, b = first.candidate, second.candidate
    size = max(length(a.span), length(b.span))
    offset = a.middle - b.middle
    if abs(offset[0]) > size * t.INDICES_APART or abs(offset[1]) > size * t.INDICES_APART:
        return False
    if first.name == second.name and length(offset) < size * t.REPEATED_INDEX:
        # The same rank, with a pip beside it taken for its suit; or the same JOKER, further down.
        return not CARDS[first.name].is_joker or abs(cross(offset, unit(b.span))) < size * t.REPEATED_JOKER
    ends = (offset + (i * a.span - j * b.span) / 2 for i in (-1, 1) for j in (-1, 1))
    return length(offset) < size * t.SHARED_MIDDLE or min(map(length, ends)) < size * t.SHARED_SIGN
