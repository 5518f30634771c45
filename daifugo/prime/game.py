"""The state of a game of Prime Daifugō."""

from collections.abc import Sequence
from dataclasses import dataclass

from daifugo.errors import InputError
from daifugo.prime.hands import Hand
from daifugo.prime.plays import Play
from daifugo.prime.rules import BASIC, Rules
from daifugo.rulings import Question, Topic
from daifugo.seats import Standings, check_deal, check_players, check_seat
from daifugo.timing import Time

MOST_PLAYERS = 6


@dataclass(frozen=True, slots=True, kw_only=True)
class Game:
    """Made by `new_game` and `apply`. docs/library.md lists the attributes to rely on."""

    players: tuple[str, ...]
    rules: Rules
    hands: tuple[Hand, ...]
    pile: int | None  # exact only while every hand is
    leader: int  # who started
    current: int
    standings: Standings
    study: float
    clock: float
    banks: tuple[float, ...]  # the seconds that each seat has left in its own (P30)
    field: Play | None = None
    field_cards: int = 0  # of all the plays since the last clear
    waiting: frozenset[int] = frozenset()  # seats that have not yet had a turn against the field
    revolution: bool = False
    drew: bool = False
    idle_turns: int = 0  # in a row, with an empty field and no hand changed
    shortfall: int = 0  # cards that the pile lacked for a penalty
    debtors: tuple[int, ...] = ()  # seats that must still make it up

    @property
    def ranking(self) -> tuple[int, ...] | None:
        return self.standings.ranking

    @property
    def places(self) -> dict[int, int]:
        return self.standings.places

    @property
    def turn(self) -> int | None:
        return None if self.ranking else self.current

    @property
    def reversed(self) -> bool:
        return self.revolution

    @property
    def time(self) -> Time | None:
        """What is left of the turn's, if there is a clock."""
        return Time(self.study, self.banks[self.current], self.clock) if self.rules.turn_seconds else None

    @property
    def seconds_left(self) -> float | None:
        return self.time.left if self.time else None

    @property
    def question(self) -> Question | None:
        """What must be answered before play goes on."""
        if not self.debtors:
            return None
        hand = self.hands[self.debtors[0]]
        count = min(self.shortfall, hand.count or 0) if hand.exact else self.shortfall
        return Question(Topic.RETURN_CARDS, self.debtors[0], count)


def new_game(
    players: Sequence[str], rules: Rules = BASIC, *, hands: Sequence[Hand] | None = None, leader: int = 0
) -> Game:
    """Without `hands`, each player has about `rules.hand_size` unseen cards."""
    names = check_players(players, MOST_PLAYERS)
    check_seat(leader, names)
    counts = [rules.hand_size] * len(names) if hands is None else [hand.count for hand in hands]
    check_deal(counts, names)
    dealt = sum(count or 0 for count in counts)
    if dealt > rules.deck_size:
        raise InputError("a deal of {dealt} cards is larger than the deck of {deck}", dealt=dealt, deck=rules.deck_size)
    if any(rules.loses_with(count or 0) for count in counts):
        raise InputError("a hand of {count} cards loses, so fewer must be dealt", count=rules.losing_hand)
    return Game(
        players=names,
        rules=rules,
        hands=(Hand.about(rules.hand_size),) * len(names) if hands is None else tuple(hands),
        pile=None if None in counts else rules.deck_size - dealt,
        leader=leader,
        current=leader,
        standings=Standings(len(names)),
        study=rules.study_seconds,
        clock=rules.turn_seconds,
        banks=(rules.bank_seconds,) * len(names),
    )
