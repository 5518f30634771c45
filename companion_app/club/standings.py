"""An evening's table, with its tie-breaks. docs/club.md states them."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from companion_app.club.evening import Evening, Kind
from companion_app.club.matches import Match, State

_DECIDED = (State.PLAYED, State.WALKOVER)


@dataclass(frozen=True)
class Points:
    """A player's line in free play."""

    place: int  # equal totals share one
    name: str
    games: tuple[int | None, ...]  # oldest first; None where they did not play
    total: int


@dataclass(frozen=True)
class Tally:
    """A player's line in a tournament."""

    place: int
    name: str
    won: int  # matches
    lost: int
    games_won: int
    games_lost: int


def points_table(evening: Evening) -> list[Points]:
    results = evening.finished
    games = {name: tuple(one.score_of(name) for one in results) for name in evening.members}
    totals = {name: sum(filter(None, points)) for name, points in games.items()}
    places = _places({name: (total,) for name, total in totals.items()})
    return [Points(place, name, games[name], totals[name]) for name, place in places.items()]


def tournament_table(evening: Evening, matches: Sequence[Match]) -> list[Tally]:
    won, lost, games_won, games_lost = (dict.fromkeys(evening.members, 0) for _ in range(4))
    for match in matches:
        for name, own, other in zip(match.players, match.wins, match.wins[::-1], strict=False):
            games_won[name] += own
            games_lost[name] += other
            (won if name == match.winner else lost)[name] += match.state in _DECIDED
    if evening.kind == Kind.KNOCKOUT:
        merits = _rounds_survived(evening, matches)
    else:
        among_equals = Counter(
            one.winner for one in matches if one.state in _DECIDED and won[one.players[0]] == won[one.players[1]]
        )
        merits = {
            name: (won[name], among_equals[name], games_won[name] - games_lost[name], games_won[name])
            for name in evening.members
        }
    return [
        Tally(place, name, won[name], lost[name], games_won[name], games_lost[name])
        for name, place in _places(merits).items()
    ]


def is_decided(matches: Sequence[Match]) -> bool:
    return bool(matches) and not any(one.state in (State.WAITING, State.OPEN) for one in matches)


def _rounds_survived(evening: Evening, matches: Sequence[Match]) -> dict[str, tuple[int, ...]]:
    """Those who are still in come before all who are out."""
    out = {name: one.round for one in matches if one.state in _DECIDED for name in one.players if name != one.winner}
    return {name: (name not in out, out.get(name, 0)) for name in evening.members}


def _places(merits: Mapping[str, tuple[int, ...]]) -> dict[str, int]:
    """Best first. Equals share a place, and keep their order."""
    ranked = sorted(merits.values(), reverse=True)
    return {name: ranked.index(merits[name]) + 1 for name in sorted(merits, key=merits.__getitem__, reverse=True)}
