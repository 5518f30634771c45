"""`python -m benchmarks.screenshots FOLDER`: pictures every screen of the real window, and lists what is hard to read.

It needs Xvfb and xdotool.
"""

import os
import pkgutil
import tempfile
from collections.abc import Iterator
from importlib import import_module
from itertools import product
from pathlib import Path
from typing import Annotated

import typer

from benchmarks import tours
from benchmarks.legibility import faults
from benchmarks.player import Player, open_own_window

SIZES = ((360, 800), (800, 360), (1280, 720), (1920, 1080))
LANGUAGES = ("en", "ja")
TOURS = tuple(module.name for module in pkgutil.iter_modules(tours.__path__))
NO_CAMERA = "99"
LONG_NAME = "勘解由小路 太郎左衛門"


def visit(player: Player, tour: str) -> Iterator[tuple[str, list[str]]]:
    """Each screen of a tour, with its faults. A tour's `NAMES` are the words on it that are not translated."""
    module = import_module(f"{tours.__name__}.{tour}")
    player.app.leave_guide(player.app.show_home)
    for screen in module.tour(player):
        yield screen, faults(player, getattr(module, "NAMES", ()))


def take(
    folder: Path,
    tour: Annotated[list[str] | None, typer.Option(help=f"Only these of: {', '.join(TOURS)}.")] = None,
    size: Annotated[list[str] | None, typer.Option(help="Only these, such as 360x800.")] = None,
    lang: Annotated[list[str] | None, typer.Option(help="Only en or ja.")] = None,
) -> None:
    if not open_own_window():
        raise typer.BadParameter("this needs Xvfb and xdotool")
    folder.mkdir(parents=True, exist_ok=True)
    sizes = [(int(width), int(height)) for width, height in (one.split("x") for one in size or ())] or SIZES
    screens = count = 0
    for (width, height), language, name in product(sizes, lang or LANGUAGES, tour or TOURS):
        with tempfile.TemporaryDirectory() as home:
            os.environ["DAIFUGO_HOME"] = home
            player = Player(NO_CAMERA, language=language)
            player.resize((width, height))
            try:
                for screen, found in visit(player, name):
                    stem = f"{width}x{height}-{language}-{screen}"
                    player.screenshot(folder / f"{stem}.png")
                    screens, count = screens + 1, count + len(found)
                    for fault in found:
                        print(f"{name}: {stem}: {' '.join(fault.split())}", flush=True)
            finally:
                player.quit()
    print(f"{screens} screens, {count} faults")
    raise typer.Exit(bool(count))


if __name__ == "__main__":
    typer.run(take)
