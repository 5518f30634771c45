"""What printing any card needs: indices at both ends, pictures and words."""

from dataclasses import dataclass

import cv2
import numpy as np

from datasets.cards.decks import Deck
from datasets.cards.ink import Colour, resize, stamp
from vision.arrays import Pixels


@dataclass(frozen=True)
class IndexMark:
    """An index at the top of a card; its twin is the same mark after a half turn."""

    x: float
    rank_y: float
    suit_y: float
    width: float
    strange: bool = False  # its rank is a sign that no ordinary deck has


def index_columns(deck: Deck) -> list[float]:
    return [deck.index_x, deck.width - 1 - deck.index_x] if deck.four_indices else [deck.index_x]


def stamp_both_ends(image: Pixels, mask: Pixels, x: float, y: float, colour: Colour) -> None:
    stamp(image, mask, x, y, colour)
    stamp(image, mask[::-1, ::-1], image.shape[1] - 1 - x, image.shape[0] - 1 - y, colour)


def paste(image: Pixels, art: Pixels, margin_x: int, margin_y: int) -> None:
    area = image[margin_y : image.shape[0] - margin_y, margin_x : image.shape[1] - margin_x]
    area[:] = cv2.multiply(area, resize(art, area.shape[1], area.shape[0]), scale=1 / 255)


def word(deck: Deck, text: str, height: float) -> Pixels:
    gap = ((0, 0), (0, max(1, round(height / 8))))
    return np.hstack([np.pad(resize(deck.letters[letter], height * 0.7, height), gap) for letter in text])
