"""Playing cards and their short notation: `QS` is the queen of spades, `X` a joker."""

from dataclasses import dataclass

from daifugo.errors import NotationError

RANKS = "A23456789TJQK"
SUITS = "SHDC"
MAX_PLAY = 108  # two whole decks


@dataclass(frozen=True, slots=True)
class Card:
    """A rank (`X` for a joker) and a suit, which is empty for a joker or when it is not known."""

    rank: str
    suit: str = ""

    def __post_init__(self) -> None:
        natural = self.rank in tuple(RANKS) and self.suit in ("", *SUITS)
        if not natural and (self.rank, self.suit) != ("X", ""):
            raise NotationError("“{text}” is not a card", text=self.rank + self.suit)

    def __str__(self) -> str:
        return self.rank + self.suit

    @property
    def is_joker(self) -> bool:
        return self.rank == "X"


JOKER = Card("X")
DECK = (*(Card(rank, suit) for suit in SUITS for rank in RANKS), JOKER, JOKER)


def check_play_size(count: int) -> None:
    if count == 0:
        raise NotationError("there are no cards in the play")
    if count > MAX_PLAY:
        raise NotationError("a play may have at most {limit} cards", limit=MAX_PLAY)
