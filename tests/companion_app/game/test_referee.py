"""The referee with no camera: inferred passes, questions, corrections and going out."""

from contextlib import suppress
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion_app.game.draft import Draft, Slot
from companion_app.game.going_out import overrun
from companion_app.game.inference import cards_held
from companion_app.game.journal import Journal
from companion_app.game.moves import Kind, Move
from companion_app.game.questions import GONE, IN_HAND, UNSEEN, typed_draft
from companion_app.game.referee import Attempt, Referee
from companion_app.game.setup import Setup, make_setup
from companion_app.storage.games import Store
from daifugo import Card, InputError, Record, classic, replay


def begin(game="prime", players="ABC", hands=(), preset=None, store=None):
    return Referee(Journal.begin(store or Store(None), make_setup(game, preset, list(players), hands)))


def play(referee, *texts, **details):
    for text in texts:
        move = Move(Kind.PLAY, **details)
        referee.put(move, typed_draft(text, referee.journal.setup.is_prime))
    return move


def story(referee):
    lines = (line for line in referee.journal.lines if line.play or line.ruling.verdict == "pass")
    return " ".join(f"{line.game.players[line.seat]}:{line.play or '-'}" for line in lines)


def test_passes_are_inferred_up_to_the_seat_that_played_and_undone_with_its_play():
    referee = begin()
    play(referee, "3")
    play(referee, "7", seat=2)
    play(referee, "2", seat=2)
    assert story(referee) == "A:3 B:- C:7 A:- B:- C:2"
    referee.undo()
    assert story(referee) == "A:3 B:- C:7"


def test_a_refused_play_infers_nothing_and_offers_a_new_lead_only_if_its_seat_is_in_doubt():
    referee = begin()
    play(referee, "K")
    play(referee, "3", seat=2)
    assert (story(referee), referee.refusal.line.ruling.reason, referee.ask) == ("A:K", "too_small", None)
    play(referee, "3", seat=2, seat_in_doubt=True)
    referee.answer("はい")
    assert story(referee) == "A:K B:- C:- A:- B:- C:3"


def test_a_seat_in_doubt_gives_way_to_the_turn_but_a_clear_one_is_refused():
    referee = begin("classic")
    play(referee, "4S")
    play(referee, "6H", seat=2)
    play(referee, "9D", seat=1)
    assert referee.refusal.line.ruling.reason == "locked_out"
    play(referee, "9D", seat=1, seat_in_doubt=True)
    assert story(referee) == "A:4S B:- C:6H A:9D"


def test_a_correction_says_which_later_moves_no_longer_fit_and_can_be_undone():
    referee = begin()
    first, second = play(referee, "3"), play(referee, "7")
    play(referee, "K")
    referee.put(first, typed_draft("J", True))
    assert [(line.move.id, line.ruling.reason) for line in referee.journal.misfits] == [(second.id, "too_small")]
    assert referee.journal.game.field.spelled() == ["13"]
    referee.undo()
    assert (story(referee), referee.journal.misfits) == ("A:3 B:7 C:K", [])


def test_a_game_that_has_ended_can_be_corrected():
    referee = begin(players="AB", hands=[2, 5])
    last = play(referee, "97")
    assert referee.journal.game.ranking is None
    referee.say_left(last.id, 0)
    assert (referee.journal.game.ranking, referee.is_over) == ((0, 1), True)
    referee.put(last, typed_draft("9A", True))
    assert (referee.journal.game.ranking, referee.journal.game.turn) == (None, 1)


@pytest.mark.parametrize(("game", "text"), [("prime", "97"), ("classic", "5S 5H")])
def test_a_play_larger_than_the_count_stands_and_nothing_is_asked(game, text):
    referee = begin(game, hands=[1, 5, 5])
    move = play(referee, text)
    assert (referee.ask, referee.maybe_out.seat) == (None, 0)
    referee.say_left(move.id, 1)
    assert (referee.journal.game.places, cards_held(referee.journal.game, 0), referee.maybe_out) == ({}, 1, None)


def test_a_count_of_zero_can_be_put_right():
    referee = begin(hands=[1, 5, 5])
    referee.say_left(play(referee, "3").id, 4)
    assert (cards_held(referee.journal.game, 0), referee.maybe_out) == (4, None)


def test_a_game_of_two_that_goes_on_had_not_ended():
    referee = begin(players="AB", hands=[1, 5])
    play(referee, "3")
    referee.assume_out()
    referee.act(Move(Kind.SWEEP))
    assert (referee.journal.game.ranking, referee.maybe_out.seat) == (None, 0)
    play(referee, "2", seat=1)
    referee.assume_out(at_end=True)
    assert (story(referee), referee.journal.game.ranking, referee.maybe_out) == ("A:3 B:- A:- B:2", None, None)


def test_a_player_assumed_to_be_out_is_back_in_when_play_goes_on():
    referee = begin(players="AB", hands=[1, 5])
    play(referee, "3")
    referee.assume_out(at_end=True)
    assert (referee.journal.game.ranking, referee.is_over) == ((0, 1), False)
    play(referee, "7")
    assert (story(referee), referee.journal.game.ranking) == ("A:3 B:7", None)


@pytest.mark.parametrize("unattended", [False, True])
@pytest.mark.parametrize(("game", "texts"), [("prime", "3 5 7 J"), ("classic", "3S 5H 7D 9C")])
def test_by_arm_a_player_who_plays_again_was_not_out(game, texts, unattended):
    referee = begin(game, hands=[1, 5, 5])
    for seat, text in zip((0, 1, 2, 0), texts.split(), strict=True):
        if unattended:
            referee.assume_out()
        play(referee, text, seat=seat)
    assert [line.seat for line in referee.journal.lines if line.play] == [0, 1, 2, 0]
    assert [line.move for line in referee.at_zero] == [referee.journal.moves[-1]]


def test_places_follow_the_plays_and_not_the_taps():
    referee = begin(hands=[1, 1, 5])
    play(referee, "3", "5")
    for seat in (1, 0):
        assert referee.maybe_out.seat == seat
        referee.say_left(referee.maybe_out.move.id, 0)
    assert referee.journal.game.ranking == (0, 1, 2)


def test_by_turn_a_play_given_to_a_seat_at_zero_is_in_doubt_and_can_be_given_back():
    referee = begin(hands=[1, 5, 5])
    first = play(referee, "3", time=1)
    play(referee, "5", "7", "J", "K", time=2)
    assert [move.seat_in_doubt for move in referee.journal.moves] == [False, False, False, True, False]
    assert [last.move.id for last, _more in overrun(referee.journal.lines, 0)] == [first.id]
    referee.say_left(first.id, 0)
    assert story(referee) == "A:3 B:5 C:7 B:J C:K"


def test_with_nobody_to_tap_a_seat_at_zero_gets_no_more_turns():
    referee = begin(hands=[1, 5, 5])
    for text in ("3", "5", "7", "J"):
        play(referee, text, time=1)
        referee.assume_out()
    assert story(referee) == "A:3 B:5 C:7 B:J"


def test_a_classic_player_has_their_place_at_once_and_the_key_goes_with_the_next_play():
    referee = begin("classic", hands=[1, 5, 5])
    play(referee, "4S")
    assert (referee.journal.game.places, referee.maybe_out.seat) == ({0: 1}, 0)
    play(referee, "6H")
    assert (referee.journal.game.places, referee.maybe_out) == ({0: 1}, None)


def test_no_value_is_ever_picked_for_a_joker():
    referee = begin()
    play(referee, "AX")
    with pytest.raises(InputError, match="does not answer"):
        referee.answer("14")
    referee.go_without_answer()
    assert (story(referee), referee.refusal.line.ruling.verdict, referee.ask) == ("", "incomplete", None)


@pytest.mark.parametrize("answer", ["K 7", "13,7", "X=K|X=7", "ｋ、７"])
def test_two_jokers_in_one_answer(answer):
    referee = begin()
    play(referee, "XX")
    referee.answer(answer)
    assert story(referee) == "A:XX|X=K|X=7"


def test_a_doubtful_card_is_asked_about_before_anything_is_ruled():
    referee = begin()
    referee.put(Move(Kind.PLAY), Draft((Slot(Card("9")), Slot(Card("7"), sure=False))))
    assert (story(referee), referee.ask.place, referee.ask.likeliest) == ("", 2, "7")
    referee.answer("a")
    assert referee.journal.lines[-1].ruling.reason == "not_prime"


def doubt(referee, text, why):
    move = Move(Kind.PLAY)
    referee.submit(Attempt(move, typed_draft(text, referee.journal.setup.is_prime), doubt=why))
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
    referee = begin()
    doubt(referee, "3", why)
    play(referee, "7")
    assert (story(referee), referee.ask.topic, referee.ask.holds_up) == ("", "played", True)
    referee.answer(answer) if answer else referee.go_without_answer()
    assert (story(referee), referee.ask, referee.waiting) == (expected, None, [])


def test_editing_cards_in_doubt_says_that_they_were_played():
    referee = begin()
    referee.put(doubt(referee, "3", IN_HAND), typed_draft("5", True))
    assert (story(referee), referee.ask) == ("A:5", None)


def test_cards_that_were_not_played_do_not_answer_whether_an_eight_is_stopped():
    rules = replace(classic.PRESETS["house"], switches={"four_stop"})
    referee = Referee(Journal.begin(Store(None), Setup(classic.new_game("ABC", rules, hands=[9, 9, 9]))))
    play(referee, "8C")
    doubt(referee, "5D", GONE)
    referee.answer("no")
    assert referee.ask.topic == "stop"


def test_a_card_that_was_played_before_is_put_to_the_players():
    referee = begin("classic")
    play(referee, "4S", "4S")
    assert referee.ask.topic == "check_cards"
    referee.answer("5S")
    assert story(referee) == "A:4S B:5S"


def test_local_rules_ask_and_later_plays_wait():
    rules = replace(classic.PRESETS["house"], switches={"seven_pass", "four_stop"})
    referee = Referee(Journal.begin(Store(None), Setup(classic.new_game("ABC", rules, hands=[9, 9, 9]))))
    play(referee, "7S", "8H")
    assert (story(referee), referee.ask.choices) == ("A:7S", ("1", "0"))
    referee.answer("1")
    play(referee, "5D")
    assert (story(referee), referee.journal.game.hands) == ("A:7S B:8H B:5D", (7, 8, 9))
    play(referee, "8C", "4S 4H")
    assert (story(referee).endswith("C:8C A:4S 4H"), referee.journal.game.turn) == (True, 0)


def test_without_seats_only_the_field_is_kept():
    referee = begin(players="")
    play(referee, "A3", "9A", "9A", "A729")
    assert referee.refusal.line.ruling.reason == "wrong_count"
    referee.act(Move(Kind.SWEEP))
    play(referee, "A729")
    assert (referee.journal.game.revolution, referee.ask) == (True, None)


def test_digits_are_laid_as_the_field_demands():
    assert typed_draft("131", True, field_size=3).text(True) == "A 3 A"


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


PLAYS = {
    "prime": ["2", "3", "K", "X", "57", "9A", "AX", "97", "A729", "6=2*3"],
    "classic": ["3S", "4H", "8D", "JC", "2S", "X", "5S 5H", "9D X", "6C 7C 8C", "KS KH KD KC"],
}
ACTIONS = ["play"] * 4 + ["pass", "sweep", "count", "undo", "guess", "7", "no", "remove", "correct", "out", "assume"]
STEPS = st.lists(st.tuples(st.sampled_from(ACTIONS), st.integers(0, 9), st.none() | st.integers(0, 2)), max_size=25)


@given(st.sampled_from(list(PLAYS)), STEPS)
def test_whatever_the_players_do_the_stored_game_is_the_one_shown(game, steps):
    store = Store(None)
    referee = begin(game, hands=[4, 5, 6], store=store)
    for action, number, seat in steps:
        moves = referee.journal.moves
        with suppress(InputError):
            if action == "play":
                play(referee, PLAYS[game][number], seat=seat)
            elif action in ("pass", "sweep", "count"):
                referee.act(Move(Kind(action), seat=seat, numbers=(number,)))
            elif action in ("undo", "guess"):
                referee.undo() if action == "undo" else referee.go_without_answer()
            elif action in ("7", "no"):
                referee.answer(action)
            elif action == "assume":
                referee.assume_out(at_end=number > 4)
            elif action == "out":
                if referee.maybe_out:
                    referee.say_left(referee.maybe_out.move.id, number % 3)
            elif moves and action == "remove":
                referee.remove(moves[number % len(moves)].id)
            elif moves and (move := moves[number % len(moves)]).kind == Kind.PLAY:
                referee.put(move, typed_draft(PLAYS[game][number], game == "prime"))
    journal = referee.journal
    assert Journal.resume(store).lines == journal.lines
    events = tuple(line.event for line in journal.lines if line.ruling.accepted)
    assert replay(Record(journal.setup.start, events)).game == journal.game
    while journal.can_undo:
        journal.undo()
    assert journal.moves == ()
