"""What a program needs of a game, without knowing which of the two it is. `daifugo.variants` has them both."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeAlias, TypeVar

from daifugo.cards import Card
from daifugo.options import read_rules
from daifugo.rulings import Ruling
from daifugo.seats import Pass
from daifugo.timing import Time

GameT = TypeVar("GameT")
RulesT = TypeVar("RulesT")
PlayT = TypeVar("PlayT")
EventT = TypeVar("EventT")


@dataclass(frozen=True)
class Part:
    """One piece of a play as it lies on the table: a card, or a sign between cards."""

    card: Card | None = None
    sign: str = ""  # "=", "×" or "^"
    value: int | None = None  # that a joker stands for

    @property
    def is_joker(self) -> bool:
        return self.card is not None and self.card.is_joker


class BaseVariant(ABC, Generic[GameT, RulesT, PlayT, EventT]):
    """One of the games: how it starts, how its plays are written, and which events its moves are."""

    name: str
    presets: Mapping[str, RulesT]  # the usual one first
    most_players: int
    joker_values: range
    spells_numbers: bool  # a play is a row of cards in order, perhaps with signs, and its suits do not matter
    has_draws: bool  # so a count of cards may be too low, and zero puts nobody out by itself

    def rules(self, text: str | None = None) -> RulesT:
        """A preset, perhaps with changes: `tournament most_cards=6`. It is the usual one by default."""
        return read_rules(self.presets, text or "")

    # Starting

    @abstractmethod
    def usual_hands(self, rules: RulesT, players: int, leader: int = 0) -> tuple[int, ...]:
        """How many cards each seat is dealt."""

    @abstractmethod
    def new_game(self, players: Sequence[str], rules: RulesT, hands: Sequence[int], leader: int = 0) -> GameT:
        """With hidden hands of about these sizes, or with none given, of the sizes that the rules name."""

    @abstractmethod
    def uncounted_game(self, players: Sequence[str], rules: RulesT) -> GameT:
        """One in which nobody's cards are counted."""

    @abstractmethod
    def next_game(self, start: GameT, ended: GameT, leader: int | None) -> GameT:
        """For the same players."""

    def leads_by_title(self, rules: RulesT) -> bool:
        """Whether the last game's result says who leads the next."""
        return False

    # Plays

    @abstractmethod
    def parse(self, text: str) -> PlayT: ...

    @abstractmethod
    def parts(self, play: PlayT) -> list[Part]: ...

    @abstractmethod
    def write(self, parts: Sequence[Part]) -> str:
        """As `parse` reads it. Cards that have no name yet are left out."""

    def typed(self, text: str, field_size: int = 0) -> list[Part]:
        """The cards that a player means by that text, on a field of that size."""
        return self.parts(self.parse(text))

    @abstractmethod
    def judge(self, move: PlayT | Pass, on: PlayT | None, revolution: bool, rules: RulesT) -> Ruling: ...

    def is_a_lead(self, cards: tuple[Card, ...], rules: RulesT) -> bool:
        """Whether these cards could be laid on an empty field."""
        return bool(cards) and self.judge(self.parse(self.write([*map(Part, cards)])), None, False, rules).accepted

    def is_unfinished(self, cards: tuple[Card, ...], rules: RulesT) -> bool:
        """Whether these cards are no play, but more could make them one."""
        return False

    def surplus(self, play: PlayT, rules: RulesT) -> str:
        """The ranks of which it has more cards than the deck, if the rules let that pass."""
        return ""

    # Events

    @abstractmethod
    def lay(self, text: str, seat: int | None, drawn: str | None, last: bool) -> EventT: ...

    @abstractmethod
    def time_out(self, seat: int | None) -> EventT: ...

    @abstractmethod
    def answer(self, ranks: str, numbers: tuple[int, ...]) -> EventT:
        """To the question that the game has raised."""

    # A game in progress

    @abstractmethod
    def cards_held(self, game: GameT, seat: int) -> int | None: ...

    @abstractmethod
    def field_size(self, game: GameT) -> int: ...

    @abstractmethod
    def spent(self, game: GameT, on_field: Collection[Card]) -> set[Card]:
        """The cards that cannot be part of a new play."""

    def may_beat_own_play(self, game: GameT, seat: int | None) -> bool:
        """Whether that seat laid the field, in a game where its turn can come round with the field still there."""
        return False

    def lock(self, game: GameT) -> str:
        """The suits that must be followed."""
        return ""

    def time(self, game: GameT) -> Time | None:
        """How long this turn may take, if the rules say."""
        return None

    def banks(self, game: GameT) -> tuple[float, ...]:
        """The seconds in each seat's time bank, if the rules give any."""
        return ()

    def turn_seconds(self, rules: RulesT) -> int:
        """For each move; 0 if the rules do not say."""
        return 0

    def with_turn_seconds(self, rules: RulesT, seconds: int) -> RulesT:
        return rules

    def has_clock(self, rules: RulesT) -> bool:
        return self.turn_seconds(rules) > 0

    def time_out_disqualifies(self, rules: RulesT) -> bool:
        return False

    def opens_with_exchange(self, start: GameT) -> bool:
        return False

    def warns_of(self, ruling: Ruling, after: GameT) -> bool:
        """Whether it is for a forbidden finish, at a table that lets one be taken back."""
        return False

    def shows_factors(self, rules: RulesT) -> bool:
        """Whether a foul may be explained."""
        return False


Variant: TypeAlias = BaseVariant[Any, Any, Any, Any]
