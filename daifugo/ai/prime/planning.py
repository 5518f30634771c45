"""Judging a play by the hand that it leaves, and by the chance that it stands."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import islice
from math import log

from daifugo.ai.prime.book import Book, Entry, Field
from daifugo.prime.legal.packed import ENDINGS, ONE, Packed, counts, size

USUAL = 4  # cards in a play
_ENDINGS = 255 * (1 + sum(ONE[value] for value in ENDINGS))  # with the jokers


def endings(hand: Packed) -> int:
    return size(hand & _ENDINGS)


def chance_of_prime(hand: Packed) -> float:
    """For all its cards in some order with an ending last, by the prime number theorem."""
    held = counts(hand)
    if not endings(hand) or not (held[0] or sum(value * count for value, count in enumerate(held)) % 3):
        return 0
    return min(1, 3.75 / log(10) / (size(hand) + sum(held[10:])))


@lru_cache(2**15)
def turns(book: Book, hand: Packed) -> float:
    """About how many turns it takes to lay, with the draws that it needs for lack of endings."""
    if not hand or book.is_one_play(hand):
        return bool(hand)
    if size(hand) <= 2 * USUAL:
        firsts = book.members(book.playable(hand) & book.strongest(False))
        if any(book.is_one_play(first.taken_from(hand)) for first in firsts):
            return 2
    reach = min(USUAL, book.complete)
    plays = max(size(hand) / reach, (size(hand) - endings(hand)) / max(1, reach - 1))
    return max(3, plays + 0.3) + 1.2 * max(0, max(plays, 1.5) - endings(hand))


class Planner:
    """For one turn. `rivals` has, for each of some guesses at the hidden cards, the other players' hands."""

    def __init__(self, book: Book, revolution: bool, rivals: Sequence[Sequence[Packed]]) -> None:
        self._book, self._revolution = book, revolution
        self._rivals = [[book.playable(hand) for hand in hands] for hands in rivals]
        self._stands: dict[Entry, float] = {}
        self._runs: dict[Packed, float] = {}

    def ranked(self, hand: Packed, field: Field, most: int = 40) -> list[Entry]:
        """Best first. It looks at one order for each set of cards, and at `most` from either end of each count."""
        book = self._book
        fitting = book.fitting(hand, field, self._revolution) & book.strongest(self._revolution)
        options = []
        for count in book.by_size:
            some = list(book.members(fitting & book.of_count(count)))
            options += some if len(some) <= 2 * most else some[:most] + some[-most:]
        return sorted(options, key=lambda entry: -self.score(hand, entry))

    def stands(self, entry: Entry) -> float:
        """The chance that nobody can answer it."""
        if entry not in self._stands:
            answers = self._book.answers(len(entry.main), entry.value, self._revolution != entry.turns_order)
            safe = sum(entry.clears or not any(hand & answers for hand in hands) for hands in self._rivals)
            self._stands[entry] = safe / len(self._rivals)
        return self._stands[entry]

    def run(self, hand: Packed, entry: Entry) -> float:
        """The chance of going out from this play without being answered."""
        rest = entry.taken_from(hand)
        return self.stands(entry) and self.stands(entry) * self._run(rest) if rest else 1

    def score(self, hand: Packed, entry: Entry) -> float:
        """In turns saved. A play is worth more if the hand can take the lead back when it is answered."""
        rest = entry.taken_from(hand)
        if not rest:
            return 100
        stands, same = self.stands(entry), self._trumps(rest, len(entry.main))
        retakes = max((self.stands(one) * (1 + 2 * self._run(one.taken_from(rest))) for one in same), default=0)
        return self.worth(rest) + stands * (0.6 + 3 * self._run(rest)) + (1 - stands) * 0.7 * retakes

    def worth(self, hand: Packed) -> float:
        trumps = (self.stands(one) for count in range(1, USUAL + 1) for one in self._trumps(hand, count)[:1])
        return 0.25 * sum(trumps) + 0.3 * (hand & 255) - turns(self._book, hand)

    def _run(self, hand: Packed) -> float:
        if not hand or self._book.is_one_play(hand):
            return 1
        if hand not in self._runs:
            sizes = [count for count in self._book.by_size if count < size(hand)] if size(hand) <= 3 * USUAL else []
            trumps = (one for count in sizes for one in self._trumps(hand, count) if self.stands(one) >= 0.5)
            self._runs[hand] = max((self.run(hand, one) for one in trumps), default=0)
        return self._runs[hand]

    def _trumps(self, hand: Packed, count: int) -> list[Entry]:
        """Its few best plays of that count."""
        book = self._book
        chosen = _playable(book, hand) & book.strongest(self._revolution) & book.of_count(count)
        best = list(islice(book.members(chosen, rising=self._revolution), 3))
        return [*book.members(chosen & book.clearing), *best]


_playable = lru_cache(2**10)(Book.playable)
