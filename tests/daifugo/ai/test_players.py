"""The computer players, their knowledge and the arena. How strong they are is a benchmark."""

from collections import Counter
from functools import partial
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from daifugo import DECK, Card, InputError, ai, prime
from daifugo.ai.arena import at_level, mirrored, play_out, score
from daifugo.ai.prime.knowledge import book_of, primes_up_to
from daifugo.dealt import Draw, deal, from_hands
from daifugo.prime.legal.packed import pack


def game_of(*hands, pile=""):
    hands = [tuple(map(Card, hand)) for hand in hands]
    return from_hands("AB", prime.PRESETS["online"], hands, pile=tuple(map(Card, pile)))


@pytest.mark.parametrize("level", ai.LEVELS)
def test_every_entry_of_a_book_is_a_valid_play(level):
    for entry in book_of(level).entries:
        ruling = prime.judge(entry.laid_from(entry.cards))
        assert (ruling.verdict, ruling.value or 0) == ("valid", entry.value)


@settings(max_examples=30)
@given(st.permutations(DECK), st.integers(1, 12), st.integers(0, 2))
def test_a_complete_book_finds_the_primes_that_the_solver_does(deck, size, jokers):
    hand = [card for card in deck if not card.is_joker][:size] + [Card("X")] * jokers
    book, state = primes_up_to(3), ai.position(prime.Rules())
    known = {entry.field for entry in book.members(book.playable(pack(hand))) if entry.value}
    found = (play for count in (1, 2, 3) for play in ai.best_plays(state, hand, ai.Budget(), count, primes=True))
    assert known == {(len(play.cards), int(play.spelled()[0])) for play in found}


@pytest.mark.parametrize("preset", prime.PRESETS)
def test_every_level_plays_a_whole_game_with_actions_that_are_accepted(preset):
    players = [at_level(1), at_level(2), at_level(3), at_level(4), at_level(2, knows_everything=True)]
    rules = prime.PRESETS[preset]
    game = play_out(deal("ABCD", rules, len(preset)), Random(preset).sample(players, 4), Random(0))
    assert 1 in game.state.places.values()


def test_a_beginner_fouls_now_and_then_and_level_two_never():
    games = [play_out(deal("AB", prime.PRESETS["online"], n), [at_level(1), at_level(2)], Random(n)) for n in range(10)]
    fouls = Counter(move.seat for game in games for move in game.moves if move.ruling.verdict == "foul")
    assert (fouls[0] > 0, fouls[1]) == (True, 0)


@pytest.mark.parametrize("level", ai.LEVELS)
def test_a_choice_depends_on_the_view_and_the_seed_alone(level):
    games = game_of("A2468TQK953", "22334", pile="7"), game_of("A2468TQK953", "KKXXJ", pile="6")
    assert len({ai.choose(game.view(0), level, Random(1)) for game in games}) == 1


def test_level_four_keeps_the_lead_with_a_play_that_cannot_be_beaten():
    # The rival's one card and a draw could answer 53, and go out.
    view = game_of("QK53", "7").view(0)
    assert not ai.can_be_beaten(view, ai.choose(view, 4, Random(0)), ai.Budget())


def test_level_four_fouls_on_purpose_with_a_hopeless_hand():
    game, verdicts = game_of("446688TTQ25", "A3379JJKK25"), []
    for seed in range(3):
        now, rng = game, Random(seed)
        while now.waiting == 0:
            ruling, now = now.act(0, ai.choose(now.view(0), 4, rng))
        verdicts.append(ruling.verdict)
    assert "foul" in verdicts


def test_knowing_everything_lays_an_opening_hand_as_one_number():
    game = game_of("A2468TQK954", "22334")
    assert game.act(0, ai.choose(game.view(0), 1, Random(0), knows_everything=True))[1].ranking == (0, 1)


def test_a_player_needs_a_level_and_the_turn():
    game = game_of("23", "57")
    for choose in (partial(ai.choose, game.view(0), 5), partial(ai.choose, game.view(1), 1)):
        with pytest.raises(InputError):
            choose(Random(0))


def test_a_game_that_cannot_end_is_given_up(monkeypatch):
    monkeypatch.setattr("daifugo.ai.arena.MOST_MOVES", 100)
    rules = prime.Rules(hand_size=1, removed="AAAA2222333355557777999JJJJKKKKXX9")
    assert list(mirrored([at_level(2), at_level(2)], rules, 0)) == [None, None]


def test_a_refused_action_stops_the_arena():
    with pytest.raises(RuntimeError, match="already_drew"):
        play_out(game_of("23", "57"), [lambda view, rng: Draw()] * 2, Random(0))


def test_mirrored_deals_cancel_the_luck_of_the_cards():
    deals = [list(mirrored([at_level(2), at_level(2)], prime.PRESETS["online"], seed)) for seed in range(10)]
    assert all(sorted(winners) == [0, 1] for winners in deals)


def test_intervals_hold_the_true_share_about_nineteen_times_in_twenty():
    rng, held = Random(0), 0
    for _ in range(400):
        # Luck that both games of a deal share.
        chances = [rng.choice([0.4, 1.0]) for _ in range(40)]
        result = score(0, [[int(rng.random() > chance) for _ in range(2)] for chance in chances])
        held += result.low <= 0.7 <= result.high
    assert 0.92 < held / 400 < 0.99
    assert score(0, [[0, 0]]).low < 0.3
