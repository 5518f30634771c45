"""A table to act short scenes on, for the tests of everything that watches one."""

import math
from dataclasses import replace
from functools import cache
from random import Random

import cv2
import numpy as np

from daifugo import classic
from datasets.cards.decks import design_deck
from datasets.cards.ink import clouds, flat
from datasets.cards.kits import OWN_KIT
from datasets.clips.filming import Pack
from datasets.scenes.arms import design_arm, draw_arm
from datasets.scenes.composing import camera_view, lay_cards
from datasets.scenes.layouts import Place

SIZE, CARD_HEIGHT, FPS = (960, 540), 140, 10
APART = 0.75


@cache
def pack():
    return Pack.printed(replace(design_deck(OWN_KIT, Random(34)), four_indices=False, joker_mark="stacked"))


def row(text, x=-1.2, y=-0.6, step=APART, angle=0.0):
    return [(card, Place(x + at * step, y, angle)) for at, card in enumerate(classic.parse_play(text).cards)]


class Tabletop:
    """Each frame goes to `sink(time, image)`. With no `side`, cards simply appear, as in a slide show."""

    def __init__(self, sink=None):
        self.sink, self.cards, self.frames = sink or (lambda *_: None), [], 0
        self.shift, self.gain = (0, 0), 1
        grain = cv2.merge([clouds(Random(0), 60, 34, *SIZE) * 40] * 3)
        self._felt = cv2.add(flat(*SIZE, (60, 90, 30)), grain, dtype=cv2.CV_8U)

    def picture(self):
        image = self._felt.copy()
        faces = [pack().faces[card] for card, _ in self.cards]
        places = [replace(place, layer=layer) for layer, (_, place) in enumerate(self.cards)]
        lay_cards(image, faces, places, camera_view((SIZE[0] / 2, SIZE[1] / 2), CARD_HEIGHT), Random(0))
        return cv2.warpAffine(image, np.c_[np.eye(2), self.shift], SIZE, borderMode=cv2.BORDER_REFLECT)

    def show(self, image, seconds):
        for _ in range(round(seconds * FPS)):
            self.sink(self.frames / FPS, cv2.convertScaleAbs(image, alpha=self.gain))
            self.frames += 1

    def wait(self, seconds):
        self.show(self.picture(), seconds)

    def reach(self, side, place, cards, stay=0.2, beyond=0):
        """An arm comes from that hour of the clock, and leaves `cards` on the table."""
        back = np.array([math.sin(side / 6 * math.pi), -math.cos(side / 6 * math.pi)])
        target = np.array(SIZE) / 2 + (np.array([place.x, place.y]) - back * beyond) * CARD_HEIGHT
        for away, seconds in ((300, 0.1), (150, 0.1), (0, stay), (150, 0.1), (300, 0.1), (500, 0.1)):
            self.cards = cards if away == 0 else self.cards
            image = self.picture()
            draw_arm(image, design_arm(Random(side)), target + back * away, back, CARD_HEIGHT)
            self.show(image, seconds)

    def change(self, cards, place, side, then):
        if side is None:
            self.cards = cards
        else:
            self.reach(side, place, cards)
        self.wait(then)

    def lay(self, cards, side=None, then=3.5):
        self.change(self.cards + cards, cards[len(cards) // 2][1], side, then)
        return cards

    def take(self, cards=None, side=None, then=1):
        cards = cards or self.cards
        self.change([one for one in self.cards if one not in cards], cards[0][1], side, then)
