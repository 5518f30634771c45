"""Settings and the New game screen, in the real window."""

import cv2

from companion_app.demo import PICTURES
from tests.companion_app.ui.test_quick_judge import film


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
