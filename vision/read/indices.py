"""Reads the indices that the detector found, and drops the false and the repeated ones."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from daifugo.cards import DECK, RANKS
from vision.arrays import Floats
from vision.nets.classifier import Classifier
from vision.nets.crops import Cropper, Patch
from vision.nets.detector import Candidate
from vision.nets.outputs import BLANK, JOKER_INDEX, STRANGE
from vision.plane import cross, unit
from vision.read import thresholds as t

CARDS = DECK[:-1]  # the 53 that an index can name


@dataclass(frozen=True)
class Index:
    """The rank and suit in one corner of a card, as they were read."""

    candidate: Candidate
    presence: float  # how likely it is an index at all
    chances: Floats  # over CARDS
    blank: float = 0  # how likely it is instead a card's corner with no index in it
    patch: Patch | None = None

    @cached_property
    def name(self) -> int:
        return int(self.chances.argmax())

    @cached_property
    def confidence(self) -> float:
        return self.presence * float(self.chances[self.name])


def read_indices(classifier: Classifier, cropper: Cropper, candidates: Sequence[Candidate]) -> list[Index]:
    """One for each candidate. Those in doubt are cut again, where the classifier says that they should have been."""
    named = name_indices(classifier, cropper, candidates)
    doubtful = [
        at for at, index in enumerate(named) if index.presence > t.WORTH_RECUTTING and index.confidence < t.BEYOND_DOUBT
    ][: t.MOST_RECUT]
    seconds = name_indices(classifier, cropper, [named[at].candidate for at in doubtful], unslanted=True)
    for at, second in zip(doubtful, seconds, strict=True):
        named[at] = _combine(named[at], second)
    return named


def name_indices(
    classifier: Classifier, cropper: Cropper, candidates: Sequence[Candidate], unslanted: bool = False
) -> list[Index]:
    if not candidates:
        return []
    moved, kinds, suits = classifier.name_indices(cropper, candidates, unslanted)
    ranks = kinds[:, : len(RANKS)] + kinds[:, STRANGE, None] * (t.STRANGE_PRIOR / len(RANKS))
    chances = np.hstack([(suits[:, :, None] * ranks[:, None]).reshape(len(moved), -1), kinds[:, JOKER_INDEX, None]])
    chances += 1e-9
    chances /= chances.sum(axis=1, keepdims=True)
    rows = zip(moved, kinds[:, :BLANK].sum(axis=1).tolist(), chances, kinds[:, BLANK].tolist(), strict=True)
    # The detector sees more of the surroundings than the crop does, so its score counts too.
    return [
        Index(
            one,
            min(total, 1) * min(1, t.UNSCORED_PRESENCE + one.score * t.PRESENCE_PER_SCORE),
            row,
            blank**0.5 * one.score,
        )
        for one, total, row, blank in rows
    ]


def distinct(indices: Sequence[Index]) -> list[Index]:
    """Those that may be real, likeliest first."""
    kept: list[Index] = []
    for index in sorted(indices, key=lambda index: -_merit(index)):
        middle, reach = index.candidate.middle, abs(index.candidate.span) * t.INDICES_APART
        near = (other for other in kept if abs(other.candidate.middle - middle) < reach)
        may_be_real = index.presence >= t.FAINTEST_INDEX or index.blank >= t.CLEAR_BLANK
        if may_be_real and not any(_overlap(index, other) for other in near):
            kept.append(index)
    return kept


def _merit(index: Index) -> float:
    """Decides which of two overlapping indices is kept."""
    return float((index.confidence + t.PRESENCE_WEIGHT * index.presence) * index.candidate.score**t.SCORE_POWER)


def _combine(first: Index, second: Index) -> Index:
    """Averages two readings of an index. The second crop is the better cut, so it counts double."""
    old, new = first.presence + 1e-9, second.presence * 2
    chances = (first.chances * old + second.chances * new) / (old + new)
    return Index(second.candidate, (old + new) / 3, chances, (first.blank + 2 * second.blank) / 3)


def _overlap(first: Index, second: Index) -> bool:
    """Whether two indices share a rank or a suit sign, which two real ones cannot."""
    a, b = first.candidate, second.candidate
    size, offset = max(abs(a.span), abs(b.span)), a.middle - b.middle
    if first.name == second.name and abs(offset) < size * t.REPEATED_INDEX:
        # The same rank, with a pip beside it taken for its suit; or the same JOKER, further down.
        return not CARDS[first.name].is_joker or abs(cross(offset, unit(b.span))) < size * t.REPEATED_JOKER
    ends = (offset + (i * a.span - j * b.span) / 2 for i in (-1, 1) for j in (-1, 1))
    return abs(offset) < size * t.SHARED_MIDDLE or min(map(abs, ends)) < size * t.SHARED_SIGN
