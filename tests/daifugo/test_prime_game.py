from dataclasses import replace

import pytest

from daifugo import InputError, Pass, Question, Recount, Topic, prime
from daifugo.prime import Draw, Elapse, Hand, Return, TimeOut

BASIC, OFFICIAL, ONLINE, TOURNAMENT, OPEN, LIGHT = prime.PRESETS.values()


def lay(text, **options):
    return prime.Lay(prime.parse_play(text), **options)


def table(*hands, rules=BASIC, pile=None):
    game = prime.new_game("ABCDEF"[: len(hands)], rules, hands=[Hand.of(hand) for hand in hands])
    return game if pile is None else replace(game, pile=pile)


def run(game, *events):
    """The last ruling and the game. Every event before the last must be accepted."""
    ruling = None
    for event in events:
        assert ruling is None or ruling.accepted, ruling
        ruling, game = prime.apply(game, Pass() if event == "%" else lay(event) if isinstance(event, str) else event)
    return ruling, game


@pytest.mark.parametrize(
    ("players", "rules", "message"),
    [("A", BASIC, "2 to 6"), ("ABCDEFG", BASIC, "2 to 6"), ("AA", BASIC, "name"), ("ABCDE", BASIC, "55 cards"),
     ("ABCD", prime.Rules(removed="22446688TTQQ"), "deck of 42")],
)  # fmt: skip
def test_impossible_tables_are_refused(players, rules, message):
    with pytest.raises(InputError, match=message):
        prime.new_game(players, rules)


@pytest.mark.parametrize("options", [{"removed": "22222"}, {"removed": "Z"}, {"hand_size": 0}, {"ending": "never"}])
def test_impossible_options_are_refused(options):
    with pytest.raises(InputError, match=next(iter(options))):
        prime.Rules(**options)


def test_a_reduced_deck_leaves_a_smaller_pile():
    assert prime.new_game("ABCDEF", prime.Rules(hand_size=5, removed="22446688TTQQ55")).pile == 10


@pytest.mark.parametrize(
    ("events", "reason"),
    [
        ([Draw("5"), Draw("5")], "already_drew"),
        ([Pass(seat=1)], "out_of_turn"),
        (["K"], "not_in_hand"),
        (["33"], "not_in_hand"),
        (["23", "%"], "game_over"),
        ([Return("2")], "nothing_asked"),
    ],
)
def test_refusals_change_nothing(events, reason):
    _, before = run(table("23", "57"), *events[:-1])
    ruling, after = run(before, events[-1])
    assert (ruling.verdict, ruling.reason, after) == ("unplayable", reason, before)


def test_no_draw_from_an_empty_pile():
    assert run(table("23", "57", pile=0), Draw())[0].reason == "pile_empty"


def test_a_player_who_passed_may_play_on_the_same_field():
    ruling, game = run(table("24", "74", "34"), "2", "%", "3", "%", "7")
    assert (ruling.verdict, str(game.field), game.turn) == ("valid", "7", 2)


def test_the_field_clears_after_everyone_else_has_passed_or_fouled():
    game = table("24", "44", "44", "44", "44", "44")
    assert run(game, "2", "%", "4", "%", "%")[1].field is not None
    ruling, after = run(game, "2", "%", "4", "%", "%", "%")
    assert (ruling.effects, after.field, after.turn) == (("all_pass",), None, 0)


def test_a_foul_keeps_its_cards_and_draws_as_many():
    ruling, game = run(table("9A2", "57"), lay("9A", drawn="KQ"))
    assert (ruling.penalty, game.hands[0].ranks, game.pile, game.turn) == (2, "A29QK", 47, 1)


def test_the_penalty_is_drawn_before_the_field_goes_under_the_pile():
    ruling, game = run(table("234", "9A", pile=1), "23", "9A")
    assert (ruling.penalty, ruling.effects, game.pile) == (1, ("all_pass",), 2)


def test_factor_cards_go_under_the_pile_at_once():
    _, game = run(table("6237", "57", pile=0), "6=2*3")
    assert (game.pile, str(game.field)) == (2, "6")


@pytest.mark.parametrize("play", ["57", "X"])
def test_a_cut_gives_the_same_player_a_new_turn_and_a_new_draw(play):
    ruling, game = run(table("57X", "22"), Draw("3"), play, Draw("4"))
    assert (ruling.accepted, game.turn, game.field) == (True, 0, None)


def test_revolution_outlasts_a_clear_and_ends_with_the_next_1729():
    _, game = run(table("A729A7292", "22"), "A729", "%")
    assert (game.field, game.reversed) == (None, True)
    assert not run(game, "A729")[1].reversed


def test_every_remaining_player_gets_a_turn_against_a_finished_player():
    _, game = run(table("7", "22", "33"), "7", "%")
    assert (game.places, game.turn, str(game.field)) == ({0: 1}, 2, "7")
    ruling, game = run(game, "%")
    assert (ruling.effects, game.turn) == (("all_pass",), 1)
    assert run(game, "2", "%")[1].turn == 1


def test_after_going_out_on_a_cut_the_next_player_leads():
    ruling, game = run(table("57", "22", "33"), "57")
    assert (ruling.effects, game.turn, game.field) == (("cut", "finish"), 1, None)


def test_ranking_goes_on_until_one_is_left():
    ruling, game = run(table("2", "44", "3"), "2", "%", "3")
    assert (ruling.effects, game.ranking, game.turn) == (("finish", "game_over"), (0, 2, 1), None)


@pytest.mark.parametrize("rules", [ONLINE, TOURNAMENT])
def test_first_out_stops_and_ranks_the_rest_by_cards_left(rules):
    assert run(table("2", "444", "33", rules=rules), "2")[1].ranking == (0, 2, 1)


def test_others_make_up_a_short_pile_before_play_goes_on():
    ruling, game = run(table("444", "2", "3567", rules=OFFICIAL, pile=1), "444")
    assert (ruling.penalty, ruling.ask) == (1, Question(Topic.RETURN_CARDS, seat=1, count=1))
    assert run(game, "%")[0].reason == "answer_needed"
    assert run(game, Return("3"))[0].reason == "not_in_hand"
    ruling, game = run(game, Return("2"))
    assert (ruling.effects, ruling.ask) == (("finish",), Question(Topic.RETURN_CARDS, seat=2, count=2))
    assert run(game, Return("3"))[0].reason == "bad_answer"
    _, game = run(game, Return("35"))
    assert (game.pile, game.turn, game.places, game.question) == (3, 2, {1: 1}, None)


def test_the_clock_runs_through_study_and_is_not_stopped_by_an_unplayable_move():
    _, game = run(table("23", "57", rules=TOURNAMENT), Elapse(100))
    assert run(game, "K")[1].seconds_left == 20
    ruling, game = run(game, Draw("K"), Elapse(20))
    assert (ruling.verdict, ruling.reason, ruling.penalty) == ("pass", "time_out", 0)
    assert (game.turn, game.seconds_left, game.hands[0].ranks) == (1, 60, "23K")


@pytest.mark.parametrize(("rules", "seconds"), [(BASIC, None), (OFFICIAL, 120), (ONLINE, 60), (TOURNAMENT, 120)])
def test_time_for_the_first_turn(rules, seconds):
    assert prime.new_game("AB", rules).seconds_left == seconds


def test_without_a_clock_time_changes_nothing():
    game = table("23", "57")
    assert run(game, Elapse(1e6))[1] == game


def test_the_first_to_be_disqualified_ranks_last():
    _, game = run(table("2", "3", "5", rules=OFFICIAL), TimeOut(), Elapse(60))
    assert game.ranking == (2, 1, 0)


def test_stalemate_comes_with_a_players_fourth_idle_turn():
    game = table("444", "44", "66", rules=OFFICIAL)
    assert run(game, *"%" * 8)[1].ranking is None
    ruling, after = run(game, *"%" * 9)
    assert (ruling.effects, after.ranking) == (("game_over",), (1, 2, 0))
    assert run(game, *"%" * 4, Draw(), *"%" * 9)[1].ranking is None
    assert run(table("444", "44"), *"%" * 20)[1].ranking is None


def test_an_estimated_hand_refuses_nothing_and_asks_at_zero():
    ruling, game = run(prime.new_game("ABC", prime.Rules(hand_size=2)), "6QA")
    assert (ruling.verdict, ruling.ask, game.turn, game.places) == ("valid", Question(Topic.OUT, 0), 1, {})
    assert run(game, Recount(0, 3))[1].hands[0].count == 3
    ruling, game = run(game, Recount(0, 0), "%", "%")
    assert (game.places, game.turn, ruling.effects) == ({0: 1}, 1, ("all_pass",))


def test_a_player_marked_out_on_their_own_turn_is_skipped():
    assert run(prime.new_game("ABC"), "57", Recount(0, 0))[1].turn == 1


def test_an_unknown_hand_goes_out_only_when_the_players_say_so():
    game = prime.new_game("AB", hands=[Hand.unknown()] * 2)
    assert run(game, "7")[1].ranking is None
    assert run(game, lay("7", last=True))[1].ranking == (0, 1)


def test_unseen_cards_in_a_known_hand_can_be_anything_once():
    game = table("2?", "57")
    assert run(game, "23")[1].ranking == (0, 1)
    assert run(game, "53")[0].reason == "not_in_hand"
