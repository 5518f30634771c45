"""`daifugo hint`, `review` and `arena`."""

import json

import pytest
from typer.testing import CliRunner

from companion_app.cli.main import app


def run(*arguments, status=0):
    result = CliRunner().invoke(app, [*arguments, "--json"])
    assert result.exit_code == status, result.output
    return [json.loads(line) for line in result.stdout.splitlines()]


@pytest.mark.parametrize(
    ("arguments", "plays"),
    [
        (["A3"], ["3A", "A3", "3"]),
        (["ａ", "３♠"], ["3A", "A3", "3"]),
        (["10,1"], ["TA"]),
        (["（１０、１）"], ["TA"]),
        (["A3", "--revolution"], ["3", "A3", "3A"]),
        (["A3", "--top", "1"], ["3A"]),
        (["A3", "--cards", "1"], ["3"]),
        (["A3", "--on", "29"], ["3A"]),
        (["57"], ["57", "7", "5"]),
        (["57", "--primes"], ["7", "5"]),
        (["X", "--on", "K"], ["X"]),
        (["4X", "--cards", "2", "--top", "2"], ["4X|X=7", "4X|X=3"]),
        (["236", "--on", "5"], ["6=2*3"]),
        (["46"], []),
        (["3S 3H 9D", "--game", "classic", "--on", "4C"], ["9D"]),
    ],
)
def test_hint(arguments, plays):
    assert [line["play"] for line in run("hint", *arguments)] == plays


@pytest.mark.parametrize(
    ("hand", "options"),
    [("A2357XQK46X", []), ("2235AQKX", ["--on", "TA"]), ("3S 4S 5S 5H X X", ["--game", "classic", "--revolution"])],
)
def test_judge_reads_every_hint_and_agrees(hand, options):
    lines = run("hint", hand, *options, "--top", "40")
    assert len(lines) > 3
    for line in lines:
        [ruling] = run("judge", line["play"], *options)
        assert (ruling["verdict"], ruling["value"]) == ("valid", line["value"])


def test_jokers_do_not_fill_the_list_with_one_number():
    values = [line["value"] for line in run("hint", "A3579JQK2XX", "--cards", "2")]
    assert len(set(values)) == 10


def test_finishes():
    assert run("hint", "5783", "--finish", "--top", "1") == [{"plays": ["57", "83"]}]
    assert run("hint", "5783", "--finish", "--cards", "4") == [{"plays": ["8753"]}]
    assert run("hint", "8S 4H 4D", "--finish", "--game", "classic", "--top", "1") == [{"plays": ["8S", "4H 4D"]}]


def test_a_search_that_is_cut_short_ends_with_a_line_that_says_so(monkeypatch):
    monkeypatch.setattr("companion_app.cli.analysis.hint._STEPS", 0)
    assert run("hint", "A23456789TJQK", "--top", "1")[-1] == {"complete": False}


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["hint", "KKKKKK"], "too many of “K”"),
        (["hint", "2" * 109], "at most 108"),
        (["hint", "2S " * 109, "--game", "classic"], "at most 108"),
        (["hint", "3S 3S", "--game", "classic"], "“3S”"),
        (["hint", "3S", "--game", "classic", "--primes"], "no primes"),
        (["hint", " "], "no cards"),
        (["hint", "pass"], "is a move"),
        (["hint", "6=2×3"], "is a move"),
        (["hint", "3Z"], "“Z” is not a card"),
        (["hint", "3", "--on", "X"], "cannot be the field"),
        (["arena", "5", "1"], "not “5”"),
        (["arena", "1"], "2 to 6 players"),
        (["review", "missing.txt"], "no such file"),
    ],
)
def test_bad_input_gets_its_cause(arguments, cause):
    [line] = run(*arguments, status=2)
    assert cause in line["error"]


def test_review(tmp_path):
    path = tmp_path / "game.txt"
    path.write_text("葵:(53)\n蓮:(JK)\n葵:5\n蓮:J\n葵:K\n", "cp932")
    note, summary = run("review", str(path), status=1)
    assert (note["move"], note["player"], note["kind"], note["plays"]) == (1, "葵", "finish", ["53"])
    assert (summary["missed"], summary["complete"], "line 5" in summary["error"]) == (1, True, True)


def test_review_refuses_a_hand_that_no_deck_holds(tmp_path):
    (path := tmp_path / "game.txt").write_text("A:(KKKKKK3)\nB:(JQ)\nA:3\n")
    assert "too many of “K”" in run("review", str(path), status=2)[0]["error"]


def test_arena_seats_six_prime_players():
    assert sum(line["wins"] for line in run("arena", *"222222", "--games", "1")) == 6


@pytest.mark.parametrize("game", ["prime", "classic"])
def test_arena_plays_each_deal_from_both_seats(game):
    first, second = run("arena", "2", "2", "--games", "3", "--game", game)
    assert (first["games"], first["wins"], second["wins"]) == (4, 2, 2)
    assert first["low"] < first["share"] < first["high"]
