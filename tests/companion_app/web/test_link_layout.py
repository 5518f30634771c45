"""Every page at four sizes, in both languages, with long names and numbers. `SCREENSHOTS=folder` keeps pictures."""

from contextlib import closing
from dataclasses import replace
from functools import cache

import pytest

from benchmarks.tours.club import tournament
from companion_app.camera.feed import CameraState, Feed
from companion_app.camera.follower import Follower
from companion_app.club.evening import Kind
from companion_app.game import commands as do
from companion_app.game.journal import Journal
from companion_app.game.notation import draft_from_words
from companion_app.game.session import Session
from companion_app.game.setup import make_setup
from companion_app.live.hub import Hub
from companion_app.live.snapshot import Snapshot
from companion_app.storage.games import Store
from companion_app.web.table.server import Link
from tests.browsers import PICTURES_FOLDER, chromium_only, layout_faults
from tests.table import Clock

SIZES = ((360, 800), (800, 360), (1280, 720), (1920, 1080))
NAMES = [
    "Maximiliana Featherstonehaugh-Cholmondel",
    "寿限無寿限無五劫の擦り切れ海砂利水魚の水行末",
    "عبد الرحمن بن خلدون",
    "🎴 Sakura",
]
TWELVE = [*NAMES, *(f"{letter}olfeschlegelsteinhausenbergerdorff" for letter in "WBCDFGHJ")]
PRIME_30 = "K Q J T 9 8 7 6 5 4 3 2 A K Q J T 9 8 6 4 3"
# Notes each state once it has been shown.
COUNTING = """
window.EventSource = class extends EventSource {
  set onmessage(show) { super.onmessage = (event) => { show(event); window.shown = JSON.parse(event.data); }; }
};
"""
pytestmark = chromium_only


def table(game, names, hands, *steps, clock=False, camera="good"):
    """A snapshot after these commands and plays."""
    setup = replace(make_setup(game, None, names, hands), clock=clock, series="evening")
    session = Session(Journal.begin(Store(None), setup), time := Clock())
    for step in steps:
        time.now += 1
        session.perform(do.Play(draft=draft_from_words(step.split())) if isinstance(step, str) else step)
    return replace(Snapshot.of(Feed(Follower(session))), camera=CameraState(camera), can_save=True)


@cache
def scenes():
    history = "5S 7H", "4S 8H = 2S ^ 4D × 3C", "KS KH", do.Pass(), do.Pass(), "6S QH AD"
    six, revolution = (TWELVE[:6], [8] * 6), "AS 7H 2D 9C"
    sevens = "7S 7H 7D X=7"
    return {
        "prime": table("prime", list("ABC"), [19, 11, 13], *history, clock=True),
        "foul": table("prime", list("ABC"), [11, 11, 9], revolution, do.ClearField(), "9H 7S", "9C AH"),
        "long": table("prime", NAMES[:2], [26, 20], revolution, do.Pass(), PRIME_30, clock=True, camera="blurred"),
        "long-foul": table("prime", TWELVE[:6], [23, 5, 5, 5, 5, 5], PRIME_30[:-1] + "5", clock=True),
        "joker": table("prime", *six, revolution, "A X 2 3", clock=True),
        "twelve": table("classic", TWELVE, [5] * 6 + [4] * 6, sevens, do.Pass(), do.Pass(), clock=True),
        "out": table("classic", TWELVE, [4] * 12, sevens),
        "over": table("classic", TWELVE, [4] * 12, *(do.SetCount(seat, 0) for seat in range(11))),
    }


class Shown(Hub):
    """Shows whichever snapshot it is given."""

    now = None

    def show(self, now, *pages):
        self.now = now
        self.on_change()
        for page in pages:
            is_shown = "(id) => window.shown?.call.id.startsWith(id)" + " && shown.standings" * bool(now.game.ranking)
            page.wait_for_function(is_shown, arg=now.stamp.session, polling=10)


@pytest.fixture
def hub():
    return Shown()


@pytest.fixture
def urls(hub, tmp_path):
    with closing(Link(hub, tmp_path, None, "127.0.0.1", 0, False)) as link:
        yield link.urls | {"overlay": link.overlay_url}


def sizes(language):
    """The languages share the sizes between them, unless pictures are wanted."""
    return SIZES if PICTURES_FOLDER else SIZES[::3] if language == "ja" else SIZES[1:3]


def faults_of(page, name):
    return layout_faults(page, "{}-{width}x{height}".format(name, **page.viewport_size))


@pytest.mark.parametrize("language", ["en", "ja"])
@pytest.mark.parametrize("role", ["remote", "spectator", "overlay", "camera"])
def test_nothing_on_the_table_is_cut_off_or_overlaps(phones, hub, urls, role, language):
    page, faults, tables = phones.open(urls[role], language, script=COUNTING), [], scenes()
    for width, height in sizes(language):
        if role == "overlay" and width < height:
            continue
        page.set_viewport_size({"width": width, "height": height})
        for name, now in tables.items():
            hub.show(now, page)
            faults += faults_of(page, f"{role}-{language}-{name}")
        if role == "overlay":
            assert page.locator("#board").bounding_box()["height"] < height / 3
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize("language", ["en", "ja"])
def test_nothing_on_the_remotes_sheets_is_cut_off_or_overlaps(phones, hub, urls, language):
    page, faults, tables = phones.open(urls["remote"], language, script=COUNTING), [], scenes()
    last_action, enter, menu = "#actions button:last-child", "#actions button:nth-last-child(2)", "#menu"
    new_game, placed = ".choices > :nth-last-child(3)", ".options:last-of-type > :nth-child(2)"
    for name, scene, keys, typed in [
        ("keypad", "prime", [enter], "48=2^4*3"),
        ("keypad-long", "long", [enter], PRIME_30.replace(" ", "") + "X"),
        ("keypad-classic", "twelve", [enter], "3S3HXQ"),
        ("correction", "long-foul", ["#log button"], ""),
        ("menu", "long", [menu], ""),
        ("rules", "twelve", [menu, ".choices > :nth-last-child(2)"], ""),
        ("seat", "out", [".seat"], ""),
        ("new-game", "over", [menu, new_game, placed], ""),
        ("result", "over", [last_action], ""),
    ]:
        hub.show(tables[scene], page)
        for key in keys:
            page.locator(key).first.dispatch_event("click")
        page.wait_for_selector(".rule" if name == "rules" else "#sheet")
        page.keyboard.type(typed)
        for width, height in sizes(language):
            page.set_viewport_size({"width": width, "height": height})
            faults += faults_of(page, f"sheet-{language}-{name}")
        page.keyboard.press("Escape")
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize("language", ["en", "ja"])
def test_a_leagues_standings_fit_between_games(phones, hub, urls, tmp_path, language):
    with closing(Store(tmp_path)) as store:
        hub.show_evening(tournament(store, Kind.LEAGUE, TWELVE, 15))
    page, faults = phones.open(urls["spectator"], language), []
    page.wait_for_selector(".points .leads")
    for width, height in sizes(language):
        page.set_viewport_size({"width": width, "height": height})
        faults += faults_of(page, f"spectator-{language}-league")
    assert not faults, "\n".join(faults)
