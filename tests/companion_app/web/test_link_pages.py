"""The three pages in headless browsers at a phone's size."""

import re
from contextlib import closing

import cv2
import pytest
from playwright.sync_api import expect

from benchmarks.served import serving
from companion_app.demo import PICTURES
from companion_app.game.journal import Journal
from companion_app.present.form import Form
from companion_app.storage.games import Store
from companion_app.web.table.documents import PAGES, WORDS
from tests.browsers import look, sees, touch, type_in
from tests.tabletop import FPS, SIZE, Tabletop, row

NAME = "<img src=x onerror=alert(1)>"
SHEET = "#sheet:visible"
LOST = "The link to the computer is lost"


@pytest.fixture
def served(tmp_path):
    with serving(tmp_path / "home") as served:
        yield served


@pytest.fixture
def phone(phones, served):
    """Opens a role's page."""
    return lambda role, *options, **named: phones.open(served.urls[role], *options, **named)


def tap(page, *labels):
    for label in labels:
        within = page.locator(SHEET) if page.locator(SHEET).count() else page
        name = re.compile(f"^{re.escape(label)}{'( |$)' if label in ('Save', 'Undo') else '$'}")
        key = within.locator(".keys").get_by_role("button", name=name).last
        if len(label) > 1:  # so that it is not taken for the second half of a double tap
            page.wait_for_timeout(450)
        touch(key)


def save(page, *labels):
    tap(page, *labels)
    expect(page.locator(SHEET)).to_have_count(0)


def start(page, names, cards, *choices):
    tap(page, "New game", *choices)
    for at, name in enumerate(names):
        page.locator("[name=name]").nth(at).fill(name)
        type_in(page.locator("[name=hand]").nth(at), str(cards))
    look(page, "new-game")
    save(page, "Start")
    sees(page, f"▶ {names[0]}")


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
    start(remote, ["葵", NAME], 9)
    with closing(phone("camera", camera=tmp_path / "game.y4m")) as camera:
        sees(camera, "× not prime", "91 = 7 × 13", "Camera: good")
        sees(spectator, "カメラ：良好")
        tap(remote, "Save the last minute")
        sees(remote, "Camera: good", "The last minute is saved in")
        look(remote, "remote-saved")
        look(camera, "camera")
        camera.set_viewport_size({"width": 740, "height": 360})
        look(camera, "camera-sideways")
    sees(spectator, "1. 葵 13: 素数", f"2. {NAME} 91: 素数ではありません")
    sees(remote, "No phone is sending pictures")
    look(remote, "remote")
    touch(remote.locator("#cards .card").nth(1))
    tap(remote, "7")
    look(remote, "editor")
    save(remote, "Save")
    sees(spectator, f"2. {NAME} 97: 素数", "葵: 2枚で 97 より大きい数")
    look(spectator, "spectator")
    spectator.set_viewport_size({"width": 360, "height": 740})
    look(spectator, "spectator-phone")
    assert spectator.locator("img").count() == remote.locator("img").count() == 0


def test_a_remote_alone_runs_a_game_of_each_kind(phone):
    remote, overlay = phone("remote"), phone("overlay", size=(1280, 720))
    start(remote, ["Aoi", "Ren"], 6)
    save(remote, "Enter play", "A", "7", "2", "9", "Save")
    sees(overlay, "Revolution · smaller wins", "Ren: 4 cards, smaller than 1,729")
    look(overlay, "overlay")
    tap(remote, "Draw")
    sees(remote, "Ren 7 left")
    tap(remote, "Pass")
    sees(remote, "Aoi: Any lead")
    save(remote, "Enter play", "★", "1", "4", "= Factors", "2", "×", "7", "Save")
    sees(remote, "correctly factorised")
    tap(remote, "Undo")
    sees(remote, "Aoi 2 left")
    tap(remote, "Enter play")
    for _ in range(36):  # as many real taps take seconds
        remote.evaluate("[...document.querySelectorAll('#sheet .keys button')].find(b => b.innerText == 'K').click()")
    save(remote, "Save")
    sees(remote, "13" * 36)
    look(remote, "72-digits")
    size = remote.locator("#number").evaluate("number => parseFloat(getComputedStyle(number).fontSize)")
    assert size == pytest.approx(20, abs=1)  # fitted to the width of the panel
    start(remote, ["Mei", "Kai"], 2, "New game", "Classic Daifugō")
    save(remote, "Enter play", "5♠", "♥", "5♥", "Save")
    tap(remote, "Out: Mei", "Result")
    sees(remote, "1. Mei Daifugō", "Kai gives Mei")
    look(remote, "result")
    save(remote, "Next game")
    sees(overlay, "Kai: Any lead", "27 left")


@pytest.mark.parametrize("phones", ["old-chromium"], indirect=True)
def test_the_queen_bombers_discards_are_counted_by_tapping(phones, tmp_path):
    form = Form().with_preset("classic").toggled("queen_bomber").with_player_count(2)
    with closing(Store(tmp_path / "home")) as store:
        Journal.begin(store, form.setup())
    with serving(tmp_path / "home", "--resume") as served:
        remote = phones.open(served.urls["remote"])
        save(remote, "Enter play", "Q♠", "Save")
        save(remote, "Name a rank", "9", "Player 2 0", "Player 2 1", "Done")
        sees(remote, "Player 1 26 left", "Player 2 25 left")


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


def test_a_play_that_is_saved_after_another_phones_move_is_kept_and_a_double_tap_is_one(phone, served):
    remote = phone("remote")
    tap(remote, "New game", "Online")
    sees(remote, "● Clock")
    remote.keyboard.press("Escape")
    expect(remote.locator(SHEET)).to_have_count(0)
    expect(remote.get_by_role("button", name="New game")).to_be_focused()
    start(remote, ["Aoi", "Ren"], 9)
    tap(remote, "Enter play", "9", "7")
    sees(remote, "Save for Aoi")
    assert served.order("pass")[0] == 204
    tap(remote, "Save")
    sees(remote, "For Ren instead")
    remote.wait_for_timeout(450)
    tap(remote, "Save")
    sees(remote, "It is no longer Aoi’s turn", "Save for Aoi")
    look(remote, "too-late")
    tap(remote, "For Ren instead")
    sees(remote, "Save for Ren")
    save(remote, "Save")
    sees(remote, "1. Aoi pass", "2. Ren 97: prime", "Undo Ren 97")
    remote.wait_for_timeout(450)
    remote.get_by_role("button", name="Pass", exact=True).dblclick(delay=40)
    sees(remote, "3. Aoi pass")
    save(remote, "Enter play", "5", "Save")
    sees(remote, "4. Ren 5: prime")


def test_a_remote_that_is_reloaded_during_a_correction_lets_the_clock_go(phone):
    remote = phone("remote")
    save(remote, "New game", "Online", "Start")
    save(remote, "Enter play", "5", "Save")
    with remote.expect_response(lambda answer: "/order" in answer.url):
        touch(remote.locator("#log button"))
    remote.reload()
    sees(remote, "0:56")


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
    with serving(tmp_path / "other", "--players", "Aoi,Ren") as first:
        remote = phones.open(first.urls["remote"])
        save(remote, "Enter play", "7", "Save")
    sees(remote, LOST)
    expect(remote.locator("body")).not_to_contain_text("No game is running")
    look(remote, "lost")
    with serving(tmp_path / "other", "--resume"):
        expect(remote.locator("#link")).to_be_empty()
        save(remote, "Enter play", "K", "Save")
        sees(remote, "2. Ren 13: prime")


@pytest.mark.parametrize("phones", ["old-chromium"], indirect=True)
def test_a_link_that_falls_silent_is_lost_and_stays_so_after_an_order_fails(phone):
    remote = phone(
        "remote", script="EventSource = class { constructor() { window.link = this } close() {} addEventListener() {} }"
    )
    remote.clock.install()
    remote.evaluate("link.onmessage({ data: 'null' })")
    sees(remote, "No game is running")
    remote.clock.fast_forward("00:13")
    sees(remote, LOST)
    expect(remote.locator("body")).not_to_contain_text("No game is running")
    remote.route("**/order?*", lambda route: route.abort())
    tap(remote, "Resume")
    sees(remote, "Not sent")
    remote.clock.fast_forward("00:06")
    expect(remote.locator("#trouble")).to_be_empty()
    sees(remote, LOST)


@pytest.mark.parametrize("phones", ["chromium"], indirect=True)
def test_a_browser_that_is_too_old_says_so_in_both_languages_and_does_nothing_else(phone):
    for role in ("camera", "remote", "spectator", "overlay"):
        page = phone(role, script="CSS.supports = () => false; EventSource = null")
        sees(page, "This browser is too old", "このブラウザは古いため")
        expect(page.locator("body > :visible")).to_have_count(1)
    look(page, "too-old")


def test_the_scripts_ask_for_exactly_the_words_that_they_are_given():
    scripts = "".join(file.read_text("utf-8") for file in PAGES.glob("*.js"))
    assert set(re.findall(r'"([A-Z=][^"]*[a-z][^"]*)"', scripts)) == {*WORDS, "English", "Escape"}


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


@pytest.mark.parametrize("phones", ["old-chromium"], indirect=True)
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
