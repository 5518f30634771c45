"""The legal plays of a hand, lazily and strongest first."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from heapq import merge
from operator import itemgetter

from daifugo.budget import Budget
from daifugo.cards import JOKER, MAX_PLAY
from daifugo.prime.judging import GROTHENDIECK, RAMANUJAN, field_value
from daifugo.prime.legal.composites import Primes, factor_cards, products, split
from daifugo.prime.legal.numbers import numbers
from daifugo.prime.legal.packed import ONE, Packed, size
from daifugo.prime.legal.spelling import as_play, spellings
from daifugo.prime.numbers import is_prime
from daifugo.prime.plays import Play
from daifugo.prime.rules import BASIC, Rules

LONE_JOKER = Play((JOKER,))
_FEW_FACTOR_CARDS = 4
_ANY_NUMBER = range(1, 100**MAX_PLAY)
_Found = Iterator[tuple[int, Iterable[Play]]]  # each number that was tried, and its plays


def legal_plays(
    hand: Packed,
    budget: Budget,
    on: Play | None = None,
    *,
    revolution: bool = False,
    rules: Rules = BASIC,
    count: int | None = None,
    most: int = MAX_PLAY,
    within: range = _ANY_NUMBER,
    primes: bool = True,
    specials: bool = True,
    composites: bool = True,
) -> Iterator[Play]:
    """Plays of the same number with the same cards come once.

    `count` is of the cards that go on the field, and `most` limits them together with any factor cards.
    Only numbers `within` that range are tried. The specials are 57, 1729 and a joker alone, which beats everything.
    """
    most = min(most, size(hand))
    allowed = filter(rules.allows, range(1, most + 1))
    wanted = [n for n in allowed if count in (None, n) and (on is None or n in on.counts)]
    composites = composites and rules.composites
    if specials and 1 in wanted and hand & 255:
        yield LONE_JOKER
    digits = size(hand) + size(hand // ONE[10]) + (hand & 255)
    low, high = within.start, min(within.stop, 10**digits, 100 ** max(wanted, default=0))
    if on is not None:
        low, high = (low, min(high, field_value(on))) if revolution else (max(low, field_value(on) + 1), high)
    # Composites are by far the slowest to find, and must not starve the primes.
    search = _Search(hand, most, high, not revolution, budget, budget.part(0.7))
    kinds = [search.specials] * specials + [search.primes] * primes + [search.composites] * composites
    lengths = range(len(str(low)), len(str(high - 1)) + 1)
    for length in lengths if revolution else lengths[::-1]:
        span = range(max(low, 10 ** (length - 1)), min(high, 10**length))
        streams = [kind(n, span) for kind in kinds for n in reversed(wanted) if n <= length <= 2 * n]
        for _, plays in merge(*streams, key=itemgetter(0), reverse=not revolution):
            yield from plays


@dataclass
class _Search:
    """Each kind of play for one count of cards, among numbers of one length."""

    hand: Packed
    most: int
    limit: int
    descending: bool
    budget: Budget
    slow_budget: Budget
    _products: dict[int, dict[int, Primes]] = field(default_factory=dict)

    def specials(self, count: int, span: range) -> _Found:
        return ((value, self._alone(value, count)) for value in (GROTHENDIECK, RAMANUJAN) if value in span)

    def primes(self, count: int, span: range) -> _Found:
        for value in numbers(self.hand, count, span, self.budget, descending=self.descending, maybe_prime=True):
            if self.budget.spend(1 + value.bit_length() // 16) and is_prime(value):
                yield value, self._alone(value, count)

    def composites(self, count: int, span: range) -> _Found:
        """With few cards to spare it is quicker to multiply them than to factorise every number."""
        spare = self.most - count
        if spare < 2:
            return
        if spare >= count or spare > _FEW_FACTOR_CARDS:
            values = numbers(self.hand, count, span, self.slow_budget, descending=self.descending)
            yield from ((value, self._with_factors(value, count)) for value in values)
            return
        if count not in self._products:
            self._products[count] = products(self.hand, spare, min(self.limit, 100**count), self.slow_budget)
        known = self._products[count]
        for value in sorted((value for value in known if value in span), reverse=self.descending):
            yield value, self._with_factors(value, count, known[value])

    def _alone(self, value: int, count: int) -> Iterator[Play]:
        plays = (as_play(main) for main, _ in spellings(value, self.hand, self.budget, count))
        return (play for play in plays if not play.is_lone_joker)

    def _with_factors(self, value: int, count: int, primes: Primes | None = None) -> Iterator[Play]:
        budget, spare = self.slow_budget, self.most - count
        for main, rest in spellings(value, self.hand, budget, count):
            if count == 1 and main[0] < 0:
                continue  # a joker alone takes no factors (P11)
            primes = primes or split(value, rest, spare, budget)
            for terms, _ in factor_cards(primes, rest, spare, budget) if primes else ():
                yield as_play(main, terms)
