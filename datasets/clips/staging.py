"""Acts a game out: who reaches where and when, and what then lies on the table."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from random import Random

from daifugo import Card, Verdict, prime
from datasets.clips.placing import Room, place_play
from datasets.clips.turns import Turn
from datasets.scenes.layouts import Place

REACH_SECONDS = 0.45
Laid = tuple[Card | None, Place]  # None is a card's back


@dataclass(frozen=True)
class Troubles:
    """How often each happens, for each play."""

    one_at_a_time: float = 0.2
    tossed: float = 0.5  # in the classic game
    quick_next: float = 0.12
    unswept: float = 0.15
    resting_arm: float = 0.08
    nudge: float = 0.1
    bump: float = 0.04
    factors_left: float = 0.4


CALM = Troubles(0, 0, 0, 0, 0, 0, 0, 0)


@dataclass(frozen=True)
class Gesture:
    seat: int
    start: float
    stay: float
    target: tuple[float, float]
    brings: tuple[Laid, ...] = ()
    takes: tuple[Laid, ...] = ()

    @property
    def end(self) -> float:
        return self.start + self.stay + 2 * REACH_SECONDS


@dataclass
class Stage:
    room: Room
    sides: Sequence[float]  # each seat's hour on a clock face
    pile: Place
    troubles: Troubles
    rng: Random
    time: float = 1
    gestures: list[Gesture] = field(default_factory=list)
    tables: list[tuple[float, tuple[Laid, ...]]] = field(default_factory=list)  # each from its time on
    bumps: list[float] = field(default_factory=list)
    laid_between: list[tuple[float, float]] = field(default_factory=list)  # for each turn, till the hand has left
    _cards: tuple[Laid, ...] = ()

    def act(self, turns: Sequence[Turn]) -> None:
        self._show(0, ())
        for turn, following in zip(turns, [*turns[1:], None], strict=True):
            self._clear_for(turn)
            laid = self._lay(turn)
            stays = turn.ruling.verdict == Verdict.VALID and len(laid) == len(turn.play.cards)
            hurried = following and not following.lead and not following.after_draw and following.seat != turn.seat
            if stays and hurried and self._happens(self.troubles.quick_next):
                self.time += self.rng.uniform(-0.1, 0.8)
                continue
            self.time += self.rng.uniform(3.6, 5)
            self._tidy_after(turn, laid)
            self._fidget()
        self.time += 1

    def _happens(self, chance: float) -> bool:
        return self.rng.random() < chance

    def _show(self, time: float, cards: tuple[Laid, ...]) -> None:
        self._cards = cards
        backs = tuple((None, replace(self.pile, angle=self.rng.gauss(0, 0.06))) for _ in range(2))
        kept = self.tables[-1][1][:2] if self.tables and cards else backs
        self.tables.append((time, kept + cards))

    def _reach(self, seat: int, target: Place, stay: float, **carried: tuple[Laid, ...]) -> float:
        """Gives the moment at which the hand arrives."""
        self.gestures.append(Gesture(seat, self.time, stay, (target.x, target.y), **carried))
        arrival, self.time = self.time + REACH_SECONDS, self.gestures[-1].end
        return arrival

    def _take(self, seat: int, cards: tuple[Laid, ...]) -> None:
        arrival = self._reach(seat, _middle(cards), 0.3, takes=cards)
        self._show(arrival + 0.3, tuple(one for one in self._cards if one not in cards))
        self.time += self.rng.uniform(0.2, 1.5)

    def _clear_for(self, turn: Turn) -> None:
        in_the_way = {card for card, _ in self._cards} & set(turn.cards) and isinstance(turn.play, prime.Play)
        if turn.lead and self._cards and (in_the_way or not self._happens(self.troubles.unswept)):
            self._take(self.rng.randrange(len(self.sides)), self._cards)
        if turn.after_draw:
            self._reach(turn.seat, self.pile, 0.2)
            self.time += self.rng.uniform(0.3, 1)

    def _lay(self, turn: Turn) -> tuple[Laid, ...]:
        slowly = len(turn.cards) > 1 and self._happens(self.troubles.one_at_a_time)
        tossed = not isinstance(turn.play, prime.Play) and not slowly and self._happens(self.troubles.tossed)
        laid = tuple(zip(turn.cards, place_play(turn.play, self.room, self.rng, tossed), strict=True))
        # A long row comes in a few handfuls, and factors after their number.
        cuts = self.rng.sample(range(1, len(laid)), min(len(laid) - 1, 4)) if slowly else []
        cuts = sorted({0, *cuts, len(turn.play.cards), len(laid)})
        start = self.time
        for first, last in pairwise(cuts):
            self.time += 0 if first == 0 else self.rng.uniform(0.2, 6) if slowly else self.rng.uniform(0, 1)
            handful, target = laid[first:last], _middle(laid[first:last])
            if tossed:
                angle = self.sides[turn.seat] / 12 * math.tau
                target = Place(target.x + math.sin(angle) * 1.1, target.y - math.cos(angle) * 1.1)
            arrival = self._reach(turn.seat, target, self.rng.uniform(0.1, 0.6), brings=() if tossed else handful)
            self._show(arrival, self._cards + handful)
        self.laid_between.append((start, self.time))
        return laid

    def _tidy_after(self, turn: Turn, laid: tuple[Laid, ...]) -> None:
        if not turn.ruling.accepted or turn.ruling.verdict == Verdict.FOUL:
            self.time += 0.5 if len(laid) == len(turn.play.cards) else 1
            self._take(turn.seat, laid)
        elif len(laid) > len(turn.play.cards) and not self._happens(self.troubles.factors_left):
            self._take(turn.seat, laid[len(turn.play.cards) :])

    def _fidget(self) -> None:
        seat = self.rng.randrange(len(self.sides))
        if self._cards and self._happens(self.troubles.resting_arm):
            middle, angle = _middle(self._cards[-3:]), self.sides[seat] / 12 * math.tau
            over = Place(middle.x - math.sin(angle) * 1.2, middle.y + math.cos(angle) * 1.2)
            self._reach(seat, over, self.rng.uniform(3, 10))
            self.time += self.rng.uniform(0.3, 1.5)
        if self._cards and self._happens(self.troubles.nudge):
            card, place = self._cards[-1]
            x, y, angle = (self.rng.uniform(-reach, reach) for reach in (0.25, 0.25, 0.25))
            nudged = Place(place.x + x, place.y + y, place.angle + angle)
            self._show(self._reach(seat, place, 0.2), (*self._cards[:-1], (card, nudged)))
            self.time += self.rng.uniform(0.5, 1.5)
        if self._happens(self.troubles.bump):
            self.bumps.append(self.time)
            self.time += self.rng.uniform(0.8, 2)


def _middle(cards: Sequence[Laid]) -> Place:
    return Place(sum(place.x for _, place in cards) / len(cards), sum(place.y for _, place in cards) / len(cards))
