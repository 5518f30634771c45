"""Lays printed cards on a table as a camera sees them, and works out what stays visible."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

import cv2
import numpy as np

from daifugo.cards import Card
from datasets.cards.decks import CARD_HEIGHT
from datasets.cards.faces import Face
from datasets.cards.ink import blend
from datasets.cards.printing import IndexMark, MarkKind
from datasets.scenes.arms import design_arm, draw_arm
from datasets.scenes.layouts import Place
from datasets.vectors import length
from vision.arrays import Floats, Pixels

_GRID = np.array([(x, y) for x in np.linspace(-1, 1, 5) for y in np.linspace(-1, 1, 5)])


@dataclass(frozen=True)
class IndexLabel:
    middle: Floats
    span: Floats  # from the rank to the suit
    turned: bool  # whether it is at the card's bottom end
    rank_seen: float
    suit_seen: float
    kind: MarkKind


@dataclass(frozen=True)
class CardLabel:
    card: Card | None
    center: Floats
    across: Floats  # half the width
    down: Floats  # half the height
    seen: float
    indices: list[IndexLabel]
    other_game: bool = False

    @property
    def is_face_up(self) -> bool:
        return bool(self.card) or self.other_game


def camera_view(
    center: tuple[float, float],
    card_height: float,
    turn: float = 0,
    tilt: float = 0,
    towards: float = 0,
    distance: float = 8,
) -> Floats:
    """From table to picture, for a camera `distance` card heights away that leans by `tilt`."""
    lean = np.array([[1, 0, 0], [0, math.cos(tilt), 0], [0, -math.sin(tilt) / distance, 1]])
    frame = np.array([[card_height, 0, center[0]], [0, card_height, center[1]], [0, 0, 1]])
    view: Floats = frame @ rotation(towards) @ lean @ rotation(turn - towards)
    return view


def project(matrix: Floats, points: Floats) -> Floats:
    mapped = points @ matrix[:, :2].T + matrix[:, 2]
    flat: Floats = mapped[:, :2] / mapped[:, 2:].clip(0.05)
    return flat


def lay_cards(
    image: Pixels, faces: Sequence[Face], places: Sequence[Place], view: Floats, rng: Random, hands: int = 0
) -> list[CardLabel]:
    """Draws the cards into `image`, and labels them in the order given."""
    owners = np.zeros(image.shape[:2], np.uint8)
    matrices = [view @ _placing(face, place) for face, place in zip(faces, places, strict=True)]
    shadow = rng.uniform(0.12, 0.6), rng.uniform(-1.2, 1.2), rng.uniform(-1.2, 1.2)
    for number in sorted(range(len(faces)), key=lambda number: places[number].layer):
        _draw(image, owners, number + 1, faces[number], matrices[number], shadow, rng.uniform(0.93, 1))
    for _ in range(hands):
        _draw_hand(image, owners, length(view[:2, 0]), rng)
    return [_label(face, matrices[number], owners, number + 1) for number, face in enumerate(faces)]


def rotation(angle: float) -> Floats:
    cos, sin = math.cos(angle), math.sin(angle)
    return np.array([[cos, -sin, 0], [sin, cos, 0], [0, 0, 1]])


def _placing(face: Face, place: Place) -> Floats:
    """From the card's own pixels to the table."""
    height, width = face.image.shape[:2]
    centred = np.array([[1, 0, (1 - width) / 2], [0, 1, (1 - height) / 2], [0, 0, CARD_HEIGHT]]) / CARD_HEIGHT
    matrix: Floats = np.array([[1, 0, place.x], [0, 1, place.y], [0, 0, 1]]) @ rotation(place.angle) @ centred
    return matrix


def _draw(
    image: Pixels,
    owners: Pixels,
    owner: int,
    face: Face,
    matrix: Floats,
    shadow: tuple[float, float, float],
    light: float,
) -> None:
    height, width = face.image.shape[:2]
    quad = project(matrix, np.array([[0, 0], [width, 0], [width, height], [0, height]]))
    left, top = (quad.min(0) - 4).clip(0).astype(int)
    right, bottom = np.minimum(quad.max(0) + 5, image.shape[1::-1]).astype(int)
    if right - left < 2 or bottom - top < 2:
        return
    scale = math.sqrt(cv2.contourArea(quad.astype(np.float32)) / (width * height))
    level = min(max(math.floor(math.log2(1.1 / max(scale, 0.01))), 0), 3)
    size = 2**level
    from_level = np.array([[size, 0, (size - 1) / 2], [0, size, (size - 1) / 2], [0, 0, 1]])
    to_area = np.array([[1, 0, -left], [0, 1, -top], [0, 0, 1]])
    depth, shift_x, shift_y = shadow
    edge = 255 * (1 - depth * 1.6)  # soft light hides a card's cut edge as it does its shadow
    warped = cv2.warpPerspective(
        face.levels[level],
        to_area @ matrix @ from_level,
        (right - left, bottom - top),
        borderValue=(edge, edge, edge, 0),
    )
    alpha = cv2.extractChannel(warped, 3)
    shift = np.array([[1, 0, shift_x], [0, 1, shift_y]])
    cast = cv2.blur(cv2.warpAffine(alpha, shift, alpha.shape[::-1]), (3, 3))
    area = image[top:bottom, left:right]
    area[:] = cv2.multiply(area, cv2.merge([255 - cv2.convertScaleAbs(cast, alpha=depth)] * 3), scale=1 / 255)
    blend(area, cv2.convertScaleAbs(cv2.cvtColor(warped, cv2.COLOR_BGRA2BGR), alpha=light), alpha)
    owners[top:bottom, left:right][alpha > 127] = owner


def _draw_hand(image: Pixels, owners: Pixels, card_height: float, rng: Random) -> None:
    height, width = owners.shape
    angle = rng.uniform(0, math.tau)
    towards_elbow = np.array([math.cos(angle), math.sin(angle)])
    # The fingertip may be past the picture, so that a wrist or a sleeve is what shows.
    beyond = towards_elbow * card_height * rng.choice([0, 0, rng.uniform(0, 3)])
    fingertip = np.array([rng.uniform(0, width), rng.uniform(0, height)]) - beyond
    owners[draw_arm(image, design_arm(rng), fingertip, towards_elbow, card_height) > 127] = 0


def _share_seen(owners: Pixels, owner: int, points: Floats) -> float:
    x, y = points.round().astype(int).T
    inside = (x >= 0) & (y >= 0) & (x < owners.shape[1]) & (y < owners.shape[0])
    return float((owners[y[inside], x[inside]] == owner).sum() / len(points))


def _label(face: Face, matrix: Floats, owners: Pixels, owner: int) -> CardLabel:
    half = (np.array(face.image.shape[1::-1]) - 1) / 2
    center, left, right, top, bottom = project(matrix, half * np.array([[1, 1], [0, 1], [2, 1], [1, 0], [1, 2]]))

    def index_label(mark: IndexMark, turned: bool) -> IndexLabel:
        reach, middle_y = np.array([mark.width, mark.suit_y - mark.rank_y]) * 0.42, (mark.rank_y + mark.suit_y) / 2
        ends = np.array([(mark.x, mark.rank_y), (mark.x, mark.suit_y)])
        signs = np.array([(mark.x - mark.beside, middle_y), (mark.x + mark.beside, middle_y)]) if mark.beside else ends
        points = np.vstack([ends, _GRID * reach + signs[0], _GRID * reach * 0.7 + signs[1]])
        at = project(matrix, 2 * half - points if turned else points)
        seen = _share_seen(owners, owner, at[2:27]), _share_seen(owners, owner, at[27:])
        return IndexLabel((at[0] + at[1]) / 2, at[1] - at[0], turned, *seen, mark.kind)

    indices = [index_label(mark, turned) for mark in face.marks for turned in (False, True)]
    seen = _share_seen(owners, owner, project(matrix, half + _GRID * half * 0.85))
    in_view = [index for index in indices if index.rank_seen + index.suit_seen > 0 and length(index.span) > 0]
    return CardLabel(face.card, center, (right - left) / 2, (bottom - top) / 2, seen, in_view, face.other_game)
