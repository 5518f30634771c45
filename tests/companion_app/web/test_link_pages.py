"""The three pages in headless Chromium at a phone's size. `SCREENSHOTS=folder` keeps pictures of them."""

import os
import re
import shutil
from contextlib import closing
from pathlib import Path

import cv2
import pytest
from playwright.sync_api import expect, sync_playwright

from benchmarks.served import serving
from companion_app.demo import PICTURES
from companion_app.web.table.documents import PAGES, WORDS
from tests.tabletop import FPS, SIZE, Tabletop, row

NAME = "<img src=x onerror=alert(1)>"
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--no-proxy-server"]
expect.set_options(timeout=30_000)


@pytest.fixture
def served(tmp_path):
    with serving(tmp_path / "home") as served:
        yield served


@pytest.fixture
def phones(served):
    """Gives a function that starts a browser, which gives one that opens a role's page."""
    chromium = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    if not chromium:
        pytest.skip("no browser: install Chromium")
    faults = []
    with sync_playwright() as playwright:

        def browser(*options):
            launched = playwright.chromium.launch(executable_path=chromium, args=[*QUIET, *options])

            def phone(role, locale="en", size=(360, 740)):
                viewport = dict(zip(("width", "height"), size, strict=True))
                page = launched.new_page(viewport=viewport, has_touch=True, locale=locale, ignore_https_errors=True)
                page.on("pageerror", lambda error: faults.append(error))
                page.on("dialog", lambda dialog: faults.append(dialog.message))
                page.on("console", lambda said: "Content Security Policy" in said.text and faults.append(said.text))
                page.goto(served.urls[role])
                return page

            return phone

        yield browser
    assert faults == []


def tap(page, *labels):
    for label in labels:
        within = page.locator("dialog[open]") if page.locator("dialog[open]").count() else page
        name = re.compile(f"^{re.escape(label)}{'( |$)' if label in ('Save', 'Undo') else '$'}")
        key = within.locator(".keys").get_by_role("button", name=name).last
        if len(label) > 1:  # so that it is not taken for the second half of a double tap
            page.wait_for_timeout(450)
        key.tap()


def save(page, *labels):
    tap(page, *labels)
    expect(page.locator("dialog[open]")).to_have_count(0)


def sees(page, *texts):
    for text in texts:
        expect(page.locator("body")).to_contain_text(text)


def look(page, name):
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), name
    assert page.evaluate("[...document.querySelectorAll('button')].every(b => !b.offsetHeight || b.offsetHeight >= 48)")
    if folder := os.environ.get("SCREENSHOTS"):
        page.screenshot(path=Path(folder, f"{name}.png"))


def start(page, names, cards, *choices):
    tap(page, "New game", *choices)
    for at, name in enumerate(names):
        page.locator("[name=name]").nth(at).fill(name)
        page.locator("[name=hand]").nth(at).fill(str(cards))
    look(page, "new-game")
    save(page, "Start")
    sees(page, f"▶ {names[0]}")


def test_a_filmed_game_is_refereed_corrected_by_a_remote_and_seen_by_a_spectator(phones, tmp_path):
    with (tmp_path / "game.y4m").open("wb") as clip:
        clip.write(f"YUV4MPEG2 W{SIZE[0]} H{SIZE[1]} F{FPS}:1 Ip A1:1 C420jpeg\n".encode())
        table = Tabletop(
            lambda _time, image: clip.write(b"FRAME\n" + cv2.cvtColor(image, cv2.COLOR_BGR2YUV_I420).tobytes())
        )
        table.wait(2)
        table.lay(row("AS 3H"), 6, then=4)
        table.lay(row("9D AC", y=0.7), 12, then=30)
    fake_camera = f"--use-file-for-fake-video-capture={tmp_path / 'game.y4m'}"
    phone = phones("--use-fake-ui-for-media-stream", "--use-fake-device-for-media-stream", fake_camera)
    remote, spectator = phone("remote"), phone("spectator", "ja", (1280, 720))
    start(remote, ["葵", NAME], 9)
    with closing(phone("camera")) as camera:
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
    remote.locator("#cards .card").nth(1).tap()
    tap(remote, "7")
    look(remote, "editor")
    save(remote, "Save")
    sees(spectator, f"2. {NAME} 97: 素数", "葵: 2枚で 97 より大きい数")
    look(spectator, "spectator")
    spectator.set_viewport_size({"width": 360, "height": 740})
    look(spectator, "spectator-phone")
    assert spectator.locator("img").count() == remote.locator("img").count() == 0


def test_a_remote_alone_runs_a_game_of_each_kind(phones):
    phone = phones()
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
    save(remote, "Enter play", *"K" * 36, "Save")
    sees(remote, "13" * 36)
    look(remote, "72-digits")
    start(remote, ["Mei", "Kai"], 2, "New game", "Classic Daifugō")
    save(remote, "Enter play", "5♠", "♥", "5♥", "Save")
    tap(remote, "Out: Mei", "Result")
    sees(remote, "1. Mei Daifugō", "Kai gives Mei")
    look(remote, "result")
    save(remote, "Next game")
    sees(overlay, "Kai: Any lead", "27 left")


def test_where_video_is_refused_a_photo_will_do_and_a_phone_that_was_away_catches_up(phones, served):
    phone = phones("--deny-permission-prompts")
    camera, remote = phone("camera", "ja"), phone("remote", "ja")
    sees(camera, "映像を使えません")
    camera.locator("input[type=file]").set_input_files(PICTURES[4])
    sees(camera, "13?3")
    look(camera, "photo-ja")
    sees(remote, "ジョーカーは何として")
    look(remote, "joker-ja")
    remote.route("**/events?*", lambda route: route.abort())
    remote.evaluate("dispatchEvent(new Event('online'))")
    sees(remote, "接続しています")
    tap(camera, "0")
    remote.unroute("**/events?*")
    sees(remote, "1303", "✓ 素数")
    expect(remote.locator("#trouble")).to_be_empty()


def test_a_play_that_is_saved_after_another_phones_move_is_kept_and_a_double_tap_is_one(phones, served):
    remote = phones()("remote")
    tap(remote, "New game", "Online")
    sees(remote, "● Clock")
    tap(remote, "Cancel")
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


def test_a_remote_that_is_reloaded_during_a_correction_lets_the_clock_go(phones, served):
    remote = phones()("remote")
    save(remote, "New game", "Online", "Start")
    save(remote, "Enter play", "5", "Save")
    with remote.expect_response(lambda answer: "/order" in answer.url):
        remote.locator("#log button").tap()
    remote.reload()
    sees(remote, "0:56")


def test_pages_find_a_restarted_server_and_a_reloaded_camera_is_the_same_phone(phones, served, tmp_path):
    phone = phones()
    camera = phone("camera")
    sender = camera.evaluate("sessionStorage.sender")
    camera.reload()
    assert camera.evaluate("sessionStorage.sender") == sender
    with serving(tmp_path / "other", "--players", "Aoi,Ren") as first:
        remote = phone("remote")
        remote.goto(first.urls["remote"])
        save(remote, "Enter play", "7", "Save")
    sees(remote, "Connecting…")
    with serving(tmp_path / "other", "--resume"):
        expect(remote.locator("#trouble")).to_be_empty()
        save(remote, "Enter play", "K", "Save")
        sees(remote, "2. Ren 13: prime")


def test_the_scripts_ask_for_exactly_the_words_that_they_are_given():
    scripts = "".join(file.read_text("utf-8") for file in PAGES.glob("*.js"))
    assert set(re.findall(r'"([A-Z=][^"]*[a-z][^"]*)"', scripts)) == {*WORDS, "English"}
