"""A room at one moment: who is in it, its game, and what each of them may do now."""

from dataclasses import dataclass, field
from functools import cached_property

from companion_app.rooms.errors import NotNowError
from companion_app.rooms.match import Match
from companion_app.storage.online_schemas import Entry, Member, Series, Terms
from daifugo import Topic, prime
from daifugo.timing import Time
from daifugo.variants import VARIANTS

MOST_PEOPLE, MOST_PLAYERS = 50, 6
AWAY_AFTER, GONE_AFTER = 2, 10  # turns missed in a row
AWAY_SECONDS = 5
STAND_IN_LEVEL = 1
MOVES = ("play", "draw", "pass", "give", "bomb")
ORDERS = ("enter", "leave", "join", "watch", "start", "cpu", "dismiss", "chat", "rules", *MOVES, "hint")
_ANSWERS = {Topic.BOMB: ("bomb",), Topic.STOP: ("play", "pass")}  # every other question is answered with cards


def is_away(member: Member) -> bool:
    return member.missed >= AWAY_AFTER


@dataclass(frozen=True)
class Room:
    """It never changes: each function of `changes` gives a new one, which the lobby saves before anyone sees it."""

    id: str
    terms: Terms
    host: str | None = None  # a private room's
    members: tuple[Member, ...] = ()  # those who have joined are in the order of joining
    series: Series = field(default_factory=Series)
    number: int = 0  # of the newest game
    match: Match | None = None
    last: Entry | None = None  # its newest play
    log: tuple[Entry, ...] = ()
    version: int = 0
    used: float = 0

    def member(self, key: str) -> Member | None:
        return next((member for member in self.members if member.id == key), None)

    @cached_property
    def people(self) -> list[Member]:
        return [member for member in self.members if member.level is None]

    @cached_property
    def joined(self) -> list[Member]:
        return [member for member in self.members if member.joined]

    @cached_property
    def playing(self) -> bool:
        return self.match is not None and self.match.playing

    def is_playing(self, key: str) -> bool:
        return self.match is not None and self.playing and self.match.seat_of(key) is not None

    def keeps_place_for(self, key: str) -> bool:
        """Someone who leaves a game has their seat until it ends."""
        return self.member(key) is not None or self.is_playing(key)

    @cached_property
    def turn(self) -> int | None:
        return self.match.game.waiting if self.match and self.playing else None

    @cached_property
    def on_turn(self) -> Member | None:
        """As they were at the deal, since they may have left."""
        return self.match.players[self.turn] if self.match and self.turn is not None else None

    @cached_property
    def stamp(self) -> str:
        return f"{self.number}.{self.match.turns if self.match else 0}"

    @cached_property
    def computer(self) -> int | None:
        """The level of the computer that must move now, for itself or for someone who has left."""
        if self.on_turn is None:
            return None
        member = self.member(self.on_turn.id)
        return member.level if member else STAND_IN_LEVEL

    @cached_property
    def seconds(self) -> float | None:
        """How long this turn may take. A computer has no clock."""
        member = self.on_turn and self.member(self.on_turn.id)
        if not (self.match and member) or member.level:
            return None
        if is_away(member) and not all(map(is_away, self.people)):
            return AWAY_SECONDS
        return self.time.left

    @cached_property
    def time(self) -> Time:
        """What the seat on turn had as the turn began."""
        assert self.match
        assert self.turn is not None
        opening = VARIANTS[self.terms.game].time((self.match.game.opening or self.match.game).state)
        study, banks = opening.study if opening and not self.match.turns else 0, self.match.banks
        return Time(study, banks[self.turn] if banks else 0, self.terms.turn_seconds)

    def check(self, person: str, order: str) -> None:
        if refusal := self._refusal(person, order):
            raise refusal

    def orders_for(self, person: str) -> list[str]:
        """Those that would be taken, and would do something."""
        member = self.member(person)
        idle = {"leave"} if member is None else {"join" if member.joined else "watch"}
        if member and not is_away(member):
            idle.add("enter")
        if self.match and isinstance(state := self.match.game.state, prime.Game):
            idle |= {"draw"} if not state.pile else set()
        elif self.match and not (self.match.game.ask or state.field or state.rules.leader_may_pass):
            idle.add("pass")
        return [order for order in ORDERS if order not in idle and not self._refusal(person, order)]

    def _refusal(self, person: str, order: str) -> NotNowError | None:
        member, joined = self.member(person), self.joined
        match order:
            case "enter" if not self.keeps_place_for(person) and len(self.people) >= MOST_PEOPLE:
                return NotNowError("the room is full: it holds {limit} people", limit=MOST_PEOPLE)
            case "enter" | "leave":
                return None
            case _ if member is None:
                return NotNowError("enter the room first")
            case "join" | "cpu" if len(joined) >= MOST_PLAYERS and (order == "cpu" or member not in joined):
                return NotNowError("all {limit} seats are taken", limit=MOST_PLAYERS)
            case "start" | "rules" if self.playing:
                return NotNowError("a game is being played")
            case "start" if member not in joined and not (joined and all(one.level for one in joined)):
                return NotNowError("only someone who has joined can start the game")
            case "start" if len(joined) < 2:
                return NotNowError("a game needs at least two players")
            case "rules" if person != self.host:
                return NotNowError("only the host of a private room can change its rules")
            case "dismiss" if not any(one.level and not self.is_playing(one.id) for one in self.members):
                return NotNowError("there is no such computer player, or it is playing")
            case "hint" if not self.terms.hints:
                return NotNowError("this room allows no hints")
            case _ if order in (*MOVES, "hint"):
                return self._move_refusal(person, order)
        return None

    def _move_refusal(self, person: str, order: str) -> NotNowError | None:
        if not (self.match and self.on_turn):
            return NotNowError("no game is being played")
        if self.on_turn.id != person:
            return NotNowError("it is another player's turn")
        if ask := self.match.game.ask:
            fits = order in _ANSWERS.get(ask.topic, ("give",))
            return None if fits else NotNowError("a question must be answered first")
        if order in ("give", "bomb"):
            return NotNowError("nothing was asked")
        if order == "draw" and not VARIANTS[self.terms.game].has_draws:
            return NotNowError("this game has no pile to draw from")
        if order == "draw" and isinstance(state := self.match.game.state, prime.Game) and state.drew:
            return NotNowError("only one card may be drawn in a turn")
        return None
