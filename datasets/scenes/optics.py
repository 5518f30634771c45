"""What light and a camera do to a clean scene."""

import math
from random import Random

import cv2
import numpy as np

from datasets.cards.ink import array_rng, clouds, log_uniform
from vision.arrays import Floats, Pixels


def photograph(scene: Pixels, rng: Random, detail: float, harsh: float = 1) -> bytes:
    """The scene as a JPEG. Blur stays in proportion to `detail`, the height of an index's rank.

    `harsh` is 1 for the worst that training shows and about 0.5 for an ordinary room.
    """
    image = _lens(_light(scene.astype(np.float32), rng, harsh), rng, detail, harsh)
    grain = array_rng(rng).standard_normal(image.shape[:2], dtype=np.float32) * rng.uniform(0, 5.5 * harsh)
    dimmed = rng.uniform(0.18, 0.6) if harsh > 0.6 and rng.random() < 0.08 else 1
    pixels = ((image + grain[..., None]) * dimmed).clip(0, 255).astype(np.uint8)
    quality = round(95 - rng.uniform(0, 58 * harsh))
    return cv2.imencode(".jpg", pixels, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()


def decode(jpeg: bytes) -> Pixels:
    return np.asarray(cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR))


def streak(image: Pixels, reach: float, angle: float) -> Pixels:
    """Motion blur, `reach` pixels each way."""
    kernel = np.zeros((2 * math.ceil(reach) + 1,) * 2, np.float32)
    for along in np.linspace(-reach, reach, 15):
        middle = len(kernel) // 2
        kernel[middle + round(along * math.sin(angle)), middle + round(along * math.cos(angle))] += 1 / 15
    return cv2.filter2D(image, -1, kernel)


def _light(image: Floats, rng: Random, harsh: float) -> Floats:
    height, width = image.shape[:2]
    light = 1 - clouds(rng, 3, 3, width, height) * rng.uniform(0, 0.5 * harsh)
    if rng.random() < 0.3:
        shade = (clouds(rng, 4, 4, width, height) > 0.55).astype(np.float32)
        light *= 1 - cv2.blur(shade, (rng.randint(2, 30),) * 2) * rng.uniform(0.1, 0.65) * harsh
    if rng.random() < 0.35:
        glare = clouds(rng, 4, 4, width, height).clip(0, 1) ** 2 * rng.uniform(0.1, 0.7) * harsh
        image = image + (255 - image) * cv2.merge([glare] * 3)
    cast = np.array([1 + rng.uniform(-1, 1) * rng.uniform(0, 0.25 * harsh) for _ in range(3)])
    saturation = 1 + (rng.uniform(-0.55, 0.3) * harsh if rng.random() < 0.4 else 0)
    mixing = (np.eye(3) * saturation + (1 - saturation) / 3) * cast[:, None] * log_uniform(rng, 0.6, 1.4) ** harsh
    return cv2.transform(image * cv2.merge([light] * 3), mixing).clip(0, 255)


def _lens(image: Floats, rng: Random, detail: float, harsh: float) -> Floats:
    if rng.random() < 0.7:
        softness = 0.115 if harsh > 0.6 and rng.random() < 0.25 else 0.065
        image = cv2.GaussianBlur(image, (0, 0), rng.uniform(0.3, 0.35 + detail * softness * harsh))
    if rng.random() < 0.15:
        image = streak(image, rng.uniform(0.04, 0.15) * detail * harsh, rng.uniform(0, math.pi))
    if rng.random() < 0.3:
        amount = rng.uniform(0.3, 1.5)
        image = cv2.addWeighted(image, 1 + amount, cv2.GaussianBlur(image, (0, 0), 1.4), -amount, 0)
    return image
