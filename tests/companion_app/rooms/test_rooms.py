"""Rooms and the lobby, with no server."""

import json
import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion_app.rooms import changes, lobby, people
from companion_app.rooms.actions import read_action
from companion_app.rooms.errors import NotFoundError, NotNowError, TooMuchError
from companion_app.rooms.lobby import Lobby
from companion_app.rooms.match import Match
from companion_app.rooms.people import People
from companion_app.rooms.retelling import retell
from companion_app.rooms.room import Room
from companion_app.rooms.terms import PUBLIC_ROOMS
from companion_app.rooms.thinking import hints, review_game
from companion_app.storage.folders import StorageError
from companion_app.storage.online import OnlineStore
from companion_app.storage.online_schemas import Entry, Person, Terms
from companion_app.web.online.api.answers import hints_json, review_json
from companion_app.web.online.api.views import Views
from daifugo import Pass, classic, prime, read_record, replay
from daifugo.classic.legal import legal_plays
from daifugo.dealt import Bomb, Draw, Give
from daifugo.variants import VARIANTS

SAMPLES = Path(__file__).parents[1] / "samples"
OFFICIAL = Terms("prime", "official", {"hand_size": 17})
EVERY_SWITCH = Terms("classic", "house", {"switches": sorted(classic.SWITCHES)})


def seated(room, names="AB", seed=0):
    for name in names:
        room = changes.enter(room, Person(name, name))
        room = changes.join(room, room.member(name))
    return changes.start(room, room.members[0], Random(seed))


def any_action(game, rng):
    """One that is often taken."""
    hand, ask = game.hands[game.waiting], game.ask
    if ask and ask.topic == "bomb":
        return Bomb("".join(rng.sample("3579K", ask.most)))
    if ask:
        return Pass() if ask.topic == "stop" else Give(tuple(rng.sample(hand, min(len(hand), ask.most))))
    if isinstance(game.state, classic.Game):
        return rng.choice([one.play for one in legal_plays(game.state, hand)] or [Pass()])
    count = len(game.table[-1]) if game.table else rng.randint(1, 3)
    cards = tuple(rng.sample(hand, min(count, len(hand))))
    play = prime.Play(cards, jokers=tuple(rng.randint(1, 13) for card in cards if card.is_joker and len(cards) > 1))
    return rng.choice([play, play, play, Draw(), Pass()])


def play_on(room, rng, moves=10_000):
    while room.playing and moves:
        room, moves = changes.act(room, any_action(room.match.game, rng))[1], moves - 1
    return room


@pytest.fixture
def store(tmp_path):
    with closing(OnlineStore(tmp_path)) as opened:
        yield opened


@pytest.mark.parametrize(
    ("key", "players", "counts", "pile", "ranks"),
    [
        ("1", 2, 11, 32, "A23456789TJQKX"),
        ("5", 6, 7, 12, "A23456789TJQKX"),
        ("6", 3, 11, 9, "A23456789TJQKX"),
        ("7", 5, 7, 5, "A23456789TJQKX"),
        ("8", 2, 11, 8, "A3579JKX"),
        ("8", 6, 4, 6, "A3579JKX"),
        ("9", 6, 11, 42, "A23456789TJQKX"),
    ],
)
def test_each_room_deals_its_deck_to_any_table(key, players, counts, pile, ranks):
    game = seated(Room(key, PUBLIC_ROOMS[key]), "ABCDEF"[:players]).match.game
    assert ({len(hand) for hand in game.hands}, len(game.pile)) == ({counts}, pile)
    assert {card.rank for cards in (*game.hands, game.pile) for card in cards} == set(ranks)


@settings(max_examples=25)
@given(st.sampled_from([PUBLIC_ROOMS["1"], OFFICIAL, EVERY_SWITCH]), st.integers(0, 10**6), st.integers(0, 14))
def test_no_view_depends_on_cards_that_its_reader_has_not_seen(terms, seed, moves):
    """The same moves are made in two games, which differ in where the unseen cards lie."""
    rng, start = Random(seed), seated(Room("1", terms), "ABC", seed)
    end = play_on(start, rng, moves).match
    seen = {card for move in end.game.view(0).moves for card in move.cards} | set(start.match.game.hands[0])
    for move in end.game.moves:
        seen |= set(getattr(move.action, "all_cards", getattr(move.action, "naturals", ())))
        seen |= {card for card in end.game.state.rules.deck if card.rank in getattr(move.action, "ranks", "")}
    hidden = [str(card) for card in end.game.state.rules.deck if card not in seen and not card.is_joker]
    swap = dict(zip(hidden, rng.sample(hidden, len(hidden)), strict=True))

    def swapped(text):
        return " ".join(swap.get(word, word) for word in text.split())

    def views(deal, actions):
        room = replace(start, match=Match.replay(deal))
        for action in [None, *actions]:
            if action:
                ruling, room = changes.act(room, read_action(*action.partition(" ")[::2], VARIANTS[terms.game]))
                assert ruling.accepted
            yield [Views().write(room, reader, None) for reader in ("A", "a spectator")]

    deal = start.match.stored
    other = replace(deal, hands=tuple(map(swapped, deal.hands)), pile=swapped(deal.pile))
    assert list(views(deal, end.stored.actions)) == list(views(other, map(swapped, end.stored.actions)))


def test_a_time_bank_is_charged_when_a_turn_ends_and_is_stored_with_the_game():
    room = seated(Room("1", Terms("prime", "sapporo-light", {}, 10)))
    first = room.turn
    room = changes.act(room, Draw(), 70)[1]
    assert room.seconds == 60 + 180 + 10
    room = changes.time_out(changes.act(room, Pass(), 100)[1])
    assert (room.turn, room.seconds) == (first, 140 + 10)
    assert Match.replay(room.match.stored).banks[1 - first] == 0


def test_a_draw_that_loses_begins_the_next_players_turn():
    room = seated(Room("1", Terms("prime", "online", {"losing_hand": 12})), "ABC")
    after = changes.act(room, Draw())[1]
    assert (after.turn, after.log[-1].kind, after.stamp != room.stamp) == ((room.turn + 1) % 3, "turn", True)


@pytest.mark.parametrize("terms", [PUBLIC_ROOMS["9"], OFFICIAL, EVERY_SWITCH])
def test_a_stored_game_replays_to_the_very_same_cards(terms):
    room = play_on(seated(Room("1", terms), "ABC"), Random(1), 120)
    again = Match.replay(room.match.stored).game
    assert (again.hands, again.moves, again.state) == (
        room.match.game.hands,
        room.match.game.moves,
        room.match.game.state,
    )


def test_a_classic_series_has_titles_and_an_exchange_until_its_players_change():
    room = play_on(seated(Room("10", EVERY_SWITCH), "ABCD"), Random(2))
    best, second, third, worst = room.match.game.ranking
    assert [room.series.titles[seat] for seat in (best, worst)] == ["daifugo", "daihinmin"]
    assert [room.series.points[seat] for seat in (best, second, third, worst)] == [3, 2, 1, 0]
    room = changes.start(room, room.members[0], Random(3))
    views = [json.loads(Views().write(room, name, None)) for name in "ABCD"]
    assert (views[best]["ask"]["least"], views[best]["turn"]) == (2, best)
    assert views[best]["got"] == views[worst]["gave"] != []
    assert not set(views[best]["got"]) & set(json.dumps(views[second]).split('"')) - {"X"}
    assert {"give"} == set(views[best]["can"]) & {"give", "play", "pass", "draw", "hint"}
    room = play_on(room, Random(4))
    story = retell(room.match.stored)
    assert set(story.steps[0].cards) <= set(story.steps[0].hands[worst]) & set(story.steps[1].hands[best])
    assert replay(read_record(story.record)).game.ranking == story.ranking
    assert (room.series.games, sum(room.series.points)) == (2, 12)
    room = changes.start(changes.watch(room, room.member("D")), room.members[0], Random(5))
    assert (room.series.games, room.match.game.ask) == (0, None)


def test_hints_and_the_review_tell_of_a_sure_win_in_the_hands_own_cards():
    room = seated(Room("6", PUBLIC_ROOMS["1"]))
    deal = replace(room.match.stored, hands=("5H 7D KC", "2S 4S"), pile="", leader=0)
    room = replace(room, match=Match.replay(deal))
    best = hints_json(hints(room.match.game.view(0)))["hints"][0]
    assert (best["text"], best["line"][0]["play"]) == ("57 → 13 wins, whatever the others hold.", "5H 7D")
    for play in ("7", "pass", "5", "pass", "K"):
        room = changes.act(room, Pass() if play == "pass" else prime.parse_play(play))[1]
    note = review_json(review_game(room.match.stored))["notes"][0]
    assert (note["step"], note["seat"], note["text"]) == (0, 0, "Missed a finish: 57 → 13.")


def test_a_player_who_walks_away_is_hurried_and_then_stood_in_for():
    room = seated(Room("1", PUBLIC_ROOMS["1"]))
    gone, hand, waits = room.on_turn, room.match.game.hands[room.turn], []
    while room.member(gone.id):
        waits.append(room.seconds)
        room = changes.time_out(room)
        room = room if room.computer else changes.act(room, Pass())[1]
    assert (waits, room.computer, room.seconds) == ([60, 60, *[5] * 8], 1, None)
    room = changes.enter(room, Person(gone.id, gone.name))
    assert (room.computer, room.seconds, room.match.game.hands[room.turn]) == (None, 60, hand)


def test_someone_alone_with_a_computer_is_never_hurried():
    room = seated(changes.seat_computer(Room("1", PUBLIC_ROOMS["1"]), 1), "A")
    for _turn in range(8):
        room = changes.act(room, Pass())[1] if room.computer else changes.time_out(room)
    room = changes.act(room, Pass())[1] if room.computer else room
    assert room.seconds == 60
    watched = changes.enter(room, Person("B", "B"))
    assert (watched.seconds, changes.come_back(watched, "A").seconds) == (5, 60)
    assert (changes.leave(room, "A").members, changes.leave(room, "A").playing) == ((), False)


def test_a_game_that_never_ends_is_called_off(monkeypatch):
    monkeypatch.setattr(changes, "MOST_MOVES", 4)
    room = seated(Room("1", PUBLIC_ROOMS["1"]))
    for _turn in range(2):
        room = changes.act(changes.time_out(room), Pass())[1]
    assert [entry.kind for entry in room.log[-2:]] == ["called_off", "watch"]  # whoever is away is not dealt in again
    assert (room.playing, len(room.joined)) == (False, 1)


def test_the_first_turn_has_the_time_to_study_the_deal():
    room = seated(Room("1", Terms("prime", "tournament", {}, turn_seconds=30)))
    drawn = changes.act(room, Draw())[1]
    assert (room.seconds, drawn.seconds, changes.act(drawn, Pass())[1].seconds) == (90, 90, 30)


def test_names_differ_within_a_room_and_a_seat_keeps_its_name():
    room = seated(Room("1", PUBLIC_ROOMS["1"]), ["あ" * 40, "Ben"])
    room = changes.leave(room, "Ben")
    for person in (Person("2", "あ" * 40), Person("3", "ben"), Person("Ben", "Ben")):
        room = changes.enter(room, person)
    assert [member.name for member in room.members] == ["あ" * 40, "あ" * 36 + " (2)", "ben (2)", "Ben"]


def test_a_full_room_still_takes_back_a_player():
    room = changes.leave(seated(Room("1", PUBLIC_ROOMS["1"])), "B")
    for number in range(49):
        room = changes.enter(room, Person(str(number), "Guest"))
    with pytest.raises(NotNowError, match="50 people"):
        room.check("another", "enter")
    assert "enter" in room.orders_for("B")


def test_quiet_spectators_and_empty_private_rooms_are_tidied_away(store):
    now = [0]
    rooms = Lobby(store, lambda: now[0])
    private = rooms.open_room(Person("H", "H"), PUBLIC_ROOMS["1"]).id
    rooms.commit(changes.enter(changes.enter(seated(rooms.room("1")), Person("C", "C")), Person("D", "D")))
    rooms.tidy()
    now[0] += 300
    rooms.see(rooms.room("1"), "D")
    rooms.tidy()
    assert ([one.name for one in rooms.room("1").members], rooms.room(private).members) == (["A", "B", "D"], ())
    now[0] += 7 * 24 * 3600
    rooms.tidy()
    assert private not in rooms.rooms | Lobby(store).rooms


def test_a_new_private_room_takes_the_place_of_an_empty_one_only(store, monkeypatch):
    monkeypatch.setattr(lobby, "MOST_PRIVATE_ROOMS", 1)
    rooms, host = Lobby(store), Person("H", "H")
    first = rooms.open_room(host, PUBLIC_ROOMS["1"])
    with pytest.raises(TooMuchError, match="1 private rooms"):
        rooms.open_room(host, PUBLIC_ROOMS["1"])
    rooms.commit(changes.leave(first, "H"))
    rooms.open_room(host, PUBLIC_ROOMS["1"])
    with pytest.raises(NotFoundError):
        rooms.room(first.id)


def test_the_login_that_has_been_unused_for_longest_is_forgotten(store, monkeypatch):
    monkeypatch.setattr(people, "MOST_LOGINS", 2)
    known = People(store)
    first, second = known.log_in("A"), known.log_in("B")
    known.find(first)
    third = known.log_in("C")
    for logins in (known, People(store)):
        assert [getattr(logins.find(token), "name", None) for token in (first, second, third)] == ["A", None, "C"]


def test_a_change_that_cannot_be_saved_is_not_made(store):
    rooms = Lobby(store)
    room = rooms.commit(seated(rooms.room("1")))
    rooms.on_change = pytest.fail
    store._connection.execute("PRAGMA max_page_count = 1")
    with pytest.raises(StorageError, match="disk is full"):
        rooms.commit(changes.note(changes.act(room, Pass())[1], Entry("chat", text="あ" * 9000)))
    assert rooms.room("1") is room
    assert Lobby(store).room("1") == room


def test_only_the_newest_entries_and_games_are_kept(store):
    rooms = Lobby(store)
    for _game in range(22):
        room = seated(rooms.room("1"))
        rooms.commit(changes.leave(changes.leave(room, "A"), "B"))
    again = Lobby(store).room("1")
    assert (again, len(again.log)) == (rooms.room("1"), 100)
    assert [store.game("1", number) is None for number in (2, 3)] == [True, False]


def open_sample(folder, *garbling):
    with closing(sqlite3.connect(folder / "online.sqlite")) as connection:
        connection.executescript(";".join([(SAMPLES / "online-1.sql").read_text("utf-8"), *garbling]))
    return closing(OnlineStore(folder))


def test_a_database_of_format_1_still_opens(tmp_path):
    with open_sample(tmp_path) as store:
        aoi, rooms = People(store).find("sample-token-0"), Lobby(store)
        two_decks, series = rooms.room("9"), rooms.room("sample-room")
        ended = retell(rooms.ended_game("sample-room", 1))
    assert (aoi.name, two_decks.member(aoi.id).joined, two_decks.playing) == ("あおい", True, True)
    assert (
        " ".join(map(str, two_decks.match.game.hands[0])) == "5S AC JH 9D 4C 2C 2S AH 7C 7C KH X TD QS 3H 8S 9S 8C 2H"
    )
    assert (series.terms.title, series.number, ended.ranking) == ("金曜の会", 2, (1, 0, 2))
    assert series.series.titles == ("heimin", "daifugo", "daihinmin")


def test_a_garbled_game_or_room_harms_no_other(tmp_path):
    garbling = (
        """UPDATE games SET game = replace(game, '"draw"', '"play 1X"'); UPDATE log SET entry = '{' WHERE slot = 3"""
    )
    with open_sample(tmp_path, garbling, "INSERT INTO rooms VALUES ('2', '[]')") as store:
        rooms = Lobby(store)
    assert (rooms.room("9").match, len(rooms.room("9").members), rooms.room("2").version) == (None, 2, 0)
    assert rooms.room("sample-room").playing


def test_a_second_server_cannot_share_the_database(store, tmp_path, monkeypatch):
    monkeypatch.setattr("companion_app.storage.database._PATIENCE_SECONDS", 0)
    with pytest.raises(StorageError, match="another online server"):
        OnlineStore(tmp_path)
