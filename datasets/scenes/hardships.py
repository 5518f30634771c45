"""Pictures made harder, to measure the reader on. Nothing here is trained on."""

import cmath
import math
from collections.abc import Callable, Sequence
from random import Random

import cv2
import numpy as np

from daifugo import DECK, JOKER, Card
from datasets.cards.decks import CARD_HEIGHT, design_deck
from datasets.cards.faces import Face, print_face
from datasets.cards.ink import array_rng, resize
from datasets.cards.kits import Kit
from datasets.scenes.composing import camera_view, project
from datasets.scenes.optics import decode
from datasets.scenes.rows import Layout, RowScene, faces_in_a_row
from vision.arrays import Pixels
from vision.plane import as_complex

_TILT = math.radians(35)


def blurred(image: Pixels, _rng: Random) -> Pixels:
    """960 pixels on the long side, and then out of focus."""
    scale = 960 / max(image.shape[:2])
    size = round(image.shape[1] * scale), round(image.shape[0] * scale)
    return _saved(cv2.GaussianBlur(cv2.resize(image, size, interpolation=cv2.INTER_AREA), (0, 0), 1.5))


def dimmed(image: Pixels, rng: Random) -> Pixels:
    """A quarter as bright, with the grain that a camera adds."""
    return _saved((image / 4 + array_rng(rng).normal(0.5, 1.5, image.shape)).clip(0, 255).astype(np.uint8))


def tilted(image: Pixels, _rng: Random) -> Pixels:
    """From a camera that leans by a further 35°, and still has it all in view at the same width."""
    height, width = image.shape[:2]
    centred = np.array([[1, 0, -width / 2], [0, 1, -height / 2], [0, 0, 1]])
    view = camera_view((0, 0), 1, tilt=_TILT, distance=1.5 * max(width, height)) @ centred
    quad = project(view, np.array([[0, 0], [width, 0], [width, height], [0, height]]))
    (left, top), (wide, high) = quad.min(axis=0), np.ptp(quad, axis=0)
    fitted = np.array([[1, 0, -left], [0, 1, -top], [0, 0, wide / width]]) @ view
    return _saved(cv2.warpPerspective(image, fitted, (width, round(high * width / wide)), borderValue=cv2.mean(image)))


HARDSHIPS: dict[str, Callable[[Pixels, Random], Pixels]] = {"blurred": blurred, "dimmed": dimmed, "tilted": tilted}


def _saved(image: Pixels) -> Pixels:
    return decode(cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, 90])[1].tobytes())


def with_a_thumb(scene: RowScene) -> Pixels:
    """With a skin-coloured oval over each index of the first card."""
    image = scene.image.copy()
    for index in scene.labels[0].indices:
        span = as_complex(index.span)
        oval = index.middle.tolist(), (2.6 * abs(span), 1.4 * abs(span)), math.degrees(cmath.phase(span))
        cv2.ellipse(image, oval, (130, 160, 215), -1)
    return image


def joker_in_a_row(crop: Pixels, kit: Kit, seed: int, layout: Layout) -> RowScene:
    """A cropped photo of a joker, given a card's shape and laid among four generated cards."""
    rng = Random(f"joker {seed}")
    deck = design_deck(kit, rng)
    plain: Sequence[Card] = rng.sample([card for card in DECK if not card.is_joker], 4)
    faces = [print_face(deck, card) for card in plain]
    faces.insert(rng.randint(0, 4), Face(JOKER, resize(crop, deck.width, CARD_HEIGHT), []))
    return faces_in_a_row(deck, faces, layout, rng)
