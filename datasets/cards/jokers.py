"""Prints jokers. They share no design, so each part is chosen afresh: corner, picture and captions."""

from random import Random

import cv2
import numpy as np

from datasets.cards import drawings
from datasets.cards.decks import CARD_HEIGHT, Deck
from datasets.cards.ink import Colour, any_colour, blend, flat, resize, stamp, trim
from datasets.cards.printing import IndexMark, blank_marks, index_columns, paste, print_lines, stamp_both_ends, word
from vision.arrays import Pixels


def print_joker(image: Pixels, deck: Deck, rng: Random) -> list[IndexMark]:
    ink = rng.choice([deck.inks["S"], deck.inks["S"], deck.inks["H"], deck.inks["H"], any_colour(rng, 10, 190)])
    _print_picture(image, deck, rng)
    if rng.random() < 0.3:
        print_lines(image, deck, CARD_HEIGHT - rng.uniform(30, 80), rng.choice([1, 1, 2, 3]), rng.uniform(7, 13), rng)
    if deck.joker_mark == "across" or rng.random() < (0.4 if deck.joker_mark in ("star", "sign") else 0.08):
        _print_title(image, deck, ink, rng)
    if deck.joker_mark in ("none", "across"):
        return blank_marks(deck)
    column, rank_y, suit_y = _column(deck, rng)
    top, inset = rng.uniform(5, 24), rng.uniform(-5, 8)
    marks = [
        IndexMark(x + (inset if x < deck.width / 2 else -inset), top + rank_y, top + suit_y, column.shape[1])
        for x in index_columns(deck)
    ]
    for mark in marks:
        stamp_both_ends(image, np.full_like(column, 255), mark.x, top + column.shape[0] / 2, deck.paper)
        stamp_both_ends(image, column, mark.x, top + column.shape[0] / 2, ink)
    return marks


def any_picture(deck: Deck, rng: Random) -> Pixels:
    """A figure on white: a jester, a mascot, or anything at all."""
    kit, kind = deck.kit, rng.random()
    if kit.pictures and kind < 0.55:
        art = rng.choice(kit.pictures)
        return _dressed(art.min(axis=2) < 240, deck, rng) if kind < 0.15 else art
    if kind < 0.75:
        return _dressed(drawings.dancer(rng) > 127, deck, rng)
    return drawings.jester(rng) if rng.random() < kit.drawn**2 else rng.choice(kit.jesters)


def _dressed(outline: Pixels, deck: Deck, rng: Random) -> Pixels:
    """A silhouette in motley, cut from a court card's robes."""
    height, width = outline.shape
    cloth = rng.choice(deck.kit.courts) if deck.kit.courts else drawings.court_figure(rng)
    middle = cloth[len(cloth) // 4 : -len(cloth) // 4]
    art, mask = flat(width, height, (255, 255, 255)), outline.astype(np.uint8) * 255
    blend(art, resize(np.ascontiguousarray(np.rot90(middle, rng.randrange(4))), width, height), mask)
    cv2.drawContours(art, cv2.findContours(mask, cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)[0], -1, (30, 30, 30))
    return art


def _in_one_ink(art: Pixels, ink: Colour, lines_only: bool) -> Pixels:
    grey = cv2.cvtColor(art, cv2.COLOR_BGR2GRAY)
    inked = flat(grey.shape[1], len(grey), (255, 255, 255))
    mask = cv2.dilate(cv2.Canny(grey, 60, 160), np.ones((2, 2), np.uint8)) if lines_only else 255 - grey
    blend(inked, flat(grey.shape[1], len(grey), ink), mask)
    return inked


def _print_picture(image: Pixels, deck: Deck, rng: Random) -> None:
    art = any_picture(deck, rng)[:, :: rng.choice([1, -1])]
    if rng.random() < 0.35:
        art = _in_one_ink(art, rng.choice([deck.inks["S"], any_colour(rng, 10, 200)]), rng.random() < 0.4)
    if rng.random() < 0.1:
        art = np.vstack([art, art[::-1, ::-1]])
    x, y = rng.randint(14, 62), rng.randint(16, 85)
    if rng.random() < 0.2:
        x, corner = max(x, deck.margin[0]), (deck.width - max(x, deck.margin[0]), CARD_HEIGHT - 18)
        cv2.rectangle(image, (x, 18), corner, rng.choice([deck.paper, any_colour(rng, 160, 250)]), -1)
        cv2.rectangle(image, (x, 18), corner, deck.inks[rng.choice("SH")], rng.randint(1, 2))
    paste(image, art, x, y)
    if rng.random() < 0.25:
        # Jesters juggle suit signs and stars, which must not be taken for an index.
        for suit in rng.choices("SHDC", k=rng.randint(2, 8)):
            sign, size = rng.choice([deck.pips[suit], drawings.star(rng)]), rng.uniform(10, 24)
            place = rng.uniform(55, deck.width - 55), rng.uniform(40, CARD_HEIGHT - 40)
            stamp(image, resize(sign, size, size), *place, deck.inks[suit])


def _lettered(deck: Deck, height: float, rng: Random) -> Pixels:
    if not deck.kit.titles or rng.random() < 0.5:
        return word(deck, "JOKER", height)
    return resize(rng.choice(deck.kit.titles), height * rng.uniform(2.4, 4.2), height)


def _print_title(image: Pixels, deck: Deck, ink: Colour, rng: Random) -> None:
    title = _lettered(deck, rng.uniform(18, 42), rng)
    x, y = rng.choice([deck.width / 2, deck.width / 2, title.shape[1] / 2 + 12]), rng.uniform(26, 50)
    if rng.random() < 0.4:
        stamp_both_ends(image, title, x, y, ink)
    else:
        stamp(image, title, deck.width / 2, rng.choice([y, CARD_HEIGHT - y]), ink)


def _emblem(deck: Deck, rng: Random) -> Pixels:
    """A star, a jester's head, or a monogram."""
    kind = rng.random()
    if kind < 0.6:
        return drawings.star(rng)
    if kind < 0.85:
        return trim((drawings.jester(rng).min(axis=2) < 150).astype(np.uint8) * 255)
    bars = np.zeros((70, 44), np.uint8)
    for x in rng.choice([(22,), (15, 29), (8, 36)]):
        cv2.line(bars, (x, 0), (x, 70), (255,), 4)
    return cv2.putText(bars, "S", (0, 57), rng.choice([0, 2, 4]), 2.1, (255,), 4, cv2.LINE_AA)


def _sign(deck: Deck, rng: Random) -> Pixels:
    """A $, a J, a maker's initial or a small picture. What makes it a joker's is that no suit sign goes with it."""
    kit, kind = deck.kit, rng.random()
    if kind < 0.3 or not kit.signs:
        sign = rng.choice([deck.letters, deck.letters, *kit.joker_letters[:: rng.randint(5, 30)]])["J"]
    elif kind < 0.8:
        sign = rng.choice(kit.signs)
    else:
        sign = rng.choice([rng.choice(kit.foreign_letters), 255 - rng.choice(kit.pictures).min(axis=2)])
    if rng.random() < 0.15:
        ring = cv2.circle(np.zeros((64, 64), np.uint8), (32, 32), 29, (255,), rng.choice([3, -1]), cv2.LINE_AA)
        return cv2.absdiff(ring, np.pad(resize(sign, 30, 40), ((12, 12), (17, 17))))
    return sign


def _column(deck: Deck, rng: Random) -> tuple[Pixels, float, float]:
    """A joker's index, and the heights in it that stand in for a rank and a suit."""
    width = round(min(rng.uniform(10, 30), deck.index_x * 1.5))
    if deck.joker_mark == "star":
        size = min(rng.uniform(20, 48), deck.index_x * 1.9)
        return resize(_emblem(deck, rng), size, size * rng.uniform(1, 1.25)), size / 2, size * 1.7
    if deck.joker_mark == "sign":
        size, is_starred = rng.uniform(22, 52), rng.random() < 0.3
        # Only the star tells such a J from a jack's.
        sign = deck.ranks["J"] if is_starred and rng.random() < 0.6 else _sign(deck, rng)
        sign = resize(sign, min(size * rng.uniform(0.5, 1), deck.index_x * 1.8), size)
        if is_starred:
            star = resize(drawings.star(rng), sign.shape[1], sign.shape[1])
            sign = np.vstack([np.pad(sign, ((0, rng.randint(3, 10)), (0, 0))), star])
        return sign, size / 2, size * 1.6
    if deck.joker_mark == "sideways":
        turned = np.rot90(_lettered(deck, max(width, 15), rng), rng.choice([1, -1, -1]))
        return np.ascontiguousarray(turned), turned.shape[0] * 0.18, turned.shape[0] * 0.56
    letters = rng.choice([deck.letters, rng.choice(deck.kit.joker_letters or [deck.letters])])
    signs = [_emblem(deck, rng)] if deck.joker_mark == "star_and_stacked" else []
    signs += [letters[letter] for letter in "JOKER"]
    gap = rng.choice([0, rng.randint(2, 7), rng.randint(2, 7), rng.randint(5, 12)])
    height = min(max(width * rng.uniform(0.8, 1.6), 12), 165 / len(signs) - gap)
    heights = [height * rng.choice([1, 1, rng.uniform(1.1, 1.6)]), *[height] * (len(signs) - 1)]
    lean = rng.uniform(-25, 25) if rng.random() < 0.12 else 0
    stacked = [_leaning(resize(sign, width, high), lean) for sign, high in zip(signs, heights, strict=True)]
    column = np.vstack([np.pad(sign, ((0, gap), (0, 0))) for sign in stacked])
    return column, (height + gap) * 0.8, (height + gap) * 2.6


def _leaning(sign: Pixels, degrees: float) -> Pixels:
    height, width = sign.shape
    return cv2.warpAffine(sign, cv2.getRotationMatrix2D((width / 2, height / 2), degrees, 1), (width, height))
