"""The table of a rough clip: its cloth, and the things that lie about on it."""

import math
from random import Random

import cv2
import numpy as np

from datasets.cards.ink import any_colour, blend, flat
from datasets.cards.kits import OWN_KIT
from datasets.scenes.distractions import scatter_objects, weave_pattern
from datasets.scenes.tables import table_top
from vision.arrays import Floats, Pixels


def rough_table(
    rng: Random, size: tuple[int, int], card_height: float, printed: bool, cluttered: bool, taken: Floats
) -> Pixels:
    """The larger things stand round the edge, away from the `taken` pixels at which cards will lie."""
    table = table_top(rng, *size)
    if printed:
        weave_pattern(table, rng, OWN_KIT)
    if cluttered:
        scatter_objects(table, rng, rng.randint(2, 6), OWN_KIT, ())
        for make in rng.sample([_phone, _cup, _score_sheet, _chips], rng.randint(2, 4)):
            angles = [rng.uniform(0, math.tau) for _ in range(16)]
            spots = (np.c_[np.cos(angles), np.sin(angles)] * 0.42 + 0.5) * size
            x, y = spots[np.linalg.norm(spots[:, None] - taken, axis=2).min(axis=1).argmax()]
            _put(table, make(rng), x, y, card_height / 100, rng)
            taken = np.vstack([taken, (x, y)])
    return table


# Each thing is BGRA, at a hundred pixels to a card's height.
def _phone(rng: Random) -> Pixels:
    thing = np.zeros((170, 84, 4), np.uint8)
    cv2.rectangle(thing, (9, 9), (74, 160), (22, 20, 20, 255), 16, cv2.LINE_AA)
    cv2.rectangle(thing, (6, 10), (77, 159), (*rng.choice([(30, 28, 26), (240, 238, 235), any_colour(rng)]), 255), -1)
    cv2.putText(thing, f"{rng.randint(10, 23)}:{rng.randint(10, 59)}", (12, 45), 0, 0.65, (150, 150, 150, 255), 2)
    for x in range(12, 70, 16):
        cv2.rectangle(thing, (x, 140), (x + 11, 151), (*any_colour(rng), 255), -1)
    return thing


def _cup(rng: Random) -> Pixels:
    thing, china = np.zeros((130, 130, 4), np.uint8), (*rng.choice([(235, 238, 240), any_colour(rng)]), 255)
    cv2.line(thing, (65, 65), (122, 65), china, 13, cv2.LINE_AA)
    for radius, colour in ((46, china), (41, (170, 175, 180, 255)), (36, (20, rng.uniform(35, 110), 85, 255))):
        cv2.circle(thing, (60, 65), radius, colour, -1, cv2.LINE_AA)
    return thing


def _score_sheet(rng: Random) -> Pixels:
    thing = flat(115, 160, any_colour(rng, 225, 250))
    for y in range(24, 155, 21):
        cv2.line(thing, (0, y + 3), (115, y + 3), (215, 190, 170))
        text = f"{rng.choice('AKJRMS')}  {rng.randint(2, 13)}  {rng.randint(2, 97)}"
        cv2.putText(thing, text, (7, y), cv2.FONT_HERSHEY_SCRIPT_SIMPLEX, 0.55, (110, 50, 30), 1, cv2.LINE_AA)
    return cv2.cvtColor(thing, cv2.COLOR_BGR2BGRA)


def _chips(rng: Random) -> Pixels:
    thing = np.zeros((130, 130, 4), np.uint8)
    for _ in range(rng.randint(3, 7)):
        centre = rng.randint(25, 105), rng.randint(25, 105)
        cv2.circle(thing, centre, 22, (*any_colour(rng, 10, 200), 255), -1, cv2.LINE_AA)
        cv2.circle(thing, centre, 12, (235, 235, 235, 255), 1, cv2.LINE_AA)
        for start in range(0, 360, 60):
            cv2.ellipse(thing, centre, (19, 19), 0, start, start + 18, (235, 235, 235, 255), 4)
    return thing


def _put(table: Pixels, thing: Pixels, x: float, y: float, scale: float, rng: Random) -> None:
    centre = thing.shape[1] / 2, thing.shape[0] / 2
    matrix = cv2.getRotationMatrix2D(centre, rng.uniform(0, 360), scale)
    matrix[:, 2] += x - centre[0], y - centre[1]
    warped = cv2.warpAffine(thing, matrix, table.shape[1::-1])
    mask = cv2.extractChannel(warped, 3)
    blend(table, np.zeros_like(table), cv2.blur(mask, (13, 13), anchor=(10, 10)) // 3)
    blend(table, cv2.cvtColor(warped, cv2.COLOR_BGRA2BGR), mask)
