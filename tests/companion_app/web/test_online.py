"""The online game's API, on a real server."""

import json
import multiprocessing
import re
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import IncompleteRead
from itertools import permutations
from pathlib import Path
from random import Random

import pytest
from typer.testing import CliRunner

from benchmarks.online import hosting
from companion_app.cli.main import app
from companion_app.web.online import streams
from companion_app.web.online.api import choices
from companion_app.web.online.server import Server
from daifugo import prime, read_record, replay
from tests.online import Client, sit_down

BOT = Path(__file__).parents[3] / "examples" / "bot.py"
PROXY = "https://cards.example.org"
DEALS = Random()


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with closing(Server(tmp_path_factory.mktemp("online"), "127.0.0.1", 0, pace=0, proxy=PROXY, rng=DEALS)) as one:
        yield one


@pytest.fixture
def url(server):
    DEALS.seed(0)
    return server.url


def cards_in(answer):
    return set(re.findall(r"\b[2-9ATJQK][SHDC]\b", json.dumps(answer)))


def a_play(hand, verdict):
    rows = (" ".join(row) for count in (2, 3, 4, 1) for row in permutations(sorted(set(hand) - {"X"}), count))
    return next(
        row for row in rows if (ruling := prime.judge(prime.parse_play(row))).verdict == verdict and not ruling.effects
    )


def do_something(player, view, rng):
    """What a careless person might, from the view alone. The answer is a ruling."""
    hand, ask = view["hand"], view["ask"]
    if "give" in view["can"]:
        return player.do("give", cards=rng.sample(hand, min(len(hand), ask["most"])))
    if "bomb" in view["can"]:
        return player.do("bomb", ranks=["5"])
    cards = rng.sample(hand, min(len(hand), len(view["field"]) or 1))
    ruling = player.do("play", play=" ".join(cards))
    return player.do("pass") if ruling["verdict"] in ("unplayable", "incomplete") else ruling


def test_the_lobby_has_nine_prime_rooms_and_speaks_the_callers_language(url):
    guest = Client(url)
    rooms = guest.ok("GET", "/rooms")
    assert [room["id"] for room in rooms if room["game"] == "prime"] == list("123456789")
    assert len({room["description"] for room in rooms}) == 8
    assert re.fullmatch(r"Guest \d{4}", guest.name)
    assert guest.ok("GET", "/rooms?lang=ja")[0]["title"] == "部屋1"
    guest.headers["Accept-Language"] = "ja-JP,ja;q=0.9"
    assert guest.refused("start") == (409, "先に入室してください")


def test_a_name_can_be_seen_and_does_not_look_joined(url):
    for name in ("\u200b", "\u3164", "\u2800 \ufe0f", "**"):
        assert re.fullmatch(r"Guest \d{4}", Client(url, name).name)
    assert {Client(url, name).name for name in ("*Aoi", "\u200b* *Aoi", "\uff0aAoi")} == {"Aoi"}
    for name in ("A*", "👩\u200d💻", "★葵"):
        assert Client(url, name).name == name


def test_a_room_is_listed_as_the_callers_for_as_long_as_it_keeps_their_seat(url):
    players = sit_down(url, title="Kept")
    host, guest = sorted(players, key=lambda player: player.name)

    def is_listed():
        return [host.room in json.dumps(guest.ok("GET", path)) for path in ("/me", "/rooms")]

    guest.do("leave")
    assert is_listed() == [True, True]
    host.do("leave")
    assert is_listed() == [False, False]


def test_a_table_from_entering_to_the_first_plays(url):
    aoi, ben, guest = (Client(url, name, "2") for name in ("Aoi", "Ben", "Guest"))
    assert (aoi.refused("join")[0], aoi.do("enter")["can"]) == (409, ["leave", "join", "cpu", "chat"])
    aoi.do("join")
    assert aoi.refused("start") == (409, "A game needs at least two players")
    for order, person in [("enter", guest), ("enter", ben), ("enter", ben), ("join", ben), ("join", ben)]:
        view = person.do(order)
    assert [(one["name"], one["joined"]) for one in view["members"]] == [("Aoi", True), ("Ben", True), ("Guest", False)]
    assert (guest.refused("start")[0], aoi.refused("pass")[0]) == (409, 409)
    first, second = (aoi, ben) if ben.do("start")["turn"] == 0 else (ben, aoi)
    assert aoi.refused("start") == (409, "A game is being played")
    view, watched = first.get(), guest.get()
    assert (view["counts"], view["pile"], view["field"], view["value"], len(view["hand"])) == (
        [11, 11],
        32,
        [],
        None,
        11,
    )
    assert (watched["playing"], watched["seat"], watched["hand"], cards_in(watched)) == (True, None, None, set())
    assert {one.refused(order)[0] for one in (second, guest) for order in ("pass", "draw")} == {409}
    assert first.refused("hint") == (409, "This room allows no hints")

    not_held = first.do("play", play=next(card for card in second.get()["hand"] if card != "X"))
    assert (not_held["verdict"], not_held["reason"], first.get()["version"]) == (
        "unplayable",
        "not_in_hand",
        view["version"],
    )
    (drawn,) = first.do("draw")["drawn"]
    assert first.refused("draw") == (409, "Only one card may be drawn in a turn")
    assert sorted(first.get()["hand"]) == sorted([*view["hand"], drawn])
    foul = first.do("play", play=a_play(view["hand"], "foul"))
    assert (foul["verdict"], foul["penalty"], len(foul["drawn"]), guest.get()["pile"]) == ("foul", 2, 2, 29)
    assert guest.get(f"/log/{guest.get()['last']['id']}/factors")["text"] == f"= {prime.factorise(int(foul['value']))}"
    play = a_play(second.get()["hand"], "valid")
    value, view = second.do("play", play=play)["value"], guest.get()
    assert (view["field"], view["value"], view["owner"]) == (play.split(), value, second.get()["seat"])
    texts = [entry["text"] for entry in view["log"][-2:]]
    assert texts == [f"{second.name} played {value}: prime.", f"It is {first.name}’s turn."]
    too_few = first.do("play", play=first.get()["hand"][0])
    assert too_few["text"] == "That cannot be done: it needs as many cards as the field has."
    assert guest.ask("GET", "/rooms/2/games/1")[0] == guest.ask("GET", "/rooms/2/games/1/review")[0] == 404


@pytest.mark.parametrize(
    ("path", "body", "status", "cause"),
    [
        ("/login", b"{", 400, "JSON object"),
        ("/login", b"[" * 9000, 400, "JSON object"),
        ("/login", b'{"name": "\xff"}', 400, "JSON object"),
        ("/login", b'{"name": "\\ud800"}', 400, "name"),
        ("/login", {"name": 7}, 400, "name"),
        ("/login", {"name": "あ" * 41}, 400, "40 characters"),
        ("/login", b" " * 20_000, 413, "16 kB"),
        ("/rooms/99/enter", {}, 404, "no such room"),
        ("/rooms/3/shout", {}, 404, "no such request"),
        ("/rooms/3/pass", [], 400, "JSON object"),
        ("/rooms/3/play", {}, 400, "lacks “play”"),
        ("/rooms/3/play", {"play": None}, 400, "“play”"),
        ("/rooms/3/play", {"play": "3"}, 409, "No game"),
        ("/rooms/3/chat", {"text": "あ" * 501}, 400, "500 characters"),
        ("/rooms/3/chat", {"text": " \n"}, 400, "1 to 500"),
        ("/rooms/3/chat", {"text": "\u200b \u3164"}, 400, "1 to 500"),
        ("/rooms/3/cpu", {"level": None}, 400, "level"),
        ("/rooms/3/cpu", {"level": 5}, 400, "from 1 to 4"),
        ("/rooms/3/cpu", {"level": True}, 400, "level"),
        ("/rooms/3/dismiss", {"id": "nobody"}, 409, "no such computer"),
        ("/rooms/3/rules", {}, 409, "host"),
        ("/rooms", {"game": "poker"}, 400, "poker"),
        ("/rooms", {"preset": "house"}, 400, "no preset"),
        ("/rooms", {"turn_seconds": 0}, 400, "from 10 to 600"),
        ("/rooms", {"hand_size": 10**30}, 400, "from 1 to 26"),
        ("/rooms", {"colour": "red"}, 400, "colour"),
        ("/rooms", {"losing_hand": 11}, 400, "11 cards loses"),
        ("/rooms", {"removed": "22222"}, 400, "removed"),
        ("/rooms", {"game": "classic", "switches": ["nope"]}, 400, "nope"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_a_refusal_names_its_cause(url, path, body, status, cause):
    guest = Client(url, room="3")
    guest.do("enter")
    answer = guest.ask("POST", path, body)
    assert (answer[0], cause in answer[1]["error"]) == (status, True), answer


@pytest.mark.parametrize("token", ["", "wrong", "\xff"])
def test_everything_but_logging_in_needs_a_token(url, token):
    stranger = Client(url, token=token)
    requests = [("GET", "/rooms"), ("GET", "/rooms/1"), ("GET", "/rooms/1/events"), ("POST", "/rooms/1/enter")]
    assert {(status, "error" in answer) for status, answer in (stranger.ask(*one) for one in requests)} == {(401, True)}


def test_plays_that_are_no_cards_or_are_enormous_change_nothing(url):
    player, _other = sit_down(url, deck="double", hand_size=26)
    before = player.get()
    assert [player.refused("play", play=text)[0] for text in ("", "<b>", "2" * 109, "2^" * 2000, "10" * 9)] == [400] * 5
    assert player.do("play", play="4=" + "^".join(["K"] * 100))["reason"] == "not_in_hand"
    assert (player.refused("give", cards=[])[0], player.get()["version"]) == (409, before["version"])
    first, *rest = [card[0] for card in before["hand"] if card[0] not in "AX"]
    assert player.do("play", play=f"{first}={'^'.join(rest)}")["verdict"] == "foul"


def test_floods_are_refused_by_their_limit_and_trouble_nobody_else(url):
    player, other = sit_down(url, title="Flood")
    statuses = [player.ask("POST", f"/rooms/{player.room}/chat", {"text": "hi"})[0] for _line in range(30)]
    assert (set(statuses), player.refused("chat", text="hi")) == (
        {200},
        (429, "The limit is 30 lines of chat a minute"),
    )
    assert (other.do("chat", text="hi")["log"][-1]["name"], player.do("pass")["verdict"]) == (other.name, "pass")
    logins = [player.ask("POST", "/login", {}) for _login in range(200)]
    assert [status for status, _answer in logins] == [200] * 199 + [429]
    player.headers["X-Forwarded-For"] = "made-up, " + player.headers["X-Forwarded-For"]
    assert "200 times" in player.ask("POST", "/login", {})[1]["error"]
    assert other.ask("POST", "/login", {})[0] == 200


def test_two_tabs_that_tap_at_once_or_late_make_one_move(url):
    player, other = sit_down(url, title="Tabs")
    stamp, path = player.get()["stamp"], f"/rooms/{player.room}/pass"
    player.do("draw", stamp=stamp)
    with ThreadPoolExecutor(4) as tabs:
        statuses = tabs.map(lambda _tab: player.ask("POST", path, {"stamp": stamp})[0], range(4))
    assert sorted(statuses) == [200, 409, 409, 409]
    other.do("pass")
    assert player.refused("pass", stamp=stamp) == (409, "The game has just moved on, so this was not done")


def test_a_private_room_is_found_by_its_link_and_ruled_by_its_host(url):
    host, friend = Client(url, "Host"), Client(url, "Friend")
    view = host.ok("POST", "/rooms", {"game": "classic", "switches": ["runs", "seven_pass"], "title": "<b>Ours"})
    host.room = friend.room = view["id"]
    assert (view["title"], view["rules"]["switches"], view["host"]) == ("<b>Ours", ["runs", "seven_pass"], view["you"])
    assert host.do("rules", **view["rules"])["version"] == view["version"]
    assert [view["id"] in json.dumps(one.ok("GET", "/rooms")) for one in (host, friend)] == [True, False]
    assert host.get("/link")["url"] == f"{PROXY}/room/{view['id']}"
    friend.do("enter")
    assert (friend.ok("GET", "/me")["rooms"], friend.refused("rules")[0]) == ([view["id"]], 409)
    offer = host.ok("GET", "/choices")
    for game in offer["games"]:
        for preset in game["presets"]:
            rules = host.do("rules", game=game["id"], preset=preset["id"])["rules"]
            values = {key: value for key, value in preset.items() if key in rules and key != "title"}
            assert (rules["preset"], rules | values) == (preset["id"], rules)
    for _seat in range(6):
        members = friend.do("cpu", level=2)["members"]
    assert host.refused("join") == host.refused("cpu", level=1) == (409, "All 6 seats are taken")
    assert host.refused("dismiss", id=members[-1]["id"])[0] == 409
    assert len(host.do("dismiss", id=members[0]["id"])["members"]) == 7


@pytest.mark.parametrize(
    "rules",
    [
        {"hand_size": 3, "preset": "basic"},
        {"game": "classic", "switches": ["seven_pass", "ten_discard", "queen_bomber"]},
    ],
    ids=["prime", "classic"],
)
def test_no_answer_or_event_names_a_card_that_its_reader_has_not_seen(url, rules):
    players = sit_down(url, 3, **rules)
    guest, rng = Client(url, room=players[0].room), Random(0)
    seats, laid = {player.get()["seat"]: player for player in players}, set()
    held = {person: set() for person in [*players, guest]}
    events = {person: person.events() for person in held}
    for _move in range(25):
        for person, stream in events.items():
            view = next(iter(stream))
            laid |= cards_in(view["last"]) | cards_in(view["field"])
            held[person] |= set(view["hand"] or ())
            assert cards_in(view) <= held[person] | laid
            assert person.token not in json.dumps(view)
        if not view["playing"]:
            break
        mover = seats[view["turn"]]
        ruling = do_something(mover, own := mover.get(), rng)
        assert cards_in(ruling) <= set(mover.get()["hand"])
        assert cards_in(guest.get()["last"]) <= laid | set(own["hand"])
    for stream in events.values():
        stream.close()


def test_names_and_chat_stay_text_all_the_way_into_the_record(url):
    names = ["<img src=x>'); --", "A:(KKK)\nB:%"]
    players = [Client(url, name) for name in names]
    room = players[0].ok("POST", "/rooms", {"hand_size": 1, "deck": "odd", "preset": "official"})["id"]
    for player in players:
        player.room = room
        player.do("enter")
        player.do("join")
    assert players[0].do("chat", text="{name} [b]\u202e</script>")["log"][-1]["text"] == "{name} [b]</script>"
    view = players[0].do("start")
    while view["playing"]:
        players[view["turn"]].do("pass")
        view = players[0].get()
    game = players[0].get("/games/1")
    result = replay(read_record(game["record"]))
    assert (result.fault, result.game.players) == (None, (names[0], "A:(KKK) B:%"))
    published = replay(read_record(game["sufu"])).game
    passes = [line for line in game["sufu"].splitlines() if line in ("A:%", "B:%")]
    assert (list(result.game.ranking), len(passes)) == (view["ranking"], 6)
    assert (published.players, published.ranking) == (result.game.players, result.game.ranking)
    assert game["sufu"].startswith("# date: ")


def fall_behind(stream, players):
    """Nine megabytes of views, which is more than the sockets between can hold."""
    stream.connection.sock.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2**16)
    for player in players * 30:
        player.do("chat", text="🃏" * 500)


def test_a_slow_reader_holds_nobody_up_and_then_gets_the_newest_view(url):
    players = sit_down(url, 3, title="Slow")
    with closing(players[0].events()) as slow:
        fall_behind(slow, players)
        for player in players * 2:
            player.do("pass")
        newest, count = players[1].get()["version"], 0
        for view in slow:
            count += 1
            if view["version"] == newest:
                break
    assert count < 96


def test_a_reader_that_takes_nothing_is_dropped(url, monkeypatch):
    monkeypatch.setattr(streams, "_STALLED_SECONDS", 0)
    players = sit_down(url, 3, title="Stalled")
    with closing(players[0].events()) as stalled:
        fall_behind(stalled, players)
        with pytest.raises((IncompleteRead, ConnectionError)):
            stalled.response.read()


def test_streams_left_by_a_sleeping_phone_make_way_and_a_quiet_one_is_kept_alive(url, monkeypatch):
    monkeypatch.setattr(streams, "_QUIET_SECONDS", 0.05)
    phone = Client(url, room="4")
    oldest, *others = [phone.events() for _waking in range(9)]
    assert len(list(oldest)) == 1
    assert b": alive\n" in others[-1].response
    for stream in (oldest, *others):
        stream.close()


def test_a_game_whose_players_all_fall_silent_is_called_off(url, monkeypatch):
    monkeypatch.setattr(choices, "_TURN_SECONDS", range(601))
    monkeypatch.setattr(choices, "with_field_values", lambda form, _body: form)  # the rules refuse no time at all
    host = Client(url)
    host.room = host.ok("POST", "/rooms", {"turn_seconds": 0})["id"]
    host.do("join")
    other = Client(url, room=host.room)
    monkeypatch.setattr("companion_app.rooms.room.AWAY_SECONDS", 0)
    for order in ("enter", "join", "start"):
        other.do(order)
    view = host.wait_for(lambda view: not view["playing"])
    assert (view["members"], view["ranking"], view["log"][-1]["kind"]) == ([], None, "called_off")
    assert f"Time ran out. {other.name} passed." in [entry["text"] for entry in view["log"]]


def test_a_computer_stands_in_for_someone_who_leaves_even_if_its_process_was_killed(url):
    player, other = sit_down(url, 2, game="classic")
    seat = player.get()["seat"]
    for _time in range(2):
        player.do("leave")
        view = other.wait_for(lambda view: view["turn"] != seat)
        assert (view["players"][seat]["left"], player.do("enter")["seat"]) == (True, seat)
        other.do("pass")
        for worker in multiprocessing.active_children():
            worker.kill()


@pytest.mark.parametrize("game", ["prime", "classic"])
def test_one_person_plays_a_whole_game_on_hints_and_reviews_it(url, game):
    player = Client(url, "Aoi")
    player.room = player.ok("POST", "/rooms", {"game": game, "hints": True, "hand_size": 5})["id"]
    player.do("cpu", level=2)
    player.do("join")
    player.do("start")
    while (view := player.wait_for(lambda view: "hint" in view["can"] or not view["playing"]))["playing"]:
        if hints := player.do("hint")["hints"]:
            assert cards_in(hints[0]["line"][0]["parts"]) <= set(view["hand"])
            assert player.do("play", play=hints[0]["line"][0]["play"])["verdict"] == "valid"
        else:
            player.do("draw" if "draw" in view["can"] else "pass")
    ended, review = player.get("/games/1"), player.get("/games/1/review")
    assert list(replay(read_record(ended["record"])).game.ranking) == ended["ranking"] == view["ranking"]
    assert "hint" in [entry["kind"] for entry in view["log"]]
    assert all(note["text"] and ended["steps"][note["step"]]["seat"] == note["seat"] for note in review["notes"])


def test_the_example_bot_plays_a_game(url):
    guest = Client(url)
    guest.room = guest.ok("POST", "/rooms", {"deck": "odd", "hand_size": 5})["id"]
    with subprocess.Popen([sys.executable, BOT, url, guest.room]) as bot:
        guest.wait_for(lambda view: any(member["joined"] for member in view["members"]))
        guest.do("join")
        guest.do("start")
        while (view := guest.wait_for(lambda view: "pass" in view["can"] or not view["playing"]))["playing"]:
            guest.do("pass")
    assert (bot.returncode, view["players"][view["ranking"][0]]["name"]) == (0, "Bot")


def test_a_killed_server_comes_back_with_the_same_seats_and_hands(tmp_path):
    def views():
        return [player.get() | {"seconds_left": None} for player in players]

    with hosting(tmp_path, "--pace", "0") as (url, process):
        players = sit_down(url, 3)
        players[0].do("draw")
        players[0].do("play", play=a_play(players[0].get()["hand"], "foul"))
        players[1].get(f"/log/{players[1].get()['last']['id']}/factors")  # which starts a worker
        players[1].do("play", play=a_play(players[1].get()["hand"], "valid"))
        players[2].do("draw")
        before = views()
        process.kill()
        printed = process.communicate(timeout=60)[0].decode()  # it ends only when every worker has ended too
    stored = b"".join(path.read_bytes() for path in tmp_path.iterdir())
    assert not cards_in(printed)
    assert not any(player.token.encode() in stored for player in players)
    with closing(Server(tmp_path, "127.0.0.1", 0)) as server:
        for player in players:
            player.connect(server.url)
        assert views() == before
        assert (players[2].refused("draw")[0], players[2].do("pass")["verdict"]) == (409, "pass")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--pace", "nan"], "from 0 to 60"),
        (["--proxy", "cards"], "not an address"),
        (["--port", "taken"], "cannot listen"),
    ],
)
def test_the_command_says_why_it_cannot_start(url, options, cause, monkeypatch):
    monkeypatch.setattr("signal.signal", lambda *_handler: None)
    result = CliRunner().invoke(app, ["online", "--json", *(url.split(":")[2] if o == "taken" else o for o in options)])
    assert (result.exit_code, cause in json.loads(result.stdout)["error"]) == (2, True)
