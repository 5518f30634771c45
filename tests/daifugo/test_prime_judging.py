import math
import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from daifugo import Card, InputError, NotationError, Verdict, prime
from daifugo.cards import RANKS
from daifugo.prime.numbers import tower


def rule(play, on=None, revolution=False):
    return prime.judge(prime.parse_play(play), on and prime.parse_play(on), revolution=revolution)


@pytest.mark.parametrize(
    ("play", "on", "verdict", "reason"),
    [
        ("6QA", None, "valid", None),
        ("A", None, "foul", "not_prime"),
        ("KK", None, "foul", "not_prime"),
        ("AX3|X=0", None, "valid", None),
        ("XX|X=K|X=J", None, "foul", "not_prime"),
        ("X3", None, "incomplete", "joker_undeclared"),
        ("XX|X=Q", None, "incomplete", "joker_undeclared"),
        ("6=2*X", None, "incomplete", "joker_undeclared"),
        ("X3|X=14", None, "unplayable", "bad_declaration"),
        ("X3|X=-1", None, "unplayable", "bad_declaration"),
        ("X3|X=1|X=2", None, "unplayable", "bad_declaration"),
        ("7|X=1", None, "unplayable", "bad_declaration"),
        ("X|X=99", "K", "valid", None),
        ("X=2*3|X=6", None, "unplayable", "joker_with_factors"),
        ("X7|X=0", None, "unplayable", "leading_zero"),
        ("6=X2*3|X=0", None, "unplayable", "leading_zero"),
        ("3=3*2^X|X=0", None, "unplayable", "leading_zero"),
        ("KQ=2^5*4A", None, "valid", None),
        ("A6=2*2^3", None, "valid", None),
        ("256=2^2^3", None, "valid", None),
        ("A6=2^4", None, "valid", None),
        ("4=X*2|X=2", None, "valid", None),
        ("64=2^2^3", None, "foul", "wrong_product"),
        ("24=2*2*3", None, "foul", "wrong_product"),
        ("A6=4*4", None, "foul", "factor_not_prime"),
        ("AA4=2*57", None, "foul", "factor_not_prime"),
        ("K=K", None, "foul", "prime_with_factors"),
        ("JJ4=2*557^KKK", None, "foul", "wrong_product"),
        ("4QQK=3^5^6^6^8^8^2A", None, "foul", "prime_with_factors"),
        ("4=" + "^".join("K" * 107), None, "foul", "wrong_product"),
        ("6=A*2*3", None, "unplayable", "factor_below_two"),
        ("4=2^2^A", None, "unplayable", "factor_below_two"),
        ("6=2*", None, "unplayable", "malformed"),
        ("2*3", None, "unplayable", "malformed"),
        ("=2", None, "unplayable", "malformed"),
        ("6=(2*3)", None, "unplayable", "malformed"),
        ("6=2=3", None, "unplayable", "malformed"),
        ("4S=2H*2H", None, "unplayable", "malformed"),
        ("57", "T3", "unplayable", "too_small"),
        ("T3", "T3", "unplayable", "too_small"),
        ("88", "T3", "unplayable", "too_small"),
        ("X", "T3", "unplayable", "wrong_count"),
        ("X33", "T3", "unplayable", "wrong_count"),
        ("X3", "T3", "incomplete", "joker_undeclared"),
        ("A729", "8423", "unplayable", "too_small"),
        ("A729", "A237", "valid", None),
        ("KK=K*TA", "QK", "valid", None),
        ("1213", "223", "valid", None),
        ("1213", "7", "unplayable", "wrong_count"),
    ],
)
def test_verdicts(play, on, verdict, reason):
    ruling = rule(play, on)
    assert (ruling.verdict, ruling.reason) == (verdict, reason)


@pytest.mark.parametrize(
    ("play", "on", "revolution", "effects"),
    [
        ("57", None, False, ("cut",)),
        ("5X|X=7", None, False, ("cut",)),
        ("57", "T3", True, ("cut",)),
        ("57=3*A9", None, False, ()),
        ("A729", None, False, ("revolution",)),
        ("A729", "8423", True, ("counter_revolution",)),
        ("A729=7*K*A9", None, False, ()),
        ("X", "2", True, ("joker_clear",)),
        ("46=2*23", "T3", True, ()),
    ],
)
def test_effects(play, on, revolution, effects):
    ruling = rule(play, on, revolution)
    assert (ruling.verdict, ruling.effects) == ("valid", effects)


def test_under_revolution_a_larger_or_equal_number_is_unplayable():
    assert {rule(play, "T3", revolution=True).reason for play in ("T3", "T7")} == {"too_large"}


@pytest.mark.parametrize(("play", "penalty"), [("9A", 2), ("KX=TJQ*2335678|X=K", 12), ("7", 0)])
def test_the_penalty_counts_factor_cards(play, penalty):
    assert rule(play).penalty == penalty


@pytest.mark.parametrize("text", ["6qa", "6S QH AD", "6♠Q♥A♦", "６ＱＡ", "6 12 1", "6,Q,A", "6121", "6,121", "6Q1"])
def test_spellings_of_one_number(text):
    assert rule(text).value == 6121


@pytest.mark.parametrize("text", ["8=2^3", "8=2³", "8=2**3", "8 = 2 × 2 × 2", "８＝２＊２＾２"])
def test_spellings_of_factors(text):
    assert rule(text).verdict == "valid"


@pytest.mark.parametrize("text", ["", "  ", "6Z", "hello", "X3|X=Z", "X3|", "K0", "3" * 109, "3" * 10**6, "=*"])
def test_what_is_not_cards_raises(text):
    with pytest.raises(NotationError):
        prime.parse_play(text)


@pytest.mark.parametrize("field", ["X", "X3", "6=", "X7|X=0"])
def test_a_field_must_be_a_number(field):
    with pytest.raises(InputError, match="cannot be the field"):
        rule("7", field)


def test_errors_cross_process_boundaries():
    error = pickle.loads(pickle.dumps(NotationError("“{text}” is not a card", text="{")))
    assert (str(error), error.values) == ("“{” is not a card", {"text": "{"})


@given(st.text(RANKS, min_size=1, max_size=4))
def test_agrees_with_trial_division(ranks):
    number = int("".join(str(RANKS.index(rank) + 1) for rank in ranks))
    is_prime = number > 1 and all(number % divisor for divisor in range(2, math.isqrt(number) + 1))
    ruling = prime.judge(prime.Play(tuple(map(Card, ranks))))
    assert (ruling.value, ruling.verdict == Verdict.VALID) == (number, is_prime or number in (57, 1729))


@given(st.text(RANKS + "X=*^|01 ()SH", max_size=14))
def test_any_text_is_refused_or_judged_and_written_back(text):
    try:
        play = prime.parse_play(text)
    except NotationError:
        return
    again = prime.judge(prime.parse_play(str(play)))
    assert again == prime.judge(play) or any(card.suit for card in play.all_cards)


@given(st.integers(1, 10**30))
def test_digits_keep_their_value_however_they_are_laid(number):
    play = prime.parse_play(str(number))
    for count in play.counts:
        laid = play.laid_as(count)
        assert (len(laid.cards), laid.spelled()) == (count, [str(number)])


@given(st.integers(2, 13), st.integers(2, 5), st.integers(2, 3), st.integers(2, 10**40))
def test_a_capped_tower_is_the_true_power_or_the_cap(a, b, c, cap):
    assert tower([a, b, c], cap) == min(a**b**c, cap)


@given(st.integers(1, 10**13))
def test_factors_multiply_back(number):
    factors = prime.factorise(number)
    assert (math.prod(p**e for p, e in factors.primes), factors.rest) == (number, 1)


def test_factorising_gives_up_on_a_hard_part_and_says_so():
    hard = (2**107 - 1) * (2**127 - 1)
    assert str(prime.factorise(12 * hard)) == f"2^2 × 3 × ({hard})"
