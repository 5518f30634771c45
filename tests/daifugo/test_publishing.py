"""Records for other people, and the cards that follow from opening hands."""

import datetime
import re
from collections import Counter
from dataclasses import replace
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from daifugo import InputError, Pass, Record, Recount, classic, prime, publish_record, read_record, replay, write_record
from daifugo.cards import JOKER
from daifugo.dealt import Draw, deal
from daifugo.records.deducing import with_hands

CARDS = "[A2-9TJQKX?]"
STANDARD = re.compile(
    rf"#.*|[A-F]:\({CARDS}+\)|[A-F]:(D\({CARDS}\))?(%%?|[A2-9TJQKX=*^]+(\|X=\w)*(\[\w\w\]|,P\({CARDS}*\))?#?)"
)


def refereed(moves, hands="5 5", players="A B"):
    return read_record(f"players: {players}\nhands: {hands}\n" + moves.replace(" ", "\n"))


def played(names, rules, seed):
    """The start of a dealt game, between players who lay any cards."""
    game, rng = deal(names, rules, seed), Random(seed)
    for _ in range(30):
        if (seat := game.waiting) is not None:
            cards = tuple(rng.sample(game.hands[seat], min(len(game.hands[seat]), rng.randint(1, 3))))
            play = prime.Play(cards, jokers=(3,) * cards.count(JOKER))
            _, game = game.act(seat, rng.choice([Draw(), Pass(), play, play, play]))
    return game.record.add(Pass()) if game.state.drew else game.record


def lines(record):
    return write_record(record, plain=True).split()


def test_a_published_record_says_when_where_who_and_how_it_ended():
    start = prime.new_game(["山田 太郎", "Mei"], prime.PRESETS["online"], hands=[prime.Hand.about(2)] * 2, leader=1)
    record = Record(start).add(prime.Elapse(3), Pass(), prime.Lay(prime.parse_play("6S 7H")), Recount(0, 0))
    text = publish_record(record, date=datetime.date(2026, 3, 1), event="Spring\nCup", hands=["76", ""])
    assert text.splitlines() == [
        "# event: Spring Cup",
        "# date: 2026-03-01",
        "# A: 山田 太郎",
        "# B: Mei",
        "# ruleset: online",
        "# result: 1. 山田 太郎  2. Mei",
        "# dealt: 2 2",
        "A:(67)",
        "B:%",
        "A:67#",
    ]
    assert publish_record(record).splitlines()[-2:] == ["B:%", "A:67#"]


@settings(max_examples=60)
@given(st.lists(st.text(min_size=1, max_size=6), min_size=2, max_size=4, unique=True), st.integers(0, 999))
def test_a_published_game_is_standard_and_comes_back(names, seed):
    rules = prime.Rules(hand_size=5, ending="first-out", removed="24")
    record = played(names, rules, seed)
    text = publish_record(record)
    assert all(map(STANDARD.fullmatch, text.rstrip("\n").split("\n")))
    assert replay(read_record(text.encode())).game == replay(record).game


@pytest.mark.parametrize("name", ["HAND", "hands: 1", "hand(1)", "初期子", "太郎の手札", "配札", "Time", "pass"])
def test_a_player_may_be_named_with_a_word_of_the_notation(name):
    record = played([name, "B"], prime.Rules(hand_size=5), 0)
    for write in (write_record, publish_record):
        assert replay(read_record(write(record))).game == replay(record).game


def test_counts_are_given_unless_they_are_the_rules_own():
    record = read_record("rules: online\nplayers: A B C\nhands: 1 5 2\nA:7#")
    assert "# dealt: 1 5 2" in publish_record(record)
    assert replay(read_record(publish_record(record))).game.ranking == (0, 2, 1)
    assert "dealt" not in publish_record(refereed("A:7", hands="11 11"))


def test_a_game_lost_by_drawing_a_card_too_many_is_published_in_the_standard_form():
    text = publish_record(read_record("options: hand_size=7 losing_hand=8\nplayers: A B\nhands: 7 7\nA:7\nB:D(2)"))
    assert all(map(STANDARD.fullmatch, text.splitlines()[:-1]))
    assert (text.splitlines()[-1], replay(read_record(text)).game.ranking) == ("B:D(2)", (0, 1))


def test_what_the_standard_cannot_say_is_not_lost():
    record = read_record("rules: official\nplayers: A B\nhands: 27 26\nA:88,P(?)\nB:return(?)\nB:7")
    assert replay(read_record(publish_record(record))).game == replay(record).game


def test_a_resignation_is_published_in_the_players_word_for_it():
    text = publish_record(refereed("A:7 B:D(2) B:resign"))
    assert (text.splitlines()[-1], replay(read_record(text)).game.ranking) == ("B:D(2)投了", (0, 1))


def test_a_classic_game_is_published_in_its_own_form():
    record = Record(classic.new_game("AB", hands=[1, 2])).add(classic.Lay(classic.parse_play("5H")))
    text = publish_record(record, event="Club")
    assert text.startswith("# event: Club\n# result: 1. A  2. B\n")
    assert replay(read_record(text)).game == replay(record).game


@pytest.mark.parametrize(
    ("moves", "hand", "filled", "guessed"),
    [
        ("A:D,53", "34466", "A:D(5)53", ()),
        ("A:88,P B:% A:QK", "88466", "A:88,P(QK) B:% A:QK", ()),
        ("A:88,P B:% A:6Q,P", "88466", "A:88,P(Q?) B:% A:6Q,P(??)", ()),
        ("A:D,% B:% A:D,53", "34466", "A:D(?)% B:% A:D(?)53", ()),
        ("A:D,% B:% A:D,557", "74466", "A:D(5)% B:% A:D(5)557", ()),
        ("A:53", "34466", "A:D(5)53", ()),
        ("A:% B:% A:53", "34466", "A:% B:% A:D(5)53", (3,)),
    ],
)
def test_draws_and_penalties_are_filled_in_only_where_they_follow(moves, hand, filled, guessed):
    deduced = with_hands(refereed(moves), [hand, ""])
    assert (" ".join(lines(deduced.record)[1:]), deduced.guessed) == (filled, guessed)


def test_a_penalty_that_takes_the_whole_pile_is_known():
    rules = prime.Rules(hand_size=2, removed="A23456789TJQK" * 3 + "A2345678X")
    record = Record(prime.new_game("AB", rules)).add(prime.Lay(prime.parse_play("9T")))
    assert lines(with_hands(record, ["9T", "JQ"]).record)[-1] == "A:9T,P(KX)"


@pytest.mark.parametrize(
    ("moves", "hands", "cause"),
    [
        ("A:53", ["24466", ""], "A cannot have had “53” at move 1"),
        ("A:53#", ["53466", ""], "A does not fit move 1"),
        ("A:53 B:67", ["53", ""], "A does not fit move 1"),
        ("A:53", ["53KKK", "KK"], "too many of “K”"),
        ("A:53", ["53Z", ""], "not a card"),
    ],
)
def test_hands_that_the_game_cannot_have_had_are_refused(moves, hands, cause):
    with pytest.raises(InputError, match=cause):
        with_hands(refereed(moves), hands)


@settings(max_examples=60)
@given(st.integers(0, 9999))
def test_whatever_is_deduced_is_true(seed):
    truth = played("AB", prime.Rules(hand_size=7), seed)
    unseen = [
        replace(event, card="?") if isinstance(event, prime.Draw) else event
        for event in (replace(e, drawn=None) if isinstance(e, prime.Lay) else e for e in truth.events)
    ]
    hands = [hand.ranks for hand in truth.start.hands]
    deduced = with_hands(Record(truth.start, tuple(unseen)), hands)
    assert deduced.guessed == ()
    for found, real in zip(deduced.record.events, truth.events, strict=True):
        found_cards, real_cards = (getattr(e, "card", None) or getattr(e, "drawn", None) or "" for e in (found, real))
        assert Counter(found_cards.replace("?", "")) <= Counter(real_cards)
