"""Taps through Quick judge in the real window, with the real reader behind it."""

import shutil

import cv2
import pytest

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
    judge.sees("91", "= 7 × 13", "draw 2")
    tap_card(judge, 1)
    judge.tap("7")
    assert judge.sees("97", "✓ prime")
    judge.tap("Flip")
    assert judge.sees("79")
    tap_card(judge, 0)
    judge.tap("Add after", "K")
    assert judge.sees("7139", "= 11^2 × 59")
    tap_card(judge, 0)
    judge.tap("Remove")
    assert judge.sees("| 139 |", "✓ prime")


def test_a_joker_asks_for_its_value(judge):
    judge.app.page.use_picture(PICTURES[4])
    judge.sees("13?3", "What does the joker stand for?")
    assert "prime" not in judge.text().replace("Find primes", "")
    judge.tap("0")
    assert judge.sees("1303", "✓ prime")


def test_keypad_and_keyboard(judge):
    judge.tap("Keypad", "4", "6", "=", "2", "×", "2", "4")
    judge.tap_icon("erase")
    judge.tap("3")
    assert judge.sees("| 46 |", "= 2 × 23", "correctly factorised")
    judge.press("Delete")
    judge.type("ａ729")
    assert judge.sees("1729", "Ramanujan")
    judge.press("Escape")
    assert judge.sees("New game")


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
    assert judge.app.page.ids.stage.shown.number == "2"


def test_the_live_camera_follows_the_table_and_hints_when_it_is_dark(launch, tmp_path):
    first, second = (cv2.imread(str(path)) for path in PICTURES[:2])
    player = launch(film(tmp_path / "camera.avi", [first, second // 5], seconds=4))
    player.tap("Try a play")
    assert player.sees("6121")
    assert player.sees("It is too dark")


def test_a_jokers_value_is_typed_after_it_or_into_its_sheet(judge):
    judge.type("5x3")
    assert judge.sees("| 53 |", "✓ prime")
    judge.app.page.correct(1)
    judge.type("12")
    assert judge.sees("| 512 |", "= 2^9")


def test_a_double_tap_outside_a_sheet_closes_only_the_sheet(judge):
    judge.tap("Keypad", "5", "3")
    key = next(one for one in judge.widgets() if getattr(one, "icon", "") == "back")
    judge.app.page.correct(0)
    judge.frames()
    judge.tap_at(*key.to_window(*key.center), times=2)
    assert judge.sees("| 53 |", "Keypad")
