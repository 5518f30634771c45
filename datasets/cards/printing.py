"""What printing any card needs: indices at both ends, pictures and words."""

from dataclasses import dataclass
from random import Random
from typing import Literal

import cv2
import numpy as np

from datasets.cards import drawings
from datasets.cards.decks import Deck
from datasets.cards.ink import Colour, any_colour, blend, flat, resize, stamp
from vision.arrays import Pixels

# A strange rank is a sign that no ordinary deck has. A blank is a corner that has no index, where one would be.
MarkKind = Literal["plain", "strange", "blank"]


@dataclass(frozen=True)
class IndexMark:
    """An index at the top of a card; its twin is the same mark after a half turn."""

    x: float
    rank_y: float
    suit_y: float
    width: float
    kind: MarkKind = "plain"
    beside: float = 0  # if not 0, rank and suit stand side by side, this far to the left and right of its middle


def index_columns(deck: Deck) -> list[float]:
    return [deck.index_x, deck.width - 1 - deck.index_x] if deck.four_indices else [deck.index_x]


def blank_marks(deck: Deck) -> list[IndexMark]:
    """The same on every deck, since nothing on the card says how large its index would be."""
    return [IndexMark(deck.width * 0.1, 32, 72, 26, "blank")]


def stamp_both_ends(image: Pixels, mask: Pixels, x: float, y: float, colour: Colour) -> None:
    stamp(image, mask, x, y, colour)
    stamp(image, mask[::-1, ::-1], image.shape[1] - 1 - x, image.shape[0] - 1 - y, colour)


def paste(image: Pixels, art: Pixels, margin_x: int, margin_y: int) -> None:
    area = image[margin_y : image.shape[0] - margin_y, margin_x : image.shape[1] - margin_x]
    area[:] = cv2.multiply(area, resize(art, area.shape[1], area.shape[0]), scale=1 / 255)


def word(deck: Deck, text: str, height: float) -> Pixels:
    gap = ((0, 0), (0, max(1, round(height / 8))))
    return np.hstack([np.pad(resize(deck.letters[letter], height * 0.7, height), gap) for letter in text])


def print_lines(image: Pixels, deck: Deck, top: float, count: int, height: float, rng: Random) -> None:
    """Lines of small print, centred."""
    for line in range(count):
        text = "".join(rng.choices("AJQKOER0238", k=rng.randint(3, round(deck.width / height))))
        stamp(image, word(deck, text, height), deck.width / 2, top + line * height * 1.5, deck.inks["S"])


def scenery(deck: Deck, width: int, height: int, rng: Random) -> Pixels:
    """Figures before a sky and a ground, with no paper showing."""
    art = flat(width, height, rng.choice([any_colour(rng, 40, 250), any_colour(rng, 150, 230)]))
    art[round(height * rng.uniform(0.55, 0.9)) :] = any_colour(rng, 20, 230)
    figures = [*deck.kit.pictures, *deck.kit.jesters * 8] or [drawings.jester(rng)]
    for share in [*(rng.uniform(0.2, 0.7) for _ in range(rng.randint(0, 4))), rng.uniform(0.7, 0.95)]:
        figure = resize(rng.choice(figures), width * share, height * share)
        top, left = rng.randint(0, height - len(figure)), rng.randint(0, width - figure.shape[1])
        area = art[top : top + len(figure), left : left + figure.shape[1]]
        blend(area, figure, 255 - cv2.inRange(figure, np.full(3, 240), np.full(3, 255)))
    return art
