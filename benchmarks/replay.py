"""`python -m benchmarks.replay CORPUS`: how long records take to read and replay."""

import json
import time
from pathlib import Path

import typer

from daifugo import read_record, replay


def _seconds(texts: list[str]) -> float:
    start = time.perf_counter()
    for text in texts:
        replay(read_record(text))
    return time.perf_counter() - start


def _long_game(rounds: int) -> str:
    """Two players who pass their cards to and fro through the pile, and never finish."""
    text = "A:(23K4)\nB:(23K4)\n" + "A:K\nB:%\nA:D(K)%\nB:K\nA:%\nB:D(K)%\n" * rounds
    result = replay(read_record(text))
    if result.fault:
        raise RuntimeError(f"the long game stops at move {result.steps[-1].move}")
    return text


def measure(corpus: Path) -> None:
    lines = (corpus / "prime/games.jsonl").read_text("utf-8").splitlines()
    games = ["\n".join(json.loads(line)["lines"]) for line in lines]
    print(f"{len(games)} prime games, loading SymPy included: {_seconds(games):.2f} s")
    contest = [file.read_text("utf-8") for file in (corpus / "classic/uecda").glob("*.txt")]
    print(f"{len(contest)} classic games: {_seconds(contest):.2f} s")
    short, long = (min(_seconds([text]) for _ in range(3)) for text in (_long_game(500), _long_game(5000)))
    print(f"3,000 moves: {short:.2f} s; 30,000 moves: {long:.2f} s; {long / short:.1f} times as long")


if __name__ == "__main__":
    typer.run(measure)
