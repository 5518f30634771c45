"""The ways to read a play as a set or a run, and their strength (D4–D8, D12–D14)."""

from collections.abc import Iterator
from dataclasses import dataclass

from daifugo.classic.plays import Play
from daifugo.classic.rules import Plays, Rules

STRENGTH = "3456789TJQKA2"
SET, RUN, EMPEROR = "set", "run", "emperor"


@dataclass(frozen=True, slots=True)
class Combination:
    """One reading of a play."""

    play: Play
    kind: str
    low: int | None  # the lowest rank's place in STRENGTH; None for jokers alone

    @property
    def size(self) -> int:
        return len(self.play.cards)

    @property
    def levels(self) -> list[int]:
        if self.low is None:
            return []
        return [self.low] * self.size if self.kind == SET else list(range(self.low, self.low + self.size))

    @property
    def ranks(self) -> str:
        """A letter for each card as it is read, and `X` for a joker that stands for no rank."""
        return "".join(STRENGTH[level] for level in self.levels if 0 <= level < len(STRENGTH)).ljust(self.size, "X")

    @property
    def suits(self) -> frozenset[str]:
        """Of the natural and the declared cards."""
        cards = self.play.naturals + self.play.declared if self.low is not None else ()
        return frozenset(card.suit for card in cards if card.suit)

    @property
    def is_lone_joker(self) -> bool:
        return self.low is None and self.size == 1

    def has_eight(self, counted: Plays) -> bool:
        return "8" in self.ranks and (counted == "all" or (counted == "sets" and self.kind == SET))

    def strength(self, reverse: bool) -> int:
        if self.low is None:
            return 2 * len(STRENGTH)
        return -self.low if reverse else self.low

    def beats(self, top: "Combination", rules: Rules, reverse: bool) -> bool:
        margin = 1 if self.kind == SET or rules.runs_overlap else self.size
        return self.strength(reverse) >= top.strength(reverse) + margin

    def fits_lock(self, lock: frozenset[str]) -> bool:
        """Jokers supply what is missing. A set has room for other suits only under a partial lock."""
        room = max(0, self.size - len(lock)) if self.kind == SET else 0
        return not lock or len(self.suits - lock) <= room

    def locking_suits(self, rules: Rules) -> frozenset[str]:
        """The suits that it can be one half of a new lock in (D19, D20)."""
        open_suit = self.kind == SET and len(self.suits) < self.size
        barred = self.play.jokers and (open_suit or not rules.joker_starts_lock)
        return frozenset() if barred or self.kind == EMPEROR or len(self.suits) == 4 else self.suits


def sets_and_runs(play: Play, rules: Rules, reverse: bool) -> Iterator[Combination]:
    size = len(play.cards)
    if not play.naturals:
        if size <= 2:
            yield Combination(play, SET, None)
        return
    known = play.naturals + play.declared
    if len({card.rank for card in known}) == 1 and size <= rules.largest_set:
        yield Combination(play, SET, STRENGTH.index(known[0].rank))
    if rules.runs and size >= 3 and len({card.suit for card in known} - {""}) == 1:
        past_top = rules.joker_beyond_run == "past-top-and-clears"
        either = rules.joker_beyond_run == "either-end"
        yield from sequences(play, RUN, either or (past_top and reverse), either or (past_top and not reverse))


def sequences(play: Play, kind: str, below: bool = False, above: bool = False) -> Iterator[Combination]:
    """Each stretch of consecutive ranks that the cards fit, perhaps a step past an end."""
    levels = [STRENGTH.index(card.rank) for card in play.naturals + play.declared]
    if len(set(levels)) == len(levels):
        size = len(play.cards)
        first = max(max(levels) - size + 1, -below)
        last = min(min(levels), len(STRENGTH) - size + above)
        yield from (Combination(play, kind, low) for low in range(first, last + 1))
