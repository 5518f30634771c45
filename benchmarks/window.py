"""`python -m benchmarks.window`: how soon the window is usable, and how long its thread is held up. Linux only.

On a busy machine, `--cpu` counts only the time in which that thread ran, and so leaves out any wait for another.
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from importlib import import_module
from pathlib import Path
from typing import Annotated, Any

import typer

from benchmarks.player import Player, open_own_window
from benchmarks.screenshots import NO_CAMERA, TOURS
from companion_app.demo import CLIP
from companion_app.game.setup import make_setup

_UNTIL_FIRST_FRAME = """
import os, time
from companion_app.cli import main
from companion_app.ui.launch import prepare_kivy
prepare_kivy()
from kivy.core.window import Window
def report(_window):
    if Window.children and Window.children[0].children:
        print(time.thread_time(), flush=True)
        os._exit(0)
Window.bind(on_flip=report)
main.main()
"""
_HARD_TO_FACTORISE = "kqjkqjtkqj9kqj8kqj7kqjtkqj5kqj3ka7"
_TOO_LONG = 0.05


def _launch_seconds(cpu: bool) -> float:
    """With compiled modules kept, as they are in an installed app."""
    variables = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    start = time.perf_counter()
    run = subprocess.run([sys.executable, "-c", _UNTIL_FIRST_FRAME], check=True, capture_output=True, env=variables)
    return float(run.stdout) if cpu else time.perf_counter() - start


def _own_clock() -> float:
    """Runs while this thread works or is blocked, but not while it waits for a processor."""
    return time.perf_counter() - int(Path("/proc/thread-self/schedstat").read_text().split()[1]) / 1e9


def _time_frames(clock: Callable[[], float]) -> list[float]:
    """Gives a list that gains the app's own work in each frame: input, timers, layout and text, but not drawing."""
    from kivy.base import EventLoop
    from kivy.clock import Clock
    from kivy.core.window import Window
    from kivy.lang import Builder

    frames = [0.0]

    def timed(step: Callable[[], Any], begins_frame: bool) -> Callable[[], None]:
        def run() -> None:
            frames.extend([0.0] * begins_frame)
            start = clock()
            step()
            frames[-1] += clock() - start

        return run

    steps = (
        (Window, "mainloop"),
        (Clock, "tick"),
        (EventLoop, "dispatch_input"),
        (Builder, "sync"),
        (Clock, "tick_draw"),
    )
    for owner, name in steps:
        setattr(owner, name, timed(getattr(owner, name), owner is Window))
    Clock._max_fps = 0  # or the tick would sleep
    return frames


def _game(player: Player) -> Iterator[str]:
    """The demo's clip is read and stored, while hard numbers are entered to be factorised."""
    player.app.remember(camera=str(CLIP))
    player.app.start_game(make_setup("prime"))
    player.wait(1)
    yield "opening"
    for _foul in range(3):
        end = time.monotonic() + 10
        while time.monotonic() < end:
            player.frames(1)
            time.sleep(0.01)
        yield "watching"
        for key in _HARD_TO_FACTORISE + "\n":
            player.type(key)
        yield "typing"


def _report(name: str, tour: Callable[[Player], Iterator[str]], frames: list[float]) -> None:
    with tempfile.TemporaryDirectory() as home:
        os.environ["DAIFUGO_HOME"] = home
        player = Player(NO_CAMERA, language="ja")
        player.draws = True
        player.app.leave_guide(player.app.show_home)
        player.wait(1)
        start = first = len(frames)
        longest: dict[str, float] = {}
        for screen in tour(player):
            player.frames()
            longest[screen], start = max(longest.get(screen, 0), *frames[start:]), len(frames)
        all_frames = frames[first:]
        player.quit()
    slow = ", ".join(f"{screen} {time * 1000:.0f}" for screen, time in longest.items() if time > _TOO_LONG)
    over = sum(frame > _TOO_LONG for frame in all_frames)
    print(f"{name}: {over} of {len(all_frames)} frames took over 50 ms, the longest {max(all_frames) * 1000:.0f} ms")
    print(f"  on the way to: {slow or 'none'}", flush=True)


def measure(
    names: Annotated[list[str] | None, typer.Argument(help=f"Only these of: launch, game, {', '.join(TOURS)}.")] = None,
    cpu: bool = False,
) -> None:
    if not open_own_window():
        sys.exit("this needs Xvfb and xdotool")
    if not names or "launch" in names:
        with tempfile.TemporaryDirectory() as home:
            os.environ["DAIFUGO_HOME"] = home
            _compiling, *times = (_launch_seconds(cpu) for _ in range(6))
        print(f"launch to first screen: median {statistics.median(times):.2f} s, slowest {max(times):.2f} s")
    frames = _time_frames(time.thread_time if cpu else _own_clock)
    for name in ("game", *TOURS):
        if not names or name in names:
            _report(name, _game if name == "game" else import_module(f"benchmarks.tours.{name}").tour, frames)


if __name__ == "__main__":
    typer.run(measure)
