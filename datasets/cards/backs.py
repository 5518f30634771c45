"""Card backs. Their scrolls and medallions are what a reader most often takes for a face."""

from random import Random

import cv2
import numpy as np

from datasets.cards import drawings
from datasets.cards.decks import CARD_HEIGHT, Deck
from datasets.cards.ink import any_colour, blend, flat, resize, stamp
from datasets.cards.printing import paste, word
from vision.arrays import Pixels

_WIDTH, _HEIGHT = 200, 300


def print_back_art(image: Pixels, deck: Deck) -> None:
    rng = Random(deck.seed)
    if deck.kit.pictures and rng.random() < 0.65:
        art = _engraved(deck, rng)
    else:
        art = drawings.card_back(rng) if rng.random() < deck.kit.drawn else rng.choice(deck.kit.backs)
    border = rng.choice([0, rng.randint(8, 20), rng.randint(8, 24)])
    paste(image, art[..., rng.sample(range(3), 3)], border, border)
    if rng.random() < 0.15:
        name = word(deck, "".join(rng.choices("AJQKOER0238", k=rng.randint(3, 7))), rng.uniform(16, 34))
        stamp(image, name, deck.width / 2, CARD_HEIGHT * rng.uniform(0.3, 0.7), deck.paper)


def _engraved(deck: Deck, rng: Random) -> Pixels:
    """Line work in one ink, mirrored both ways, with medallions and a frame."""
    quarter = np.zeros((_HEIGHT // 2, _WIDTH // 2), np.uint8)
    for _ in range(rng.randint(1, 3)):
        size = rng.randint(16, 110)
        motif = cv2.Canny(resize(rng.choice(deck.kit.pictures + deck.kit.courts), size, size), 80, 200)
        quarter |= np.pad(motif.astype(np.uint8), ((0, _HEIGHT), (0, _WIDTH)), "symmetric")[
            : _HEIGHT // 2, : _WIDTH // 2
        ]
    half = np.hstack([quarter, quarter[:, ::-1]])
    radius, y = rng.randint(18, 60), rng.choice([_HEIGHT // 2, rng.randint(60, 95)])
    if rng.random() < 0.7:
        cv2.circle(half, (_WIDTH // 2, y), radius, (rng.choice([0, 0, 255]),), -1)
        cv2.circle(half, (_WIDTH // 2, y), radius, (255,), rng.randint(1, 5))
        emblem = rng.choice([*deck.pips.values(), 255 - rng.choice(deck.kit.pictures).min(axis=2)])
        patch = half[max(0, y - radius * 2 // 3) : y + radius * 2 // 3, 100 - radius * 2 // 3 : 100 + radius * 2 // 3]
        patch[:] = cv2.absdiff(patch, resize(emblem, patch.shape[1], radius * 2 // 3 * 2)[: len(patch)])
    lines = np.vstack([half, half[::-1, ::-1]])
    for inset in rng.sample(range(2, 26, 4), rng.randint(0, 3)):
        cv2.rectangle(lines, (inset, inset), (_WIDTH - inset, _HEIGHT - inset), (rng.choice([0, 255]),), 3)
    ink = rng.choice([(40, 35, rng.uniform(130, 220)), any_colour(rng, 10, 70), any_colour(rng, 10, 180)])
    ground, line = (ink, (255, 255, 255)) if rng.random() < 0.8 else ((255, 255, 255), ink)
    art = flat(_WIDTH, _HEIGHT, ground)
    blend(art, flat(_WIDTH, _HEIGHT, line), lines)
    return art
