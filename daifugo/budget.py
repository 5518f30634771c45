"""The limit on a search. It counts steps and not seconds, so a search gives the same answer on every machine."""

from collections.abc import Iterable, Iterator
from itertools import takewhile
from typing import TypeVar

T = TypeVar("T")


class Budget:
    """Steps to spend, of a few microseconds each. Afterwards, `cut_short` says whether anything was left out."""

    def __init__(self, steps: int = 1_000_000) -> None:
        self.left = steps
        self.cut_short = False
        self._whole: Budget | None = None

    def spend(self, steps: int = 1) -> bool:
        """Whether there were that many. If not, the search must give up what it wanted them for."""
        if steps > self.left:
            self.give_up()
            return False
        self.left -= steps
        return self._whole is None or self._whole.spend(steps) or self.give_up()

    def give_up(self) -> bool:
        """Notes that something was left out."""
        self.cut_short = True
        if self._whole:
            self._whole.give_up()
        return False

    def part(self, share: float) -> "Budget":
        """Some of what is left, for a search that must not starve the others."""
        return self.at_most(int(self.left * share))

    def at_most(self, steps: int) -> "Budget":
        """As `part`, by number."""
        part = Budget(min(steps, self.left))
        part._whole = self
        return part

    def limit(self, items: Iterable[T], steps: int = 1) -> Iterator[T]:
        """As many of the items as it can pay for."""
        return takewhile(lambda _: self.spend(steps), items)
