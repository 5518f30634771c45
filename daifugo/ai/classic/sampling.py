"""Chooses among a few moves by dealing out the hidden cards many times and playing each deal to its end."""

from collections.abc import Sequence
from random import Random

from daifugo.ai.classic.bits import bits_of
from daifugo.ai.classic.groups import traits_under
from daifugo.ai.classic.plans import Plan, plan
from daifugo.ai.classic.playouts import Playout
from daifugo.ai.classic.threats import hidden_cards, settle
from daifugo.budget import Budget
from daifugo.classic import Game, Lay, Play, apply
from daifugo.dealt import View
from daifugo.seats import Pass

_STEPS_TO_PLAN = 8
_STEPS_TO_SET_UP = 4
_MOST_DEALS = 60  # in one round; short playouts would otherwise go on long after the answer is clear
_HEAD_START = 0.1  # in playouts won, for each place that a move stands higher in the list


def best_by_sampling(view: View[Game], moves: Sequence[Play | Pass], budget: Budget, rng: Random) -> Play | Pass:
    """The moves come best guess first. Each round tries them on the same deals, and drops the worse half."""
    trials = [_Trial(view, move, rng, -place * _HEAD_START) for place, move in enumerate(moves)]
    hidden = [bits_of([card]) for card in hidden_cards(view)]
    known = {seat: bits_of(view.known[seat]) for seat in view.state.standings.remaining if seat != view.seat}
    while len(trials) > 1:
        steps = budget.part(1 / (len(trials) - 1).bit_length())
        for _ in range(_MOST_DEALS):
            plans = _deal(view, known, hidden, rng)
            if not steps.spend(_STEPS_TO_PLAN * len(plans) + sum(trial.play(plans) for trial in trials)):
                break
        trials = sorted(trials, key=lambda trial: -trial.score)[: (len(trials) + 1) // 2]
    return trials[0].move


def _deal(view: View[Game], known: dict[int, int], hidden: list[int], rng: Random) -> dict[int, Plan]:
    rng.shuffle(hidden)
    traits, plans, start = traits_under(view.state.rules), {}, 0
    for seat, cards in known.items():
        end = start + view.counts[seat] - len(view.known[seat])
        plans[seat] = plan(cards + sum(hidden[start:end]), traits, view.state.revolution)
        start = end
    return plans


class _Trial:
    """One move, and how it has done so far. The referee makes the move itself."""

    def __init__(self, view: View[Game], move: Play | Pass, rng: Random, score: float) -> None:
        self.move, self.score = move, score
        self._seat, traits = view.state.due[0], traits_under(view.state.rules)
        after = settle(apply(view.state, Lay(move) if isinstance(move, Play) else move)[1])
        rest = bits_of(view.hand) - (bits_of(move.cards) if isinstance(move, Play) else 0)
        self._plan = plan(rest, traits, after.revolution)
        self._playout = Playout(after, self._seat, traits, rng)

    def play(self, plans: dict[int, Plan]) -> int:
        """Plays one deal, and gives the steps that it took."""
        worth, turns = self._playout.run(plans | {self._seat: self._plan})
        self.score += worth
        return _STEPS_TO_SET_UP + turns
