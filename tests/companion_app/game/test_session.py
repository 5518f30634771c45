"""Commands from people who are late, who tap twice, and who change their minds."""

import subprocess
import sys
from dataclasses import replace

import pytest

from companion_app.camera.feed import Feed
from companion_app.camera.follower import Follower
from companion_app.game import commands as do
from companion_app.game.draft import Draft
from companion_app.game.going_out import on_offer
from companion_app.game.inference import cards_held
from companion_app.game.journal import Journal
from companion_app.game.moves import Kind
from companion_app.game.notation import typed_draft
from companion_app.game.session import Proposal, Session
from companion_app.game.setup import Setup, make_setup
from companion_app.game.stamps import StaleError
from companion_app.live.snapshot import Snapshot
from companion_app.present import controls
from companion_app.present.form import Form
from companion_app.present.questions import question
from companion_app.present.table import could_have_made, ruling_shown
from companion_app.present.words.changes import undo_text
from companion_app.storage.games import Store
from daifugo import InputError, read_record
from daifugo.variants import PRIME
from tests.table import Clock, begin, play, story


def typed(text, **details):
    return do.Play(draft=typed_draft(text, PRIME), **details)


def shown(session):
    return Snapshot.of(Feed(Follower(session)))


def undo_key(session):
    return undo_text(session.undoable, session.journal.setup)


def timed(preset="online", store=None, clock=None):
    setup = Form().with_preset("prime", preset).with_player_count(3).setup()
    return Session(Journal.begin(store or Store(None), setup), clock or Clock())


def test_a_game_needs_no_camera_library():
    script = "import sys, companion_app.game.session, companion_app.club.history; assert 'cv2' not in sys.modules"
    subprocess.run([sys.executable, "-c", script], check=True)


# Stale commands


@pytest.mark.parametrize("command", [typed("97"), do.Pass(), do.Draw(), do.ClearField(), do.TimeUp()], ids=repr)
@pytest.mark.parametrize("meanwhile", ["time-out", "another phone"])
def test_what_was_begun_on_one_turn_never_goes_to_the_next_player(command, meanwhile):
    session = timed()
    seen = session.stamp
    session.tick(61) if meanwhile == "time-out" else session.perform(typed("3"))
    before = session.journal.moves
    with pytest.raises(StaleError, match="no longer Player 1’s turn"):
        session.perform(command.sent(seen, "phone"))
    assert session.journal.moves == before


def test_a_draw_or_a_count_meanwhile_leaves_a_play_fresh():
    session = begin()
    seen = session.stamp
    session.perform(do.Draw())
    session.perform(do.SetCount(2, 4))
    session.perform(typed("97").sent(seen, "phone"))
    assert story(session) == "A:97"


def test_a_correction_outlasts_later_moves_but_not_another_correction_or_a_restart():
    store = Store(None)
    session = begin(store=store)
    move, seen = play(session, "3"), session.stamp
    play(session, "K")
    session.perform(typed("5", move=move.id).sent(seen, "a"))
    with pytest.raises(StaleError, match="somebody else"):
        session.perform(typed("7", move=move.id).sent(seen, "b"))
    with pytest.raises(StaleError):
        Session(Journal.open(store, 1)).perform(do.Pass().sent(session.stamp, "a"))
    assert story(session) == "A:5 B:K"


def test_an_answer_is_not_taken_for_the_next_question():
    session = begin()
    play(session, "AX", "9X")
    seen = session.stamp
    session.perform(do.Answer("3").sent(seen, "a"))
    with pytest.raises(StaleError):
        session.perform(do.Answer("7").sent(seen, "b"))
    assert story(session) == "A:AX|X=3"


@pytest.mark.parametrize(
    ("gap", "sender", "passes"),
    [(0.2, "window", 1), (0.5, "phone", 1), (0.5, "window", 2), (1, "phone", 2)],
    ids=["double-tap", "phone-and-window-together", "one-person-passes-twice", "the-next-player"],
)
def test_a_second_pass_at_once_is_the_same_pass_even_if_it_saw_the_first(gap, sender, passes):
    session = begin(clock=(clock := Clock()))
    session.perform(do.Pass().sent(session.stamp, "window"))
    clock.now += gap
    if passes == 1:
        with pytest.raises(StaleError, match="twice"):
            session.perform(do.Pass().sent(session.stamp, sender))
    else:
        session.perform(do.Pass().sent(session.stamp, sender))
    assert len(session.journal.moves) == passes


@pytest.mark.parametrize("unjudged", ["question", "proposal"])
def test_a_pass_is_not_charged_to_the_player_whose_cards_wait(unjudged):
    session = begin()
    play(session, "AX") if unjudged == "question" else session.propose(Proposal("p", Draft(), None, 0.5, False))
    with pytest.raises(InputError, match="not been judged"):
        session.perform(do.Pass())
    assert session.journal.moves == ()


# Undo


@pytest.mark.parametrize(
    ("game", "texts", "refused"),
    [("classic", ("5S", "8H"), do.Pass()), ("prime", (), do.Draw())],
    ids=["the-leader-passes", "a-second-draw"],
)
def test_undo_after_a_refusal_takes_back_no_move_and_says_so(game, texts, refused):
    session = begin(game)
    play(session, *texts) if texts else session.perform(do.Draw())
    before = session.journal.moves
    session.perform(refused)
    assert undo_key(session) == "refusal"
    session.perform(do.Undo())
    assert (session.journal.moves, "No move was taken back" in controls.notice_line(shown(session))) == (before, True)
    assert undo_key(session) == ("B 8♥" if texts else "A draw")
    session.perform(do.Undo())
    assert controls.notice_line(shown(session)) == ("Taken back: B 8♥." if texts else "Taken back: A draw.")


def test_undo_takes_back_only_what_its_key_named():
    session = begin()
    play(session, "3")
    seen = session.stamp
    play(session, "5")
    with pytest.raises(StaleError):
        session.perform(do.Undo().sent(seen, "phone"))
    assert story(session) == "A:3 B:5"


def test_one_undo_takes_back_a_count_that_was_given_for_zero():
    session = begin(hands=[1, 5, 5])
    move = play(session, "3")
    before = session.journal.timeline
    session.perform(do.SayLeft(move.id, 4))
    assert undo_key(session) == "change to move 1"
    session.perform(do.Undo())
    assert (session.journal.timeline, cards_held(session.journal.game, 0)) == (before, 0)


# Corrections


def test_a_refused_play_that_was_no_lead_stays_out_of_the_game():
    session = begin()
    first = play(session, "47")
    play(session, "2")
    session.perform(do.Answer("no"))
    session.perform(do.Remove(first.id))
    assert story(session) == ""


def test_a_refused_play_that_a_correction_lets_stand_is_still_its_own_players():
    session = begin()
    first = play(session, "47")
    play(session, "2")
    session.perform(do.Remove(first.id))
    assert story(session) == "A:- B:2"


def test_removing_or_changing_a_play_leaves_the_later_moves_with_their_players():
    session = begin()
    first, second = play(session, "A3"), play(session, "29")
    play(session, "47")
    session.perform(do.Pass())
    session.perform(do.Remove(second.id))
    assert story(session) == "A:A3 B:- C:47 A:-"
    session.perform(do.Undo())
    session.perform(typed("57", move=first.id))
    assert (story(session), session.news.reassigned) == ("A:57 A:- B:29 C:47 A:-", ())


def test_a_pass_that_is_put_in_moves_the_later_plays_on_and_says_whose_they_are():
    session = begin()
    play(session, "3")
    second = play(session, "5")
    play(session, "7")
    session.perform(do.InsertPass(second.id))
    assert story(session) == "A:3 B:- C:5 A:7"
    assert controls.notice_line(shown(session)) == "These moves have changed hands: 3 → C, 4 → A."


def test_flip_turns_a_play_that_was_tapped_in_and_leaves_the_camera_as_it_was():
    feed = Feed(Follower(begin()))
    feed.perform(typed("A4"))
    feed.perform(do.Flip(feed.session.in_focus[0].id))
    assert (story(feed.session), feed.follower.plays.flipped) == ("A:4A", False)


# Going out


@pytest.mark.parametrize(
    ("preset", "winner"),
    [pytest.param("basic", 0, id="keeps-first-place"), pytest.param("online", 1, id="would-have-ended-the-game")],
)
def test_a_player_whose_out_was_never_tapped(preset, winner):
    session = begin(hands=[2, 3, 5], preset=preset)
    play(session, "A3", "29")
    for _ in "CA":
        session.perform(do.Pass())
    assert on_offer(session.journal.timeline).seat == 0
    session.perform(do.SayLeft(play(session, "7").id))
    assert (session.journal.game.ranking[0], session.journal.timeline.misfits) == (winner, ())
    assert story(session).endswith("B:7")


def test_a_classic_game_that_a_wrong_count_ended_goes_on_when_the_players_do():
    session = begin("classic", "AB", hands=[1, 9])
    play(session, "4S", time=1)
    assert (session.journal.game.ranking, session.is_over) == ((0, 1), False)
    play(session, "3H", time=2)
    assert session.journal.game.ranking == (0, 1)
    play(session, "9H", time=3)
    assert (story(session), session.journal.game.ranking) == ("A:4S B:9H", None)
    session.perform(do.Undo())
    session.perform(do.SayLeft(session.journal.moves[0].id))
    assert session.is_over


# What is shown


def test_a_ruling_that_waited_for_its_joker_is_shown_beside_the_next():
    session = begin()
    play(session, "AX", "97")
    session.perform(do.Answer("4"))
    ruling = ruling_shown(shown(session))
    assert (ruling.number, ruling.detail) == ("97", "Before that: A 14 (★=4) not prime +2 cards")


@pytest.mark.parametrize(("text", "ranks"), [("77777", "7"), ("XXX|X=1|X=1|X=3", "X"), ("7777", None)])
def test_more_cards_than_one_deck_has_get_a_warning(text, ranks):
    session = begin()
    play(session, text)
    detail = ruling_shown(shown(session)).detail
    assert (f"so many of {ranks}." in detail, "so many" in detail) == (bool(ranks), bool(ranks))


@pytest.mark.parametrize(("field", "found"), [("4A", "No order"), ("A7", "the prime 19")])
def test_the_prime_that_a_foul_missed_is_one_that_could_have_been_played(field, found):
    session = begin()
    play(session, field, "9A")
    assert found in could_have_made(shown(session))


def test_the_next_game_after_a_record_with_unknown_hands_has_the_usual_deal():
    start = read_record("A:7\nB:J").start
    assert [hand.count for hand in Setup(start).next_game(start).start.hands] == [11, 11]


def test_a_name_has_forty_characters_at_most():
    make_setup("prime", players=["あ" * 40, "B"])
    with pytest.raises(InputError, match="40 characters"):
        make_setup("prime", players=["あ" * 41, "B"])


# The clock


@pytest.mark.parametrize(("preset", "moves"), [("online", [Kind.DRAW, Kind.TIME_OUT]), ("official", [Kind.DRAW])])
def test_a_time_out_passes_by_itself_but_never_disqualifies_unasked(preset, moves):
    session = timed(preset)
    session.perform(do.Draw())
    session.tick(45)
    session.propose(proposal := Proposal("p", Draft(), None, 0.5, False))
    session.tick(45)
    assert session.clock.seconds_left == 15
    session.propose(replace(proposal, is_short=True))
    session.tick(15)
    assert [move.kind for move in session.journal.moves] == moves


@pytest.mark.parametrize("is_killed", [False, True])
def test_leaving_the_game_gives_no_fresh_minute(is_killed):
    session = timed(store=(store := Store(None)))
    for _ in range(40):
        session.tick(1)
    if not is_killed:
        session.close()
    assert Session(Journal.open(store, 1)).clock.seconds_left == 20 + is_killed


def test_the_clock_runs_while_a_joker_is_not_named_and_the_table_then_decides():
    session = timed()
    play(session, "AX")
    session.tick(61)
    assert (story(session), question(shown(session)).others[-1][0]) == ("", "Time is up")
    session.perform(do.TimeUp())
    assert (story(session), session.referee.ask) == ("Player 1:-", None)


def test_the_clock_runs_again_when_the_table_plays_on_during_a_correction():
    session = timed()
    session.perform(do.HoldClock().sent(session.stamp, "phone"))
    session.perform(do.Pass())
    session.tick(0)
    session.tick(30)
    assert session.clock.seconds_left == 30


def test_a_late_command_that_is_tapped_twice_is_not_said_to_have_counted():
    session = timed(clock=Clock())
    late = do.Draw().sent(session.stamp, "phone")
    session.perform(do.Pass())
    for _ in range(2):
        with pytest.raises(StaleError, match="no longer"):
            session.perform(late)


def test_a_play_that_waits_for_its_joker_stays_its_players_when_an_earlier_move_is_removed():
    session = timed()
    play(session, "A3")
    play(session, "2X")
    session.perform(do.Remove(session.journal.moves[0].id))
    assert [one.move.seat for one in session.referee.unsettled] == [1]


def test_the_clock_stands_while_a_move_is_corrected_but_not_for_ever():
    session = timed(clock=(clock := Clock()))
    session.perform(do.HoldClock().sent(session.stamp, "phone"))
    session.tick(30)
    assert session.clock.seconds_left == 60
    clock.now += 121
    session.tick(30)
    assert session.clock.seconds_left == 30


def test_a_correction_does_not_bring_back_a_refused_play_behind_a_later_one():
    session = begin("classic")
    play(session, "3S", "6D", "4H", "3S")
    session.perform(do.Remove(session.journal.moves[0].id))
    assert "4H" not in [move.text for move in session.journal.moves]


def test_the_players_are_told_whose_a_move_is_when_it_comes_back_from_after_the_end():
    session = begin("classic", players="AB")
    play(session, "4H", "6H", "9H")
    second = session.journal.moves[1].id
    session.perform(do.SayLeft(second))
    session.perform(do.Remove(second))
    assert session.news.reassigned == ((1, 1),)
