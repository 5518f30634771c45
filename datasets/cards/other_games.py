"""Cards of other games, which must be neither read nor asked about."""

import math
from random import Random

import cv2
import numpy as np

from datasets.cards.decks import CARD_HEIGHT, Deck
from datasets.cards.faces import Face
from datasets.cards.ink import Colour, Path, any_colour, arc, blend, fill, flat, resize, stamp, trim
from datasets.cards.printing import blank_marks, print_lines, scenery, stamp_both_ends, word
from vision.arrays import Pixels


def print_other_game(deck: Deck, rng: Random) -> Face:
    """A card of shapes, words or numbers, or a painted one, on the deck's paper."""
    image, kind = flat(deck.width, CARD_HEIGHT, deck.paper), rng.random()
    if kind < 0.4:
        _print_painting(image, deck, rng)
    elif kind < 0.52:
        _print_number(image, deck, rng)
    elif kind < 0.9:
        _print_shapes(image, rng)
    else:
        print_lines(image, deck, rng.uniform(40, 160), rng.randint(0, 6), rng.uniform(9, 26), rng)
    return Face(None, image, blank_marks(deck) if kind >= 0.52 else [], other_game=True)


def _print_painting(image: Pixels, deck: Deck, rng: Random) -> None:
    """A tarot or trading card: a scene that fills its frame, over a caption."""
    border = rng.randint(6, 20)
    bottom = CARD_HEIGHT - border - rng.choice([0, rng.randint(22, 40), rng.randint(22, 40), rng.randint(90, 150)])
    if rng.random() < 0.25:
        image[:] = any_colour(rng)
    image[border:bottom, border:-border] = scenery(deck, deck.width - 2 * border, bottom - border, rng)
    for corner in (bottom, CARD_HEIGHT - border):
        cv2.rectangle(image, (border, border), (deck.width - border, corner), (30, 30, 30), rng.randint(1, 2))
    print_lines(image, deck, bottom + 14, min(5, (CARD_HEIGHT - border - bottom) // 22), rng.uniform(9, 15), rng)


def _print_number(image: Pixels, deck: Deck, rng: Random) -> None:
    """A large number on a coloured ground, and again in the corners."""
    ink, border, digit = any_colour(rng, 0, 230), rng.randint(6, 18), rng.choice("0123456789")
    image[border:-border, border:-border] = ink
    if rng.random() < 0.7:
        cv2.ellipse(image, (deck.width // 2, CARD_HEIGHT // 2), (80, 135), rng.uniform(0, 30), 0, 360, deck.paper, -1)
    else:
        ink = deck.paper
    stamp(image, word(deck, digit, rng.uniform(70, 140)), deck.width / 2, CARD_HEIGHT / 2, ink)
    stamp_both_ends(image, word(deck, digit, rng.uniform(28, 48)), border + 26, border + 34, deck.paper)


def _print_shapes(image: Pixels, rng: Random) -> None:
    count, mask = rng.choice([1, 1, 1, 2, 3]), _shape(rng)
    ink: Colour = rng.choice([(30, 30, 30), any_colour(rng, 0, 230), any_colour(rng, 0, 230)])
    width = rng.uniform(70, 190)
    height = min(width * rng.uniform(0.5, 1.5), 270 / count)
    for at in range(count):
        y = CARD_HEIGHT / 2 + (at - (count - 1) / 2) * height * 1.15
        stamp(image, resize(mask, width, height), image.shape[1] / 2, y, ink)


def _shape(rng: Random) -> Pixels:
    """A polygon, an oval, a cross or a squiggle: solid, outlined or striped."""
    sides, wave = rng.choice([3, 4, 4, 5, 6, 40, 40, 40]), rng.choice([0, 0, 0, 0.3])
    lobes, start = rng.randint(2, 6), math.pi / sides + math.pi / 2
    angles = np.linspace(start, start + math.tau, sides, endpoint=False)
    radii = 0.36 * (1 + wave * np.sin(angles * lobes))
    path: Path = list(zip(0.5 + radii * np.cos(angles), 0.5 + radii * np.sin(angles), strict=True))
    mask = np.zeros((128, 128), np.uint8)
    fill(mask, rng.choice([path, path, path, arc(0.5, 0.5, 0.45, 0.45, 0, 360, 0.5)]), (255, 255, 255))
    if rng.random() < 0.1:
        mask[:] = 0
        mask[48:80, 8:120] = mask[8:120, 48:80] = 255
    if rng.random() < 0.5:
        stripes = np.zeros_like(mask)
        stripes[:, :: rng.randint(4, 9)] = rng.choice([0, 255])
        blend(mask, stripes, cv2.erode(mask, np.ones((rng.randint(6, 18),) * 2, np.uint8)))
    return trim(mask)
