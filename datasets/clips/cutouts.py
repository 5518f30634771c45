"""A pack of real cards, cut out of photos that each show one pale card on a darker table."""

from collections.abc import Sequence

import cv2
import numpy as np

from daifugo import Card
from datasets.cards.decks import CARD_HEIGHT
from datasets.cards.faces import Face
from datasets.clips.filming import Pack
from datasets.corpus import Photo
from datasets.vectors import cross, length
from vision.arrays import Floats, Pixels

_INDEX_EDGE = 0.15


def cut_out_pack(photos: Sequence[Photo], spare: Pack) -> tuple[Pack, int]:
    """Also gives how many cards are real. Backs, jokers and cards with no usable photo come from `spare`."""
    width = spare.faces[None].image.shape[1]
    faces: dict[Card | None, Face] = {}
    for photo in photos:
        card, image = Card(*photo.cards[0]), photo.load()
        if card not in faces and (quad := _outline(image)) is not None:
            upright = np.array([(0, 0), (width, 0), (width, CARD_HEIGHT), (0, CARD_HEIGHT)], np.float32) * 2
            flat = cv2.warpPerspective(image, cv2.getPerspectiveTransform(quad, upright), (width * 2, CARD_HEIGHT * 2))
            faces[card] = Face(card, cv2.resize(flat, (width, CARD_HEIGHT), interpolation=cv2.INTER_AREA), [])
    return Pack({**spare.faces, **faces}, max(spare.index_edge, _INDEX_EDGE)), len(faces)


def _outline(image: Pixels) -> Floats | None:
    """The card's corners, clockwise from one end of a short side, if all of it is in the photo."""
    _, pale = cv2.threshold(cv2.GaussianBlur(image[..., 0], (0, 0), 1.5), 0, 255, cv2.THRESH_OTSU)
    pale = cv2.morphologyEx(pale, cv2.MORPH_OPEN, np.ones((3, 3), np.uint8))
    hull = cv2.convexHull(
        max(cv2.findContours(pale, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0], key=cv2.contourArea)
    )
    if hull.min() <= 1 or (hull.max(axis=(0, 1)) >= np.array(image.shape[1::-1]) - 2).any():
        return None
    quad: Floats = cv2.approxPolyN(hull, 4).reshape(4, 2).astype(np.float32)
    if cv2.contourArea(hull) < 0.97 * cv2.contourArea(quad):
        return None
    quad = quad if cross(quad[1] - quad[0], quad[2] - quad[1]) > 0 else quad[::-1]
    return np.roll(quad, int(length(quad[1] - quad[0]) > length(quad[2] - quad[1])), axis=0).copy()
