"""What a legal play sets off, up to the cuts (D12, D13, D15–D20), in D29's order."""

from dataclasses import replace

from daifugo.classic.combinations import RUN, SET, STRENGTH, Combination
from daifugo.classic.game import Game, Resolution
from daifugo.classic.laying import take_from_hand
from daifugo.classic.local_rules import switches_named
from daifugo.classic.rules import Rules
from daifugo.rulings import Effect, revolution_effect


def begin_resolution(game: Game, seat: int, combination: Combination, last: bool) -> Resolution:
    turn = Resolution(
        before=game,
        game=replace(game, field=combination, owner=seat),
        seat=seat,
        combination=combination,
        switches_left=tuple(switch.name for switch in switches_named(game.rules.switches)),
    )
    turn = take_from_hand(turn, seat, combination, last)
    for effect in (_revolution, _eleven_back, _suit_lock, _cut):
        turn = effect(turn)
    return turn


def revolts(combination: Combination, rules: Rules) -> bool:
    needed = {SET: rules.revolution_set, RUN: rules.revolution_run}.get(combination.kind, 0)
    return 0 < needed <= combination.size or any(s.revolts(combination) for s in switches_named(rules.switches))


def _revolution(turn: Resolution) -> Resolution:
    if revolts(turn.combination, turn.game.rules):
        now_on = not turn.game.revolution
        return turn.on(replace(turn.game, revolution=now_on)).report(revolution_effect(now_on))
    return turn


def _eleven_back(turn: Resolution) -> Resolution:
    if turn.game.rules.eleven_back and "J" in turn.combination.ranks:
        return turn.on(replace(turn.game, eleven_back=not turn.game.eleven_back)).report(Effect.ELEVEN_BACK)
    return turn


def _suit_lock(turn: Resolution) -> Resolution:
    top, rules = turn.before.field, turn.game.rules
    suits = turn.combination.locking_suits(rules)
    if rules.suit_lock and top and suits and suits == top.locking_suits(rules) != turn.game.locked_suits:
        return turn.on(replace(turn.game, locked_suits=suits)).report(Effect.SUIT_LOCK)
    return turn


def _cut(turn: Resolution) -> Resolution:
    combination, rules = turn.combination, turn.game.rules
    if combination.has_eight(rules.eight_cut):
        return turn.clearing(Effect.EIGHT_CUT)
    past_an_end = any(level not in range(len(STRENGTH)) for level in combination.levels)
    jokers_clear = (
        (combination.low is None and (combination.size == 2 or rules.lone_joker_clears))
        or (combination.kind == SET and combination.size == 6 and rules.six_of_a_kind_clears)
        or (past_an_end and rules.joker_beyond_run == "past-top-and-clears")
    )
    if jokers_clear and not any(s.keeps_on_field(combination) for s in switches_named(rules.switches)):
        return turn.clearing(Effect.JOKER_CLEAR)
    return turn
