"""The computer players of the classic game."""

from random import Random

import pytest

from daifugo import Pass, classic
from daifugo.ai.classic import players
from daifugo.ai.classic.players import choose, weakest
from daifugo.dealt import Bomb, Give, deal
from tests.daifugo.dealt.classic_tables import HOUSE, NAMES, RULES, cards, played, random_rules, table

BASELINE = 0


@pytest.fixture
def hasty(monkeypatch):
    """Level 4 thinks only briefly."""
    monkeypatch.setattr(players, "_SAMPLING_STEPS", 2000)
    monkeypatch.setattr(players, "_WIN_STEPS", 2000)


def decide(game, level, rng):
    view = game.view(game.waiting)
    return weakest(view, rng) if level == BASELINE else choose(view, level, rng)


def play_out(game, levels, rng):
    while not game.ranking:
        assert len(game.moves) < 1000
        game = played(game, decide(game, levels[game.waiting], rng))
    return game


@pytest.mark.usefixtures("hasty")
@pytest.mark.parametrize("name", [*classic.PRESETS, "everything", "uecda-and-everything", *range(12)])
def test_every_action_is_accepted(name):
    rng = Random(name)
    rules, count = RULES.get(name) or random_rules(rng), rng.choice([2, 3, 5, 5, 12])
    previous = rng.sample(range(count), count) if rng.random() < 0.7 else ()
    levels = [4, *rng.sample([1, 2, 3, BASELINE], 4)] * 3
    game = play_out(deal(NAMES[:count], rules, rng, previous=previous), levels, rng)
    assert sorted(game.ranking) == list(range(count))


@pytest.mark.usefixtures("hasty")
@pytest.mark.parametrize("level", [1, 2, 3, 4])
def test_the_same_view_and_seed_give_the_same_action(level):
    view = deal("ABCD", HOUSE, 3).view(0)
    assert len({choose(view, level, Random(1)) for _ in range(3)}) == 1


@pytest.mark.parametrize(
    ("levels", "game", "expected"),
    [
        pytest.param([BASELINE], table("4S 4H 9S X", "5S"), "4S 4H", id="the-weakest-rank"),
        pytest.param([BASELINE], table("5S 5H 9S", "4S 3S", moves="4S", leader=1), "5S", id="splits-a-pair"),
        pytest.param([2], table("5S 5H 9S", "4S 3S", moves="4S", leader=1), "9S", id="keeps-a-pair"),
        pytest.param([2, 3, 4], table("4S 2S", "5S 6S"), "2S", id="keeps-no-forbidden-finish"),
        pytest.param([2, 3, 4], table("2S", "4S 3S", moves="4S", leader=1), "pass", id="waits-with-a-two"),
        pytest.param([1, 2, 3, 4], table("2S", "4S"), "2S", id="must-lead-it"),
        pytest.param([2, 3, 4], table("4S 6S X", "7S", rules="uecda"), "4S X=5S 6S", id="goes-out"),
        pytest.param([3], table("3C 5S 6S 7S 9D", "4H 3S 3H 3D", moves="4H", leader=1), "9D", id="keeps-a-run"),
        pytest.param([4], table("8S X 3S", "AH 2H"), "8S X", id="takes-a-forced-win"),
    ],
)
def test_choices(levels, game, expected):
    for level in levels:
        action = decide(game, level, Random(0))
        assert ("pass" if action == Pass() else str(action)) == expected, level


@pytest.mark.parametrize(
    ("levels", "game", "expected"),
    [
        pytest.param([1, 2], table("3S 4S KS", "2H AH 5H", previous=(0, 1)), Give(cards("3S 4S")), id="the-weakest"),
        pytest.param(
            [3, 4], table("3S 3H 3D 5C 6H", "2H AH 5D", previous=(0, 1)), Give(cards("5C 6H")), id="loose-cards"
        ),
        pytest.param(
            [1, 2, 3, 4], table("7S 2S", "5H", rules="seven_pass", moves="7S"), Give(cards("2S")), id="gives-its-last"
        ),
        pytest.param(
            [3, 4], table("TS 4S 2S", "5H", rules="ten_discard", moves="TS"), Give(), id="keeps-a-card-to-finish-on"
        ),
        pytest.param(
            [1, 2, 3, 4], table("QS 2S 2H", "5H", rules="queen_bomber", moves="QS"), Bomb("2"), id="bombs-itself-out"
        ),
        pytest.param(
            [1, 2, 3, 4],
            table("8S 3S", "4H 4S 5H", rules="four_stop", moves="8S"),
            classic.parse_play("4H 4S"),
            id="stops",
        ),
        pytest.param(
            [1, 2, 3, 4], table("8S 3S", "4H X", rules="four_stop", moves="8S"), Pass(), id="would-be-forbidden"
        ),
    ],
)
def test_answers(levels, game, expected):
    assert [decide(game, level, Random(0)) for level in levels] == [expected] * len(levels)


def test_level_four_wins_when_the_turn_comes_back_to_its_own_play():
    game = table("3D 2S 4H 4C", "5H", rules="uecda", moves="3D, pass")
    assert play_out(game, [4, 4], Random(0)).ranking == (0, 1)


def test_there_are_four_levels():
    with pytest.raises(ValueError, match="5"):
        choose(deal("AB", HOUSE, 0).view(0), 5, Random(0))


@pytest.mark.usefixtures("hasty")
def test_level_four_outplays_the_baseline():
    """Chance would give it two firsts. The benchmarks measure the levels properly."""
    games = [play_out(deal("ABCDE", HOUSE, seed, leader=seed % 5), [4, 0, 0, 0, 0], Random(seed)) for seed in range(10)]
    assert sum(game.ranking[0] == 0 for game in games) >= 4
