"""Merges a scan with a closer one of the cards that it left in doubt."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TypeVar

import numpy as np

from vision.nets.classifier import Face
from vision.nets.detector import Candidate
from vision.plane import Axes
from vision.read import thresholds as t
from vision.read.indices import Index
from vision.read.scanning import Scan, is_near

_Found = TypeVar("_Found", Index, Face)


def pool(first: Scan, closer: Scan, areas: Sequence[Axes]) -> Scan:
    """Within `areas`, what both saw is surer, and what only one saw is fainter."""
    indices = _pooled(first.indices, closer.indices, areas, _same_index, _pooled_index)
    faces = _pooled(first.faces, closer.faces, areas, _same_face, _pooled_face)
    return Scan(indices, faces, [*first.passes, *closer.passes])


def _pooled(
    first: Sequence[_Found],
    closer: Sequence[_Found],
    areas: Sequence[Axes],
    is_same: Callable[[Candidate, Candidate], bool],
    merge: Callable[[list[tuple[_Found, float]]], _Found],
) -> tuple[_Found, ...]:
    """`merge` is given each scan's sighting of one thing, with that scan's share of the say."""
    pooled: list[_Found] = []
    left = list(first)
    for one in closer:
        same = [other for other in left if is_same(one.candidate, other.candidate)]
        left = [other for other in left if all(other is not twin for twin in same)]
        pooled.append(merge([(one, t.CLOSER_SAY), (same[0], 1 - t.CLOSER_SAY)] if same else [(one, t.ONLY_CLOSER)]))
    pooled += [merge([(one, _say(one.candidate))]) if is_near(one.candidate, areas) else one for one in left]
    return tuple(pooled)


def _say(missed: Candidate) -> float:
    """A closer scan can miss a real thing too, such as a giant index. So a convincing one stays, as a question."""
    return t.ONLY_FIRST[missed.score >= t.CONVINCING_SCORE]


def _same_index(a: Candidate, b: Candidate) -> bool:
    size = abs(a.span)
    return abs(a.middle - b.middle) < size * t.SAME_INDEX_MIDDLE and abs(a.span - b.span) < size * t.SAME_INDEX_SPAN


def _same_face(a: Candidate, b: Candidate) -> bool:
    return abs(a.middle - b.middle) < abs(a.card.down) * t.SAME_FACE


def _pooled_index(same: list[tuple[Index, float]]) -> Index:
    presence = sum(index.presence * say for index, say in same)
    # The scans share their print and their light, so the two count as √2.
    weight = len(same) ** 0.5 if sum(index.confidence * say for index, say in same) > t.WORTH_AGREEING else 1
    logs = sum(np.log(index.chances + 1e-6) * index.presence * say for index, say in same) / presence
    chances, blank = np.exp(logs * weight), sum(index.blank * say for index, say in same)
    best = max((index for index, _ in same), key=lambda index: index.confidence)
    return Index(best.candidate, 1 - (1 - presence) ** weight, chances / chances.sum(), blank, best.patch)


def _pooled_face(same: list[tuple[Face, float]]) -> Face:
    taught = max((face.taught for face, _ in same if face.taught is not None), key=np.max, default=None)
    ranked, joker = sum(face.ranked * say for face, say in same), sum(face.joker * say for face, say in same)
    best = max((face for face, _ in same), key=lambda face: face.candidate.score)
    return replace(best, ranked=ranked, joker=joker, taught=taught)
