"""The corpus's composed and filmed clips, from pixels to rulings."""

import pytest

from benchmarks.footage import composed, filmed, labels
from benchmarks.observing import watch

COMPOSED = "fidget shake screen shadow focus held-hand slid aside discards left-lying same-side phone classic-held-hand"
FILMED = "sueca row twosixes lamp blocks dice cups baccarat1 baccarat3"


@pytest.mark.parametrize("name", COMPOSED.split())
def test_a_composed_clip_gives_its_moves_and_no_question(corpus, name):
    outcome = composed(labels(corpus, "composed")[f"{name}.mp4"], watch(corpus / f"video/composed/{name}.mp4"))
    assert outcome.found == outcome.wanted


@pytest.mark.parametrize("name", FILMED.split())
def test_each_card_laid_in_a_filmed_clip_is_in_one_play_and_nothing_else_is(corpus, name):
    outcome = filmed(labels(corpus, "filmed")[f"{name}.mp4"], watch(corpus / f"video/filmed/{name}.mp4"))
    assert outcome.found == outcome.wanted
