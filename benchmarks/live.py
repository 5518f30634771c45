"""`python -m benchmarks.live CORPUS`: how well generated clips of whole games are refereed."""

import statistics
from collections import Counter
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console
from rich.progress import track

from benchmarks.clips import ROUND, Clip, clip
from benchmarks.marking import Marks, mark
from benchmarks.observing import recorded
from companion_app.storage.games import Store

_HEAD = "| Clips | Plays | Right | Right, with the seat | Lost silently | Phantom moves | Questions |"


def measure(
    corpus: Path,
    rough: Annotated[bool, typer.Option("--rough", help="Real hands, careless players and poor cameras.")] = False,
    hands: Annotated[str, typer.Option(help="The corpus's hands for rough clips: train or check.")] = "check",
    rounds: Annotated[int, typer.Option(help="Each is about 175 plays.")] = 3,
    first: Annotated[int, typer.Option(help="The first round's number, which seeds it.")] = 0,
    folder: Annotated[Path, typer.Option(help="Where the clips are kept.")] = Path("runs/clips"),
    replay: Annotated[bool, typer.Option("--replay", help="Use the last run's observations.")] = False,
) -> None:
    wanted = [(kind, seed) for kind, each in ROUND.items() for seed in range(first * each, (first + rounds) * each)]
    results = []
    with closing(Store(None)) as store:
        for kind, seed in track(wanted, "filming and following", console=Console(stderr=True)):
            one = clip(corpus, folder, kind, seed, rough, hands)
            results.append((one, mark(one, recorded(one.video, one.video.with_suffix(".jsonl"), not replay), store)))
    report(results)


def report(results: Sequence[tuple[Clip, Marks]]) -> None:
    for one, marks in results:
        print(*(f"{one.video.name} {fault}\n" for fault in marks.faults), sep="", end="")
    print(_HEAD, "| ---" + " | --:" * 6 + " |", sep="\n")
    for name in (*ROUND, *sorted({one.pack for one, _ in results})):
        print(_row(name, [(one, marks) for one, marks in results if name in (one.kind, one.pack)]))
    print(_row("**All**", results))
    print("questions:", dict(sum((marks.questions for _, marks in results), Counter())))
    print("plays judged early and reopened:", sum(marks.reopened for _, marks in results))
    delays = sorted(delay for _, marks in results for delay in marks.delays)
    in_time = sum(delay <= 0.5 for delay in delays)
    print(f"from hand gone to proposal: median {statistics.median(delays):.2f} s; {in_time}/{len(delays)} within 0.5 s")
    seconds, loads = sum(one.seconds for one, _ in results), [marks.cost / one.seconds for one, marks in results]
    load = sum(marks.cost for _, marks in results) / seconds
    print(f"{seconds / 60:.0f} minutes of video at {load:.0%} of one core; {max(loads):.0%} for the hardest clip")


def _row(name: str, results: Sequence[tuple[Clip, Marks]]) -> str:
    every, placed = [marks for _, marks in results], [marks for one, marks in results if one.setup.sides]
    plays = sum(marks.plays for marks in every)
    cells = [
        _share(sum(marks.right for marks in every), plays),
        _share(sum(marks.right_seat for marks in placed), sum(marks.plays for marks in placed)),
        sum(marks.lost for marks in every),
        sum(marks.phantoms for marks in every),
        sum(marks.questions.total() for marks in every),
    ]
    return f"| {name} | {plays} | {' | '.join(map(str, cells))} |"


def _share(count: int, total: int) -> str:
    return f"{count}/{total} ({count / max(1, total):.1%})"


if __name__ == "__main__":
    typer.run(measure)
