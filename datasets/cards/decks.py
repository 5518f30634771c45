"""A deck's design: every choice that its cards share. Lengths are in pixels of a drawn card."""

from dataclasses import dataclass
from random import Random
from typing import Literal

import cv2
import numpy as np

from datasets.cards.drawings import drawn_pips
from datasets.cards.ink import Colour, resize, trim
from datasets.cards.kits import Kit
from datasets.cards.lettering import Alphabet, drawn_alphabet
from vision.arrays import Pixels

CARD_HEIGHT = 360
JOKER_MARKS = {"stacked": 10, "star_and_stacked": 2, "sideways": 2, "star": 3, "across": 2, "none": 1}


@dataclass(frozen=True)
class Deck:
    kit: Kit
    seed: int  # for the choices that differ from card to card
    width: int
    paper: Colour
    inks: dict[str, Colour]
    letters: Alphabet
    ranks: Alphabet  # at their printed size
    pips: dict[str, Pixels]
    suit_size: tuple[float, float]
    index_x: float
    rank_y: float
    suit_y: float
    margin: tuple[int, int]  # around the pips or the picture
    four_indices: bool
    panel: Colour | None  # a tinted field behind the pips
    joker_mark: str
    dark: bool = False  # printed on black
    illustrated: bool = False  # a picture on every card, in place of pips
    painted: bool = False  # that picture fills the card, and the indices stand on patches of paper
    # Where rank and suit are: in a corner, side by side at each end as in casinos, once in the middle, or nowhere.
    index_place: Literal["corner", "ends", "middle", "none"] = "corner"
    strange: bool = False  # its ranks are not A, 2 to 10, J, Q and K


def design_deck(kit: Kit, rng: Random) -> Deck:
    jumbo = rng.random() < 0.22
    rank_height = rng.uniform(46, 72) if jumbo else rng.uniform(27, 45)
    rank_width = rank_height * rng.uniform(0.46, 0.72 if jumbo else 0.85)
    suit_height = rank_height * rng.uniform(0.55, 0.92)
    index_x = rng.uniform(4, 15) + rank_width * 0.62
    rank_y = rng.uniform(9, 24) + rank_height / 2
    suit_y = rank_y + rank_height * rng.uniform(0.56, 0.8) + suit_height / 2
    margin_x = index_x + rank_width * 0.6 + rng.uniform(0, 8)
    letters = drawn_alphabet(rng) if rng.random() < kit.drawn else _embolden(rng.choice(kit.alphabets), rng)
    tinted = rng.random() < (0.5 if jumbo else 0.04)
    return Deck(
        kit=kit,
        seed=rng.getrandbits(32),
        width=round(CARD_HEIGHT * rng.uniform(0.63, 0.73)),
        paper=(rng.uniform(220, 255), rng.uniform(238, 255), rng.uniform(243, 255)),
        inks=_inks(rng),
        letters=letters,
        ranks=_ranks(letters, rank_width, rank_height, rng),
        pips=drawn_pips(rng) if rng.random() < kit.drawn else rng.choice(kit.pips),
        suit_size=(min(suit_height * rng.uniform(0.72, 1.02), rank_width * 1.3), suit_height),
        index_x=index_x,
        rank_y=rank_y,
        suit_y=suit_y,
        margin=(round(margin_x), round(rng.uniform(0.55, 1) * (suit_y if jumbo else margin_x))),
        four_indices=rng.random() < 0.3,
        panel=(rng.uniform(150, 230), rng.uniform(220, 245), 250) if tinted else None,
        joker_mark=rng.choices(list(JOKER_MARKS), list(JOKER_MARKS.values()))[0],
    )


def _inks(rng: Random) -> dict[str, Colour]:
    shade = rng.uniform(5, 55)
    black = (shade + rng.uniform(0, 18), shade + rng.uniform(0, 8), shade + rng.uniform(0, 8))
    red = (rng.uniform(10, 75), rng.uniform(10, 65), rng.uniform(155, 245))
    inks = {"S": black, "H": red, "D": red, "C": black}
    if rng.random() < 0.1:
        blue = (rng.uniform(130, 220), rng.uniform(50, 130), rng.uniform(5, 50))
        inks["D"] = blue if rng.random() < 0.85 else (20, rng.uniform(120, 180), 235)
        inks["C"] = (rng.uniform(25, 100), rng.uniform(95, 165), rng.uniform(5, 60))
    return inks


def _embolden(letters: Alphabet, rng: Random) -> Alphabet:
    """Squeezing a text font to an index's width thins its stems, so most get some weight back."""
    # Heavy faces are left alone: their counters would close.
    heavy = letters["8"].mean() > 165
    pen = np.ones((1, 1) if heavy else (rng.choice([1, 1, 2, 3]), rng.choice([1, 2, 3, 4, 5])), np.uint8)
    return {letter: trim(cv2.dilate(np.pad(mask, 4), pen)) for letter, mask in letters.items()}


def _ranks(letters: Alphabet, width: float, height: float, rng: Random) -> Alphabet:
    one = letters["1"] if rng.random() < 0.6 else np.full((60, rng.randint(7, 12)), 255, np.uint8)
    one_width = min(24, one.shape[1] * 60 / one.shape[0] * rng.uniform(0.7, 1))
    gap = np.zeros((60, rng.randint(3, 9)), np.uint8)
    ten = np.hstack([resize(one, one_width, 60), gap, resize(letters["0"], rng.uniform(26, 40), 60)])
    widths = {"J": rng.uniform(0.65, 1), "A": rng.uniform(1, 1.2), "Q": rng.uniform(1, 1.2), "K": 1.08}
    ranks = {rank: resize(letters[rank], width * widths.get(rank, 1), height) for rank in "A23456789JQK"}
    return ranks | {"T": resize(ten, width * rng.uniform(1, 1.3), height)}
