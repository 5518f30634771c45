"""What is shown of games that have been played, with no window."""

import time
from datetime import datetime
from random import Random
from threading import Event

import pytest

from benchmarks.tours.review import MISSED_WIN, classic_game, prime_game, save
from companion_app.club.collection import PRIMES_OF, collection
from companion_app.club.history import erase_deleted, past_games
from companion_app.club.organising import evenings
from companion_app.club.plays import index_plays
from companion_app.club.publishing import publish_game
from companion_app.game.commands import Undo
from companion_app.game.journal import Journal
from companion_app.present.club.standings import lone_night, read_night, standings
from companion_app.present.language import error_sentence
from companion_app.present.past.games import find_games
from companion_app.present.past.primes import album, collectors, times_text
from companion_app.present.past.review import story
from companion_app.present.records import import_pasted, import_record
from companion_app.storage.folders import StorageError
from companion_app.storage.games import Store
from daifugo import InputError, ai, prime, replay
from datasets.clips.bots import classic_record, prime_record
from tests.table import begin, play

NEW_YEAR = datetime(2026, 1, 2, 12).timestamp()


def told(record):
    return story(import_record(Store(None), record).journal.timeline)


def ranks(parts):
    return "".join(part.card.rank if part.card else part.sign or "?" for part in parts)


def found(store, query=""):
    return [game.number for game in find_games(store, query).games]


# Review


def test_the_hands_follow_draws_and_penalties_and_unseen_cards_lie_face_down():
    game = told("hands: 4 3\nA:(579A)\nA:D(2)9A,P(K?)\nB:3")
    assert [[ranks(hand.parts) for hand in game.hands(at)] for at in range(3)] == [
        ["A579", "???"],
        ["A2579K?", "???"],
        ["A2579K?", "??"],
    ]
    assert [frame.row.tag for frame in game.frames[1:]] == ["+2 cards", ""]


def test_a_classic_hand_is_known_by_what_it_goes_on_to_lay_and_a_pass_shows_the_field():
    game = told("game: classic\nplayers: A B\nhands: 3 3\n5H\npass\n9S")
    assert [ranks(hand.parts) for hand in game.hands(0)] == ["59?", "???"]
    passed = game.frames[2].shown
    assert (ranks(passed.slots), passed.word, passed.detail) == ("5", "Pass", "B")


def test_a_missed_win_is_noted_at_its_move():
    game = told(MISSED_WIN).with_advice()
    [advice] = game.frames[game.next_advice(0, 1)].advice
    assert (game.next_advice(0, 1), ranks(advice.parts), game.summary) == (5, "57→T7", "Missed wins: 1.")


def test_the_search_for_missed_wins_stops_when_nobody_waits():
    (cancelled := Event()).set()
    assert not any(frame.advice for frame in told(MISSED_WIN).with_advice(cancelled).frames)


@pytest.mark.parametrize("make", [prime_record, classic_record])
def test_every_move_of_a_whole_game_is_shown_and_its_copy_can_be_pasted(make):
    journal = save(store := Store(None), record := make(Random(1), 3))
    game = story(journal.timeline)
    assert [frame.move for frame in game.frames[1:]] == sorted({step.move for step in replay(record).steps})
    assert all(frame.shown.slots or frame.shown.number for frame in game.frames[1:])
    assert import_pasted(store, publish_game(store, journal.number).text).journal.game.ranking == journal.game.ranking


@pytest.mark.parametrize(
    ("text", "error"),
    [
        (" \n", "There is no text to paste"),
        ("See you at eight!", "The pasted text cannot be read as a record: there is no game"),
        ("A:2\n" * 300_000, "at most 1 MB"),
    ],
    ids=["blank", "prose", "huge"],
)
def test_a_paste_that_is_no_record_says_why_and_saves_nothing(text, error):
    with pytest.raises(InputError) as raised:
        import_pasted(store := Store(None), text)
    assert (error in error_sentence(raised.value), store.listings()) == (True, [])


# History


@pytest.mark.parametrize(
    ("query", "games"),
    [
        ("", [3, 2, 1]),
        ("ＺＯＥ", [2, 1]),
        ("あおい", [1]),
        ("zoe 6,121", [1]),
        ("91", [2]),
        ("classic", [3]),
        ("素数", [2, 1]),
        ("2026-01", [1]),
        ("1月2日", [1]),
        ("%", []),
        ("612", []),
    ],
)
def test_games_are_found_by_name_date_kind_or_number(query, games):
    store = Store(None)
    for record in ("アオイ:6QA\nZoë:%", "Zoë:9A,P2\nKen:2", "game: classic\nplayers: Mei Ren\n5H"):
        import_record(store, record)
    store._connection.execute("UPDATE games SET started = CASE id WHEN 1 THEN ? ELSE 1e9 END", (NEW_YEAR,))
    assert found(store, query) == games


def test_the_search_follows_a_game_that_goes_on():
    session = begin(store=(store := Store(None)))
    play(session, "6QA")
    assert found(store, "6121") == [1]
    session.perform(Undo())
    assert found(store, "6121") == []


def test_a_deleted_game_leaves_every_total_and_can_come_back_for_a_day(monkeypatch):
    store = Store(None)
    save(store, prime_game("AB"), "evening")
    index_plays(store)
    store.delete(1)
    assert (found(store), evenings(store), store.primes(), store.first_primes()) == ([], [], [], [])
    erase_deleted(store)
    store.restore(1)
    assert found(store, "131311") == [1]
    store.delete(1)
    monkeypatch.setattr(time, "time", lambda now=time.time(): now + 25 * 60 * 60)  # noqa: B008
    erase_deleted(store)
    store.restore(1)
    assert (past_games(store), store.games_with("131311"), save(store, prime_game("AB")).number) == ([], {}, 2)
    with pytest.raises(StorageError):
        Journal.open(store, 1)


def test_a_game_that_is_deleted_while_it_is_played_comes_back():
    session = begin(store=(store := Store(None)))
    store.delete(1)
    play(session, "3")
    assert found(store) == [1]


# Primes met and Result


def test_primes_are_collected_by_their_count_of_cards_and_by_player():
    store = Store(None)
    for record in ("A:K\nB:%\nA:A3\nB:9A,P2", "B:K\nA:%\nB:57\nB:46=2*23"):
        import_record(store, record)
    index_plays(store)
    met = collection(store)
    singles, pairs, *_longer = album(met).groups
    assert (singles.progress, pairs.progress, len(pairs.primes)) == ("1 / 6", "1 / 38", 38)
    assert times_text(singles.primes[0]) == "Laid by A ×1 · B ×1"
    assert [(one.name, one.count) for one in collectors(met)] == [("", 1), ("A", 1), ("B", 1)]
    assert [(group.met, group.primes[0] and group.primes[0].first.game) for group in album(met, "B").groups[:2]] == [
        (1, 2),
        (0, None),
    ]


@pytest.mark.parametrize("count", PRIMES_OF)
def test_the_counts_of_primes_are_the_solvers(count):
    rules = prime.Rules()
    plays = ai.best_plays(ai.position(rules), rules.deck, ai.Budget(10**8), count, primes=True)
    assert len({play.spelled()[0] for play in plays}) == PRIMES_OF[count]


def result(store, journal):
    series = journal.setup.series
    return standings(read_night(store, series, journal.number) if series else lone_night(journal.timeline))


def test_equal_totals_share_the_lead_and_a_latecomer_has_gaps():
    store = Store(None)
    for order in ("AB", "BAC"):
        journal = save(store, prime_game(order), "evening")
    shown = result(store, journal)
    assert (shown.winner, ranks(shown.parts), shown.finish) == ("B", "KKJ", "Out with 131311")
    assert [(row.place, row.name, row.points, row.leads) for row in shown.rows] == [
        (1, "B", (0, 2), True),
        (1, "A", (1, 1), True),
        (3, "C", (None, 0), False),
    ]


def test_a_classic_result_has_titles_and_exchanges():
    shown = result(store := Store(None), save(store, classic_game("ABCD")))
    first, second, third, last = (row.name for row in shown.rows)
    assert shown.rows[0].title == "Daifugō"
    assert [(one.giver, one.receiver, one.count) for one in shown.exchanges] == [(last, first, 2), (third, second, 1)]


def test_a_resignation_is_a_move_of_its_own():
    frames = told("players: A B C\nA:7\nC:resign\nB:J").with_advice().frames
    assert [(frame.row.who, frame.row.what) for frame in frames[1:]] == [("A", "7"), ("C", "Resigns"), ("B", "11")]


def test_an_evening_of_records_is_refused_as_several_games():
    store = Store(None)
    text = publish_game(store, import_record(store, "A:(67)\nB:%\nA:67#").journal.number).text
    with pytest.raises(InputError) as raised:
        import_pasted(store, f"{text}\n{text}")
    assert "holds 2 games" in error_sentence(raised.value)
