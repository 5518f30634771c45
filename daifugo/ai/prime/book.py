"""Knowledge: the plays that a computer player knows by heart, indexed so that a hand's are found in microseconds.

A set of entries is an integer, with a bit for each. Entries are in order of count and then of value.
"""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import TypeAlias

from daifugo.prime.judging import GROTHENDIECK, RAMANUJAN
from daifugo.prime.legal.packed import ENDINGS, VALUES, Packed, counts, size, take, take_all
from daifugo.prime.legal.spelling import Terms, as_play
from daifugo.prime.plays import Play

Entries: TypeAlias = int
Field: TypeAlias = tuple[int, int] | None  # its count of cards, and its value


@dataclass(frozen=True, eq=False)
class Entry:
    """A play, by the values of its cards. A joker can stand in for any of them."""

    value: int  # 0 for a joker alone
    main: tuple[int, ...]
    terms: Terms = ()

    @cached_property
    def values(self) -> tuple[int, ...]:
        return (*self.main, *(value for term in self.terms for number in term for value in number))

    @cached_property
    def cards(self) -> Packed:
        return sum(1 << 8 * value for value in self.values)

    @cached_property
    def clears(self) -> bool:
        return self.value in (0, GROTHENDIECK) and not self.terms

    @cached_property
    def turns_order(self) -> bool:
        return self.value == RAMANUJAN and not self.terms

    @cached_property
    def field(self) -> Field:
        return len(self.main), self.value

    def taken_from(self, hand: Packed) -> Packed:
        """What is left of a hand that can lay it."""
        return (take_all(hand, self.cards) or 0) if hand & 255 else hand - self.cards

    def laid_from(self, hand: Packed) -> Play:
        """With jokers for the cards that the hand lacks."""

        def spell(number: tuple[int, ...]) -> tuple[int, ...]:
            nonlocal hand
            spelled = []
            for value in number:
                spelled.append(value if value and counts(hand)[value] else ~value)
                hand = take(hand, value) or 0
            return tuple(spelled)

        play = as_play(spell(self.main), tuple(tuple(map(spell, term)) for term in self.terms))
        return play if self.value else Play(play.cards)


LONE_JOKER = Entry(0, (0,))


class Book:
    """`complete` is the size up to which it has every prime, so that a number which it lacks is known to be none."""

    def __init__(self, entries: Iterable[Entry], complete: int) -> None:
        self.entries = sorted({LONE_JOKER, *entries}, key=lambda entry: (len(entry.main), entry.value, entry.values))
        self.complete = complete
        self._keys = [(len(entry.main), entry.value) for entry in self.entries]
        self.by_size = self._group(lambda entry: len(entry.values))
        self._more_endings = self._needs_more(self._group(lambda one: sum(value in ENDINGS for value in one.values)))
        self.clearing = self._group(lambda entry: entry.clears)[True]
        self._sets = {entry.cards for entry in self.entries}
        self._all = (1 << len(self.entries)) - 1
        self._singles = self._between((1, 1), (2, 0))
        # For each value and each number held, the entries that need more.
        self._needing = [self._needs_more(self._group(lambda one, v=v: one.values.count(v))) for v in VALUES]  # type: ignore[misc]
        self._strongest = (self._last_of_each(self.entries), self._last_of_each(self.entries[::-1]))

    def playable(self, hand: Packed) -> Entries:
        held, jokers = counts(hand), hand & 255
        # `short[n]` lacks more than n cards. A joker's own count is no card of value 0.
        short = [0] * (jokers + 1)
        for needing, count in zip(self._needing, (0, *held[1:]), strict=True):
            if count >= len(needing):
                continue
            for n in range(jokers, -1, -1):
                more = needing[count + n] if count + n < len(needing) else 0
                for lack in range(min(n, len(needing) - count)):
                    more |= needing[count + lack] & short[n - 1 - lack]
                short[n] |= more
        # A joker cannot stand in for the only card of a number (P11).
        return self._all ^ (short[jokers] | (short[0] & self._singles))

    def fitting(self, hand: Packed, field: Field, revolution: bool) -> Entries:
        """Those that the hand can lay now."""
        return self.playable(hand) & self.answers(*field, revolution) if field else self.playable(hand)

    def plainest(self, hand: Packed, field: Field, revolution: bool) -> Entry | None:
        """The weakest of its longest plays that fit. A joker alone, which is the first entry, is the strongest."""
        fitting = self.fitting(hand, field, revolution)
        if not fitting:
            return None
        fitting &= self.of_count(len(next(self.members(fitting)).main))
        return next(self.members(fitting & ~1 or fitting, rising=not revolution))

    def with_few_endings(self, most: int) -> Entries:
        return self._all ^ self._more_endings[most] if most < len(self._more_endings) else self._all

    def of_count(self, count: int) -> Entries:
        return self._between((count, 0), (count + 1, 0))

    def answers(self, count: int, value: int, revolution: bool) -> Entries:
        """Those that beat that field."""
        low, high = ((count, 1), (count, value)) if revolution else ((count, value + 1), (count + 1, 0))
        return self._between(low, high) | (count == 1)

    def strongest(self, revolution: bool) -> Entries:
        """For each set of cards, only its best order, and 57 and 1729."""
        return self._strongest[revolution]

    def members(self, chosen: Entries, rising: bool = False) -> Iterator[Entry]:
        """The longest and largest first, or with `rising` last."""
        while chosen:
            position = (chosen & -chosen if rising else chosen).bit_length() - 1
            yield self.entries[position]
            chosen ^= 1 << position

    def is_one_play(self, hand: Packed) -> bool:
        if not hand & 255:
            return hand in self._sets
        return bool(self.playable(hand) & self.by_size.get(size(hand), 0))

    def _between(self, low: tuple[int, int], high: tuple[int, int]) -> Entries:
        return (1 << bisect_left(self._keys, high)) - (1 << bisect_left(self._keys, low))

    def _group(self, key: Callable[[Entry], int]) -> dict[int, Entries]:
        groups: dict[int, Entries] = {}
        for position, entry in enumerate(self.entries):
            groups[key(entry)] = groups.get(key(entry), 0) | 1 << position
        return groups

    @staticmethod
    def _needs_more(by_need: dict[int, Entries]) -> list[Entries]:
        return [sum(some for need, some in by_need.items() if need > held) for held in range(max(by_need))]

    def _last_of_each(self, entries: list[Entry]) -> Entries:
        best = set({(one.cards, len(one.main), one.clears, one.turns_order): one for one in entries}.values())
        return self._group(lambda entry: entry in best).get(True, 0)
