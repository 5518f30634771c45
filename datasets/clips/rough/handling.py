"""What one hand does with cards: sets them down, tosses, slides, gathers and carries them off."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from random import Random

import numpy as np

from daifugo import Card
from datasets.clips.rough.framing import Framing
from datasets.clips.rough.motion import Leg, Pace, Piece, Reach, middle, point, shifted
from datasets.scenes.layouts import Place
from datasets.vectors import length, rightwards, unit
from vision.arrays import Floats

_GRIP = 0.2  # from a card's middle to the fingertip that holds it


@dataclass
class Hands:
    """Every arm and card of a clip. A gesture begins at `time`, and moves it on to the gesture's end."""

    framing: Framing
    rng: Random
    time: float = 0
    reaches: list[Reach] = field(default_factory=list)
    pieces: list[Piece] = field(default_factory=list)
    _top: int = 0

    def lying(self, card: Card | None, place: Place) -> Piece:
        """A card that is there from the first frame."""
        self.pieces.append(Piece(card, self._on_top(place), 0))
        return self.pieces[-1]

    def lay(self, seat: int, cards: Sequence[Card], places: Sequence[Place], tossed: bool) -> list[Piece]:
        hand = self._either_hand(seat)
        home = self.framing.homewards(seat, hand, places[0])
        release, within_sight = places[0], self.framing.within_sight
        if tossed:
            # The hand must show, or nobody could tell whose play it is.
            edge = self.framing.edge(middle(places), home, inset=130)
            throw = min(self.rng.uniform(1.1, 1.8), length(point(edge) - point(middle(places))))
            release = shifted(middle(places), home * throw)
        reach, coming = self.enter(seat, hand, within_sight(shifted(release, home * _GRIP)))
        way_in = point(reach.legs[0].first) - point(reach.tip)
        twist, pieces = self.rng.uniform(-0.7, 0.7), []
        for number, (card, place) in enumerate(zip(cards, places, strict=True)):
            across = 0.3 * number / max(len(cards), 3)
            held = self._on_top(Place(release.x + across, release.y, place.angle + twist * (1 if tossed else 0.2)))
            pieces.append(Piece(card, replace(shifted(held, way_in), angle=place.angle + twist), coming.start))
            pieces[-1].move(coming, held)
        if tossed:
            spreading = Pace(self.time, self.time + self.rng.uniform(0.25, 0.45), thrown=True)
            self._go(reach, spreading, shifted(reach.tip, home * -0.1))
        else:
            spreading = Pace(self.time, self.time + self.rng.uniform(0.1, 0.3) + 0.07 * len(cards))
            self._go(reach, spreading, within_sight(shifted(places[-1], home * _GRIP)))
            self.stay(reach, self.rng.uniform(0.02, 0.3))
        for piece, place in zip(pieces, places, strict=True):
            piece.move(spreading, replace(place, layer=piece.place.layer))
        self.pieces += pieces
        self.leave(reach)
        return pieces

    def slide(self, seat: int, pieces: Sequence[Piece], by: Floats, turn: float = 0) -> None:
        reach, _ = self.enter(seat, self._either_hand(seat), middle(piece.place for piece in pieces))
        self.stay(reach, self.rng.uniform(0.05, 0.2))
        pace = self._pace(by, self.rng.uniform(0.25, 0.5) + 0.15 * length(by))
        for piece in pieces:
            piece.move(pace, replace(shifted(piece.place, by), angle=piece.place.angle + turn))
        self._go(reach, pace, shifted(reach.tip, by))
        self.leave(reach)

    def take(self, seat: int, pieces: Sequence[Piece]) -> None:
        """Gathers the cards and drags them out of the picture."""
        reach = self._gather(seat, pieces, 0.1)
        held = reach.tip
        pace = self.leave(reach)
        for piece in pieces:
            piece.move(pace, shifted(piece.place, point(reach.tip) - point(held)))
            piece.gone = True

    def put_aside(self, seat: int, pieces: Sequence[Piece], heap: Place, loose: float) -> None:
        """Leaves the cards face up on `heap`, within `loose` of its middle."""
        reach = self._gather(seat, pieces, loose)
        by = point(heap) - point(reach.tip) + [self.rng.gauss(0, 0.08) for _ in "xy"]
        pace, turn = self._pace(by, self.rng.uniform(0.45, 0.9)), self.rng.uniform(-0.6, 0.6)
        for piece in sorted(pieces, key=lambda piece: piece.place.layer):
            piece.move(pace, self._on_top(replace(shifted(piece.place, by), angle=piece.place.angle + turn)))
        self._go(reach, pace, shifted(reach.tip, by))
        self.leave(reach)

    def draw(self, seat: int, pile: Place) -> None:
        """Takes a card, face down, from the pile."""
        reach, _ = self.enter(seat, self._either_hand(seat), pile)
        self.stay(reach, self.rng.uniform(0.1, 0.3))
        piece = Piece(None, self._on_top(pile), self.time, gone=True)
        piece.move(self.leave(reach), replace(piece.place, x=reach.tip.x, y=reach.tip.y))
        self.pieces.append(piece)

    def rest(self, seat: int, place: Place, seconds: float) -> None:
        reach, _ = self.enter(seat, self._either_hand(seat), place)
        self.stay(reach, seconds, tremor=0.03)
        self.leave(reach)

    def enter(self, seat: int, hand: int, to: Place) -> tuple[Reach, Pace]:
        outside = self.framing.offstage(seat, hand, to)
        pace = self._travel(point(to) - point(outside))
        self.reaches.append(Reach(seat, hand, [Leg(pace, outside, to)]))
        self.time = pace.end
        return self.reaches[-1], pace

    def stay(self, reach: Reach, seconds: float, tremor: float = 0, taps: float = 0) -> Pace:
        pace = Pace(self.time, self.time + seconds, tremor=tremor, taps=taps)
        self._go(reach, pace, reach.tip)
        return pace

    def leave(self, reach: Reach) -> Pace:
        outside = self.framing.offstage(reach.seat, reach.hand, reach.tip)
        pace = self._travel(point(outside) - point(reach.tip))
        self._go(reach, pace, outside)
        return pace

    def clear_of(self, pieces: Sequence[Piece]) -> float:
        """When the last arm stopped touching or hiding these cards."""
        reach, places = self.reaches[-1], [piece.place for piece in pieces]
        time = reach.end
        while time > reach.legs[-1].pace.start:
            if self.framing.arm_hides(reach.seat, reach.hand, reach.at(time - 0.03), places):
                return time
            time -= 0.03
        return reach.legs[-1].pace.start

    def _gather(self, seat: int, pieces: Sequence[Piece], loose: float) -> Reach:
        hand, heap = self._either_hand(seat), middle(piece.place for piece in pieces)
        home = self.framing.homewards(seat, hand, heap)
        reach, _ = self.enter(seat, hand, min((piece.place for piece in pieces), key=lambda at: point(at) @ home))
        spread = max(length(point(piece.place) - point(heap)) for piece in pieces)
        pace = Pace(self.time, self.time + self.rng.uniform(0.12, 0.3) + 0.12 * spread)
        for piece in pieces:
            left = (point(piece.place) - point(heap)) * loose / max(spread, loose)
            angle = piece.place.angle + self.rng.gauss(0, 0.15)
            piece.move(pace, replace(shifted(heap, left), angle=angle, layer=piece.place.layer))
        self._go(reach, pace, heap)
        return reach

    def _either_hand(self, seat: int) -> int:
        usual = -1 if seat == 2 else 1
        return usual if self.rng.random() < 0.75 else -usual

    def _travel(self, way: Floats) -> Pace:
        return self._pace(way, (0.25 + 0.17 * math.sqrt(length(way))) * self.rng.uniform(0.7, 1.4))

    def _pace(self, way: Floats, seconds: float) -> Pace:
        x, y = rightwards(unit(way)) * np.clip(length(way) * self.rng.uniform(-0.14, 0.14), -0.6, 0.6)
        return Pace(self.time, self.time + seconds, (float(x), float(y)))

    def _go(self, reach: Reach, pace: Pace, to: Place) -> None:
        reach.legs.append(Leg(pace, reach.tip, to))
        self.time = pace.end

    def _on_top(self, place: Place) -> Place:
        self._top += 1
        return replace(place, layer=self._top)
