"""Cards without suits, packed into one integer so that a search can copy, compare and remember hands quickly.

Each byte counts the cards of one value. Byte 0 counts the jokers, which alone can be a 0.
"""

from collections.abc import Iterable, Iterator
from typing import TypeAlias

from daifugo.cards import JOKER, RANKS, Card, Cards

Packed: TypeAlias = int
VALUES = range(len(RANKS) + 1)
ONE = [1 << 8 * value for value in VALUES]
CARDS = (JOKER, *map(Card, RANKS))
ENDINGS = (1, 3, 7, 9, 11, 13)  # the cards that a long prime can end in
_HIGH_BITS = 128 * sum(ONE)


def value_of(card: Card) -> int:
    return RANKS.find(card.rank) + 1


def pack(cards: Iterable[Card]) -> Packed:
    return sum(ONE[value_of(card)] for card in cards)


def unpack(hand: Packed) -> Cards:
    return tuple(card for card, count in zip(CARDS, counts(hand), strict=True) for _ in range(count))


def counts(hand: Packed) -> bytes:
    return hand.to_bytes(len(VALUES), "little")


def size(hand: Packed) -> int:
    return hand % 255  # the sum of its bytes


def contains(hand: Packed, part: Packed) -> bool:
    return ((hand | _HIGH_BITS) - part) & _HIGH_BITS == _HIGH_BITS


def take(hand: Packed, value: int) -> Packed | None:
    """The hand without a card of that value, or else without a joker. None if it has neither."""
    if hand >> 8 * value & 255:
        return hand - ONE[value]
    return hand - 1 if hand & 255 else None


def take_all(hand: Packed, values: Packed) -> Packed | None:
    """As `take`, for several cards."""
    difference = (hand | _HIGH_BITS) - values
    held = (difference & _HIGH_BITS) >> 7  # a 1 for each value of which there are enough
    rest = difference & held * 127
    jokers = size(values) - size(hand - rest)
    return rest - jokers if jokers <= rest & 255 else None


def subsets(hand: Packed, count: int) -> Iterator[Packed]:
    """Each different choice of that many cards."""
    if count == 0:
        yield 0
    elif count <= size(hand):
        value = (hand.bit_length() - 1) // 8
        most, lower = divmod(hand, ONE[value])
        for taken in range(max(0, count - size(lower)), min(most, count) + 1):
            yield from (taken * ONE[value] + part for part in subsets(lower, count - taken))
