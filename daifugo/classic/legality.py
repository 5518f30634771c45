"""Chooses the reading of a play, or the reason to refuse it (D7, D14, D28)."""

from daifugo.cards import JOKER, MAX_PLAY
from daifugo.classic.combinations import SET, Combination, sets_and_runs
from daifugo.classic.game import Game
from daifugo.classic.local_rules import switches_named
from daifugo.classic.plays import Play
from daifugo.classic.rules import Rules
from daifugo.rulings import Question, Reason, Ruling, Topic, query, refusal

_TESTS_IN_ORDER = (Reason.SHAPE, Reason.TOO_WEAK, Reason.SUIT_LOCK)


def choose_reading(game: Game, play: Play) -> Combination | Ruling:
    switches = switches_named(game.rules.switches)
    readings = [*sets_and_runs(play, game.rules, game.reversed), *(c for s in switches for c in s.readings(play))]
    if not readings or len(set(play.naturals)) < len(play.naturals):
        return refusal(Reason.NOT_A_COMBINATION)
    faults = [_fault(game, reading) for reading in readings]
    legal = [reading for reading, fault in zip(readings, faults, strict=True) if fault is None]
    if not legal:
        # The reason is that of the reading that got furthest.
        return refusal(max((fault for fault in faults if fault), key=_lateness))
    if any(switch.needs_declaring(legal) for switch in switches):
        return query(Reason.JOKER_UNDECLARED, Question(Topic.JOKER, game.turn, play.jokers - len(play.declared)))
    return max(legal, key=lambda reading: (reading.kind == SET, reading.strength(game.reversed)))


def _lateness(reason: Reason) -> int:
    return _TESTS_IN_ORDER.index(reason) if reason in _TESTS_IN_ORDER else len(_TESTS_IN_ORDER)


def _fault(game: Game, reading: Combination) -> Reason | None:
    top, switches = game.field, switches_named(game.rules.switches)
    if top is None or any(switch.trumps(game, reading) for switch in switches):
        return None
    if (reading.kind, reading.size) != (top.kind, top.size):
        return Reason.SHAPE
    if not reading.beats(top, game.rules, game.reversed):
        return Reason.TOO_WEAK
    if not reading.fits_lock(game.locked_suits):
        return Reason.SUIT_LOCK
    return next((reason for switch in switches if (reason := switch.refusal(game, reading))), None)


def could_grow_into_a_play(play: Play, rules: Rules) -> bool:
    """Whether these cards, perhaps with one or two still to come, can be a play."""
    switches = switches_named(rules.switches)
    longer = (Play(play.cards + (JOKER,) * missing) for missing in range(3) if len(play.cards) + missing <= MAX_PLAY)
    return any([*sets_and_runs(one, rules, False), *(c for s in switches for c in s.readings(one))] for one in longer)
