"""The three pages in headless browsers at a phone's size."""

import re
from contextlib import closing, contextmanager
from dataclasses import replace
from functools import partial

import cv2
import pytest
from playwright.sync_api import expect

from benchmarks.served import Served
from companion_app.club.evening import Kind
from companion_app.club.history import resume
from companion_app.club.organising import begin_next
from companion_app.demo import PICTURES
from companion_app.game.journal import Journal
from companion_app.game.setup import make_setup
from companion_app.live.game import LiveGame
from companion_app.live.hub import Hub
from companion_app.present.form import Form
from companion_app.storage.games import Store
from companion_app.storage.settings import Settings, save_settings
from companion_app.web.table.documents import PAGES, SHARED, WORDS, modules
from companion_app.web.table.server import Link
from tests.browsers import chromium_only, look, sees, touch, type_in
from tests.evenings import plan
from tests.tabletop import FPS, SIZE, Tabletop, row
from vision.capture.inbox import InboxFirst

NAME = "<img src=x onerror=alert(1)>"
SHEET = "#sheet:visible"
LOST = "The link to the computer is lost"
TWO = make_setup("prime", None, ["Aoi", "Ren"], [9, 9])


@contextmanager
def linked(home, setup=None):
    """A link in this process, which starts much sooner than `serve`. With no `setup`, it resumes the last game."""
    hub, failures = Hub(), []

    def open_game(begin):
        make = partial(LiveGame, home, begin, Settings(), InboxFirst(hub.inbox))
        hub.open(make, lambda _now: None, failures.append)

    open_game(partial(Journal.begin, setup=setup) if setup else resume)
    with closing(hub), closing(Link(hub, home, open_game, "127.0.0.1", 0, False)) as link:
        yield Served(link.urls | {"overlay": link.overlay_url}, home)
    assert not failures


@pytest.fixture
def served(tmp_path, request):
    with linked(tmp_path, getattr(request, "param", make_setup("prime"))) as served:
        yield served


def playing(setup):
    return pytest.mark.parametrize("served", [setup], indirect=True, ids=[setup.variant.name])


@pytest.fixture
def phone(phones, served):
    """Opens a role's page."""
    return lambda role, *options, **named: phones.open(served.urls[role], *options, **named)


def tap(page, *labels):
    for label in labels:
        within = page.locator(SHEET if page.locator(SHEET).count() else "main")
        name = re.compile(f"^(✓ ?)?{re.escape(label)}{'( for .*)?' * (label == 'Save')}$")
        touch(within.get_by_role("button", name=name).last)


def save(page, *labels):
    tap(page, *labels)
    expect(page.locator(SHEET)).to_have_count(0)


def enter(page, typed):
    tap(page, "Enter")
    page.keyboard.type(typed)
    save(page, "Save")


def fill_in(page, names, cards):
    for at, name in enumerate(names):
        page.locator("[name=name]").nth(at).fill(name)
        type_in(page.locator("[name=hand]").nth(at), str(cards))


def holds(page, *counts):
    expect(page.locator(".seat .count b")).to_have_text([*map(str, counts)])


def lists(page, *moves):
    """The list of moves, newest first, is just these."""
    expect(page.locator("#log .move")).to_have_text(
        [re.compile(r"\s*".join(map(re.escape, move.split()))) for move in moves]
    )


@playing(make_setup("prime", None, ["葵", NAME], [9, 9]))
@pytest.mark.parametrize("phones", ["chromium"], indirect=True)  # Firefox cannot take a clip for its camera
def test_a_filmed_game_is_refereed_corrected_by_a_remote_and_seen_by_a_spectator(phone, tmp_path):
    with (tmp_path / "game.y4m").open("wb") as clip:
        clip.write(f"YUV4MPEG2 W{SIZE[0]} H{SIZE[1]} F{FPS}:1 Ip A1:1 C420jpeg\n".encode())
        table = Tabletop(
            lambda _time, image: clip.write(b"FRAME\n" + cv2.cvtColor(image, cv2.COLOR_BGR2YUV_I420).tobytes())
        )
        table.wait(2)
        table.lay(row("AS 3H"), 6, then=4)
        table.lay(row("9D AC", y=0.7), 12, then=30)
    remote, spectator = phone("remote"), phone("spectator", "ja", (1280, 720))
    expect(remote.locator("#health")).to_be_empty()
    with closing(phone("camera", camera=tmp_path / "game.y4m")) as camera:
        sees(camera, "not prime", "= 7 × 13", "Camera: good")
        sees(spectator, "カメラ：良好")
        tap(remote, "Menu", "Save the last minute")
        sees(remote, "Camera: good", "The last minute is saved in")
        look(camera, "camera")
        camera.set_viewport_size({"width": 740, "height": 360})
        look(camera, "camera-sideways")
    lists(spectator, f"{NAME} 91 = 7 × 13 +2枚", "葵 13 素数")
    sees(remote, "No phone is sending pictures")
    look(remote, "remote")
    touch(remote.locator("#cards .card").nth(1))
    save(remote, "7", "Save")
    lists(spectator, f"{NAME} 97 素数", "葵 13 素数")
    sees(spectator, "2枚で 97 より大きい数")
    assert spectator.locator("img").count() == remote.locator("img").count() == 0


def test_a_remote_alone_runs_a_prime_game(phone):
    remote = phone("remote")
    tap(remote, "Menu", "New game")
    fill_in(remote, ["Aoi", "Ren"], 6)
    type_in(remote.locator("[name=hand]").last, "60")
    tap(remote, "Start")
    expect(remote.get_by_text("A hand has from 1 to 54 cards.")).to_be_in_viewport()
    look(remote, "new-game")
    type_in(remote.locator("[name=hand]").last, "6")
    save(remote, "Start")
    holds(remote, 6, 6)
    enter(remote, "1729")
    sees(remote, "Revolution: smaller", "4 cards, smaller than 1729")
    tap(remote, "Draw")
    holds(remote, 2, 7)
    tap(remote, "Pass")
    sees(remote, "Any lead")
    tap(remote, "Enter", "Joker", "1", "4", "= Factors", "2", "×", "7")
    expect(remote.locator(".spelled")).to_have_text("14 = 2 × 7")
    look(remote, "keypad")
    save(remote, "Save")
    sees(remote, "correctly factorised")
    tap(remote, "Undo")
    holds(remote, 2, 7)
    enter(remote, "K" * 36)
    expect(remote.locator("#number")).to_have_text("13" * 36)
    look(remote, "72-digits")
    expect(remote.locator("#health")).to_be_empty()


@chromium_only
@playing(make_setup("classic", None, ["Mei", "Kai"], [3, 3]))
def test_a_remote_alone_runs_a_classic_game_to_its_points(phone):
    remote, overlay = phone("remote"), phone("overlay", size=(1280, 720))
    tap(remote, "Enter", "Q♠")
    expect(remote.locator(".pad").get_by_role("button", name="Q♠")).to_be_disabled()
    touch(remote.locator(".strip .card"))
    tap(remote, "♥")
    touch(remote.locator(".strip .card"))
    save(remote, "♦", "Q♦", "Joker", "Q", "Save")
    for at, name in enumerate(["♥Q", "♦Q", "Joker Q"]):
        expect(overlay.locator("#cards .card").nth(at)).to_have_attribute("aria-label", name)
    tap(remote, "Out!", "Result")
    expect(remote.locator(".points .leads td")).to_have_text(["★1", "KaiDaifugō", "1", "1"])  # Mei ended on a joker
    sees(remote, "Mei gives Kai")
    save(remote, "Next game")
    holds(overlay, 27, 27)
    expect(overlay.locator(".seat.on-turn")).to_contain_text("Mei")


@chromium_only
@playing(Form().with_preset("classic").toggled("queen_bomber").with_player_count(2).setup())
def test_the_queen_bombers_discards_are_counted_by_tapping(phone):
    remote = phone("remote")
    enter(remote, "Q")
    save(remote, "Name a rank", "9", "Player 2 0", "Player 2 1", "Done")
    holds(remote, 26, 25)


@chromium_only
@playing(make_setup("prime", None, ["Aoi", "Ren", "Mei"], sides=[6, 10, 2]))
def test_a_new_game_starts_from_the_last_table_with_its_names_dragged_to_their_seats(phone):
    remote = phone("remote")
    tap(remote, "Menu", "New game")
    expect(remote.locator(".chip")).to_have_text(["Aoi", "Ren", "Mei"])
    tap(remote, "Remove Ren")
    picture = remote.locator(".seating")
    picture.scroll_into_view_if_needed()
    remote.locator(".chip").first.drag_to(picture, target_position={"x": 150, "y": 20})
    with remote.expect_request("**/order?*") as order:
        save(remote, "Start")
    assert [(one["name"], one["hour"]) for one in order.value.post_data_json["players"]] == [("Aoi", 0), ("Mei", 2)]
    expect(remote.locator(".seat .name")).to_have_text(["Aoi", "Mei"])


@chromium_only
def test_where_video_is_refused_a_photo_will_do_and_a_phone_that_was_away_catches_up(phone):
    camera, remote = phone("camera", "ja"), phone("remote", "ja")
    sees(camera, "映像を使えません")
    camera.locator("input[type=file]").set_input_files(PICTURES[4])
    sees(camera, "13?3")
    look(camera, "photo-ja")
    sees(remote, "ジョーカーは何として")
    look(remote, "joker-ja")
    remote.route("**/events?*", lambda route: route.abort())
    remote.evaluate("dispatchEvent(new Event('online'))")
    sees(remote, "接続が切れました")
    tap(camera, "0")
    remote.unroute("**/events?*")
    sees(remote, "1303", "✓ 素数")
    expect(remote.locator("#link")).to_be_empty()


@chromium_only
@playing(TWO)
def test_a_play_that_is_saved_after_another_phones_move_is_kept_and_a_double_tap_is_one(phone, served):
    remote = phone("remote")
    tap(remote, "Enter")
    remote.keyboard.press("Escape")
    expect(remote.get_by_role("button", name="Enter")).to_be_focused()
    tap(remote, "Enter", "9", "7")
    sees(remote, "Save for Aoi")
    assert served.order("pass")[0] == 204
    tap(remote, "Save")
    sees(remote, "For Ren instead")
    tap(remote, "Save")
    sees(remote, "It is no longer Aoi’s turn", "Save for Aoi")
    look(remote, "too-late")
    tap(remote, "For Ren instead")
    save(remote, "Save for Ren")
    lists(remote, "Ren 97 prime", "Aoi Pass")
    remote.evaluate("gap = 0")
    remote.get_by_role("button", name="Pass", exact=True).dblclick(delay=100, position={"x": 9, "y": 26})
    remote.evaluate("gap = null")
    sees(remote, "Any lead")
    enter(remote, "5")
    expect(remote.locator("#log .move").first).to_contain_text("Ren5")


@chromium_only
@playing(Form().with_preset("prime", "online").with_player_count(2).setup())
def test_a_remote_that_is_reloaded_during_a_correction_lets_the_clock_go(phone):
    remote = phone("remote", size=(1280, 720))
    enter(remote, "5")
    with remote.expect_response(lambda answer: "/order" in answer.url):
        touch(remote.locator("#log button"))
    remote.reload()
    held = int(remote.locator("#seconds span").inner_text())
    remote.wait_for_function("(held) => parseInt(seconds.innerText) < held - 1", arg=held, polling=100)


def test_live_video_arrives_and_a_reloaded_camera_is_the_same_phone(phone, served):
    camera = phone("camera", "ja", camera=True)
    sender = camera.evaluate("sessionStorage.sender")
    with camera.expect_response(lambda answer: "/frame" in answer.url and answer.status == 204):
        camera.reload()
    assert camera.evaluate("sessionStorage.sender") == sender
    if not camera.evaluate("'wakeLock' in navigator"):
        sees(camera, "自動ロックを切ってください")
    look(camera, "live-ja")


def test_a_remote_says_that_the_link_is_lost_and_finds_a_restarted_server(phones, tmp_path):
    with linked(tmp_path, TWO) as first:
        remote = phones.open(first.urls["remote"])
        enter(remote, "7")
    sees(remote, LOST)
    expect(remote.locator("body")).not_to_contain_text("No game is running")
    with linked(tmp_path):
        expect(remote.locator("#link")).to_be_empty()
        enter(remote, "K")
        lists(remote, "Ren 13 prime", "Aoi 7 prime")


@chromium_only
def test_an_old_address_gets_a_page_that_says_what_to_do(phones, served):
    page = phones.open(served.urls["remote"] + "old", "ja")
    expect(page.get_by_role("alert")).to_contain_text("コード")
    expect(page.locator("body")).to_have_css("background-image", re.compile("gradient"))
    look(page, "old-address")


@chromium_only
def test_a_link_that_falls_silent_is_lost_and_stays_so_after_an_order_fails(phone):
    remote = phone(
        "remote", script="EventSource = class { constructor() { window.link = this } close() {} addEventListener() {} }"
    )
    remote.evaluate("delete performance.now")  # Playwright's clock runs by the real one
    remote.clock.install()
    remote.evaluate("link.onmessage({ data: 'null' })")
    sees(remote, "No game is running")
    remote.clock.fast_forward("00:13")
    sees(remote, LOST)
    expect(remote.locator("body")).not_to_contain_text("No game is running")
    remote.route("**/order?*", lambda route: route.abort())
    tap(remote, "Menu", "Resume")
    sees(remote, "Not sent")
    remote.clock.fast_forward("00:06")
    expect(remote.locator("#notice")).to_be_empty()
    sees(remote, LOST)


@pytest.mark.parametrize("phones", ["chromium"], indirect=True)
def test_a_browser_that_is_too_old_says_so_in_both_languages_and_does_nothing_else(phone):
    for role in ("camera", "remote", "spectator", "overlay"):
        page = phone(role, script="CSS.supports = () => false; EventSource = null")
        sees(page, "This browser is too old", "このブラウザは古いため")
        expect(page.locator("body > :visible")).to_have_count(1)


def test_the_scripts_ask_for_exactly_the_words_that_they_are_given():
    scripts = "".join(
        file.read_text("utf-8")
        for file in [*PAGES.rglob("*.js"), *map(SHARED.joinpath, ["cards.js", "rule-fields.js"])]
    )
    assert set(re.findall(r'say\("([^"]+)"', scripts)) == set(WORDS)


@pytest.mark.parametrize("role", ["camera", "remote", "spectator"])
def test_no_two_modules_of_a_page_declare_the_same_name(role):
    script = "".join(module.read_text("utf-8") for module in modules(PAGES / role / f"{role}.js"))
    names = re.findall(r"^(?:export )?(?:async )?(?:const|let|function|class) (\w+)", script, re.MULTILINE)
    assert sorted(names) == sorted(set(names))


# Headless browsers have no voices. This keeps what would be heard, with "" for each cancel.
VOICES = """
window.heard = [];
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
const voices = [["Bells", "en-US"], ["Samantha", "en-US"], ["Japanese espeak-ng", "ja"]];
Object.defineProperty(window, "speechSynthesis", { value: {
  getVoices: () => voices.map(([name, lang]) => ({ name, lang, localService: true, default: false })),
  cancel: () => heard.push(""),
  speak: (utterance) => heard.push(`${utterance.voice.name}: ${utterance.text}`),
}});
"""


@chromium_only
def test_a_page_calls_new_rulings_once_its_voice_is_turned_on(phone, served):
    def heard(page, text):
        sees(page, text)
        return page.evaluate("heard.splice(0)")

    served.order("play", slots=["7S"])
    english, japanese = phone("remote", script=VOICES), phone("spectator", "ja", script=VOICES)
    assert heard(english, "✓ prime") == []
    touch(english.get_by_role("button", name="Voice"))
    touch(japanese.get_by_role("button", name="読み上げ"))
    look(english, "voice")
    served.order("play", slots=["JS"])
    assert heard(english, "than 11") == ["", "Samantha: I will call the rulings.", "", "Samantha: 11 is prime."]
    assert heard(japanese, "11")[-1] == "Japanese espeak-ng: じゅう いち わ そすうです。"
    served.order("undo")
    assert heard(english, "than 7") == [""]


@chromium_only
@playing(TWO)
def test_the_remote_starts_with_saved_rules_and_changes_and_a_player_resigns(phone, served):
    ours = Form().with_preset("prime", "sapporo-light").with_number("most_cards", 2)
    save_settings(served.home, {"house_rules": {"Ours": ours.house_rules()}})
    page = phone("remote")
    tap(page, "Menu", "New game", "Ours")
    touch(page.get_by_text("Change the rules"))
    type_in(page.get_by_label("Time bank"), "240")
    page.get_by_role("checkbox", name="One-card penalty").check()
    tap(page, "K")
    sees(page, "A deck of 47.")
    look(page, "remote-rules")
    save(page, "Start")
    sees(page, "4:00")
    tap(page, "Menu", "Resign")
    save(page, "Ren")
    sees(page, "Ren resigns")
    look(page, "remote-resigned")
    with closing(Store(served.home)) as store:
        game = resume(store).game
    changes = {"bank_seconds": 240, "penalty": "one-card", "removed": "2468TQK"}
    assert (game.rules, game.ranking) == (replace(ours.rules, **changes), (0, 1))


@chromium_only
def test_a_remote_goes_through_a_leagues_matches_and_a_spectator_follows_its_table(phones, tmp_path):
    with closing(Store(tmp_path)) as store:
        begin_next(store, plan(store, ["Aoi", "Ren", NAME], Kind.LEAGUE, title="Friday"))
    with linked(tmp_path) as served:
        remote, spectator = phones.open(served.urls["remote"]), phones.open(served.urls["spectator"])
        for played in (1, 2, 3):
            tap(remote, "Menu", "Resign")
            touch(remote.locator(f"{SHEET} .choices button").first)
            expect(spectator.locator("#log .points td:nth-child(3)")).to_have_count(3)
            assert sum(map(int, spectator.locator("#log .points td:nth-child(3)").all_inner_texts())) == played
            tap(remote, "Result")
            if played < 3:
                save(remote, "Next match")
                expect(spectator.locator("#log .points")).to_have_count(0)
                tap(spectator, "Menu", "Standings")
                sees(spectator, "Friday", NAME)
                tap(spectator, "Close")
        sees(remote, "Champion")
        expect(remote.locator(f"{SHEET} footer button")).to_have_count(0)
