"""`python -m benchmarks.club`: the window with a league of 64 players, among 10,000 saved games."""

import os
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from random import Random

from benchmarks.history import milliseconds
from benchmarks.player import Player, open_own_window
from benchmarks.screenshots import NO_CAMERA
from companion_app.club.evening import Evening, Kind
from companion_app.club.matches import matches
from companion_app.club.organising import plan_evening
from companion_app.club.records import import_game
from companion_app.game.journal import outcome_of
from companion_app.game.setup import make_setup
from companion_app.game.timeline import Timeline
from companion_app.storage.games import Store
from companion_app.storage.schemas import StoredEntry
from daifugo import Record, replay
from datasets.clips.bots import classic_record, prime_record

_GAMES, _PLAYERS, _TRIES = 10_000, 64, 9
_EVENING = 8  # games


def _fill(home: Path) -> str:
    """Evenings of free play, and a league in which all but the last match has been refereed. Gives its series."""
    rng, names, scratch = Random(0), [f"Player {number}" for number in range(_PLAYERS)], Store(None)

    def played(make: Callable[[Random, int], Record], seats: int) -> list[tuple[Timeline, StoredEntry]]:
        records = (make(rng, seats) for _ in range(12))
        games = (import_game(scratch, record, replay(record)) for record in records)
        return [(game.timeline, scratch.load(game.number or 0)[1][0]) for game in games if game.game.ranking]

    def save(game: tuple[Timeline, StoredEntry], players: list[str], series: str) -> None:
        timeline, entry = game
        setup = replace(timeline.setup.renamed(dict(enumerate(players))), series=series)
        store.add_game(setup.stored(), entry, outcome_of(replace(timeline, setup=setup), 0, time.time()))

    duels, fours = played(prime_record, 2), played(prime_record, 4) + played(classic_record, 4)
    with closing(Store(home)) as store:
        store._connection.execute("PRAGMA synchronous = OFF")
        draft = Evening("", 0, Kind.LEAGUE).joined_by(*names)
        league = plan_evening(store, draft, make_setup("prime", players="AB"))
        pairings = matches(league)[:-1]
        for number in range(_GAMES - len(pairings)):
            evening = number // _EVENING
            save(rng.choice(fours), Random(evening).sample(names, 4), f"evening {evening}")
        for match in pairings:
            save(rng.choice(duels), list(match.players), league.series)
    return league.series


def _screens(league: str) -> None:
    from kivy.clock import Clock

    player = Player(NO_CAMERA, language="en")
    player.wait(3)  # as nobody taps within a moment of the launch
    app, times = player.app, dict[str, list[tuple[float, float]]]()

    def time_list(go: Callable[[], object], shelf: str) -> tuple[float, float]:
        """Until its first rows show, and until all that are in sight do: they come a few to a frame."""
        first = milliseconds(player, go, lambda: app.page.ids[shelf].children[0].children)
        return first, first + milliseconds(player, lambda: None, lambda: app.page.ids[shelf].is_filled)

    steps: dict[str, tuple[Callable[[], object], str]] = {
        "History": (app.show_history, "games"),
        "Club night": (app.show_club, "evenings"),
        "the league's standings": (lambda: app.show_evening(league), "rows"),
        "its matches": (lambda: app.page.open_results(), "matches"),
        "Players": (app.show_players, "players"),
        "a player's page": (lambda: app.page.open("Player 0"), "results"),
    }
    for _ in range(_TRIES):
        for name, step in steps.items():
            Clock._max_fps = 0  # or each tick would sleep
            times.setdefault(name, []).append(time_list(*step))
            Clock._max_fps = 10
            player.wait(2)
    player.quit()
    for name, both in times.items():
        opened, filled = map(statistics.median, zip(*both, strict=True))
        print(f"{name} opens in {opened:.0f} ms, the first time in {both[0][0]:.0f}, and is full in {filled:.0f}")


def measure() -> None:
    if not open_own_window():
        sys.exit("this needs Xvfb and xdotool")
    with tempfile.TemporaryDirectory() as home:
        os.environ["DAIFUGO_HOME"] = home
        _screens(_fill(Path(home)))


if __name__ == "__main__":
    measure()
