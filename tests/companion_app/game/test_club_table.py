"""A refereed table with a time bank, a resignation, the exchange and a warning of forbidden finishes."""

from dataclasses import replace

import pytest

from companion_app.cli.keyboard import command_for
from companion_app.club.records import import_game, record_of
from companion_app.game import commands as do
from companion_app.game.journal import Journal
from companion_app.game.session import Session
from companion_app.game.setup import Setup, make_setup
from companion_app.present.words.table import exchange_text
from companion_app.storage.games import Store
from daifugo import InputError, classic, read_record, replay, write_record
from tests.table import Clock, begin, play, story


def timed(setup, store=None):
    return Session(Journal.begin(store or Store(None), replace(setup, clock=True)), Clock())


def wait(session, seconds):
    session.tick(0)
    return session.tick(seconds)


def test_each_player_has_a_bank_that_outlasts_turns_and_restarts_and_then_a_short_limit():
    store = Store(None)
    session = timed(make_setup("prime", "sapporo-light", "AB"), store)
    wait(session, 60 + 50)
    play(session, "7")
    wait(session, 20)
    session.close()
    session = Session(Journal.open(store, session.journal.number), Clock())
    assert (session.clock.banks, session.clock.seconds_left) == ((130, 160), 170)
    assert (wait(session, 169), wait(session, 1), story(session)) == (False, True, "A:7 B:-")
    play(session, "3")
    assert (session.clock.banks, session.clock.seconds_left) == ((130, 0), 10)


def test_a_draw_ends_the_time_to_study_and_leaves_the_turn_its_own():
    session = timed(make_setup("prime", "tournament", "AB"))
    wait(session, 50)
    session.perform(do.Draw())
    assert session.clock.seconds_left == 60


@pytest.mark.parametrize("game", ["prime", "classic"])
def test_a_resignation_is_typed_kept_exported_and_undone(game):
    store = Store(None)
    session = timed(make_setup(game, None, ["Aoi", "Ren", "山田 太郎"]), store)
    wait(session, 20)
    session.perform(command_for("投了 山田 太郎", session))
    assert (session.journal.game.places, session.clock.seconds_left) == ({2: 3}, 40)
    session.perform(command_for("Resign", session))
    record = read_record(write_record(record_of(Journal.open(store, session.journal.number).timeline)))
    assert import_game(store, record, replay(record)).game.ranking == (1, 0, 2)
    session.perform(do.Undo())
    assert session.journal.game.turn == 0


def test_nobody_resigns_without_a_seat_or_before_a_play_is_judged():
    with pytest.raises(InputError, match="no such seat"):
        begin(players="").perform(do.Resign(0))
    play(session := begin(), "X3")
    with pytest.raises(InputError, match="not been judged"):
        session.perform(do.Resign(1))


def test_the_next_classic_game_opens_with_the_exchange_and_its_clock_waits():
    session = timed(Setup(classic.new_game("ABCD", hands=[13] * 4, leader=3, previous=[0, 1, 2, 3])))
    wait(session, 100)
    told = exchange_text(session.journal.game).splitlines()
    assert ([line[:9] for line in told], session.clock.seconds_left) == (["D gives A", "C gives B"], 60)
    session.perform(command_for("done", session))
    wait(session, 5)
    assert (session.referee.ask, session.clock.seconds_left) == (None, 55)
    session.perform(do.Undo())
    assert session.referee.ask.topic == "exchange"
    play(session, "3S")
    assert (session.referee.ask, story(session)) == (None, "D:3S")


@pytest.mark.parametrize(("answer", "places"), [("take-back", {}), ("stand", {0: 3})])
def test_a_forbidden_finish_is_warned_of_only_where_the_table_wants_that(answer, places):
    session = begin("classic", hands=(1, 5, 5), preset="warn_forbidden_finish=on")
    play(session, "2S")
    assert (session.referee.ask.topic, session.journal.moves) == ("forbidden_finish", ())
    session.perform(do.Answer(answer))
    assert (session.referee.ask, session.journal.game.places) == (None, places)
    play(unwarned := begin("classic", hands=(1, 5, 5)), "2S")
    assert unwarned.journal.game.places == {0: 3}
