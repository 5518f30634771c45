"""Whole pictures of one play, with the cards that a reader should find, in order."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import Literal

from daifugo import DECK, Card
from datasets.cards.decks import CARD_HEIGHT, Deck, design_deck
from datasets.cards.faces import Face, print_face
from datasets.cards.kits import Kit
from datasets.scenes import layouts
from datasets.scenes.composing import CardLabel, camera_view, lay_cards
from datasets.scenes.layouts import Place
from datasets.scenes.optics import decode, photograph
from datasets.scenes.tables import table_top
from vision.arrays import Pixels

WIDTH, HEIGHT = 1280, 720
Layout = Literal["apart", "overlapping", "fan"]
LAYOUTS: tuple[Layout, ...] = ("apart", "overlapping", "fan")


@dataclass(frozen=True)
class RowScene:
    image: Pixels
    cards: tuple[Card, ...]
    layout: Layout
    labels: list[CardLabel]


def random_row(kit: Kit, seed: int, count: int) -> RowScene:
    """`count` cards from one shuffled deck of a new design."""
    rng = Random(f"row {seed}")
    deck, cards, layout = design_deck(kit, rng), rng.sample(DECK, count), rng.choice(LAYOUTS)
    if layout != "apart" and deck.joker_mark in ("across", "none"):
        # Covered up to a corner that has no index, a joker is a blank strip that nobody could name.
        deck = replace(deck, joker_mark="stacked")
    return row_scene(deck, cards, layout, rng)


def row_scene(deck: Deck, cards: Sequence[Card], layout: Layout, rng: Random) -> RowScene:
    return faces_in_a_row(deck, [print_face(deck, card) for card in cards], layout, rng)


def faces_in_a_row(deck: Deck, faces: Sequence[Face], layout: Layout, rng: Random) -> RowScene:
    """Half the cards are upside down, and the camera is a little turned and tilted."""
    places = _places(deck, len(faces), layout, rng)
    places = [replace(place, angle=place.angle + rng.choice([0, math.pi])) for place in places]
    turn, tilt = rng.uniform(-0.15, 0.15), rng.uniform(0, 0.6)
    width, depth = places[-1].x - places[0].x + 1.25, 2 * max(abs(place.y) for place in places) + 1.3
    fit = min(WIDTH / width, HEIGHT / (depth + width * abs(turn)))
    card_height = min(fit * rng.uniform(0.85, 0.97), rng.uniform(150, 380))
    view = camera_view((WIDTH / 2, HEIGHT / 2), card_height, turn, tilt, distance=max(6, width * 1.2))
    image = table_top(rng, WIDTH, HEIGHT)
    labels = lay_cards(image, faces, places, view, rng)
    cards = tuple(face.card for face in faces if face.card)
    return RowScene(decode(photograph(image, rng, card_height * 0.1, harsh=0.5)), cards, layout, labels)


def lesson_picture(deck: Deck, cards: Sequence[Card], rng: Random) -> Pixels:
    """As "Teach my deck" asks for them: apart, and in rows of up to seven."""
    rows = [cards[at : at + 7] for at in range(0, len(cards), 7)]
    places = [
        replace(place, y=place.y + (number - (len(rows) - 1) / 2) * 1.3, angle=place.angle + rng.choice([0, math.pi]))
        for number, row in enumerate(rows)
        for place in layouts.row(rng, len(row), deck.width / CARD_HEIGHT * 1.17)
    ]
    view = camera_view((WIDTH / 2, HEIGHT / 2), 175, rng.uniform(-0.05, 0.05), rng.uniform(0, 0.35))
    image = table_top(rng, WIDTH, HEIGHT)
    lay_cards(image, [print_face(deck, card) for card in cards], places, view, rng)
    return decode(photograph(image, rng, 17, harsh=0.25))


def _places(deck: Deck, count: int, layout: Layout, rng: Random) -> list[Place]:
    card_width = deck.width / CARD_HEIGHT
    if layout == "apart":
        return layouts.row(rng, count, card_width * rng.uniform(1.02, 1.2))
    index_edge = (deck.index_x + max(rank.shape[1] for rank in deck.ranks.values()) / 2) / CARD_HEIGHT
    step = rng.uniform(index_edge + 0.02, card_width * 0.6)
    if layout == "overlapping":
        return layouts.row(rng, count, step)
    return layouts.fan(rng, count, step, min(1.7, count * rng.uniform(0.06, 0.16)))
