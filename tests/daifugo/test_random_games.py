"""Seeded random games: they end, keep every card, and come back whole from their record."""

from dataclasses import fields
from itertools import combinations
from random import Random
from typing import Literal, get_args, get_origin

import pytest

from daifugo import DECK, Pass, Record, Recount, Topic, Verdict, classic, prime, read_record, replay, write_record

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


def prime_attempt(game, hand, pile, rng):
    if game.question:
        return prime.Return("".join(rng.sample(hand, min(len(hand), game.question.count))))
    kind = rng.random()
    if kind < 0.02:
        return rng.choice([prime.TimeOut(), prime.Elapse(rng.uniform(0, 70)), prime.Elapse(3)])
    if kind < 0.05 and pile:
        return prime.Draw(pile[0])
    size = min(len(hand), len(game.field.cards) if game.field else rng.choice([1, 2, 2, 3, 3, 4]))
    for _ in range(1 if kind < 0.08 else 40):
        text = "".join(rng.sample(hand, size))
        text = f"{text[0]}={text[1]}{rng.choice('*^')}{text[2]}" if size == 3 and rng.random() < 0.3 else text
        play = prime.parse_play(text + "".join(f"|X={rng.randrange(14)}" for _ in range(text.count("X"))))
        ruling = prime.judge(play, game.field, revolution=game.reversed)
        if ruling.verdict == Verdict.VALID or kind < 0.08:
            return prime.Lay(play, drawn="".join(pile[: ruling.penalty]), last=len(play.all_cards) == len(hand))
    return prime.Draw(pile[0]) if pile and not game.drew else Pass()


@pytest.mark.parametrize("seed", range(60))
def test_prime(seed):
    rng = Random(seed)
    count, removed = rng.randint(2, 6), rng.choice(["", "22446688TTQQ", "2468TQ"])
    size = rng.choice([1, 3, 5, (54 - len(removed)) // count])
    rules = prime.Rules(
        hand_size=size, removed=removed, turn_seconds=rng.choice([0, 60]), **random_options(prime.Rules, rng)
    )
    pile = [card.rank for card in DECK]
    for rank in removed:
        pile.remove(rank)
    rng.shuffle(pile)
    hands, field = [[pile.pop() for _ in range(size)] for _ in range(count)], []
    known = seed % 3 != 0
    dealt = [prime.Hand.of("".join(hand)) for hand in hands] if known else None
    game = prime.new_game(rng.sample(NAMES, count), rules, hands=dealt, leader=rng.randrange(count))
    record = Record(game)
    while game.ranking is None:
        assert len(record.events) < 5000
        seat = game.question.seat if game.question else game.turn
        hand = hands[seat]
        event = prime_attempt(game, hand, pile, rng) if hand else Recount(seat, 0)
        ruling, game = prime.apply(game, event)
        if not ruling.accepted:
            continue
        record = record.add(event)
        drawn = 1 if isinstance(event, prime.Draw) else ruling.penalty
        hand += [pile.pop(0) for _ in range(drawn)]
        if isinstance(event, prime.Return):
            pile += [hand.pop(hand.index(rank)) for rank in event.cards]
        elif isinstance(event, prime.Lay) and ruling.verdict == Verdict.VALID:
            laid = [hand.pop(hand.index(card.rank)) for card in event.play.all_cards]
            field += laid[: len(event.play.cards)]
            pile += laid[len(event.play.cards) :]
        if game.field is None:
            pile, field = pile + field, []
        assert (game.pile, [held.count for held in game.hands]) == (len(pile), list(map(len, hands)))
        assert not known or [sorted(held.ranks) for held in game.hands] == list(map(sorted, hands))
        assert len(pile) + len(field) + sum(map(len, hands)) == rules.deck_size
    assert sorted(game.ranking) == list(range(count))
    assert_round_trip(record, game)


def classic_attempts(game, hand, rng):
    """Sets and stretches of the hand in random order, and a pass somewhere among them."""
    naturals = sorted((card for card in hand if not card.is_joker), key=lambda c: "3456789TJQKA2".index(c.rank))
    jokers = [card for card in hand if card.is_joker]
    lines = [naturals, *([card for card in naturals if card.suit == suit] for suit in "SHDC")]
    picks = {tuple(line[at : at + size]) for line in lines for size in range(5) for at in range(len(line) + 1)}
    plays = [pick + tuple(jokers[:n]) for pick in sorted(picks, key=str) for n in range(len(jokers) + 1) if pick or n]
    events = [
        classic.Lay(classic.Play(play)) for play in plays if not game.field or len(play) in (1, 3, game.field.size)
    ]
    rng.shuffle(events)
    events.insert(rng.randint(len(events) // 2, len(events)), Pass())
    return events


def classic_answer(game, hands, gone, rng):
    """The reply to the open question, with the cards moved as it says."""
    question = game.question
    if question.topic in (Topic.GIVE, Topic.DISCARD):
        count = rng.randint(0, question.count)
        target = hands[game.still_in_after(question.seat)[0]] if question.topic == Topic.GIVE else gone
        target += [hands[question.seat].pop() for _ in range(count)]
        return classic.Answer((count,))
    if question.topic == Topic.BOMB:
        ranks = "".join(rng.sample("3456789TJQKA2", rng.randint(0, question.count)))
        lost = [[c for c in hand if c.rank in ranks and seat not in game.places] for seat, hand in enumerate(hands)]
        for hand, cards in zip(hands, lost, strict=True):
            gone += [hand.pop(hand.index(card)) for card in cards]
        return classic.Answer(tuple(map(len, lost)), ranks)
    if question.topic == Topic.PREVIOUS_RANKING:
        others = [seat for seat in range(len(hands)) if seat != game.daifugo]
        return classic.Answer((game.daifugo, *rng.sample(others, len(others))))
    fours = ((seat, [card for card in hand if card.rank == "4"]) for seat, hand in enumerate(hands))
    stops = (classic.Lay(classic.Play(pair), seat) for seat, cards in fours for pair in combinations(cards, 2))
    return next((stop for stop in stops if classic.apply(game, stop)[0].accepted), classic.Answer())


@pytest.mark.parametrize("seed", range(80))
def test_classic(seed):
    rng = Random(seed)
    count = rng.choice([2, 3, 4, 4, 5, 6, 12])
    switches = rng.sample(classic.SWITCHES, rng.randint(0, len(classic.SWITCHES)))
    rules = classic.Rules(jokers=rng.randint(0, 2), switches=switches, **random_options(classic.Rules, rng))
    deck = list(DECK[: 52 + rules.jokers])
    rng.shuffle(deck)
    hands, gone = [deck[seat::count] for seat in range(count)], []
    history = rng.choice([{}, {"daifugo": rng.randrange(count)}, {"previous": rng.sample(range(count), count)}])
    game = classic.new_game(
        rng.sample(NAMES, count), rules, hands=classic.deal(count, rules), leader=seed % count, **history
    )
    record = Record(game)
    while game.ranking is None:
        assert len(record.events) < 2000
        seat = game.turn
        attempts = (
            [classic_answer(game, hands, gone, rng)] if game.question else classic_attempts(game, hands[seat], rng)
        )
        event = next(event for event in attempts if classic.apply(game, event)[0].accepted)
        _, game = classic.apply(game, event)
        record = record.add(event)
        if isinstance(event, classic.Lay):
            hand = hands[seat if event.seat is None else event.seat]
            gone += [hand.pop(hand.index(card)) for card in event.play.cards]
        assert list(game.hands) == list(map(len, hands))
        assert sum(game.hands) + len(gone) == len(deck)
    assert sorted(game.ranking) == list(range(count))
    assert_round_trip(record, game)
