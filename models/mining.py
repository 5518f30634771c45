"""Collects what a trained detector really finds, as small windows to tune the classifier on.

The real photos have no labels for indices. Those here are model-labelled: an index is kept when
the untuned reader finds it and the photo's own list of cards bears it out.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random

import cv2
import numpy as np

from daifugo import Card
from datasets.cards.ink import log_uniform
from datasets.corpus import Photo
from datasets.scenes.optics import decode, photograph
from datasets.scenes.tiles import Tile
from models.classifier_batches import Crop, axes_of, index_crop, is_nothing, noise
from vision.nets.classifier import Classifier
from vision.nets.crops import FACE_HALF, PATCH_SIDE, PATCH_SPAN, Cropper
from vision.nets.detector import Candidate, Detector, candidates_of
from vision.nets.outputs import FACE, JOKER_FACE, NOTHING
from vision.nets.searching import whole_view
from vision.plane import Axes, as_complex
from vision.read.grouping import group_indices
from vision.read.indices import CARDS, Index, distinct, read_indices


@dataclass(frozen=True)
class Window:
    jpeg: bytes
    is_face: bool
    label: Card | int  # an index's card, or one of `vision.nets.outputs.KINDS`


def mine(weights: Path, tiles: Sequence[Tile], photos: Sequence[Photo]) -> list[list[Window]]:
    """Four pools: false indices in tiles, faces, false indices in photos, and true ones in photos."""
    detector, classifier = Detector(weights), Classifier(weights)
    drawn = [window for tile in tiles for window in _from_tile(detector, tile)]
    real = [window for photo in photos for window in _from_photo(detector, classifier, photo)]
    return [
        [window for window in drawn if not window.is_face],
        [window for window in drawn if window.is_face] + [window for window in real if window.is_face] * 3,
        [window for window in real if window.label == NOTHING and not window.is_face],
        [window for window in real if isinstance(window.label, Card)],
    ]


def _all_candidates(detector: Detector, cropper: Cropper) -> tuple[list[Candidate], list[Candidate]]:
    """Everywhere, and not only where cards seem to be: the mistakes are what is wanted."""
    finest = min(1.2, 1100 / max(cropper.size))
    scales = [finest / 2**level for level in range(5) if max(cropper.size) * finest / 2**level >= 100]
    return candidates_of([detector.run(cropper, whole_view(cropper, scale)) for scale in scales])


def _window(cropper: Cropper, one: Candidate, label: Card | int) -> Window:
    is_face = not one.span
    patch = cropper.face_patch(one.card) if is_face else cropper.index_patch(one.middle, one.span)
    return Window(cv2.imencode(".jpg", patch.pixels)[1].tobytes(), is_face, label)


def _is_face_of(face: Candidate, card: Axes) -> bool:
    size = abs(card.down)
    return abs(face.middle - card.center) < size * 0.5 and 0.62 < abs(face.card.down) / size < 1.6


def _from_tile(detector: Detector, tile: Tile) -> list[Window]:
    cropper = Cropper(decode(tile.jpeg))
    indices, faces = _all_candidates(detector, cropper)
    windows = [_window(cropper, one, NOTHING) for one in indices if is_nothing(tile, one.middle, one.span)]
    for face in faces:
        under = [
            label for label in tile.cards if label.card and label.seen >= 0.4 and _is_face_of(face, axes_of(label))
        ]
        if not under:
            windows.append(_window(cropper, face, NOTHING))
        elif len(under) == 1 and under[0].seen >= 0.7 and under[0].card:
            joker = under[0].card.is_joker
            # One in four of the plain faces is enough to weigh against the false ones.
            if joker or len(tile.jpeg) % 4 == 0:
                windows.append(_window(cropper, face, JOKER_FACE if joker else FACE))
    return windows


def _true_card(index: Index, photo: Photo) -> Card | None:
    card = CARDS[index.name]
    if str(card) in photo.cards or f"{card.rank}?" in photo.cards:
        return card if index.presence > 0.5 and index.candidate.score > 0.5 else None
    # With one card in the photo, a clear index that was misread can be put right.
    lone = len(photo.cards) == 1 and "?" not in photo.cards[0] and not card.is_joker
    return Card(*photo.cards[0]) if lone and index.presence > 0.8 and index.candidate.score > 0.8 else None


def _from_photo(detector: Detector, classifier: Classifier, photo: Photo) -> list[Window]:
    cropper = Cropper(photo.load())
    candidates, faces = _all_candidates(detector, cropper)
    indices = distinct(read_indices(classifier, cropper, candidates))
    true = [(i, card) for i in indices if (card := _true_card(i, photo))]
    groups = group_indices([index for index, _ in true])
    # Only when both ends of every card were found is everything else known to be false.
    complete = len(groups) == len(photo.cards) and all(len(group.indices) == 2 for group in groups)

    def is_false(one: Candidate) -> bool:
        x, y = one.middle.real, one.middle.imag
        off_cards = bool(photo.card_boxes) and not any(a < x < c and b < y < d for a, b, c, d in photo.card_boxes)
        return complete or off_cards

    def is_near(a: Candidate, b: Candidate) -> bool:
        return abs(a.middle - b.middle) < abs(b.span) * 0.6 and abs(a.span - b.span) < abs(b.span) * 0.85

    strays = [one for one in candidates if is_false(one) and not any(is_near(one, i.candidate) for i, _ in true)]
    windows = [_window(cropper, index.candidate, card) for index, card in true]
    windows += [_window(cropper, one, NOTHING) for one in strays]
    for face in filter(is_false, faces):
        windows.append(_window(cropper, face, FACE if any(_is_face_of(face, g.axes) for g in groups) else NOTHING))
    return windows


def window_crop(window: Window, rng: Random) -> Crop:
    """The window as another camera would have seen it: farther, at a slant and in other light."""
    shrink, lean = log_uniform(rng, 0.35, 1.2) if rng.random() < 0.6 else 1, rng.uniform(0, math.pi)
    axis = np.array([math.cos(lean), math.sin(lean)])
    warp = (np.eye(2) - np.outer(axis, axis) * rng.uniform(0, 0.65) ** 2) * shrink
    side = round(PATCH_SIDE * shrink)
    x_step, y_step = map(as_complex, np.linalg.inv(warp).T)
    seen = Cropper(decode(window.jpeg)).cut((PATCH_SIDE - 1) * (0.5 + 0.5j), x_step, y_step, (side, side))
    cropper = Cropper(decode(photograph(seen, rng, PATCH_SPAN * shrink * 0.7, harsh=0.7)))
    middle, (across, down) = (side - 1) * (0.5 + 0.5j), map(as_complex, warp.T)
    if isinstance(window.label, Card):
        return index_crop(cropper, window.label, middle, down * PATCH_SPAN, rng)
    middle, down = middle + noise(rng, shrink), down + noise(rng, shrink * 0.05)
    if window.is_face:
        return Crop(cropper.face(Axes(middle, across * FACE_HALF[0], down * FACE_HALF[1])), window.label)
    return Crop(cropper.index(middle, down * PATCH_SPAN), window.label)
