"""Settings and the New game screen, in the real window."""

from dataclasses import replace

import cv2

from companion_app.demo import PICTURES
from companion_app.present.form import Form
from daifugo import prime
from tests.companion_app.ui.test_quick_judge import film


def test_settings_are_remembered_and_turn_a_mirrored_camera_right(launch, tmp_path):
    askew = cv2.flip(cv2.rotate(cv2.imread(str(PICTURES[0])), cv2.ROTATE_90_COUNTERCLOCKWISE), 1)
    camera = film(tmp_path / "camera.avi", [askew], seconds=20)
    player = launch(camera)
    player.tap("Home screen", "Settings", "Turn", "Mirror", "By tap", "Off")
    picker = player.app.page.ids.viewer
    while picker.picture_size is None or picker.picture_size[0] < 1000 or player.app.page.notice:
        player.frames()
    player.frames()  # in which it is laid out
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
    assert player.sees("山田")
    assert player.app.settings.last_table["players"][0]["name"] == "山田"


def test_names_are_dragged_to_their_seats_and_any_can_lead_or_be_removed(player):
    player.tap("New game", "Add a player", "Add a player")
    page, seats = player.app.page, player.app.page.ids.seats
    for row, name in zip(page.rows, ("Aoi", "Ren", "Mei", "Kai"), strict=True):
        row.ids.name.text = name
    player.tap_key(page.rows[2].ids.leader)
    player.drag(seats.place_of(6), seats.place_of(7))
    player.drag(seats.place_of(0), seats.place_of(3))  # which is Kai's
    player.tap_key(page.rows[1].ids.bin)
    started = []
    player.app.start_game = started.append
    player.tap("5 cards each", "Start")
    (setup,) = started
    assert (setup.names, setup.sides, setup.start.turn) == (("Aoi", "Mei", "Kai"), (7, 3, 0), 1)
    assert (setup.start.rules.hand_size, setup.start.rules.deck_size, setup.clock) == (5, 42, True)


def test_house_rules_are_kept_used_and_forgotten(player):
    player.tap("New game", "Classic Daifugō", "Rules")
    player.sees("Gekokujō")  # the last row, after which nothing moves
    player.tap("Five skip")
    player.app.page.ids.name.text = "Ours"
    player.tap("Keep", "Done", "Prime Daifugō", "Rules", "Ours")
    player.sees("Gekokujō")
    player.tap_icon("bin")
    player.tap("Forget it", "Done")
    assert (player.app.page.form.is_on("five_skip"), player.app.settings.house_rules) == (True, {})


def test_house_rules_that_nobody_could_play_are_not_kept(player):
    player.app.show_new_game(form=Form(options={"losing_hand": 5}))
    player.tap("Rules")
    player.app.page.ids.name.text = "Ours"
    player.app.page.save()
    assert (bool(player.app.page.trouble), player.app.settings.house_rules) == (True, {})


def test_escape_closes_a_sheet_and_then_goes_back_a_screen_at_a_time(player):
    player.tap("New game", "Rules")
    player.app.page.ask_to_forget("Ours")
    seen = []
    for _press in range(4):
        player.press("Escape")
        seen.append((type(player.app.page).__name__, len(player.window.children)))
    assert seen == [("RulesPage", 1), ("NewGamePage", 1), ("HomePage", 1), ("HomePage", 1)]


def test_escape_comes_home_from_every_screen(player):
    for key in ("Learn", "Practise", "Online", "History", "Primes met", "Guide", "Settings", "Decks", "Phones"):
        player.tap(key)
        assert type(player.app.page).__name__ != "HomePage"
        player.press("Escape")
        assert type(player.app.page).__name__ == "HomePage", key


def test_a_clubs_rules_are_tapped_and_typed_and_nonsense_is_named(player):
    player.tap("New game", "Sapporo Open", "Rules")
    player.sees("Out of time loses")
    player.tap("One-card penalty", "Other", "K", "K", "Done")
    page = player.app.page
    player.tap_key(page.rows["turn_seconds"].ids.other)
    player.type("4500")
    player.tap("Done")
    assert (player.app.page, page.trouble) == (page, "“Seconds a move” must be from 1 to 3600")
    player.tap("10")
    player.tap_key(page.rows["losing_hand"].ids.other)
    player.type("25")
    started = []
    player.app.start_game = started.append
    player.tap("Done", "Start")
    changes = {"penalty": "one-card", "removed": "KK", "turn_seconds": 10, "losing_hand": 25}
    assert started[0].start.rules == replace(prime.PRESETS["sapporo-open"], **changes)
