"""Playing cards and their short notation: `QS` is the queen of spades, `X` a joker."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from daifugo.errors import InputError, NotationError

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


Cards = tuple[Card, ...]
JOKER = Card("X")
DECK = (*(Card(rank, suit) for suit in SUITS for rank in RANKS), JOKER, JOKER)


def check_play_size(count: int) -> None:
    if count == 0:
        raise NotationError("there are no cards in the play")
    if count > MAX_PLAY:
        raise NotationError("a play may have at most {limit} cards", limit=MAX_PLAY)


def check_hand(cards: Sequence[Card], deck: Cards) -> None:
    """Refuses cards that this deck could not supply. A card with no suit may be any of its rank."""
    if len(cards) > MAX_PLAY:
        raise InputError("a hand may have at most {limit} cards", limit=MAX_PLAY)
    held, supply = (Counter(name for card in some for name in {card.rank, str(card)}) for some in (cards, deck))
    if surplus := held - supply:
        name = min(surplus)
        raise InputError(
            "too many of “{card}”: {count}, where the deck has {most}", card=name, count=held[name], most=supply[name]
        )


def without(cards: Iterable[Card], taken: Iterable[Card]) -> Cards:
    """The rest, in their order. Of two equal cards, one goes for each that is taken."""
    rest = list(cards)
    for card in taken:
        if card in rest:
            rest.remove(card)
    return tuple(rest)


def ranks_of(cards: Iterable[Card]) -> str:
    return "".join(card.rank for card in cards)
