"""The local rules L1–L15. To add one, write a `Switch` here: they resolve in the order written."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cache, lru_cache
from itertools import permutations

from daifugo.cards import RANKS, SUITS, Card, Cards
from daifugo.classic.combinations import EMPEROR, SET, STRENGTH, Combination, sequences, sets_and_runs
from daifugo.classic.events import Answer, Lay
from daifugo.classic.game import Game, Resolution
from daifugo.classic.laying import SPADE_THREE, impossibility, take_from_hand
from daifugo.classic.plays import Play
from daifugo.classic.switch import Switch
from daifugo.errors import InputError
from daifugo.rulings import Effect, Question, Reason, Topic
from daifugo.text import excerpt


class SpadeThree(Switch):
    name = "spade_three"

    def keeps_on_field(self, combination: Combination) -> bool:
        return combination.is_lone_joker

    def trumps(self, game: Game, combination: Combination) -> bool:
        return game.field is not None and game.field.is_lone_joker and combination.play.cards == SPADE_THREE

    def resolve(self, turn: Resolution) -> Resolution:
        return turn.clearing(self.name) if self.trumps(turn.before, turn.combination) else turn


class FiveSkip(Switch):
    name = "five_skip"

    def resolve(self, turn: Resolution) -> Resolution:
        fives = turn.combination.ranks.count("5")
        return replace(turn, skips=fives).report(self.name) if fives and turn.next_leader is None else turn


def _offer_to_shed(turn: Resolution, name: str, rank: str, topic: Topic) -> Resolution:
    count, held = turn.combination.ranks.count(rank), turn.game.hands[turn.seat]
    most = count if held is None else min(count, held)
    return turn.report(name).asking(Question(topic, turn.seat, most)) if most else turn


def _number_shed(turn: Resolution, reply: Answer | Lay) -> int | None:
    match reply:
        case Answer((count,), "") if turn.question and 0 <= count <= turn.question.count:
            return count
    return None


class SevenPass(Switch):
    name = "seven_pass"

    def resolve(self, turn: Resolution) -> Resolution:
        return _offer_to_shed(turn, self.name, "7", Topic.GIVE)

    def answer(self, turn: Resolution, reply: Answer | Lay) -> Resolution | None:
        if (count := _number_shed(turn, reply)) is None:
            return None
        receiver = turn.game.still_in_after(turn.seat)[0]
        return turn.on(turn.game.with_cards(turn.seat, -count).with_cards(receiver, count))


class TenDiscard(Switch):
    name = "ten_discard"

    def resolve(self, turn: Resolution) -> Resolution:
        return _offer_to_shed(turn, self.name, "T", Topic.DISCARD)

    def answer(self, turn: Resolution, reply: Answer | Lay) -> Resolution | None:
        count = _number_shed(turn, reply)
        return None if count is None else turn.on(turn.game.with_cards(turn.seat, -count))


class NineReverse(Switch):
    name = "nine_reverse"

    def resolve(self, turn: Resolution) -> Resolution:
        if "9" not in turn.combination.ranks:
            return turn
        return turn.on(replace(turn.game, direction=-turn.game.direction)).report(self.name)


class NumberLock(Switch):
    name = "number_lock"
    ends_with_field = True

    def _is_next_rank(self, game: Game, combination: Combination) -> bool:
        if game.field is None or not game.field.kind == combination.kind == SET:
            return False
        return combination.strength(game.reversed) == game.field.strength(game.reversed) + 1

    def refusal(self, game: Game, combination: Combination) -> Reason | None:
        fits = self.name not in game.in_force or combination.low is None or self._is_next_rank(game, combination)
        return None if fits else Reason.NUMBER_LOCK

    def resolve(self, turn: Resolution) -> Resolution:
        if self.name in turn.game.in_force or not self._is_next_rank(turn.before, turn.combination):
            return turn
        return turn.on(replace(turn.game, in_force=turn.game.in_force | {self.name})).report(self.name)


class PartialLock(Switch):
    name = "partial_lock"
    ends_with_field = True

    def resolve(self, turn: Resolution) -> Resolution:
        top, rules = turn.before.field, turn.game.rules
        if top is None or not top.kind == turn.combination.kind == SET:
            return turn
        shared = top.locking_suits(rules) & turn.combination.locking_suits(rules)
        if shared <= turn.game.locked_suits:
            return turn
        return turn.on(replace(turn.game, locked_suits=shared)).report(self.name)


class Ambulance(Switch):
    name = "ambulance"

    def resolve(self, turn: Resolution) -> Resolution:
        return turn.clearing(self.name) if turn.combination.ranks == "99" else turn


class Rokurokubi(Switch):
    name = "rokurokubi"

    def resolve(self, turn: Resolution) -> Resolution:
        return turn.clearing(self.name) if turn.combination.ranks == "66" else turn


class Sandstorm(Switch):
    name = "sandstorm"

    def trumps(self, game: Game, combination: Combination) -> bool:
        return combination.ranks == "333" and not combination.play.jokers

    def resolve(self, turn: Resolution) -> Resolution:
        return turn.clearing(self.name) if self.trumps(turn.before, turn.combination) else turn


class QueenBomber(Switch):
    name = "queen_bomber"

    def resolve(self, turn: Resolution) -> Resolution:
        queens = turn.combination.ranks.count("Q")
        return turn.report(self.name).asking(Question(Topic.BOMB, turn.seat, queens)) if queens else turn

    def answer(self, turn: Resolution, reply: Answer | Lay) -> Resolution | None:
        game = turn.game
        if not isinstance(reply, Answer) or len(reply.numbers) not in (0, len(game.players)):
            return None
        ranks = set(reply.ranks)
        if not ranks <= set(RANKS) or len(ranks) > turn.combination.ranks.count("Q"):
            return None
        bombed = {Card(rank, suit) for rank in ranks for suit in SUITS} - game.played
        for seat, count in enumerate(reply.numbers):
            if count < 0 or not game.holds(seat, count) or (count and not game.standings.is_in(seat)):
                return None
            game = game.with_cards(seat, -count)
        return turn.on(replace(game, played=game.played | bombed)) if sum(reply.numbers) <= len(bombed) else None


class Coup(Switch):
    name = "coup"

    def revolts(self, combination: Combination) -> bool:
        return combination.ranks == "999"

    def resolve(self, turn: Resolution) -> Resolution:
        return turn.report(self.name) if self.revolts(turn.combination) else turn


@cache
def _emperors(low: int) -> tuple[Cards, ...]:
    return tuple(tuple(map(Card, STRENGTH[low:], suits)) for suits in permutations(SUITS))


class Emperor(Switch):
    name = "emperor"

    def readings(self, play: Play) -> Iterable[Combination]:
        suits = [card.suit for card in play.naturals + play.declared if card.suit]
        fits = len(play.cards) == 4 and len(play.naturals) > 1 and len(set(suits)) == len(suits)
        return sequences(play, EMPEROR) if fits else ()

    def patterns(self, low: int) -> Iterable[Cards]:
        return _emperors(low) if 0 <= low <= len(STRENGTH) - len(SUITS) else ()

    def needs_declaring(self, readings: list[Combination]) -> bool:
        return sum(reading.kind == EMPEROR for reading in readings) > 1

    def revolts(self, combination: Combination) -> bool:
        return combination.kind == EMPEROR

    def resolve(self, turn: Resolution) -> Resolution:
        return turn.report(self.name) if self.revolts(turn.combination) else turn


def stoppers(game: Game, player: int) -> list[int]:
    """The seats that may answer this player's lone 8, in turn order."""
    others = (seat for seat in game.still_in_after(player) if seat != player)
    return [seat for seat in others if seat not in game.locked_out and game.holds(seat, 2)]


class FourStop(Switch):
    name = "four_stop"

    def resolve(self, turn: Resolution) -> Resolution:
        can_stop = turn.combination.ranks == "8" and stoppers(turn.game, turn.seat)
        return turn.asking(Question(Topic.STOP, turn.seat)) if can_stop else turn

    def answer(self, turn: Resolution, reply: Answer | Lay) -> Resolution | None:
        if isinstance(reply, Answer):
            return turn if reply == Answer() else None
        seat, play = reply.seat, reply.play
        if seat is None or seat not in stoppers(turn.game, turn.seat) or impossibility(turn.game, seat, play):
            return None
        pair = next((c for c in sets_and_runs(play, turn.game.rules, False) if c.ranks == "44"), None)
        if pair is None or len(set(play.cards)) < 2:
            return None
        return replace(take_from_hand(turn, seat, pair, reply.last), next_leader=seat).report(self.name)


class Gekokujo(Switch):
    name = "gekokujo"

    def _winner(self, turn: Resolution) -> int | None:
        finishers = (seat for seat in turn.emptied if seat not in turn.forbidden)
        return None if turn.game.standings.top else next(finishers, None)

    def resolve(self, turn: Resolution) -> Resolution:
        winner, game = self._winner(turn), turn.game
        if winner is None or game.daifugo in (None, winner):
            return turn
        if not game.previous:
            return turn.asking(Question(Topic.PREVIOUS_RANKING))
        if winner != game.previous[-1]:
            return turn
        return replace(turn, final_ranking=game.previous[::-1]).report(self.name, Effect.FINISH)

    def answer(self, turn: Resolution, reply: Answer | Lay) -> Resolution | None:
        if not isinstance(reply, Answer) or sorted(reply.numbers) != list(range(len(turn.game.players))):
            return None
        known = replace(turn, game=replace(turn.game, previous=reply.numbers), question=None)
        return self.resolve(known) if reply.numbers[0] == turn.game.daifugo else None


_ALL = {switch.name: switch() for switch in Switch.__subclasses__()}
SWITCHES = tuple(_ALL)


def switches_named(names: Iterable[str]) -> tuple[Switch, ...]:
    return _switches(frozenset(names))


@lru_cache(maxsize=256)
def _switches(wanted: frozenset[str]) -> tuple[Switch, ...]:
    if unknown := wanted - set(_ALL):
        raise InputError("there is no local rule “{name}”", name=excerpt(min(unknown)))
    return tuple(switch for name, switch in _ALL.items() if name in wanted)
