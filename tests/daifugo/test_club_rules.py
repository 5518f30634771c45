"""The options that clubs add to the prime game, and resigning in both games."""

from dataclasses import replace
from itertools import permutations
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from daifugo import (
    Card,
    InputError,
    Pass,
    Record,
    Recount,
    Resign,
    ai,
    classic,
    prime,
    read_record,
    replay,
    write_record,
)
from daifugo.dealt import deal
from daifugo.options import write_options
from daifugo.prime import Draw, Elapse, Hand, TimeOut
from daifugo.records.replaying import apply_event
from daifugo.variants import CLASSIC, PRIME

OPEN, LIGHT = prime.PRESETS["sapporo-open"], prime.PRESETS["sapporo-light"]


def table(*hands, **options):
    return prime.new_game("ABCD"[: len(hands)], prime.Rules(**options), hands=[*map(Hand.of, hands)])


def run(game, *events):
    variant = PRIME if isinstance(game, prime.Game) else CLASSIC
    for event in events:
        ruling, game = apply_event(game, variant.lay(event, None, None, False) if isinstance(event, str) else event)
    return ruling, game


def test_the_sapporo_cups_classes():
    assert (OPEN.bank_seconds, OPEN.turn_seconds, OPEN.hand_size, OPEN.deck_size) == (300, 15, 11, 54)
    assert (LIGHT.bank_seconds, LIGHT.turn_seconds, LIGHT.hand_size, LIGHT.deck_size) == (180, 10, 7, 48)
    assert (LIGHT.most_cards, LIGHT.losing_hand, LIGHT.time_out) == (6, 20, "pass")


@pytest.mark.parametrize(
    ("options", "play", "expected"),
    [
        pytest.param({"most_cards": 2}, "6QA", ("unplayable", "too_many_cards", 0), id="a-prime-that-is-too-long"),
        pytest.param({"most_cards": 2}, "6QX", ("unplayable", "too_many_cards", 0), id="before-its-joker-is-asked"),
        pytest.param({"most_cards": 2}, "46=2*23", ("valid", None, 0), id="factor-cards-do-not-count"),
        pytest.param({"most_cards": 2}, "1213", ("valid", None, 0), id="digits-that-two-cards-spell"),
        pytest.param({"composites": False}, "6=2*3", ("unplayable", "no_composites", 0), id="a-true-composite"),
        pytest.param({"composites": False}, "6=2*2", ("unplayable", "no_composites", 0), id="a-false-one-likewise"),
        pytest.param({"composites": False}, "57", ("valid", None, 0), id="57-still-cuts"),
        pytest.param({"penalty": "one-card"}, "46=2*29", ("foul", "wrong_product", 1), id="one-card-for-five"),
    ],
)
def test_a_play_under_club_rules(options, play, expected):
    ruling = prime.judge(prime.parse_play(play), rules=prime.Rules(**options))
    assert (ruling.verdict, ruling.reason, ruling.penalty) == expected


def test_a_foul_that_nobody_noted_costs_one_card_too():
    assert run(table("9A", "2", penalty="one-card"), prime.Lay(None))[1].hands[0].count == 3


@pytest.mark.parametrize("event", [Draw("2"), "9", Recount(0, 9)])
def test_reaching_the_losing_hand_takes_the_last_place_and_ends_the_turn(event):
    ruling, game = run(table("9A4", "35", "7K", losing_hand=4), event)
    assert (ruling.effects, game.places, game.turn, game.drew) == (("burst",), {0: 3}, 1, False)


def test_only_the_cards_that_the_pile_had_count_towards_a_losing_hand():
    game = replace(table("9A4", "35", losing_hand=5), pile=1)
    assert run(game, "9A")[1].ranking is None
    assert run(replace(game, pile=2), "9A")[1].ranking == (1, 0)


@pytest.mark.parametrize(
    ("options", "message"), [({"losing_hand": 11}, "11 cards loses"), ({"bank_seconds": 60}, "time for each move")]
)
def test_rules_that_cannot_be_played_are_refused(options, message):
    with pytest.raises(InputError, match=message):
        prime.new_game("AB", prime.Rules(**options))


def test_study_time_goes_first_then_the_players_own_bank_and_then_the_moves_seconds():
    game = prime.new_game("AB", OPEN)
    assert run(game, Elapse(100), Pass())[1].banks == (260, 300)
    assert run(game, Elapse(100), Pass(), Pass())[1].seconds_left == 275
    assert run(game, Elapse(374), Pass(), Pass())[1].seconds_left == 15
    for late in (Elapse(375), TimeOut()):
        ruling, after = run(game, late)
        assert (ruling.reason, after.banks, after.seconds_left) == ("time_out", (0, 300), 315)


@pytest.mark.parametrize(
    ("events", "turn", "places", "has_field"),
    [
        pytest.param([Resign()], 1, {0: 3}, False, id="on-turn"),
        pytest.param(["7S", Resign(2)], 1, {2: 3}, True, id="out-of-turn"),
        pytest.param(["7S", Pass(), Resign(2)], 0, {2: 3}, False, id="the-last-to-answer"),
        pytest.param(["7S", Resign(0), Pass(), Pass()], 1, {0: 3}, False, id="the-fields-owner"),
        pytest.param([Resign(1), Resign(0)], None, {1: 3, 0: 2, 2: 1}, False, id="two-of-three"),
    ],
)
@pytest.mark.parametrize("start", [prime.new_game("ABC"), classic.new_game("ABC", hands=[5, 5, 5])])
def test_a_player_who_resigns_takes_the_lowest_free_place(start, events, turn, places, has_field):
    _, game = run(start, *events)
    assert (game.turn, game.places, game.field is not None) == (turn, places, has_field)


def test_a_resignation_topples_no_daifugo_and_waits_for_a_local_rules_answer():
    game = classic.new_game("ABC", classic.Rules(switches={"seven_pass"}), hands=[5, 5, 5], daifugo=1)
    assert run(game, Resign(2))[0].effects == ("resign",)
    assert run(game, Resign(2), Resign(2))[0].reason == "already_out"
    assert run(game, "7S", Resign(2))[0].reason == "answer_needed"


@given(
    st.booleans(), st.lists(st.sampled_from([*map(Resign, range(4)), Pass(), Draw(), "3S", "9H", "KD"]), max_size=14)
)
def test_the_turn_is_always_with_somebody_who_is_in_and_the_record_tells_the_same(is_prime, events):
    rules = prime.Rules(hand_size=3, losing_hand=5)
    game = prime.new_game("ABCD", rules) if is_prime else classic.new_game("ABCD", hands=[2] * 4)
    record, variant = Record(game), PRIME if is_prime else CLASSIC
    for event in (one for one in events if is_prime or one != Draw()):
        event = variant.lay(event, None, None, False) if isinstance(event, str) else event
        ruling, game = apply_event(game, event)
        record = record.add(event) if ruling.accepted else record
        assert game.turn not in game.places
    assert replay(read_record(write_record(record))).game == game


@pytest.mark.parametrize("variant", [PRIME, CLASSIC], ids=lambda variant: variant.name)
def test_every_preset_can_be_spelled_out_as_changes(variant):
    for rules in variant.presets.values():
        assert variant.rules(",".join(f"{name}={value}" for name, value in write_options(rules).items())) == rules


@pytest.mark.parametrize("hand", ["A2379", "2346K", "A2579"])
@pytest.mark.parametrize("options", [{"most_cards": 2}, {"composites": False}, {"most_cards": 3, "composites": False}])
def test_the_solver_gives_just_the_plays_that_the_rules_allow(hand, options):
    rules, cards = prime.Rules(**options), tuple(map(Card, hand))
    usual = ai.best_plays(ai.position(prime.Rules()), cards, ai.Budget())
    allowed = [play for play in usual if prime.judge(play, rules=rules).accepted]
    assert list(ai.best_plays(ai.position(rules), cards, ai.Budget())) == allowed
    lines = ai.finishes(ai.position(rules), cards, ai.Budget())
    assert all(prime.judge(play, rules=rules).verdict == "valid" for line in lines for play in line)


@pytest.mark.parametrize("seed", range(3))
def test_computer_players_keep_to_the_rules_and_never_burst(seed):
    rng, rules = Random(seed), replace(LIGHT, most_cards=3, losing_hand=9, composites=False)
    game, levels = deal("AB", rules, seed), [*permutations(ai.LEVELS, 2)][seed * 5]
    while (seat := game.waiting) is not None and len(game.moves) < 30:
        ruling, game = game.act(seat, ai.choose(game.view(seat), levels[seat], rng))
        assert (ruling.accepted, "burst" in ruling.effects) == (True, False)


def test_a_review_takes_no_draw_of_a_player_who_burst_for_the_next_players():
    record = read_record("options: losing_hand=2\nA:(7)\nB:(4)\nC:(8)\nA:D(6)\nB:%")
    assert ai.review(record).notes == ()
