"""The classic solver, against slow searches that try everything on the referee."""

from dataclasses import replace
from itertools import combinations, islice
from random import Random

import pytest

from daifugo import Pass, Topic, classic
from daifugo.ai.classic.solver import best_plays, can_be_beaten, finishes, forced_win
from daifugo.ai.classic.threats import settle
from daifugo.budget import Budget
from daifugo.cards import JOKER, SUITS, Card, without
from daifugo.classic.combinations import STRENGTH
from daifugo.classic.legal import legal_plays, legal_stops
from daifugo.classic.setup import full_table
from daifugo.dealt import Bomb, Give, deal, from_hands
from daifugo.errors import InputError
from tests.daifugo.dealt.classic_tables import HOUSE, NAMES, RULES, cards, played, random_action, random_rules, table

play = classic.parse_play


def text(line):
    return None if line is None else ", ".join(map(str, line))


def test_best_plays():
    hand = cards("3S 5S 5H KD X")
    assert text(best_plays(full_table(play("4H")), hand, Budget())) == "X, KD, 5S, 5H"
    assert text(islice(best_plays(full_table(), hand, Budget(), cards=2), 2)) == "KD X, 5S 5H"


@pytest.mark.parametrize("hand", [cards("3S 3S"), cards("X X X"), (Card("3"),), HOUSE.deck * 3])
@pytest.mark.parametrize("search", [best_plays, finishes])
def test_a_hand_that_no_deck_could_hold(search, hand):
    with pytest.raises(InputError):
        search(full_table(), hand, Budget())


@pytest.mark.parametrize(
    ("hand", "on", "most", "expected"),
    [
        pytest.param("3S 4S 5S", None, None, ["3S 4S 5S", "5S, 4S, 3S"], id="fewest-plays-first"),
        pytest.param("3S 4S 5S", None, 2, ["5S, 4S, 3S"], id="most-cards"),
        pytest.param("8S 2S X", None, None, [], id="only-forbidden-finishes"),
        pytest.param("8S 9S", None, None, ["8S, 9S"], id="the-eight-is-not-last"),
        pytest.param("5S 5H 5D 5C 3S", None, 4, ["3S, 5S 5H 5D 5C"], id="a-three-is-forbidden-after-a-revolution"),
        pytest.param("3S 9S 9H", "4S 4H", None, ["9S 9H, 3S"], id="answers-the-field"),
        pytest.param("3S 9S", "TH", None, [], id="no-answer"),
        pytest.param("3S", "JH", None, [], id="a-three-is-forbidden-under-eleven-back"),
        pytest.param("", None, None, [], id="no-cards"),
    ],
)
def test_finishes(hand, on, most, expected):
    lines = finishes(full_table(on and play(on)), cards(hand), Budget(), most)
    assert [text(line) for line in islice(lines, 1 if most == 4 else None)] == expected


def lead_again(state, one):
    """The game after a play to which everyone passes."""
    ruling, state = classic.apply(state, classic.Lay(one))
    assert ruling.accepted
    state = settle(state)
    while state.field:
        state = classic.apply(state, Pass())[1]
    return state


def split_of(line):
    return tuple(sorted(tuple(sorted(map(str, one.cards))) for one in line))


def every_split(state, hand, known):
    key = hand, state.revolution, state.field
    if key not in known:
        known[key] = set()
        for reading in legal_plays(state, hand):
            after, rest = lead_again(state, reading.play), without(hand, reading.play.cards)
            ends = every_split(after, rest, known) if rest else [()] * (after.ranking == (0, 1))
            known[key] |= {tuple(sorted(split_of([reading.play]) + end)) for end in ends}
    return known[key]


@pytest.mark.parametrize("name", [*classic.PRESETS, "everything", "uecda-and-everything", "emperor", *range(15)])
def test_finishes_are_those_of_a_full_search(name):
    rng = Random(name)
    rules = RULES.get(name) or random_rules(rng)
    low = rng.choice([0, 3, 5, 10])
    pool = [Card(rank, suit) for rank in STRENGTH[low : low + 3] for suit in SUITS[: rng.choice([2, 4])]]
    hand = tuple(rng.sample(pool + [JOKER] * rules.jokers, 5))
    on = play(rng.choice(["7C", "JC", "7C 7D"])) if rng.random() < 0.4 and rules.largest_set > 1 else None
    table = full_table(on, revolution=rng.random() < 0.4, rules=rules)
    state = classic.new_game("AB", rules, hands=[len(hand), None])
    state = replace(state, field=table.field, owner=1, revolution=table.revolution, eleven_back=table.eleven_back)

    lines = list(finishes(table, hand, Budget()))
    assert sorted(map(split_of, lines)) == sorted(every_split(state, hand, {}))
    assert list(map(len, lines)) == sorted(map(len, lines))
    for line in lines:
        game = state
        for one in line:
            game = lead_again(game, one)
        assert game.ranking == (0, 1)


def test_half_the_deck_has_a_finish_within_the_usual_budget():
    hand, budget = deal("AB", HOUSE, 0).hands[0], Budget()
    line = next(finishes(full_table(), hand, budget))
    assert not budget.cut_short
    assert sorted(str(card) for one in line for card in one.cards) == sorted(map(str, hand))


def test_a_search_that_gives_up_says_so():
    view = table("2S 2H 2D 2C 8S 3S", "4S").view(0)
    budgets = [Budget(20), Budget(20_000), Budget(45), Budget(200)]
    assert len(list(best_plays(full_table(), HOUSE.deck, budgets[0]))) <= 2
    assert not list(finishes(full_table(), HOUSE.deck, budgets[1]))
    assert can_be_beaten(view, play("2S 2H 2D"), budgets[2])
    assert forced_win(view, budgets[3]) is None
    assert all(budget.cut_short for budget in budgets)


def endgame(*hands, **options):
    """The first seat's view, where every card that is in no hand has been played."""
    game = table(*hands, **options)
    view = game.view(0)
    return replace(view, unseen=without(sum(game.hands, ()), sum(view.known, ())))


@pytest.mark.parametrize(
    ("view", "one", "expected"),
    [
        pytest.param(table("2S 3S", "4S").view(0), "2S", True, id="an-unseen-joker"),
        pytest.param(table("2S X X 3S", "4S").view(0), "2S", False, id="it-holds-the-jokers"),
        pytest.param(table("4S 4H 3S", "2S", "2H").view(0), "4S 4H", False, id="nobody-has-two-cards"),
        pytest.param(table("8S 3S", "4S 4H").view(0), "8S", False, id="a-cut"),
        pytest.param(table("8S 3S", "5S 5H", rules="four_stop").view(0), "8S", True, id="a-stop"),
        pytest.param(table("X 4S", "5S", rules="spade_three").view(0), "X", True, id="spade-three"),
        pytest.param(endgame("JS 3S", "4S"), "JS", True, id="its-own-eleven-back"),
        pytest.param(endgame("5S 6H", "KH", "4S 3H", moves="4S", leader=2), "5S", False, id="its-own-lock"),
        pytest.param(endgame("5S 3S", "KH", "4H", rules="five_skip"), "5S", True, id="the-cards-may-be-anywhere"),
        pytest.param(endgame("5S 3S", "KH", rules="five_skip"), "5S", False, id="a-skip"),
        pytest.param(endgame("5S 3S", "4H 9H", "KH", moves="4H, pass", leader=1), "5S", True, id="the-owner-is-in"),
    ],
)
def test_can_be_beaten(view, one, expected):
    assert can_be_beaten(view, play(one), Budget()) == expected


@pytest.mark.parametrize(
    ("view", "options", "expected"),
    [
        pytest.param(endgame("2S 3S", "AH KH"), {}, "2S, 3S", id="keeps-the-weak-card-for-last"),
        pytest.param(endgame("2S 3S", "AH KH"), {"outright": True}, None, id="others-get-a-turn"),
        pytest.param(endgame("8S X 3S", "AH"), {"outright": True}, "8S X, 3S", id="outright"),
        pytest.param(endgame("8S X 3S", "AH"), {"most_cards": 1}, "X, 8S, 3S", id="most-cards"),
        pytest.param(endgame("8S 3S", "5H 6H", rules="four_stop"), {}, "8S, 3S", id="no-fours-to-stop-it"),
        pytest.param(endgame("8S 3S", "5H 6H", rules="four_stop"), {"outright": True}, None, id="asked-to-stop"),
        pytest.param(endgame("2S 4S", "X"), {}, None, id="two-plays-can-be-beaten"),
        pytest.param(endgame("2S 8S", "3H"), {}, None, id="forbidden-finish"),
        pytest.param(endgame("5S 5H 5D 5C 4S 9S", "KH"), {}, "5S 5H 5D 5C, 9S, 4S", id="after-a-revolution"),
        pytest.param(endgame("3S", "4H 5H", leader=1), {}, None, id="not-on-turn"),
    ],
)
def test_forced_win(view, options, expected):
    assert text(forced_win(view, Budget(), **options)) == expected


def threats(view, state, seat):
    """Whether any hand that the seat might hold has something better to do than pass."""
    hidden = [card for card in view.unseen if card not in state.played]
    for extra in combinations(hidden, view.counts[seat] - len(view.known[seat])):
        hand = view.known[seat] + extra
        if any(legal_stops(state, seat, hand)) or any(legal_plays(state, hand)):
            return True
    return False


def follow(game, view, one, outright):
    """The game at the viewer's next lead or once it is out, or None if another seat might get in."""
    game = played(game, one)
    while game.state.field and game.state.standings.is_in(view.seat):
        seat, ask = game.waiting, game.ask
        if seat != view.seat and game.hands[view.seat] and (outright or threats(view, game.state, seat)):
            return None
        game = played(
            game, Pass() if not ask or ask.topic == Topic.STOP else Bomb() if ask.topic == Topic.BOMB else Give()
        )
    return game


def shortest_win(game, view, outright):
    games, length = [game], 0
    while games:
        length, following = length + 1, {}
        for game in games:
            for reading in legal_plays(game.state, game.hands[view.seat]):
                after = follow(game, view, reading.play, outright)
                if after and after.hands[view.seat]:
                    following[after.hands[view.seat], after.state.revolution, after.state.direction] = after
                elif after and went_out_well(after, view.seat):
                    return length
        games = following.values()
    return None


def went_out_well(game, seat):
    """A forbidden finish is the only way to be sent down with no cards."""
    return not game.hands[seat] and seat not in game.state.standings.bottom


def random_endgame(rules, rng):
    """A few moves into a game of small hands, with the view of a player who knows that no other card is left."""
    low, count = rng.randrange(7), rng.choice([2, 3, 3])
    ranks = rng.choice([STRENGTH[low : low + 7], "34589J2", "4578TQ"])
    pool = [Card(rank, suit) for rank in ranks for suit in SUITS] + [JOKER] * rules.jokers
    rng.shuffle(pool)
    hands = [[pool.pop() for _ in range(rng.randint(2, 5 if count == 2 else 4))] for _ in range(count)]
    game = from_hands(NAMES[:count], rules, hands)
    game = replace(game, state=replace(game.state, revolution=rng.random() < 0.3))
    moves = rng.choice([0, 0, 1, 2, 3])
    while game.ask or (len(game.moves) < moves and not game.ranking):
        game = played(game, random_action(game, rng))
    view = game.view(game.waiting)
    return game, replace(view, unseen=without(sum(game.hands, ()), sum(view.known, ())))


@pytest.mark.parametrize("name", [*RULES, *range(12)])
def test_forced_wins_beat_every_hand_and_none_is_missed(name):
    rng, long_wins = Random(name), 0
    rules = RULES.get(name) or random_rules(rng)
    while long_wins < 2:
        game, view = random_endgame(rules, rng)
        if game.ranking:
            continue
        outright = rng.random() < 0.2
        line = forced_win(view, Budget(), outright=outright)
        assert (line and len(line)) == shortest_win(game, view, outright)
        for reading in islice(legal_plays(game.state, view.hand), 2):
            if reading.size < len(view.hand):
                beaten = follow(game, view, reading.play, False) is None
                assert can_be_beaten(view, reading.play, Budget()) == beaten
        if line:
            for one in line:
                assert game.waiting == view.seat
                game = follow(game, view, one, outright)
            assert went_out_well(game, view.seat)
            long_wins += len(line) > 1
