"""Decks that depart from the usual design: a little, or so far that they have to be taught."""

from dataclasses import replace
from random import Random

import cv2
import numpy as np

from daifugo.cards import RANKS
from datasets.cards.decks import Deck, design_deck
from datasets.cards.ink import any_colour, resize, trim
from datasets.cards.kits import Kit
from datasets.cards.lettering import hanging_jack, pointed_three, swash_queen
from vision.arrays import Pixels

# Training sees the rarer corners more often than the shops sell them.
_JOKER_MARKS = {"stacked": 6, "star_and_stacked": 1, "sideways": 2, "star": 2, "sign": 4, "across": 2, "none": 3}


def any_deck(kit: Kit, rng: Random) -> Deck:
    """The whole range that training sees."""
    deck = design_deck(kit, rng)
    if rng.random() < 0.25:
        deck = _with_rank(deck, "J", hanging_jack(rng), rng.uniform(0.4, 0.8), rng.uniform(1, 1.2))
    if rng.random() < 0.35:
        deck = _with_rank(deck, "3", pointed_three(rng), rng.uniform(0.9, 1.05), 1)
    if rng.random() < 0.3:
        deck = _with_rank(deck, "Q", swash_queen(rng), rng.uniform(1.1, 1.5), rng.uniform(1, 1.1))
    if kit.blackletter and rng.random() < 0.1:
        letters, wide = rng.choice(kit.blackletter), rng.uniform(1, 1.4)
        for rank in "AJQK":
            deck = _with_rank(deck, rank, letters[rank], wide * (rng.uniform(0.7, 1) if rank == "J" else 1), 1)
    if rng.random() < 0.08:
        deck = replace(deck, paper=any_colour(rng, 175, 255))
    deck = replace(deck, dark=rng.random() < 0.04, joker_mark=rng.choices(*zip(*_JOKER_MARKS.items(), strict=True))[0])
    kind = rng.random()
    if kind < 0.07:
        deck = replace(deck, illustrated=True, painted=kind < 0.02)
    elif kind < 0.175:
        deck = replace(deck, index_place="ends" if kind < 0.15 else "middle" if kind < 0.16 else "none")
    return with_strange_ranks(deck, rng) if rng.random() < 0.045 else deck


def novelty_deck(kit: Kit, seed: int) -> Deck:
    """One that cannot be read untaught: its ranks are signs of its own, and every other has pictures for pips."""
    rng = Random(f"novelty {seed}")
    return with_strange_ranks(replace(design_deck(kit, rng), illustrated=seed % 2 == 1, joker_mark="star"), rng)


def _with_rank(deck: Deck, rank: str, glyph: Pixels, wide: float, high: float) -> Deck:
    height, width = deck.ranks["8"].shape
    return replace(deck, ranks=deck.ranks | {rank: resize(glyph, width * wide, height * high)})


def with_strange_ranks(deck: Deck, rng: Random) -> Deck:
    """Ranks in another script, or in signs of the deck's own."""
    height, width = deck.ranks["8"].shape
    foreign = deck.kit.foreign_letters and rng.random() < 0.6
    signs = rng.sample(deck.kit.foreign_letters, len(RANKS)) if foreign else [_rune(rng) for _ in RANKS]
    ranks = {rank: resize(sign, width * 1.2, height) for rank, sign in zip(RANKS, signs, strict=True)}
    return replace(deck, ranks=ranks, strange=True)


def _rune(rng: Random) -> Pixels:
    mask = np.zeros((72, 56), np.uint8)
    cv2.line(mask, (rng.choice([8, 28, 48]), 6), (rng.choice([8, 28, 48]), 66), (255,), 7, cv2.LINE_AA)
    for y in rng.sample([8, 22, 36, 50, 64], rng.randint(2, 3)):
        if rng.random() < 0.3:
            cv2.circle(mask, (rng.choice([14, 42]), y), 8, (255,), -1, cv2.LINE_AA)
        else:
            cv2.line(mask, (4, y), (52, min(66, max(6, y + rng.choice([-18, 0, 0, 18])))), (255,), 6, cv2.LINE_AA)
    return trim(mask)
