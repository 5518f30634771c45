"""Finishes, jokers, unbeatable plays and forced wins in the prime game."""

from collections import Counter
from functools import cache
from itertools import combinations, islice
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from daifugo import DECK, Card, Pass, ai, prime
from daifugo.dealt import Draw, deal, from_hands

RULES = prime.Rules()
LEAD = ai.position(RULES)


def cards(ranks):
    return tuple(map(Card, ranks))


def ranks_of(plays):
    return tuple(sorted("".join(sorted(card.rank for card in play.all_cards)) for play in plays))


def game_of(*hands, pile="", rules=RULES):
    return from_hands("ABC"[: len(hands)], rules, list(map(cards, hands)), pile=cards(pile))


def plenty():
    return ai.Budget(10**7)


@cache
def divisions(hand):
    """Every way to cut the hand into parts that are each a legal play."""
    if not hand:
        return {()}
    parts = {part for [part] in map(ranks_of, zip(ai.best_plays(LEAD, cards(hand), plenty())))}
    rests = {part: "".join(sorted((Counter(hand) - Counter(part)).elements())) for part in parts}
    return {tuple(sorted((part, *others))) for part, rest in rests.items() for others in divisions(rest)}


@settings(max_examples=25)
@given(st.lists(st.sampled_from([*"A22345577689TJQK"]), min_size=1, max_size=6))
def test_finishes_are_every_division_of_the_hand_once_and_easiest_first(hand):
    hand = "".join(sorted(rank for rank, count in Counter(hand).items() for _ in range(min(count, 4))))
    lines = list(ai.finishes(LEAD, cards(hand), plenty()))
    assert Counter(map(ranks_of, lines)) == Counter(divisions(hand))
    assert all(prime.judge(play).verdict == "valid" for line in lines for play in line)
    difficulty = [(max(len(play.all_cards) for play in line), len(line)) for line in lines]
    assert difficulty == sorted(difficulty)


@pytest.mark.parametrize("size", [11, 20, 30, 54])
def test_a_large_hand_gets_a_finish(size):
    hand = Random(size).sample(DECK, size)
    line = next(ai.finishes(LEAD, hand, ai.Budget(300_000)))
    assert sorted("".join(ranks_of(line))) == sorted(card.rank for card in hand)
    assert all(prime.judge(prime.parse_play(str(play))).verdict == "valid" for play in line)


def test_a_finish_begins_by_beating_the_field():
    field = prime.parse_play("97")
    lines = list(ai.finishes(ai.position(RULES, field), cards("TA357"), plenty()))
    assert {str(line[0]) for line in lines} >= {"TA", "T3", "T7"}
    assert all(prime.judge(line[0], field).verdict == "valid" for line in lines)
    assert not list(ai.finishes(ai.position(RULES, field), cards("2357"), plenty()))


def test_a_finish_may_need_a_composite_unless_only_primes_are_wanted():
    assert [list(map(str, line)) for line in ai.finishes(LEAD, cards("25628"), plenty())][:1] == [["256=2^8"]]
    assert not list(ai.finishes(LEAD, cards("25628"), plenty(), primes=True))
    assert list(map(ranks_of, ai.finishes(LEAD, cards("57"), plenty(), primes=True))) == [("5", "7")]


@pytest.mark.parametrize(
    ("ranks", "field", "values"),
    [("AX3", None, [0, 1, 6, 7, 9, 10, 12]), ("5X", None, [3, 9]), ("X7", "53", [6, 9, 10, 12, 13]), ("X", None, [])],
)
def test_joker_values(ranks, field, values):
    state = ai.position(RULES, field and prime.parse_play(field))
    assert list(ai.joker_values(state, cards(ranks), plenty())) == list(zip(values))


@pytest.mark.parametrize(
    ("hand", "other", "play", "beaten"),
    [
        ("KK", "23", "K", True),  # by a joker
        ("KXX", "23", "K", False),
        ("QK3", "23456", "QK", True),  # by KQ=2^5*4A, if the other hand is just that
        ("QK3", "2", "QK", False),  # no prime of two cards is larger
        ("2233", "45", "223", True),
        ("223", "4", "223", False),  # even with a draw it has too few cards
        ("573", "23456", "57", False),
    ],
)
def test_whether_a_play_can_be_beaten(hand, other, play, beaten):
    assert ai.can_be_beaten(game_of(hand, other).view(0), prime.parse_play(play), plenty()) == beaten


def test_a_search_that_is_cut_short_promises_nothing():
    view, budget = game_of("QK3", "2").view(0), ai.Budget(3)
    assert (ai.can_be_beaten(view, prime.parse_play("QK"), budget), budget.cut_short) == (True, True)


@pytest.mark.parametrize(
    ("hand", "other", "line", "outright"),
    [
        ("6A", "22", "6A", "6A"),
        ("X5783", "22456", "X 57 83", "X 57 83"),
        ("QK4A", "4", "QK 4A", None),
        ("QK4A", "44566", None, None),
    ],
)
def test_forced_wins(hand, other, line, outright):
    view = game_of(hand, other).view(0)
    found = [ai.forced_win(view, plenty(), 2, outright=one) for one in (False, True)]
    assert [one and sorted(map(str, one)) for one in found] == [one and sorted(one.split()) for one in (line, outright)]


def spoilers(game):
    """All that a rival could try: to answer or pass, with or without a draw, and to foul for more cards."""
    seat = game.waiting
    for drawn in {id(one): one for one in (game, game.act(seat, Draw())[1])}.values():
        hand, count = drawn.hands[seat], len(drawn.state.field.cards)
        answers = islice(ai.best_plays(drawn.state, hand, plenty()), 1)
        fouls = (
            prime.Play(main, ((rest,),) if rest else (), (13,) * sum(card.is_joker for card in hand))
            for main in islice(
                combinations(sorted(hand, key=lambda card: -"A23456789TJQKX".index(card.rank)), count), 2
            )
            for rest in [tuple((Counter(hand) - Counter(main)).elements())]
        )
        for action in (Pass(), *answers, *fouls):
            ruling, after = drawn.act(seat, action)
            yield from [after] * ruling.accepted


def always_wins(game, line):
    if game.ranking or game.waiting != 0:
        return game.ranking[0] == 0 if game.ranking else all(always_wins(one, line) for one in spoilers(game))
    if game.state.field:
        return False
    ruling, after = game.act(0, line[0])
    return ruling.verdict == "valid" and always_wins(after, line[1:])


def test_a_forced_win_holds_against_rivals_who_see_everything():
    lengths = Counter()
    for seed in range(150):
        rng = Random(seed)
        # A small deck of strong cards, so that the pile runs out and flushed cards come back.
        rules = prime.Rules(removed="22446668889993335AA"[: rng.choice([0, 19])], ending="first-out")
        game = deal("ABC"[: rng.choice([2, 2, 3])], rules, seed)
        sizes = [rng.randint(4, 8), *(rng.randint(1, 3) for _ in game.hands[1:])]
        hands = [hand[:size] for hand, size in zip(game.hands, sizes, strict=True)]
        game = from_hands(game.state.players, rules, hands, pile=game.pile)
        if line := ai.forced_win(game.view(0), ai.Budget(20_000), 4):
            assert always_wins(game, line), (seed, line)
            lengths[len(line)] += 1
    assert lengths[2] > 10
    assert lengths[3] > 0
