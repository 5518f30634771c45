"""A lesson: a picture of known cards, laid apart and in order, from which a deck is taught."""

import statistics
from collections.abc import Sequence
from dataclasses import dataclass

from daifugo import JOKER, Card, InputError
from vision.nets.crops import Patch
from vision.nets.detector import Candidate
from vision.plane import Axes, alignment
from vision.read.indices import CARDS
from vision.read.reading import Point
from vision.read.rows import Placed, find_rows
from vision.read.scanning import Scan
from vision.read.thresholds import BEYOND_DOUBT, CLEAR_FACE, ON_FACE, PARALLEL
from vision.teach import thresholds as t
from vision.teach.matching import Sample


@dataclass(frozen=True)
class Shown:
    """A whole card in a lesson: where it lies, and the patches of its face and indices."""

    frame: Axes
    patches: tuple[Patch, ...]
    read: Card | None  # what its indices say with no teaching, if that is beyond doubt

    @property
    def outline(self) -> tuple[Point, ...]:
        return tuple((corner.real, corner.imag) for corner in self.frame.corners)


def cards_shown(scan: Scan) -> list[Shown]:
    """Whole cards, in reading order, whatever is printed on them."""
    faces = sorted(
        (face for face in scan.faces if face.candidate.score >= CLEAR_FACE), key=lambda f: -f.candidate.score
    )
    usual = statistics.median([one.candidate.card.height for one in faces] or [0])
    shown: list[Shown] = []
    for face in faces:
        axes = face.candidate.card
        is_card_sized = t.USUAL_SIZE[0] < axes.height / usual < t.USUAL_SIZE[1]
        if is_card_sized and not any(one.frame.holds(axes.center) for one in shown):
            corners = [index for index in scan.indices if _is_corner(axes, index.candidate)]
            patches = filter(None, [face.patch, *(index.patch for index in corners)])
            names = {CARDS[index.name] for index in corners if index.confidence > BEYOND_DOUBT}
            shown.append(Shown(axes, tuple(patches), names.pop() if len(names) == 1 else None))
    return [shown[at] for row in find_rows([Placed(one.frame) for one in shown]) for at in row.members]


def _is_corner(axes: Axes, index: Candidate) -> bool:
    x, y = map(abs, axes.locate(index.middle))
    in_corner = t.CORNER_REACH < x < ON_FACE and t.CORNER_REACH < y < ON_FACE
    return in_corner and abs(alignment(index.span, axes.down)) > PARALLEL


def out_of_place(shown: Sequence[Shown], cards: Sequence[Card]) -> list[Card]:
    """The names whose places hold what is plainly another ranked card, as when a suit was not put in order."""
    return [card for card, one in zip(cards, shown, strict=True) if one.read not in (None, JOKER, card)]


def samples_of(shown: Sequence[Shown], cards: Sequence[Card]) -> list[Sample]:
    """Raises `InputError` unless there is one card in view for each name."""
    if len(shown) != len(cards):
        raise InputError(
            "{seen} whole cards are in view, not {count}; lay them apart", seen=len(shown), count=len(cards)
        )
    if any(one.frame.height < t.SMALLEST_CARD for one in shown):
        raise InputError("the cards are too small to learn; bring the camera closer")
    return [Sample(card, patch) for card, one in zip(cards, shown, strict=True) for patch in one.patches]
