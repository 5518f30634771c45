"""Looks for a prime that some cards could have made. It is for after a foul: P29 forbids it before."""

from collections.abc import Iterator, Sequence
from itertools import islice, permutations, product
from random import Random

from daifugo.cards import Card
from daifugo.prime.judging import judge
from daifugo.prime.numbers import is_prime
from daifugo.prime.plays import JOKER_VALUES, Play

_MOST_TRIES = 6000


def prime_among(cards: Sequence[Card], on: Play | None = None, revolution: bool = False) -> tuple[Play | None, bool]:
    """A prime of all these cards that could be played `on` that field, and whether finding none proves it."""
    ranks = [Card(card.rank) for card in cards]
    jokers = sum(card.is_joker for card in ranks)
    if len(ranks) > 1 and not jokers:
        digits = [Play((card,)).spelled()[0] for card in ranks]
        if sum(map(int, "".join(digits))) % 3 == 0 or all(number[-1] in "024568" for number in digits):
            return None, True
    plays = (
        Play(order, jokers=values) for order in permutations(ranks) for values in product(JOKER_VALUES, repeat=jokers)
    )
    every = list(islice(plays, _MOST_TRIES))
    is_complete = len(every) < _MOST_TRIES
    tries = every if is_complete else _shuffles(ranks, jokers)
    primes = (play for play in tries if _is_prime_play(play))
    return next((play for play in primes if judge(play, on, revolution=revolution).accepted), None), is_complete


def _shuffles(ranks: list[Card], jokers: int) -> Iterator[Play]:
    rng = Random(0)
    for _ in range(_MOST_TRIES):
        yield Play(tuple(rng.sample(ranks, len(ranks))), jokers=tuple(rng.choices(JOKER_VALUES, k=jokers)))


def _is_prime_play(play: Play) -> bool:
    digits = play.spelled()[0]
    return not play.is_lone_joker and digits[0] != "0" and is_prime(int(digits))
