"""`daifugo standings` and `daifugo players`."""

from contextlib import closing
from dataclasses import asdict
from pathlib import Path

from companion_app.cli.output import Output
from companion_app.cli.starting import open_store
from companion_app.club.matches import matches
from companion_app.club.organising import evenings, open_evening
from companion_app.club.players import career, players
from companion_app.club.standings import points_table, tournament_table
from companion_app.present.club.export import export_evening
from companion_app.present.language import _, later
from daifugo import InputError

_TALLY = later("{place}. {name}: won {won}, lost {lost}; games {games_won}–{games_lost}")
_CAREER = later("{name}: games {games}, wins {wins}, fouls {fouls}, largest prime {largest_prime}")


def show_standings(back: int, folder: Path | None, output: Output) -> None:
    with closing(open_store(output)) as store:
        if back >= len(found := evenings(store)):
            raise InputError("there is no such evening")
        evening = open_evening(store, found[back].series)
        if evening.is_tournament:
            for tally in map(asdict, tournament_table(evening, matches(evening))):
                output.line(tally, _(_TALLY, **tally))
        else:
            for one in points_table(evening):
                output.line(asdict(one), f"{one.place}. {one.name}: {one.total}")
        if folder:
            path = export_evening(store, evening.series, folder)
            output.notice(_("Saved as “{name}”.", name=path), path=str(path))


def show_players(output: Output) -> None:
    with closing(open_store(output)) as store:
        for one in (career(store, name) for name in players(store)):
            prime = one.largest_prime and str(one.largest_prime)
            data = {"name": one.name, "games": one.games, "wins": one.wins, "fouls": one.fouls, "largest_prime": prime}
            output.line(data, _(_CAREER, **data | {"largest_prime": prime or "–"}))
