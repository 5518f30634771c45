"""Cards as one integer: four bits to a rank from the 3s up, and above them a count of jokers.

The cards that a play leaves are `hand - play`.
"""

from collections.abc import Iterable

from daifugo.cards import JOKER, SUITS, Card
from daifugo.classic.combinations import STRENGTH

JOKER_SHIFT = len(STRENGTH) * len(SUITS)
NATURALS = (1 << JOKER_SHIFT) - 1
_BITS = {
    Card(rank, suit): 1 << (len(SUITS) * level + place)
    for level, rank in enumerate(STRENGTH)
    for place, suit in enumerate(SUITS)
} | {JOKER: 1 << JOKER_SHIFT}


def bits_of(cards: Iterable[Card]) -> int:
    return sum(_BITS[card] for card in cards)


def suit_bits(suits: Iterable[str]) -> int:
    """As they are within one rank."""
    return sum(1 << SUITS.index(suit) for suit in suits)


def holds(hand: int, cards: int) -> bool:
    return not cards & NATURALS & ~hand and cards >> JOKER_SHIFT <= hand >> JOKER_SHIFT


def lowest(cards: int) -> int:
    """The lowest card that is not a joker, or 0."""
    return cards & -cards & NATURALS
