"""Computer players of classic Daifugō. Each sees only its view, and its work is limited by steps, not by the clock."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from daifugo.ai.classic.answers import planned_answer, simple_answer
from daifugo.ai.classic.bits import bits_of
from daifugo.ai.classic.groups import CLEARS, REVOLTS, TURNS_BACK, place_of, traits_under
from daifugo.ai.classic.plans import Plan, chance_to_stand, plan
from daifugo.ai.classic.sampling import best_by_sampling
from daifugo.ai.classic.solver import forced_win
from daifugo.ai.classic.threats import unopposed
from daifugo.budget import Budget
from daifugo.cards import ranks_of
from daifugo.classic import Game, Play
from daifugo.classic.combinations import SET, Combination
from daifugo.classic.effects import revolts
from daifugo.classic.laying import is_forbidden
from daifugo.classic.legal import legal_plays
from daifugo.dealt import Action, Ask, Bomb, Give, View
from daifugo.rulings import Topic
from daifugo.seats import Pass

_OVERLOOKS = 0.25  # how often a beginner passes with a play in hand
_LEAD = 1.2  # what the lead is worth, in plays
_DECISIVE_LEAD = 4.5  # when somebody is about to go out
_CANDIDATES = 8
_WIN_STEPS = 20_000
_SAMPLING_STEPS = 40_000


def choose(view: View[Game], level: int, rng: Random) -> Action:
    """What a player of level 1 to 4 does, in the seat that the game is waiting for."""
    if level not in (1, 2, 3, 4):
        raise ValueError(level)
    if view.ask:
        return _answer(view, view.ask, level)
    plays = list(legal_plays(view.state, view.hand))
    if not plays:
        return Pass()
    if level == 1:
        return _beginner(view, plays, rng)
    if level == 2:
        return _sensible(view, plays)
    return _by_plan(view, plays)[0] if level == 3 else _expert(view, plays, rng)


def weakest(view: View[Game], rng: Random) -> Action:
    """The baseline. It always lays its weakest play, and of those the longest that needs fewest jokers."""
    if view.ask:
        return simple_answer(view, view.ask)
    plays = legal_plays(view.state, view.hand)
    least = min(plays, key=lambda one: (one.strength(view.state.reversed), one.play.jokers, -one.size), default=None)
    return least.play if least else Pass()


def _answer(view: View[Game], ask: Ask, level: int) -> Action:
    if level <= 2:
        return simple_answer(view, ask)
    answer = planned_answer(view, ask)
    # Parting with cards could spoil a forced win, which counts on keeping them all.
    if level == 4 and view.state.question and ask.topic != Topic.STOP and _wins_by_waiting(view):
        nothing: Action = Bomb() if ask.topic == Topic.BOMB else Give()
        return answer if len(view.hand) <= ask.most and isinstance(answer, Give) else nothing
    return answer


def _beginner(view: View[Game], plays: Sequence[Combination], rng: Random) -> Action:
    """Lays any set that fits, sees a run only when one is on the field, and forgets the forbidden finishes."""
    if view.state.field:
        return Pass() if rng.random() < _OVERLOOKS else rng.choice(plays).play
    sets = [one for one in plays if one.kind == SET]
    plain = [one for one in sets if not one.play.jokers] or sets
    low = rng.choice(plain[len(plain) // 2 :]).low
    return next(one.play for one in plain if one.low == low)


def _sensible(view: View[Game], plays: Sequence[Combination]) -> Action:
    """Lays its weakest play, but keeps sets whole and jokers back, and steers clear of a forbidden finish."""
    state = view.state

    def reluctance(one: Combination) -> tuple[bool, bool, int, bool, int, int]:
        spoils = _rest(view, one).stuck or _is_fatal(view, one)
        splits = one.kind == SET and sum(card.rank == one.ranks[0] for card in view.hand) > one.size
        return spoils, one.size < len(view.hand), one.play.jokers, splits, one.strength(state.reversed), -one.size

    best = min(plays, key=reluctance)
    harmful = _is_fatal(view, best) or (_rest(view, best).stuck and not _rest(view, None).stuck)
    return Pass() if state.field and harmful else best.play


def _by_plan(view: View[Game], plays: Sequence[Combination]) -> list[Play | Pass]:
    """The moves, best first, by the hand that each leaves and its chance of winning the lead."""
    state, traits = view.state, traits_under(view.state.rules)
    rivals = [view.counts[seat] for seat in state.standings.remaining if seat != view.seat]

    def cost(one: Combination) -> float:
        if one.size == len(view.hand):
            return float("inf" if _is_fatal(view, one) else "-inf")
        shape, level = place_of(one)
        does, rest = traits.of.get((shape, level), 0), _rest(view, one)
        reverse = state.reversed ^ bool(does & REVOLTS) ^ bool(does & TURNS_BACK)
        stands = 1.0 if does & CLEARS or one.size > max(rivals) else chance_to_stand(shape, level, reverse)
        return rest.cost - stands * (_DECISIVE_LEAD if rest.losers <= 1 or min(rivals) <= 2 else _LEAD)

    costs: list[tuple[float, Play | Pass]] = [(cost(one), one.play) for one in reversed(plays)]
    if state.field:
        costs.append((_rest(view, None).cost, Pass()))
    return [move for _, move in sorted(costs, key=lambda pair: pair[0])]


def _expert(view: View[Game], plays: Sequence[Combination], rng: Random) -> Action:
    allowed = [one for one in plays if not _is_fatal(view, one)]
    if last := next((one for one in allowed if one.size == len(view.hand)), None):
        return last.play
    if line := forced_win(view, Budget(_WIN_STEPS)):
        return line[0]
    if view.state.field and view.state.owner == view.seat and _wins_by_waiting(view):
        return Pass()
    moves = _one_of_each(_by_plan(view, allowed))
    if not moves:
        return plays[0].play
    candidates = moves[:_CANDIDATES]
    if Pass() in moves[_CANDIDATES:]:
        candidates[-1] = Pass()
    return best_by_sampling(view, candidates, Budget(_SAMPLING_STEPS), rng)


def _one_of_each(moves: Sequence[Play | Pass]) -> list[Play | Pass]:
    """The first of the plays that have the same ranks, which would otherwise crowd out the rest."""
    first: dict[str, Play | Pass] = {}
    for move in moves:
        first.setdefault("".join(sorted(ranks_of(move.cards))) if isinstance(move, Play) else "", move)
    return list(first.values())


def _wins_by_waiting(view: View[Game]) -> bool:
    """Whether its own play is sure to clear, and leave it a forced win."""
    budget = Budget(_WIN_STEPS)
    lead = unopposed(view, view.state, budget)
    return bool(lead and view.hand and forced_win(replace(view, state=lead, ask=None), budget))


def _rest(view: View[Game], laid: Combination | None) -> Plan:
    """The plan for the cards that a play or a pass leaves."""
    state, hand = view.state, bits_of(view.hand)
    if laid is None:
        return plan(hand, traits_under(state.rules), state.revolution)
    revolution = state.revolution != revolts(laid, state.rules)
    return plan(hand - bits_of(laid.play.cards), traits_under(state.rules), revolution)


def _is_fatal(view: View[Game], one: Combination) -> bool:
    return one.size == len(view.hand) and is_forbidden(one, view.state)
