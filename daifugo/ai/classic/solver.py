"""The best plays of a hand in classic Daifugō, its finishes and its forced wins.

A line is only plays. Where a local rule asks, its player gives, discards and bombs nothing, and where the turn comes
back round to their own play, they pass.
"""

from collections.abc import Iterator

from daifugo.ai.classic.lines import LineSearch, Order
from daifugo.ai.classic.threats import STEPS_TO_APPLY, unopposed
from daifugo.budget import Budget
from daifugo.cards import Cards, check_hand
from daifugo.classic import Game, Lay, Play, apply
from daifugo.classic.combinations import Combination
from daifugo.classic.effects import revolts
from daifugo.classic.laying import impossibility
from daifugo.classic.legal import legal_plays
from daifugo.dealt import View


def best_plays(state: Game, hand: Cards, budget: Budget, cards: int | None = None) -> Iterator[Play]:
    """The legal plays of the seat on turn, strongest first, and only those of that many cards if it is given."""
    _check(state, hand)
    return (reading.play for reading in legal_plays(state, hand, budget) if cards in (None, reading.size))


def finishes(state: Game, hand: Cards, budget: Budget, most_cards: int | None = None) -> Iterator[tuple[Play, ...]]:
    """Ways to lay the whole hand if nobody answers, fewest plays first, with no forbidden finish.

    The first play answers the field, if there is one. Lines that split the cards alike are one way.
    """

    def next_lead(game: Game, reading: Combination) -> Order:
        return Order(game.revolution != revolts(reading, game.rules), game.direction)

    _check(state, hand)
    if not hand or state.turn is None or state.question or impossibility(state, state.turn, Play(hand)):
        return iter(())
    return LineSearch(state, hand, budget, most_cards, next_lead).lines()


def can_be_beaten(view: View[Game], play: Play, budget: Budget) -> bool:
    """Whether another seat could beat or stop it, for all that the viewer knows.

    It is also true of a play that is not legal, and when the budget runs out.
    """
    return _after(view, view.state, play, budget) is None


def forced_win(
    view: View[Game], budget: Budget, most_cards: int | None = None, *, outright: bool = False
) -> tuple[Play, ...] | None:
    """The shortest line by which the viewer, on turn, goes out whatever the others hold and do.

    With `outright`, nobody else may get a turn in it, even to pass or to decline a stop.
    """

    def next_lead(game: Game, reading: Combination) -> Order | None:
        after = _after(view, game, reading.play, budget, outright)
        return Order(after.revolution, after.direction) if after else None

    if view.seat is None or view.waiting != view.seat or view.ask:
        return None
    return next(LineSearch(view.state, view.hand, budget, most_cards, next_lead).lines(), None)


def _after(view: View[Game], state: Game, play: Play, budget: Budget, outright: bool = False) -> Game | None:
    if not budget.spend(STEPS_TO_APPLY):
        return None
    ruling, state = apply(state, Lay(play, view.seat))
    return unopposed(view, state, budget, outright) if ruling.accepted else None


def _check(state: Game, hand: Cards) -> None:
    check_hand(hand, state.rules.deck)
    if hand:
        Play(hand)  # insists on suits
