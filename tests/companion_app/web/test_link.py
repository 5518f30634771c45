"""A real `daifugo serve` on the loopback, spoken to as its pages speak."""

import asyncio
import io
import json
import os
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from benchmarks.served import serving
from companion_app.camera.feed import Feed
from companion_app.camera.follower import Follower
from companion_app.demo import PICTURES
from companion_app.game.journal import Journal
from companion_app.game.referee import Referee
from companion_app.game.setup import make_setup
from companion_app.live.hub import Hub
from companion_app.storage.games import Store
from companion_app.web.certificate import tls_context
from companion_app.web.table import broadcast
from companion_app.web.table.orders import Orders
from companion_app.web.table.routes import ROLES
from daifugo import InputError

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


def test_a_finger_that_lands_just_after_anothers_is_no_second_move(monkeypatch):
    follower, hub = Follower(Referee(Journal.begin(Store(None), make_setup("prime", players="ABC")))), Hub()
    hub.live = type("AtOnce", (), {"do": lambda _self, action: action(Feed(follower))})()
    orders, clock = Orders(hub, print), [0.0]
    monkeypatch.setattr("companion_app.web.table.orders.time", type("Clock", (), {"monotonic": lambda: clock[0]}))
    counts = []
    for clock[0], sender in ((10, "a"), (10.2, "b"), (10.3, "a"), (12, "b")):
        order = {"do": "pass", "id": str(clock[0]), "sender": sender, "stamp": follower.stamp}
        with suppress(InputError):
            asyncio.run(orders.take(json.dumps(order).encode()))
        counts.append(len(follower.referee.journal.moves))
    assert counts == [1, 1, 2, 3]


def test_bad_messages_are_refused_and_the_game_goes_on(served):
    order, frame = served.url("remote", "order"), served.url("camera", "frame")
    for body in (b"", b"\xff", b"[]", b"{}", b'{"id": 1}', b"[" * 9000, rb'{"id": "1", "text": "\ud800"}'):
        assert served.ask(order, body)[0] == 400
    assert served.ask(order, b" " * 20_000) == (413, "This is over the limit of 16 kB.")
    assert served.order("play", slots=["Z"]) == (422, "“Z” is not a card or a sign")
    assert served.order("count", seat=7) == (422, "There is no such seat")
    assert served.order("start", players=[{"name": "A"}, {"name": "A"}])[0] == 422
    assert served.ask(frame, b"no picture")[0] == served.ask(frame, PICTURES[0].read_bytes()[:3000])[0] == 422
    vast = io.BytesIO()
    Image.new("1", (9000, 9000)).save(vast, "PNG")
    assert served.ask(frame, vast.getvalue()) == (422, "The picture is over the limit of 17 megapixels")
    assert served.ask(frame, bytes(8 * 2**20 + 1)) == (413, "This is over the limit of 8 MB.")
    assert 429 in [served.ask(frame, b"")[0] for _ in range(120)]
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
def test_any_order_is_done_or_refused_with_a_reason_and_the_record_still_replays(game, messages):
    store, hub = Store(None), Hub()
    follower = Follower(Referee(Journal.begin(store, make_setup(game, players="ABC"))))
    hub.live = type("AtOnce", (), {"do": lambda _self, action: action(Feed(follower))})()
    for number, (verb, values) in enumerate(messages):
        order = {"do": verb, "id": str(number), "stamp": "" if verb == "start" else follower.stamp} | values
        with suppress(InputError):
            asyncio.run(Orders(hub, lambda begin: begin(Store(None))).take(json.dumps(order).encode()))
    assert Journal.resume(store).lines == follower.referee.journal.lines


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
    assert served.order("save_minute", stamp="stale") == DONE
    told = served.state(until=lambda game: "is saved" in game["saved"])["saved"]
    [folder] = (served.home / "minutes").iterdir()
    assert str(folder) in told
    assert not {"saved", "camera_keys"} & {*served.state("spectator"), *served.state("camera")}


def test_photos_are_plays_less_the_cards_that_are_on_the_field(served):
    photo = served.url("camera", "photo")
    assert served.ask(photo, PICTURES[0].read_bytes()) == DONE
    assert served.ask(photo + "&lang=ja", PICTURES[0].read_bytes()) == (422, "写真に新しい手が見つかりません")
    assert log(served, 1) == ["1. <b>葵  6121: prime"]


def test_a_restart_keeps_the_certificate_and_the_game_but_not_the_keys(tmp_path):
    with serving(tmp_path) as first:
        assert first.order("play", slots=["A", "3"]) == DONE
    certificate = (tmp_path / "link.pem").read_bytes()
    with serving(tmp_path, "--resume") as second:
        assert second.state()["status"] == "2 cards, larger than 13"
        assert second.urls["remote"][-20:] != first.urls["remote"][-20:]
    assert (tmp_path / "link.pem").read_bytes() == certificate
    assert os.name != "posix" or (tmp_path / "link.pem").stat().st_mode & 0o077 == 0
    (tmp_path / "link.pem").write_bytes(certificate[:-200])
    tls_context(tmp_path, ["127.0.0.1"])
    assert len((tmp_path / "link.pem").read_bytes()) > len(certificate) - 50


def test_a_port_that_is_taken_is_named_and_no_game_is_stored(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        options = "--host", "127.0.0.1", "--port", str(taken.getsockname()[1]), "--json"
        done = subprocess.run(
            [sys.executable, "-m", "companion_app", "serve", *options], capture_output=True, timeout=60
        )
    assert (done.returncode, json.loads(done.stdout)["error"][:26]) == (2, "cannot listen on 127.0.0.1")
    assert not (tmp_path / "home/games.sqlite").exists()


def test_a_page_that_takes_nothing_holds_up_no_other_and_is_dropped(monkeypatch):
    monkeypatch.setattr(broadcast, "_STALLED_SECONDS", 0.2)

    class Page:
        def __init__(self, seconds):
            self.seconds, self.taken = seconds, []

        async def write(self, message):
            await asyncio.sleep(self.seconds)
            self.taken.append(message)

    async def run():
        sender, stalled, quick = broadcast.Broadcast(Hub()), Page(60), Page(0)
        feeds = [asyncio.create_task(sender._feed(page, "spectator")) for page in (stalled, quick)]
        with pytest.raises(TimeoutError):
            await feeds[0]
        return stalled.taken, quick.taken

    assert asyncio.run(run()) == ([], [b"retry: 1000\ndata: null\n\n"])
