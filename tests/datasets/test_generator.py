from random import Random

import numpy as np
import pytest

from daifugo import Card
from datasets.cards import kits
from datasets.cards.decks import design_deck
from datasets.cards.faces import print_face
from datasets.cards.ink import flat
from datasets.scenes.composing import camera_view, lay_cards
from datasets.scenes.layouts import Place
from datasets.scenes.rows import random_row
from datasets.scenes.tiles import hard_tiles, tiles


@pytest.mark.parametrize("make", [tiles, hard_tiles])
def test_a_seed_fixes_the_tiles(make):
    first, again, other = ([tile.jpeg for tile in make(kits.OWN_KIT, seed, 12)] for seed in (1, 1, 2))
    assert first == again != other


def test_held_out_fonts_and_art_are_never_trained_on():
    assert not {*kits.HELD_OUT_FONTS} & {*kits.TRAINING_FONTS, *kits.SUIT_FONTS}
    assert not {*kits.HELD_OUT_SHEETS} & {*kits.TRAINING_SHEETS}


@pytest.mark.parametrize("seed", range(5))
def test_labels_lie_on_the_ink_and_know_what_is_covered(seed):
    deck = design_deck(kits.OWN_KIT, Random(seed))
    image = flat(600, 600, (255, 255, 255))
    faces = [print_face(deck, Card(rank, "S")) for rank in "82"]
    view = camera_view((300, 300), 300, turn=seed, tilt=0.5)
    under, over = lay_cards(image, faces, [Place(0, 0, 0, 0), Place(0.35, 0, 0, 1)], view, Random(0))
    assert (over.seen, under.indices[0].rank_seen) == (1, 1)
    assert under.seen < 0.7
    for index in over.indices:
        x, y = (index.middle + index.span / 2).round().astype(int)
        assert image[y, x].max() < 100


@pytest.mark.parametrize("seed", range(9))
def test_every_card_of_a_row_shows_an_index_in_order(seed):
    scene = random_row(kits.OWN_KIT, seed, 4 + 2 * seed)
    assert all(max((i.rank_seen for i in label.indices), default=label.seen) > 0.75 for label in scene.labels)
    assert np.all(np.diff([label.center[0] for label in scene.labels]) > 0)
