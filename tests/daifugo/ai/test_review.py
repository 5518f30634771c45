"""Reviews of records and of dealt games."""

from random import Random

import pytest

from daifugo import Card, Pass, ai, classic, prime, read_record
from daifugo.ai.arena import play_out
from daifugo.dealt import deal, from_hands


def notes(text, most_cards=4):
    result = ai.review(read_record(text.replace(" / ", "\n")), most_cards)
    assert result.complete
    return [(note.move, note.seat, note.kind, " ".join(map(str, note.line)), note.before_draw) for note in result.notes]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("A:(53) / B:(JK) / A:5 / B:J / A:%", [(1, 0, "finish", "53", False)]),
        ("A:(53) / B:(JK) / A:53#", []),
        ("A:(5783) / B:(JKQ) / A:83 / B:QK", [(1, 0, "finish", "57 83", False)]),
        ("A:(53) / B:(JK) / A:D(4)5", [(1, 0, "finish", "53", True)]),
        ("A:(QK246A) / B:(7) / A:2 / B:7#", [(1, 0, "forced_win", "42A Q6K", False)]),
        # A slower way that is just as sure is no miss.
        ("A:(X53) / B:(JK) / A:X / A:53#", []),
        # The other hand held no answer, but A could not know that.
        ("A:(KJ2468A) / B:(4468T) / A:2", []),
        ("A:(9A4488T) / B:(JK) / A:9A,P(68)", [(1, 0, "foul", "A9", False)]),
        ("A:(4689) / B:(JK) / A:46,P(68)", [(1, 0, "foul", "", False)]),
    ],
)
def test_prime_records(text, expected):
    assert notes(text) == expected


def test_the_limit_on_a_play_can_be_raised():
    text = "A:(2446A) / B:(JK7T3) / A:2 / B:7"
    assert (notes(text), [note[2] for note in notes(text, 5)]) == ([], ["finish"])


def test_a_foul_on_a_field_gets_a_play_that_beats_it():
    text = "A:(97468T) / B:(TA4468) / A:97 / B:AT,P(68)"
    assert notes(text) == [(2, 1, "foul", "TA", False)]


def test_fouls_are_reviewed_even_if_no_hand_is_known():
    result = ai.review(read_record("A:9A,P(??)\nB:3"))
    assert (result.known, result.turns, [str(note.line[0]) for note in result.notes]) == (0, 2, ["A9"])


def test_a_classic_hand_is_what_its_player_went_on_to_lay():
    hands = [classic.parse_play(text).cards for text in ("8S 4H", "9D 5C 6C")]
    game = from_hands("AB", classic.PRESETS["house"], hands)
    for seat, text in [(0, "4H"), (1, "5C"), (0, "8S")]:
        ruling, game = game.act(seat, classic.parse_play(text))
        assert ruling.accepted
    for source, move in [(game, 0), (game.record, 1)]:
        [note] = ai.review(source).notes
        assert (note.move, note.kind, list(map(str, note.line))) == (move, "finish", ["8S", "4H"])


def test_a_time_out_is_a_turn():
    game = from_hands("AB", prime.PRESETS["official"], [(Card("7"),), (Card("4"),)]).time_out()[1]
    assert [(note.kind, str(note.line[0])) for note in ai.review(game).notes] == [("finish", "7")]


@pytest.mark.parametrize("rules", [prime.Rules(hand_size=4, ending="first-out"), classic.PRESETS["house"]])
def test_the_first_play_of_every_missed_line_was_legal(rules):
    def careless(view, rng):
        return Pass() if view.state.field and rng.random() < 0.2 else ai.choose(view, 1, rng)

    missed = 0
    for seed in range(2):
        game = play_out(deal("ABC", rules, seed), [careless] * 3, Random(seed))
        for note in ai.review(game, 3, ai.Budget(200_000)).notes:
            now = game.opening
            for move in game.moves[: note.move - note.before_draw]:
                now = now.act(move.seat, move.action)[1]
            missed += note.kind != "foul"
            assert not note.line or now.act(note.seat, note.line[0])[0].verdict == "valid"
    assert missed
