"""What an organiser does to a saved evening: opening it, changing it, entering results and beginning its next game."""

import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from companion_app.club.evening import Evening, Kind, Result, Status, in_time_order
from companion_app.club.history import catch_up
from companion_app.club.matches import Match, Pair, State, matches, next_match
from companion_app.game.journal import Journal
from companion_app.game.moves import new_id
from companion_app.game.setup import Setup, make_setup
from companion_app.game.stamps import moved_on
from companion_app.storage.evenings import EveningListing, Planned, damaged_evening
from companion_app.storage.games import Store
from companion_app.storage.schemas import StoredPlan
from daifugo import InputError
from daifugo.seats import check_players


def evenings(store: Store) -> list[EveningListing]:
    """Newest first."""
    catch_up(store)
    return store.evenings()


def plan_evening(store: Store, draft: Evening, table: Setup) -> Evening:
    """Saves it as a new evening, whose games will have the rules and the clock of `table`."""
    if len(draft.members) < 2:
        raise InputError("an evening needs at least two players")
    evening = replace(draft, series=new_id(), started=time.time(), table=table.stored())
    store.put_planned(evening.series, _planned(evening))
    return evening


def open_evening(store: Store, series: str) -> Evening:
    """Games that merely follow one another are an evening too, of free play."""
    catch_up(store)
    planned, results = store.planned(series), in_time_order(store.games_in(series), store.entered_in(series))
    if not series or not (planned or results):
        raise InputError("there is no such evening")
    planned = planned or Planned(results[0].time, Kind.FREE, StoredPlan("", 1, None, 0), {})
    plan = planned.plan
    try:
        kind, members = Kind(planned.kind), {name: Status(status) for name, status in planned.members.items()}
    except ValueError:
        raise damaged_evening() from None
    evening = Evening(
        series, planned.started, kind, plan.title, plan.best_of, plan.table, members, results, planned.leavers
    )
    return evening if evening.is_tournament else _with_all_who_played(evening, plan.after)


def _with_all_who_played(evening: Evening, arranged_after: int) -> Evening:
    """A game can be started with other players, as from a phone. Then it is they who are playing."""
    played = dict.fromkeys((name for one in evening.results for name in one.players), Status.SITTING_OUT)
    members = evening.members | played | evening.members
    if (games := evening.games) and games[-1].game > arranged_after:
        seated = iter(games[-1].players)
        resting = {name: Status.SITTING_OUT if was == Status.PLAYING else was for name, was in members.items()}
        # Those who sit out keep their places in the order, to come back to.
        order = [next(seated) if name in games[-1].players else name for name in members]
        members = {name: Status.PLAYING if name in games[-1].players else resting[name] for name in order}
    return replace(evening, members=members)


def change_evening(store: Store, series: str, change: Callable[[Evening], Evening]) -> Evening:
    evening = change(before := open_evening(store, series))
    if evening.is_drawn and _games_counted(evening) < _games_counted(before):
        raise InputError("the knockout has gone on without that player")
    store.put_planned(series, _planned(evening))
    return evening


def _games_counted(evening: Evening) -> int:
    return sum(sum(one.wins) for one in matches(evening))


def _planned(evening: Evening) -> Planned:
    newest = max((one.game for one in evening.games), default=0)
    plan = StoredPlan(evening.title, evening.best_of, evening.table, newest)
    return Planned(evening.started, evening.kind, plan, dict(evening.members), evening.leavers)


# Results from other tables


def enter_ranking(store: Store, series: str, ranking: Sequence[str], entry: int | None = None) -> Evening:
    """A game of free play, best first. It corrects `entry`, if that is given, and with no names removes it."""
    evening = open_evening(store, series)
    evening.check_members(ranking)
    if evening.is_tournament:
        raise InputError("a tournament takes the scores of its matches")
    if len(set(ranking)) != len(ranking) or len(ranking) == 1 or not (ranking or entry):
        raise InputError("a result needs at least two players, each once")
    old = [one.game for one in evening.results if entry and one.entry == entry]
    after = old[0] if old else max((one.game for one in evening.finished), default=0)
    points = {name: len(ranking) - place for place, name in enumerate(ranking, 1)}
    store.enter(series, _planned(evening), points, after, entry)
    return open_evening(store, series)


def enter_score(store: Store, series: str, wins: Mapping[str, int]) -> Evening:
    """The games that each has won so far, whatever the match's score was."""
    evening = open_evening(store, series)
    match, needed = _match_of(evening, frozenset(wins)), evening.wins_needed
    if not 0 <= min(wins.values()) < needed >= max(wins.values()):
        raise InputError("that is no score in a best of {count}", count=evening.best_of)
    after = max((one.game for one in evening.finished if frozenset(one.players) == match.pair), default=0)
    store.enter(series, _planned(evening), wins, after, match.entry)
    return open_evening(store, series)


def remove_score(store: Store, series: str, pair: Pair) -> Evening:
    """The match's refereed games count again."""
    evening = open_evening(store, series)
    if entry := _match_of(evening, pair).entry:
        store.enter(series, _planned(evening), {}, 0, entry)
    return open_evening(store, series)


def _match_of(evening: Evening, pair: Pair) -> Match:
    if len(pair) != 2 or not (match := next((one for one in matches(evening) if one.pair == pair), None)):
        raise InputError("those players have no match to play")
    return match


# The next game


def begin_next(store: Store, series: str, leader: int | None = None, pair: Pair | None = None) -> Journal:
    """If that game has been begun already it is opened again, so neither a second tap nor a kill makes two.

    `leader` is a seat, in free play. `pair` chooses a tournament's match.
    """
    evening = open_evening(store, series)
    match = _match_of(evening, pair) if pair else next_match(evening, matches(evening))
    if evening.is_tournament and (match is None or match.state != State.OPEN):
        raise InputError("there is no match to play now")
    if leader and not 0 < leader < len(evening.playing):
        raise moved_on()
    if begun := game_under_way(evening, match):
        return Journal.open(store, begun.game)
    if match:
        return Journal.begin(store, _seated(table_of(store, evening), series, match.players, match.leader))
    if evening.is_same_table:  # only then do titles, hands and chairs carry over
        last = Journal.open(store, evening.games[-1].game)
        return Journal.begin(store, last.setup.next_game(last.game, leader))
    return Journal.begin(store, _seated(table_of(store, evening), series, evening.playing, leader or 0))


def game_under_way(evening: Evening, match: Match | None) -> Result | None:
    """Of that match, or of free play. Whoever comes or goes after its first move does so for the game after it."""
    if evening.is_tournament:
        games = [one for one in evening.games if match and frozenset(one.players) == match.pair]
    else:
        games = [one for one in evening.games[-1:] if one.has_moves or evening.is_same_table]
    return games[-1] if games and not games[-1].scores else None


def table_of(store: Store, evening: Evening) -> Setup:
    """A game with the rules that the next will have."""
    try:
        stored = store.load(evening.games[-1].game)[0] if evening.games and not evening.is_tournament else evening.table
        if stored:
            return Setup.from_stored(stored)
    except ValueError as error:
        raise damaged_evening() from error
    raise InputError("this evening has no game to follow on from")


def _seated(table: Setup, series: str, names: Sequence[str], leader: int) -> Setup:
    variant, rules = table.variant, table.start.rules
    check_players(names, variant.most_players)
    fresh = make_setup(variant.name, rules, names, variant.usual_hands(rules, len(names), leader), (), leader)
    return replace(table, start=fresh.start, seated=True, sides=(), series=series)
