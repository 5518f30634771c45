"""The drill: put all the cards of a hand in an order that is prime."""

from dataclasses import dataclass, replace
from random import Random
from typing import Literal

from companion_app.practice.tray import Tray, in_order
from daifugo import DECK, ai, prime
from daifugo.variants import PRIME

SIZES = (2, 3, 4, 5)


@dataclass(frozen=True)
class Drill:
    """One hand. It has no joker, and always an answer."""

    tray: Tray
    answers: tuple[prime.Play, ...]  # largest first
    streak: int = 0  # hands in a row that were solved at the first try
    state: Literal["open", "wrong", "solved", "shown"] = "open"
    tried: Tray | None = None  # the order that the state is about

    @staticmethod
    def deal(size: int, rng: Random, streak: int = 0) -> "Drill":
        naturals, lead = [card for card in DECK if not card.is_joker], ai.position(prime.Rules())
        while True:
            hand = in_order(rng.sample(naturals, size), PRIME)
            plays = ai.best_plays(lead, hand, ai.Budget(), size, primes=True)
            answers = tuple(play for play in plays if isinstance(play, prime.Play))
            if answers:
                return Drill(Tray(hand), answers, streak)

    @property
    def is_over(self) -> bool:
        return self.state in ("solved", "shown")

    @property
    def is_ready(self) -> bool:
        return len(self.tray.sources) == len(self.tray.hand)

    def with_tray(self, tray: Tray) -> "Drill":
        return self if self.is_over else replace(self, tray=tray)

    def check(self) -> "Drill":
        """After a wrong order the cards go back, for another try."""
        if self.is_over or not self.is_ready:
            return self
        if self.tray.draft.spelled() not in (answer.spelled()[0] for answer in self.answers):
            return replace(self, tray=Tray(self.tray.hand), streak=0, state="wrong", tried=self.tray)
        return replace(self, streak=self.streak + (self.state == "open"), state="solved", tried=self.tray)

    def give_up(self) -> "Drill":
        if self.is_over:
            return self
        answer = self.tray.holding(PRIME.parts(self.answers[0]))
        return replace(self, tray=answer, streak=0, state="shown", tried=answer)
