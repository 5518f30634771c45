"""Small labelled scenes to train on."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from random import Random

import cv2

from daifugo.cards import DECK, JOKER
from datasets.cards.decks import CARD_HEIGHT
from datasets.cards.faces import Face, print_back, print_face
from datasets.cards.ink import log_uniform, resize
from datasets.cards.kits import Kit
from datasets.cards.novelty import any_deck
from datasets.cards.other_games import print_other_game
from datasets.cards.wear import handled
from datasets.scenes import layouts
from datasets.scenes.composing import CardLabel, IndexLabel, camera_view, lay_cards
from datasets.scenes.distractions import lay_keyboard, scatter_objects, speckle, weave_pattern
from datasets.scenes.layouts import Place
from datasets.scenes.mishaps import spoiled
from datasets.scenes.optics import decode, photograph
from datasets.scenes.tables import add_clutter, table_top
from datasets.vectors import length
from vision.arrays import Pixels
from vision.nets.outputs import PADDING

TILE = 208


@dataclass(frozen=True)
class Tile:
    jpeg: bytes
    cards: list[CardLabel]


def tiles(kit: Kit, seed: int, count: int, photos: Sequence[Pixels] = ()) -> Iterator[Tile]:
    """The same tiles for the same seed. `photos` are card-free pictures to use as table tops."""
    rng = Random(seed)
    # Printing is the slow part, so each card lies in a few tiles before it is replaced.
    pool = [face for _ in range(16) for face in _some_faces(kit, rng)]
    for number in range(count):
        if number % 3 == 2:
            pool = pool[4:] + _some_faces(kit, rng)
        yield _tile(pool, rng, photos)


def hard_tiles(kit: Kit, seed: int, count: int, photos: Sequence[Pixels] = ()) -> Iterator[Tile]:
    """Tiles of what fools a reader: distractions, steep views, close-ups and packs of one design."""
    rng = Random(f"hard {seed}")
    for number in range(count):
        if number % 6 == 0:
            pack = _pack(kit, rng)
        yield _hard_tile(pack, kit, rng, photos)


def _pack(kit: Kit, rng: Random) -> list[Face]:
    """Cards of one design: mostly faces of ours, but sometimes many backs, or those of another game."""
    deck, kind = replace(any_deck(kit, rng), four_indices=rng.random() < 0.4), rng.random()
    if kind < 0.13:
        return [print_other_game(any_deck(kit, rng) if at % 4 == 3 else deck, rng) for at in range(8)]
    backs = [print_back(deck)] * (7 if kind < 0.25 else 1)
    return backs + [handled(print_face(deck, card), rng) for card in [JOKER, *rng.sample(DECK, 10 - len(backs))]]


def fan_tiles(kit: Kit, seed: int, count: int, photos: Sequence[Pixels] = ()) -> Iterator[Tile]:
    """Hands fanned so tightly that each card shows little but its index, and some not all of that."""
    rng = Random(f"fan {seed}")
    for number in range(count):
        if number % 3 == 0:
            deck = replace(any_deck(kit, rng), index_place="corner")
            cards = [*rng.sample(DECK, 7), *rng.sample([card for card in DECK if card.rank in "JQ"], 1), JOKER]
            pack = [handled(print_face(deck, card), rng) for card in cards]
        corner = complex(deck.index_x - deck.width / 2, (deck.rank_y + deck.suit_y - CARD_HEIGHT) / 2) / CARD_HEIGHT
        step = (deck.index_x + deck.ranks["8"].shape[1] / 2) / CARD_HEIGHT * rng.uniform(0.95, 1.4)
        places = layouts.held_fan(rng, rng.randint(6, len(pack)), step, corner)
        card_height = log_uniform(rng, 9, 24) * CARD_HEIGHT / (deck.suit_y - deck.rank_y)
        turn, tilt, towards = rng.uniform(0, math.tau), rng.uniform(0, 0.7), rng.uniform(0, math.tau)
        image = table_top(rng, TILE, TILE, photos)
        view = camera_view((TILE / 2, TILE / 2), card_height, turn, tilt, towards)
        labels = lay_cards(image, rng.sample(pack, len(places)), places, view, rng)
        yield Tile(photograph(image, rng, card_height * 0.07), [one for one in labels if one.seen or one.indices])


def far_tiles(kit: Kit, seed: int, count: int, photos: Sequence[Pixels] = ()) -> Iterator[Tile]:
    """Whole tables as the reader's first, coarse pass sees them, with cards too small to read."""
    rng = Random(f"far {seed}")
    pool = [face for _ in range(16) for face in _some_faces(kit, rng)]
    for number in range(count):
        if number % 6 == 0:
            pool = pool[4:] + _some_faces(kit, rng)
        yield _far_tile(pool, kit, rng, photos)


def _far_tile(pool: list[Face], kit: Kit, rng: Random, photos: Sequence[Pixels]) -> Tile:
    side = 2 * TILE  # and then shrunk, as the reader shrinks a picture
    image = _busy_table(rng, side, kit, photos)
    scatter_objects(image, rng, rng.choice([0, 0, 2, 6]), kit, photos)
    card_height, places = log_uniform(rng, 16, 130), []
    for _ in range(rng.choice([0, 1, 1, 2, 2, 3, 4])):
        x, y = (rng.uniform(-0.42, 0.42) * side / card_height for _ in range(2))
        group = _places(rng, rng.uniform(1, 4)) if rng.random() < 0.75 else layouts.scatter(rng, 1, 0)
        places += [replace(place, x=place.x + x, y=place.y + y) for place in group]
    turn, towards = rng.uniform(0, math.tau), rng.uniform(0, math.tau)
    tilt, distance = rng.choice([0, rng.uniform(0.3, 1.1)]), rng.uniform(1.5, 4) * side / card_height
    view = camera_view((TILE, TILE), card_height, turn, tilt, towards, distance)
    labels = lay_cards(image, rng.choices(pool, k=len(places)), places, view, rng, int(rng.random() < 0.2))
    halved = [
        replace(
            one, center=one.center / 2 - 0.25, across=one.across / 2, down=one.down / 2, indices=_halved(one.indices)
        )
        for one in labels
        if one.seen or one.indices
    ]
    return Tile(photograph(resize(image, TILE, TILE), rng, 4), halved)


def _halved(indices: list[IndexLabel]) -> list[IndexLabel]:
    return [replace(index, middle=index.middle / 2 - 0.25, span=index.span / 2) for index in indices]


def _busy_table(rng: Random, side: int, kit: Kit, photos: Sequence[Pixels]) -> Pixels:
    image, kind = table_top(rng, side, side, photos), rng.random()
    if kind < 0.27:
        weave_pattern(image, rng, kit)
    elif kind < 0.42:
        speckle(image, rng)
    elif kind < 0.47:
        lay_keyboard(image, rng)
    return image


def _filled_tile(face: Face, rng: Random, photos: Sequence[Pixels]) -> Tile:
    """A picture that one card fills, in the grey with which the reader pads it."""
    image, height, wide = table_top(rng, TILE, TILE, photos), rng.uniform(50, 150), rng.uniform(0.9, 1.5)
    view = camera_view((0, 0), height, rng.gauss(0, 0.03)) * [[wide], [1], [1]]
    view[:2, 2] = TILE / 2
    [label] = lay_cards(image, [face], [Place(0, 0)], view, rng)
    x, y = (round(TILE / 2 - length(half) * rng.uniform(0.98, 1.15)) for half in (label.across, label.down))
    picture = decode(photograph(image, rng, height * 0.1, harsh=0.5))[y:-y, x:-x]
    padded = cv2.copyMakeBorder(picture, y, y, x, x, cv2.BORDER_CONSTANT, value=PADDING)
    return Tile(cv2.imencode(".jpg", padded)[1].tobytes(), [label])


def _hard_tile(pack: list[Face], kit: Kit, rng: Random, photos: Sequence[Pixels]) -> Tile:
    if rng.random() < 0.06:
        return _filled_tile(rng.choice(pack[:3]), rng, photos)
    image = _busy_table(rng, TILE, kit, photos)
    kind = rng.random()
    if kind < 0.45:
        scatter_objects(image, rng, rng.randint(1, 7), kit, photos)
    card_height, tilt = log_uniform(rng, 50, 170), rng.uniform(0, 0.8)
    places = _places(rng, TILE / card_height)[: len(pack)]
    if kind < 0.35:
        places = rng.sample(places, rng.randint(0, 2))
    elif kind < 0.68:
        tilt = rng.uniform(0.8, 1.25)
    elif kind < 0.78:
        card_height, places = log_uniform(rng, 220, 900), layouts.scatter(rng, 1, 0.3)
        pack = [face for face in pack if not face.card or face.card.rank in "AJQKX"] if kind < 0.75 else pack
    else:
        places = layouts.row(rng, min(len(pack), int(TILE / card_height * 4)), rng.uniform(0.12, 0.3))
    distance = rng.uniform(1.6, 5) * max(1, TILE / card_height / 2)
    view = camera_view(
        (TILE / 2, TILE / 2), card_height, rng.uniform(0, math.tau), tilt, rng.uniform(0, math.tau), distance
    )
    labels = lay_cards(image, rng.sample(pack, len(places)), places, view, rng, int(rng.random() < 0.1))
    in_view, detail = [label for label in labels if label.seen or label.indices], min(card_height * 0.1, 15)
    return Tile(photograph(spoiled(image, rng, detail), rng, detail, harsh=0.8), in_view)


def _some_faces(kit: Kit, rng: Random) -> list[Face]:
    deck = any_deck(kit, rng)
    faces = [print_face(deck, card) for card in rng.sample(DECK, 3)]
    kind = rng.random()
    last = print_back(deck) if kind < 0.25 else print_other_game(deck, rng) if kind < 0.33 else print_face(deck, JOKER)
    return [handled(face, rng) for face in (*faces, last)]


def _tile(pool: list[Face], rng: Random, photos: Sequence[Pixels]) -> Tile:
    image = table_top(rng, TILE, TILE, photos)
    empty = rng.random() < 0.05
    if empty or rng.random() < 0.35:
        add_clutter(image, rng, rng.randrange(20))
    card_height = log_uniform(rng, 46, 200) if rng.random() < 0.95 else rng.uniform(200, 480)
    places = [] if empty else _places(rng, TILE / card_height)
    turn = rng.uniform(0, math.tau) if rng.random() < 0.6 else rng.randrange(4) * math.pi / 2 + rng.gauss(0, 0.1)
    tilt = rng.uniform(0.3, 1.05) if rng.random() < 0.55 else 0
    center = TILE * rng.uniform(0.35, 0.65), TILE * rng.uniform(0.35, 0.65)
    distance = rng.uniform(2.5, 8) * max(1, TILE / card_height / 2)
    view = camera_view(center, card_height, turn, tilt, rng.uniform(0, math.tau), distance)
    hands = int(rng.random() < (0.4 if empty else 0.15))
    labels = lay_cards(image, rng.sample(pool, len(places)), places, view, rng, hands)
    in_view = [label for label in labels if label.seen or label.indices]
    return Tile(photograph(spoiled(image, rng, card_height * 0.1), rng, card_height * 0.1), in_view)


def _places(rng: Random, room: float) -> list[Place]:
    """A layout that fills a tile `room` card heights wide, with its indices mostly in view."""
    kind = rng.random()
    if kind < 0.36:
        return layouts.scatter(rng, rng.randint(2, 3 + int(room * 1.8)), room * 0.5 + 0.1)
    step = rng.uniform(0.11, 0.42) if kind < 0.8 else rng.uniform(0.62, 0.95)
    count = rng.randint(2, min(13, int(room / step) + 2))
    if kind < 0.54:
        places = layouts.fan(rng, count, step * 0.8, count * rng.uniform(0.05, 0.22))
    else:
        slope = rng.uniform(-0.8, 0.8) if step < 0.5 and rng.random() < 0.2 else 0
        places = [replace(p, y=p.y + p.x * slope) for p in layouts.row(rng, count, step, rng.uniform(0.5, 3))]
    lift = rng.uniform(0.1, 0.4) if room < 1.5 else 0
    places = [replace(place, x=place.x + lift / 2, y=place.y + lift) for place in places]
    if room > 2:
        others = layouts.row(rng, rng.randint(1, 4), rng.choice([0.25, 0.8]))
        above, below = -0.55, rng.uniform(0.5, 0.75)
        places = [replace(p, y=p.y + above) for p in places] + [replace(p, y=p.y + below) for p in others]
    return places
