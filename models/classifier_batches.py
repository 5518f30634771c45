"""Cuts the classifier's crops from tiles, with the errors that the detector makes."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from random import Random

import numpy as np
import torch
from torch import Tensor

from daifugo.cards import SUITS, Card
from datasets.cards.ink import log_uniform
from datasets.scenes.composing import CardLabel, IndexLabel
from datasets.scenes.optics import decode
from datasets.scenes.tiles import TILE, Tile
from models.classifier import NO_SUIT
from models.detector_batches import relight
from vision.arrays import Floats, length, rightwards
from vision.nets.crops import Cropper
from vision.nets.outputs import FACE, JOKER_FACE, KINDS, NOTHING, STRANGE

BATCH = 128
_LEGIBLE = 0.6  # the share of a rank that must show. Under _HIDDEN it is nothing.
_HIDDEN = 0.35


@dataclass(frozen=True)
class Crop:
    pixels: Floats
    kind: int
    suit: int = NO_SUIT
    correction: tuple[float, ...] = (0, 0, 0, 0)


def tile_crops(tiles: Sequence[Tile], rng: Random, count: int) -> list[Crop]:
    crops: list[Crop] = []
    while len(crops) < count:
        tile = rng.choice(tiles)
        cropper = Cropper(relight(decode(tile.jpeg), rng))
        # Crowded tiles hold the smallest cards, and would otherwise outweigh the rest.
        indices = list(_index_crops(cropper, tile, rng))
        crops += rng.sample(indices, min(len(indices), 7))
        crops += [*_face_crops(cropper, tile, rng), *_false_indices(cropper, tile, rng)]
    return crops[:count]


def stack(crops: Sequence[Crop]) -> list[Tensor]:
    return [
        torch.from_numpy(np.stack([crop.pixels for crop in crops])).contiguous(memory_format=torch.channels_last),
        torch.tensor([crop.kind for crop in crops]),
        torch.tensor([crop.suit for crop in crops]),
        torch.tensor([crop.correction for crop in crops], dtype=torch.float32),
    ]


def noise(rng: Random, size: float) -> Floats:
    return np.array([rng.gauss(0, size), rng.gauss(0, size)])


def index_crop(cropper: Cropper, card: Card, middle: Floats, span: Floats, rng: Random) -> Crop:
    """The index as a detector with a shaky aim would cut it."""
    error = length(span) * rng.uniform(0.02, 0.13)
    seen_middle, seen_span = middle + noise(rng, error), span + noise(rng, error * 1.3)
    if card.is_joker:
        # A word or a star has no rank and suit to aim at, so the detector slides along it.
        seen_middle, seen_span = seen_middle + span * rng.uniform(-0.45, 0.55), seen_span * log_uniform(rng, 0.7, 1.4)
    to_crop = np.array([rightwards(seen_span), seen_span]) / length(seen_span) ** 2
    correction = (*(to_crop @ (middle - seen_middle)), *(to_crop @ (span - seen_span)))
    suit = SUITS.index(card.suit) if card.suit else NO_SUIT
    return Crop(cropper.index(seen_middle, seen_span), KINDS.index(card.rank), suit, correction)


def _index_crops(cropper: Cropper, tile: Tile, rng: Random) -> Iterator[Crop]:
    for label in tile.cards:
        for index in label.indices:
            # A smaller B would teach it that a blurred 8 is strange.
            if label.card and index.rank_seen >= _LEGIBLE and length(index.span) >= (10 if index.strange else 5.5):
                crop = index_crop(cropper, label.card, index.middle, index.span, rng)
                yield replace(crop, kind=STRANGE) if index.strange else crop


def _face_crops(cropper: Cropper, tile: Tile, rng: Random) -> Iterator[Crop]:
    for label in tile.cards:
        joker = label.card is not None and label.card.is_joker
        if label.seen >= 0.7 and rng.random() < (0.25 if label.card and not joker else 0.8):
            error, side = length(label.down) * rng.uniform(0.02, 0.1), rng.choice([1, -1])
            axes = (part + noise(rng, error) for part in (label.center, label.across * side, label.down * side))
            yield Crop(cropper.face(*axes), JOKER_FACE if joker else FACE if label.card else NOTHING)
    center, down = _anywhere(rng), _any_direction(rng) * log_uniform(rng, 20, 70)
    faces = [label for label in tile.cards if label.card and label.seen > 0.4]
    if rng.random() < 0.35 and all(length(label.center - center) > length(down) * 0.7 for label in faces):
        yield Crop(cropper.face(center, rightwards(down) * rng.uniform(0.55, 0.85), down), NOTHING)


def _anywhere(rng: Random) -> Floats:
    return np.array([rng.uniform(0, TILE), rng.uniform(0, TILE)])


def _any_direction(rng: Random) -> Floats:
    angle = rng.uniform(0, math.tau)
    return np.array([math.cos(angle), math.sin(angle)])


def _false_indices(cropper: Cropper, tile: Tile, rng: Random) -> Iterator[Crop]:
    for _ in range(2):
        if tile.cards and rng.random() < 0.85:
            middle, span = _near_miss(rng.choice(tile.cards), rng)
        else:
            middle, span = _anywhere(rng), _any_direction(rng) * log_uniform(rng, 6, 30)
        if middle.min() > 0 and middle.max() < TILE and is_nothing(tile, middle, span):
            yield Crop(cropper.index(middle, span), NOTHING)


def _near_miss(label: CardLabel, rng: Random) -> tuple[Floats, Floats]:
    kind = rng.random()
    if label.indices and kind < 0.45:
        index = rng.choice(label.indices)
        if index.rank_seen < _HIDDEN:
            return index.middle, index.span
        # A 6 with some other pip taken for its suit would be read as a 9.
        span = (-index.span if kind < 0.15 else _any_direction(rng) * length(index.span)) * rng.uniform(0.8, 1.4)
        return index.middle + (span - index.span) / 2 * rng.choice([1, 1, 0, -1]), span
    middle = label.center + label.across * rng.uniform(-1, 1) + label.down * rng.uniform(-1, 1)
    down = label.down * rng.choice([1, -1]) if kind < 0.85 else _any_direction(rng) * length(label.down)
    return middle, down * log_uniform(rng, 0.15, 0.6)


def is_nothing(tile: Tile, middle: Floats, span: Floats) -> bool:
    """Whether a crop is so far from every index that shows that it cannot stand for one."""

    def resembles(index: IndexLabel, card: Card | None) -> bool:
        size, reach = length(index.span), 1.1 if card and card.is_joker else 0.6
        return length(index.middle - middle) < size * reach and length(index.span - span) < size * 0.85

    return not any(resembles(i, one.card) for one in tile.cards for i in one.indices if i.rank_seen >= _HIDDEN)
