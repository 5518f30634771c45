"""Things on real tables that look most like a joker or a face: patterns, labels, chips, pictures."""

import math
from collections.abc import Sequence
from itertools import product
from random import Random

import cv2
import numpy as np

from datasets.cards import drawings
from datasets.cards.ink import Colour, any_colour, blend, clouds, flat, log_uniform, resize, stamp
from datasets.cards.kits import Kit
from datasets.scenes.tables import table_top
from vision.arrays import Pixels

_WORDS = "0123456789" * 2 + "ABCDEFGHIJKLMNOPQRSTUVWXYZ" * 2 + "aeinorst  /:-."


def _ornament(rng: Random) -> Pixels:
    kind = rng.random()
    if kind < 0.3:
        return rng.choice([drawings.star(rng), *drawings.drawn_pips(rng).values()])
    mask = np.zeros((64, 64), np.uint8)
    for _ in range(rng.randint(2, 6)):
        points = np.array([(rng.randrange(64), rng.randrange(64)) for _ in range(rng.randint(2, 4))])
        if rng.random() < 0.5:
            cv2.polylines(mask, [points], True, (255,), rng.randint(1, 4), cv2.LINE_AA)
        else:
            cv2.circle(mask, points[0].tolist(), rng.randint(3, 16), (255,), rng.choice([-1, 2]), cv2.LINE_AA)
    mask = np.maximum(mask, mask[:, ::-1])
    return np.maximum(mask, mask[::-1]) if kind < 0.8 else mask


def weave_pattern(image: Pixels, rng: Random, kit: Kit) -> None:
    """Covers the table with a repeating ornament."""
    height, width = image.shape[:2]
    size, ornament = log_uniform(rng, 14, 130), _ornament(rng)
    if kit.pictures and rng.random() < 0.5:
        # Damask: any picture, mirrored both ways, often in a lozenge.
        ornament = np.pad(255 - resize(rng.choice(kit.pictures), 48, 48).min(axis=2), (0, 48), "symmetric")
        if rng.random() < 0.6:
            ornament = np.pad(ornament, 24)
            cv2.polylines(
                ornament, [np.array([(72, 0), (143, 72), (72, 143), (0, 72)])], True, (255,), rng.randint(2, 9)
            )
    cell = np.pad(resize(ornament, size, size * rng.uniform(0.7, 1.4)), round(size * rng.choice([0, 0.2])))
    turn = cv2.getRotationMatrix2D((0, 0), rng.uniform(0, 360), 1)
    mask = cv2.warpAffine(cell, turn, (width, height), borderMode=cv2.BORDER_WRAP)
    blend(image, flat(width, height, _shade(rng)), cv2.convertScaleAbs(mask, alpha=rng.uniform(0.15, 1)))


def speckle(image: Pixels, rng: Random) -> None:
    """Turns the table into granite, terrazzo or cork."""
    height, width = image.shape[:2]
    for _ in range(rng.randint(1, 3)):
        grain = log_uniform(rng, 1.5, 16)
        flecks = clouds(rng, round(width / grain), round(height / grain), width, height) - rng.uniform(0.6, 0.95)
        blend(image, flat(width, height, _shade(rng)), (flecks * 2500).clip(0, rng.uniform(90, 255)).astype(np.uint8))


def lay_keyboard(image: Pixels, rng: Random) -> None:
    """A laptop's keys are rounded oblongs with a letter in one corner."""
    pitch, key = round(log_uniform(rng, 16, 50)), _shade(rng)
    ink = any_colour(rng, 0, 70) if sum(key) > 380 else any_colour(rng, 200, 255)
    board = flat(pitch * 9, pitch * 5, _shade(rng))
    for row, column in product(range(5), range(9)):
        x, y = column * pitch + row % 2 * pitch // 3, row * pitch
        cv2.rectangle(board, (x + 2, y + 2), (x + pitch - 2, y + pitch - 2), key, -1)
        for line in range(1, rng.randint(2, 3)):
            place = x + pitch // 6, y + line * pitch * 2 // 5
            cv2.putText(board, rng.choice(_WORDS), place, 0, pitch / 80, ink, 1, cv2.LINE_AA)
    _drop(image, board, np.full(board.shape[:2], 255, np.uint8), rng)


def scatter_objects(image: Pixels, rng: Random, count: int, kit: Kit, photos: Sequence[Pixels]) -> None:
    for _ in range(count):
        kind = rng.random()
        if kind < 0.4:
            thing, mask = _printed_matter(rng)
        elif kind < 0.62:
            thing, mask = _chip(rng)
        elif kind < 0.78 and kit.pictures:
            thing = resize(rng.choice(kit.pictures), log_uniform(rng, 30, 170), log_uniform(rng, 30, 170))
            mask = (thing.min(axis=2) < 245).astype(np.uint8) * 255
        else:
            thing, mask = _picture(rng, kit, photos)
        _drop(image, thing, mask, rng)


def _shade(rng: Random) -> Colour:
    grey = rng.choice([rng.uniform(0, 50), rng.uniform(200, 255)])
    return (grey, grey, grey) if rng.random() < 0.6 else any_colour(rng)


def _printed_matter(rng: Random) -> tuple[Pixels, Pixels]:
    """A label, a time stamp or a sheet of paper."""
    lines, size, font = rng.choice([1, 1, 1, 2, 4, 7]), log_uniform(rng, 0.35, 1.2), rng.randrange(5)
    pitch, width = round(size * rng.uniform(28, 42)), round(size * rng.uniform(70, 260))
    paper = _shade(rng)
    ink = any_colour(rng, 0, 70) if sum(paper) > 380 else any_colour(rng, 200, 255)
    thing = flat(width, pitch * lines + 4, paper)
    for line in range(lines):
        text = "".join(rng.choices(_WORDS, k=16))
        cv2.putText(thing, text, (4, round(pitch * (line + 0.85))), font, size, ink, rng.randint(1, 2), cv2.LINE_AA)
    return thing, np.full(thing.shape[:2], 255, np.uint8)


def _chip(rng: Random) -> tuple[Pixels, Pixels]:
    colour, white = any_colour(rng, 30, 255), any_colour(rng, 215, 255)
    thing, spots = flat(96, 96, rng.choice([colour, white])), rng.choice([6, 8, 12])
    for start in range(0, 360, 360 // spots):
        cv2.ellipse(thing, (48, 48), (44, 44), 0, start, start + 140 / spots, rng.choice([colour, white]), 10)
    cv2.circle(thing, (48, 48), rng.randint(22, 32), white, -1, cv2.LINE_AA)
    cv2.circle(thing, (48, 48), rng.randint(24, 36), colour, rng.randint(1, 4), cv2.LINE_AA)
    stamp(thing, resize(_ornament(rng), *[rng.uniform(14, 36)] * 2), 48, 48, rng.choice([colour, (30, 30, 30)]))
    mask = cv2.circle(np.zeros((96, 96), np.uint8), (48, 48), 46, (255,), -1, cv2.LINE_AA)
    size = log_uniform(rng, 26, 110)
    return resize(thing, size, size), resize(mask, size, size)


def _picture(rng: Random, kit: Kit, photos: Sequence[Pixels]) -> tuple[Pixels, Pixels]:
    """Something card-shaped that is printed to its edges, such as a box or another game's card."""
    height = round(log_uniform(rng, 45, 170))
    width = round(height * rng.uniform(0.55, 1))
    thing = resize(table_top(rng, 128, 128, photos), width, height).copy()
    if kit.courts and rng.random() < 0.4:
        art = resize(rng.choice(kit.courts + kit.jesters), width, height)
        thing = cv2.multiply(thing, art, scale=1 / 255)
    return thing, np.full((height, width), 255, np.uint8)


def _drop(image: Pixels, thing: Pixels, mask: Pixels, rng: Random) -> None:
    height, width = image.shape[:2]
    angle = rng.choice([0, rng.uniform(0, math.tau)])
    turn = np.array([[math.cos(angle), -math.sin(angle)], [math.sin(angle), math.cos(angle)]])
    turn[1] *= rng.uniform(0.7, 1)
    matrix = np.c_[turn, (rng.uniform(0, width), rng.uniform(0, height)) - turn @ mask.shape[::-1] / 2]
    warped = cv2.warpAffine(thing, matrix, (width, height), borderMode=cv2.BORDER_REPLICATE)
    blend(image, warped, cv2.warpAffine(mask, matrix, (width, height)))
