"""Composite plays: a number, and its prime factors in other cards of the same hand (P15–P19)."""

from collections import Counter
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import count as count_from
from math import gcd, isqrt, prod

from daifugo.budget import Budget
from daifugo.prime.legal.packed import VALUES, Packed, size, take
from daifugo.prime.legal.spelling import Spelling, Terms, spellings
from daifugo.prime.numbers import is_prime, tower

Primes = tuple[tuple[int, int], ...]  # each prime factor and its exponent, smallest first
_SMALL = 1000
_RHO_STEPS = 3000  # finds most factors of up to seven digits


def factor_cards(primes: Primes, hand: Packed, most: int, budget: Budget) -> Iterator[tuple[Terms, Packed]]:
    """Each set of at most `most` cards that can lay these factors, with what is left of the hand."""
    tried: set[tuple[Primes, Packed]] = set()

    def ways(due: Primes, rest: Packed) -> Iterator[tuple[Terms, Packed]]:
        if (due, rest) in tried or size(hand - rest) + len(due) > most:
            return
        tried.add((due, rest))
        if not due:
            yield (), rest
            return
        prime, exponent = due[0]
        for part in range(exponent, 0, -1):
            later = ((prime, exponent - part), *due[1:]) if part < exponent else due[1:]
            for exponents in _towers(part):
                for term, left in _spell((prime, *exponents), rest, budget):
                    yield from (((term, *terms), end) for terms, end in ways(later, left))

    return ways(primes, hand)


def _spell(numbers: tuple[int, ...], hand: Packed, budget: Budget) -> Iterator[tuple[tuple[Spelling, ...], Packed]]:
    if not numbers:
        yield (), hand
        return
    for first, rest in spellings(numbers[0], hand, budget):
        yield from (((first, *others), left) for others, left in _spell(numbers[1:], rest, budget))


@cache
def _towers(exponent: int) -> list[tuple[int, ...]]:
    """The ways to write an exponent: 16 is also 4^2, 2^4 and 2^2^2. An exponent of 1 is not written."""
    roots = [
        (base, *upper)
        for base in range(2, isqrt(exponent) + 1)
        for power in range(2, exponent.bit_length())
        if base**power == exponent
        for upper in _towers(power)
    ]
    return [(exponent,), *roots] if exponent > 1 else [()]


def split(number: int, hand: Packed, most: int, budget: Budget) -> Primes | None:
    """The factors of a composite, unless the small ones cannot be laid or the large ones are too hard to find."""
    small, rest = _small_factors(number)
    if small and not any(factor_cards(small, hand, most - (rest > 1), budget)):
        return None
    large, parts = Counter[int](), [rest] * (rest > 1)
    while parts and budget.spend(1 + rest.bit_length() // 16):
        part = parts.pop()
        if part < _SMALL**2 or is_prime(part):
            large[part] += 1
        elif divisor := _rho(part, budget):
            parts += [divisor, part // divisor]
        else:
            return None
    primes = (*small, *sorted(large.items()))
    return None if parts or primes in ((), ((number, 1),)) else primes


@cache
def _small_primes() -> tuple[list[int], int]:
    primes = list(filter(is_prime, range(_SMALL)))
    return primes, prod(primes)


@lru_cache(2**14)
def _small_factors(number: int) -> tuple[Primes, int]:
    primes, product = _small_primes()
    common, found = gcd(number, product), Counter[int]()
    for prime in primes:
        if common == 1:
            break
        if common % prime == 0:
            common //= prime
            while number % prime == 0:
                number //= prime
                found[prime] += 1
    return tuple(found.items()), number


def _rho(number: int, budget: Budget) -> int | None:
    """A divisor by Pollard's method. SymPy's does not say how many steps it took."""
    if isqrt(number) ** 2 == number:
        return isqrt(number)
    slow, fast, offset = 2, 2, 1
    for step in range(_RHO_STEPS):
        slow, fast = (slow * slow + offset) % number, ((fast * fast + offset) ** 2 + offset) % number
        if (divisor := gcd(slow - fast, number)) == number:
            slow, fast, offset = 2, 2, offset + 1
        elif divisor > 1:
            return divisor if budget.spend(step // 4) else None
    budget.spend(_RHO_STEPS // 4)
    budget.give_up()
    return None


def products(hand: Packed, most: int, limit: int, budget: Budget) -> dict[int, Primes]:
    """Every composite below `limit` that at most `most` of the cards can lay as factors."""
    found: dict[int, Primes] = {}

    def numbers(rest: Packed, room: int, prefix: int = 0) -> Iterator[tuple[int, Packed]]:
        for value in VALUES[0 if prefix else 1 :] if room > 0 else ():
            if (left := take(rest, value)) is not None and budget.spend():
                number = prefix * (10 if value < 10 else 100) + value
                yield from [(number, left)] * (number > 1)
                yield from numbers(left, room - 1, number)

    def powers(operands: tuple[int, ...], rest: Packed, product: int) -> Iterator[tuple[int, Packed]]:
        if (power := tower(operands, limit)) * product < limit:
            yield power, rest
            for exponent, left in numbers(rest, most - size(hand - rest)):
                yield from powers((*operands, exponent), left, product)

    def extend(product: int, primes: Primes, rest: Packed) -> None:
        least = primes[-1][0] if primes else 2
        # A first factor must leave a card for its exponent, or for a second one.
        for base, left in numbers(rest, most - size(hand - rest) - (not primes)):
            for power, end in powers((base,), left, product) if base >= least and is_prime(base) else ():
                exponent = next(n for n in count_from(1) if base**n == power)
                more = tuple((Counter(dict(primes)) + Counter({base: exponent})).items())
                if primes or exponent > 1:
                    found[product * power] = more
                extend(product * power, more, end)

    extend(1, (), hand)
    return found
