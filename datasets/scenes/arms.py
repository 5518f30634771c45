"""Drawn hands and arms, seen from above. `hands.py` makes them from photos."""

import math
from dataclasses import dataclass
from random import Random

import cv2
import numpy as np

from datasets.cards.ink import any_colour, blend, clouds, flat
from datasets.vectors import rightwards, unit
from vision.arrays import Floats, Pixels

ARM_SCALE = 80  # pixels of the drawing to a card's height
ARM_LENGTH, _WIDTH = 1100, 176


@dataclass(frozen=True)
class DrawnArm:
    """A picture of an arm that points up."""

    image: Pixels
    mask: Pixels
    fingertip: tuple[float, float] = _WIDTH / 2, 12


def design_arm(rng: Random) -> DrawnArm:
    middle, half = _WIDTH // 2, rng.randint(29, 37)
    mask = np.zeros((ARM_LENGTH, _WIDTH), np.uint8)
    forearm = [(middle - half + 7, 150), (middle + half - 7, 150), (middle + half + 8, 420)]
    forearm += [(middle + half + 12, ARM_LENGTH), (middle - half - 12, ARM_LENGTH), (middle - half - 8, 420)]
    cv2.fillConvexPoly(mask, np.array(forearm), (255,), cv2.LINE_AA)
    cv2.ellipse(mask, (middle, 122), (half + 1, 46), 0, 0, 360, (255,), -1, cv2.LINE_AA)
    spread, thumb_side = rng.uniform(0.02, 0.2), rng.choice([-1, 1])
    for finger in (-1.5, -0.5, 0.5, 1.5):
        knuckle = np.array([middle + finger * half * 0.52, 92])
        tip = knuckle + np.array([math.sin(finger * spread), -1]) * (78 - abs(finger) * rng.uniform(6, 22))
        cv2.line(mask, knuckle.astype(int).tolist(), tip.astype(int).tolist(), (255,), 14, cv2.LINE_AA)
    thumb = middle + thumb_side * rng.randint(45, 70), rng.randint(75, 105)
    cv2.line(mask, (middle + thumb_side * 18, 145), thumb, (255,), 18, cv2.LINE_AA)
    tone = rng.uniform(0.35, 1)
    image = flat(_WIDTH, ARM_LENGTH, (rng.uniform(135, 190) * tone, rng.uniform(170, 200) * tone, 238 * tone))
    if rng.random() < 0.7:
        _add_sleeve(image, mask, rng)
    roundness = np.minimum(cv2.distanceTransform(mask, cv2.DIST_L2, 3) / 9, 1) * 0.3 + 0.62
    shade = roundness + clouds(rng, 12, 50, _WIDTH, ARM_LENGTH) * 0.12
    return DrawnArm((image * shade[..., None]).clip(0, 255).astype(np.uint8), mask)


def mitten(rng: Random) -> DrawnArm:
    """An arm with no fingers to see: a glove, a fist out of focus, or a sleeve pulled over the hand."""
    mask, tone = np.zeros((ARM_LENGTH, _WIDTH), np.uint8), rng.uniform(0.4, 1)
    half, middle = rng.randint(12, 40), _WIDTH // 2
    cv2.line(mask, (middle, 12 + half), (middle, ARM_LENGTH), (255,), 2 * half, cv2.LINE_AA)
    if rng.random() < 0.3:
        cv2.circle(mask, (middle, 60), rng.randint(half, 50), (255,), -1, cv2.LINE_AA)
    red = rng.uniform(195, 245) * tone
    image = flat(_WIDTH, ARM_LENGTH, (red * rng.uniform(0.52, 0.72), red * rng.uniform(0.7, 0.82), red))
    if rng.random() < 0.3:
        _add_sleeve(image, mask, rng)
    return DrawnArm(image, mask)


def _add_sleeve(image: Pixels, mask: Pixels, rng: Random) -> None:
    cuff = rng.randint(175, 330)
    mask[cuff:] = cv2.dilate(mask[cuff:], np.ones((1, rng.randint(3, 18)), np.uint8))
    image[cuff:] = any_colour(rng, 215, 250) if rng.random() < 0.2 else any_colour(rng, 10, 220)
    if rng.random() < 0.3:
        pitch, stripe = rng.randint(8, 40), any_colour(rng)
        for y in range(cuff, ARM_LENGTH, pitch):
            image[y : y + pitch // 3] = stripe


def draw_arm(image: Pixels, arm: DrawnArm, fingertip: Floats, towards_elbow: Floats, card_height: float) -> Pixels:
    """Draws the arm and its shadow into `image`, and gives the mask of what it covers."""
    down = unit(towards_elbow) * card_height / ARM_SCALE
    turn = np.array([rightwards(down), down]).T
    matrix, size = np.c_[turn, fingertip - turn @ arm.fingertip], image.shape[1::-1]
    mask: Pixels = cv2.warpAffine(arm.mask, matrix, size)
    softness = max(3, round(card_height / 6))
    x, y, width, height = cv2.boundingRect(mask)
    if width:
        area = np.s_[max(0, y - softness) : y + height + softness * 2, max(0, x - softness) : x + width + softness * 2]
        shadow = cv2.blur(mask[area], (softness,) * 2, anchor=(softness - 1,) * 2, borderType=cv2.BORDER_CONSTANT)
        lit = cv2.merge([255 - cv2.convertScaleAbs(shadow, alpha=0.3)] * 3)
        image[area] = cv2.multiply(image[area], lit, scale=1 / 255)
        blend(image[area], cv2.warpAffine(arm.image, matrix, size)[area], mask[area])
    return mask
