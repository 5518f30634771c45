"""Acts a game out at an untidy table, and keeps the truth about it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from random import Random

import numpy as np

from daifugo import DECK, Verdict, prime
from datasets.clips.filming import HEIGHT, WIDTH
from datasets.clips.placing import place_play
from datasets.clips.rough.framing import Framing
from datasets.clips.rough.handling import Hands
from datasets.clips.rough.motion import Piece, middle, point, shifted
from datasets.clips.rough.refusals import Game, could_hold, refused_turn
from datasets.clips.turns import Turn
from datasets.scenes import layouts
from datasets.scenes.layouts import Place
from datasets.vectors import length
from vision.arrays import Floats

SIGHT_SECONDS = 0.7


@dataclass(frozen=True)
class Habits:
    """How often each happens, for each play that allows it."""

    one_at_a_time: float = 0.12
    tossed: float = 0.5  # in the classic game
    at_the_edge: float = 0.1
    slid: float = 0.12
    quick: float = 0.3
    illegal: float = 0.1
    unswept: float = 0.12
    factors_left: float = 0.4
    resting_arm: float = 0.04
    nudge: float = 0.08
    bump: float = 0.04
    fidget: float = 0.35
    fan: float = 0.2
    # These two are for each game.
    leftovers: float = 0.4
    face_up_discards: float = 0.55


@dataclass(frozen=True)
class Sight:
    """A moment in which nothing may hide or blur a play."""

    start: float
    end: float
    places: tuple[Place, ...]


class RoughStage:
    """`games` is the game as each turn leaves it."""

    def __init__(
        self, turns: Sequence[Turn], games: Sequence[Game], framing: Framing, habits: Habits, rng: Random
    ) -> None:
        self.turns, self.framing, self.hands = turns, framing, Hands(framing, rng, time=rng.uniform(1.5, 2.5))
        self.laid_between: list[tuple[float, float]] = []
        self.refused: list[tuple[float, float, Turn]] = []
        self.sights: list[Sight] = []
        self.bumps: list[float] = []
        self.log: list[tuple[float, str]] = []
        self._habits, self._rng = habits, rng
        self._field: list[Piece] = []
        self._discards: list[Piece] = []
        right = rng.choice([-1, 1])
        self._pile = framing.place(np.array([WIDTH * (0.5 + right * 0.42), HEIGHT * 0.8]))
        self._heap = framing.place(np.array([WIDTH * (0.5 - right * 0.4), HEIGHT * rng.choice([0.2, 0.8])]))
        self._face_up = self._happens(habits.face_up_discards)
        self._set_table()
        for number, turn in enumerate(turns):
            self._clear_for(turn)
            self._play(number, games[number])
        self.hands.time += 4

    @property
    def seconds(self) -> float:
        return self.hands.time

    def _happens(self, chance: float, trouble: str = "") -> bool:
        happens = self._rng.random() < chance
        if happens and trouble:
            self._note(trouble)
        return happens

    def _note(self, trouble: str) -> None:
        self.log.append((self.hands.time, trouble))

    def _wait(self, least: float, most: float) -> None:
        self.hands.time += self._rng.uniform(least, most)

    def _anyone(self) -> int:
        return self._rng.randrange(len(self.framing.sides))

    def _set_table(self) -> None:
        rng = self._rng
        for _ in range(3):
            self.hands.lying(None, replace(self._pile, angle=rng.gauss(0, 0.06)))
        if self._happens(self._habits.leftovers):
            first_use = {card: -number for number, turn in enumerate(reversed(self.turns)) for card in turn.cards}
            latest = sorted(rng.sample(DECK, len(DECK)), key=lambda card: -first_use.get(card, 1))
            cards, aside = latest[: rng.randint(2, 5)], rng.random() < 0.5
            places = layouts.scatter(rng, len(cards), 0.3) if aside else layouts.row(rng, len(cards), 0.5, 3)
            for card, place in zip(cards, places, strict=True):
                piece = self.hands.lying(card, shifted(place, point(self._heap) * aside))
                (self._discards if aside else self._field).append(piece)
            self.log.append((0, "leftovers aside" if aside else "leftovers in the middle"))

    def _clear_for(self, turn: Turn) -> None:
        if turn.lead and self._field:
            if not self._needed(turn, self._field) and self._happens(self._habits.unswept, "unswept"):
                self._wait(1.5, 3)
            else:
                self._sweep(face_up=self._face_up and not self._needed(turn, self._field) and self._happens(0.85))
        if self._needed(turn, self._discards):
            self._note("discards cleared")
            self._take(self._anyone(), self._discards)
        # A factor that was left lying can have been drawn again.
        if needed := self._needed(turn, self._field):
            self._note("needed cards taken")
            self._take(self._anyone(), needed)
        if turn.after_draw:
            self._note("draw")
            self.hands.draw(turn.seat, self._pile)
            self._wait(0.2, 0.7)

    def _needed(self, turn: Turn, pieces: Sequence[Piece]) -> list[Piece]:
        """Those of the pieces without which the deck cannot supply the turn."""
        spare = Counter(DECK) - Counter(piece.card for piece in self._field + self._discards if piece.card)
        return [piece for piece in pieces if piece.card in Counter(turn.cards) - spare]

    def _sweep(self, face_up: bool) -> None:
        if not face_up:
            self._note("sweep")
            self._take(self._anyone(), self._field)
            return
        pushed = self._happens(0.5)
        self._note("pushed aside" if pushed else "dropped on the discards")
        self.hands.put_aside(self._anyone(), self._field, self._heap, 0.45 if pushed else 0.1)
        self._field, self._discards = [], self._discards + self._field
        self._wait(0, 0.5)

    def _take(self, seat: int, pieces: Sequence[Piece]) -> None:
        self.hands.take(seat, pieces)
        self._field = [piece for piece in self._field if not piece.gone]
        self._discards = [piece for piece in self._discards if not piece.gone]
        self._wait(0, 0.5)

    def _play(self, number: int, game: Game) -> None:
        turn, start = self.turns[number], self.hands.time
        places = self._places(turn)
        laid = self._lay_and_slide(turn, places, start)
        factors = laid[len(turn.play.cards) :]
        if turn.ruling.verdict != Verdict.VALID:
            self._show(laid, 1.8, 3.2)
            self._note("foul taken back")
            self._take(turn.seat, laid)
        elif factors:
            self._show(laid, 1.8, 3.2)
            if not self._happens(self._habits.factors_left, "factors left"):
                self._note("factors taken")
                self._take(turn.seat, factors)
        elif self._happens(self._habits.illegal) and (illegal := self._illegal(number, game)):
            self._show(laid, 0.9, 1.8)
            self._refuse(illegal)
        elif self._happens(self._habits.quick, "quick"):
            self._show(laid, 0.9, 1.6)
        else:
            self._show(laid, 1.5, 3)
            self._meddle(laid)

    def _lay_and_slide(self, turn: Turn, places: Sequence[Place], start: float) -> list[Piece]:
        rng, habits, offset = self._rng, self._habits, np.zeros(2)
        # A number and its factors stay in the middle, where there is room for both rows.
        one_row = len(turn.cards) == len(turn.play.cards)
        slid = one_row and self._happens(habits.slid)
        if slid:
            home = self.framing.homewards(turn.seat, 0, middle(places))
            offset = self._furthest(places, home, rng.uniform(1.2, 2.6))
        elif one_row and self._happens(habits.at_the_edge):
            offset = self._to_the_edge(places)
        laid = self._lay(turn, [shifted(place, offset) for place in places])
        self.laid_between.append((start, self.hands.clear_of(laid)))
        if slid and length(offset) > 0.3:
            self._show(laid, 0.8, 2.2)
            self._note("slid")
            self.hands.slide(turn.seat, laid, -offset)
        return laid

    def _places(self, turn: Turn) -> list[Place]:
        """Where every card can be read, and away from the discards if the play is not too wide for that."""
        askew = not isinstance(turn.play, prime.Play) and self._happens(self._habits.tossed)
        tries = [place_play(turn.play, self.framing.room, self._rng, askew) for _ in range(30)]
        readable = (places for places in tries if self.framing.readable(places))
        first = next(readable, tries[0])
        return first if self._apart(first) else next(filter(self._apart, readable), first)

    def _apart(self, places: Sequence[Place]) -> bool:
        others = [self._pile, *(piece.place for piece in self._discards)]
        return all(length(point(place) - point(other)) > 1.15 for place in places for other in others)

    def _furthest(self, places: Sequence[Place], direction: Floats, most: float) -> Floats:
        """The longest shift that leaves the play readable, and not much smaller in a leaning camera's picture."""
        least_area = 0.7 * self.framing.area(Place(0, 0))
        for distance in np.arange(most, 0, -0.08):
            moved = [shifted(place, direction * distance) for place in places]
            if self.framing.area(middle(moved)) > least_area and self.framing.readable(moved) and self._apart(moved):
                return direction * float(distance)
        return np.zeros(2)

    def _to_the_edge(self, places: Sequence[Place]) -> Floats:
        for direction in self._rng.sample([(0, 1), (0, -1), (1, 0), (-1, 0)], 4):
            offset = self._furthest(places, np.array(direction), 6)
            if not all(self.framing.shows(self.framing.outline(shifted(place, offset)), 0) for place in places):
                self._note("at the edge")
                return offset
        return np.zeros(2)

    def _lay(self, turn: Turn, places: Sequence[Place]) -> list[Piece]:
        rng, count = self._rng, len(places)
        slowly = count > 1 and self._happens(self._habits.one_at_a_time, "one at a time")
        tossed = not isinstance(turn.play, prime.Play) and not slowly and self._happens(self._habits.tossed, "tossed")
        # A long row comes in a few handfuls, and factors after their number.
        cuts = rng.sample(range(1, count), min(count - 1, 3)) if slowly else []
        laid: list[Piece] = []
        for first, last in pairwise(sorted({0, *cuts, len(turn.play.cards), count})):
            if first:
                self._wait(0.1, rng.choice([1, 1, 5]) if slowly else 1)
            laid += self.hands.lay(turn.seat, turn.cards[first:last], places[first:last], tossed)
        self._field += laid
        return laid

    def _show(self, pieces: Sequence[Piece], least: float, most: float) -> None:
        """Leaves the cards alone for a while, counted from when the hand left them."""
        clear = self.hands.clear_of(pieces)
        self.hands.time = max(self.hands.time, clear + self._rng.uniform(least, most))
        start = self._rng.uniform(clear, self.hands.time - SIGHT_SECONDS)
        self.sights.append(Sight(start, start + SIGHT_SECONDS, tuple(piece.place for piece in pieces)))

    def _illegal(self, number: int, game: Game) -> Turn | None:
        if game.turn is None or game.turn == self.turns[number].seat:
            return None
        lying = {piece.card for piece in self._field + self._discards}
        held = [card for card in could_hold(game.turn, self.turns, number + 1) if card not in lying]
        turn = refused_turn(game, held, self._rng)
        room = self.framing.room
        return turn if turn and room.card_width + (len(turn.cards) - 1) * room.tightest * 1.07 < room.width else None

    def _refuse(self, turn: Turn) -> None:
        start = self.hands.time
        self._note("illegal play")
        laid = self._lay(turn, self._places(turn))
        self._show(laid, 2, 4)
        self._note("illegal play taken back")
        self._take(turn.seat, laid)
        self.refused.append((start, self.hands.reaches[-1].end, turn))
        self._wait(0.3, 1)

    def _meddle(self, laid: Sequence[Piece]) -> None:
        rng, seat = self._rng, self._anyone()
        if self._happens(self._habits.resting_arm, "arm over the cards"):
            over = middle(piece.place for piece in laid)
            self.hands.rest(seat, shifted(over, -self.framing.homewards(seat, 0, over)), rng.uniform(2, 6))
            self._wait(0.2, 0.8)
        if self._happens(self._habits.nudge, "nudge"):
            # Never leftwards, which could change the order of the row.
            by = np.array([rng.uniform(0, 0.25), rng.uniform(-0.2, 0.2)])
            self.hands.slide(seat, laid[-1:], by, rng.uniform(-0.25, 0.25))
            self._wait(0.2, 0.8)
        if self._happens(self._habits.bump, "bump"):
            self.bumps.append(self.hands.time)
            self._wait(0.5, 1.2)
