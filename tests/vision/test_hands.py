from random import Random

import numpy as np
import pytest

from benchmarks.hands import arms_in, filmed, some_faces, table_with_cards
from datasets.cards.kits import OWN_KIT
from datasets.scenes.arms import design_arm, draw_arm
from datasets.scenes.optics import decode, photograph
from vision.nets.hands import HandFinder
from vision.track.geometry import hours_apart

CARD_HEIGHT = 70


@pytest.mark.parametrize(
    ("side", "back"),
    [
        pytest.param(12, (0, -1), id="top"),
        pytest.param(3, (1, 0), id="right"),
        pytest.param(6, (0, 1), id="bottom"),
        pytest.param(9, (-1, 0), id="left"),
    ],
)
def test_an_arm_that_reaches_in_is_found_with_its_side(side, back):
    finder, rng = HandFinder(), Random(side)
    table = table_with_cards(some_faces(OWN_KIT, rng, 1), CARD_HEIGHT, rng)
    middle, back = np.array(table.shape[1::-1]) / 2, np.array(back, float)
    draw_arm(table, design_arm(rng), middle - back * 40, back, CARD_HEIGHT)
    arms = arms_in(decode(photograph(table, rng, 7, harsh=0.5)), finder)
    [arm] = [one for one in arms if one.shape.distance(complex(*(middle + back * CARD_HEIGHT))) < 0]
    assert hours_apart(arm.side, side) < 1


def test_cards_and_clutter_seldom_pass_for_an_arm():
    finder, rng = HandFinder(), Random(0)
    faces = some_faces(OWN_KIT, rng, 2)
    tables = (photograph(table_with_cards(faces, CARD_HEIGHT, rng), rng, 7, harsh=0.5) for _ in range(30))
    assert sum(bool(arms_in(decode(table), finder)) for table in tables) <= 3


def test_most_filmed_hands_are_found_on_their_own_side(corpus):
    scores = [score for _, score in filmed(corpus, HandFinder())]
    errors = [error for one in scores for error in one.side_errors]
    assert sum(one.found for one in scores) >= 0.85 * sum(one.hands for one in scores)
    assert sum(one.false_arms for one in scores) <= 6
    assert sum(error <= 1.5 for error in errors) >= 0.9 * len(errors)
