"""Taps through Quick judge and the Settings in the real window, with the real reader behind it."""

import re
import shutil
from itertools import combinations

import cv2
import pytest

from benchmarks.practice_tour import practice_tour
from benchmarks.screenshots import SIZES, tour
from companion_app.demo import PICTURES
from datasets.corpus import photo_sets


@pytest.fixture
def judge(player):
    player.tap("Quick judge")
    return player


def tap_card(player, at):
    viewer = player.app.page.ids.viewer
    player.tap_at(*viewer.to_window(*viewer.to_screen(player.app.page.draft.slots[at].seen.center).tolist()))


def film(path, pictures, seconds):
    clip = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), 5, pictures[0].shape[1::-1])
    for picture in pictures:
        for _ in range(5 * seconds):
            clip.write(picture)
    clip.release()
    return path


def test_a_first_run_with_no_camera_says_so_and_judges_a_play_in_two_taps(launch):
    player = launch()
    player.tap("Try a play")
    assert player.sees("No camera was found")
    player.tap("Try the demo pictures")
    assert player.sees("6121", "✓ prime")
    assert "How to play" not in launch().text()


def test_a_card_in_the_picture_is_corrected_by_tapping_it(judge):
    judge.app.page.use_picture(PICTURES[1])
    judge.sees("91 = 7 × 13", "draw 2")
    tap_card(judge, 1)
    judge.tap("7")
    assert judge.sees("97", "✓ prime")
    judge.tap("⇄\nFlip")
    assert judge.sees("79")
    tap_card(judge, 0)
    judge.tap("Add after", "K")
    assert judge.sees("7139 = 11^2 × 59")
    tap_card(judge, 0)
    judge.tap("Remove")
    assert judge.sees("| 139 |", "✓ prime")


def test_a_joker_asks_for_its_value(judge):
    judge.app.page.use_picture(PICTURES[4])
    judge.sees("13?3", "What does the joker stand for?")
    assert not re.search(r"prime\b", judge.text())
    judge.tap("0")
    assert judge.sees("1303", "✓ prime")


def test_keypad_and_keyboard(judge):
    judge.tap("Keypad", "4", "6", "=", "2", "×", "2", "4", "Delete", "3")
    assert judge.sees("46=2×23", "correctly factorised")
    judge.press("Escape")
    judge.type("ａ729")
    assert judge.sees("1729", "Ramanujan")


def test_a_picture_is_chosen_from_a_folder_and_a_bad_one_explained(judge, tmp_path):
    shutil.copy(PICTURES[2], tmp_path / "[b]写真.JPG")
    (tmp_path / "empty.png").touch()
    judge.window.dispatch("on_drop_file", bytes(tmp_path / "empty.png"), 0, 0)
    assert judge.sees("The file is empty")
    judge.tap("Picture", "[b]写真.JPG")
    assert judge.sees("57", "Grothendieck")


def test_a_real_photo(judge, corpus):
    photo = photo_sets(corpus / "photos/check")["ee326-singles"][0]
    assert photo.cards == ("2C",)
    judge.app.page.use_picture(photo.path)
    assert judge.sees("✓ prime")
    assert judge.app.page.panel.number == "2"


def test_the_live_camera_follows_the_table_and_hints_when_it_is_dark(launch, tmp_path):
    first, second = (cv2.imread(str(path)) for path in PICTURES[:2])
    player = launch(film(tmp_path / "camera.avi", [first, second // 5], seconds=4))
    player.tap("Try a play")
    assert player.sees("6121")
    assert player.sees("It is too dark")


def test_settings_are_remembered_and_turn_a_mirrored_camera_right(launch, tmp_path):
    askew = cv2.flip(cv2.rotate(cv2.imread(str(PICTURES[0])), cv2.ROTATE_90_COUNTERCLOCKWISE), 1)
    camera = film(tmp_path / "camera.avi", [askew], seconds=20)
    player = launch(camera)
    player.tap("Home screen", "Settings", "Turn", "Mirror", "By tap", "Off")
    picker = player.app.page.ids.viewer
    while picker.picture_size is None or picker.picture_size[0] < 1000 or player.app.page.notice:
        player.frames()
    start, end = (picker.to_window(*picker.to_screen(point).tolist()) for point in ((10, 10), (810, 710)))
    player.drag(start, end)
    player.tap("日本語")
    player = launch(camera, language=None)
    assert (player.app.settings.declare_by_tap, player.app.settings.sound) == (True, False)
    player.tap("クイック判定")
    assert player.sees("| 612 |")  # the ace lies outside the play area


def test_japanese_is_typed_into_a_name_through_an_input_method(player):
    player.tap("New game")
    field = player.app.page.rows[0].ids.name
    player.tap_at(*field.to_window(*field.center))
    for composing in ("や", "やま", "山", ""):
        player.window.dispatch("on_textedit", composing)
    player.type("山田")
    player.tap("Start")
    assert player.sees("▶ 山田\n")


@pytest.mark.parametrize(("size", "language"), list(zip(SIZES, ["ja", "ja", "en"], strict=True)), ids=str)
def test_nothing_on_any_screen_is_clipped_overlapping_or_untranslated(launch, size, language):
    player = launch(size=size, language=language)
    check_screens(player, tour(player), size, language)


def test_nothing_on_a_phones_practice_screens_is_clipped_overlapping_or_untranslated(launch):
    player = launch(size=(360, 800), language="ja")
    player.tap("Home screen")
    check_screens(player, practice_tour(player), (360, 800), "ja")


def check_screens(player, screens, size, language):
    for screen in screens:
        player.frames()
        labels = [one for one in player.widgets() if getattr(one, "content", "")]
        assert labels
        for label in labels:
            where = screen, label.content
            assert label.texture_size[0] <= label.width, where
            assert label.texture_size[1] <= label.height + label.font_size / 2, where
            assert label.font_size >= 9, where
            if language == "ja" and screen != "files":
                words = re.sub(r"English|Chrome|https?:\S+|\S+minutes\S+", "", label.content)
                assert not re.search("[a-z]{3}", words), where
        scrolled = {part for one in player.widgets() if hasattr(one, "scroll_to") for part in one.walk(restrict=True)}
        boxes = {one: (*one.to_window(*one.pos), *one.to_window(one.right, one.top)) for one in set(labels) - scrolled}
        for label, (left, bottom, right, top) in boxes.items():
            assert min(left, bottom, size[0] - right, size[1] - top) >= -1, (screen, label.content)
        for (first, a), (second, b) in combinations(boxes.items(), 2):
            overlap = min(min(a[2], b[2]) - max(a[0], b[0]), min(a[3], b[3]) - max(a[1], b[1]))
            assert overlap <= 1, (screen, first.content, second.content)
