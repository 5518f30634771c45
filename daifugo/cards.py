"""Playing cards and their short notation: `QS` is the queen of spades, `X` a joker."""

from dataclasses import dataclass

RANKS = "A23456789TJQK"
SUITS = "SHDC"


class NotationError(ValueError):
    """Text that is not a card, a play or a record."""


@dataclass(frozen=True, slots=True)
class Card:
    """A rank (`X` for a joker) and a suit, which is empty for a joker or when it is not known."""

    rank: str
    suit: str = ""

    def __post_init__(self) -> None:
        natural = self.rank in tuple(RANKS) and self.suit in ("", *SUITS)
        if not natural and (self.rank, self.suit) != ("X", ""):
            raise NotationError(f"{self.rank}{self.suit} is not a card")

    def __str__(self) -> str:
        return self.rank + self.suit

    @property
    def is_joker(self) -> bool:
        return self.rank == "X"


JOKER = Card("X")
DECK = (*(Card(rank, suit) for suit in SUITS for rank in RANKS), JOKER, JOKER)
