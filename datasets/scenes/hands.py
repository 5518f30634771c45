"""Arms made from photos of real hands, each given a skin tone, a forearm and often a sleeve."""

import json
from collections.abc import Sequence
from pathlib import Path
from random import Random

import cv2
import numpy as np

from datasets.cards.ink import Colour, any_colour, blend, clouds, flat, log_uniform, resize
from datasets.scenes.arms import ARM_LENGTH, ARM_SCALE, DrawnArm
from vision.arrays import Pixels

_WIDTH = 280
_PALM = 0.47 * ARM_SCALE  # half its width
_QUARTER_TURNS = {"bottom": 0, "left": 1, "top": 2, "right": 3}  # that bring the wrist to the bottom


def load_hands(folder: Path) -> list[Pixels]:
    """The cut-outs of every set under `folder`, as BGRA, with the fingers up and the wrist cut off at the bottom."""
    hands = []
    for labels in sorted(folder.glob("*/labels.jsonl")):
        for row in map(json.loads, labels.read_text("utf-8-sig").splitlines()):
            if row["wrist"]:
                image = cv2.imdecode(np.fromfile(labels.parent / row["image"], np.uint8), cv2.IMREAD_UNCHANGED)
                hands.append(_at_arm_scale(np.rot90(np.asarray(image), _QUARTER_TURNS[row["wrist"]]).copy()))
    if not hands:
        raise FileNotFoundError(f"no cut-outs of hands under {folder}")
    return hands


def _at_arm_scale(hand: Pixels) -> Pixels:
    scale = _PALM / cv2.distanceTransform(np.pad(hand[..., 3], 1) // 128, cv2.DIST_L2, 3).max()
    hand = resize(hand, min(hand.shape[1] * scale, _WIDTH * 0.7), hand.shape[0] * scale)
    # A wrist that was cut off at a slant ends in a sliver.
    widths = np.count_nonzero(hand[..., 3] > 127, axis=1)
    return hand[: np.flatnonzero(widths >= min(widths.max(), _PALM * 1.1))[-1] - 2]


def real_arm(hands: Sequence[Pixels], rng: Random) -> DrawnArm:
    """Left or right, of any skin tone, bent a little at the wrist."""
    hand = rng.choice(hands)[:, :: rng.choice([-1, 1])]
    size = rng.uniform(0.85, 1.12)
    # Fingers that curl or point downwards look shorter.
    hand = resize(hand.copy(), hand.shape[1] * size, hand.shape[0] * size * rng.uniform(0.75, 1.05))
    skin = _toned(hand, rng)
    if rng.random() < 0.6:
        skin = _weathered(skin, hand[..., 3], rng)
    columns = np.flatnonzero(hand[-3, :, 3] > 127)
    wrist, half = (float(columns.mean()), len(hand) - 3.0), min(len(columns) / 2, _PALM)
    placing = cv2.getRotationMatrix2D(wrist, rng.gauss(0, 11), 1)
    placing[:, 2] += np.array([_WIDTH / 2 - wrist[0], 16])
    image, mask = _forearm(skin[-24:, columns[2:-2]], round(wrist[1]) + 16, half, rng)
    fading = hand[..., 3].copy()
    fading[-14:] = fading[-14:] * np.linspace(1, 0, 14)[:, None]
    over = cv2.warpAffine(fading, placing, (_WIDTH, ARM_LENGTH))
    colours = cv2.warpAffine(skin, placing, (_WIDTH, ARM_LENGTH), borderMode=cv2.BORDER_REPLICATE)
    blend(image, colours, np.maximum(over, 255 - mask))
    mask = np.maximum(mask, over)
    if rng.random() < 0.15:
        top = round(wrist[1]) + rng.randint(15, 40)
        image[top : top + rng.randint(4, 22)] = _cloth_colour(rng)  # a watch or a bracelet
    if rng.random() < 0.62:
        _add_sleeve(image, mask, round(wrist[1] + log_uniform(rng, 40, 280) - 50), rng)
    rows, across = np.nonzero(mask[:120] > 127)
    return DrawnArm(image, mask, (float(across[rows < rows.min() + 12].mean()), float(rows.min())))


def _toned(hand: Pixels, rng: Random) -> Pixels:
    """The photo's own creases and shading, in another skin."""
    colours = hand[..., :3].astype(np.float32)
    own = colours[hand[..., 3] > 200].mean(axis=0)
    red = rng.uniform(165, 245) if rng.random() < 0.65 else rng.uniform(65, 170)
    green = rng.uniform(0.6, 0.8) + 0.08 * (red > 165)
    wanted = np.array([green * rng.uniform(0.7, 1.02), green, 1]) * red
    toned: Pixels = ((colours / own) ** log_uniform(rng, 0.7, 2) * wanted).clip(0, 255).astype(np.uint8)
    return toned


def _weathered(skin: Pixels, mask: Pixels, rng: Random) -> Pixels:
    """With the knuckles, tendons, nails and rings that the back of a hand shows in a hard light."""
    height, width = mask.shape
    depth = np.minimum(cv2.distanceTransform(mask // 128, cv2.DIST_L2, 3) / rng.uniform(4, 14), 1)
    tendons = clouds(rng, width // rng.randint(5, 12), rng.randint(3, 7), width, height) - 0.5
    blotches = clouds(rng, width // rng.randint(7, 20), height // rng.randint(7, 20), width, height) - 0.5
    shade = 1.08 - (1 - depth) * rng.uniform(0, 0.5) + tendons * rng.uniform(0, 0.6) + blotches * rng.uniform(0, 0.45)
    # Skin in shade is redder.
    skin = cv2.multiply(skin, cv2.merge([shade**1.35, shade**1.2, shade]), dtype=cv2.CV_8U)
    fingers, colour = np.argwhere(mask[: height * 3 // 5] > 127)[:, ::-1].tolist(), any_colour(rng, 20, 250)
    for spot in rng.choices(fingers, k=rng.choice([0, 1, 2, 5])):
        cv2.ellipse(skin, spot, (rng.randint(4, 9), rng.randint(2, 7)), 0, 0, 360, colour, -1, cv2.LINE_AA)
    return skin


def _forearm(wrist_skin: Pixels, top: int, half: float, rng: Random) -> tuple[Pixels, Pixels]:
    middle, elbow = _WIDTH / 2, half + rng.uniform(6, 20)
    side = [(half * 0.8, top - 24), (half, top - 8), (half, top + 25), (elbow, top + 230), (elbow + 6, ARM_LENGTH)]
    outline = [(middle + x, y) for x, y in side] + [(middle - x, y) for x, y in reversed(side)]
    mask = np.zeros((ARM_LENGTH, _WIDTH), np.uint8)
    cv2.fillPoly(mask, [np.array(outline, np.int32)], (255,), cv2.LINE_AA)
    skin = resize(wrist_skin, elbow * 2, rng.randint(60, 200))
    left = (_WIDTH - skin.shape[1]) // 2
    skin = np.pad(skin, ((0, 0), (left, _WIDTH - skin.shape[1] - left), (0, 0)), "edge")
    return _shaded(np.pad(skin, ((0, ARM_LENGTH - len(skin)), (0, 0), (0, 0)), "symmetric"), mask, 0.12, rng), mask


def _cloth_colour(rng: Random) -> Colour:
    grey = rng.choice([rng.uniform(8, 50), rng.uniform(60, 190), rng.uniform(200, 250)])
    return any_colour(rng, grey - 6, grey + 6) if rng.random() < 0.55 else any_colour(rng, 5, rng.uniform(80, 240))


def _add_sleeve(image: Pixels, mask: Pixels, cuff: int, rng: Random) -> None:
    """Plain, striped or checked, with folds."""
    length = ARM_LENGTH - cuff
    halves = np.count_nonzero(mask[cuff:] > 127, axis=1) / 2 + rng.uniform(1, 8)
    halves += (np.arange(length) / 70).clip(0, 1) * rng.uniform(0, 22)
    bulges = clouds(rng, 2, length // rng.randint(18, 60), _WIDTH, length) * rng.uniform(1, 12)
    sleeve = ((halves[:, None] + bulges - np.abs(np.arange(_WIDTH) - _WIDTH / 2)).clip(0, 1) * 255).astype(np.uint8)
    cloth = flat(_WIDTH, length, _cloth_colour(rng))
    for axis in rng.choice([(), (), (), (), (0,), (1,), (0, 1)]):
        pitch = rng.randint(6, 44)
        stripes = (np.indices(sleeve.shape)[axis] % pitch < pitch * rng.uniform(0.15, 0.5)).astype(np.uint8)
        blend(cloth, flat(_WIDTH, length, _cloth_colour(rng)), stripes * rng.randint(90, 255))
    blend(image[cuff:], _shaded(cloth, sleeve, rng.uniform(0.1, 0.6), rng), np.maximum(sleeve, 255 - mask[cuff:]))
    mask[cuff:] = np.maximum(mask[cuff:], sleeve)


def _shaded(image: Pixels, mask: Pixels, folds: float, rng: Random) -> Pixels:
    depth = np.minimum(cv2.distanceTransform(mask // 128, cv2.DIST_L2, 3) / rng.uniform(10, 30), 1)
    creases = clouds(rng, rng.randint(4, 14), len(mask) // rng.randint(10, 50), _WIDTH, len(mask)) - 0.5
    shade = 1 - (1 - depth) * rng.uniform(0.05, 0.35) + creases * folds
    return cv2.multiply(image, cv2.merge([shade] * 3), dtype=cv2.CV_8U)
