"""`python -m benchmarks.scan [STOCK]`: time and peak memory of reading 1280×720 pictures. Linux only."""

import json
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Annotated

import cv2
import typer

from datasets.cards.kits import OWN_KIT
from datasets.scenes.rows import random_row
from vision import Reader

_PICTURES_EACH, _PICTURES_COMPARED = 20, 60


def _time_the_command(count: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        paths = [str(Path(folder, f"{seed}.jpg")) for seed in range(_PICTURES_EACH)]
        for seed, path in enumerate(paths):
            cv2.imwrite(path, random_row(OWN_KIT, seed, count).image)
        command = [sys.executable, "-m", "companion_app", "scan", "--json", *paths]
        lines = subprocess.run(command, capture_output=True, check=True).stdout.splitlines()
    times = [json.loads(line)["ms"] for line in lines]
    print(f"{count:2} cards: median {statistics.median(times):.0f} ms, slowest {max(times):.0f} ms")


def _milliseconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return (time.perf_counter() - start) * 1000


def _compare(stock: Path) -> None:
    """Turn about, so that both meet the same machine. The stock model's picture is made ready beforehand."""
    network, reader, ours, theirs = cv2.dnn.readNetFromONNX(str(stock)), Reader(), [], []
    for seed in range(-1, _PICTURES_COMPARED):  # the first warms both up
        image = random_row(OWN_KIT, seed, 6).image
        network.setInput(cv2.dnn.blobFromImage(image, 1 / 255, (640, 384)))
        theirs.append(_milliseconds(network.forward))
        ours.append(_milliseconds(partial(reader.read, image)))
    for name, times in (("a whole read of six cards", ours[1:]), ("a bare pass of the stock model", theirs[1:])):
        print(f"{name}: median {statistics.median(times):.1f} ms, mean {statistics.mean(times):.1f} ms")


def measure(
    stock: Annotated[Path | None, typer.Argument(exists=True, help="From `python -m models.stock`.")] = None,
) -> None:
    print(f"OpenCV {cv2.__version__}, {cv2.getNumThreads()} threads")
    for count in (1, 6, 20, 32):
        _time_the_command(count)
    print(f"peak memory: {resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024:.0f} MB")
    if stock:
        _compare(stock)


if __name__ == "__main__":
    typer.run(measure)
