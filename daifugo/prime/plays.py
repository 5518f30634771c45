"""A play: the cards of a number, perhaps with factor cards, and the jokers' values."""

from collections.abc import Iterable, Iterator
from dataclasses import KW_ONLY, dataclass

from daifugo.cards import JOKER, RANKS, Card, check_play_size

Number = tuple[Card, ...]
Term = tuple[Number, ...]  # a base, then its tower of exponents
JOKER_VALUES = range(14)


@dataclass(frozen=True, slots=True)
class Play:
    cards: Number
    factors: tuple[Term, ...] = ()
    jokers: tuple[int, ...] = ()  # left to right, main number first
    _: KW_ONLY
    in_digits: bool = False  # written as digits: `cards` is only the shortest way to lay them
    malformed: str = ""  # the text of an attempt whose operators make no sense (P16)

    def __post_init__(self) -> None:
        if not self.malformed:
            check_play_size(len(self.all_cards))

    @property
    def numbers(self) -> tuple[Number, ...]:
        return (self.cards, *(number for term in self.factors for number in term))

    @property
    def all_cards(self) -> tuple[Card, ...]:
        return tuple(card for number in self.numbers for card in number)

    @property
    def undeclared(self) -> int:
        """How many jokers still need a value. A joker alone needs none (P11)."""
        cards = self.all_cards
        return 0 if len(cards) == 1 else max(0, sum(card.is_joker for card in cards) - len(self.jokers))

    @property
    def is_lone_joker(self) -> bool:
        return len(self.cards) == 1 and self.cards[0].is_joker

    @property
    def counts(self) -> range:
        """How many cards the main number may have. Digits can be laid in several ways."""
        most = len(self.spelled()[0]) if self.in_digits else len(self.cards)
        return range(len(self.cards), most + 1)

    def spelled(self) -> list[str]:
        """Each of `numbers` in digits (P6), with `X` for a joker that has no value."""
        values = iter(self.jokers)
        return ["".join(_digits(card, values) for card in number) for number in self.numbers]

    def laid_as(self, count: int) -> "Play":
        """The main number of a play in digits, as `count` cards. The count must be in `counts`."""
        values = [int(_digits(card, iter([0]))) for card in self.cards]
        while len(values) < count:
            # Splitting a ten takes a joker, so it comes last.
            at = values.index(max(values))
            values[at : at + 1] = divmod(values[at], 10)
        cards = tuple(Card(RANKS[value - 1]) if value else JOKER for value in values)
        return Play(cards, jokers=(0,) * values.count(0))

    def made_of(self, cards: Iterable[Card]) -> "Play":
        """The same play with these in place of `all_cards`, as when its suits are added or dropped."""
        supply = iter(cards)
        main = tuple(next(supply) for _ in self.cards)
        factors = tuple(tuple(tuple(next(supply) for _ in number) for number in term) for term in self.factors)
        return Play(main, factors, self.jokers)

    def __str__(self) -> str:
        if self.malformed:
            return self.malformed
        ranks = ["".join(card.rank for card in number) for number in self.numbers]
        parts = iter(self.spelled() if self.in_digits else ranks)
        text = next(parts)
        if self.factors:
            text += "=" + "*".join("^".join(next(parts) for _ in term) for term in self.factors)
        values = "0" + RANKS
        declared = (values[value] if value in JOKER_VALUES else value for value in self.jokers)
        return text if self.in_digits else text + "".join(f"|X={value}" for value in declared)


def _digits(card: Card, joker_values: Iterator[int]) -> str:
    return str(next(joker_values, "X") if card.is_joker else RANKS.index(card.rank) + 1)
