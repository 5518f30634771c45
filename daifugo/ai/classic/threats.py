"""What the other seats could do about a play, with the cards that the viewer cannot rule out."""

from collections.abc import Iterable
from dataclasses import replace

from daifugo.budget import Budget
from daifugo.cards import Cards, without
from daifugo.classic import Answer, Game, Play, apply
from daifugo.classic.legal import legal_plays, legal_stops
from daifugo.classic.local_rules import stoppers
from daifugo.classic.turns import hand_on
from daifugo.dealt import View
from daifugo.rulings import Topic

STEPS_TO_APPLY = 40
_STEPS_TO_LOOK = 30  # through a hand, even if it has no play to rule on


def hidden_cards(view: View[Game]) -> Cards:
    """The unseen cards that may be in play. A bombed rank is not, even if some of it was never shown."""
    return tuple(card for card in view.unseen if card not in view.state.played)


def _decline(state: Game) -> Game:
    """The game after its open question is answered with no cards, no ranks or no stop."""
    counted = state.question and state.question.topic in (Topic.GIVE, Topic.DISCARD)
    return apply(state, Answer((0,) if counted else ()))[1]


def settle(state: Game) -> Game:
    """The game after every question that can be declined has been."""
    while state.question and (after := _decline(state)) is not state:
        state = after
    return state


def unopposed(view: View[Game], state: Game, budget: Budget, outright: bool = False) -> Game | None:
    """The game once the viewer's play, which is the field of `state`, has cleared.

    None if another seat could beat or stop it, if the budget ran out, or with `outright` if another seat gets a turn.
    """
    while state.question:
        if not budget.spend(STEPS_TO_APPLY):
            return None
        if state.question.topic == Topic.STOP and (outright or _could_stop(view, state, budget)):
            return None
        asked, state = state, _decline(state)
        if state is asked:
            return None
    if state.field is None:
        return state
    others = [seat for seat in state.due if seat != view.seat]
    if others and (outright or _could_beat(view, state, others, budget)):
        return None
    return hand_on(state, ())[0]


def _could_stop(view: View[Game], state: Game, budget: Budget) -> bool:
    for seat in _dangerous(view, stoppers(state, state.owner)):
        if not budget.spend(2 * STEPS_TO_APPLY):
            return True
        stops = legal_stops(state, seat, view.known[seat] + hidden_cards(view))
        if any(_could_hold(view, seat, play) for play in stops):
            return True
    return False


def _could_beat(view: View[Game], state: Game, seats: Iterable[int], budget: Budget) -> bool:
    search = budget.part(1)
    for seat in _dangerous(view, seats):
        if not search.spend(_STEPS_TO_LOOK):
            break
        answers = legal_plays(replace(state, due=(seat,)), view.known[seat] + hidden_cards(view), search)
        if any(_could_hold(view, seat, answer.play) for answer in answers):
            return True
    return search.cut_short


def _dangerous(view: View[Game], seats: Iterable[int]) -> Iterable[int]:
    """Of the seats that are known to hold the same, the one with most cards can do all that the others can."""
    return {view.known[seat]: seat for seat in sorted(seats, key=lambda seat: view.counts[seat])}.values()


def _could_hold(view: View[Game], seat: int, play: Play) -> bool:
    return len(without(play.cards, view.known[seat])) <= view.counts[seat] - len(view.known[seat])
