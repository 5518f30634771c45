"""What the camera has in view: where the seats are, where the picture ends, and which cards can be read."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from random import Random

import cv2
import numpy as np

from datasets.cards.decks import CARD_HEIGHT
from datasets.clips.filming import HEIGHT, WIDTH, Pack
from datasets.clips.placing import Room, width_needed
from datasets.clips.rough.motion import on_card, point, shifted
from datasets.clips.turns import Turn
from datasets.scenes.composing import camera_view, project
from datasets.scenes.layouts import Place
from datasets.vectors import rightwards, unit
from vision.arrays import Floats

SWAY = 40  # pixels: the most that shake and bumps move the picture
CORNERS = np.array([(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)])
_INDEX_DEPTH = 0.45
_HALF_ARM = 0.8
_FINGERS = 120  # pixels


@dataclass(frozen=True)
class Framing:
    view: Floats  # from the table to the picture
    card_height: float  # pixels, in the middle of the picture
    room: Room
    sides: Sequence[float]  # each seat's hour on the picture's clock face

    @cached_property
    def _to_table(self) -> Floats:
        return np.linalg.inv(self.view)

    def pixel(self, place: Place) -> Floats:
        pixel: Floats = project(self.view, point(place)[None])[0]
        return pixel

    def place(self, pixel: Floats) -> Place:
        x, y, scale = self._to_table @ (*pixel, 1)
        return Place(float(x / scale), float(y / scale))

    def shows(self, points: Floats, inset: float = SWAY) -> bool:
        pixels = project(self.view, points)
        return bool((pixels >= inset).all() and (pixels <= (WIDTH - inset, HEIGHT - inset)).all())

    def outline(self, place: Place) -> Floats:
        return on_card(place, CORNERS * (self.room.card_width, 1))

    def area(self, place: Place) -> float:
        """Of a card that lies there, in pixels."""
        return cv2.contourArea(project(self.view, self.outline(place)).astype(np.float32))

    def within_sight(self, place: Place) -> Place:
        """The place, or one up to half a card nearer the middle at which fingers would show."""
        for _ in range(5):
            if not self.shows(point(place)[None], _FINGERS):
                place = shifted(place, unit(point(place)) * -0.1)
        return place

    def shoulder(self, seat: int, hand: int) -> Floats:
        """In pixels, outside the picture."""
        angle = (self.sides[seat] - hand * 0.3) / 12 * math.tau
        return np.array([WIDTH * (0.5 + math.sin(angle) * 0.95), HEIGHT * (0.5 - math.cos(angle) * 1.25)])

    def homewards(self, seat: int, hand: int, place: Place) -> Floats:
        """The direction, on the table, in which an arm that reaches `place` lies."""
        pixel = self.pixel(place)
        return unit(point(self.place(pixel + unit(self.shoulder(seat, hand) - pixel) * 10)) - point(place))

    def edge(self, place: Place, direction: Floats, inset: float = 0) -> Place:
        """Where a line from `place` leaves the picture."""
        while self.shows(point(place)[None], inset):
            place = shifted(place, direction * 0.1)
        return place

    def offstage(self, seat: int, hand: int, place: Place) -> Place:
        """Far enough towards the seat that neither a hand nor the cards in it show."""
        direction = self.homewards(seat, hand, place)
        return shifted(self.edge(place, direction, -SWAY), direction * 1.3)

    def arm_hides(self, seat: int, hand: int, tip: Place, places: Sequence[Place]) -> bool:
        direction = self.homewards(seat, hand, tip)
        corners = np.vstack([self.outline(place) for place in places]) - point(tip)
        return bool(((corners @ direction > 0) & (np.abs(corners @ rightwards(direction)) < _HALF_ARM)).any())

    def readable(self, places: Sequence[Place]) -> bool:
        """Whether each card has an index that is in the picture, and under no later card."""
        width, strip = self.room.card_width, self.room.tightest - 0.04
        index = (CORNERS + 0.5) * (strip - 0.02, _INDEX_DEPTH - 0.03) + (0.02 - width / 2, -0.47)
        return all(
            any(
                self.shows(points) and not any(self._covers(over, points) for over in places[number + 1 :])
                for points in (on_card(place, index), on_card(place, -index))
            )
            for number, place in enumerate(places)
        )

    def _covers(self, place: Place, points: Floats) -> bool:
        own = on_card(Place(0, 0, -place.angle), points - point(place))
        return bool((np.abs(own) < (self.room.card_width / 2, 0.5)).all(axis=1).any())


def frame_game(turns: Sequence[Turn], sides: Sequence[float], pack: Pack, tilt: float, rng: Random) -> Framing:
    """A camera that leans by `tilt` from any side, and is far enough away for the game's widest play."""
    room = Room(0, pack.faces[None].image.shape[1] / CARD_HEIGHT, pack.index_edge + 0.04)
    needed = max(3, *(width_needed(turn.play, room.card_width, room.tightest) for turn in turns))
    turn, towards, focal_length = rng.uniform(-0.06, 0.06), rng.uniform(0, math.tau), rng.uniform(1500, 2100)
    # Leaning shortens the cards, so a leaning camera stands closer.
    height = rng.uniform(135, 175) / math.sqrt(math.cos(tilt))
    while True:
        view = camera_view((WIDTH / 2, HEIGHT / 2), height, turn, tilt, towards, focal_length / height)
        framing = Framing(view, height, room, sides)
        for width in np.arange(WIDTH * 0.84 / height, needed, -0.1):
            if framing.shows(CORNERS * (width, 2.7)):
                return replace(framing, room=replace(room, width=float(width)))
        height *= 0.97
