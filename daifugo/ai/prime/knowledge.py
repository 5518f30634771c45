"""What each level knows. Whoever knew every prime would lay most opening hands as one number."""

from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import islice, permutations, product
from random import Random

from daifugo.ai.prime.book import Book, Entry
from daifugo.budget import Budget
from daifugo.cards import DECK, MAX_PLAY
from daifugo.prime.judging import GROTHENDIECK, RAMANUJAN
from daifugo.prime.legal.composites import factor_cards, split
from daifugo.prime.legal.packed import ENDINGS, VALUES, pack, take_all, value_of
from daifugo.prime.numbers import is_prime
from daifugo.prime.rules import Rules

# How many sets of each size a tournament player has learnt a prime for. docs/dealt-games.md compares it with real ones.
_LEARNT = {5: 420, 6: 380, 7: 280, 8: 200, 9: 160, 10: 160, 11: 160, 12: 120}
_LONGEST_COMPOSITE = 6  # cards, with the factors
_SPECIALS = (Entry(GROTHENDIECK, (5, 7)), Entry(RAMANUJAN, (1, 7, 2, 9)))


@cache
def primes_up_to(cards: int) -> Book:
    """Every prime of at most that many cards, and nothing else but the lone joker."""
    return Book(_primes(cards), complete=cards)


@cache
def book_of(level: int) -> Book:
    if level == 1:
        return Book((entry for entry in _primes(2) if entry.value < 200), complete=1)
    if level == 2:
        return Book([*_primes(3), _SPECIALS[0]], complete=3)
    if level == 3:
        return Book([*_primes(4), *_SPECIALS], complete=4)
    return Book([*_primes(4), *_SPECIALS, *_composites(), *_long_primes()], complete=4)


def allowed_by(rules: Rules, book: Book) -> Book:
    """The book without the plays that these rules refuse."""
    return _cut_down(book, rules.most_cards, rules.composites) if rules.most_cards or not rules.composites else book


@lru_cache(8)
def _cut_down(book: Book, most_cards: int, composites: bool) -> Book:
    most = most_cards or MAX_PLAY
    entries = (entry for entry in book.entries if len(entry.main) <= most and (composites or not entry.terms))
    return Book(entries, min(book.complete, most))


def number_of(values: tuple[int, ...]) -> int:
    return int("".join(map(str, values)))


def _primes(most: int) -> Iterator[Entry]:
    yield from (Entry(value, (value,)) for value in VALUES if is_prime(value))
    for count in range(2, most + 1):
        for main in product(VALUES[1:], *[VALUES] * (count - 2), ENDINGS):
            if sum(main) % 3 and is_prime(number_of(main)):
                yield Entry(number_of(main), main)


def _composites() -> Iterator[Entry]:
    """Of one or two cards, each with its shortest factors."""
    deck, budget = pack(card for card in DECK if not card.is_joker), Budget()
    for main in (main for count in (1, 2) for main in product(VALUES[1:], repeat=count)):
        rest, spare = take_all(deck, Entry(0, main).cards) or 0, _LONGEST_COMPOSITE - len(main)
        if primes := split(number_of(main), rest, spare, budget):
            ways = [Entry(number_of(main), main, terms) for terms, _ in factor_cards(primes, rest, spare, budget)]
            yield from sorted(ways, key=lambda entry: len(entry.values))[:2]


def _long_primes() -> Iterator[Entry]:
    """A large prime for each of some sets of cards, drawn as a deal would bring them."""
    rng, deck = Random(0), [value_of(card) for card in DECK if not card.is_joker]
    for count, wanted in _LEARNT.items():
        hands = (sorted(rng.sample(deck, count), key=lambda value: str(value).ljust(2, "1")) for _ in range(9999))
        yield from islice(filter(None, map(_large_prime, hands)), wanted)


def _large_prime(rising: list[int]) -> Entry | None:
    ending = next((value for value in rising if value in ENDINGS), None)
    if ending is None or sum(rising) % 3 == 0:
        return None
    rising.remove(ending)
    orders = ((*order, ending) for order in islice(permutations(rising[::-1]), 100))
    return next((Entry(number_of(main), main) for main in orders if is_prime(number_of(main))), None)
