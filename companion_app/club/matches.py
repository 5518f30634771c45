"""Who plays whom in a league or a knockout. Two players meet at most once, so their names identify their match."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

from companion_app.club.evening import Evening, Kind, Result

Pair = frozenset[str]


class State(Enum):
    """How far a match has come."""

    WAITING = auto()  # for the winner of an earlier match
    OPEN = auto()
    PLAYED = auto()
    WALKOVER = auto()  # somebody left before it was decided
    BYE = auto()


class Match(NamedTuple):
    """Two players, until one has won enough games."""

    round: int  # from 1
    players: tuple[str, ...]  # those that are known; the first leads the first game
    state: State
    wins: tuple[int, int] = (0, 0)
    winner: str | None = None
    entry: int | None = None  # of the score that was entered by hand

    @property
    def pair(self) -> Pair:
        return frozenset(self.players)

    @property
    def leader(self) -> int:
        """Of the next game: they take turns."""
        return sum(self.wins) % 2


def matches(evening: Evening) -> list[Match]:
    """Round by round."""
    by_pair: defaultdict[Pair, list[Result]] = defaultdict(list)
    for result in counted(evening.finished):
        by_pair[frozenset(result.players)].append(result)
    if evening.kind == Kind.LEAGUE:
        rounds = enumerate(round_robin(list(evening.members)), 1)
        return [_match(evening, number, players, by_pair) for number, pairs in rounds for players in pairs]
    return list(_knockout(evening, by_pair)) if evening.kind == Kind.KNOCKOUT else []


def counted(results: Sequence[Result]) -> list[Result]:
    """Of one tournament. A score that was entered stands in for the match's earlier games."""
    entered = {frozenset(one.players): one for one in results if one.entry}
    return [
        one
        for one in results
        if (score := entered.get(frozenset(one.players))) is None or score is one or one.game > score.game
    ]


def next_match(evening: Evening, found: Iterable[Match]) -> Match | None:
    """One that this table has begun goes on. Otherwise it is the earliest whose players are both there."""
    playing = set(evening.playing)
    ready = {one.pair: one for one in found if one.state == State.OPEN and one.pair <= playing}
    begun = (ready.get(frozenset(game.players)) for game in reversed(evening.games))
    return next(filter(None, begun), None) or next(iter(ready.values()), None)


def round_robin(names: Sequence[str]) -> Iterator[list[tuple[str, ...]]]:
    """One stays put while the rest go round a circle. With an odd number, whoever faces that place has a bye."""
    if len(names) < 2:
        return
    circle, still = (list(names), ()) if len(names) % 2 else (list(names[1:]), (names[0],))
    for number in range(len(circle)):
        # Turning by half the circle makes everyone lead every other round, as nearly as can be.
        turn = number * (len(circle) + 1) // 2 % len(circle)
        first, *rest = circle[turn:] + circle[:turn]
        pairs: list[tuple[str, ...]] = [(rest[at], rest[-1 - at]) for at in range(len(rest) // 2)]
        odd_one = (first, *still) if number % 2 else (*still, first)
        yield [odd_one, *pairs] if still else [*pairs, odd_one]


def seeding(size: int) -> list[int]:
    """The seeds, from 0, down a bracket with room for that many. The best two can meet only in the final."""
    seeds = [0]
    while len(seeds) < size:
        seeds = [one for seed in seeds for one in (seed, 2 * len(seeds) - 1 - seed)]
    return seeds


def _knockout(evening: Evening, by_pair: dict[Pair, list[Result]]) -> Iterator[Match]:
    names = list(evening.members)
    # Each line of the bracket has its player, or nobody; or it is None while a match has yet to say.
    lines: list[tuple[str, ...] | None] = [tuple(names[seed : seed + 1]) for seed in seeding(len(names))]
    number = 0
    while len(lines) > 1:
        number, pairs, lines = number + 1, zip(lines[::2], lines[1::2], strict=True), []
        for upper, lower in pairs:
            players = (*(upper or ()), *(lower or ()))
            is_waiting = upper is None or lower is None
            match = Match(number, players, State.WAITING) if is_waiting else _match(evening, number, players, by_pair)
            lines.append((match.winner,) if match.winner else None)
            yield match


def _match(evening: Evening, number: int, players: tuple[str, ...], by_pair: dict[Pair, list[Result]]) -> Match:
    if len(players) < 2:
        return Match(number, players, State.BYE, winner=players[0])
    (first, second), wins, entry = players, (0, 0), None
    for result in by_pair.get(frozenset(players), ()):
        wins = wins[0] + (result.score_of(first) or 0), wins[1] + (result.score_of(second) or 0)
        entry = result.entry or entry
        if max(wins) >= evening.wins_needed:
            return Match(number, players, State.PLAYED, wins, first if wins[0] > wins[1] else second, entry)
    # The first to leave gave the match up, so going home later costs nobody a walkover.
    if gone := next((name for name in evening.leavers if name in players), None):
        return Match(number, players, State.WALKOVER, wins, second if gone == first else first, entry)
    return Match(number, players, State.OPEN, wins, None, entry)
