"""Playing alone, with no window: building plays, hints, the review, the drill and the search of a hand."""

from dataclasses import replace
from queue import SimpleQueue
from random import Random

import pytest

from benchmarks.tours.practice import chosen_match
from companion_app.live import practice as live
from companion_app.practice.drill import SIZES, Drill
from companion_app.practice.hints import find_hint
from companion_app.practice.match import PLAYER, Match
from companion_app.practice.options import Options
from companion_app.practice.review import review
from companion_app.practice.search import best_primes, joker_primes
from companion_app.present import practice as shown
from companion_app.present.words.practice import miss_text, move_text, remark_text
from companion_app.present.words.table import number_text
from companion_app.storage.settings import load_settings, save_settings
from daifugo import Card, InputError, Pass, Topic, Verdict, classic, dealt, prime
from daifugo.prime.notation import parse_cards

PRIME, CLASSIC = Options(), Options("classic")


def tapped(match, keys):
    tray = match.tray
    for key in keys:
        tray = tray.add_sign(key) if key in "=×^" else tray.take(tray.place_of(Card(key)))
    return match.with_tray(tray)


@pytest.mark.parametrize(
    ("keys", "number", "word"),
    [
        pytest.param("83", "83", "prime", id="a-prime"),
        pytest.param("38", "38", "not prime", id="a-foul"),
        pytest.param("48=2^4×3", "48 = 2^4 × 3", "composite, correctly factorised", id="a-composite"),
        pytest.param("=×48×==2^×4×3", "48 = 2^4 × 3", "composite, correctly factorised", id="stray-signs-are-ignored"),
        pytest.param("X", "Joker", "Clears!", id="a-joker-alone"),
    ],
)
def test_a_play_is_spelled_as_it_is_built_and_judged_only_when_it_is_laid(keys, number, word):
    start = chosen_match(PRIME, "23448XK", "99")
    match = tapped(start, keys)
    assert number_text(match.tray.draft) == number
    assert (shown.table_shown(match), shown.main_key(match)) == (shown.table_shown(start), ("Lay it", True))
    ruled = shown.table_shown(match.submit())
    assert (ruled.who, f"{ruled.number} {ruled.factors}".strip(), ruled.word) == ("You", number, word)


@pytest.mark.parametrize(
    ("keys", "why"),
    [("K", "as many cards as the field"), ("23", "larger than the field"), ("48=", "then = and factors")],
)
def test_a_refused_play_costs_nothing_and_says_why(keys, why):
    match = tapped(chosen_match(PRIME, "2348K", "479", leader=1).act(1, prime.parse_play("47")), keys)
    refused = match.submit()
    assert (refused.game, refused.tray) == (match.game, match.tray)
    assert why in remark_text(refused.remark)
    assert refused.with_tray(refused.tray.put_back(0)).remark is None


def test_factors_with_no_number_are_refused_and_go_back_with_their_sign():
    match = tapped(chosen_match(PRIME, "236", "9"), "6=2×3")
    assert "write the number" in remark_text(match.with_tray(match.tray.put_back(0)).submit().remark)
    assert match.tray.put_back(1).draft.spelled() == "6"


def test_a_play_that_is_got_ready_outlasts_the_others_moves_and_a_draw():
    match = tapped(chosen_match(PRIME, "983", "479", leader=1), "83").act(1, prime.parse_play("47"))
    match = match.act(PLAYER, dealt.Draw())
    assert (match.tray.draft.spelled(), len(match.tray.hand)) == ("83", 4)


def test_the_computers_draw_is_not_named():
    match = chosen_match(PRIME, "9", "4", leader=1).act(1, dealt.Draw())
    assert move_text(match.game.moves[-1]) == "drew 1 card"


@pytest.mark.parametrize(
    ("options", "hand", "keys", "values"),
    [
        pytest.param(PRIME, "5X9", "5X", list(range(14)), id="prime-or-not"),
        pytest.param(CLASSIC, "5H 6H X 9S", "56X", [4, 7], id="either-end-of-a-run"),
        pytest.param(CLASSIC, "5H 6H X 9S", "5X", [], id="a-pair-needs-no-asking"),
        pytest.param(CLASSIC, "5H X X", "XX", [], id="jokers-alone"),
    ],
)
def test_what_a_joker_is_offered(options, hand, keys, values):
    assert list(tapped(chosen_match(options, hand, "3D"), keys).joker_choices()) == values


def test_a_pass_is_marked_only_until_the_field_clears():
    match = chosen_match(PRIME, "2357", "4", "6").act(0, prime.parse_play("2")).act(1, Pass())
    assert [seat.tag for seat in shown.seats(match)] == ["", "Pass", ""]
    match = match.act(2, Pass()).act(0, prime.parse_play("3"))
    assert [seat.tag for seat in shown.seats(match)] == ["", "", ""]


def follow_hint(match, rng):
    hint = find_hint(match.game, rng)
    match = match.with_hint(hint)
    assert remark_text(match.remark)
    bomb = dealt.Bomb("".join(card.rank for card in hint.cards))
    action = {"pass": Pass(), "draw": dealt.Draw(), "bomb": bomb}.get(hint.kind)
    return match.act(PLAYER, action) if action else match.submit()


def play_out(match, rng, asked):
    while match.game.ranking is None:
        before = match.game
        asked.add(match.ask and match.ask.topic)
        assert shown.turn_line(match)[0]
        mine = match.is_my_turn
        match = follow_hint(match, rng) if mine else match.act(before.waiting, match.computers_choice(rng))
        assert match.game is not before, match.remark
        assert not (mine and match.game.moves[-1].ruling.verdict == Verdict.FOUL)
        assert shown.table_shown(match) != shown.Shown()
        assert shown.log_row(match.game.moves[-1]).what
    return match


@pytest.mark.parametrize("seed", range(2))
def test_hints_alone_play_a_prime_game_to_its_end_with_no_foul(seed):
    rng = Random(seed)
    match = play_out(Match.deal(Options(hand_size=7, fewer_evens=True, opponents=2), rng), rng, set())
    assert len(shown.places(match)) == 3


def test_every_question_of_a_classic_series_can_be_answered():
    rng, asked, ranking = Random(1), set(), ()
    options = Options("classic", opponents=3, local_rules=("four_stop", "queen_bomber", "seven_pass", "ten_discard"))
    for _game in range(4):
        ranking = play_out(Match.deal(options, rng, ranking), rng, asked).game.ranking
    assert asked == {None, Topic.GIVE, Topic.DISCARD, Topic.BOMB, Topic.STOP}


def test_the_exchange_asks_for_exactly_its_cards_and_shows_what_came():
    match = Match.deal(replace(CLASSIC, opponents=2), Random(0), previous=(0, 1, 2))
    assert shown.turn_line(match)[1] == "The exchange: choose 2 to give back to CPU2."
    assert shown.table_shown(match).detail.startswith("CPU2 · gave You ")
    one = match.with_tray(match.tray.take(0))
    assert remark_text(one.submit().remark) == "That is not the number of cards asked for."
    assert len(one.with_tray(one.tray.take(1)).submit().tray.hand) == len(match.tray.hand) - 2


def test_the_review_has_only_the_players_misses_with_the_hand_of_the_time():
    match = chosen_match(PRIME, "5783", "QK2").act(0, prime.parse_play("83")).act(1, prime.parse_play("QK"))
    (miss,) = review(match.act(0, Pass()).act(1, prime.parse_play("2"))).misses
    assert (miss_text(miss), move_text(miss.move)) == ("Missed a finish: 57 → 83.", "83")
    assert [card.rank for card in miss.hand] == list("3578")


def test_a_thought_about_an_abandoned_game_is_dropped(monkeypatch):
    monkeypatch.setattr(live, "PAUSE", 0)
    calls, seen = SimpleQueue(), []
    running = live.LivePractice(calls.put, seen.append, pytest.fail)
    running.update(chosen_match(CLASSIC, "3S", "4S 5S", leader=1))
    stale = calls.get(timeout=30)
    running.update(again := chosen_match(CLASSIC, "6S", "7S 9H", leader=1))
    stale()
    assert running.match is again
    calls.get(timeout=30)()
    running.close()
    assert isinstance(seen[-1].game.moves[0].action, classic.Play)


def test_options_are_remembered_and_nonsense_gives_the_usual_ones(tmp_path):
    options = Options("classic", 3, 2, local_rules=("five_skip",))
    save_settings(tmp_path, {"practice": options.to_json()})
    assert Options.from_json(load_settings(tmp_path)[0].practice) == options
    for damaged in ({"level": 9}, {"game": "go"}, {"opponents": "x"}, {"local_rules": ["x"]}, {"preset": None}):
        assert Options.from_json(damaged) == Options()


def test_any_rules_can_be_practised_with_no_clock_and_each_game_keeps_its_own():
    light, tycoon = prime.PRESETS["sapporo-light"], classic.PRESETS["tycoon"]
    options = Options.from_json(Options().with_rules(light).with_rules(tycoon).to_json())
    assert options.rules == tycoon
    assert options.with_game("prime").rules == replace(light, turn_seconds=0, bank_seconds=0)
    assert options.with_preset("uecda").rules == classic.PRESETS["uecda"]
    assert Options.from_json({"changes": {"prime": {"losing_hand": 3}}}) == Options()


def test_hands_shrink_where_the_deck_is_too_small():
    match = Match.deal(Options(opponents=5, fewer_evens=True), Random(0))
    assert list(map(len, match.game.hands)) == [5] * 6


@pytest.mark.parametrize("size", SIZES)
def test_a_drill_always_has_an_answer(size):
    drill = Drill.deal(size, Random(size), streak=2)
    solved = drill.with_tray(drill.give_up().tray).check()
    assert (solved.state, solved.streak, solved.check().streak) == ("solved", 3, 3)
    assert prime.judge(prime.Play(solved.tray.draft.cards)).verdict == Verdict.VALID
    assert drill.give_up().streak == 0


def test_a_wrong_order_in_the_drill_shows_its_factors_and_ends_the_streak():
    drill = Drill(chosen_match(PRIME, "A9", "2").tray, (prime.parse_play("A9"),), streak=4)
    wrong = drill.with_tray(drill.tray.take(1).take(0)).check()
    assert (wrong.streak, shown.drill_shown(wrong).with_factors().factors) == (0, "= 7 × 13")
    assert wrong.with_tray(wrong.tray.take(0).take(1)).check().streak == 0


def test_the_best_primes_of_a_hand_and_its_jokers_values():
    found = [(best.count, best.draft and best.draft.spelled()) for best in best_primes(parse_cards("A35"))]
    assert found == [(3, None), (2, "53"), (1, "5")]
    assert [draft.spelled() for draft in joker_primes(parse_cards("5X"))] == ["53", "59"]
    assert (joker_primes(parse_cards("X4")), joker_primes(parse_cards("53"))) == ([], None)
    with pytest.raises(InputError):
        next(best_primes(parse_cards("33333")))
