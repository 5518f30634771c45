"""How a game at the table begins: the game, its rules, its players and where they sit."""

from collections.abc import Sequence
from dataclasses import dataclass

from companion_app.storage.store import Json
from daifugo import InputError, Record, classic, prime, read_record, write_record
from daifugo.cards import DECK
from daifugo.classic.setup import MOST_PLAYERS as MOST_CLASSIC_PLAYERS
from daifugo.options import find_preset
from daifugo.prime.game import MOST_PLAYERS as MOST_PRIME_PLAYERS
from daifugo.records.record import Game
from daifugo.seats import check_players
from vision.arms import hours_apart

PRESETS = {"prime": tuple(prime.PRESETS), "classic": tuple(classic.PRESETS)}
_CLEARLY_NEARER = 0.25  # of the way between two seats


@dataclass(frozen=True)
class Setup:
    start: Game
    seated: bool = True  # without seats, the engine's players are stand-ins that nobody is shown
    sides: tuple[float, ...] = ()  # each seat's hour on the clock face of the picture
    in_window: bool = False

    @property
    def is_prime(self) -> bool:
        return isinstance(self.start, prime.Game)

    def seat_at(self, side: float | None) -> tuple[int | None, bool]:
        """The seat that an arm from that side belongs to, and whether that is clear."""
        if side is None or not self.sides:
            return None, True
        first, second = sorted(range(len(self.sides)), key=lambda seat: hours_apart(side, self.sides[seat]))[:2]
        near, far = (hours_apart(side, self.sides[seat]) for seat in (first, second))
        return first, far - near > (far + near) * _CLEARLY_NEARER

    def to_json(self) -> Json:
        start = write_record(Record(self.start))
        return {"start": start, "seated": self.seated, "sides": self.sides, "in_window": self.in_window}

    @staticmethod
    def from_json(data: Json) -> "Setup":
        return Setup(read_record(data["start"]).start, data["seated"], tuple(data["sides"]), data["in_window"])


def make_setup(
    game: str,
    preset: str | None = None,
    players: Sequence[str] = (),
    hands: Sequence[int] = (),
    sides: Sequence[float] = (),
    in_window: bool = False,
) -> Setup:
    """With no players, the game is without seats. The first player leads."""
    if sides and len(sides) != len(players):
        raise InputError("there are {seats} seats for {count} players", seats=len(sides), count=len(players))
    if len({side % 12 for side in sides}) < len(sides):
        raise InputError("two players cannot sit in the same place")
    if hands and not players:
        raise InputError("there are {hands} hands for {count} players", hands=len(hands), count=0)
    if sum(hands) > len(DECK):
        raise InputError("a deal of {dealt} cards is larger than the deck of {deck}", dealt=sum(hands), deck=len(DECK))
    start = (_start_prime if game == "prime" else _start_classic)(preset, players, hands)
    return Setup(start, bool(players), tuple(side % 12 for side in sides), in_window)


def _stand_ins(count: int) -> list[str]:
    """As many as the game allows, so that no run of fouls or skips clears the field by itself."""
    return [f"P{number}" for number in range(count)]


def _start_prime(preset: str | None, players: Sequence[str], hands: Sequence[int]) -> Game:
    rules = find_preset(prime.PRESETS, preset or "basic")
    if not players:
        return prime.new_game(_stand_ins(MOST_PRIME_PLAYERS), rules, hands=[prime.Hand.unknown()] * MOST_PRIME_PLAYERS)
    return prime.new_game(players, rules, hands=[prime.Hand.about(count) for count in hands] or None)


def _start_classic(preset: str | None, players: Sequence[str], hands: Sequence[int]) -> Game:
    rules = find_preset(classic.PRESETS, preset or "house")
    if not players:
        return classic.new_game(_stand_ins(MOST_CLASSIC_PLAYERS), rules)
    check_players(players, MOST_CLASSIC_PLAYERS)
    return classic.new_game(players, rules, hands=hands or classic.deal(len(players), rules))
