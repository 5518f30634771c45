"""The state of a game of classic Daifugō, and of a play that is being resolved."""

from dataclasses import dataclass, replace

from daifugo.cards import SUITS, Card
from daifugo.classic.combinations import Combination
from daifugo.classic.rules import Rules
from daifugo.rulings import Question
from daifugo.seats import Standings, seats_after, with_item


@dataclass(frozen=True, slots=True, kw_only=True)
class Game:
    """Made by `new_game` and `apply`. docs/library.md lists the attributes to rely on."""

    players: tuple[str, ...]
    rules: Rules
    hands: tuple[int | None, ...]
    standings: Standings
    due: tuple[int, ...]  # the seats that still get a turn before the field clears, next first
    daifugo: int | None = None
    previous: tuple[int, ...] = ()  # the last game's ranking, if it is known
    fallen: int | None = None
    played: frozenset[Card] = frozenset()
    jokers_played: int = 0
    revolution: bool = False
    direction: int = 1
    pending: "Resolution | None" = None
    # All of these end when the field clears.
    field: Combination | None = None
    owner: int = 0
    locked_out: frozenset[int] = frozenset()
    locked_suits: frozenset[str] = frozenset()
    eleven_back: bool = False
    in_force: frozenset[str] = frozenset()  # local rules

    @property
    def ranking(self) -> tuple[int, ...] | None:
        return self.standings.ranking

    @property
    def places(self) -> dict[int, int]:
        return self.standings.places

    @property
    def turn(self) -> int | None:
        """While a question is open, this is still the seat whose play raised it."""
        return None if self.ranking else self.due[0]

    @property
    def reversed(self) -> bool:
        return self.revolution != self.eleven_back

    @property
    def lock(self) -> str:
        return "".join(suit for suit in SUITS if suit in self.locked_suits)

    @property
    def question(self) -> Question | None:
        """What must be answered before play goes on."""
        return self.pending.question if self.pending else None

    def still_in_after(self, seat: int) -> list[int]:
        """Once round the table in the direction of play, ending with `seat` if it is in."""
        return [s for s in seats_after(seat, len(self.players), self.direction) if self.standings.is_in(s)]

    def holds(self, seat: int, count: int) -> bool:
        held = self.hands[seat]
        return held is None or held >= count

    def with_cards(self, seat: int, change: int) -> "Game":
        held = self.hands[seat]
        return self if held is None else replace(self, hands=with_item(self.hands, seat, held + change))


@dataclass(frozen=True, slots=True, kw_only=True)
class Resolution:
    """A legal play on its way through D29. It waits in `Game.pending` while a question is open."""

    before: Game
    game: Game
    seat: int
    combination: Combination
    effects: tuple[str, ...] = ()  # not yet reported
    switches_left: tuple[str, ...] = ()
    question: Question | None = None
    next_leader: int | None = None  # set when the field is to clear
    skips: int = 0
    forbidden: frozenset[int] = frozenset()  # seats that this play sent out by a forbidden finish
    final_ranking: tuple[int, ...] = ()

    def report(self, *effects: str) -> "Resolution":
        return replace(self, effects=self.effects + effects)

    def clearing(self, effect: str) -> "Resolution":
        return replace(self, next_leader=self.seat).report(effect)

    def on(self, game: Game) -> "Resolution":
        return replace(self, game=game)

    def asking(self, question: Question) -> "Resolution":
        return replace(self, question=question)

    @property
    def emptied(self) -> list[int]:
        """Seats with no cards and no place yet, in turn order from the player."""
        order = self.game.still_in_after(self.seat - self.game.direction)
        return [seat for seat in order if self.game.hands[seat] == 0]
