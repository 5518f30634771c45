"""`python -m models.evaluate`: measures the shipped reader, and shows its mistakes."""

import json
import statistics
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import asdict
from functools import partial
from itertools import starmap
from pathlib import Path
from random import Random
from typing import Annotated, NamedTuple

import typer
from rich.console import Console
from rich.progress import track

from daifugo import DECK, InputError
from datasets.cards.kits import OWN_KIT, MissingAssetError, held_out_kit
from datasets.cards.novelty import novelty_deck
from datasets.corpus import Photo, photo_sets
from datasets.scenes.hardships import HARDSHIPS, joker_in_a_row, with_a_thumb
from datasets.scenes.rows import LAYOUTS, Layout, lesson_picture, random_row, row_scene
from models.scoring import SUMMARY_HEAD, ContactSheet, Score, mean_of_sets, reliability, score, summary, sure_jokers
from vision import Reader, Reading, load_picture
from vision.arrays import Pixels
from vision.nets.networks import WEIGHTS
from vision.read.reader import read_with
from vision.read.scanning import Scanner
from vision.teach.lessons import cards_shown, samples_of
from vision.teach.matching import Sample

app = typer.Typer(add_completion=False, help=__doc__)
Out = Annotated[Path, typer.Option(help="Folder for the contact sheets and a line of JSON for each picture.")]
Weights = Annotated[Path, typer.Option(exists=True, help="Folder with the two ONNX files.")]
_OUT = Path("runs/evaluation")
_MOST_ATTEMPTS = 4


class Case(NamedTuple):
    name: str
    image: Pixels
    truth: Sequence[str]
    ordered: bool


@app.command()
def photos(
    folder: Annotated[Path, typer.Argument(exists=True, help="Holds sets of photos, each with a labels.jsonl.")],
    hardship: Annotated[str | None, typer.Option(help=f"Make them harder first: {', '.join(HARDSHIPS)}.")] = None,
    out: Out = _OUT,
    weights: Weights = WEIGHTS,
) -> None:
    """Real photos, set by set."""
    try:
        sets = photo_sets(folder)
    except FileNotFoundError as error:
        raise typer.BadParameter(str(error)) from None
    if hardship and hardship not in HARDSHIPS:
        raise typer.BadParameter(f"the hardships are {', '.join(HARDSHIPS)}")

    def case(photo: Photo) -> Case:
        image = load_picture(photo.path)
        image = HARDSHIPS[hardship](image, Random(photo.path.name)) if hardship else image
        return Case(photo.path.name, image, photo.cards, photo.ordered)

    read = Reader(weights).read
    scores = {name: _measure(read, name, map(case, members), len(members), out) for name, members in sets.items()}
    total = [one for each in scores.values() for one in each]
    print(SUMMARY_HEAD, *starmap(summary, scores.items()), summary("**All**", total), sep="\n")
    print(mean_of_sets("**Each set weighted equally**", scores.values()))
    print("", f"Jokers read without a question: {sure_jokers(total)}", "", reliability(total), sep="\n")


@app.command()
def rows(
    count: int = 600,
    fewest: Annotated[int, typer.Option(min=1, max=54)] = 1,
    most: Annotated[int, typer.Option(min=1, max=54)] = 20,
    seed: int = 0,
    thumb: Annotated[bool, typer.Option("--thumb", help="Hide the first card's indices.")] = False,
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
            image = with_a_thumb(scene) if thumb else scene.image
            yield Case(f"{number} {scene.layout}", image, [f"{card.rank}?" for card in scene.cards], True)

    scores = _measure(Reader(weights).read, "rows", cases(), count, out)
    print(SUMMARY_HEAD)
    for layout in sorted({one.picture.split()[1] for one in scores}):
        print(summary(layout, [one for one in scores if one.picture.endswith(layout)]))
    print(summary("**All**", scores))


@app.command()
def jokers(
    folder: Annotated[Path, typer.Argument(exists=True, help="Holds JPEG photos of jokers, each cut to the card.")],
    rounds: Annotated[int, typer.Option(min=1, help="Each has other tables, light and neighbours.")] = 5,
    out: Out = _OUT,
    weights: Weights = WEIGHTS,
) -> None:
    """Real jokers, each laid in a row with four generated cards. Whole means all five, in order."""
    crops, reader = sorted(folder.glob("*.jpg")), Reader(weights)

    def cases(layout: Layout) -> Iterator[Case]:
        for seed, path in enumerate(crops * rounds):
            scene = joker_in_a_row(load_picture(path), OWN_KIT, seed, layout)
            yield Case(f"{seed} {path.name}", scene.image, [str(card) for card in scene.cards], True)

    print("| Layout | Jokers sure | Named | Asked about | Dropped silently | Whole rows | Sure but wrong |")
    print("| --- | --: | --: | --: | --: | --: | --: |")
    for layout in ("apart", "overlapping"):
        scores = _measure(reader.read, f"jokers-{layout}", cases(layout), len(crops) * rounds, out)
        missed = [one for one in scores if "X" not in one.read]
        dropped, wrong = sum(one.sure for one in missed), sum(one.sure and not one.whole for one in scores)
        named, whole = f"{len(scores) - len(missed)}/{len(scores)}", sum(one.whole for one in scores)
        print(
            f"| {layout} | {sure_jokers(scores)} | {named} | {len(missed) - dropped} | {dropped} | {whole} | {wrong} |"
        )


@app.command()
def teaching(decks: int = 6, rows_each: int = 20, seed: int = 0, out: Out = _OUT, weights: Weights = WEIGHTS) -> None:
    """Generated novelty decks, before and after each was shown once. The rows are on other tables."""
    scanner, before, after, retaken, seconds = Scanner(weights), [], [], 0, []
    for number in range(seed, seed + decks):
        deck, rng = novelty_deck(held_out_kit(), number), Random(number)
        scenes = [row_scene(deck, rng.sample(DECK, 1 + at % 6), LAYOUTS[at % 3], rng) for at in range(rows_each)]
        cases = [Case(f"{number} {one.layout}", one.image, [str(card) for card in one.cards], True) for one in scenes]
        scanner.samples, samples = (), list[Sample]()
        before += _measure(partial(read_with, scanner), f"untaught-{number}", cases, rows_each, out)
        seconds.append(0.0)
        for cards in (DECK[at : at + 13] for at in range(0, len(DECK), 13)):
            for _attempt in range(_MOST_ATTEMPTS):
                picture, start = lesson_picture(deck, cards, rng), time.perf_counter()
                with suppress(InputError):
                    samples += samples_of(cards_shown(scanner.scan_to_learn(picture)), cards)
                    seconds[-1] += time.perf_counter() - start
                    break
                retaken += 1
        scanner.samples = samples
        after += _measure(partial(read_with, scanner), f"taught-{number}", cases, rows_each, out)
    print(SUMMARY_HEAD, summary("Before", before), summary("After", after), sep="\n")
    print(f"{retaken} pictures had to be taken again; a deck's five took at most {max(seconds):.1f} s to learn")
    print(f"a read with a taught deck: median {statistics.median(one.ms for one in after):.0f} ms")


def _measure(read: Callable[[Pixels], Reading], name: str, cases: Iterable[Case], count: int, out: Path) -> list[Score]:
    sheet, scores = ContactSheet(), []
    for case in track(cases, name, count, console=Console(stderr=True), transient=True):
        start = time.perf_counter()
        reading = read(case.image)
        scores.append(score(case.name, case.truth, case.ordered, reading, (time.perf_counter() - start) * 1000))
        sheet.add(case.image, reading, scores[-1])
    out.mkdir(parents=True, exist_ok=True)
    sheet.save(out / f"{name}.jpg")
    (out / f"{name}.jsonl").write_text("".join(json.dumps(asdict(one)) + "\n" for one in scores), "utf-8")
    return scores


if __name__ == "__main__":
    app()
