"""Compares readings with the truth. Needs no PyTorch."""

import statistics
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import cv2
import numpy as np

from daifugo import JOKER
from vision import Reading
from vision.arrays import Pixels
from vision.read.drawing import draw_reading

_CELL, _COLUMNS, _MOST_SHOWN = 480, 4, 48
_BANDS = 0, 0.7, 0.9, 0.99, 1


@dataclass(frozen=True)
class Score:
    picture: str
    truth: tuple[str, ...]
    read: tuple[str, ...]
    ordered: bool
    sure: bool
    unread: int
    ms: float
    confidences: tuple[float, ...] = ()  # one for each of `read`
    sure_jokers: int = 0  # of those in the truth

    @property
    def right(self) -> int:
        return (Counter(self.truth) & Counter(self.read)).total()

    @property
    def whole(self) -> bool:
        return self.truth == self.read if self.ordered else Counter(self.truth) == Counter(self.read)

    @property
    def mistake(self) -> str:
        missed, extra = Counter(self.truth) - Counter(self.read), Counter(self.read) - Counter(self.truth)
        changes = [f"-{card}" for card in missed.elements()] + [f"+{card}" for card in extra.elements()]
        return " ".join(changes) or "order"


def score(picture: str, truth: Sequence[str], ordered: bool, reading: Reading, ms: float) -> Score:
    """Where the truth gives no suits, as in `Q?`, ranks alone are compared."""
    suitless = any(card.endswith("?") for card in truth)
    read = tuple(f"{card.rank}?" if suitless else str(card) for card in reading.cards)
    unread = len(reading.seen) - len(read)
    confidences = tuple(float(one.confidence) for one in reading.seen if one.card)
    jokers = min(truth.count(str(JOKER)), sum(one.sure and one.card == JOKER for one in reading.seen))
    return Score(picture, tuple(truth), read, ordered, reading.sure, unread, round(ms, 1), confidences, jokers)


def reliability(scores: Sequence[Score]) -> str:
    """A Markdown table of how often cards of each confidence are right. Of two copies, the surer is the right one."""
    marked = []
    for one in scores:
        left = Counter(one.truth)
        for confidence, card in sorted(zip(one.confidences, one.read, strict=True), reverse=True):
            marked.append((confidence, left[card] > 0))
            left[card] -= 1
    lines = ["| Confidence | Right |", "| --- | --: |"]
    for low, high in pairwise(_BANDS):
        band = [right for confidence, right in marked if low <= confidence < high or confidence == high == 1]
        lines.append(f"| {low} to {high} | {_share(sum(band), len(band))} |")
    return "\n".join(lines)


def summary(name: str, scores: Sequence[Score]) -> str:
    """One row of a Markdown table under `SUMMARY_HEAD`."""
    return _row(name, [_share(*count) for count in _counts(scores)], scores)


def mean_of_sets(name: str, sets: Collection[Sequence[Score]]) -> str:
    """A row in which each set weighs the same, however many pictures it has."""
    columns = ([part / whole for part, whole in column if whole] for column in zip(*map(_counts, sets), strict=True))
    cells = [f"{statistics.fmean(shares):.1%}" if shares else "–" for shares in columns]
    return _row(name, cells, [one for scores in sets for one in scores])


def sure_jokers(scores: Sequence[Score]) -> str:
    return _share(sum(one.sure_jokers for one in scores), sum(one.truth.count(str(JOKER)) for one in scores))


def _counts(scores: Sequence[Score]) -> list[tuple[int, int]]:
    right = sum(one.right for one in scores)
    return [
        (right, sum(len(one.truth) for one in scores)),
        (right, sum(len(one.read) for one in scores)),
        (sum(one.whole for one in scores), len(scores)),
        (sum(one.sure for one in scores), len(scores)),
    ]


def _row(name: str, cells: Sequence[str], scores: Sequence[Score]) -> str:
    return f"| {name} | {' | '.join(cells)} | {sum(one.sure and not one.whole for one in scores)} |"


SUMMARY_HEAD = (
    "| Set | Cards found | Readings right | Whole pictures | Sure | Sure but wrong |\n"
    "| --- | --: | --: | --: | --: | --: |"
)


def _share(part: int, whole: int) -> str:
    return f"{part}/{whole} ({part / whole:.1%})" if whole else "–"


class ContactSheet:
    """The pictures that were read wrongly, each with what was missed and what was added."""

    def __init__(self) -> None:
        self._cells: list[Pixels] = []

    def add(self, image: Pixels, reading: Reading, result: Score) -> None:
        if result.whole or len(self._cells) >= _MOST_SHOWN:
            return
        cell = np.zeros((_CELL + 36, _CELL, 3), np.uint8)
        drawn = draw_reading(image, reading, _CELL)
        cell[36 : 36 + drawn.shape[0], : drawn.shape[1]] = drawn
        for y, text in ((14, result.picture[-50:]), (31, result.mistake + (" SURE" if result.sure else ""))):
            cv2.putText(cell, text, (4, y), cv2.FONT_HERSHEY_SIMPLEX, 0.5, (255, 255, 255), 1, cv2.LINE_AA)
        self._cells.append(cell)

    def save(self, path: Path) -> None:
        path.unlink(missing_ok=True)
        if self._cells:
            cells = self._cells + [np.zeros_like(self._cells[0])] * (-len(self._cells) % _COLUMNS)
            rows = [np.hstack(cells[start : start + _COLUMNS]) for start in range(0, len(cells), _COLUMNS)]
            path.write_bytes(cv2.imencode(".jpg", np.vstack(rows))[1].tobytes())
