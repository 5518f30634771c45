"""A lesson: a picture of known cards, laid apart and in order, from which a deck is taught."""

import statistics
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from daifugo import Card, InputError
from vision.arrays import corners, length, unit
from vision.nets.crops import Patch
from vision.nets.networks import Candidate
from vision.read.grouping import Axes
from vision.read.reading import Point
from vision.read.rows import Placed, find_rows
from vision.read.scanning import Scan
from vision.teach.matching import Sample

_CLEAR_FACE = 0.5
_SMALLEST_CARD = 80  # pixels high


@dataclass(frozen=True)
class Shown:
    frame: Axes
    patches: tuple[Patch, ...]

    @property
    def outline(self) -> tuple[Point, ...]:
        return tuple((x, y) for x, y in corners(self.frame.center, self.frame.across, self.frame.down).tolist())


def cards_shown(scan: Scan) -> list[Shown]:
    """Whole cards, in reading order, whatever is printed on them."""
    faces = sorted(
        (face for face in scan.faces if face.candidate.score >= _CLEAR_FACE), key=lambda f: -f.candidate.score
    )
    usual = statistics.median([2 * length(one.candidate.down) for one in faces] or [0])
    shown: list[Shown] = []
    for face in faces:
        frame = Axes.of(face.candidate)
        if 0.6 < frame.height / usual < 1.6 and all(np.abs(one.frame.locate(frame.center)).max() > 1 for one in shown):
            patches = [index.patch for index in scan.indices if _is_corner(frame, index.candidate)]
            shown.append(Shown(frame, tuple(filter(None, [face.patch, *patches]))))
    return [shown[at] for row in find_rows([Placed(one.frame) for one in shown]) for at in row.members]


def _is_corner(frame: Axes, index: Candidate) -> bool:
    x, y = np.abs(frame.locate(index.middle))
    return bool(0.35 < x < 1.05 and 0.35 < y < 1.05 and abs(unit(index.span) @ unit(frame.down)) > 0.9)


def samples_of(shown: Sequence[Shown], cards: Sequence[Card]) -> list[Sample]:
    """Raises `InputError` unless there is one card in view for each name."""
    if len(shown) != len(cards):
        raise InputError(
            "{seen} whole cards are in view, not {count}; lay them apart", seen=len(shown), count=len(cards)
        )
    if any(one.frame.height < _SMALLEST_CARD for one in shown):
        raise InputError("the cards are too small to learn; bring the camera closer")
    return [Sample(card, patch) for card, one in zip(cards, shown, strict=True) for patch in one.patches]
