"""Cuts the classifier's crops from tiles, with the errors that the detector makes."""

import cmath
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from random import Random

import torch
from torch import Tensor

from daifugo.cards import SUITS, Card
from datasets.cards.ink import log_uniform
from datasets.scenes.composing import CardLabel, IndexLabel
from datasets.scenes.optics import decode
from datasets.scenes.tiles import TILE, Tile
from datasets.vectors import length
from models.classifier import NO_SUIT
from models.detector_batches import relight
from models.distortions import redrawn, with_rank_spoiled
from vision.arrays import Pixels
from vision.nets.crops import CROP_HEIGHT, CROP_WIDTH, INDEX_SPAN, Cropper, normalised
from vision.nets.outputs import BLANK, FACE, JOKER_FACE, KINDS, NOTHING, STRANGE
from vision.plane import Axes, as_complex, rightwards

BATCH = 128
_LEGIBLE = 0.55  # the share of a rank that must show. Under _HIDDEN it is nothing.
_HIDDEN = 0.35
_LEGIBLE_IF_STRANGE = 0.9  # half an H is a stem, and would teach it to doubt a J
_SPOILED = 0.025  # the share of ranks that are blotted out, and must then be called strange
_MIRRORED = 0.02  # likewise in mirror image, where a 3 would otherwise pass for an 8, and a 10 for a Q
_CROP_MIDDLE = complex(CROP_WIDTH - 1, CROP_HEIGHT - 1) / 2
_LEAST_SPAN = {"plain": 4.5, "blank": 6, "strange": 10}  # a smaller B would teach it that a blurred 8 is strange


@dataclass(frozen=True)
class Crop:
    pixels: Pixels
    kind: int
    suit: int = NO_SUIT
    correction: tuple[float, ...] = (0, 0, 0, 0)


def tile_crops(tiles: Sequence[Tile], rng: Random, count: int) -> list[Crop]:
    crops: list[Crop] = []
    while len(crops) < count:
        tile = rng.choice(tiles)
        cropper = Cropper(relight(decode(tile.jpeg), rng))
        # Crowded tiles hold the smallest cards, and would otherwise outweigh the rest.
        indices = [one for one in _legible(tile) if rng.random() < _share(*one)]
        crops += [_labelled_crop(cropper, *one, rng) for one in rng.sample(indices, min(len(indices), 8))]
        crops += [*_face_crops(cropper, tile, rng), *_false_indices(cropper, tile, rng)]
    return crops[:count]


def varied(crops: Sequence[Crop], rng: Random) -> list[Crop]:
    return [replace(crop, pixels=redrawn(crop.pixels, rng)) if rng.random() < 0.5 else crop for crop in crops]


def stack(crops: Sequence[Crop]) -> list[Tensor]:
    return [
        torch.from_numpy(normalised([crop.pixels for crop in crops])).contiguous(memory_format=torch.channels_last),
        torch.tensor([crop.kind for crop in crops]),
        torch.tensor([crop.suit for crop in crops]),
        torch.tensor([crop.correction for crop in crops], dtype=torch.float32),
    ]


def noise(rng: Random, size: float) -> complex:
    return complex(rng.gauss(0, size), rng.gauss(0, size))


def index_crop(cropper: Cropper, card: Card, middle: complex, span: complex, rng: Random) -> Crop:
    """The index as a detector with a shaky aim would cut it, and often narrower or wider than it was printed."""
    error = abs(span) * rng.uniform(0.02, 0.13)
    seen_middle, seen_span = middle + noise(rng, error), span + noise(rng, error * 1.3)
    if card.is_joker:
        # A word or a star has no rank and suit to aim at, so the detector slides along it.
        seen_middle, seen_span = seen_middle + span * rng.uniform(-0.45, 0.55), seen_span * log_uniform(rng, 0.7, 1.4)
    across = rightwards(seen_span) * (log_uniform(rng, 0.8, 1.35) if rng.random() < 0.4 else 1)
    is_clear = card.suit and abs(span) > _LEAST_SPAN["strange"]
    is_mirrored = is_clear and card.rank not in "A8" and rng.random() < _MIRRORED
    across = -across if is_mirrored else across
    frame = Axes(0, across, seen_span)
    correction = *frame.locate(middle - seen_middle), *frame.locate(span - seen_span)
    pixels = cropper.index(seen_middle, seen_span, across)
    suit = SUITS.index(card.suit) if card.suit else NO_SUIT
    if is_clear and rng.random() < _SPOILED:
        rank = complex(*frame.locate(middle - span / 2 - seen_middle)) * INDEX_SPAN + _CROP_MIDDLE
        return Crop(with_rank_spoiled(pixels, rank, rng), STRANGE, suit, correction)
    return Crop(pixels, STRANGE if is_mirrored else KINDS.index(card.rank), suit, correction)


def _legible(tile: Tile) -> Iterator[tuple[Card, IndexLabel]]:
    for label in tile.cards:
        for index in label.indices:
            least = _LEGIBLE_IF_STRANGE if index.kind == "strange" else _LEGIBLE
            if label.card and index.rank_seen >= least and length(index.span) >= _LEAST_SPAN[index.kind]:
                yield label.card, index


def _share(card: Card, index: IndexLabel) -> float:
    """Tiles have more jokers and tiny cards than tables do. All of them would teach it to doubt jacks and suits."""
    return min(1, length(index.span) / 10) ** 2 * (0.5 if card.is_joker else 1)


def _labelled_crop(cropper: Cropper, card: Card, index: IndexLabel, rng: Random) -> Crop:
    crop = index_crop(cropper, card, as_complex(index.middle), as_complex(index.span), rng)
    if index.kind == "blank":
        return replace(crop, kind=BLANK, suit=NO_SUIT)
    return replace(crop, kind=STRANGE) if index.kind == "strange" else crop


def _face_crops(cropper: Cropper, tile: Tile, rng: Random) -> Iterator[Crop]:
    for label in tile.cards:
        joker = label.card is not None and label.card.is_joker
        is_common = label.card and not joker and all(index.kind == "plain" for index in label.indices)
        if label.seen >= 0.65 and rng.random() < (0.22 if is_common else 0.8):
            error, side = length(label.down) * rng.uniform(0.02, 0.1), rng.choice([1, -1])
            axes = (
                as_complex(part) + noise(rng, error) for part in (label.center, label.across * side, label.down * side)
            )
            yield Crop(cropper.face(Axes(*axes)), JOKER_FACE if joker else FACE if label.card else NOTHING)
    center, down = _anywhere(rng), _any_direction(rng) * log_uniform(rng, 20, 70)
    faces = [label for label in tile.cards if label.card and label.seen > 0.4]
    if rng.random() < 0.35 and all(abs(as_complex(label.center) - center) > abs(down) * 0.7 for label in faces):
        yield Crop(cropper.face(Axes(center, rightwards(down) * rng.uniform(0.55, 0.85), down)), NOTHING)


def _anywhere(rng: Random) -> complex:
    return complex(rng.uniform(0, TILE), rng.uniform(0, TILE))


def _any_direction(rng: Random) -> complex:
    return cmath.rect(1, rng.uniform(0, math.tau))


def _false_indices(cropper: Cropper, tile: Tile, rng: Random) -> Iterator[Crop]:
    if tile.cards and rng.random() < 0.9:
        middle, span = _near_miss(rng.choice(tile.cards), rng)
    else:
        middle, span = _anywhere(rng), _any_direction(rng) * log_uniform(rng, 6, 30)
    if 0 < middle.real < TILE and 0 < middle.imag < TILE and is_nothing(tile, middle, span):
        yield Crop(cropper.index(middle, span), NOTHING)


def _near_miss(label: CardLabel, rng: Random) -> tuple[complex, complex]:
    kind = rng.random()
    if label.indices and kind < 0.45:
        index = rng.choice(label.indices)
        middle, true = as_complex(index.middle), as_complex(index.span)
        if index.rank_seen < _HIDDEN:
            return middle, true
        # A 6 with some other pip taken for its suit would be read as a 9.
        span = (-true if kind < 0.15 else _any_direction(rng) * abs(true)) * rng.uniform(0.8, 1.4)
        return middle + (span - true) / 2 * rng.choice([1, 1, 0, -1]), span
    card = axes_of(label)
    down = card.down * (rng.choice([1, -1]) if kind < 0.85 else _any_direction(rng))
    return card.at(rng.uniform(-1, 1), rng.uniform(-1, 1)), down * log_uniform(rng, 0.15, 0.6)


def axes_of(label: CardLabel) -> Axes:
    return Axes(as_complex(label.center), as_complex(label.across), as_complex(label.down))


def is_nothing(tile: Tile, middle: complex, span: complex) -> bool:
    """Whether a crop is so far from every index that shows that it cannot stand for one."""

    def resembles(index: IndexLabel, card: Card | None) -> bool:
        size, reach = length(index.span), 1.1 if card and card.is_joker else 0.6
        return (
            abs(as_complex(index.middle) - middle) < size * reach and abs(as_complex(index.span) - span) < size * 0.85
        )

    return not any(resembles(i, one.card) for one in tile.cards for i in one.indices if i.rank_seen >= _HIDDEN)
