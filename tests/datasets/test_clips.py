from dataclasses import fields
from functools import cache
from itertools import islice
from random import Random

import numpy as np
import pytest

from daifugo import DECK, Verdict
from datasets.cards.decks import design_deck
from datasets.cards.kits import OWN_KIT
from datasets.clips.bots import classic_record, prime_record
from datasets.clips.filming import Pack
from datasets.clips.rough.camera import TROUBLES, draw_mix
from datasets.clips.rough.fidgeting import add_fidgets
from datasets.clips.rough.filming import RoughFilm
from datasets.clips.rough.framing import frame_game
from datasets.clips.rough.refusals import games_after
from datasets.clips.rough.staging import Habits, RoughStage
from datasets.clips.turns import turns_of

SEEDS = range(12)
SIDES = (6, 9, 0, 3)
RESTLESS = Habits(**{habit.name: max(habit.default, 0.25) for habit in fields(Habits)})


@cache
def pack():
    return Pack.printed(design_deck(OWN_KIT, Random(0)))


@cache
def game(seed):
    rng = Random(seed)
    record = (prime_record if seed % 2 else classic_record)(rng, 4)
    return turns_of(record, rng)[:20], games_after(record)


@cache
def staged(seed):
    rng, (turns, games) = Random(seed), game(seed)
    stage = RoughStage(turns, games, frame_game(turns, SIDES, pack(), seed / 10, rng), RESTLESS, rng)
    add_fidgets(stage, RESTLESS, rng)
    return stage


@pytest.mark.parametrize("seed", SEEDS)
def test_no_card_is_in_two_places_at_once(seed):
    pieces = [piece for piece in staged(seed).hands.pieces if piece.card]
    for piece in pieces:
        time = piece.legs[0].pace.start
        showing = [other for other in pieces if other.card == piece.card and other.shows_between(time, time + 0.001)]
        assert len(showing) <= DECK.count(piece.card)


@pytest.mark.parametrize("seed", SEEDS)
def test_cards_come_and_go_only_outside_the_picture(seed):
    stage = staged(seed)
    for piece in (piece for piece in stage.hands.pieces if piece.card):
        ends = [piece.legs[0].first] * (piece.legs[0].pace.start > 0) + [piece.place] * piece.gone
        assert not any(stage.framing.shows(corner[None], 0) for end in ends for corner in stage.framing.outline(end))


@pytest.mark.parametrize("seed", SEEDS)
def test_every_play_is_in_clear_view_before_the_next(seed):
    stage = staged(seed)
    following = [start for start, _ in stage.laid_between[1:]] + [stage.seconds]
    for turn, (start, clear), limit in zip(stage.turns, stage.laid_between, following, strict=True):
        reader = next(reader for reader in stage.sights if reader.start >= clear)
        assert start < clear < reader.end <= limit
        assert len(reader.places) == len(turn.cards)
        assert stage.framing.readable(reader.places)
        for time in np.linspace(reader.start + 0.1, reader.end - 0.1, 4):
            arms = [reach for reach in stage.hands.reaches if reach.start < time < reach.end]
            assert not any(stage.framing.arm_hides(arm.seat, arm.hand, arm.at(time), reader.places) for arm in arms)


def test_illegal_plays_are_unplayable_and_gone_before_the_next_play():
    refused = [(staged(seed), *one) for seed in SEEDS for one in staged(seed).refused]
    assert refused
    for stage, start, gone, turn in refused:
        assert turn.ruling.verdict == Verdict.UNPLAYABLE
        assert not any(start <= other < gone for other, _ in stage.laid_between)


def test_every_trouble_occurs():
    log = {trouble.split(" by ")[0] for seed in SEEDS for _, trouble in staged(seed).log}
    assert log >= {
        *("one at a time", "tossed", "at the edge", "slid", "quick", "illegal play", "foul taken back", "unswept"),
        *("sweep", "pushed aside", "dropped on the discards", "nudge", "bump"),
        *("arm over the cards", "fan", "tapping", "resting", "hovering"),
    }
    assert any(trouble.startswith("leftovers") for trouble in log)
    assert {name for seed in SEEDS for name in draw_mix(Random(seed))} == {*TROUBLES}


def test_a_seed_fixes_the_frames():
    def stretch(seed):
        film = RoughFilm(*game(0), SIDES, pack(), (), Habits(), Random(seed), dict.fromkeys(TROUBLES, 1))
        return np.array([image for _, image in islice(film.frames(film.stage.laid_between[0][0] + 0.3), 4)])

    first = stretch(1)
    assert first.shape == (4, 720, 1280, 3)
    assert np.array_equal(first, stretch(1))
    assert not np.array_equal(first, stretch(2))
