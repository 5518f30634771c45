"""`python -m benchmarks.live CORPUS`: how well composed clips of whole games are refereed."""

import statistics
import tempfile
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console
from rich.progress import track

from benchmarks.clips import ROUND, Clip, clip
from benchmarks.marking import Marks, mark
from companion_app.storage.store import Store
from daifugo import Topic
from vision.capture.sources import Frame, open_source
from vision.read.looks import Looker
from vision.watching import Glance, Watcher

_HEAD = "| Clips | Plays | Right | Phantom moves | Questions | Right seat |\n| --- | --: | --: | --: | --: | --: |"


def glances(video: Path, looker: Looker) -> Iterator[Glance]:
    watcher = Watcher(looker.look)
    for frame in open_source(str(video)).frames():
        if not isinstance(frame, Frame):
            raise frame
        yield watcher.feed(frame)


def measure(
    corpus: Path,
    rounds: Annotated[int, typer.Option(help="Each is about 175 plays.")] = 3,
    first: Annotated[int, typer.Option(help="The first round's number, which seeds it.")] = 0,
    folder: Annotated[Path, typer.Option(help="Where the clips are kept.")] = Path("runs/clips"),
) -> None:
    wanted = [(kind, seed) for kind, each in ROUND.items() for seed in range(first * each, (first + rounds) * each)]
    console, looker = Console(stderr=True), Looker()
    clips = [clip(corpus, folder, kind, seed) for kind, seed in track(wanted, "filming", console=console)]
    started, results = time.perf_counter(), []
    with tempfile.TemporaryDirectory() as home:
        store = Store(Path(home))
        for one in track(clips, "following", console=console):
            results.append((one, mark(one, glances(one.video, looker), store)))
        store.close()
    speed = sum(one.seconds for one in clips) / (time.perf_counter() - started)
    report(results)
    print(f"{sum(one.seconds for one in clips) / 60:.0f} minutes of video, followed at {speed:.1f} times real time")


def report(results: Sequence[tuple[Clip, Marks]]) -> None:
    for one, marks in results:
        print(*(f"{one.video.name} {fault}\n" for fault in marks.faults), sep="", end="")
    print(_HEAD)
    for name in (*ROUND, *sorted({one.pack for one, _ in results})):
        print(_row(name, [(one, marks) for one, marks in results if name in (one.kind, one.pack)]))
    print(_row("**All**", results))
    print("questions:", dict(sum((marks.questions for _, marks in results), Counter())))
    print("plays judged early and reopened:", sum(marks.reopened for _, marks in results))
    delays = sorted(delay for _, marks in results for delay in marks.delays)
    in_time = sum(delay <= 0.5 for delay in delays)
    print(f"from hand gone to proposal: median {statistics.median(delays):.2f} s; {in_time}/{len(delays)} within 0.5 s")


def _row(name: str, results: Sequence[tuple[Clip, Marks]]) -> str:
    plays, right = sum(marks.plays for _, marks in results), sum(marks.right for _, marks in results)
    asked = sum(n for _, m in results for topic, n in m.questions.items() if topic not in (Topic.JOKER, Topic.OUT))
    placed = [marks for one, marks in results if one.setup.sides]
    seats = f"{sum(marks.right_seat for marks in placed)}/{sum(marks.plays for marks in placed)}"
    phantoms = sum(marks.phantoms for _, marks in results)
    return f"| {name} | {plays} | {right} ({right / max(1, plays):.1%}) | {phantoms} | {asked} | {seats} |"


if __name__ == "__main__":
    typer.run(measure)
