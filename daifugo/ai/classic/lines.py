"""The search for lines: ways to split a hand into plays, each put in an order that goes out."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from daifugo.ai.classic.bits import bits_of, holds, lowest
from daifugo.budget import Budget
from daifugo.cards import Cards
from daifugo.classic import Game, Play
from daifugo.classic.combinations import Combination
from daifugo.classic.effects import revolts
from daifugo.classic.laying import is_forbidden
from daifugo.classic.legal import legal_plays
from daifugo.classic.turns import clear_field
from daifugo.seats import with_item

Line = tuple[Play, ...]
Groups = tuple[int, ...]  # a group is the cards of one play, as bits


class Order(NamedTuple):
    """What a play can change that outlasts the field."""

    revolution: bool
    direction: int


# The order at the player's next lead, or None if the play may lose the lead.
NextLead = Callable[[Game, Combination], Order | None]

# The parts of a line that a split has yet to fill.
_FIRST, _LAST = 1, 2


class LineSearch:
    """One search, for the seat on turn. An order of None stands for the game as it is, before the first play."""

    def __init__(self, state: Game, hand: Cards, budget: Budget, most_cards: int | None, next_lead: NextLead) -> None:
        self._hand, self._budget, self._next_lead = hand, budget, next_lead
        self._counting = budget.part(0.8)  # so that a hand too large to count through still gets the splits found
        self._most_cards = len(hand) if most_cards is None else most_cards
        # Uncounted, so that a play can be tried without regard to when in the line it comes.
        self._state = replace(state, hands=with_item(state.hands, state.due[0], None))
        self._start = None if state.field or state.locked_out else Order(state.revolution, state.direction)
        self._games: dict[Order | None, Game] = {None: self._state}
        self._readings: dict[bool | None, dict[int, list[Combination]]] = {}
        self._steps: dict[tuple[Order | None, int], dict[Order, Play]] = {}
        self._parts: dict[tuple[int, int], list[int]] = {}
        self._lengths: dict[tuple[int, int], int] = {}
        self._dead_ends: set[tuple[Order, Groups, int]] = set()
        self._orders: list[Order] = []
        self._by_lowest: dict[int, list[int]] = defaultdict(list)

    def lines(self) -> Iterator[Line]:
        """Fewest plays first, and one for each way to split the hand."""
        hand = bits_of(self._hand)
        if only := self._last_play(self._start, hand):
            yield (only,)
        if not self._plays(self._start):
            return
        self._orders = self._possible_orders()
        for group in {group: None for order in (self._start, *self._orders) for group in self._plays(order)}:
            self._by_lowest[lowest(group)].append(group)
        unfilled = _LAST if self._start else _FIRST | _LAST
        lengths = self._possible_lengths(hand, unfilled)
        for length in range(2, lengths.bit_length()):
            for split in self._splits(hand, length, {unfilled}):
                if line := self._arrange(split):
                    yield line

    # Single plays

    def _game(self, order: Order | None) -> Game:
        if order is not None and order not in self._games:
            turned = replace(self._state, revolution=order.revolution, direction=order.direction)
            self._games[order] = clear_field(turned, self._state.due[0])
        return self._games[order]

    def _plays(self, order: Order | None) -> dict[int, list[Combination]]:
        """The legal readings of each group, strongest first."""
        key = None if order is None else order.revolution
        if key not in self._readings:
            self._readings[key] = {}
            for reading in legal_plays(self._game(order), self._hand, self._budget):
                if reading.size <= self._most_cards:
                    self._readings[key].setdefault(bits_of(reading.play.cards), []).append(reading)
        return self._readings[key]

    def _possible_orders(self) -> list[Order]:
        state = self._state
        now = Order(state.revolution, state.direction)
        readings = (one for order in (self._start, now) for some in self._plays(order).values() for one in some)
        can_revolt = any(revolts(reading, state.rules) for reading in readings)
        revolutions = [now.revolution, not now.revolution][: 1 + can_revolt]
        directions = [now.direction, -now.direction][: 1 + ("nine_reverse" in state.rules.switches)]
        return [Order(revolution, direction) for revolution in revolutions for direction in directions]

    def _keeping_lead(self, order: Order | None, group: int) -> dict[Order, Play]:
        """A way to lay the group and lead again, for each order that can follow."""
        if (order, group) not in self._steps:
            steps = self._steps[order, group] = {}
            for reading in self._plays(order).get(group, ()):
                if after := self._next_lead(self._game(order), reading):
                    steps.setdefault(after, reading.play)
        return self._steps[order, group]

    def _last_play(self, order: Order | None, group: int) -> Play | None:
        readings = self._plays(order).get(group, ())
        return next((reading.play for reading in readings if not is_forbidden(reading, self._game(order))), None)

    # Splitting the hand

    def _unfilled_after(self, group: int, unfilled: int) -> list[int]:
        """For each part that the group might play in a line, the parts that are then left."""
        if (group, unfilled) not in self._parts:
            left = self._parts[group, unfilled] = []
            if any(self._keeping_lead(order, group) for order in self._orders):
                left.append(unfilled)
            if unfilled & _FIRST and self._keeping_lead(None, group):
                left.append(unfilled - _FIRST)
            if unfilled & _LAST and any(self._last_play(order, group) for order in self._orders):
                left.append(unfilled - _LAST)
        return self._parts[group, unfilled]

    def _groups_for_lowest(self, cards: int, budget: Budget) -> list[int]:
        """Taking the lowest card's group first makes each split come once."""
        groups = self._by_lowest[lowest(cards)]
        return [group for group in groups if holds(cards, group)] if budget.spend(1 + len(groups) // 3) else []

    def _possible_lengths(self, cards: int, unfilled: int) -> int:
        """Bit n is set if the cards split into n groups that might fill those parts."""
        if not cards:
            return int(not unfilled)
        lengths = self._lengths.get((cards, unfilled))
        if lengths is None:
            lengths = 0
            for group in self._groups_for_lowest(cards, self._counting):
                for left in self._unfilled_after(group, unfilled):
                    lengths |= self._possible_lengths(cards - group, left) << 1
            self._lengths[cards, unfilled] = lengths
        return lengths

    def _splits(self, cards: int, length: int, unfilled: Iterable[int]) -> Iterator[Groups]:
        if not cards:
            yield ()
            return
        for group in self._groups_for_lowest(cards, self._budget):
            lefts = {left for parts in unfilled for left in self._unfilled_after(group, parts)}
            lefts = {left for left in lefts if self._possible_lengths(cards - group, left) >> (length - 1) & 1}
            if lefts:
                yield from ((group, *rest) for rest in self._splits(cards - group, length - 1, lefts))

    # Putting a split in order

    def _arrange(self, split: Groups) -> Line | None:
        """As far as the rules allow, the weakest play comes last and the others strongest first."""
        weakest_first = split[::-1] if self._state.revolution else split
        for last in weakest_first:
            if any(self._last_play(order, last) for order in self._orders):
                others = _less(weakest_first[::-1], last)
                if line := self._lead(self._start, others, last) if self._start else self._answer(others, last):
                    return line
        return None

    def _answer(self, groups: Groups, last: int) -> Line | None:
        for group in groups:
            for after, play in self._keeping_lead(None, group).items():
                if rest := self._lead(after, _less(groups, group), last):
                    return (play, *rest)
        return None

    def _lead(self, order: Order, groups: Groups, last: int) -> Line | None:
        if not groups:
            final = self._last_play(order, last)
            return (final,) if final else None
        if (order, groups, last) in self._dead_ends or not self._budget.spend(2 + len(groups)):
            return None
        # A play that changes nothing may as well come now, which saves trying it at every other point.
        neutral = next((group for group in groups if self._keeping_lead(order, group).keys() == {order}), None)
        for group in (neutral,) if neutral else groups:
            for after, play in self._keeping_lead(order, group).items():
                if rest := self._lead(after, _less(groups, group), last):
                    return (play, *rest)
        self._dead_ends.add((order, groups, last))
        return None


def _less(groups: Groups, group: int) -> Groups:
    place = groups.index(group)
    return groups[:place] + groups[place + 1 :]
