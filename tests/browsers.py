"""Headless browsers that play the part of phones, and what any page's test does with them."""

import os
import re
import shutil
from pathlib import Path

import pytest
from noto_cjk_sans_jp_bold import FONT_PATH as BOLD_FONT
from noto_cjk_sans_jp_regular import FONT_PATH as REGULAR_FONT
from playwright.sync_api import expect

# "old-chromium" is Chromium without what iOS 15.0 or Chrome 90 lacks.
BROWSERS = ("old-chromium", "firefox")
_PROGRAMS = {"chromium": ("chromium", "chromium-browser", "google-chrome"), "firefox": ("firefox-esr", "firefox")}
_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--no-proxy-server"]
# Chromium would otherwise start a renderer for each of these parts of its own window.
_LEAN = (
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,InitialWebUI,WebUIReloadButton,PreloadTopChromeWebUI"
)
# Firefox reports these as a page's errors: a lost connection, and an empty style that Playwright adds for a screenshot.
_HARMLESS = re.compile("establish a connection|was interrupted while|sha256-YjaKGiklmzC6")
# The page tells a double tap by the events' times. These are `gap` milliseconds apart, or else two seconds.
_EVENT_CLOCK = """
let eventTime = 0;
Object.defineProperty(Event.prototype, "timeStamp", { get: () => (eventTime += window.gap ?? 2000) });
performance.now = () => eventTime;
"""
# With no graphics card, painting is most of a page's cost. An unpainted page is still laid out, and can be tapped.
_UNPAINTED = "addEventListener('DOMContentLoaded', () => (document.documentElement.style.opacity = 0));"
PICTURES_FOLDER = os.environ.get("SCREENSHOTS")
expect.set_options(timeout=30_000)
# Firefox is slow to drive, so only a few tests use it.
chromium_only = pytest.mark.parametrize("phones", ["old-chromium"], indirect=True)


def with_fonts(folder):
    """An environment in which browsers have the app's Japanese font, as phones do, whatever the computer has."""
    folders = "".join(f"<dir>{Path(font).parent}</dir>" for font in (REGULAR_FONT, BOLD_FONT))
    settings = folder / "fonts.conf"
    settings.write_text(
        f'<fontconfig><include ignore_missing="yes">/etc/fonts/fonts.conf</include>{folders}</fontconfig>'
    )
    return os.environ | {"FONTCONFIG_FILE": str(settings)}


def launch(playwright, environment, engine, camera):
    """`camera` is False to refuse it, True for the browser's test pattern, or a .y4m clip for Chromium."""
    program = next(filter(None, map(shutil.which, _PROGRAMS[engine])), None)
    if not program:
        pytest.skip(f"no browser: install {engine}")
    if engine == "firefox":
        allowed = {"media.navigator.streams.fake": True, "media.navigator.permission.disabled": True}
        preferences = allowed if camera else {"permissions.default.camera": 2}
        # This channel drives an ordinary Firefox, over WebDriver BiDi.
        return playwright.firefox.launch(
            channel="moz-firefox", executable_path=program, firefox_user_prefs=preferences, env=environment
        )
    allowed = ["--use-fake-ui-for-media-stream", "--use-fake-device-for-media-stream"]
    if isinstance(camera, Path):
        allowed.append(f"--use-file-for-fake-video-capture={camera}")
    options = allowed if camera else ["--deny-permission-prompts"]
    return playwright.chromium.launch(
        executable_path=program, args=[*_QUIET, f"--disable-features={_LEAN}", *options], env=environment
    )


class Phones:
    """Opens pages in one of `BROWSERS`, each with its own storage, and collects their errors in `faults`."""

    def __init__(self, name, get_browser):
        self._name, self._get_browser = name, get_browser
        self._pages = []
        self.faults = []

    def open(self, url, locale="en", size=(360, 740), camera=False, script=""):
        """`script` runs before the page's own."""
        browser = self._get_browser(self._name.removeprefix("old-"), camera)
        viewport = {"width": size[0], "height": size[1]}
        page = browser.new_page(viewport=viewport, has_touch=True, locale=locale, ignore_https_errors=True)
        self._pages.append(page)
        page.on("pageerror", lambda error: _HARMLESS.search(error.message) or self.faults.append(error))
        page.on("dialog", lambda dialog: self.faults.append(dialog.message))
        page.on("console", lambda said: "Content Security Policy" in said.text and self.faults.append(said.text))
        page.add_init_script(_EVENT_CLOCK + ("" if PICTURES_FOLDER else _UNPAINTED) + script)
        if _engine(page) == "chromium":
            page.emulate_media(reduced_motion="reduce")
        if self._name.startswith("old-"):
            page.add_init_script(path=Path(__file__).with_name("old_browser.js"))
        page.goto(url)
        return page

    def close(self):
        for page in self._pages:
            page.close()


def _engine(page):
    return page.context.browser.browser_type.name


def touch(element):
    """Over WebDriver BiDi, Playwright's tap does nothing."""
    if _engine(element.page) == "firefox":
        element.click()
    else:
        element.tap()


def type_in(field, text):
    """Over WebDriver BiDi, Playwright's fill adds to a number instead of replacing it."""
    field.press("ControlOrMeta+a")
    field.press_sequentially(text)


def sees(page, *texts):
    for text in texts:
        expect(page.locator("body")).to_contain_text(text, use_inner_text=True)


def look(page, name):
    """Checks the page's layout as it is now."""
    faults = layout_faults(page, name)
    assert not faults, "\n".join(faults)


def layout_faults(page, name):
    """Text that is cut off or overlaps, and keys too small or off the screen. `SCREENSHOTS=folder` keeps a picture."""
    faults = page.evaluate(Path(__file__).with_name("layout_faults.js").read_text("utf-8"))
    if PICTURES_FOLDER:
        page.screenshot(path=Path(PICTURES_FOLDER, f"{name}-{_engine(page)}.png"))
    return [f"{name}: {fault}" for fault in faults]
