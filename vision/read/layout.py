"""How the cards of a number are laid out: one row, or a row with its factors below."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from vision.plane import Axes, alignment, as_complex, dot, mean_axis
from vision.read import thresholds as t
from vision.read.reading import Reading, SeenCard

Sign = Literal["", "=", "×", "^"]


@dataclass(frozen=True)
class Layout:
    """The cards of a number, with the signs that their gaps and rises stand for."""

    cards: tuple[SeenCard, ...]  # in reading order
    signs: tuple[Sign, ...]  # the one before each card
    sure: bool
    second_row: int | None = None  # where it begins, if there are just two


def axes_of(seen: SeenCard) -> Axes:
    top_left, top_right, _, bottom_left = map(as_complex, seen.outline)
    return Axes(as_complex(seen.center), (top_right - top_left) / 2, (bottom_left - top_left) / 2)


def read_layout(reading: Reading, flipped: bool = False) -> Layout:
    """`flipped` reads it as a player on the far side of the picture does."""
    rows = sorted({seen.row for seen in reading.seen})
    no_signs: list[Sign] = [""] * len(reading.seen)
    plain = Layout(reading.seen[::-1] if flipped else reading.seen, tuple(no_signs), reading.one_row)
    if len(rows) < 2:
        return plain
    right = mean_axis([axes_of(seen).across for seen in reading.seen])
    right = -right if (right.real < 0) != flipped else right
    top = min(reading.seen, key=lambda seen: dot(as_complex(seen.center), right * 1j)).row
    main = [seen for seen in plain.cards if seen.row == top]
    rest = sorted(
        (seen for seen in plain.cards if seen.row != top), key=lambda seen: dot(as_complex(seen.center), right)
    )
    if len({seen.row for seen in rest}) == 1:
        rest = [seen for seen in plain.cards if seen.row != top]  # the reader's own order is safer where cards overlap
    steps = [step_between(a, b, right) for a, b in pairwise(rest)]
    below = all(step_between(_nearest(main, seen), seen, right)[1] > t.ROW_BELOW for seen in rest)
    breaks = (down < -t.ANOTHER_ROW or (down > t.ANOTHER_ROW and across < t.STRAIGHT_BELOW) for across, down in steps)
    if not below or any(breaks):
        return plain
    signs = [_sign(across, -down) for across, down in steps]
    if not any(signs):
        # It may be one long number that wrapped.
        return Layout((*main, *rest), plain.signs, sure=False, second_row=len(main))
    # An unread card may be none at all, and then the gaps beside it mean something else.
    sure = all(_is_clear(across, -down) for across, down in steps) and all(seen.card for seen in rest)
    sure = sure and _is_tidy(reading.seen, _factor_starts(rest, signs), right)
    return Layout((*main, *rest), (*plain.signs[: len(main)], "=", *signs), sure, len(main))


def _factor_starts(cards: Sequence[SeenCard], signs: Sequence[Sign]) -> list[SeenCard]:
    return [seen for seen, sign in zip(cards, ["×", *signs], strict=True) if sign == "×"]


def _is_tidy(cards: Sequence[SeenCard], starts: Sequence[SeenCard], right: complex) -> bool:
    """Whether the cards lie one way and the factors start on one line. Scattered cards have gaps and rises too."""
    steps = (step_between(a, b, right) for a, b in pairwise(starts))
    is_level = all(abs(down) < t.FACTOR_OFFSET + across * t.FACTOR_DRIFT for across, down in steps)
    return is_level and all(abs(alignment(axes_of(seen).across, right)) > t.TIDY for seen in cards)


def _nearest(cards: Sequence[SeenCard], to: SeenCard) -> SeenCard:
    return min(cards, key=lambda seen: math.dist(seen.center, to.center))


def step_between(a: SeenCard, b: SeenCard, right: complex) -> tuple[float, float]:
    """From one card to another: along `right` in card widths, and below it in card heights."""
    first, second = axes_of(a), axes_of(b)
    # A leaning camera shears the cards, so "below" is along their own sides.
    down = sum(axes.down if dot(axes.down, right * 1j) > 0 else -axes.down for axes in (first, second))
    return Axes(first.center, right * (abs(first.across) + abs(second.across)), down).locate(second.center)


def _sign(across: float, rise: float) -> Sign:
    if rise > sum(t.EXPONENT_RISE) / 2:
        return "^"
    # Coming down from an exponent starts the next factor, however near it lies.
    return "×" if -rise > sum(t.EXPONENT_RISE) / 2 or across - 1 > sum(t.TIMES_GAP) / 2 else ""


def _is_clear(across: float, rise: float) -> bool:
    if rise >= t.EXPONENT_RISE[1]:
        return across < 2
    if rise <= -t.EXPONENT_RISE[1] or (across - 1 >= t.TIMES_GAP[1] and rise <= t.EXPONENT_RISE[0]):
        return True
    return abs(rise) <= t.EXPONENT_RISE[0] and across - 1 <= t.TIMES_GAP[0]
