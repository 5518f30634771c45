"""The legal plays of the classic game, against a search of every subset of the hand."""

import json
from dataclasses import replace
from itertools import combinations, combinations_with_replacement
from pathlib import Path
from random import Random

import pytest

from daifugo import Pass, Reason, classic, read_record, replay
from daifugo.ai.classic.threats import settle
from daifugo.budget import Budget
from daifugo.cards import JOKER, SUITS, Card, without
from daifugo.classic.combinations import STRENGTH, Combination
from daifugo.classic.legal import effect_of, legal_plays, legal_stops
from daifugo.classic.legality import choose_reading
from daifugo.classic.setup import full_table
from tests.daifugo.dealt.classic_tables import NAMES, RULES, cards, random_rules, table

MOVE_COUNTS = [
    json.loads(line) for line in Path(__file__).with_name("classic_move_counts.jsonl").read_text().splitlines()
]


def declarations(play):
    """Every way to declare some of its jokers, as any card near enough to belong with the others."""
    levels = [STRENGTH.index(card.rank) for card in play.naturals]
    near = [rank for at, rank in enumerate(STRENGTH) if all(abs(at - level) < len(play.cards) for level in levels)]
    meanings = [Card(rank, suit) for rank in near for suit in ("", *SUITS)] if levels else []
    return (some for count in range(play.jokers + 1) for some in combinations_with_replacement(meanings, count))


def brute_force(game, hand):
    found = {}
    for subset in {subset for size in range(len(hand)) for subset in combinations(hand, size + 1)}:
        plain = choose_reading(game, classic.Play(subset))
        if getattr(plain, "reason", None) in (Reason.NOT_A_COMBINATION, Reason.SHAPE):
            continue  # declaring a joker only takes readings away
        for declared in declarations(classic.Play(subset)):
            reading = choose_reading(game, classic.Play(subset, declared))
            if isinstance(reading, Combination):
                found[effect_of(reading, game)] = reading
    return list(found.values())


def assert_agrees(game, hand):
    offered = list(legal_plays(game, hand))
    effects = [effect_of(reading, game) for reading in offered]
    assert len(set(effects)) == len(effects)
    assert set(effects) == {effect_of(reading, game) for reading in brute_force(game, hand)}
    for reading in offered:
        assert choose_reading(game, reading.play) == reading
        assert len(without(hand, reading.play.cards)) == len(hand) - reading.size
    trumps = [one for one in offered if game.field and not one.beats(game.field, game.rules, game.reversed)]
    strengths = [one.strength(game.reversed) for one in offered if one not in trumps and one.ranks != "333"]
    assert strengths == sorted(strengths, reverse=True)
    return offered


def close_cards(game, rng):
    """A hand of neighbouring ranks, which is rich in sets and runs and likely to answer the field."""
    low = rng.choice([0, 9, rng.randrange(10)])
    if game.field and game.field.low is not None and rng.random() < 0.8:
        low = min(max(game.field.low + (-3 if game.reversed else 1), 0), 9)
    pool = [Card(rank, suit) for rank in STRENGTH[low : low + 4] for suit in SUITS[: rng.choice([2, 4, 4])]]
    pool = [card for card in pool if card not in game.played]
    jokers = rng.choice([0, 0, 1, 1, game.rules.jokers]) if game.rules.jokers else 0
    return (*rng.sample(pool, min(len(pool), 6 - jokers)), *[JOKER] * jokers)


@pytest.mark.parametrize("name", [*RULES, *range(12)])
def test_agrees_with_brute_force(name):
    rng = Random(name)
    rules = RULES.get(name) or random_rules(rng)
    for revolution in (False, True):
        game = full_table(revolution=revolution, rules=rules)
        for _ in range(6):
            if offered := assert_agrees(game, close_cards(game, rng)):
                # Plays in the same suits lead to locks.
                alike = [one for one in offered if game.field and one.suits & game.field.suits]
                _, game = classic.apply(game, classic.Lay(rng.choice(alike or offered).play))
                game = replace(settle(game), jokers_played=0)


def after(rules, *plays, revolution=False):
    game = full_table(revolution=revolution, rules=RULES[rules])
    for play in plays:
        game = classic.apply(game, classic.Lay(classic.parse_play(play)))[1]
    return game


@pytest.mark.parametrize(
    ("game", "hand", "expected"),
    [
        pytest.param(after("house", "4H"), "3S 5S 5H 2D X", "X, 2D, 5S, 5H", id="strongest-first"),
        pytest.param(after("house", "9H", revolution=True), "3S 5S KD", "3S, 5S", id="revolution"),
        pytest.param(after("house", "JH"), "3S 5S KD", "3S, 5S", id="eleven-back"),
        pytest.param(after("house", "4H", "5H"), "6S 7H X", "X, 7H", id="suit-lock"),
        pytest.param(after("house", "4H 4S", "5H 5S"), "6H 6D X", "6H X", id="joker-fills-a-lock"),
        pytest.param(after("house", "3S 4S 5S"), "6H 7H X", "6H 7H X=8H, X=5H 6H 7H", id="joker-at-either-end"),
        pytest.param(after("federation", "JS QS KS"), "AH 2H X", "AH 2H X, X=KH AH 2H", id="joker-past-the-top"),
        pytest.param(after("spade_three", "X"), "3S 3H X", "3S", id="spade-three"),
        pytest.param(after("sandstorm", "4H"), "3S 3H 3D 2S", "3S 3H 3D, 2S", id="sandstorm-comes-first"),
        pytest.param(after("number_lock", "4H", "5S"), "6D 7D X", "X, 6D", id="number-lock"),
        pytest.param(after("partial_lock", "4H 4S", "5H 5D"), "6H 6S 6C", "6S 6H, 6H 6C", id="partial-lock"),
        pytest.param(after("emperor", "4H 5S 6D 7C"), "3H 4S 5D 6C", "3H 4S 5D 6C", id="emperor"),
    ],
)
def test_answers(game, hand, expected):
    assert ", ".join(str(reading.play) for reading in assert_agrees(game, cards(hand))) == expected


def test_offers_nothing_that_the_referee_would_query():
    assert not list(legal_plays(after("house", "8H"), cards("8H")))
    assert not list(legal_plays(after("seven_pass", "7H"), cards("9H")))
    assert not list(legal_plays(table("3S", "4S", moves="3S").state, cards("4S")))


def test_stops():
    state = table("8S 3S", "4S 4H X 5S", "X 4D", rules="four_stop", moves="8S").state
    assert [str(play) for play in legal_stops(state, 1, cards("4S 4H X 5S"))] == ["4H 4S", "4H X", "4S X"]
    assert not list(legal_stops(state, 1, cards("X X")))
    assert not list(legal_stops(after("four_stop", "3S"), 1, cards("4S 4H")))


def test_a_budget_cuts_the_list_short_and_says_so():
    game, hand, budget = full_table(), RULES["house"].deck, Budget(5000)
    some = list(legal_plays(game, hand, budget))
    assert budget.cut_short
    assert some
    assert some == [one for one, _ in zip(legal_plays(game, hand), some, strict=False)]


def count_moves(game, hands, depth, plays_of=legal_plays):
    """How many sequences of that many plays and passes there are. Every question is declined."""
    if game.ranking:
        return 0
    seat = game.turn
    events = [classic.Lay(reading.play) for reading in plays_of(game, hands[seat])]
    events += [Pass()] * bool(game.field or game.rules.leader_may_pass)
    if depth == 1:
        return len(events)
    total = 0
    for event in events:
        rest = hands[seat] if event == Pass() else without(hands[seat], event.play.cards)
        total += count_moves(settle(classic.apply(game, event)[1]), hands | {seat: rest}, depth - 1, plays_of)
    return total


@pytest.mark.parametrize("row", MOVE_COUNTS, ids=lambda row: row["rules"])
def test_move_counts(row):
    """The counts were made by `count_moves` with `brute_force`."""
    hands = dict(enumerate(map(cards, row["hands"])))
    game = classic.new_game(NAMES[: len(hands)], RULES[row["rules"]], hands=list(map(len, hands.values())))
    assert [count_moves(game, hands, depth) for depth in (1, 2, 3)] == row["counts"]


def assert_offered(game, play, hand):
    wanted = effect_of(choose_reading(game, play), game)
    assert any(effect_of(reading, game) == wanted for reading in legal_plays(game, hand)), play


def test_offers_every_play_of_the_contest_games(corpus):
    files = sorted((corpus / "classic/uecda").glob("*.txt"))
    assert len(files) == 100
    for file in files:
        record = read_record(file.read_bytes())
        steps = replay(record).steps
        games = [record.start, *(step.game for step in steps)]
        hands = dict.fromkeys(range(len(record.start.players)), ())
        for game, step in reversed(list(zip(games, steps, strict=False))):
            if isinstance(step.event, classic.Lay):
                hands[step.seat] += step.event.play.cards
                assert_offered(game, step.event.play, hands[step.seat])


def test_offers_the_legal_plays_of_the_rule_cases(corpus):
    offered = 0
    for line in (corpus / "classic/cases.jsonl").read_text("utf-8").splitlines():
        case = json.loads(line)
        game = classic.new_game(NAMES[: case["players"]], hands=case.get("hands"), daifugo=case.get("daifugo"))
        then = case["then"].replace("X", f"X={case['joker_as']}") if "joker_as" in case else case["then"]
        for move in [*case["moves"], then]:
            event = Pass() if move == "pass" else classic.Lay(classic.parse_play(move))
            ruling, following = classic.apply(game, event)
            if ruling.accepted and move != "pass":
                assert_offered(game, event.play, event.play.cards)
                offered += 1
            game = following
    assert offered > 150
