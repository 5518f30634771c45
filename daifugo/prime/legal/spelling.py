"""The ways to lay a given number with the cards of a hand."""

from collections.abc import Iterator, Sequence

from daifugo.budget import Budget
from daifugo.cards import JOKER, Card
from daifugo.prime.legal.packed import CARDS, ONE, Packed, pack
from daifugo.prime.plays import Number, Play

# A number's cards by value. A joker is the complement of its value: ~0 is a joker as 0.
Spelling = tuple[int, ...]
Terms = tuple[tuple[Spelling, ...], ...]


def spellings(number: int, hand: Packed, budget: Budget, count: int | None = None) -> Iterator[tuple[Spelling, Packed]]:
    """With what is left of the hand, once for each set of cards. Real cards are tried before jokers."""
    digits = str(number)
    tried: set[tuple[int, Packed]] = set()
    stack: list[tuple[int, Spelling, Packed]] = [(0, (), hand)]
    while stack and budget.spend():
        at, spelled, rest = stack.pop()
        left = len(digits) - at
        if (at, rest) in tried or (count is not None and not left / 2 <= count - len(spelled) <= left):
            continue
        tried.add((at, rest))
        if not left:
            yield spelled, rest
            continue
        steps = [(int(digits[at]), 1)]
        if left > 1 and "10" <= digits[at : at + 2] <= "13":
            steps.append((int(digits[at : at + 2]), 2))
        if rest & 255:
            stack += [(at + width, (*spelled, ~value), rest - 1) for value, width in steps]
        stack += [
            (at + width, (*spelled, value), rest - ONE[value])
            for value, width in steps
            if value and rest >> 8 * value & 255
        ]


def as_play(main: Spelling, terms: Terms = ()) -> Play:
    numbers = [main, *(number for term in terms for number in term)]
    factors = tuple(tuple(_cards(number) for number in term) for term in terms)
    return Play(_cards(main), factors, tuple(~value for number in numbers for value in number if value < 0))


def _cards(number: Sequence[int]) -> Number:
    return tuple(JOKER if value < 0 else CARDS[value] for value in number)


def from_digits(play: Play, hand: Sequence[Card], count: int | None, budget: Budget) -> Play | None:
    """A play that was written in digits, as cards of this hand. A joker is used only for a 0 that needs one."""

    def ways(numbers: list[int], rest: Packed, count: int | None) -> Iterator[list[Spelling]]:
        if not numbers:
            yield []
            return
        for spelled, left in spellings(numbers[0], rest, budget, count):
            if min(spelled) >= ~0:
                yield from ([spelled, *others] for others in ways(numbers[1:], left, None))

    if any(digits.startswith("0") for digits in play.spelled()):
        return Play(play.cards, play.factors, play.jokers)  # for the judge to refuse (P12)
    for main, *operands in ways(list(map(int, play.spelled())), pack(hand), count):
        supply = iter(operands)
        return as_play(main, tuple(tuple(next(supply) for _ in term) for term in play.factors))
    return None
