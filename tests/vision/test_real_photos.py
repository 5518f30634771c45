"""Floors for the shipped reader on every set of real photos. `models.evaluate` measures the sets in full."""

from random import Random

import pytest

from datasets.corpus import photo_sets
from models.scoring import score
from vision import load_picture

SAMPLE = 21  # photos from each set, so that all the sets take about 30 seconds

# The least shares of: labelled cards found, pictures wholly right, and pictures read without a question.
# Each is a little under what the sample gives, since processors round differently.
FLOORS = {
    "assorted": (0.98, 0.9, 0.85),
    "bidly-bridge": (0.985, 0.57, 0.14),  # among dozens of fanned cards, one is usually in doubt
    "ee326-singles": (0.95, 0.95, 0.95),
    "hiking-4colour": (0.95, 0.95, 0.95),
    "jokers": (0.89, 0.84, 0.78),
    "jumbo-felt": (0.99, 0.87, 0.87),
    "no-cards": (1, 1, 0.92),
    "pawelas": (0.97, 0.9, 0.9),
    "pokervision-mat": (0.99, 0.95, 0.9),
    "rf-poker": (0.98, 0.95, 0.9),
    "tallyho-blackjack": (0.98, 0.75, 0.75),
}


@pytest.fixture(scope="module")
def sets(corpus):
    return photo_sets(corpus / "photos/check")


def test_every_set_has_a_floor(sets):
    assert sets.keys() == FLOORS.keys()


@pytest.mark.parametrize("name", FLOORS)
def test_real_photos(reader, sets, name):
    photos = Random(0).sample(sets[name], min(SAMPLE, len(sets[name])))
    scores = [score(one.path.name, one.cards, one.ordered, reader.read(load_picture(one.path)), ms=0) for one in photos]
    mistakes = {one.picture: one.mistake for one in scores if not one.whole}
    found, whole, sure = FLOORS[name]
    assert sum(one.right for one in scores) >= found * sum(len(one.truth) for one in scores), mistakes
    assert sum(one.whole for one in scores) >= whole * len(scores), mistakes
    assert sum(one.sure for one in scores) >= sure * len(scores), [one.picture for one in scores if not one.sure]
    assert not [one.picture for one in scores if one.sure and not one.whole], "sure but wrong"
