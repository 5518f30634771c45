"""The refereed table, its questions and its keypad, for `benchmarks.screenshots`."""

import tempfile
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain
from pathlib import Path

import cv2
import numpy as np

from benchmarks.player import Player
from benchmarks.screenshots import NO_CAMERA
from benchmarks.tours.menus import NAMES
from companion_app.demo import PICTURES
from companion_app.game import commands as do
from companion_app.game.journal import Journal
from companion_app.game.notation import typed_draft
from companion_app.game.session import Session
from companion_app.game.setup import Setup, make_setup
from companion_app.present.language import _
from companion_app.storage.games import Store
from daifugo import classic
from vision.arrays import Pixels

PICTURE = np.asarray(cv2.resize(np.asarray(cv2.imread(str(PICTURES[0]))), (960, 540)), np.uint8)  # 6♠ Q♥ A♦
_FPS = 2
_THIRTY_DIGITS = "KQJTKQJTKQJTKQJ"


def sit_down(player: Player, setup: Setup, *moves: str | do.Command) -> None:
    """At a game in which these moves have been made."""

    def begin(store: Store) -> Journal:
        session = Session(Journal.begin(store, setup))
        for move in moves:
            session.perform(do.Play(draft=typed_draft(move, setup.variant)) if isinstance(move, str) else move)
        return session.journal

    player.app.open_game(begin)
    while player.app.page.now is None:
        player.frames(1)


def tour(player: Player) -> Iterator[str]:
    for screen in chain(_with_a_camera(player), _prime_game(player), _classic_game(player)):
        time.sleep(0.25)  # for the cards to arrive
        yield screen


def _with_a_camera(player: Player) -> Iterator[str]:
    with tempfile.TemporaryDirectory() as folder:
        player.app.remember(camera=film_of(smudged(PICTURE), Path(folder) / "table.avi"), declare_by_tap=True)
        sit_down(player, _timed("ABC"), "57", "48=2^4*3", "KK", do.Pass())
        player.sees("6?1")
        yield "table-proposal"
        player.type(" ")
        player.sees(_("Which card is number {place}?", place=2))
        yield "table-which-card"
        player.tap("Other")
        yield "keypad-card"
        player.tap("Q")
        player.type("\n")
        yield "table"
        player.app.remember(camera=NO_CAMERA)


def smudged(picture: Pixels) -> Pixels:
    """So that the queen's corners cannot be read."""
    picture = picture.copy()
    for corner in (picture[146:178, 382:415], picture[365:398, 530:564]):
        corner[:] = cv2.blur(corner, (31, 31))
    return picture


def film_of(picture: Pixels, path: Path, seconds: int = 40, then_bare: int = 0) -> str:
    """A bare table, and then this."""
    bare = np.full_like(picture, np.median(picture[::20, ::20], axis=(0, 1)))
    clip = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), _FPS, picture.shape[1::-1])
    for frame in [bare] * _FPS + [picture] * _FPS * seconds + [bare] * _FPS * then_bare:
        clip.write(frame)
    clip.release()
    return str(path)


def _timed(names: Sequence[str], hands: Sequence[int] = ()) -> Setup:
    return replace(make_setup("prime", "online", names, hands), clock=True)


def _prime_game(player: Player) -> Iterator[str]:
    sit_down(player, make_setup("prime", None, "ABC"), "A729", do.ClearField(), "97", "9C AH")
    player.sees("= 7 × 13")
    yield "table-foul"
    player.tap_icon("menu")
    yield "table-menu"
    player.press("Escape")
    player.type("6x")
    yield "keypad-joker"
    sit_down(player, _timed(NAMES[:6], [16, 16, 4, 4, 4, 4]), "A729")
    player.type(_THIRTY_DIGITS)
    yield "keypad-long"
    player.type("\n")
    yield "table-new-lead"
    player.tap("Yes")
    yield "table-long"
    player.tap_icon("menu")
    player.tap("All moves")
    yield "table-moves"
    sit_down(player, make_setup("prime", None, NAMES[:2], [2, 5]), "97")
    yield "table-out"
    player.tap("Has cards left")
    yield "table-count"


def _classic_game(player: Player) -> Iterator[str]:
    rules = classic.Rules(switches=frozenset({"queen_bomber"}))
    sit_down(player, make_setup("classic", rules, NAMES[:12]), "4S 4H", do.Pass(), "6S 6H")
    yield "table-twelve"
    player.type("qsx=q")
    yield "keypad-classic"
    player.type("\n")
    yield "table-bomb"
