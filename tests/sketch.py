"""A table that gives observations with no pictures and no networks, so that thousands of scenes take seconds."""

import cmath
import math
from dataclasses import dataclass, replace

from daifugo import Card, classic
from vision.track.geometry import Place, Pose, Shape
from vision.track.health import Health
from vision.track.observations import Arm, Detection, Mark, Observation

SIZE, HEIGHT, FPS = 1280 + 720j, 140, 10
BOTTOM, LEFT, TOP, RIGHT = 6, 9, 12, 3


@dataclass(frozen=True)
class Piece:
    card: Card
    at: complex  # in card heights from the middle of the picture

    @property
    def place(self):
        return Place(SIZE / 2 + self.at * HEIGHT, 0.35 * HEIGHT, 0.5j * HEIGHT)


def row(text, at=-1 - 0.5j, step=0.75):
    return [Piece(card, at + number * step) for number, card in enumerate(classic.parse_play(text).cards)]


def way_to(side):
    return cmath.exp(1j * (side / 12 - 0.25) * math.tau)


def arm(side, tip, moving=True):
    tip, back = SIZE / 2 + tip * HEIGHT, way_to(side) * HEIGHT
    return Arm(Shape(tuple(tip + back * at for at in (-0.2j, 0.2j, 9 + 0.3j, 9 - 0.3j))), side, moving)


class Sketch:
    """Each frame goes to `sink`, by way of `spoil`. Later pieces lie on earlier ones."""

    def __init__(self, sink):
        self.sink, self.spoil = sink, lambda seen: seen
        self.pieces, self.idle_arms, self.pose, self.frames = [], [], Pose(), 0

    def frame(self, arms=(), held=()):
        pieces, arms = [*self.pieces, *held], [*arms, *self.idle_arms]
        cards = [_detection(piece, pieces[number + 1 :], arms) for number, piece in enumerate(pieces)]
        self.send(
            arms=tuple(replace(one, shape=one.shape.seen_from(self.pose)) for one in arms),
            cards=tuple(one.seen_from(self.pose) for one in cards if one.marks),
            surface=tuple(Shape(tuple(piece.place.corners)).seen_from(self.pose) for piece in pieces),
        )

    def send(self, **seen):
        self.sink(self.spoil(Observation(self.frames / FPS, SIZE, self.pose, **seen)))
        self.frames += 1

    def wait(self, seconds):
        for number in range(round(seconds * FPS)):
            # Like the camera, it reads a still table less often.
            self.frame() if number < 3 or number % 3 == 0 else self.send(arms=tuple(self.idle_arms))

    def cover(self, seconds):
        for _ in range(round(seconds * FPS)):
            self.send(health=Health.COVERED)

    def carry(self, side, pieces, tip, offsets):
        for by in offsets:
            self.frame([arm(side, tip + by)], [replace(one, at=one.at + by) for one in pieces])

    def lay(self, pieces, side, then=3.5):
        self.carry(side, pieces, pieces[0].at, [way_to(side) * away for away in (2, 1, 0, 0)])
        self.pieces += pieces
        self.carry(side, [], pieces[0].at, [way_to(side) * away for away in (1, 2)])
        self.wait(then)
        return pieces

    def take(self, pieces, side, then=2):
        pieces = list(pieces)
        self.carry(side, [], pieces[0].at, [way_to(side) * away for away in (2, 1, 0)])
        self.pieces = [one for one in self.pieces if one not in pieces]
        self.carry(side, pieces, pieces[0].at, [way_to(side) * away for away in (0, 1.5, 3)])
        self.wait(then)

    def slide(self, pieces, by, side, then=2):
        pieces, tip = list(pieces), pieces[0].at
        self.carry(side, [], tip, [way_to(side) * away for away in (2, 1, 0)])
        self.pieces = [one for one in self.pieces if one not in pieces]
        self.carry(side, pieces, tip, [by * part / 4 for part in range(5)])
        moved = [replace(one, at=one.at + by) for one in pieces]
        self.pieces += moved
        self.carry(side, [], tip + by, [way_to(side) * away for away in (1, 2)])
        self.wait(then)
        return moved


def _detection(piece, above, arms):
    def shows(point):
        is_inside = 0 < point.real < SIZE.real and 0 < point.imag < SIZE.imag
        is_clear = all(one.shape.distance(point) > 0 for one in arms)
        return is_inside and is_clear and not any(one.place.holds(point) for one in above)

    marks = [Mark(piece.place.at(0.78 * end, 0.72 * end), -0.12j * end * HEIGHT) for end in (-1, 1)]
    return Detection(piece.place, tuple(mark for mark in marks if shows(mark.middle)), (piece.card,), 0.99)
