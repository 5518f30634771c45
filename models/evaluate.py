"""`python -m models.evaluate`: measures the shipped reader, and shows its mistakes."""

import json
import time
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, NamedTuple

import typer
from rich.console import Console
from rich.progress import track

from datasets.corpus import photo_sets
from datasets.kits import MissingAssetError, held_out_kit
from datasets.rows import random_row
from models.scoring import SUMMARY_HEAD, ContactSheet, Score, score, summary
from vision import Reader, load_picture
from vision.arrays import Pixels
from vision.networks import WEIGHTS

app = typer.Typer(add_completion=False, help=__doc__)
Out = Annotated[Path, typer.Option(help="Folder for the contact sheets and a line of JSON for each picture.")]
Weights = Annotated[Path, typer.Option(exists=True, help="Folder with the two ONNX files.")]
_OUT = Path("runs/evaluation")


class Case(NamedTuple):
    name: str
    image: Pixels
    truth: Sequence[str]
    ordered: bool


@app.command()
def photos(
    folder: Annotated[Path, typer.Argument(exists=True, help="Holds sets of photos, each with a labels.jsonl.")],
    aside: Annotated[str, typer.Option(help="Sets to leave out of the total, with commas between.")] = "jokers",
    out: Out = _OUT,
    weights: Weights = WEIGHTS,
) -> None:
    """Real photos, set by set."""
    try:
        sets = photo_sets(folder)
    except FileNotFoundError as error:
        raise typer.BadParameter(str(error)) from None
    reader, total = Reader(weights), []
    lines = [SUMMARY_HEAD]
    for name, members in sets.items():
        cases = (Case(photo.path.name, load_picture(photo.path), photo.cards, photo.ordered) for photo in members)
        scores = _measure(reader, name, cases, len(members), out)
        total += [] if name in aside.split(",") else scores
        lines.append(summary(name, scores))
    print(*lines, summary(f"**All but {aside}**" if aside in sets else "**All**", total), sep="\n")


@app.command()
def rows(
    count: int = 600,
    fewest: Annotated[int, typer.Option(min=1, max=54)] = 1,
    most: Annotated[int, typer.Option(min=1, max=54)] = 20,
    seed: int = 0,
    out: Out = _OUT,
    weights: Weights = WEIGHTS,
) -> None:
    """Generated rows, in fonts and art that training never saw. Whole means the right number."""
    try:
        kit = held_out_kit()
    except MissingAssetError as error:
        raise typer.BadParameter(str(error)) from None

    def cases() -> Iterator[Case]:
        for number in range(seed, seed + count):
            scene = random_row(kit, number, fewest + number % (most - fewest + 1))
            yield Case(f"{number} {scene.layout}", scene.image, [f"{card.rank}?" for card in scene.cards], True)

    scores = _measure(Reader(weights), "rows", cases(), count, out)
    print(SUMMARY_HEAD)
    for layout in sorted({one.picture.split()[1] for one in scores}):
        print(summary(layout, [one for one in scores if one.picture.endswith(layout)]))
    print(summary("**All**", scores))


def _measure(reader: Reader, name: str, cases: Iterable[Case], count: int, out: Path) -> list[Score]:
    sheet, scores = ContactSheet(), []
    for case in track(cases, name, count, console=Console(stderr=True), transient=True):
        start = time.perf_counter()
        reading = reader.read(case.image)
        scores.append(score(case.name, case.truth, case.ordered, reading, (time.perf_counter() - start) * 1000))
        sheet.add(case.image, reading, scores[-1])
    out.mkdir(parents=True, exist_ok=True)
    sheet.save(out / f"{name}.jpg")
    (out / f"{name}.jsonl").write_text("".join(json.dumps(asdict(one)) + "\n" for one in scores), "utf-8")
    return scores


if __name__ == "__main__":
    app()
