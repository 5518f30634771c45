"""Telling a covered lens from a table whose light has changed."""

import numpy as np
import pytest

from vision.track.health import CoverCheck, Health

WOOD = np.random.default_rng(0).normal((70, 115, 165), 2, (180, 320, 3)).astype(np.uint8)
NO_ARMS = np.zeros(WOOD.shape[:2], bool)


def with_left(share, change):
    view = WOOD.copy()
    part = view[:, : round(320 * share)]
    part[:] = change(part)
    return view


def healths(views, gap=0.1):
    check = CoverCheck()
    return [check.check(view, NO_ARMS, number * gap) for number, view in enumerate([WOOD, *views])][1:]


@pytest.mark.parametrize(
    ("view", "health"),
    [
        pytest.param(WOOD // 8, Health.DARK, id="lights-out"),
        pytest.param(with_left(1, lambda _part: 200), Health.COVERED, id="all-of-it"),
        pytest.param(with_left(0.6, lambda _part: 200), Health.COVERED, id="a-box-over-most"),
        pytest.param(with_left(0.15, lambda _part: 200), Health.GOOD, id="a-score-sheet"),
        pytest.param(with_left(0.6, lambda part: part // 2), Health.GOOD, id="a-shadow"),
    ],
)
def test_what_counts_as_covered(view, health):
    assert healths([view, WOOD]) == [health, Health.GOOD]


def test_a_change_of_white_balance_is_no_cover_though_cards_lie_there():
    table = WOOD.copy()
    table[40:140:4, 100:220] = 0  # their print
    bluer = (table * (1.8, 1, 0.7)).astype(np.uint8)
    assert healths([table, bluer], gap=2) == [Health.GOOD] * 2


def test_a_cover_that_slides_in_is_noticed_and_one_that_stays_is_a_new_cloth():
    sliding = [with_left(step / 20, lambda _part: 200) for step in range(1, 13)]
    assert healths(sliding)[-1] == Health.COVERED
    assert healths(sliding[-1:] * 4, gap=9) == [Health.COVERED] * 3 + [Health.GOOD]
