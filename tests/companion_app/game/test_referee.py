"""The referee with no camera: inferred passes, questions, corrections and going out."""

from dataclasses import replace

import pytest

from companion_app.game import commands as do
from companion_app.game.draft import Draft, Slot
from companion_app.game.going_out import at_zero, on_offer, overrun
from companion_app.game.inference import cards_held
from companion_app.game.journal import Journal
from companion_app.game.moves import Kind, Move
from companion_app.game.notation import typed_draft
from companion_app.game.questions import GONE, IN_HAND, UNSEEN
from companion_app.game.referee import Attempt
from companion_app.game.session import Session
from companion_app.game.setup import Setup, make_setup
from companion_app.storage.games import Store
from daifugo import Card, InputError, classic
from daifugo.variants import PRIME
from tests.table import begin, play, story


def test_passes_are_inferred_up_to_the_seat_that_played_and_undone_with_its_play():
    session = begin()
    play(session, "3")
    play(session, "7", seat=2)
    play(session, "2", seat=2)
    assert story(session) == "A:3 B:- C:7 A:- B:- C:2"
    session.perform(do.Undo())
    assert story(session) == "A:3 B:- C:7"


def test_a_refused_play_infers_nothing_and_offers_a_new_lead_only_if_its_seat_is_in_doubt():
    session = begin()
    play(session, "K")
    play(session, "3", seat=2)
    assert (story(session), session.referee.refusal.line.ruling.reason, session.referee.ask) == (
        "A:K",
        "too_small",
        None,
    )
    play(session, "3", seat=2, seat_in_doubt=True)
    session.perform(do.Answer("はい"))
    assert story(session) == "A:K B:- C:- A:- B:- C:3"


def test_a_seat_in_doubt_gives_way_to_the_turn_but_a_clear_one_is_refused():
    session = begin("classic")
    play(session, "4S")
    play(session, "6H", seat=2)
    play(session, "9D", seat=1)
    assert session.referee.refusal.line.ruling.reason == "locked_out"
    play(session, "9D", seat=1, seat_in_doubt=True)
    assert story(session) == "A:4S B:- C:6H A:9D"


def test_a_correction_says_which_later_moves_no_longer_fit_and_can_be_undone():
    session = begin()
    first, second = play(session, "3"), play(session, "7")
    play(session, "K")
    session.perform(do.Play(first.id, typed_draft("J", PRIME)))
    [misfit] = session.journal.timeline.misfits
    assert (session.journal.moves[misfit].id, session.journal.timeline.lines_at(misfit)[0].ruling.reason) == (
        second.id,
        "too_small",
    )
    assert session.journal.game.field.spelled() == ["13"]
    session.perform(do.Undo())
    assert (story(session), session.journal.timeline.misfits) == ("A:3 B:7 C:K", ())


def test_a_game_that_has_ended_can_be_corrected():
    session = begin(players="AB", hands=[2, 5])
    last = play(session, "97")
    assert session.journal.game.ranking is None
    session.perform(do.SayLeft(last.id, 0))
    assert (session.journal.game.ranking, session.is_over) == ((0, 1), True)
    session.perform(do.Play(last.id, typed_draft("9A", PRIME)))
    assert (session.journal.game.ranking, session.journal.game.turn) == (None, 1)


@pytest.mark.parametrize(("game", "text"), [("prime", "97"), ("classic", "5S 5H")])
def test_a_play_larger_than_the_count_stands_and_nothing_is_asked(game, text):
    session = begin(game, hands=[1, 5, 5])
    move = play(session, text)
    assert (session.referee.ask, on_offer(session.journal.timeline).seat) == (None, 0)
    session.perform(do.SayLeft(move.id, 1))
    assert (session.journal.game.places, cards_held(session.journal.game, 0), on_offer(session.journal.timeline)) == (
        {},
        1,
        None,
    )


def test_a_count_of_zero_can_be_put_right():
    session = begin(hands=[1, 5, 5])
    session.perform(do.SayLeft(play(session, "3").id, 4))
    assert (cards_held(session.journal.game, 0), on_offer(session.journal.timeline)) == (4, None)


def test_a_game_of_two_that_goes_on_had_not_ended():
    session = begin(players="AB", hands=[1, 5])
    play(session, "3")
    session.perform(do.AssumeOut())
    session.perform(do.ClearField())
    assert (session.journal.game.ranking, on_offer(session.journal.timeline).seat) == (None, 0)
    play(session, "2", seat=1)
    session.perform(do.AssumeOut(at_end=True))
    assert (story(session), session.journal.game.ranking, on_offer(session.journal.timeline)) == (
        "A:3 B:- A:- B:2",
        None,
        None,
    )


def test_a_player_assumed_to_be_out_is_back_in_when_play_goes_on():
    session = begin(players="AB", hands=[1, 5])
    play(session, "3")
    session.perform(do.AssumeOut(at_end=True))
    assert (session.journal.game.ranking, session.is_over) == ((0, 1), False)
    play(session, "7")
    assert (story(session), session.journal.game.ranking) == ("A:3 B:7", None)


def test_a_sweep_after_an_end_that_was_only_assumed_counts_when_play_goes_on():
    session = begin(players="AB", hands=[1, 5])
    play(session, "7")
    session.perform(do.AssumeOut(at_end=True))
    session.perform(do.ClearField())
    play(session, "53")
    assert (str(session.journal.game.field), session.referee.refusal) == ("53", None)


@pytest.mark.parametrize("unattended", [False, True])
@pytest.mark.parametrize(("game", "texts"), [("prime", "3 5 7 J"), ("classic", "3S 5H 7D 9C")])
def test_by_arm_a_player_who_plays_again_was_not_out(game, texts, unattended):
    session = begin(game, hands=[1, 5, 5])
    for seat, text in zip((0, 1, 2, 0), texts.split(), strict=True):
        if unattended:
            session.perform(do.AssumeOut())
        play(session, text, seat=seat)
    assert [line.seat for line in session.journal.lines if line.play] == [0, 1, 2, 0]
    assert [line.move for line in at_zero(session.journal.timeline)] == [session.journal.moves[-1]]


def test_places_follow_the_plays_and_not_the_taps():
    session = begin(hands=[1, 1, 5])
    play(session, "3", "5")
    offer = on_offer(session.journal.timeline)
    assert offer.seat == 1
    session.perform(do.SayLeft(offer.move.id))
    assert session.journal.game.ranking == (0, 1, 2)


def test_by_turn_a_play_given_to_a_seat_at_zero_is_in_doubt_and_can_be_given_back():
    session = begin(hands=[1, 5, 5])
    first = play(session, "3", time=1)
    play(session, "5", "7", "J", "K", time=2)
    assert [move.seat_in_doubt for move in session.journal.moves] == [False, False, False, True, False]
    assert [last.move.id for last, _more in overrun(session.journal.timeline, 0)] == [first.id]
    session.perform(do.SayLeft(first.id, 0))
    assert story(session) == "A:3 B:5 C:7 B:J C:K"


def test_with_nobody_to_tap_a_seat_at_zero_gets_no_more_turns():
    session = begin(hands=[1, 5, 5])
    for text in ("3", "5", "7", "J"):
        play(session, text, time=1)
        session.perform(do.AssumeOut())
    assert story(session) == "A:3 B:5 C:7 B:J"


def test_a_classic_player_has_their_place_at_once_and_the_key_goes_with_the_next_play():
    session = begin("classic", hands=[1, 5, 5])
    play(session, "4S")
    assert (session.journal.game.places, on_offer(session.journal.timeline).seat) == ({0: 1}, 0)
    play(session, "6H")
    assert (session.journal.game.places, on_offer(session.journal.timeline)) == ({0: 1}, None)


def test_no_value_is_ever_picked_for_a_joker():
    session = begin()
    play(session, "AX")
    with pytest.raises(InputError, match="does not answer"):
        session.perform(do.Answer("14"))
    session.perform(do.SkipAnswer())
    assert (story(session), session.referee.refusal.line.ruling.verdict, session.referee.ask) == (
        "",
        "incomplete",
        None,
    )


@pytest.mark.parametrize("answer", ["K 7", "13,7", "X=K|X=7", "ｋ、７"])
def test_two_jokers_in_one_answer(answer):
    session = begin()
    play(session, "XX")
    session.perform(do.Answer(answer))
    assert story(session) == "A:XX|X=K|X=7"


def test_a_doubtful_card_is_asked_about_before_anything_is_ruled():
    session = begin()
    session.perform(do.Play(draft=Draft((Slot(Card("9")), Slot(Card("7"), sure=False)))))
    assert (story(session), session.referee.ask.place, session.referee.ask.likeliest) == ("", 2, "7")
    session.perform(do.Answer("a"))
    assert session.journal.lines[-1].ruling.reason == "not_prime"


def doubt(session, text, why):
    move = Move(Kind.PLAY)
    session.perform(do.Submit(Attempt(move, typed_draft(text, session.setup.variant), doubt=why)))
    return move


@pytest.mark.parametrize(
    ("why", "answer", "expected"),
    [
        pytest.param(GONE, "yes", "A:3 B:7", id="yes-judges-it"),
        pytest.param(UNSEEN, "いいえ", "A:7", id="no-drops-it"),
        pytest.param(GONE, "5", "A:5 B:7", id="other-cards-replace-it"),
        pytest.param(UNSEEN, None, "A:3 B:7", id="unseen-was-likely-played"),
        pytest.param(GONE, None, "A:7", id="picked-up-likely-was-not"),
        pytest.param(IN_HAND, None, "A:7", id="held-likely-was-not"),
    ],
)
def test_cards_that_may_be_no_play_are_asked_about_and_later_plays_wait(why, answer, expected):
    session = begin()
    doubt(session, "3", why)
    play(session, "7")
    assert (story(session), session.referee.ask.topic, session.referee.ask.holds_up) == ("", "played", True)
    session.perform(do.Answer(answer)) if answer else session.perform(do.SkipAnswer())
    assert (story(session), session.referee.ask, session.referee.waiting) == (expected, None, [])


def test_editing_cards_in_doubt_says_that_they_were_played():
    session = begin()
    session.perform(do.Play(doubt(session, "3", IN_HAND).id, typed_draft("5", PRIME)))
    assert (story(session), session.referee.ask) == ("A:5", None)


def test_cards_that_were_not_played_do_not_answer_whether_an_eight_is_stopped():
    rules = replace(classic.PRESETS["house"], switches={"four_stop"})
    session = Session(Journal.begin(Store(None), Setup(classic.new_game("ABC", rules, hands=[9, 9, 9]))))
    play(session, "8C")
    doubt(session, "5D", GONE)
    session.perform(do.Answer("no"))
    assert session.referee.ask.topic == "stop"


def test_a_card_that_was_played_before_is_put_to_the_players():
    session = begin("classic")
    play(session, "4S", "4S")
    assert session.referee.ask.topic == "check_cards"
    session.perform(do.Answer("5S"))
    assert story(session) == "A:4S B:5S"


def test_local_rules_ask_and_later_plays_wait():
    rules = replace(classic.PRESETS["house"], switches={"seven_pass", "four_stop"})
    session = Session(Journal.begin(Store(None), Setup(classic.new_game("ABC", rules, hands=[9, 9, 9]))))
    play(session, "7S", "8H")
    assert (story(session), session.referee.ask.choices) == ("A:7S", ("1", "0"))
    session.perform(do.Answer("1"))
    play(session, "5D")
    assert (story(session), session.journal.game.hands) == ("A:7S B:8H B:5D", (7, 8, 9))
    play(session, "8C", "4S 4H")
    assert (story(session).endswith("C:8C A:4S 4H"), session.journal.game.turn) == (True, 0)


def test_without_seats_only_the_field_is_kept():
    session = begin(players="")
    play(session, "A3", "9A", "9A", "A729")
    assert session.referee.refusal.line.ruling.reason == "wrong_count"
    session.perform(do.ClearField())
    play(session, "A729")
    assert (session.journal.game.revolution, session.referee.ask) == (True, None)


def test_digits_are_laid_as_the_field_demands():
    assert typed_draft("131", PRIME, field_size=3).text(PRIME) == "A 3 A"


@pytest.mark.parametrize(
    ("details", "cause"),
    [
        ({"players": ["A"]}, "2 to 6 players"),
        ({"players": ["A", "A"]}, "name of their own"),
        ({"players": ["A", "B"], "hands": [5]}, "1 hands for 2"),
        ({"players": ["A", "B"], "hands": [50, 50]}, "larger than the deck"),
        ({"players": ["A", "B"], "sides": [12, 0]}, "same place"),
    ],
)
def test_a_bad_set_up_names_its_fault(details, cause):
    with pytest.raises(InputError, match=cause):
        make_setup("prime", **details)
