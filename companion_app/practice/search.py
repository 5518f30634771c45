"""What Quick judge finds in a hand: its best primes, and the values with which its jokers make one."""

from collections.abc import Iterator
from dataclasses import dataclass

from companion_app.game.draft import Draft
from companion_app.practice.tray import Tray
from daifugo import Card, ai, prime
from daifugo.cards import Cards
from daifugo.variants import PRIME

_LONGEST = 12  # cards in a listed play, besides the whole hand
_STEPS = 150_000  # for each number of cards


@dataclass(frozen=True)
class Best:
    """The largest prime of so many cards."""

    count: int
    draft: Draft | None  # None if there is none, or none was found
    complete: bool


def best_primes(hand: Cards) -> Iterator[Best]:
    """From the whole hand down to one card. Raises `InputError` if one deck could not supply the hand."""
    lead, ranks = ai.position(prime.Rules()), _without_suits(hand)
    for count in (len(hand), *range(min(len(hand) - 1, _LONGEST), 0, -1)):
        budget = ai.Budget(_STEPS)
        play = next(ai.best_plays(lead, ranks, budget, count, primes=True), None)
        yield Best(count, Tray(hand).holding(PRIME.parts(play)).draft if play else None, not budget.cut_short)


def joker_primes(cards: Cards) -> list[Draft] | None:
    """The cards in this order, with each choice of values that is prime. None if no joker takes a value."""
    play, lead = prime.Play(cards), ai.position(prime.Rules())
    assert isinstance(lead, prime.Game)
    found = ai.joker_values(lead, _without_suits(cards), ai.Budget())
    return [Draft.from_play(prime.Play(cards, jokers=values)) for values in found] if play.undeclared else None


def _without_suits(cards: Cards) -> Cards:
    """A misread suit must not make two cards into one that is held twice."""
    return tuple(Card(card.rank) for card in cards)
