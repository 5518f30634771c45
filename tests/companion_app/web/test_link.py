"""A real `daifugo serve` on the loopback, spoken to as its pages speak."""

import asyncio
import http.client
import io
import json
import os
import shutil
import socket
import subprocess
import sys
import time
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from dataclasses import asdict
from itertools import permutations
from pathlib import Path
from urllib.parse import quote, urlsplit

import pytest
from aiohttp.test_utils import make_mocked_request
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from benchmarks.served import serving
from companion_app.camera.feed import Feed
from companion_app.camera.follower import Follower
from companion_app.club.history import resume
from companion_app.demo import PICTURES
from companion_app.live.hub import Hub
from companion_app.live.snapshot import Snapshot
from companion_app.present.language import get_language
from companion_app.storage.folders import StorageError
from companion_app.storage.games import Store
from companion_app.web.certificate import tls_context
from companion_app.web.table import broadcast
from companion_app.web.table.orders import Orders
from companion_app.web.table.routes import ROLES, _in_their_language
from daifugo import InputError
from tests.table import Clock, begin

DONE = (204, "")


@pytest.fixture
def served(tmp_path):
    with serving(tmp_path / "home", "--players", "<b>葵,Ren,Sora") as served:
        yield served


def log(served, count):
    return served.state("spectator", lambda game: len(game["log"]) == count)["log"]


def show_bare_table(served):
    """Until it has been seen, since cards that are there from the start are no play."""
    bare, picture = io.BytesIO(), Image.open(PICTURES[1])
    picture.crop((0, 0, picture.width, 90)).resize(picture.size).save(bare, "JPEG")
    for _ in range(300):
        assert served.ask(served.url("camera", "frame"), bare.getvalue()) == DONE
        time.sleep(0.1)
        if served.state("camera")["camera"]["code"] == "good":
            return
    raise TimeoutError("the camera never saw the table")


def test_each_role_needs_its_own_key_for_everything(served):
    keys = {role: served.urls[role].partition("key=")[2] for role in ROLES}
    assert all(url.startswith("https://127.0.0.1:") for url in map(served.urls.get, ROLES))
    assert [served.ask(served.urls[role])[0] for role in ROLES] == [200] * 3
    parts = {"": None, "/events": None, "/order": b"{}", "/frame": b"x", "/photo": b"x"}
    root = served.urls["remote"].partition("/remote")[0]
    for role, other in permutations(ROLES, 2):
        for query in ("", "key=", "key=%E3%81%82%FF", f"key={keys[other]}", f"key={keys[role][:-1]}"):
            assert {served.ask(f"{root}/{role}{part}?{query}", body)[0] for part, body in parts.items()} == {403}
    assert served.ask(f"{root}/?key={keys['remote']}")[0] == 403


def test_a_spectator_can_change_nothing_and_alone_may_use_plain_http(served):
    order = json.dumps({"do": "pass", "id": "1", "stamp": served.state()["stamp"]}).encode()
    assert served.ask(served.url("spectator", "order"), order)[0] == 403
    assert served.ask(served.url("camera", "order"), order)[0] == 404
    assert served.ask(served.urls["overlay"])[0] == 200
    plain = served.urls["overlay"].partition("/spectator")[0]
    assert served.ask(f"{plain}/remote/order?{served.urls['remote'].partition('?')[2]}", order)[0] == 403
    assert served.state("spectator").keys() & {"stamp", "actions", "notice"} == set()
    assert log(served, 0) == []


def test_two_remotes_at_once_or_one_retrying_make_one_move(served):
    assert served.order("play", slots=["5"]) == DONE
    stamp = served.state(until=lambda game: game["moves"])["stamp"]
    with ThreadPoolExecutor(2) as pool:
        answers = list(pool.map(lambda who: served.order("pass", stamp=stamp, sender=who, id=who), "ab"))
    assert sorted(status for status, _ in answers) == [204, 409]
    assert [served.order("pass", stamp=stamp, sender=who, id=who) for who in "ab"] == answers
    assert log(served, 2)[0].startswith("2. Ren")


def flood(served, url):
    """Over one connection, since a handshake for each would be too slow to be a flood on a busy machine."""
    parts = urlsplit(url)
    with closing(http.client.HTTPSConnection(parts.netloc, context=served.trust)) as connection:
        for _ in range(200):
            connection.request("POST", f"{parts.path}?{parts.query}", b"")
            with connection.getresponse() as response:
                response.read()
                yield response.status


def test_bad_messages_are_refused_and_the_game_goes_on(served):
    order, frame = served.url("remote", "order"), served.url("camera", "frame")
    for body in (
        b"",
        b"\xff",
        b"[]",
        b"{}",
        b'{"id": 1}',
        b"[" * 9000,
        rb'{"id": "1", "do": "answer", "text": "\ud800"}',
    ):
        assert served.ask(order, body)[0] == 400
    assert served.ask(order, b" " * 20_000) == (413, "This is over the limit of 16 kB.")
    assert served.order("play", slots=["Z"]) == (422, "“Z” is not a card or a sign")
    assert served.order("count", seat=7) == (422, "There is no seat 7 at a table of 3")
    assert served.order("start", players=[{"name": "A"}, {"name": "A"}])[0] == 422
    assert "40 characters" in served.order("start", players=[{"name": "A" * 3000}, {"name": "B"}])[1]
    assert served.ask(frame, b"no picture")[0] == served.ask(frame, PICTURES[0].read_bytes()[:3000])[0] == 422
    vast = io.BytesIO()
    Image.new("1", (9000, 9000)).save(vast, "PNG")
    assert served.ask(frame, vast.getvalue()) == (422, "The picture is over the limit of 17 megapixels")
    assert served.ask(frame, bytes(8 * 2**20 + 1)) == (413, "This is over the limit of 8 MB.")
    assert 429 in flood(served, frame)
    assert served.order("play", slots=["4", "6", "=", "2", "×", "2", "3"]) == DONE
    assert "correctly factorised" in log(served, 1)[0]


VALUES = (
    st.none() | st.booleans() | st.integers(-3, 99) | st.sampled_from(["", "K", "X=0", "=", "yes", "classic", "none"])
)
FIELDS = st.sampled_from(["text", "move", "slots", "seat", "count", "lead", "game", "preset", "seating", "players"])
VERBS = st.sampled_from(
    ["play", "pass", "draw", "answer", "count", "give", "undo", "clear", "start", "next", "time_up", "?"]
)
PLAYER = st.dictionaries(st.sampled_from(["name", "hand", "hour"]), VALUES)


class AtOnce:
    """A hub whose game has no thread of its own."""

    def __init__(self, session):
        self.live, self.feed = self, Feed(Follower(session))

    @property
    def now(self):
        return Snapshot.of(self.feed)

    def perform(self, command):
        self.feed.perform(command)
        (done := Future()).set_result(None)
        return done


@settings(max_examples=200)
@given(
    st.sampled_from(["prime", "classic"]),
    st.lists(
        st.tuples(
            VERBS,
            st.dictionaries(FIELDS, VALUES | st.lists(VALUES, max_size=4) | st.lists(PLAYER, max_size=3), max_size=3),
        ),
        max_size=6,
    ),
)
def test_any_order_is_done_or_refused_with_no_change_and_the_game_can_go_on(tmp_path_factory, game, messages):
    store, clock = Store(None), Clock()
    hub = AtOnce(session := begin(game, store=store, clock=clock))
    orders = Orders(hub, tmp_path_factory.getbasetemp() / "orders", lambda _begin: None)

    def send(verb, values):
        clock.now += 1
        order = {"do": verb, "id": str(clock.now), "stamp": asdict(session.stamp)} | values
        asyncio.run(orders.take(json.dumps(order).encode()))

    send("play", {"slots": ["3S"]})
    for verb, values in messages:
        before = session.journal.timeline
        try:
            send(verb, values)
        except InputError:
            assert session.journal.timeline is before
    assert resume(store).lines == session.journal.lines
    while session.undoable:
        send("undo", {})
    send("play", {"slots": ["5S"]})
    assert [move.text for move in session.journal.moves] == ["5S"]


def test_a_proposal_keeps_primality_secret_from_every_page(served):
    deadline, frame = time.monotonic() + 30, PICTURES[1].read_bytes()
    show_bare_table(served)
    while served.state("camera")["panel"]["number"] != "91" and time.monotonic() < deadline:
        assert served.ask(served.url("camera", "frame"), frame) == DONE
        time.sleep(0.1)
    assert served.ask(served.url("camera", "frame") + "&sender=other", frame)[0] == 409
    for role in ROLES:
        game = served.state(role)
        assert [game["panel"][part] for part in ("number", "word", "tone")] == ["91", "", "idle"]
        assert game["log"] == []
    assert served.order("declare") == DONE
    assert served.state("camera", lambda game: "7 × 13" in game["panel"]["detail"])["panel"]["tone"] == "foul"


def test_every_page_has_the_health_line_and_a_remote_saves_the_last_minute_whatever_its_stamp(served):
    for role in ROLES:
        lost = served.state(role, lambda game: game["camera"]["code"] == "lost")["camera"]
        assert (lost["text"].startswith("No phone is sending pictures"), lost["is_well"]) == (True, False)
    assert served.order("save_minute") == DONE
    assert "no pictures to save" in served.state(until=lambda game: game["saved"])["saved"]
    show_bare_table(served)
    assert not (served.home / "minutes").exists()
    assert served.order("save_minute", stamp={"session": "stale"}) == DONE
    told = served.state(until=lambda game: "is saved" in game["saved"])["saved"]
    [folder] = (served.home / "minutes").iterdir()
    assert str(folder) in told
    assert not {"saved", "camera_keys"} & {*served.state("spectator"), *served.state("camera")}


def test_a_photo_is_one_play_and_its_question_is_answered_on_the_cameras_page(served):
    photo = served.url("camera", "photo")
    assert served.ask(photo, PICTURES[1].read_bytes()) == DONE
    asked = served.state("camera", lambda game: game["answers"])
    answer = {"id": "1", "stamp": asked["stamp"]}
    assert served.ask(served.url("camera", "answer"), json.dumps(answer | {"do": "undo"}).encode())[0] == 400
    assert (
        served.ask(served.url("camera", "answer"), json.dumps(answer | asked["answers"][0]["command"]).encode()) == DONE
    )
    assert served.ask(photo + "&lang=ja", PICTURES[1].read_bytes()) == (422, "写真に新しい手が見つかりません")
    assert served.ask(f"{photo}&stamp={quote(json.dumps(asked['stamp']))}", PICTURES[0].read_bytes())[0] == 409
    assert log(served, 1) == ["1. <b>葵  91: not prime. Foul: draw 2."]


def test_a_restart_keeps_every_address_until_the_keys_are_reset(tmp_path):
    with serving(tmp_path) as first:
        assert first.order("play", slots=["A", "3"]) == DONE
    certificate = (tmp_path / "link.pem").read_bytes()
    with serving(tmp_path) as never_played:
        assert never_played.urls == first.urls
    with serving(tmp_path, "--resume", "--new-keys") as last:
        assert last.state()["status"] == "2 cards, larger than 13"
        assert [last.ask(url)[0] for url in first.urls.values()] == [403] * 4
    assert (len(Store(tmp_path).listings()), (tmp_path / "link.pem").read_bytes()) == (1, certificate)
    assert os.name != "posix" or all(
        (tmp_path / name).stat().st_mode & 0o077 == 0 for name in ("link.pem", "link.json")
    )
    (tmp_path / "link.pem").write_bytes(certificate[:-200])
    tls_context(tmp_path, ["127.0.0.1"])
    assert len((tmp_path / "link.pem").read_bytes()) > len(certificate) - 50


def test_link_format_1_still_opens(tmp_path):
    shutil.copy(Path(__file__).parents[1] / "samples/link-1.json", tmp_path / "link.json")
    with serving(tmp_path) as served:
        assert served.urls["remote"].endswith("/remote?key=sample-remote-key")


def test_a_preset_with_a_clock_starts_with_it_and_resume_leads_back(served):
    assert served.order("play", slots=["5"]) == DONE
    assert served.order("start", preset="online") == DONE
    assert served.state(until=lambda game: not game["moves"])["clock"] in ("1:00", "0:59")
    assert served.order("resume") == DONE
    assert log(served, 1) == ["1. <b>葵  5: prime"]


def test_a_game_that_cannot_be_stored_is_refused_and_the_running_one_goes_on(tmp_path, monkeypatch):
    def full(*_arguments):
        raise StorageError("the disk is full")

    hub, opened = AtOnce(begin()), []
    monkeypatch.setattr(Store, "add_game", full)
    order = json.dumps({"do": "start", "id": "1", "stamp": asdict(hub.now.stamp)}).encode()
    with pytest.raises(StorageError, match="full"):
        asyncio.run(Orders(hub, tmp_path, opened.append).take(order))
    assert opened == []


@pytest.mark.parametrize(
    ("header", "language"), [("ja-JP,en;q=0.8", "ja"), ("fr-FR,ja;q=0.9,en;q=0.8", "ja"), ("jam", "en"), ("", "en")]
)
def test_a_page_speaks_the_first_of_the_phones_languages_that_it_can(header, language):
    async def handler(_request):
        return get_language()

    request = make_mocked_request("GET", "/remote", {"Accept-Language": header})
    assert asyncio.run(_in_their_language(request, handler)) == language


def test_a_port_that_is_taken_is_named_and_no_game_is_stored(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        options = "--host", "127.0.0.1", "--port", str(taken.getsockname()[1]), "--json"
        done = subprocess.run(
            [sys.executable, "-m", "companion_app", "serve", *options], capture_output=True, timeout=60
        )
    assert (done.returncode, json.loads(done.stdout)["error"][:26]) == (2, "cannot listen on 127.0.0.1")
    assert not (tmp_path / "home/games.sqlite").exists()


class Page:
    def __init__(self, seconds=0):
        self.seconds, self.taken = seconds, []

    async def write(self, message):
        await asyncio.sleep(self.seconds)
        self.taken.append(message)


def test_a_page_is_kept_alive_however_often_nothing_changes_for_it(monkeypatch):
    monkeypatch.setattr(broadcast, "_QUIET_SECONDS", 0.05)

    async def run():
        sender, page = broadcast.Broadcast(Hub()), Page()
        feed = asyncio.create_task(sender._feed(page, "spectator"))
        for _ in range(2000):
            sender.changed()
            await asyncio.sleep(0.001)
            if len(page.taken) > 1:
                break
        feed.cancel()
        return page.taken[1:]

    assert asyncio.run(run()) == [b"event: alive\ndata:\n\n"]


def test_a_page_that_takes_nothing_holds_up_no_other_and_is_dropped(monkeypatch):
    monkeypatch.setattr(broadcast, "_STALLED_SECONDS", 0.2)

    async def run():
        sender, stalled, quick = broadcast.Broadcast(Hub()), Page(60), Page(0)
        feeds = [asyncio.create_task(sender._feed(page, "spectator")) for page in (stalled, quick)]
        with pytest.raises(TimeoutError):
            await feeds[0]
        return stalled.taken, quick.taken

    assert asyncio.run(run()) == ([], [b"retry: 1000\ndata: null\n\n"])
