"""Published games and plays, and the rule cases of the classic game."""

import json
import re

import pytest

from daifugo import Pass, classic, prime, read_record, replay, write_record

INCONSISTENT = {
    "63": (6, "not_out"),
    "64": (9, "not_out"),
    "65": (8, "refused"),
    "79": (1, "unmarked_foul"),
    "83": (12, "unmarked_foul"),
}


def rows(file):
    return [json.loads(line) for line in file.read_text("utf-8").splitlines()]


@pytest.mark.parametrize(
    ("preset", "replayed"), [("tournament", 548), ("basic", 548), ("online", 548), ("official", 422)]
)
def test_tournament_games(corpus, preset, replayed):
    games = rows(corpus / "prime/games.jsonl")
    results = [replay(read_record("\n".join(game["lines"]), preset=preset)) for game in games]
    clean = [(game, result) for game, result in zip(games, results, strict=True) if not result.fault]
    assert len(clean) == replayed
    for game, result in clean:
        assert game["consistent"]
        assert result.game.players[result.game.ranking[0]] == game["lines"][-1][0] or game["lines"][-1].endswith("%%")


def test_plain_sufu_is_written_as_it_is_published(corpus):
    for game in rows(corpus / "prime/games.jsonl"):
        if game["consistent"]:
            written = write_record(read_record("\n".join(game["lines"])), plain=True)
            assert written.splitlines()[2:] == game["lines"][2:]


def test_records(corpus):
    files = sorted((corpus / "prime/records").glob("*.txt"))
    assert len(files) == 72
    for file in files:
        record = read_record(file.read_bytes(), preset="tournament")
        result = replay(record)
        if file.stem in INCONSISTENT:
            assert (result.steps[-1].move, result.fault) == INCONSISTENT[file.stem]
        else:
            assert (result.fault, result.game.ranking is None) == (None, "# partial" in file.read_text("utf-8")), file
            assert replay(read_record(write_record(record))).game == result.game, file


def test_plays(corpus):
    plays = rows(corpus / "prime/plays.jsonl")
    assert len(plays) == 636
    for row in plays:
        text = row["play"] or row["value"] + (f"={row['factors']}" if row.get("factors") else "")
        ruling = prime.judge(prime.parse_play(text))
        valid = row["says"] in ("cut", "revolution") or row["sympy"] in ("prime", "composite-play")
        assert (ruling.verdict, str(ruling.value)) == ("valid" if valid else "foul", row["value"]), row


def classic_event(text, seat=None):
    return Pass(seat) if text == "pass" else classic.Lay(classic.parse_play(text), seat)


def test_classic_cases(corpus):
    cases = rows(corpus / "classic/cases.jsonl")
    assert len(cases) == 112
    for case in cases:
        game = classic.new_game("ABCDEFGH"[: case["players"]], hands=case.get("hands"), daifugo=case.get("daifugo"))
        for move in case["moves"]:
            ruling, game = classic.apply(game, classic_event(move))
            assert ruling.accepted, case
        then = case["then"].replace("X", f"X={case['joker_as']}") if "joker_as" in case else case["then"]
        ruling, game = classic.apply(game, classic_event(then, case.get("by")))
        seen = {
            "legal": ruling.accepted,
            "why": ruling.reason and ruling.reason.replace("_", " "),
            "effects": list(ruling.effects),
            "next": game.turn,
            "order": "reversed" if game.reversed else "normal",
            "lock": game.lock,
            "places": {str(seat): place for seat, place in game.places.items()},
            "ranking": list(game.ranking or ()),
        }
        assert {key: seen[key] for key in case["expect"]} == case["expect"], case


def test_contest_games(corpus):
    files = sorted((corpus / "classic/uecda").glob("*.txt"))
    assert len(files) == 100
    for file in files:
        result = replay(read_record(file.read_bytes()))
        assert result.fault is None, file
        ranking = re.search("# ranking: (.*)", file.read_text("utf-8"))[1].split()
        assert [result.game.players[seat] for seat in result.game.ranking] == ranking, file


def test_records_as_typed(corpus):
    for case in rows(corpus / "prime/as-typed/cases.jsonl"):
        result = replay(read_record((corpus / "prime/as-typed" / case["file"]).read_bytes()))
        verdicts = [step.ruling.verdict for step in result.steps if not isinstance(step.event, prime.Draw)]
        assert (result.fault, verdicts) == (None, case["verdicts"]), case["file"]
