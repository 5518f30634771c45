"""Turns tiles into the detector's pictures, the maps it should give, and each cell's weight.

Ultralytics' own loss cannot leave a cell out. We must: an index that is half covered, or of a
size that another level of the reader's pyramid will see better, is neither right nor wrong.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

import cv2
import numpy as np
import torch
from torch import Tensor

from datasets.scenes.composing import CardLabel, rotation
from datasets.scenes.optics import decode
from datasets.scenes.tiles import TILE, Tile
from datasets.vectors import corners, cross, doubled, length
from vision.arrays import Floats, Pixels
from vision.nets.outputs import CARD_UNIT, FACE_STRIDE, INDEX_STRIDE, PADDING, UNITS

SIDE = 192
SPANS = (5, 30)  # the sizes of index that the detector answers for, in pixels
FACE_HEIGHTS = (32, 150)
_AT_THE_EDGE = 0.15  # the share of pictures that show the tile's edge, and padding beyond it


@dataclass(frozen=True)
class _Target:
    vectors: Floats  # as in `vision.nets.outputs`, but the first is the middle itself
    weights: tuple[float, ...]  # of a pixel's error in each vector
    radius: float  # cells this near should fire
    required: bool


def detector_batch(tiles: Sequence[Tile], rng: Random) -> list[Tensor]:
    """Pictures, then wanted maps and weights for indices, then the same for faces, then the map of cards."""
    samples = [_sample(tile, rng) for tile in tiles]
    pictures, *maps = (torch.from_numpy(np.stack(part)) for part in zip(*samples, strict=True))
    return [pictures.permute(0, 3, 1, 2).div(255), *maps]


def _sample(tile: Tile, rng: Random) -> tuple[Floats, ...]:
    # Any quarter turn and a small shift, but never a mirror image: cards have none.
    turn = np.linalg.matrix_power(np.array([[0.0, -1], [1, 0]]), rng.randrange(4))
    slack = (TILE - SIDE) // 2
    if rng.random() < _AT_THE_EDGE:
        # The reader pads a picture, and turns a part of it to fit the cards, so its edge can cross a view any way.
        slack, turn = SIDE // 4, rng.choice([turn, rotation(rng.uniform(0, math.tau))[:2, :2]])
    nudge = np.array([rng.randint(-slack, slack), rng.randint(-slack, slack)])
    shift = (SIDE - 1) / 2 - turn @ np.full(2, (TILE - 1) / 2) + nudge
    matrix = np.c_[turn, shift]
    picture = cv2.warpAffine(relight(decode(tile.jpeg), rng), matrix, (SIDE, SIDE), borderValue=PADDING)
    indices = [target for card in tile.cards for target in _index_targets(card, turn, shift)]
    faces = [target for card in tile.cards for target in _face_targets(card, turn, shift)]
    return picture, *_maps(indices, INDEX_STRIDE), *_maps(faces, FACE_STRIDE), _cards(tile, matrix)


def relight(picture: Pixels, rng: Random) -> Pixels:
    """A new exposure and tint, so that a tile seen again is not the same picture."""
    tint = 0.22 if rng.random() < 0.15 else 0.08  # coloured felt can throw a camera's white balance far off
    gains = np.array([rng.uniform(1 - tint, 1 + tint) for _ in range(3)]) * rng.uniform(0.75, 1.25)
    curve = np.linspace(0, 1, 256)[:, None] ** rng.uniform(0.75, 1.35) * gains * 255
    return cv2.LUT(picture, curve.clip(0, 255).astype(np.uint8)[None])


def _index_targets(card: CardLabel, turn: Floats, shift: Floats) -> list[_Target]:
    targets = []
    for index in card.indices:
        span, half_height = length(index.span), length(card.down)
        size = min(span, max(half_height * 0.4, span / 1.6))  # a giant index is wanted wherever its card's face is
        if index.rank_seen < 0.4 or span < SPANS[0] * 0.65 or size > SPANS[1] * 1.4:
            continue
        side = -1 if index.turned else 1
        vectors = [index.middle, index.span, card.center - index.middle, card.across * side, card.down * side]
        moved = np.array(vectors) @ turn.T
        moved[0] += shift
        inside = span * 0.5 < moved[0].min() and moved[0].max() < SIDE - span * 0.5
        clear = index.rank_seen >= 0.8 and index.suit_seen >= 0.5 and inside
        weights = (1.5 / span, 1.5 / span, 1.2 / half_height, 0.6 / half_height, 0.8 / half_height)
        targets.append(_Target(moved, weights, max(6, span * 0.4), clear and span >= SPANS[0] and size <= SPANS[1]))
    return targets


def _face_targets(card: CardLabel, turn: Floats, shift: Floats) -> list[_Target]:
    height = 2 * length(card.down)
    if not card.is_face_up or card.seen < 0.4 or not FACE_HEIGHTS[0] * 0.6 < height < FACE_HEIGHTS[1] * 1.3:
        return []
    none = np.zeros(2)
    vectors = np.array([turn @ card.center + shift, none, none, doubled(turn @ card.across), doubled(turn @ card.down)])
    required = card.seen >= 0.75 and FACE_HEIGHTS[0] <= height <= FACE_HEIGHTS[1]
    return [_Target(vectors, (3 / height, 0, 0, 1.5 / height, 1.5 / height), max(12, height * 0.14), required)]


def _cards(tile: Tile, matrix: Floats) -> Floats:
    """See `models.detector.cards_loss`. A cell that a card only grazes does not count."""
    drawn = np.zeros((TILE, TILE), np.float32)
    for card in tile.cards:
        height = 2 * math.sqrt(abs(cross(card.across, card.down)) / 0.68)  # as if seen from straight above
        outline = corners(card.center, card.across, card.down)
        cv2.fillConvexPoly(drawn, outline.round().astype(np.int32), (height if card.is_face_up else 0,))
    sizes = cv2.warpAffine(drawn, matrix, (SIDE, SIDE), flags=cv2.INTER_NEAREST)
    cells = (SIDE // FACE_STRIDE,) * 2
    covered = cv2.resize((sizes > 0).astype(np.float32), cells, interpolation=cv2.INTER_AREA)
    heights = cv2.resize(sizes, cells, interpolation=cv2.INTER_AREA) / (covered + 1e-6)
    present = covered > np.minimum(heights / 100, 0.35) + 1e-3
    octaves = np.log2(heights.clip(8, 400) / CARD_UNIT)
    return np.array([present, octaves, present | (covered == 0)], np.float32)


def _maps(targets: list[_Target], stride: int) -> tuple[Floats, Floats]:
    cells = SIDE // stride
    wanted = np.zeros((cells, cells, 1 + 2 * len(UNITS)), np.float32)
    weights = np.zeros((cells, cells, 1 + len(UNITS)), np.float32)
    weights[..., 0] = 1
    if targets:
        centres = (np.arange(cells) + 0.5) * stride - 0.5
        vectors = np.array([target.vectors for target in targets])
        x, y = (np.square(centres[:, None] - vectors[:, 0, axis]) for axis in range(2))
        squares = y[:, None] + x
        reach = np.sqrt((squares / np.square([target.radius for target in targets])).min(-1))
        rows, columns = np.nonzero(reach <= 1.35)
        nearest = squares[rows, columns].argmin(-1)
        firing = (reach[rows, columns] <= 1) & np.array([target.required for target in targets])[nearest]
        wanted[rows, columns, 0] = weights[rows, columns, 0] = firing
        chosen = vectors[nearest]
        chosen[:, 0] -= np.array([centres[columns], centres[rows]]).T
        wanted[rows, columns, 1:] = (chosen / np.array(UNITS)[:, None]).reshape(-1, 2 * len(UNITS))
        # Cells that are free to fire must still point at the right thing when they do.
        share = np.where(firing, 1, 0.25)[:, None]
        weights[rows, columns, 1:] = np.array([target.weights for target in targets])[nearest] * UNITS * share
    return wanted.transpose(2, 0, 1), weights.transpose(2, 0, 1)
