"""Pairings, byes, walkovers and tie-breaks, with no storage."""

from collections import Counter
from dataclasses import replace
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion_app.club.evening import Evening, Kind, Result, Status
from companion_app.club.matches import State, matches, next_match
from companion_app.club.standings import is_decided, tournament_table
from daifugo import InputError


def tournament(kind, names, scores="", best_of=3):
    """A score is written A2B1."""
    results = [
        Result((one[0], one[2]), (int(one[1]), int(one[3])), 0, entry) for entry, one in enumerate(scores.split(), 1)
    ]
    return Evening("s", 0, kind, "", best_of, None, dict.fromkeys(names, Status.PLAYING), tuple(results))


def places(evening):
    return " ".join(f"{one.place}{one.name}" for one in tournament_table(evening, matches(evening)))


@pytest.mark.parametrize("size", [*range(2, 12), 63, 64])
def test_in_a_league_everyone_meets_once_plays_once_a_round_and_leads_half_the_time(size):
    names = [f"P{number}" for number in range(size)]
    found = matches(tournament(Kind.LEAGUE, names))
    played = [one for one in found if one.state == State.OPEN]
    assert Counter(one.pair for one in played) == Counter(map(frozenset, combinations(names, 2)))
    assert set(Counter((one.round, name) for one in found for name in one.players).values()) == {1}
    assert found[-1].round == size - 1 + size % 2
    assert sorted(one.players[0] for one in found if one.state == State.BYE) == sorted(names) * (size % 2)
    leads = Counter(one.players[0] for one in played)
    assert {leads[name] for name in names} <= {(size - 1) // 2, size // 2}


@pytest.mark.parametrize(
    ("names", "scores", "expected"),
    [
        pytest.param("ABC", "C2A1 C2B1 B2A0", "1C 2B 3A", id="matches-won"),
        pytest.param("ABCD", "B2A1 A2C0 A2D0 B2C1 D2B0 C2D1", "1B 2A 3C 4D", id="their-own-match-before-games"),
        pytest.param("ABC", "A2B1 B2C0 C2A1", "1B 2A 3C", id="a-circle-goes-to-game-difference"),
        pytest.param("ABCD", "A2C0 B2D1 C2B1 D2A0", "1D 2B 3A 4C", id="then-to-games-won"),
        pytest.param("ABC", "A2B1 B2C1 C2A1", "1A 1B 1C", id="or-else-a-place-is-shared"),
    ],
)
def test_a_leagues_tie_breaks(names, scores, expected):
    assert places(tournament(Kind.LEAGUE, names, scores)) == expected


def test_the_best_seeds_get_the_byes_and_losers_of_a_round_share_a_place():
    evening = tournament(Kind.KNOCKOUT, "ABCDE")
    assert ["".join(one.players) for one in matches(evening)] == ["A", "DE", "B", "C", "A", "BC", ""]
    ended = tournament(Kind.KNOCKOUT, "ABCDE", "E2D0 A2E1 C2B0 C2A1")
    assert (places(ended), is_decided(matches(ended))) == ("1C 2A 3B 3E 5D", True)
    for change in (lambda: ended.joined_by("F"), lambda: ended.moved_up("C")):
        with pytest.raises(InputError, match="draw cannot change"):
            change()


def test_whoever_sits_out_is_waited_for_and_whoever_leaves_gives_walkovers():
    evening = tournament(Kind.LEAGUE, "ABC", "A2B0")
    resting, left = (evening.with_status("A", status) for status in (Status.SITTING_OUT, Status.LEFT))
    assert next_match(resting, matches(resting)).pair == {"B", "C"}
    assert [(one.state, one.winner) for one in matches(left) if one.pair == {"A", "C"}] == [(State.WALKOVER, "C")]
    assert matches(left.joined_by("A")) == matches(evening)
    assert places(evening.joined_by("D")).startswith("1A")


@settings(max_examples=60)
@given(st.sampled_from([Kind.LEAGUE, Kind.KNOCKOUT]), st.integers(2, 7), st.sampled_from([1, 3]), st.randoms())
def test_any_tournament_comes_to_an_end_whoever_wins_or_leaves(kind, size, best_of, rng):
    evening = tournament(kind, "ABCDEFG"[:size], best_of=best_of)
    while match := next_match(evening, matches(evening)):
        game = Result(match.players, rng.choice([(1, 0), (0, 1)]), len(evening.results) + 1)
        evening = replace(evening, results=(*evening.results, game))
        if rng.random() > 0.9:
            evening = evening.with_status(rng.choice(match.players), Status.LEFT)
    found = matches(evening)
    rows = tournament_table(evening, found)
    assert is_decided(found)
    assert sum(one.games_won for one in rows) == sum(one.games_lost for one in rows) == len(evening.results)
    assert all(max(one.wins) == evening.wins_needed > min(one.wins) for one in found if one.state == State.PLAYED)
    if kind == Kind.KNOCKOUT:
        assert [one.name for one in rows if not one.lost] == ([found[-1].winner] if found[-1].winner else [])
