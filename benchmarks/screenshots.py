"""`python -m benchmarks.screenshots FOLDER`: every screen of the real window. It needs Xvfb and xdotool."""

import os
import tempfile
from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import Annotated

import cv2
import typer

from benchmarks.player import Player, open_own_window
from benchmarks.tours.practice import practice_tour
from companion_app.camera.deck_reader import LESSONS
from companion_app.demo import PICTURES
from companion_app.present.language import _
from datasets.cards.kits import OWN_KIT
from datasets.cards.novelty import novelty_deck
from datasets.scenes.rows import lesson_picture
from vision import Reader, load_picture
from vision.arrays import Pixels

SIZES = ((1280, 720), (360, 800), (800, 360))
NO_CAMERA = "99"
LONG_NAME = "勘解由小路 太郎左衛門"


def tour(player: Player) -> Iterator[str]:
    """From a first run through every screen, stopping at each with its name."""
    yield "guide"
    player.tap("Home screen")
    yield "home"
    player.tap("Quick judge")
    player.app.page.use_picture(PICTURES[4])
    player.sees("13?3")
    yield "quick-judge"
    player.type("k" * 36)
    player.sees(_("Foul: draw {count}.", count=36))
    yield "72-digits"
    player.tap("Back", "Settings")
    yield "settings"
    player.tap("Back", "New game", "By arm", "＋", "＋")
    player.app.page.rows[0].ids.name.text = LONG_NAME
    yield "new-game"
    player.tap("Rules", "Clock")
    yield "prime-rules"
    player.tap("Done", "Start")
    player.sees("▶")
    player.type("a729\n")
    player.sees(_("Ramanujan revolution"))
    yield "revolution"
    player.type("a2a3\n")
    player.sees("1,213")
    player.type("a2a2\n")
    player.tap("Was there a prime?")
    player.sees(_("No order of these cards is a prime that could have been played."))
    yield "foul"
    player.type("a2xa\n")
    yield "card-editor"
    player.tap("Cancel")
    player.wait(0.4)
    player.tap("Clear")
    player.type("kq=2^5*4a")
    yield "edit"
    player.tap("All moves")
    yield "moves"
    player.tap("Back", "Clear field")
    player.type("kqjt98765432kqjt98765432kqjt9876\n")
    player.sees("= 2^2 × 7")
    yield "32-cards"
    player.tap("Menu", "Primes met")
    player.sees("1213")
    yield "primes"
    yield from _classic_tour(player)
    with tempfile.TemporaryDirectory() as folder:
        yield from _camera_tour(player, Path(folder))
        yield from _deck_tour(player, Path(folder))
    os.environ["DAIFUGO_LINK_HOST"] = "127.0.0.1"
    player.tap("Back", "Phones")
    yield "link-off"
    player.tap("Turn the link on")
    player.sees("https://127.0.0.1")
    yield "link-on"
    player.tap("Back", "Online")
    yield "hosting-off"
    player.tap("Start hosting")
    player.sees("http://127.0.0.1")
    yield "hosting-on"


def _classic_tour(player: Player) -> Iterator[str]:
    player.tap("Back", "New game", "Classic Daifugō", "Rules")
    yield "classic-rules"
    player.tap("Done", "Start")
    player.sees("▶")
    player.type("5s5h\n")
    player.sees("5♠ 5♥")
    player.type("jsjh\n")
    player.sees(_("Eleven-back"))
    yield "lock"
    for seat in range(3):
        player.app.page.open_seat(seat)
        player.frames()
        yield from ["seat"] * (seat == 0)
        player.tap("Is out")
    player.tap("Result")
    player.sees(_("After game {number}", number=1))
    yield "result"
    player.tap("Back", "Menu", "History")
    player.sees(_("unfinished"))
    yield "history"
    player.tap("1. " + LONG_NAME, "▶")
    yield "replay"


def _show_camera(player: Player, picture: Pixels, video: Path, bare: int = 0) -> None:
    """The first `bare` frames have no cards, as those that are there from the start are no play."""
    clip = cv2.VideoWriter(str(video), cv2.VideoWriter.fourcc(*"MJPG"), 3, picture.shape[1::-1])
    for frame in range(90):
        clip.write(picture if frame >= bare else cv2.resize(picture[:90], picture.shape[1::-1]))
    clip.release()
    player.app.remember(camera=str(video))


def _camera_tour(player: Player, folder: Path) -> Iterator[str]:
    """The camera shows K, a joker and a 3 whose corners are torn off."""
    picture = load_picture(PICTURES[4])
    for corner in Reader().read(picture).seen[2].indices:
        cv2.circle(picture, (round(corner[0]), round(corner[1])), 44, picture[360, 1000].tolist(), -1)
    _show_camera(player, picture, folder / "still.avi")
    player.tap("Back", "Back", "Settings")
    player.wait(0.6)
    yield "preview"
    player.tap("Back", "New game", "Prime Daifugō", "Start")
    player.sees(_("Lay there already, so not counted: {cards}", cards=""))
    yield "not-counted"
    player.tap("Save the last minute")
    player.sees(_("The last minute is saved in {path}", path=""))
    yield "saved"
    _show_camera(player, picture // 20, folder / "dark.avi")
    player.tap("Menu", "New game", "Start")
    player.sees(_("It is too dark. Turn on a light."))
    yield "dark"
    _show_camera(player, picture, folder / "laid.avi", bare=3)
    player.tap("Menu", "New game")
    player.app.page.rows[0].ids.hand.text = "2"
    player.tap("Start")
    player.sees(_("Judge now"))
    yield "proposal"
    player.sees(_("Which card is number {place}?", place=3))
    yield "which-card"
    player.tap("Not a card")
    player.sees(_("What does the joker stand for?"))
    yield "joker"
    player.tap("1")
    player.sees("131", _("Out: {names}", names=""))
    yield "out"
    player.tap("Menu", "Quick judge", "Picture")
    yield "files"
    player.tap("Cancel")


def _deck_tour(player: Player, folder: Path) -> Iterator[str]:
    _show_camera(player, lesson_picture(novelty_deck(OWN_KIT, 0), LESSONS["S"], Random(0)), folder / "spades.avi")
    player.tap("Back", "Decks")
    player.app.page.ids.name.text = LONG_NAME
    player.tap("Teach my deck")
    player.sees(_("Check the names on the cards."))
    yield "teach"
    player.tap("Learn these")
    player.sees("♠ ✓")
    player.tap("Done")
    player.sees("● " + LONG_NAME)
    yield "decks"


def take(
    folder: Path, readme: Annotated[bool, typer.Option(help="Only the README's pictures, from the demo.")] = False
) -> None:
    if not open_own_window():
        raise typer.BadParameter("this needs Xvfb and xdotool")
    folder.mkdir(parents=True, exist_ok=True)
    for size in SIZES[:1] if readme else SIZES:
        for language in ("en", "ja"):
            with tempfile.TemporaryDirectory() as home:
                os.environ["DAIFUGO_HOME"] = home
                player = Player(NO_CAMERA, language=language)
                player.window.size = size
                try:
                    for name in _demo(player) if readme else _whole_tour(player):
                        stem = f"{name}-{language}" if readme else f"{size[0]}x{size[1]}-{language}-{name}"
                        player.screenshot(folder / f"{stem}.png")
                finally:
                    player.quit()


def _whole_tour(player: Player) -> Iterator[str]:
    yield from tour(player)
    player.app.show_home()
    yield from practice_tour(player)


def _demo(player: Player) -> Iterator[str]:
    player.tap("Home screen", "Demo game")
    player.sees("6,121")
    yield "table"


if __name__ == "__main__":
    typer.run(take)
