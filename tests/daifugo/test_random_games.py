"""Seeded random games: they end, keep every card, and come back whole from their record."""

from collections import Counter
from dataclasses import fields, replace
from random import Random
from typing import Literal, get_args, get_origin

import pytest

from daifugo import Effect, Pass, Record, Recount, Topic, ai, classic, prime, read_record, replay, write_record
from daifugo.cards import ranks_of
from daifugo.dealt import Bomb, Give, deal

NAMES = ["A", "b", "山田 太郎", "rules", "Ｘ:#", '"[b]"', "Bob", "bob", "1.", "time", "手札", "é\n"]


def random_options(rules_class, rng):
    choices = {f.name: get_args(f.type) for f in fields(rules_class) if get_origin(f.type) is Literal}
    choices |= {f.name: (True, False) for f in fields(rules_class) if f.type is bool}
    return {name: rng.choice(values) for name, values in choices.items()}


def assert_round_trip(record, game):
    text = write_record(record)
    result = replay(read_record(text))
    assert (result.fault, result.game) == (None, game)
    assert [step.ruling for step in result.steps] == [step.ruling for step in replay(record).steps]
    assert write_record(read_record(text)) == text


def prime_attempt(view, rng):
    """Careless: any cards in any order, and now and then with factors."""
    hand, field = view.hand, view.state.field
    if view.ask:
        return Give(tuple(rng.sample(hand, view.ask.least)))
    if rng.random() > 0.1:
        return ai.choose(view, 2, rng)
    size = min(len(hand), len(field.cards) if field else rng.choice([1, 2, 2, 3, 3, 4]))
    text = ranks_of(rng.sample(hand, size))
    text = f"{text[0]}={text[1]}{rng.choice('*^')}{text[2]}" if size == 3 and rng.random() < 0.3 else text
    return prime.parse_play(text + "".join(f"|X={rng.randrange(14)}" for _ in range(text.count("X"))))


def with_hidden_hands(record, rng):
    """The same game as a referee at a table hears of it: with its clock running, and told who is out."""
    start = record.start
    game = prime.new_game(start.players, start.rules, leader=start.leader)
    told = Record(game)
    for step in replay(record).steps:
        is_out = Effect.FINISH in step.ruling.effects
        events = [prime.Elapse(rng.uniform(0, 50))] * (rng.random() < 0.05 and game.clock == game.rules.turn_seconds)
        events.append(replace(step.event, last=is_out) if isinstance(step.event, prime.Lay) else step.event)
        events += [Recount(step.seat, 0)] * (is_out and isinstance(step.event, prime.Return))
        for event in events:
            ruling, game = prime.apply(game, event)
            assert ruling.accepted
        told = told.add(*events)
        if game.turn != step.game.turn or game.question != step.game.question:
            assert is_out or game.question  # only an estimate's doubts can part the two
            break
        assert (game.pile, game.field) == (step.game.pile, step.game.field)
        assert [hand.count for hand in game.hands] == [hand.count for hand in step.game.hands]
    return told, game


@pytest.mark.parametrize("seed", range(60))
def test_prime(seed):
    rng = Random(seed)
    count, removed = rng.randint(2, 6), rng.choice(["", "22446688TTQQ", "2468TQ"])
    size = rng.choice([1, 3, 5, (54 - len(removed)) // count])
    limits = {"most_cards": rng.choice([0, 0, 3]), "losing_hand": rng.choice([0, 0, size + 4])}
    rules = prime.Rules(
        hand_size=size, removed=removed, turn_seconds=rng.choice([0, 60]), **limits, **random_options(prime.Rules, rng)
    )
    game = deal(rng.sample(NAMES, count), rules, rng, leader=rng.randrange(count))
    while (seat := game.waiting) is not None:
        assert len(game.moves) < 5000
        is_late = rng.random() < 0.02
        _, game = game.time_out() if is_late else game.act(seat, prime_attempt(game.view(seat), rng))
        state = game.state
        assert [sorted(held.ranks) for held in state.hands] == [sorted(ranks_of(hand)) for hand in game.hands]
        assert state.pile == len(game.pile)
        assert Counter(sum((*game.hands, *game.table), game.pile)) == Counter(rules.deck)
    assert sorted(game.ranking) == list(range(count))
    assert_round_trip(game.record, game.state)
    if seed % 3 == 0:
        assert_round_trip(*with_hidden_hands(game.record, rng))


def classic_attempt(view, rng):
    if view.ask and view.ask.topic == Topic.BOMB:
        return Bomb("".join(rng.sample("3456789TJQKA2", rng.randint(0, view.ask.most))))
    if view.ask and view.ask.topic != Topic.STOP:
        return Give(tuple(rng.sample(view.hand, rng.randint(view.ask.least, view.ask.most))))
    if view.ask:
        return ai.choose(view, 3, rng)
    return rng.choice([*ai.best_plays(view.state, view.hand, ai.Budget()), Pass()])


def with_only_the_winner_known(record):
    """The same game at a table that remembers the last ranking only when a rule asks for it."""
    start = record.start
    game = classic.new_game(start.players, start.rules, hands=start.hands, leader=start.turn, daifugo=start.daifugo)
    told = Record(game)
    for event in record.events:
        told, game = told.add(event), classic.apply(game, event)[1]
        if game.question and game.question.topic == Topic.PREVIOUS_RANKING:
            answer = classic.Answer(start.previous)
            told, game = told.add(answer), classic.apply(game, answer)[1]
    return told, game


@pytest.mark.parametrize("seed", range(60))
def test_classic(seed):
    rng = Random(seed)
    count = rng.choice([2, 3, 4, 4, 5, 6, 12])
    switches = rng.sample(classic.SWITCHES, rng.randint(0, len(classic.SWITCHES)))
    rules = classic.Rules(jokers=rng.randint(0, 2), switches=switches, **random_options(classic.Rules, rng))
    previous = rng.sample(range(count), count) if seed % 3 else ()
    game = deal(rng.sample(NAMES, count), rules, rng, leader=seed % count, previous=previous)
    while (seat := game.waiting) is not None:
        assert len(game.moves) < 2000
        _, game = game.act(seat, classic_attempt(game.view(seat), rng))
    assert list(game.state.hands) == list(map(len, game.hands))
    assert sorted(game.ranking) == list(range(count))
    assert_round_trip(game.record, game.state)
    if seed % 3 == 1:
        told, ended = with_only_the_winner_known(game.record)
        assert ended.ranking == game.ranking
        assert_round_trip(told, ended)
