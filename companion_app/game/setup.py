"""How a game at the table begins: the game, its rules, its players and where they sit."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from companion_app.game.inference import cards_held
from companion_app.storage.games import Json
from daifugo import InputError, Record, classic, prime, read_record, write_record
from daifugo.cards import DECK
from daifugo.classic.setup import MOST_PLAYERS as MOST_CLASSIC_PLAYERS
from daifugo.options import find_preset
from daifugo.prime.game import MOST_PLAYERS as MOST_PRIME_PLAYERS
from daifugo.records.record import Game
from daifugo.seats import check_players
from vision.track.geometry import hours_apart

PRESETS = {"prime": tuple(prime.PRESETS), "classic": tuple(classic.PRESETS)}
_CLEARLY_NEARER = 0.25  # of the way between two seats


@dataclass(frozen=True)
class Setup:
    start: Game
    seated: bool = True  # without seats, the engine's players are stand-ins that nobody is shown
    sides: tuple[float, ...] = ()  # each seat's hour on the clock face of the picture
    in_window: bool = False
    clock: bool = False
    series: str = ""  # the same for games that follow one from another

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

    def next_game(self, ended: Game, leader: int | None = None) -> "Setup":
        """The same table again. In the classic game the titles carry over."""
        if isinstance(ended, classic.Game):
            start = classic.next_game(ended, hands=classic.deal(len(ended.players), ended.rules), leader=leader)
            return replace(self, start=start)
        hands = [prime.Hand.about(cards_held(self.start, seat) or 1) for seat in range(len(ended.players))]
        return replace(self, start=prime.new_game(ended.players, ended.rules, hands=hands, leader=leader or 0))

    def to_json(self) -> Json:
        return vars(self) | {"start": write_record(Record(self.start))}

    @staticmethod
    def from_json(data: Json) -> "Setup":
        return replace(Setup(**data), start=read_record(data["start"]).start, sides=tuple(data["sides"]))


def make_setup(
    game: str,
    rules: str | prime.Rules | classic.Rules | None = None,
    players: Sequence[str] = (),
    hands: Sequence[int] = (),
    sides: Sequence[float] = (),
    leader: int = 0,
) -> Setup:
    """`rules` may be a preset's name. With no players, the game is without seats."""
    if sides and len(sides) != len(players):
        raise InputError("there are {seats} seats for {count} players", seats=len(sides), count=len(players))
    if len({side % 12 for side in sides}) < len(sides):
        raise InputError("two players cannot sit in the same place")
    if hands and not players:
        raise InputError("there are {hands} hands for {count} players", hands=len(hands), count=0)
    if sum(hands) > len(DECK):
        raise InputError("a deal of {dealt} cards is larger than the deck of {deck}", dealt=sum(hands), deck=len(DECK))
    if rules is None or isinstance(rules, str):
        name = rules or PRESETS[game][0]
        rules = find_preset(prime.PRESETS, name) if game == "prime" else find_preset(classic.PRESETS, name)
    if isinstance(rules, prime.Rules):
        start = _start_prime(rules, players, hands, leader)
    else:
        start = _start_classic(rules, players, hands, leader)
    return Setup(start, bool(players), tuple(side % 12 for side in sides))


def _stand_ins(count: int) -> list[str]:
    """As many as the game allows, so that no run of fouls or skips clears the field by itself."""
    return [f"P{number}" for number in range(count)]


def _start_prime(rules: prime.Rules, players: Sequence[str], hands: Sequence[int], leader: int) -> Game:
    if not players:
        return prime.new_game(_stand_ins(MOST_PRIME_PLAYERS), rules, hands=[prime.Hand.unknown()] * MOST_PRIME_PLAYERS)
    return prime.new_game(players, rules, hands=[prime.Hand.about(count) for count in hands] or None, leader=leader)


def _start_classic(rules: classic.Rules, players: Sequence[str], hands: Sequence[int], leader: int) -> Game:
    if not players:
        return classic.new_game(_stand_ins(MOST_CLASSIC_PLAYERS), rules)
    check_players(players, MOST_CLASSIC_PLAYERS)
    return classic.new_game(players, rules, hands=hands or classic.deal(len(players), rules), leader=leader)
