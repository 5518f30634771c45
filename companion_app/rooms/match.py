"""One dealt game in a room, together with the form in which it is stored."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest
from random import Random
from typing import Any

from companion_app.rooms.actions import read_action, write_action, write_cards
from companion_app.storage.online_schemas import Member, StoredGame
from daifugo import Effect, InputError, Reason, Ruling, prime
from daifugo.dealt import Action, DealtGame, Draw, Move, deal, from_hands
from daifugo.dealt.prime_game import PrimeGame
from daifugo.options import options_of
from daifugo.prime.notation import parse_cards
from daifugo.seats import with_item
from daifugo.variants import VARIANTS, Rules, variant_of

_TIME_OUT = "time_out"


@dataclass(frozen=True)
class Match:
    """`game` is always the replay of `stored`."""

    stored: StoredGame
    game: DealtGame[Any]

    @staticmethod
    def deal(
        players: Sequence[Member], rules: Rules, previous: Sequence[int], rng: Random, now: float | None
    ) -> "Match":
        variant = variant_of(rules)
        if isinstance(rules, prime.Rules):
            rules = replace(rules, hand_size=variant.usual_hands(rules, len(players))[0])
        # Without `previous`, so that the hands are stored as they were before the exchange.
        dealt = deal([player.name for player in players], rules, rng)
        hands, pile = tuple(map(write_cards, dealt.hands)), dealt.pile if isinstance(dealt, PrimeGame) else ()
        leader = rng.randrange(len(players))
        stored = StoredGame(
            variant.name, options_of(rules), tuple(players), hands, write_cards(pile), leader, tuple(previous)
        )
        return Match.replay(replace(stored, dealt_at=now))

    @staticmethod
    def replay(stored: StoredGame) -> "Match":
        *_, game = positions(stored)
        return Match(stored, game)

    @property
    def players(self) -> tuple[Member, ...]:
        """As they were at the deal."""
        return self.stored.players

    @property
    def playing(self) -> bool:
        return not (self.game.ranking or self.stored.called_off)

    @property
    def turns(self) -> int:
        """How many are over. A draw ends one only if it is a card too many."""
        has_losing_hand = getattr(self.game.state.rules, "losing_hand", 0)
        bursts = sum(ends_turn(move) for move in self.game.moves if move.action == Draw()) if has_losing_hand else 0
        return len(self.stored.actions) - self.stored.actions.count("draw") + bursts

    @property
    def banks(self) -> tuple[float, ...]:
        """The seconds left in each seat's as this turn began, if the rules give any."""
        whole = variant_of(self.game.state).banks((self.game.opening or self.game).state)
        return tuple(max(0, bank - used) for bank, used in zip_longest(whole, self.stored.banked, fillvalue=0))

    def with_bank_used(self, seat: int, seconds: float) -> "Match":
        used = self.stored.banked or (0,) * len(self.players)
        return Match(replace(self.stored, banked=with_item(used, seat, round(used[seat] + seconds, 2))), self.game)

    def seat_of(self, person: str) -> int | None:
        return next((seat for seat, player in enumerate(self.players) if player.id == person), None)

    def act(self, action: Action | None) -> tuple[Ruling, "Match"]:
        """For the seat that is waited for. None is its time running out."""
        ruling, game = self.game.time_out() if action is None else self.game.act(self.game.waiting or 0, action)
        if not ruling.accepted:
            return ruling, self
        done = " ".join(write_action(game.moves[-1].action)).strip()
        text = _TIME_OUT if ruling.reason == Reason.TIME_OUT else done
        return ruling, Match(replace(self.stored, actions=(*self.stored.actions, text)), game)

    def call_off(self) -> "Match":
        return Match(replace(self.stored, called_off=True), self.game)


def ends_turn(move: Move) -> bool:
    return move.action != Draw() or Effect.BURST in move.ruling.effects


def positions(stored: StoredGame) -> Iterator[DealtGame[Any]]:
    """The game as it opens, and after each action."""
    variant, names = VARIANTS[stored.game], [player.name for player in stored.players]
    rules, hands = replace(variant.rules(), **stored.options), list(map(parse_cards, stored.hands))
    game = from_hands(
        names, rules, hands, pile=parse_cards(stored.pile), leader=stored.leader, previous=stored.previous
    )
    yield game
    for number, action in enumerate(stored.actions, 1):
        kind, _, text = action.partition(" ")
        if kind == _TIME_OUT:
            ruling, game = game.time_out()
        else:
            ruling, game = game.act(game.waiting or 0, read_action(kind, text, variant))
        if not ruling.accepted:
            raise InputError("the record does not replay at move {move}", move=number)
        yield game
