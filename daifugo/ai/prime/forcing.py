"""Plays that nobody can answer, and wins that are made of them."""

from collections import deque
from collections.abc import Iterator
from functools import partial
from itertools import chain, islice

from daifugo import prime
from daifugo.ai.prime.finishes import Line
from daifugo.ai.prime.pieces import clears
from daifugo.ai.prime.threats import Threats
from daifugo.budget import Budget
from daifugo.dealt import View
from daifugo.prime.legal.packed import Packed, pack, size, subsets
from daifugo.prime.legal.plays import legal_plays
from daifugo.rulings import Verdict


def can_be_beaten(view: View[prime.Game], play: prime.Play, budget: Budget) -> bool:
    """Whether anyone could answer it, with a draw. True also if it is no valid play, or the budget ran out."""
    state = view.state
    if prime.judge(play, state.field, revolution=state.revolution, rules=state.rules).verdict != Verdict.VALID:
        return True
    return not clears(play) and _Search(view, budget).can_answer(Threats.of(view).laid(play), play)


def forced_win(
    view: View[prime.Game], budget: Budget, most_cards: int | None = None, *, outright: bool = False
) -> Line | None:
    """The shortest line that goes out whatever the others hold and do. With `outright`, they get no turn."""
    search = _Search(view, budget, most_cards)
    if last := search.last_play(pack(view.hand), view.state.field, view.state.revolution):
        return (last,)
    queue: deque[tuple[Packed, Line, Threats]] = deque([(pack(view.hand), (), Threats.of(view))])
    seen = set()
    while queue and budget.spend(100):
        hand, line, threats = queue.popleft()
        for play, after in search.standing(hand, None if line else view.state.field, threats, outright):
            rest = hand - pack(play.all_cards)
            if (key := (rest, after.rivals, after.revolution)) not in seen:
                seen.add(key)
                if last := search.last_play(rest, None, after.revolution):
                    return (*line, play, last)
                queue.append((rest, (*line, play), after.cleared()))
    return None


class _Search:
    """Remembers the others' best answers."""

    def __init__(self, view: View[prime.Game], budget: Budget, most_cards: int | None = None) -> None:
        self._budget, self._most = budget, most_cards or len(view.hand)
        self._plays = partial(legal_plays, budget=budget, rules=view.state.rules)
        self._answers: dict[object, tuple[prime.Play | None, bool]] = {}

    def last_play(self, hand: Packed, field: prime.Play | None, revolution: bool) -> prime.Play | None:
        if size(hand) > self._most or not self._budget.spend(30):
            return None
        plays = partial(self._plays, hand, on=field, revolution=revolution)
        whole = chain(plays(count=size(hand)), plays(primes=False, specials=False))
        return next((play for play in whole if len(play.all_cards) == size(hand)), None)

    def standing(
        self, hand: Packed, field: prime.Play | None, threats: Threats, outright: bool
    ) -> Iterator[tuple[prime.Play, Threats]]:
        """The plays that are sure to come round, each with what the others may hold by then."""
        budget, most, revolution = self._budget, min(self._most, size(hand) - 1), threats.revolution
        for play in self._plays(hand, on=field, revolution=revolution, most=most, primes=False, composites=False):
            if clears(play):
                yield play, threats.laid(play)
            elif not outright and (after := self._come_round(threats, play)):
                yield play, after
        for count in range(0 if outright else most, 0, -1):
            kinds = partial(self._plays, on=field, revolution=revolution, count=count, specials=False)
            plays = kinds(hand, most=most)
            if threats.outnumbers(count):
                # Every prime stands, so one order of each set of cards is enough.
                primes = (islice(kinds(part), 1) for part in budget.limit(subsets(hand, count), 30))
                plays = chain(chain.from_iterable(primes), kinds(hand, most=most, primes=False))
            for play in plays:
                if not (after := self._come_round(threats, play)):
                    break  # the rest are weaker
                yield play, after

    def _come_round(self, before: Threats, play: prime.Play) -> Threats | None:
        threats, count = before.laid(play), len(play.cards)
        if not self._budget.spend(25) or threats.can_disturb(count) or self.can_answer(threats, play):
            return None
        return threats.after_round(count)

    def can_answer(self, threats: Threats, play: prime.Play) -> bool:
        key = len(play.cards), threats.within_reach(len(play.cards))
        if key not in self._answers:
            budget = self._budget.part(0.5)
            self._answers[key] = threats.best_answer(len(play.cards), budget), budget.cut_short
        answer, cut_short = self._answers[key]
        return cut_short or (answer is not None and threats.beats(answer, play))
