"""A player's career, and changing their name."""

from collections import defaultdict
from dataclasses import dataclass

from companion_app.club.evening import Result, in_time_order, player_name
from companion_app.club.history import catch_up
from companion_app.club.matches import counted
from companion_app.storage.evenings import Entered, SeatedGame
from companion_app.storage.games import Store


@dataclass(frozen=True)
class Outing:
    """One of a player's results."""

    series: str
    result: Result
    is_match: bool  # a score that was entered for a match, and not one game's places


@dataclass(frozen=True)
class Career:
    """All that is known of one player."""

    name: str
    outings: tuple[Outing, ...]  # newest first
    games: int
    wins: int
    fouls: int  # with forbidden finishes
    largest_prime: int | None


def players(store: Store) -> list[str]:
    """Whoever played last comes first."""
    catch_up(store)
    return store.players()


def career(store: Store, name: str) -> Career:
    catch_up(store)
    refereed, tournaments = store.games_of(name), store.tournaments()
    evenings: defaultdict[str, tuple[list[SeatedGame], list[Entered]]] = defaultdict(lambda: ([], []))
    for game in refereed:
        evenings[game.series][0].append(game)
    for entry in store.entered_for(name):
        evenings[entry.series][1].append(entry)
    outings = []
    for series, (games, entered) in evenings.items():
        results, is_tournament = [one for one in in_time_order(games, entered) if one.scores], series in tournaments
        kept = counted(results) if is_tournament else results
        outings += [Outing(series, one, is_tournament and bool(one.entry)) for one in kept if any(one.scores)]
    largest = store.largest_prime_of(name)
    return Career(
        name=name,
        outings=tuple(sorted(outings, key=lambda one: (one.result.time, one.result.game), reverse=True)),
        games=sum(sum(one.result.scores) if one.is_match else 1 for one in outings),
        wins=sum(_wins(one, name) for one in outings),
        fouls=sum(seat.fouls for game in refereed for seat in game.seats if seat.name == name),
        largest_prime=largest,
    )


def _wins(outing: Outing, name: str) -> int:
    score = outing.result.score_of(name) or 0
    return score if outing.is_match else score == max(outing.result.scores)


def rename(store: Store, old: str, typed: str) -> str:
    """Gives the new name. If it is somebody else's, the two become one player."""
    name = player_name(typed)
    catch_up(store)
    store.rename(old, name)
    return name
