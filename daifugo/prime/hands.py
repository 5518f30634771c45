"""What the referee knows of a hand: every card, a count that may be off, or nothing."""

from collections import Counter
from dataclasses import dataclass

from daifugo.cards import RANKS
from daifugo.errors import NotationError
from daifugo.prime.notation import parse_cards
from daifugo.text import half_width

UNSEEN = "?"
_ORDER = RANKS + "X" + UNSEEN


def parse_ranks(text: str) -> str:
    """A letter for each card, and `?` for one that nobody saw."""
    pieces = half_width(text).split(UNSEEN)
    return UNSEEN.join("".join(card.rank for card in parse_cards(piece)) for piece in pieces)


def check_ranks(ranks: str) -> None:
    if strays := set(ranks) - set(_ORDER):
        raise NotationError("“{text}” is not a card", text=min(strays))


@dataclass(frozen=True, slots=True)
class Hand:
    """Make one with `of`, `about` or `unknown`."""

    ranks: str | None  # None when nobody counts
    exact: bool

    @staticmethod
    def of(cards: str) -> "Hand":
        return Hand("", exact=True).plus(parse_ranks(cards))

    @staticmethod
    def about(count: int) -> "Hand":
        """An estimate, as at a live table where draws go unseen. It never refuses a play."""
        return Hand(UNSEEN * count, exact=False)

    @staticmethod
    def unknown() -> "Hand":
        return Hand(None, exact=False)

    @property
    def count(self) -> int | None:
        return None if self.ranks is None else len(self.ranks)

    def holds(self, ranks: str) -> bool:
        if self.ranks is None or not self.exact:
            return True
        lacking = Counter(ranks.replace(UNSEEN, "")) - Counter(self.ranks)
        return len(ranks) <= len(self.ranks) and lacking.total() <= self.ranks.count(UNSEEN)

    def plus(self, ranks: str) -> "Hand":
        if self.ranks is None or not self.exact:
            return self if self.ranks is None else Hand.about(len(self.ranks) + len(ranks))
        return Hand("".join(sorted(self.ranks + ranks, key=_ORDER.index)), exact=True)

    def minus(self, ranks: str) -> "Hand":
        if self.ranks is None:
            return self
        left = max(0, len(self.ranks) - len(ranks))
        if not self.exact or UNSEEN in ranks:
            # An unseen card could have been any of them.
            return Hand(UNSEEN * left, self.exact)
        # Unseen cards sort last, so the cut takes them for the ranks that were not known.
        return Hand("".join((Counter(self.ranks) - Counter(ranks)).elements())[:left], exact=True)
