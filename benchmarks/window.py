"""`python -m benchmarks.window`: how soon the window is usable, and how long its thread is held up. Linux only."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from benchmarks.player import Player, open_own_window
from companion_app.demo import CLIP

_UNTIL_FIRST_FRAME = """
import os
from companion_app.cli import main
from companion_app.ui.launch import prepare_kivy
prepare_kivy()
from kivy.core.window import Window
Window.bind(on_flip=lambda *_: Window.children and Window.children[0].children and os._exit(0))
main.main()
"""
_HARD_TO_FACTORISE = "kqjkqjtkqj9kqj8kqj7kqjtkqj5kqj3ka7"


def _launch_seconds() -> float:
    start = time.perf_counter()
    subprocess.run([sys.executable, "-c", _UNTIL_FIRST_FRAME], check=True, stderr=subprocess.DEVNULL)
    return time.perf_counter() - start


def _off_the_processor() -> float:
    """This thread's clock of time spent blocked: neither running nor ready to run."""
    running, ready, _ = Path("/proc/thread-self/schedstat").read_text().split()
    return time.perf_counter() - (int(running) + int(ready)) / 1e9


def _frames_of_a_game() -> None:
    """The demo's clip is read and stored, while hard numbers are entered to be factorised."""
    from kivy.base import EventLoop
    from kivy.clock import Clock

    player = Player(str(CLIP), language="en")
    waits: list[float] = []

    def timed(step: Callable[[], None]) -> None:
        blocked = _off_the_processor()
        step()
        waits.append(_off_the_processor() - blocked)

    # All of the app's own work is in these two. Drawing, with no graphics card, waits for threads of its own.
    Clock.tick, EventLoop.dispatch_input = partial(timed, Clock.tick), partial(timed, EventLoop.dispatch_input)
    Clock._max_fps = 0  # or the tick would sleep
    player.tap("Home screen", "New game", "No seats", "Start")
    totals, end, next_foul = [], time.monotonic() + 35, time.monotonic() + 10
    while time.monotonic() < end:
        started = time.perf_counter()
        player.frames(1)
        totals.append(time.perf_counter() - started)
        if time.monotonic() > next_foul:
            next_foul += 10
            player.tap("Clear field")
            player.type(_HARD_TO_FACTORISE + "\n")
        time.sleep(0.01)
    moves = len(player.app.page.now.moves)
    player.quit()
    print(f"{len(totals)} frames and {moves} moves: the longest wait was {max(waits) * 1000:.0f} ms")
    slowest = sorted(totals)[round(len(totals) * 0.99)]
    print(f"whole frames, with drawing: 99% within {slowest * 1000:.0f} ms, the slowest {max(totals) * 1000:.0f} ms")


def measure() -> None:
    with tempfile.TemporaryDirectory() as home:
        os.environ["DAIFUGO_HOME"] = home
        if not open_own_window():
            sys.exit("this needs Xvfb and xdotool")
        times = [_launch_seconds() for _ in range(5)]
        print(f"launch to first screen: median {statistics.median(times):.2f} s, slowest {max(times):.2f} s")
        _frames_of_a_game()


if __name__ == "__main__":
    measure()
