"""The prime game's legal plays, against trying everything."""

import json
from collections import Counter
from itertools import islice, permutations, product
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sympy import isprime

from daifugo import DECK, Card, InputError, ai, prime, read_record
from daifugo.ai.turns import turns_of_record
from daifugo.prime.legal.composites import factor_cards, products, split
from daifugo.prime.legal.packed import pack
from daifugo.prime.legal.plays import legal_plays

RULES = prime.Rules()
PLENTY = 10**8


def cards(ranks):
    return tuple(map(Card, ranks))


def hands(ranks, least, most):
    held = st.lists(st.sampled_from(ranks), min_size=least, max_size=most)
    return held.filter(lambda some: some.count("X") <= 2 and max(Counter(some).values()) <= 4).map(cards)


def identity(play):
    value = None if play.is_lone_joker else int(play.spelled()[0])
    return value, pack(play.cards), pack(play.all_cards)


def attempts(hand):
    for order in {order for size in range(len(hand)) for order in permutations(hand, size + 1)}:
        for main in range(1, len(order) + 1):
            for signs in product(["", "*", "^"], repeat=max(0, len(order) - main - 1)):
                terms = []
                for sign, card in zip(("*", *signs), order[main:], strict=False):
                    terms += [[]] * (sign == "*")
                    terms[-1] = [*terms[-1], (card,)] if sign else [*terms[-1][:-1], (*terms[-1][-1], card)]
                play = prime.Play(order[:main], tuple(map(tuple, terms)))
                for values in product(prime.JOKER_VALUES, repeat=play.undeclared):
                    yield prime.Play(play.cards, play.factors, values)


fields = st.sampled_from([None, None, None, "3", "7", "K", "23", "59", "TA", "223", "4A9", "A723", "131"])


@settings(max_examples=40)
@given(
    hands("A2223345678TQK", 1, 5) | hands("XA22357Q", 2, 4).filter(lambda hand: pack(hand) & 255 < 2),
    fields,
    st.booleans(),
)
def test_it_lists_every_legal_play_once_and_strongest_first(hand, field, revolution):
    on, budget = field and prime.parse_play(field), ai.Budget(PLENTY)
    found = list(ai.best_plays(ai.position(RULES, on, revolution), hand, budget))
    is_valid = lambda play: prime.judge(play, on, revolution=revolution).verdict == "valid"  # noqa: E731
    assert Counter(map(identity, found)) == Counter(set(map(identity, filter(is_valid, attempts(hand)))))
    assert all(is_valid(prime.parse_play(str(play))) for play in found)
    values = [identity(play)[0] for play in found]
    assert None not in values[1:]
    numbers = [value for value in values if value]
    assert (numbers, budget.cut_short) == (sorted(numbers, reverse=not revolution), False)


@pytest.mark.parametrize("ranks", ["XX", "XX2", "XX7", "X57", "A729", "X729", "25628", "Q223", "T25"])
def test_jokers_and_special_numbers(ranks):
    found = ai.best_plays(ai.position(RULES), cards(ranks), ai.Budget(PLENTY))
    valid = (play for play in attempts(cards(ranks)) if prime.judge(play).verdict == "valid")
    assert set(map(identity, found)) == set(map(identity, valid))


@settings(max_examples=60)
@given(hands("A23456789TJQK", 5, 7) | hands("TJQKTJQKA39", 5, 7), st.integers(3, 7))
def test_skipping_multiples_of_three_and_eleven_loses_no_prime(hand, count):
    numbers = {int(prime.Play(order).spelled()[0]) for order in set(permutations(hand, count))}
    found = ai.best_plays(ai.position(RULES), hand, ai.Budget(PLENTY), count, primes=True)
    assert {identity(play)[0] for play in found} == set(filter(isprime, numbers))


@settings(max_examples=6)
@given(hands("XA2223345679TJK", 4, 6), st.integers(2, 4))
def test_multiplying_the_spare_cards_finds_what_factorising_does(hand, most):
    budget, packed = ai.Budget(PLENTY), pack(hand)
    factorised = {number: split(number, packed, most, budget) for number in range(2, 3000)}
    laid = {
        number: primes
        for number, primes in factorised.items()
        if primes and any(factor_cards(primes, packed, most, budget))
    }
    assert products(packed, most, 3000, budget) == laid


def test_move_counts_of_fixed_deals():
    rows = [json.loads(line) for line in (Path(__file__).parent / "prime_counts.jsonl").read_text().splitlines()]
    assert len(rows) == 8
    for row in rows:
        state = ai.position(RULES, row["on"] and prime.parse_play(row["on"]), row["revolution"])
        plays = list(ai.best_plays(state, cards(row["hand"]), ai.Budget(PLENTY)))
        assert (len(plays), sum(bool(play.factors) for play in plays)) == (row["plays"], row["composites"]), row


# No ending; a multiple of 3; and a multiple of 11 in every order.
@pytest.mark.parametrize("ranks", ["2468TQ" * 4 + "5555", "369QA2" * 4, "TTTTJJJJQQK"])
def test_a_large_hand_with_no_prime_is_seen_through_at_once(ranks):
    hand = cards(ranks)
    budget = ai.Budget(1000)
    assert (list(ai.best_plays(ai.position(RULES), hand, budget, len(hand), primes=True)), budget.cut_short) == (
        [],
        False,
    )


def test_a_search_says_when_it_was_cut_short():
    budget = ai.Budget(2000)
    found = list(ai.best_plays(ai.position(RULES), Random(0).sample(DECK, 30), budget))
    assert (bool(found), budget.cut_short) == (True, True)


def test_the_whole_deck_has_a_largest_prime():
    [play] = islice(ai.best_plays(ai.position(RULES), DECK, ai.Budget(), primes=True), 1)
    # Both jokers as kings would make a multiple of 3.
    assert (prime.judge(play).verdict, len(play.cards), sorted(play.jokers)) == ("valid", 54, [12, 13])
    assert play.spelled()[0].startswith("99998888777766665555444433332222" + "13" * 5 + "12" * 5)


@pytest.mark.parametrize(
    ("ranks", "cause"), [("KKKKK", "too many of “K”"), ("XXX", "“X”: 3"), ("2" * 109, "at most 108")]
)
def test_a_hand_that_the_deck_cannot_hold_is_refused_at_once(ranks, cause):
    for search in (ai.best_plays, ai.finishes):
        with pytest.raises(InputError, match=cause):
            search(ai.position(RULES), cards(ranks), ai.Budget())


def test_every_legal_play_of_the_tournament_games_is_generated(corpus):
    games = [json.loads(line) for line in (corpus / "prime/games.jsonl").read_text("utf-8").splitlines()]
    turns = [
        turn for game in games for turn in turns_of_record(read_record("\n".join(game["lines"]), preset="tournament"))
    ]
    legal = [turn for turn in turns if turn.ruling.verdict == "valid"]
    assert len(legal) > 2500
    for turn in legal:
        value, state, play = turn.ruling.value or 1, turn.state, turn.play
        plays = legal_plays(
            pack(turn.view.hand),
            ai.Budget(),
            state.field,
            revolution=state.revolution,
            count=len(play.cards),
            most=len(play.all_cards),
            within=range(value, value + 1),
        )
        assert identity(play) in map(identity, plays), play
