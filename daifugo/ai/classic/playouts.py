"""Quick, rough games with every hand open. They only estimate, so they skip the local rules that ask or lock."""

from random import Random

from daifugo.ai.classic.bits import suit_bits
from daifugo.ai.classic.groups import (
    CLEARS,
    FORBIDDEN,
    FORBIDDEN_REVERSED,
    LEVELS,
    REVOLTS,
    RUN_SHAPE,
    TURNS_BACK,
    Group,
    Traits,
    place_of,
)
from daifugo.ai.classic.plans import Plan
from daifugo.classic import Game

_ALL_SUITS = 15
_FIRST_PLACE = 0.4  # of a playout's worth; the rest is shared among the rivals that are beaten
_FEW_PLAYS = 3  # with no more left, a player spends whatever it takes to get the lead
# How often a player departs from the obvious, so that one deal gives many games.
_SLIP, _SPLIT, _SPEND_JOKER = 0.1, 0.3, 0.25


class Playout:
    """Games from one position, for one seat that is still in."""

    def __init__(self, state: Game, seat: int, traits: Traits, rng: Random) -> None:
        self._state, self._seat, self._traits, self._random = state, seat, traits, rng.random
        self._seats = state.standings.remaining
        self._after = {one: state.still_in_after(one)[:-1] for one in self._seats}
        self._can_fall = state.rules.fall != "none" and state.daifugo == seat and not state.standings.top
        self._top: Group | None = None
        if state.field:
            shape, level = place_of(state.field)
            self._top = (level, shape, suit_bits(state.field.locking_suits(state.rules)), 0)
        self._lock = suit_bits(state.locked_suits)
        self._hands: dict[int, list[Group]] = {}
        self._jokers: dict[int, int] = {}

    def run(self, plans: dict[int, Plan]) -> tuple[float, int]:
        """What the seat's place is worth, from 0 to 1, and how many turns it took."""
        state, rules = self._state, self._state.rules
        hands = self._hands = {seat: list(plans[seat].groups) for seat in self._seats}
        jokers = self._jokers = {seat: plans[seat].jokers for seat in self._seats}
        top, lock, revolution, reverse = self._top, self._lock, state.revolution, state.reversed
        due, owner, passed = list(state.due), state.owner, set(state.locked_out)
        rivals, ahead, turns = len(hands) - 1, 0, 0
        while True:
            turns += 1
            seat = due.pop(0)
            play = self._answer(seat, top, reverse, lock) if top else self._lead(seat, reverse)
            if play:
                does = play[3]
                if not hands[seat] and not jokers[seat]:
                    fouled = does & (FORBIDDEN_REVERSED if reverse else FORBIDDEN)
                    if seat == self._seat:
                        return 0.0 if fouled else _worth(ahead, rivals), turns
                    del hands[seat]
                    ahead += not fouled
                    if ahead and self._can_fall:
                        return 0.0, turns
                    if len(hands) == 1:
                        return _worth(ahead, rivals), turns
                if does & REVOLTS:
                    revolution, reverse = not revolution, not reverse
                if does & TURNS_BACK:
                    reverse = not reverse
                if top and top[2] == play[2] != _ALL_SUITS and rules.suit_lock:
                    lock = lock or play[2]
                top, owner = play, seat
                due = [] if does & CLEARS else [one for one in self._after[seat] if one in hands and one not in passed]
            elif rules.pass_locks_out:
                passed.add(seat)
            if not due:
                top, lock, reverse, passed = None, 0, revolution, set()
                due = [owner if owner in hands else next(one for one in state.still_in_after(owner) if one in hands)]

    def _lead(self, seat: int, reverse: bool) -> Group:
        """Its weakest play, until only one can be beaten: that one is then kept for last."""
        groups = self._hands[seat]
        if not groups:
            return self._lone_joker(seat)
        forbidden = FORBIDDEN_REVERSED if reverse else FORBIDDEN
        ordered = groups[::-1] if reverse else groups
        losers = []
        for group in ordered:
            if not group[3] & (forbidden | CLEARS) and self._can_be_beaten(seat, group, reverse):
                losers.append(group)
                if len(losers) == 2:
                    play = losers[self._random() < 2 * _SLIP]
                    break
        else:
            if self._jokers[seat]:
                return self._lone_joker(seat)
            last = losers[0] if losers else next((group for group in ordered if not group[3] & forbidden), None)
            play = min(ordered, key=lambda group: (group is last, group[3] & REVOLTS))
        groups.remove(play)
        return play

    def _can_be_beaten(self, seat: int, group: Group, reverse: bool) -> bool:
        low, wanted, _, does = group
        reverse ^= bool(does & REVOLTS) ^ bool(does & TURNS_BACK)
        for other, groups in self._hands.items():
            if other != seat:
                for level, shape, _, _ in groups:
                    if (level < low if reverse else level > low) and (shape == wanted or wanted < shape < RUN_SHAPE):
                        return True
        return False

    def _answer(self, seat: int, top: Group, reverse: bool, lock: int) -> Group | None:
        """Its weakest play of that shape. Failing that, it may split a set or spend a joker."""
        low, wanted, _, _ = top
        if low == LEVELS:
            return None
        groups = self._hands[seat]
        larger = smaller = None
        for group in reversed(groups) if reverse else groups:
            level, shape, suits, _ = group
            if level >= low if reverse else level <= low:
                continue
            if shape == wanted:
                if (not lock or suits & lock == lock) and self._can_spare(seat, group, reverse):
                    if len(groups) > _FEW_PLAYS and self._random() < _SLIP:
                        continue
                    groups.remove(group)
                    return group
            elif wanted < shape < RUN_SHAPE:
                if suits & lock == lock:
                    larger = group
            elif shape == wanted - 1 and wanted < RUN_SHAPE and (not lock or suits & lock == suits):
                smaller = group
        hurried = len(groups) <= _FEW_PLAYS
        if larger and (hurried or larger[3] & (FORBIDDEN | FORBIDDEN_REVERSED) or self._random() < _SPLIT):
            return self._split(groups, larger, wanted, lock)
        if self._jokers[seat] and (hurried or self._random() < _SPEND_JOKER):
            if wanted == 1:
                return self._lone_joker(seat)
            if smaller and len(groups) > 1 and self._can_spare(seat, smaller, reverse):
                groups.remove(smaller)
                self._jokers[seat] -= 1
                return smaller[0], wanted, 0, self._traits.of[wanted, smaller[0]]
        return None

    def _can_spare(self, seat: int, group: Group, reverse: bool) -> bool:
        """Whether the seat could still go out after laying it."""
        groups, forbidden = self._hands[seat], FORBIDDEN_REVERSED if reverse else FORBIDDEN
        if len(groups) == 1 and not self._jokers[seat]:
            return not group[3] & forbidden
        for other in groups:
            if other is not group and not other[3] & forbidden:
                return True
        return bool(group[3] & forbidden) or (self._jokers[seat] > 0 and not self._traits.of[1, LEVELS] & forbidden)

    def _split(self, groups: list[Group], group: Group, size: int, lock: int) -> Group:
        level, shape, suits, _ = group
        taken = lock
        while taken.bit_count() < size:
            left = suits & ~taken
            taken |= left & -left
        groups[groups.index(group)] = (level, shape - size, suits & ~taken, self._traits.of[shape - size, level])
        return level, size, taken, self._traits.of[size, level]

    def _lone_joker(self, seat: int) -> Group:
        self._jokers[seat] -= 1
        return LEVELS, 1, 0, self._traits.of[1, LEVELS]


def _worth(ahead: int, rivals: int) -> float:
    return _FIRST_PLACE * (not ahead) + (1 - _FIRST_PLACE) * (1 - ahead / rivals)
