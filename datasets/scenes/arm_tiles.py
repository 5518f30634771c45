"""Small scenes of whole tables with arms over them, labelled for the hand network."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from random import Random

import cv2
import numpy as np

from daifugo import DECK
from datasets.cards.decks import design_deck
from datasets.cards.faces import Face, print_back, print_face
from datasets.cards.ink import blend, clouds, log_uniform, resize
from datasets.cards.kits import Kit
from datasets.scenes import layouts
from datasets.scenes.arms import DrawnArm, design_arm, mitten
from datasets.scenes.composing import camera_view, lay_cards
from datasets.scenes.distractions import scatter_objects, weave_pattern
from datasets.scenes.hands import real_arm
from datasets.scenes.optics import photograph
from datasets.scenes.tables import add_clutter, table_top
from datasets.vectors import rightwards
from vision.arrays import Floats, Pixels

ARM_TILE = 128
_ARM_SCALE = 40  # pixels to a card's height, once an arm's picture is halved


@dataclass(frozen=True)
class ArmTile:
    """A picture, and a PNG of the same size: the mask of its arms, and the way to the shoulder in 256ths of a turn."""

    jpeg: bytes
    labels: bytes


def arm_tiles(kit: Kit, hands: Sequence[Pixels], photos: Sequence[Pixels], seed: int, count: int) -> Iterator[ArmTile]:
    """The same tiles for the same seed. `photos` are real pictures with no hand in them."""
    rng = Random(f"arms {seed}")
    faces = [face for _ in range(8) for face in _some_faces(kit, rng)]
    arms = [_any_arm(hands, rng) for _ in range(20)]
    for number in range(count):
        # Making an arm is the slow part, so each reaches into several tiles.
        if number % 6 == 0:
            arms = [*arms[1:], _any_arm(hands, rng)]
        yield _tile(kit, faces, arms, photos, rng)


def _some_faces(kit: Kit, rng: Random) -> list[Face]:
    deck = design_deck(kit, rng)
    return [print_back(deck), *(print_face(deck, card) for card in rng.sample(DECK, 4))]


def _any_arm(hands: Sequence[Pixels], rng: Random) -> DrawnArm:
    kind = rng.random()
    arm = mitten(rng) if kind < 0.13 else design_arm(rng) if kind < 0.19 else real_arm(hands, rng)
    image, mask = (cv2.resize(one, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA) for one in (arm.image, arm.mask))
    return DrawnArm(image, mask, (arm.fingertip[0] / 2, arm.fingertip[1] / 2))


def _tile(kit: Kit, faces: Sequence[Face], arms: Sequence[DrawnArm], photos: Sequence[Pixels], rng: Random) -> ArmTile:
    image, labels = _table(kit, photos, rng), np.zeros((ARM_TILE, ARM_TILE, 3), np.uint8)
    card_height = log_uniform(rng, 15, 95)
    for _ in range(rng.choice([0, 1, 1, 2])):
        _cards(image, faces, np.array([rng.uniform(0, ARM_TILE), rng.uniform(0, ARM_TILE)]), card_height, rng)
    if rng.random() < 0.2:
        _shadow(image, _posed(rng.choice(arms), card_height * 1.2, rng)[1], rng)  # of an arm that is out of view
    for _ in range(rng.choice([0, 1, 1, 1, 1, 2, 2])):
        colours, mask, tip, angle = _posed(rng.choice(arms), card_height, rng)
        if rng.random() < 0.4:
            _cards(image, faces, tip, card_height, rng)
        if rng.random() < 0.8:
            _shadow(image, mask, rng)
        blend(image, colours, mask)
        labels[mask > 100, 1] = round(angle / math.tau * 256) % 256
        labels[..., 0] = np.maximum(labels[..., 0], mask)
        if rng.random() < 0.1:
            before = image.copy()
            _cards(image, faces, tip, card_height, rng)  # held up, in front of the fingers
            labels[cv2.absdiff(image, before).max(axis=2) > 25, 0] = 0
    if rng.random() < 0.2:
        # Screens, lamps and failed white balance give skin any colour.
        image = cv2.transform(image, np.diag([log_uniform(rng, 0.55, 1.7) for _ in range(3)]))
    # A large frame, once shrunk, is crisp to the last pixel.
    jpeg = photograph(image, rng, rng.choice([1, 6]), harsh=rng.uniform(0.1, 1))
    return ArmTile(jpeg, cv2.imencode(".png", labels)[1].tobytes())


def _table(kit: Kit, photos: Sequence[Pixels], rng: Random) -> Pixels:
    side = ARM_TILE * 2
    if rng.random() < 0.3:
        photo = np.rot90(rng.choice(photos), rng.randrange(4))
        cut = round(min(photo.shape[:2]) * rng.uniform(0.4, 1))
        top, left = (rng.randint(0, length - cut) for length in photo.shape[:2])
        image = resize(photo[top : top + cut, left : left + cut].copy(), side, side)
    else:
        image = table_top(rng, side, side)
    if rng.random() < 0.2:
        # Wood is often close to the colour of skin.
        brown = np.array([rng.uniform(0.3, 0.7), rng.uniform(0.62, 0.82), 1]) * rng.uniform(110, 215)
        image = cv2.transform(image, np.diag(brown / (image.mean(axis=(0, 1)) + 8)))
    if rng.random() < 0.15:
        weave_pattern(image, rng, kit)
    for _ in range(rng.choice([0, 0, 0, 1, 2])):
        _overlay(image, rng)
    if rng.random() < 0.3:
        add_clutter(image, rng, rng.randrange(14))
    scatter_objects(image, rng, rng.choice([0, 0, 0, 2, 5]), kit, ())
    return resize(image, ARM_TILE, ARM_TILE)


def _overlay(image: Pixels, rng: Random) -> None:
    """What reaches in from the edge and is no arm: the table's end, a mat, a box or a band of shade."""
    side = len(image)
    middle, size = (rng.uniform(0, side), rng.uniform(0, side)), (log_uniform(rng, 40, 600), log_uniform(rng, 40, 600))
    corners = cv2.boxPoints((middle, size, rng.choice([0, rng.uniform(0, 180)]))).astype(np.int32)
    mask = cv2.fillConvexPoly(np.zeros((side, side), np.uint8), corners, (255,), cv2.LINE_AA)
    if rng.random() < 0.35:
        _shadow(image, mask, rng)
    else:
        blend(image, table_top(rng, side, side), mask)


def _cards(image: Pixels, faces: Sequence[Face], middle: Floats, card_height: float, rng: Random) -> None:
    count = rng.randint(1, 5)
    places = layouts.fan(rng, count, 0.2, count * 0.2) if rng.random() < 0.35 else layouts.row(rng, count, 0.75)
    x, y = middle + np.array([rng.gauss(0, 0.3), rng.gauss(0, 0.3)]) * card_height
    view = camera_view((x, y), card_height, rng.uniform(0, math.tau), rng.uniform(0, 0.8), rng.uniform(0, math.tau))
    lay_cards(image, rng.choices(faces, k=count), [replace(p, layer=n) for n, p in enumerate(places)], view, rng)


def _posed(arm: DrawnArm, card_height: float, rng: Random) -> tuple[Pixels, Pixels, Floats, float]:
    """The arm's colours and mask in the tile, its fingertip, and the angle towards its shoulder."""
    angle = rng.uniform(0, math.tau)
    back = np.array([math.cos(angle), math.sin(angle)])
    tip = np.array([rng.uniform(0, ARM_TILE), rng.uniform(0, ARM_TILE)])
    if rng.random() < 0.4:
        way_out = np.min(np.abs((np.where(back > 0, ARM_TILE, 0) - tip) / (back + 1e-9)))
        tip += back * (way_out - card_height * rng.uniform(0.15, 2))  # only the hand shows, or its fingertips
    elif rng.random() < 0.25:
        tip -= back * card_height * rng.uniform(0, 2.5)
    down = back * card_height / _ARM_SCALE * rng.uniform(0.8, 1.3)
    turn = np.array([rightwards(down) * rng.uniform(0.8, 1.2), down]).T
    matrix, size = np.c_[turn, tip - turn @ arm.fingertip], (ARM_TILE, ARM_TILE)
    colours = cv2.warpAffine(arm.image, matrix, size, borderMode=cv2.BORDER_REPLICATE)
    mask = cv2.warpAffine(arm.mask, matrix, size, borderMode=cv2.BORDER_REPLICATE)
    light = 1.15 - clouds(rng, 4, 4, *size) * rng.uniform(0, 0.5)
    colours = cv2.multiply(colours, cv2.merge([light] * 3), dtype=cv2.CV_8U)
    if rng.random() < 0.3:
        streak = rng.randint(1, 9), rng.randint(1, 9)
        colours, mask = cv2.blur(colours, streak), cv2.blur(mask, streak)
    return colours, mask, tip, angle


def _shadow(image: Pixels, mask: Pixels, rng: Random) -> None:
    shift = np.array([(1, 0, rng.gauss(0, 6)), (0, 1, rng.gauss(0, 6))])
    cast = cv2.warpAffine(mask, shift, mask.shape[::-1], borderMode=cv2.BORDER_REPLICATE)
    cast = cv2.convertScaleAbs(cv2.blur(cast, (rng.randint(3, 20),) * 2), alpha=rng.uniform(0.1, 0.6))
    blend(image, np.zeros_like(image), cast)
