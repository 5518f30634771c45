"""The list of cameras in Settings, in the real window, with stand-ins for the webcams."""

import threading

from companion_app.demo import PICTURES
from tests.webcams import Mac, Webcam, plug_in
from vision import load_picture


def offered(player):
    return [(key.content, key.chosen) for key in reversed(player.app.page.ids.cameras.children)]


def test_cameras_that_give_a_picture_are_listed_by_name_and_the_choice_is_kept(launch, monkeypatch):
    webcams = {0: Webcam("Built-in"), 2: Webcam("Virtual", image=None), 4: Webcam("C270 {HD}")}
    webcams[6] = Webcam("C270 {HD}", load_picture(PICTURES[0]))
    plug_in(monkeypatch, webcams)
    player = launch(None)
    player.tap("Home screen", "Settings")
    player.sees("Built-in", "(2)")
    assert offered(player) == [("Built-in", True), ("C270 {HD}", False), ("C270 {HD} (2)", False)]
    player.tap("(2)")
    assert [chosen for _, chosen in offered(player)] == [False, False, True]
    player = launch(None)
    player.tap("Quick judge")
    assert player.sees("6121")
    assert threading.main_thread() not in [thread for one in webcams.values() for thread in one.opened_on]


def test_a_camera_that_hangs_holds_up_no_key_and_none_is_tried_after_leaving(launch, monkeypatch):
    webcams = {0: Webcam("Hangs", may_open=threading.Event()), 1: Webcam("Next")}
    plug_in(monkeypatch, webcams)
    player = launch()
    player.tap("Home screen", "Settings")
    player.sees("Looking for cameras")
    (search,) = (thread for thread in threading.enumerate() if thread.name == "camera search")
    player.tap_icon("back")
    assert player.sees("New game")
    webcams[0].may_open.set()
    search.join()
    assert webcams[1].opened_on == []


def test_the_chosen_camera_is_not_listed_if_it_gives_no_picture(launch, monkeypatch):
    plug_in(monkeypatch, {0: Webcam("Virtual", image=None)})
    player = launch(None)
    player.tap("Home screen", "Settings")
    player.sees("No camera gives a picture", "No camera was found")
    assert offered(player) == []


def test_on_a_mac_quick_judge_goes_on_after_allow(launch, monkeypatch):
    mac = Mac(monkeypatch)
    plug_in(monkeypatch, {0: Webcam("FaceTime", load_picture(PICTURES[0]))}, mac.is_allowed)
    player = launch(None)
    player.tap("Try a play")
    player.wait(0.3)
    mac.answer(True)
    assert player.sees("6121")
