"""Taps through the real window, with the real reader behind it."""

import shutil
import time

import cv2
import pytest

from companion_app.demo import PICTURES
from companion_app.ui.launch import prepare_kivy
from companion_app.words.language import set_language
from datasets.corpus import photo_sets
from datasets.layouts import Place
from tests.tabletop import FPS, SIZE, Tabletop, row


class Player:
    def __init__(self, app):
        from kivy.core.window import Window

        self.app, self.screen, self.window = app, app.quick, Window

    def frames(self, count=4):
        from kivy.base import EventLoop

        for _ in range(count):
            EventLoop.idle()

    def widgets(self):
        return list(self.window.children[0].walk(restrict=True))

    def text(self):
        return " | ".join(getattr(w, "content", "") or getattr(w, "text", "") for w in self.widgets())

    def sees(self, *texts):
        deadline = time.monotonic() + 30
        while not all(text in self.text() for text in texts) and time.monotonic() < deadline:
            self.frames(1)
        self.frames()
        return all(text in self.text() for text in texts) or pytest.fail(f"{texts} not in: {self.text()}")

    def tap_at(self, x, y):
        for event in ("on_mouse_down", "on_mouse_up"):
            self.window.dispatch(event, x, self.window.height - y, "left", [])
            self.frames()

    def tap(self, *labels):
        for label in labels:
            self.sees(label)
            keys = [w for w in self.widgets() if hasattr(w, "always_release")]
            key = [w for w in keys if label in (getattr(w, "content", None), getattr(w, "text", None))][-1]
            self.tap_at(*key.to_window(*key.center))

    def tap_card(self, at):
        viewer = self.screen.ids.viewer
        self.tap_at(*viewer.to_window(*viewer.to_screen(self.screen.draft.slots[at].seen.center).tolist()))


@pytest.fixture(scope="module")
def running_app(tmp_path_factory):
    if not prepare_kivy():
        pytest.skip("no display: run the tests under xvfb-run")
    from kivy.base import runTouchApp

    from companion_app.ui.app import RefereeApp

    set_language("en")
    clip = tmp_path_factory.mktemp("camera") / "camera.avi"
    app = RefereeApp(str(clip), PICTURES[0])
    app.clip = clip
    app._run_prepare()
    runTouchApp(embedded=True)
    yield app
    app.close_workers()
    app.stop()


@pytest.fixture
def player(running_app):
    player = Player(running_app)
    player.window.size = 1280, 720
    running_app.show_quick_judge()
    player.screen.use_keypad()
    player.frames()
    player.tap("Clear")
    return player


def test_with_no_camera_it_says_so_and_offers_the_demo(player):
    player.tap("Camera")
    assert player.sees("There is no such file")
    player.tap("Try the demo pictures")
    assert player.sees("6121", "✓ prime")
    player.tap("Next")
    assert player.sees("not prime", "91 = 7 × 13", "draw 2")


def test_a_card_in_the_picture_is_corrected_by_tapping_it(player):
    player.screen.use_picture(PICTURES[1])
    player.sees("not prime")
    player.tap_card(1)
    player.tap("7")
    assert player.sees("97", "✓ prime")
    player.tap("⇄\nFlip")
    assert player.sees("79")
    player.tap_card(0)
    player.tap("Add after", "K")
    assert player.sees("7139 = 11^2 × 59")
    player.tap_card(0)
    player.tap("Remove")
    assert player.sees("| 139 |", "✓ prime")


def test_a_joker_asks_for_its_value(player):
    player.screen.use_picture(PICTURES[4])
    player.sees("13?3", "What does the joker stand for?")
    assert "prime" not in player.text()
    player.tap("0")
    assert player.sees("1303", "✓ prime")


def test_keypad_and_keyboard(player):
    player.tap("4", "6", "=", "2", "×", "2", "4", "Delete", "3")
    assert player.sees("46=2×23", "correctly factorised")
    player.window.dispatch("on_key_down", 27, 0, None, [])
    player.window.dispatch("on_textinput", "ａ729")
    assert player.sees("1729", "Ramanujan")


def test_a_picture_is_chosen_from_a_folder_and_a_bad_one_explained(player, tmp_path):
    shutil.copy(PICTURES[2], tmp_path / "[b]写真.JPG")
    (tmp_path / "empty.png").touch()
    player.window.dispatch("on_drop_file", bytes(tmp_path / "empty.png"), 0, 0)
    assert player.sees("The file is empty")
    player.tap("Picture", "[b]写真.JPG")
    assert player.sees("57", "Grothendieck")


def test_the_live_camera_follows_the_table(player):
    clip = cv2.VideoWriter(str(player.app.clip), cv2.VideoWriter.fourcc(*"MJPG"), 5, (1280, 720))
    for picture in PICTURES[:2]:
        for _ in range(30):
            clip.write(cv2.imread(str(picture)))
    clip.release()
    player.tap("Camera")
    assert player.sees("6121")
    assert player.sees("91 = 7 × 13")
    player.tap("Keypad")
    player.app.clip.unlink()


def test_a_real_photo(player, corpus):
    photo = photo_sets(corpus / "photos/check")["ee326-singles"][0]
    assert photo.cards == ("2C",)
    player.screen.use_picture(photo.path)
    assert player.sees("✓ prime")
    assert player.screen.panel.number == "2"


@pytest.mark.parametrize("size", [(360, 800), (800, 360), (1280, 720)])
def test_a_72_digit_number_fits_in_both_languages(player, size):
    player.window.size = size
    player.window.dispatch("on_textinput", "k" * 36)
    for language_key, verdict in (("日本語", "ペナルティ"), ("English", "Foul")):
        player.tap(language_key)
        player.sees(verdict)
        for label in (widget for widget in player.widgets() if getattr(widget, "content", "")):
            assert label.texture_size[0] <= label.width, label.content
            assert label.texture_size[1] <= label.height + label.font_size / 2, label.content


def test_a_prime_game_by_taps_with_a_correction_and_a_restart(player):
    player.tap("Game", "Prime Daifugō")
    player.app.new_game._rows[0].ids.name.text = "[b]葵"
    player.tap("Start")
    assert player.sees("The game goes on by tapping", "▶ [b]葵")
    player.tap("Enter play", "A", "Joker", "Save", "3", "Save")
    assert player.sees("✓ prime", "To beat: 13")
    player.tap("Draw", "Enter play", "4", "A", "Save")
    assert player.sees("To beat: 41", "10 left")
    player.tap("Menu", "Resume", "Edit", "All moves", "1.  [b]葵  13: prime", "Clear", "9", "7", "Save")
    assert player.sees("No longer fits:", "it must be larger")
    player.tap("Back")
    assert player.sees("Moves that no longer fit: 1", "To beat: 97")
    player.tap("Undo", "Pass")
    assert player.sees("Empty field")
    player.tap("[b]葵\n9 left", "Is out")
    assert player.sees("The game is over.", "1. [b]葵")


def test_a_classic_game_by_taps(player):
    player.tap("Game", "Classic Daifugō", "Start", "Enter play", "♥", "5♥", "Save")
    player.sees("To beat: 5♥")
    player.tap("Enter play", "♥", "J♥", "Save")
    assert player.sees("Eleven-back", "Locked to ♥", "smaller wins")
    player.tap("Enter play", "4♠", "Save")
    assert player.sees("the suits are locked", "New lead?")
    player.tap("Yes")
    assert player.sees("To beat: 4♠", "Inferred pass")


def test_the_table_follows_a_camera_and_keeps_primality_secret_until_space(player):
    clip = cv2.VideoWriter(str(player.app.clip), cv2.VideoWriter.fourcc(*"MJPG"), FPS, SIZE)
    table = Tabletop(lambda _time, image: clip.write(image))
    table.lay(row("9S AH"), 6, then=1)
    for _ in range(25):
        table.reach(9, Place(-1, 1.3), table.cards)  # which keeps it from being declared by stillness
    clip.release()
    player.tap("Game", "Prime Daifugō", "Start")
    player.sees("| 91 |", "Judge now")
    assert "prime" not in player.text()
    player.window.dispatch("on_textinput", " ")
    assert player.sees("91 = 7 × 13", "draw 2")
    player.tap("Menu")
    player.app.clip.unlink()
