"""Short ways to plan an evening, and to play its games."""

from dataclasses import replace

from companion_app.club.evening import Evening, Kind
from companion_app.club.history import catch_up
from companion_app.club.matches import matches
from companion_app.club.organising import begin_next, open_evening, plan_evening
from companion_app.club.standings import points_table, tournament_table
from companion_app.game.commands import SetCount
from companion_app.game.session import Session
from companion_app.game.setup import make_setup
from daifugo import prime


def plan(store, names, kind=Kind.FREE, best_of=1, game="prime", title=""):
    """Gives its series."""
    rules = replace(prime.Rules(), ending="ranking") if game == "prime" else None
    table = replace(make_setup(game, rules, "AB"), in_window=True)
    return plan_evening(store, Evening("", 0, kind, title, best_of).joined_by(*names), table).series


def finish(journal, ranking):
    """They go out in that order."""
    session = Session(journal)
    for name in ranking:
        if not journal.game.ranking:
            session.perform(SetCount(journal.setup.names.index(name), 0))
    return journal


def play_next(store, series, *rankings):
    for ranking in rankings:
        journal = finish(begin_next(store, series), ranking)
    return journal


def table(store, series):
    """Each line's place, name and points or matches won."""
    evening = open_evening(store, series)
    if evening.is_tournament:
        return " ".join(f"{one.place}{one.name}{one.won}" for one in tournament_table(evening, matches(evening)))
    return " ".join(f"{one.place}{one.name}{one.total}" for one in points_table(evening))


def primes_met(store):
    """For each name, largest first."""
    catch_up(store)
    met = {}
    for name, value in sorted(store.primes(), key=lambda one: -one[1]):
        met.setdefault(name, []).append(value)
    return met
