"""Prints one card of a deck, and says where its indices are."""

from dataclasses import dataclass
from functools import cached_property
from random import Random

import cv2
import numpy as np

from daifugo.cards import RANKS, Card
from datasets.cards import drawings
from datasets.cards.backs import print_back_art
from datasets.cards.decks import CARD_HEIGHT, Deck
from datasets.cards.ink import Colour, flat, resize, stamp
from datasets.cards.jokers import any_picture, print_joker
from datasets.cards.printing import (
    IndexMark,
    MarkKind,
    blank_marks,
    index_columns,
    paste,
    scenery,
    stamp_both_ends,
    word,
)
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
class Face:
    card: Card | None  # None for a back, or a card of another game
    image: Pixels
    marks: list[IndexMark]
    other_game: bool = False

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
    marks = print_joker(image, deck, rng) if card.is_joker else _print_ranked(image, deck, card, rng)
    return Face(card, _on_black(image) if deck.dark else image, marks)


def print_back(deck: Deck) -> Face:
    image = flat(deck.width, CARD_HEIGHT, deck.paper)
    print_back_art(image, deck)
    return Face(None, image, [])


def _print_ranked(image: Pixels, deck: Deck, card: Card, rng: Random) -> list[IndexMark]:
    kind: MarkKind = "strange" if deck.strange else "plain"
    if deck.index_place == "ends":
        return [_print_side_by_side(image, deck, card, kind, rng)]
    if deck.index_place == "middle":
        _print_giant(image, deck, card)
        return blank_marks(deck)
    if deck.painted:
        image[10:-10, 10:-10] = scenery(deck, deck.width - 20, CARD_HEIGHT - 20, rng)
    elif deck.illustrated:
        paste(image, any_picture(deck, rng), *deck.margin)
    elif card.rank in "JQK":
        _print_court(image, deck, card, rng)
    else:
        _print_pips(image, deck, card, rng)
    if deck.index_place == "none":
        return blank_marks(deck)
    rank, suit = deck.ranks[card.rank], resize(deck.pips[card.suit], *deck.suit_size)
    marks = [IndexMark(x, deck.rank_y, deck.suit_y, rank.shape[1], kind) for x in index_columns(deck)]
    for mark in marks:
        if deck.painted:
            patch = np.full((round(deck.suit_y + len(suit) * 0.7), round(deck.index_x * 2)), 255, np.uint8)
            stamp_both_ends(image, patch, mark.x, len(patch) / 2, deck.paper)
        stamp_both_ends(image, rank, mark.x, mark.rank_y, deck.inks[card.suit])
        stamp_both_ends(image, suit, mark.x, mark.suit_y, deck.inks[card.suit])
    return marks


def _print_side_by_side(image: Pixels, deck: Deck, card: Card, kind: MarkKind, rng: Random) -> IndexMark:
    """A casino's card: a giant rank and suit at each end, and often a bar code between the ends."""
    style, ink = Random(deck.seed), deck.inks[card.suit]
    height, beside = style.triangular(70, 125, 110), deck.width * style.uniform(0.21, 0.27)
    y, wide = height / 2 + style.uniform(8, 28), min(height * style.uniform(0.65, 1), deck.width * 0.38)
    rank = resize(
        deck.ranks[card.rank], wide * min(1.1, deck.ranks[card.rank].shape[1] / deck.ranks["8"].shape[1]), height
    )
    suit = resize(deck.pips[card.suit], wide * style.uniform(0.9, 1.15), height * style.uniform(0.75, 1.1))
    stamp_both_ends(image, rank, deck.width / 2 - beside, y, ink)
    stamp_both_ends(image, suit, deck.width / 2 + beside, y, ink)
    if style.random() < 0.7:
        bars = resize(np.array([rng.choices([0, 255], k=30)], np.uint8), style.uniform(50, 130), style.uniform(40, 80))
        stamp(image, np.rot90(bars, style.randrange(2)), deck.width / 2, CARD_HEIGHT / 2, deck.inks["S"])
    reach = deck.width * 0.22  # so that a crop of the usual shape holds both signs
    return IndexMark(deck.width / 2, y - reach, y + reach, wide, kind, beside)


def _print_giant(image: Pixels, deck: Deck, card: Card) -> None:
    style, ink, rank = Random(deck.seed), deck.inks[card.suit], deck.ranks[card.rank]
    height = style.uniform(110, 160)
    stamp(image, resize(rank, height * rank.shape[1] / len(rank), height), deck.width / 2, 105, ink)
    stamp(image, resize(deck.pips[card.suit], height * 0.8, height * 0.85), deck.width / 2, 265, ink)


def _on_black(image: Pixels) -> Pixels:
    """White turns black and black white, while red stays red."""
    hue, lightness, saturation = cv2.split(cv2.cvtColor(image, cv2.COLOR_BGR2HLS))
    turned = cv2.convertScaleAbs(255 - lightness, alpha=0.88, beta=25)
    return cv2.cvtColor(cv2.merge([hue, turned, np.where(lightness > 215, 0, saturation)]), cv2.COLOR_HLS2BGR)


def _frame(image: Pixels, deck: Deck, colour: Colour, thickness: int) -> None:
    x, y = deck.margin
    cv2.rectangle(image, (x, y), (deck.width - 1 - x, CARD_HEIGHT - 1 - y), colour, thickness)


def _print_court(image: Pixels, deck: Deck, card: Card, rng: Random) -> None:
    drawn = rng.random() < deck.kit.drawn**2
    paste(image, drawings.court_figure(rng) if drawn else rng.choice(deck.kit.courts), *deck.margin)
    style = Random(deck.seed)
    if style.random() < 0.75:
        _frame(image, deck, style.choice([(150, 70, 30), (30, 30, 30)]), style.randint(1, 2))
    size = (deck.width - 2 * deck.margin[0]) * style.uniform(0.2, 0.32)
    x, y = deck.margin[0] + size * 0.58, deck.margin[1] + size * 0.72
    x = x if rng.random() < 0.75 else deck.width - x
    pip = deck.pips[card.suit]
    stamp_both_ends(image, resize(pip, size * 1.05, size * 1.25), x, y, deck.paper)
    stamp_both_ends(image, resize(pip, size * 0.85, size), x, y, deck.inks[card.suit])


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
        name = word(deck, "".join(rng.choices("AJQKOER0238", k=8)), rng.uniform(7, 14))
        stamp(image, name, deck.width / 2, CARD_HEIGHT / 2 + size * 0.62, deck.inks[card.suit])
    for x, y in _PIP_PLACES[RANKS.index(card.rank)]:
        place = deck.width / 2 + x * reach_x, CARD_HEIGHT / 2 + y * reach_y
        stamp(image, pip[::-1] if y > 0 else pip, *place, deck.inks[card.suit])
