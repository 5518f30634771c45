"""The dealt prime game: real cards, and secrets that stay secret."""

from collections import Counter
from random import Random

import pytest

from daifugo import Card, InputError, Pass, Recount, ai, classic, prime
from daifugo.dealt import Draw, Give, deal, from_hands

RULES = prime.Rules()


def cards(ranks):
    return tuple(map(Card, ranks))


def ranks(some):
    return "".join(card.rank if card else "?" for card in some)


def game_of(*hands, pile="", rules=RULES):
    return from_hands("ABC"[: len(hands)], rules, list(map(cards, hands)), pile=cards(pile))


def after(game, *actions):
    for action in actions:
        ruling, game = game.act(game.waiting, prime.parse_play(action) if isinstance(action, str) else action)
        assert ruling.accepted, ruling
    return game


def test_a_seed_gives_its_own_deal_of_the_whole_deck():
    one, same, other = (deal("ABC", RULES, seed) for seed in (1, 1, 2))
    assert (one.hands == same.hands, one.hands == other.hands) == (True, False)
    assert Counter(sum(one.hands, one.pile)) == Counter(RULES.deck)
    assert list(map(len, one.hands)) == [11, 11, 11]


@pytest.mark.parametrize("text", ["101", "TA", "3", "22", "4=2*2", "X", "2D", "2S 4S 3S"])
def test_only_cards_in_the_hand_can_be_laid(text):
    game = game_of("24", "57")
    ruling, same = game.act(0, prime.parse_play(text))
    assert (ruling.reason, same) == ("not_in_hand", game)


def test_digits_are_laid_with_the_cards_that_spell_them():
    assert ranks(after(game_of("TA5", "57"), "101").hands[0]) == "5"
    assert ranks(after(game_of("974", "A3KA"), "97", "131").hands[1]) == "3A"


@pytest.mark.parametrize("action", [Recount(0, 0), prime.TimeOut(), prime.Draw("K"), classic.parse_play("3S"), "2"])
def test_a_referees_events_are_no_actions(action):
    with pytest.raises(InputError, match="not something that a player"):
        game_of("24", "57").act(0, action)


def test_nobody_acts_for_another_seat():
    game = game_of("24", "57")
    assert [game.act(*move)[0].reason for move in [(1, Pass()), (0, Pass(1)), (1, Draw())]] == ["out_of_turn"] * 3


def test_six_kings_cannot_be_dealt():
    with pytest.raises(InputError, match="too many of “K”: 6"):
        game_of("KKK", "KKK")


def test_factors_go_under_the_pile_at_once_and_the_field_when_it_clears():
    game = after(game_of("6233", "79"), "6=2*3")
    assert ranks(game.view(1).pile[-3:]) == "?23"
    game = after(game, "7", Pass())
    assert (ranks(game.pile[-4:]), game.table) == ("2367", ())


def test_a_foul_shows_its_cards_and_draws_from_the_top_unseen():
    game = after(game_of("9A4", "79", pile="KQ"), "9A")
    assert ranks(game.hands[0])[-2:] == "KQ"
    assert (sorted(ranks(game.view(1).known[0])), game.view(1).moves[0].cards) == (["9", "A"], ())


def test_the_others_make_up_a_short_pile_with_cards_of_their_choice():
    removed = "".join((Counter(ranks(RULES.deck)) - Counter("9A4579")).elements())
    rules = prime.Rules(removed=removed, short_pile="others-discard")
    game = after(game_of("9A4", "579", rules=rules), "9A")
    assert (game.ask.seat, game.ask.least) == (1, 2)
    assert game.act(1, Give(cards("5")))[0].reason == "bad_answer"
    game = after(game, Give(cards("59")))
    assert (ranks(game.pile), ranks(game.view(0).pile), ranks(game.hands[1])) == ("59", "??", "7")


@pytest.mark.parametrize("seed", range(12))
def test_a_view_is_the_same_wherever_the_unseen_cards_lie(seed):
    rng, viewer = Random(seed), [0, 1, None][seed % 3]
    start = game = deal("ABC", prime.Rules(hand_size=rng.choice([3, 11, 17])), seed)
    shown = set(() if viewer is None else start.hands[viewer])
    for _ in range(rng.randrange(25)):
        if not game.ranking:
            game = game.act(game.waiting, ai.choose(game.view(game.waiting), 1, rng))[1]
            move = game.moves[-1]
            shown |= {*getattr(move.action, "all_cards", ()), *(move.cards if move.seat == viewer else ())}
    hidden = [card for card in RULES.deck if card not in shown and not card.is_joker]
    swap = dict(zip(hidden, rng.sample(hidden, len(hidden)), strict=True))
    hands, pile = ([[swap.get(card, card) for card in some] for some in group] for group in (start.hands, [start.pile]))
    other = from_hands("ABC", start.state.rules, hands, pile=pile[0])
    for move in game.moves:
        other = after(other, move.action)
    assert other.view(viewer) == game.view(viewer)
