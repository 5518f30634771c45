"""Home, and the screens that set a game up."""

import os
import tempfile
from collections.abc import Iterator
from pathlib import Path
from random import Random

import cv2

from benchmarks.player import Player
from benchmarks.screenshots import LONG_NAME
from companion_app.camera.deck_reader import LESSONS
from companion_app.present.form import Form
from companion_app.present.language import _
from datasets.cards.kits import OWN_KIT
from datasets.cards.novelty import novelty_deck
from datasets.scenes.rows import lesson_picture

NAMES = (
    LONG_NAME,
    "Wolfeschlegelstein",
    "Ren 🐙😀",
    "محمد علي",
    *(f"勘解由小路 {at}郎左衛門" for at in range(4, 12)),
)


def tour(player: Player) -> Iterator[str]:
    yield "home"
    player.tap("Guide")
    yield "guide"
    player.press("Escape")
    yield from _new_game(player)
    player.app.show_settings()
    player.sees(_("No camera gives a picture"))
    yield "settings"
    yield from _decks(player)
    yield from _network(player)
    yield from _files()


def _files() -> Iterator[str]:
    from companion_app.ui.widgets.file_chooser import FileSheet

    with tempfile.TemporaryDirectory() as home:
        folder = Path(home) / LONG_NAME
        (folder / LONG_NAME).mkdir(parents=True)
        for name in NAMES:
            (folder / f"{name} {name}.jpg").touch()
        FileSheet(folder, (".jpg",), print).open(animation=False)
    yield "files"


def _new_game(player: Player) -> Iterator[str]:
    player.tap("New game")
    yield "new-game"
    player.tap(_("{count} cards each", count=5), "Rules")
    player.app.page.ids.name.text = LONG_NAME
    player.tap("Keep")
    yield "prime-rules"
    form = Form().with_preset("classic", "federation").with_player_count(len(NAMES))
    for at, name in enumerate(NAMES):
        form = form.with_player(at, name=name)
    player.app.remember(last_table=form.to_json())
    player.app.show_new_game()
    player.sees(NAMES[-1])
    yield "twelve-players"
    player.tap("Rules")
    player.sees(_("Gekokujō"))
    yield "classic-rules"


def _decks(player: Player) -> Iterator[str]:
    picture = lesson_picture(novelty_deck(OWN_KIT, 0), LESSONS["S"], Random(0))
    with tempfile.TemporaryDirectory() as folder:
        video = str(Path(folder) / "spades.avi")
        clip = cv2.VideoWriter(video, cv2.VideoWriter.fourcc(*"MJPG"), 3, picture.shape[1::-1])
        for _frame in range(45):
            clip.write(picture)
        clip.release()
        player.app.remember(camera=video)
        player.app.show_decks()
        player.app.page.ids.name.text = LONG_NAME
        player.tap("Teach my deck")
        player.sees(_("Check the names on the cards."))
        yield "teach"
        player.tap("Learn these")
        player.sees("♠ ✓")
        player.tap("Done")
    player.sees(_("Any ordinary deck"), LONG_NAME)
    yield "decks"
    player.tap(LONG_NAME)
    yield "deck"


def _network(player: Player) -> Iterator[str]:
    os.environ["DAIFUGO_LINK_HOST"] = "127.0.0.1"
    player.app.show_phones()
    yield "link-off"
    player.tap("Turn the link on", "Spectator")
    yield "link-on"
    player.app.show_hosting()
    yield "hosting-off"
    player.tap("Start hosting")
    player.sees("http://127.0.0.1")
    yield "hosting-on"
