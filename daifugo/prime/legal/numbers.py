"""The numbers that a hand can spell, in order of size, found a digit at a time."""

from collections.abc import Iterator
from functools import lru_cache
from math import gcd

from daifugo.budget import Budget
from daifugo.prime.legal.packed import ENDINGS, ONE, Packed, counts, size, subsets, take

# The cards that are left, how many two-digit cards must still come, and whether the last digit began one.
_State = tuple[Packed, int, bool]
_DIGITS = range(10)


def numbers(
    hand: Packed, count: int, span: range, budget: Budget, *, descending: bool, maybe_prime: bool = False
) -> Iterator[int]:
    """Those of `count` cards in `span`, whose members all have the same number of digits.

    `maybe_prime` skips every beginning that can only end in a multiple of 2, 3, 5 or 11. There can be billions.
    """
    length = len(str(span.start))
    maybe_prime = maybe_prime and length > 2
    if not span or not _can_fill(hand, length, length - count):
        return
    if maybe_prime and not _can_be_prime(0, hand, length, length - count):
        return
    digits = _DIGITS if descending else _DIGITS[::-1]  # the stack turns them round
    stack: list[tuple[int, int, set[_State]]] = [
        (digit, length - 1, {(hand, length - count, False)}) for digit in digits if digit
    ]
    while stack:
        prefix, left, before = stack.pop()
        states = _after(before, prefix % 10, left)
        if not states or (prefix + 1) * 10**left <= span.start or prefix * 10**left >= span.stop:
            continue
        if not budget.spend(2 + len(states)):
            return
        if not left:
            yield prefix
            continue
        if maybe_prime:
            states = {state for state in states if state[2] or _can_be_prime(prefix, state[0], left, state[1])}
        if states:
            stack += [(prefix * 10 + digit, left - 1, states) for digit in digits]


def _after(states: set[_State], digit: int, left: int) -> set[_State]:
    """The ways to go on with that digit, when `left` more will follow. A real card always does before a joker."""
    after = set()
    for hand, doubles, begun in states:
        if begun:
            rest = take(hand, 10 + digit) if digit <= 3 else None
        else:
            rest = take(hand, digit)
            if digit == 1 and doubles:
                after.add((hand, doubles, True))
        if rest is not None and _can_fill(rest, left, doubles - begun):
            after.add((rest, doubles - begun, False))
    return after


def _can_fill(hand: Packed, length: int, doubles: int) -> bool:
    singles, jokers = length - 2 * doubles, hand & 255
    high, low = divmod(hand - jokers, ONE[10])
    return singles >= 0 <= doubles and max(0, doubles - size(high)) + max(0, singles - size(low)) <= jokers


def _can_be_prime(prefix: int, hand: Packed, length: int, doubles: int) -> bool:
    if hand & 255:
        return True
    singles, low = length - 2 * doubles, hand % ONE[10]
    high = hand - low
    if not singles:
        # 100 is 1 modulo 33, so the order of two-digit cards changes nothing.
        return any(gcd(prefix + total, 33) == 1 for total in _totals_of_doubles(high, doubles))
    return any(
        (prefix + one + other) % 3
        for ends_low in (True, False)
        for one in _remainders(low, singles, ends_low)
        for other in _remainders(high, doubles, not ends_low)
    )


@lru_cache(2**12)
def _totals_of_doubles(hand: Packed, count: int) -> frozenset[int]:
    chosen = map(counts, subsets(hand, count))
    return frozenset(sum(value * n for value, n in enumerate(some)) for some in chosen if some[11] or some[13])


@lru_cache(2**14)
def _remainders(hand: Packed, count: int, with_ending: bool) -> frozenset[int]:
    """What `count` of the cards can add up to, modulo 3."""
    held = counts(hand)
    if with_ending:
        endings = (value for value in ENDINGS if held[value])
        return frozenset((end + rest) % 3 for end in endings for rest in _remainders(hand - ONE[end], count - 1, False))
    noughts, ones, twos = (sum(held[start::3]) for start in range(3))
    return frozenset(
        (one + 2 * two) % 3
        for one in range(min(ones, count) + 1)
        for two in range(max(0, count - one - noughts), min(twos, count - one) + 1)[:3]
    )
