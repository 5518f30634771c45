"""`python -m benchmarks.scan [STOCK]`: time and peak memory of reading pictures. Linux only."""

import json
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from random import Random
from typing import Annotated

import cv2
import typer

from daifugo import DECK
from datasets.cards.decks import design_deck
from datasets.cards.faces import print_face
from datasets.cards.kits import OWN_KIT
from datasets.scenes import layouts
from datasets.scenes.composing import camera_view, lay_cards
from datasets.scenes.distractions import speckle
from datasets.scenes.rows import random_row
from datasets.scenes.tables import table_top
from vision import Reader
from vision.arrays import Pixels

_PICTURES_EACH, _PHONE_PHOTOS, _PICTURES_COMPARED = 20, 8, 60


def _row(count: int, seed: int) -> Pixels:
    return random_row(OWN_KIT, seed, count).image


def _phone_photo(seed: int) -> Pixels:
    """Twelve megapixels of a speckled table, where every fleck may be a distant card."""
    rng = Random(seed)
    image = table_top(rng, 4032, 3024)
    speckle(image, rng)
    deck = design_deck(OWN_KIT, rng)
    faces, view = [print_face(deck, card) for card in rng.sample(DECK, 6)], camera_view((2016, 1512), 600)
    lay_cards(image, faces, layouts.row(rng, len(faces), 0.8), view, rng)
    return image


def _save(make: Callable[[int], Pixels], paths: list[str]) -> None:
    for seed, path in enumerate(paths):
        cv2.imwrite(path, make(seed))


def _time_the_command(name: str, paths: list[str]) -> None:
    command = [sys.executable, "-m", "companion_app", "scan", "--json", *paths]
    times = [json.loads(line)["ms"] for line in subprocess.check_output(command).splitlines()]
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024
    print(f"{name}: median {statistics.median(times):.0f} ms, slowest {max(times):.0f} ms; peak so far {peak:.0f} MB")


def _milliseconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return (time.perf_counter() - start) * 1000


def _compare(stock: Path) -> None:
    """Turn about, so that all meet the same machine. The stock model's picture is made ready beforehand."""
    network, reader = cv2.dnn.readNetFromONNX(str(stock)), Reader()
    rounds = []
    for seed in range(-1, _PICTURES_COMPARED):  # the first warms them up
        six, twenty = _row(6, seed), _row(20, seed)
        network.setInput(cv2.dnn.blobFromImage(six, 1 / 255, (640, 384)))
        reads = [_milliseconds(partial(reader.read, image)) for image in (six, twenty)]
        rounds.append([_milliseconds(network.forward), *reads])
    names = "a bare pass of the stock model", "a whole read of six cards", "a whole read of twenty cards"
    for name, times in zip(names, zip(*rounds[1:], strict=True), strict=True):
        print(f"{name}: median {statistics.median(times):.1f} ms, mean {statistics.mean(times):.1f} ms")


def measure(
    stock: Annotated[Path | None, typer.Argument(exists=True, help="From `python -m models.stock`.")] = None,
) -> None:
    print(f"OpenCV {cv2.__version__}, {cv2.getNumThreads()} threads")
    kinds = [(f"{count:2} cards", partial(_row, count), _PICTURES_EACH) for count in (1, 6, 20, 32)]
    # Drawn in a process that outlives the timing, so that its memory is not counted as the command's.
    with ProcessPoolExecutor(1) as artist, tempfile.TemporaryDirectory() as folder:
        for name, make, count in [*kinds, ("phone photos", partial(_phone_photo), _PHONE_PHOTOS)]:
            paths = [str(Path(folder, f"{seed}.jpg")) for seed in range(count)]
            artist.submit(_save, make, paths).result()
            _time_the_command(name, paths)
    if stock:
        _compare(stock)


if __name__ == "__main__":
    typer.run(measure)
