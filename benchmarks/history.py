"""`python -m benchmarks.history`: the window with 10,000 saved games, and the cost of a move in a very long game."""

import math
import os
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path
from random import Random

from benchmarks.player import Player, open_own_window
from benchmarks.screenshots import NO_CAMERA
from companion_app.camera.feed import Feed
from companion_app.camera.follower import Follower
from companion_app.club.collection import collection
from companion_app.club.history import catch_up
from companion_app.club.plays import index_plays
from companion_app.club.records import import_game
from companion_app.game.commands import Pass, Play
from companion_app.game.journal import Journal
from companion_app.game.notation import typed_draft
from companion_app.game.session import Session
from companion_app.game.setup import make_setup
from companion_app.live.snapshot import Snapshot
from companion_app.present.past.games import find_games, newest_games
from companion_app.present.past.primes import album
from companion_app.present.table import table_view
from companion_app.storage.games import Store
from daifugo import replay
from daifugo.variants import PRIME
from datasets.clips.bots import classic_record, prime_record

_GAMES, _MOVES, _TRIES = 10_000, 5000, 9


def _fill(home: Path) -> None:
    """Games between simple bots, half of each kind: fifty, and copies of them."""
    rng = Random(0)
    records = [
        (one, replay(one)) for make in (prime_record, classic_record) for one in (make(rng, 4) for _ in range(25))
    ]
    with closing(Store(home)) as store:
        moves = sum(len(import_game(store, *one).moves) for one in records) * _GAMES // len(records)
        store._connection.execute("DELETE FROM results")  # as after an upgrade from format 1
        for name, work in (("results", catch_up), ("numbers", partial(index_plays, seconds=math.inf))):
            started = time.process_time()
            work(store)
            print(f"working out the {name} takes {(time.process_time() - started) / len(records) * 1000:.0f} ms a game")
        with store._transaction() as connection:
            for table in ("games", "entries", "results", "primes", "plays", "indexed"):
                rows = connection.execute(f"SELECT * FROM {table}").fetchall()
                copies = (
                    (game + by, *rest) for by in range(len(records), _GAMES, len(records)) for game, *rest in rows
                )
                connection.executemany(f"INSERT INTO {table} VALUES ({', '.join('?' * len(rows[0]))})", copies)
            # No two results are the same, as they would be read only once.
            connection.execute("UPDATE results SET result = json_set(result, '$.series', '' || game)")
    print(f"{_GAMES} games with {moves} moves")


def _reading(home: Path) -> None:
    """The processor time of what the screens ask for, off the UI thread."""
    readings: dict[str, Callable[[Store], object]] = {
        "the newest games": newest_games,
        "every game": partial(find_games, query=""),
        "a search by name": partial(find_games, query="ren"),
        "a search by number": partial(find_games, query="13"),
        "the primes met": lambda store: album(collection(store)),
    }
    for name, read in readings.items():
        started = time.process_time()
        with closing(Store(home)) as store:
            read(store)
        print(f"{name}: {(time.process_time() - started) * 1000:.0f} ms")


def milliseconds(player: Player, go: Callable[[], object], is_there: Callable[[], object]) -> float:
    """Until the screen has its content and has been laid out. Drawing, which here is done in software, is left out."""
    from kivy.clock import Clock
    from kivy.lang import Builder

    started = time.perf_counter()
    go()
    while not is_there():
        time.sleep(0.001)
        Clock.tick()
    for _layout_pass in range(2):
        Clock.tick()
        Builder.sync()
        Clock.tick_draw()
    return (time.perf_counter() - started) * 1000


def _screens() -> None:
    from kivy.clock import Clock

    player = Player(NO_CAMERA, language="en")
    player.wait(3)  # as it takes to read the first screen, while the others load
    Clock._max_fps = 0  # or each tick would sleep
    app, times = player.app, dict[str, list[float]]()

    def page_is(name: str) -> bool:
        return type(app.page).__name__ == name

    steps: dict[str, tuple[Callable[[], object], Callable[[], object]]] = {
        "Home": (app.show_home, lambda: page_is("HomePage")),
        "Primes met": (app.show_primes, lambda: app.page.count),
        "History": (app.show_history, lambda: app.page.ids.games.items),
        "the whole of History": (lambda: None, lambda: app.page.tally),
        "a search": (lambda: app.page.ids.query.insert_text("13"), lambda: len(app.page.ids.games.items) < _GAMES),
        "a game's review": (lambda: app.page.open(app.page.ids.games.items[50]), lambda: page_is("ReviewPage")),
        "a game at the table": (lambda: app.page.resume(), lambda: app.page.now),
    }
    for _ in range(_TRIES):
        for name, (go, is_there) in steps.items():
            times.setdefault(name, []).append(milliseconds(player, go, is_there))
            player.wait(0.3 * (name != "History"))
    player.quit()
    for name, taken in times.items():
        print(f"{name} opens in {statistics.median(taken):.0f} ms; the first time in {taken[0]:.0f}")


def _long_game(home: Path) -> None:
    """Each move is stored and synced, and the table's view is made from its snapshot."""
    feed = Feed(Follower(Session(Journal.begin(Store(home), make_setup("prime", players="AB", hands=(27, 27))))))
    commands, costs = (Play(draft=typed_draft("9A", PRIME)), Pass()), []
    for number in range(_MOVES + 100):
        started = time.perf_counter()
        feed.perform(commands[number % 2])
        now = Snapshot.of(feed)
        table_view(now)
        costs.append((time.perf_counter() - started) * 1000)
    assert len(now.moves) == len(costs)
    for at in (50, _MOVES):
        print(
            f"move {at}: median {statistics.median(costs[at : at + 100]):.1f} ms, most {max(costs[at : at + 100]):.1f}"
        )


def measure() -> None:
    with tempfile.TemporaryDirectory() as home:
        os.environ["DAIFUGO_HOME"] = home
        _fill(Path(home))
        _reading(Path(home))
        if not open_own_window():
            sys.exit("this needs Xvfb and xdotool")
        _screens()
        _long_game(Path(home))


if __name__ == "__main__":
    measure()
