"""Arithmetic that always ends soon. SymPy is imported at first use, as it takes half a second."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

_TRIAL_LIMIT = 2**15
_RHO_STEPS = 120_000  # enough for most factors of up to ten digits


def is_prime(number: int) -> bool:
    from sympy import isprime

    return bool(isprime(number))


def tower(operands: Sequence[int], cap: int) -> int:
    """`a^b^c…` grouped from the right, or `cap` if that is smaller. Operands are 2 or more (P19)."""
    result = 1
    for base in reversed(operands):
        too_large = (base.bit_length() - 1) * result > cap.bit_length()
        result = cap if too_large else min(base**result, cap)
    return result


@dataclass(frozen=True, slots=True)
class Factors:
    primes: tuple[tuple[int, int], ...]  # each prime and its exponent, smallest first
    rest: int = 1  # a composite part that was too hard to split

    def __str__(self) -> str:
        powers = [f"{prime}^{exponent}" if exponent > 1 else str(prime) for prime, exponent in self.primes]
        return " × ".join(powers + ([f"({self.rest})"] if self.rest > 1 else []))


def factorise(number: int) -> Factors:
    """As much of the factorisation as a fraction of a second finds."""
    from sympy import factorint
    from sympy.ntheory import pollard_rho

    parts = factorint(number, limit=_TRIAL_LIMIT, use_rho=False, use_pm1=False, use_ecm=False, multiple=True)
    primes: Counter[int] = Counter()
    rest = 1
    while parts:
        part = int(parts.pop())
        if is_prime(part):
            primes[part] += 1
        elif part and (divisor := pollard_rho(part, retries=1, max_steps=_RHO_STEPS)):
            parts += [divisor, part // divisor]
        else:
            rest *= part
    return Factors(tuple(sorted(primes.items())), rest)
