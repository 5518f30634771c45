"""An evening as a value: who is there, and every result so far. Matches and standings are worked out from it."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum, auto
from functools import cached_property
from typing import NamedTuple

from companion_app.game.setup import check_names
from companion_app.storage.evenings import Entered, SeatedGame
from companion_app.storage.schemas import StoredSetup
from daifugo import InputError

MOST_MEMBERS = 128
LONGEST_TITLE = 60
BEST_OF = (1, 3, 5, 7)


class Kind(StrEnum):
    """How an evening is run. The values are stored."""

    FREE = auto()  # everyone who is playing sits at one table, for points
    LEAGUE = auto()
    KNOCKOUT = auto()


class Status(StrEnum):
    """Whether a member plays next. The values are stored."""

    PLAYING = auto()
    SITTING_OUT = auto()
    LEFT = auto()


class Result(NamedTuple):
    """A refereed game, or what was entered by hand for a game or a match."""

    players: tuple[str, ...]  # by seat, or best first if it was entered
    scores: tuple[int, ...]  # a point for each player beaten, or games won; none until the game is over
    game: int  # the saved game's number; if it was entered, that of the game which it follows
    entry: int | None = None  # its number, if it was entered
    time: float = 0
    has_moves: bool = False

    @staticmethod
    def of_game(game: SeatedGame) -> "Result":
        names, places, _fouls = zip(*game.seats, strict=True)
        points = [len(names) - place for place in places if isinstance(place, int)]
        scores = tuple(points) if len(points) == len(names) else ()
        return Result(names, scores, game.number, None, game.started, game.has_moves)

    @staticmethod
    def of_entry(one: Entered) -> "Result":
        return Result(tuple(one.scores), tuple(one.scores.values()), one.after, one.entry, one.time)

    @property
    def ranking(self) -> list[str]:
        """Best first."""
        return sorted(self.players, key=lambda name: -(self.score_of(name) or 0))

    def score_of(self, name: str) -> int | None:
        return self.scores[self.players.index(name)] if self.scores and name in self.players else None


@dataclass(frozen=True)
class Evening:
    """Every change gives a new evening, or raises `InputError`."""

    series: str
    started: float
    kind: Kind = Kind.FREE
    title: str = ""
    best_of: int = 1
    table: StoredSetup | None = None  # whose rules and clock its games have
    members: dict[str, Status] = field(default_factory=dict)  # in turn order, or in the order of their seeds
    results: tuple[Result, ...] = ()  # oldest first
    leavers: tuple[str, ...] = ()  # in the order in which they left

    @property
    def is_tournament(self) -> bool:
        return self.kind != Kind.FREE

    @cached_property
    def wins_needed(self) -> int:
        return self.best_of // 2 + 1

    @property
    def playing(self) -> tuple[str, ...]:
        return tuple(name for name, status in self.members.items() if status == Status.PLAYING)

    @cached_property
    def games(self) -> list[Result]:
        """Those that were refereed, whether over or not."""
        return [one for one in self.results if one.entry is None]

    @cached_property
    def finished(self) -> list[Result]:
        return [one for one in self.results if one.scores]

    @property
    def is_same_table(self) -> bool:
        """Whether those who are playing sit as they did in the last game."""
        return bool(games := self.games) and games[-1].players == self.playing

    @property
    def is_drawn(self) -> bool:
        """Whether a knockout has begun, after which a change of entrants or seeds would undo its results."""
        return self.kind == Kind.KNOCKOUT and bool(self.finished)

    def can_forget(self, name: str) -> bool:
        return not self.is_drawn and not any(name in one.players for one in self.results)

    def with_title(self, title: str) -> "Evening":
        if len(title := " ".join(title.splitlines()).strip()) > LONGEST_TITLE:
            raise InputError("an evening's name may have {limit} characters", limit=LONGEST_TITLE)
        return replace(self, title=title)

    def joined_by(self, *names: str) -> "Evening":
        """A newcomer comes last. Somebody who was there before has their place and their points again."""
        evening = self
        for name in map(player_name, names):
            if name not in self.members:
                self._check_not_drawn()
            evening = evening._with(name, Status.PLAYING)
        if len(evening.members) > max(MOST_MEMBERS, len(self.members)):
            raise InputError("an evening may have {limit} players", limit=MOST_MEMBERS)
        return evening

    def with_status(self, name: str, status: Status) -> "Evening":
        """Somebody who leaves before they have played is forgotten."""
        self.check_members([name])
        if status == Status.LEFT and self.can_forget(name):
            return replace(self, members={other: was for other, was in self.members.items() if other != name})
        return self._with(name, status)

    def _with(self, name: str, status: Status) -> "Evening":
        members = self.members | {name: status}
        leavers = (one for one in dict.fromkeys((*self.leavers, name)) if members.get(one) == Status.LEFT)
        return replace(self, members=members, leavers=tuple(leavers))

    def in_order(self, names: Sequence[str]) -> "Evening":
        """Any who are not named follow, as they were."""
        self.check_members(names)
        self._check_not_drawn()
        return replace(self, members={name: self.members[name] for name in (*names, *self.members)})

    def moved_up(self, name: str) -> "Evening":
        """The first goes round to the end."""
        self.check_members([name])
        names = list(self.members)
        at = names.index(name)
        names.remove(name)
        names.insert(at - 1 if at else len(names), name)
        return self.in_order(names)

    def check_members(self, names: Sequence[str]) -> None:
        if (stranger := next((name for name in names if name not in self.members), None)) is not None:
            raise InputError("there is no player called “{name}”", name=stranger)

    def _check_not_drawn(self) -> None:
        if self.is_drawn:
            raise InputError("the knockout has begun, so its draw cannot change")


def player_name(typed: str) -> str:
    if not (name := " ".join(typed.splitlines()).strip()):
        raise InputError("type a name first")
    check_names([name])
    return name


def in_time_order(games: Sequence[SeatedGame], entered: Sequence[Entered]) -> tuple[Result, ...]:
    results = (*map(Result.of_game, games), *map(Result.of_entry, entered))
    return tuple(sorted((one for one in results if len(one.players) > 1), key=lambda one: (one.game, one.entry or 0)))
