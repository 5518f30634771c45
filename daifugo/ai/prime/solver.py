"""The best plays of a hand in Prime Daifugō. They come without suits."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import product

from daifugo import prime
from daifugo.budget import Budget
from daifugo.cards import Cards
from daifugo.prime.legal.packed import pack
from daifugo.prime.legal.plays import legal_plays
from daifugo.prime.numbers import is_prime
from daifugo.rulings import Verdict


def best_plays(state: prime.Game, hand: Cards, budget: Budget, cards: int | None = None) -> Iterator[prime.Play]:
    return legal_plays(pack(hand), budget, state.field, revolution=state.revolution, rules=state.rules, count=cards)


def primes(state: prime.Game, hand: Cards, budget: Budget, cards: int | None = None) -> Iterator[prime.Play]:
    """As `best_plays`, with no composite, 57, 1729 or lone joker."""
    plays = partial(legal_plays, pack(hand), budget, state.field, revolution=state.revolution, rules=state.rules)
    return plays(count=cards, specials=False, composites=False)


def best_of(state: prime.Game, cards: Cards, budget: Budget) -> prime.Play | None:
    """The strongest prime of all these cards, or else the strongest play of any of them."""
    whole = next(primes(state, cards, budget, len(cards)), None)
    return whole or next(best_plays(state, cards, budget), None)


def joker_values(state: prime.Game, cards: Cards, budget: Budget) -> Iterator[tuple[int, ...]]:
    """The values, from the left, with which these cards in this order are a prime that can be laid."""
    play = prime.Play(cards)
    for values in budget.limit(product(prime.JOKER_VALUES, repeat=play.undeclared), 10):
        ruling = prime.judge(replace(play, jokers=values), state.field, revolution=state.revolution, rules=state.rules)
        if ruling.verdict == Verdict.VALID and ruling.value and is_prime(ruling.value):
            yield values
