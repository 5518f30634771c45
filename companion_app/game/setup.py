"""How a game at the table begins: the game, its rules, its players and where they sit."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import cast

from companion_app.storage.schemas import StoredSetup
from daifugo import InputError, Record, read_record, write_record
from daifugo.cards import DECK
from daifugo.records.record import Game
from daifugo.text import excerpt
from daifugo.variant import Variant
from daifugo.variants import VARIANTS, Rules, variant_of

LONGEST_NAME = 40


@dataclass(frozen=True)
class Setup:
    """A game before its first move, and how the table is arranged."""

    start: Game
    seated: bool = True  # without seats, the engine's players are stand-ins that nobody is shown
    sides: tuple[float, ...] = ()  # each seat's hour on the clock face of the picture
    in_window: bool = False
    clock: bool = False
    series: str = ""  # the same for games that follow one from another

    @property
    def variant(self) -> Variant:
        return variant_of(self.start)

    @property
    def names(self) -> tuple[str, ...]:
        """Those that may be shown."""
        return self.start.players if self.seated else ()

    def next_game(self, ended: Game, leader: int | None = None) -> "Setup":
        """The same table again."""
        return replace(self, start=self.variant.next_game(self.start, ended, leader))

    def renamed(self, names: Mapping[int, str]) -> "Setup":
        """With other names in those seats."""
        players = tuple(names.get(seat, name) for seat, name in enumerate(self.start.players))
        return self if players == self.start.players else replace(self, start=replace(self.start, players=players))

    def stored(self) -> StoredSetup:
        start = write_record(Record(self.start))
        return StoredSetup(start, self.seated, self.sides, self.in_window, self.clock, self.series)

    @staticmethod
    def from_stored(one: StoredSetup) -> "Setup":
        start = read_record(one.start).start
        if len(one.sides) not in (0, len(start.players)):
            raise ValueError("the sides do not fit the players")
        return Setup(start, one.seated, one.sides, one.in_window, one.clock, one.series)


def check_names(players: Sequence[str]) -> None:
    if long := next((name for name in players if len(name) > LONGEST_NAME), None):
        raise InputError("a name may have {limit} characters: “{name}”", limit=LONGEST_NAME, name=excerpt(long))


def make_setup(
    game: str,
    rules: str | Rules | None = None,
    players: Sequence[str] = (),
    hands: Sequence[int] = (),
    sides: Sequence[float] = (),
    leader: int = 0,
) -> Setup:
    """`rules` may be a preset's name. With no players, the game is without seats."""
    check_names(players)
    if sides and len(sides) != len(players):
        raise InputError("there are {seats} seats for {count} players", seats=len(sides), count=len(players))
    if len({side % 12 for side in sides}) < len(sides):
        raise InputError("two players cannot sit in the same place")
    if hands and not players:
        raise InputError("there are {hands} hands for {count} players", hands=len(hands), count=0)
    variant = VARIANTS[game]
    if rules is None or isinstance(rules, str):
        rules = cast(Rules, variant.rules(rules))
    if sum(hands) > (deck := max(len(DECK), len(rules.deck))):
        raise InputError("a deal of {dealt} cards is larger than the deck of {deck}", dealt=sum(hands), deck=deck)
    if players:
        return Setup(variant.new_game(players, rules, hands, leader), True, tuple(side % 12 for side in sides))
    # As many stand-ins as the game allows, so that no run of fouls or skips clears the field by itself.
    return Setup(variant.uncounted_game([f"P{number}" for number in range(variant.most_players)], rules), False)
