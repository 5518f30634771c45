"""Prints one card of a deck, and says where its indices are."""

from dataclasses import dataclass
from functools import cached_property
from random import Random

import cv2
import numpy as np

from daifugo.cards import RANKS, Card
from datasets import drawings
from datasets.decks import CARD_HEIGHT, Deck
from datasets.ink import Colour, any_colour, flat, resize, stamp
from vision.arrays import Pixels

_FOUR = [(x, y) for x in (-1.0, 1.0) for y in (-1.0, 1.0)]
_SIX = [*_FOUR, (-1, 0), (1, 0)]
_EIGHT = [*_FOUR, *((x, y / 3) for x, y in _FOUR)]
_PIP_PLACES: list[list[tuple[float, float]]] = [
    [(0, 0)],
    [(0, -1), (0, 1)],
    [(0, -1), (0, 0), (0, 1)],
    _FOUR,
    [*_FOUR, (0, 0)],
    _SIX,
    [*_SIX, (0, -0.5)],
    [*_SIX, (0, -0.5), (0, 0.5)],
    [*_EIGHT, (0, 0)],
    [*_EIGHT, (0, -2 / 3), (0, 2 / 3)],
]


@dataclass(frozen=True)
class IndexMark:
    """An index at the top of a card; its twin is the same mark after a half turn."""

    x: float
    rank_y: float
    suit_y: float
    width: float


@dataclass(frozen=True)
class Face:
    card: Card | None  # None for a back
    image: Pixels
    marks: list[IndexMark]

    @cached_property
    def levels(self) -> list[Pixels]:
        """The card with rounded corners, as BGRA at full, half, quarter and eighth size."""
        height, width = self.image.shape[:2]
        alpha = np.zeros((height, width), np.uint8)
        inner = np.array([[14, 14], [width - 15, 14], [width - 15, height - 15], [14, height - 15]])
        cv2.fillConvexPoly(alpha, inner, (255,))
        cv2.polylines(alpha, [inner], True, (255,), 28, cv2.LINE_AA)
        levels: list[Pixels] = [cv2.merge([self.image, alpha])]
        for _ in range(3):
            levels.append(cv2.resize(levels[-1], None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA))
        return levels


def print_face(deck: Deck, card: Card) -> Face:
    rng = Random(f"{deck.seed} {card}")
    image = flat(deck.width, CARD_HEIGHT, deck.paper)
    if card.is_joker:
        return Face(card, image, _print_joker(image, deck, rng))
    if card.rank in "JQK":
        _print_court(image, deck, card, rng)
    else:
        _print_pips(image, deck, card, rng)
    rank, suit = deck.ranks[card.rank], resize(deck.pips[card.suit], *deck.suit_size)
    marks = [IndexMark(x, deck.rank_y, deck.suit_y, rank.shape[1]) for x in _index_columns(deck)]
    for mark in marks:
        _stamp_both_ends(image, rank, mark.x, mark.rank_y, deck.inks[card.suit])
        _stamp_both_ends(image, suit, mark.x, mark.suit_y, deck.inks[card.suit])
    return Face(card, image, marks)


def print_back(deck: Deck) -> Face:
    rng = Random(deck.seed)
    image = flat(deck.width, CARD_HEIGHT, deck.paper)
    art = drawings.card_back(rng) if rng.random() < deck.kit.drawn else rng.choice(deck.kit.backs)
    border = rng.choice([0, rng.randint(8, 20), rng.randint(8, 20)])
    _paste(image, art[..., rng.sample(range(3), 3)], border, border)
    return Face(None, image, [])


def _index_columns(deck: Deck) -> list[float]:
    return [deck.index_x, deck.width - 1 - deck.index_x] if deck.four_indices else [deck.index_x]


def _stamp_both_ends(image: Pixels, mask: Pixels, x: float, y: float, colour: Colour) -> None:
    stamp(image, mask, x, y, colour)
    stamp(image, mask[::-1, ::-1], image.shape[1] - 1 - x, image.shape[0] - 1 - y, colour)


def _paste(image: Pixels, art: Pixels, margin_x: int, margin_y: int) -> None:
    area = image[margin_y : image.shape[0] - margin_y, margin_x : image.shape[1] - margin_x]
    area[:] = cv2.multiply(area, resize(art, area.shape[1], area.shape[0]), scale=1 / 255)


def _frame(image: Pixels, deck: Deck, colour: Colour, thickness: int) -> None:
    x, y = deck.margin
    cv2.rectangle(image, (x, y), (deck.width - 1 - x, CARD_HEIGHT - 1 - y), colour, thickness)


def _print_court(image: Pixels, deck: Deck, card: Card, rng: Random) -> None:
    drawn = rng.random() < deck.kit.drawn**2
    _paste(image, drawings.court_figure(rng) if drawn else rng.choice(deck.kit.courts), *deck.margin)
    style = Random(deck.seed)
    if style.random() < 0.75:
        _frame(image, deck, style.choice([(150, 70, 30), (30, 30, 30)]), style.randint(1, 2))
    size = (deck.width - 2 * deck.margin[0]) * style.uniform(0.2, 0.32)
    x, y = deck.margin[0] + size * 0.58, deck.margin[1] + size * 0.72
    x = x if rng.random() < 0.75 else deck.width - x
    pip = deck.pips[card.suit]
    _stamp_both_ends(image, resize(pip, size * 1.05, size * 1.25), x, y, deck.paper)
    _stamp_both_ends(image, resize(pip, size * 0.85, size), x, y, deck.inks[card.suit])


def _print_pips(image: Pixels, deck: Deck, card: Card, rng: Random) -> None:
    style = Random(deck.seed)
    if deck.panel:
        _frame(image, deck, deck.panel, -1)
        _frame(image, deck, (60, 60, 60), 1)
    room = deck.width - 2 * deck.margin[0]
    size = room * style.uniform(0.28, 0.42)
    reach_x = room / 2 - size * style.uniform(0.35, 0.5)
    reach_y = CARD_HEIGHT / 2 - deck.margin[1] - size * style.uniform(0.45, 0.9)
    if card.rank == "A":
        size *= rng.uniform(1, 2.7)
    pip = resize(deck.pips[card.suit], size * style.uniform(0.78, 0.95), size)
    if card.rank == "A" and rng.random() < 0.35:
        # An ornate ace, with line work cut out of its pip and the maker's name below.
        pattern = resize(drawings.court_figure(rng)[..., 1], pip.shape[1], pip.shape[0])
        pip = np.minimum(pip, 255 - pattern * (pattern > 150))
        name = _word(deck, "".join(rng.choices("AJQKOER0238", k=8)), rng.uniform(7, 14))
        stamp(image, name, deck.width / 2, CARD_HEIGHT / 2 + size * 0.62, deck.inks[card.suit])
    for x, y in _PIP_PLACES[RANKS.index(card.rank)]:
        place = deck.width / 2 + x * reach_x, CARD_HEIGHT / 2 + y * reach_y
        stamp(image, pip[::-1] if y > 0 else pip, *place, deck.inks[card.suit])


def _word(deck: Deck, text: str, height: float) -> Pixels:
    gap = ((0, 0), (0, max(1, round(height / 8))))
    return np.hstack([np.pad(resize(deck.letters[letter], height * 0.7, height), gap) for letter in text])


def _print_joker(image: Pixels, deck: Deck, rng: Random) -> list[IndexMark]:
    art = drawings.jester(rng) if rng.random() < deck.kit.drawn**2 else rng.choice(deck.kit.jesters)
    if rng.random() < 0.3:
        art = cv2.cvtColor(cv2.cvtColor(art, cv2.COLOR_BGR2GRAY), cv2.COLOR_GRAY2BGR)
    _paste(image, art[:, :: rng.choice([1, -1])], deck.margin[0], rng.randint(45, 85))
    ink = rng.choice([deck.inks["S"], deck.inks["S"], deck.inks["H"], any_colour(rng, 10, 150)])
    if deck.joker_mark == "none":
        return []
    if deck.joker_mark == "across":
        word = _word(deck, "JOKER", rng.uniform(20, 34))
        _stamp_both_ends(image, word, rng.choice([deck.width / 2, word.shape[1] / 2 + 12]), 30, ink)
        return []
    column, rank_y, suit_y = _joker_column(deck, rng)
    top = rng.uniform(10, 22)
    marks = [IndexMark(x, top + rank_y, top + suit_y, column.shape[1]) for x in _index_columns(deck)]
    for mark in marks:
        _stamp_both_ends(image, column, mark.x, top + column.shape[0] / 2, ink)
    return marks


def _joker_column(deck: Deck, rng: Random) -> tuple[Pixels, float, float]:
    """A joker's index, and the heights in it that stand in for a rank and a suit."""
    width = round(min(rng.uniform(14, 28), deck.index_x * 1.5))
    if deck.joker_mark == "star":
        size = min(rng.uniform(22, 40), deck.index_x * 1.7)
        return resize(drawings.star(rng), size, size), size / 2, size * 1.7
    if deck.joker_mark == "sideways":
        word = np.rot90(_word(deck, "JOKER", width), rng.choice([1, -1, -1]))
        return np.ascontiguousarray(word), word.shape[0] * 0.18, word.shape[0] * 0.56
    height, gap = width * rng.uniform(0.85, 1.25), rng.randint(2, 7)
    signs = [drawings.star(rng)] if deck.joker_mark == "star_and_stacked" else []
    signs += [deck.letters[letter] for letter in "JOKER"]
    height = min(height, 155 / len(signs) - gap)
    column = np.vstack([np.pad(resize(sign, width, height), ((0, gap), (0, 0))) for sign in signs])
    return column, (height + gap) * 0.8, (height + gap) * 2.6
