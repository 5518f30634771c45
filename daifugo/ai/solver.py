"""Questions about a hand, in either game. If a search leaves anything out, `budget.cut_short` is true afterwards."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, cast

from daifugo import classic, prime
from daifugo.ai.classic import solver as classic_solver
from daifugo.ai.prime import finishes as prime_finishes
from daifugo.ai.prime import forcing
from daifugo.ai.prime import solver as prime_solver
from daifugo.budget import Budget
from daifugo.cards import Card, Cards, check_hand, check_play_size
from daifugo.classic.setup import full_table
from daifugo.dealt import View
from daifugo.errors import InputError
from daifugo.prime.notation import parse_cards
from daifugo.records.record import Game
from daifugo.seats import Pass
from daifugo.text import excerpt, half_width, is_pass
from daifugo.variants import Play, Rules, variant_of

Line = tuple[Play, ...]


def position(rules: Rules, on: Play | None = None, revolution: bool = False) -> Game:
    """A game to ask about when there is none: `on` is the field, and nobody has passed or is about to go out."""
    variant_of(rules).judge(Pass(), on, revolution, rules)  # refuses what cannot be a field
    if isinstance(rules, classic.Rules):
        return full_table(cast(classic.Play | None, on), revolution=revolution, rules=rules)
    game = prime.new_game(("0", "1"), rules, hands=[prime.Hand.unknown()] * 2)
    return replace(game, field=cast(prime.Play | None, on), revolution=revolution)


def parse_hand(text: str, rules: Rules) -> Cards:
    """Cards as they are typed in a play of that game, or in brackets as a record has them."""
    text = half_width(text).replace("、", ",").strip("()")
    if is_pass(text) or re.search(r"[=*×^|]", text):
        raise InputError("a hand is only cards, and “{text}” is a move", text=excerpt(text))
    if not text.strip(" ,"):
        raise InputError("there are no cards in the hand")
    return parse_cards(text) if isinstance(rules, prime.Rules) else classic.parse_play(text).cards


def best_plays(
    state: Game, hand: Sequence[Card], budget: Budget, cards: int | None = None, *, primes: bool = False
) -> Iterator[Play]:
    """The legal plays, strongest first. `cards` is how many go on the field.

    With `primes`, it leaves out composites, 57, 1729 and a joker alone.
    """
    _check(state, hand, primes)
    if isinstance(state, prime.Game):
        return (prime_solver.primes if primes else prime_solver.best_plays)(state, tuple(hand), budget, cards)
    return classic_solver.best_plays(state, tuple(hand), budget, cards)


def finishes(
    state: Game, hand: Sequence[Card], budget: Budget, most_cards: int | None = None, *, primes: bool = False
) -> Iterator[Line]:
    """Ways to lay the whole hand if nobody answers, easiest first. The first play answers the field."""
    _check(state, hand, primes)
    if isinstance(state, prime.Game):
        return prime_finishes.finishes(state, tuple(hand), budget, most_cards, primes)
    return classic_solver.finishes(state, tuple(hand), budget, most_cards)


def joker_values(state: prime.Game, cards: Sequence[Card], budget: Budget) -> Iterator[tuple[int, ...]]:
    """The values, from the left, with which these cards in this order are a prime that can be laid."""
    check_play_size(len(cards))
    check_hand(cards, state.rules.deck)
    return prime_solver.joker_values(state, tuple(cards), budget)


def can_be_beaten(view: View[Any], play: Play, budget: Budget) -> bool:
    """Whether anyone could answer the play, for all that the viewer knows. It is true if the budget ran out."""
    if isinstance(play, classic.Play):
        return classic_solver.can_be_beaten(view, play, budget)
    return forcing.can_be_beaten(view, play, budget)


def forced_win(
    view: View[Any], budget: Budget, most_cards: int | None = None, *, outright: bool = False
) -> Line | None:
    """The shortest line that goes out whatever the others hold and do. With `outright`, they get no turn in it."""
    if view.seat is None or view.seat != view.waiting or view.ask:
        return None
    if isinstance(view.state, prime.Game):
        return forcing.forced_win(view, budget, most_cards, outright=outright)
    return classic_solver.forced_win(view, budget, most_cards, outright=outright)


def _check(state: Game, hand: Sequence[Card], primes: bool) -> None:
    check_hand(hand, state.rules.deck)
    if primes and isinstance(state, classic.Game):
        raise InputError("the classic game has no primes")
