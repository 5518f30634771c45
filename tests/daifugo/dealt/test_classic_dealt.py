"""The dealt classic game: real cards, only a player's own actions, and views that show nothing hidden."""

from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from daifugo import Pass, Reason, Recount, Topic, classic, prime, read_record, replay, write_record
from daifugo.cards import SUITS, without
from daifugo.dealt import Ask, Bomb, Draw, Give, deal, from_hands
from daifugo.errors import InputError
from tests.daifugo.dealt.classic_tables import HOUSE, NAMES, RULES, cards, played, random_action, random_rules, table

TABLES = [(name, 2 + place % 11) for place, name in enumerate([*RULES, *range(12)])]


def start(name, count):
    rng = Random(f"{name} {count}")
    previous = rng.sample(range(count), count) if rng.random() < 0.5 else ()
    rules = RULES.get(name) or random_rules(rng)
    return deal(NAMES[:count], rules, rng, leader=rng.randrange(count), previous=previous), rng


def held(game, seat):
    return Counter(game.hands[seat])


def discards(game):
    return [card for move in game.moves if move.receiver is None for card in move.cards]


@pytest.mark.parametrize(("name", "count"), TABLES)
def test_a_random_game_keeps_its_cards_and_replays(name, count):
    game, rng = start(name, count)
    dealt = Counter(sum(game.hands, ()))
    assert dealt.total() == len(game.state.rules.deck) - game.state.rules.set_aside
    assert dealt <= Counter(game.state.rules.deck)
    while not game.ranking:
        action = random_action(game, rng)
        ruling, same = game.act((game.waiting + rng.randrange(1, count)) % count, action)
        assert (ruling.reason, same) == (Reason.OUT_OF_TURN, game)
        game = played(game, action)
        assert Counter([*sum(game.hands, ()), *sum(game.table, ()), *game.gone, *discards(game)]) == dealt
        assert game.owed or game.state.hands == tuple(map(len, game.hands))
        view = game.view(rng.choice([None, *range(count)]))
        for seat, known in enumerate(view.known):
            assert Counter(known) <= held(game, seat)
        assert Counter(without(sum(game.hands, ()), sum(view.known, ()))) <= Counter(view.unseen)
    assert (game.waiting, game.ask) == (None, None)
    assert game.act(0, Pass())[0].reason == game.time_out()[0].reason == Reason.GAME_OVER
    result = replay(read_record(write_record(game.record)))
    assert (result.fault, result.game) == (None, game.state)


@pytest.mark.parametrize(("name", "count"), [(name, 2 + len(name) % 3) for name in [*classic.PRESETS, "everything"]])
def test_time_outs_alone_finish_a_game(name, count):
    game = deal(NAMES[:count], RULES[name], 1, previous=range(count))
    for _ in range(600):
        if not game.ranking:
            ruling, game = game.time_out()
            assert ruling.accepted
    assert game.ranking


@pytest.mark.parametrize(("name", "count"), TABLES)
def test_a_view_is_the_same_wherever_the_unseen_cards_are(name, count):
    """The deal is changed, not the position, so whatever the game keeps of the past is tested too."""
    game, rng = start(name, count)
    rules, viewer, leader = game.state.rules, rng.choice([None, *range(count)]), game.state.due[0]
    previous, hands = game.state.previous, [list(hand) for hand in game.hands]
    for move in game.moves:
        hands[move.receiver] = list(without(hands[move.receiver], move.cards))
        hands[move.seat] += move.cards
    game = from_hands(NAMES[:count], rules, hands, leader=leader, previous=previous)
    begun = len(game.moves)
    for _ in range(rng.randrange(40)):
        if not game.ranking:
            assert game.time_out()[0].accepted
            game = played(game, random_action(game, rng))

    # A card stays where it is if moving it would show: by the lead, the exchange, or a bomb.
    free = {card for card in game.view(viewer).unseen if not card.is_joker and card not in game.state.played}
    if "three-of-diamonds" in (rules.first_lead, rules.later_lead):
        free -= {card for card in free if card.suit == "D"}
    free -= {card for move in game.moves[:begun] for card in (*hands[move.seat], *move.cards)}
    free -= set() if viewer is None else {card for move in game.view(viewer).moves for card in move.cards}
    free = sorted(free, key=str)
    swap = dict(zip(free, rng.sample(free, len(free)), strict=True))

    def swapped(some):
        return tuple(swap.get(card, card) for card in some)

    other = from_hands(NAMES[:count], rules, list(map(swapped, hands)), leader=leader, previous=previous)
    for move in game.moves[begun:]:
        other = played(other, Give(swapped(move.cards)) if isinstance(move.action, Give) else move.action)
    assert other.view(viewer) == game.view(viewer)


@pytest.mark.parametrize(
    ("action", "reason"),
    [
        pytest.param(classic.parse_play("4S"), Reason.NOT_IN_HAND, id="another's-card"),
        pytest.param(classic.parse_play("3S 3S"), Reason.NOT_IN_HAND, id="one-card-twice"),
        pytest.param(classic.parse_play("X"), Reason.NOT_IN_HAND, id="a-joker-it-lacks"),
        pytest.param(classic.parse_play("3S 5H"), Reason.NOT_A_COMBINATION, id="not-a-play"),
        pytest.param(Pass(), Reason.MUST_LEAD, id="pass-on-lead"),
        pytest.param(Pass(1), Reason.OUT_OF_TURN, id="another's-pass"),
        pytest.param(Give(cards("3S")), Reason.NOTHING_ASKED, id="unasked-gift"),
        pytest.param(Bomb("4"), Reason.NOTHING_ASKED, id="unasked-bomb"),
    ],
)
def test_refusals_change_nothing(action, reason):
    game = table("3S 5H", "4S 6H")
    ruling, after = game.act(0, action)
    assert (ruling.reason, after) == (reason, game)


@pytest.mark.parametrize(
    "action", [Recount(0, 0), classic.Lay(classic.parse_play("3S"), last=True), Draw(), prime.parse_play("3"), "3S"]
)
def test_takes_none_of_the_referees_events(action):
    with pytest.raises(InputError):
        table("3S 5H", "4S 6H").act(0, action)


def test_the_exchange():
    game = table("3S 4S 5S", "3H 4H 5H", "3D AD KD", "X 3C 2C", previous=(0, 1, 2, 3))
    assert game.ask == Ask(Topic.GIVE, 0, 2, 2, receiver=3)
    assert [held(game, seat) for seat in (0, 1)] == [Counter(cards("3S 4S 5S X 2C")), Counter(cards("3H 4H 5H AD"))]
    for action, reason in [
        (Give(cards("3S")), Reason.BAD_ANSWER),
        (Give(cards("3S 3H")), Reason.NOT_IN_HAND),
        (classic.parse_play("3S"), Reason.ANSWER_NEEDED),
    ]:
        assert game.act(0, action)[0].reason == reason
    game = played(game, Give(cards("3S 4S")), Give(cards("3H")))
    assert (game.waiting, game.ask, held(game, 3)) == (3, None, Counter(cards("3C 3S 4S")))
    assert game.view(3).known[:3] == (cards("2C X"), (), ())
    assert [move.cards for move in game.view(1).moves] == [(), cards("AD"), (), cards("3H")]
    assert [(move.action, move.count) for move in game.view(None).moves] == [(Give(), n) for n in (2, 1, 2, 1)]


def test_the_three_of_diamonds_leads_from_where_the_exchange_leaves_it():
    game = table("4S 5S 6S", "3D 4H 5H", "AC KC QC", rules="uecda", previous=(1, 0, 2))
    assert played(game, Give(cards("3D 4H"))).waiting == 2
    assert played(game, Give(cards("5H 4H"))).waiting == 1
    assert table("4S", "5D", "4D", rules="tycoon").waiting == 2


def test_a_gift_is_seen_only_by_its_receiver():
    game = table("7S 7H 3S 4S 5S", "6H", "6D", rules="seven_pass", moves="7S 7H")
    assert game.ask == Ask(Topic.GIVE, 0, 0, 2, receiver=1)
    assert game.act(0, Give(cards("3S 4S 5S")))[0].reason == Reason.BAD_ANSWER
    game = played(game, Give(cards("3S")))
    assert game.hands[:2] == (cards("4S 5S"), cards("6H 3S"))
    assert (game.view(0).known[1], game.view(2).known[1]) == (cards("3S"), ())


def test_a_discard_is_face_down_and_can_finish():
    game = played(table("TS 2S", "6H", "6D", rules="ten_discard", moves="TS"), Give(cards("2S")))
    assert game.state.places == {0: 1}
    assert [cards("2S")[0] in game.view(seat).unseen for seat in (0, 1)] == [False, True]


def test_a_hidden_discard_ends_what_others_knew_of_a_hand():
    game = played(table("7S 3S 4S", "TH 5H 6H", rules="everything", moves="7S"), Give(cards("3S")), "TH")
    assert game.view(0).known[1] == cards("3S")
    assert played(game, Give(cards("5H"))).view(0).known[1] == ()


def test_the_bomber():
    game = table("QS 3S 4S", "3H 3D", "3C 5C", rules="queen_bomber", moves="QS")
    assert [game.act(0, Bomb(ranks))[0].reason for ranks in ("34", "X", "?")] == [Reason.BAD_ANSWER] * 3
    game = played(game, Bomb("3"))
    assert (game.hands, game.state.places) == ((cards("4S"), (), cards("5C")), {1: 1})
    assert not set(cards(" ".join("3" + suit for suit in SUITS))) & set(game.view(None).unseen)


def test_everyone_who_might_stop_is_asked_in_turn():
    game = table("8S 3S", "5H 6H", "9D", "4C 4D 5C", rules="four_stop", moves="8S")
    assert game.ask == Ask(Topic.STOP, 1)
    assert game.act(3, classic.parse_play("4C 4D"))[0].reason == Reason.OUT_OF_TURN
    assert game.act(1, classic.parse_play("4C 4D"))[0].reason == Reason.NOT_IN_HAND
    assert not game.act(1, classic.parse_play("5H 6H"))[0].accepted
    game = played(game, "pass")
    assert game.ask == Ask(Topic.STOP, 3)
    stopped, left = played(game, "4C 4D"), played(game, "pass")
    assert (stopped.waiting, stopped.hands[3], stopped.table) == (3, cards("5C"), ())
    assert (left.waiting, left.ask, left.table) == (0, None, ())


def test_a_time_out_passes_where_a_leader_may_unless_all_the_others_have():
    game = table("3S 5S", "4H 6H", rules=replace(HOUSE, leader_may_pass=True)).time_out()[1]
    assert game.moves[-1].action == Pass()
    assert game.time_out()[1].moves[-1].action == classic.parse_play("4H")
