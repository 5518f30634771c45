"""`python -m benchmarks.readme docs/images`: the README's animation and pictures, from the real window's demo game."""

import os
import tempfile
import time
from pathlib import Path

import typer
from PIL import Image

from benchmarks.player import Player, open_own_window
from benchmarks.screenshots import LANGUAGES, NO_CAMERA

_WINDOW, _ANIMATION = (1280, 720), (800, 450)
_SECONDS, _STEP = 40, 0.2
_STILL = "| 6121 | ✓"


def _film(player: Player, still: Path) -> list[Image.Image]:
    """A frame for each step of the clock. One ruling is also saved alone."""
    player.app.play_demo()
    player.sees("Aoi")
    frames: list[Image.Image] = []
    started, ruled = time.monotonic(), []
    while (seconds := time.monotonic() - started) < _SECONDS:
        picture = player.picture()
        frames += [picture] * (int(seconds / _STEP) + 1 - len(frames))
        if _STILL in player.text():
            ruled.append(picture)
    ruled[min(len(ruled) - 1, 8)].save(still, optimize=True)  # once the cards have arrived
    return [frame.resize(_ANIMATION, Image.Resampling.LANCZOS) for frame in frames]


def take(folder: Path) -> None:
    if not open_own_window():
        raise typer.BadParameter("this needs Xvfb and xdotool")
    for language in LANGUAGES:
        with tempfile.TemporaryDirectory() as home:
            os.environ["DAIFUGO_HOME"] = home
            player = Player(NO_CAMERA, language=language)
            player.resize(_WINDOW)
            player.app.leave_guide(player.app.show_home)
            try:
                first, *rest = _film(player, folder / f"table-{language}.png")
            finally:
                player.quit()
        first.save(
            folder / f"game-{language}.webp", save_all=True, append_images=rest, duration=_STEP * 1000, quality=70
        )


if __name__ == "__main__":
    typer.run(take)
