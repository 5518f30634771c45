"""`python -m benchmarks.scan`: time and peak memory of `daifugo scan` on 1280×720 pictures. Linux only."""

import json
import resource
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

import cv2

from datasets.kits import OWN_KIT
from datasets.rows import random_row

_PICTURES_EACH = 20


def measure() -> None:
    print(f"OpenCV {cv2.__version__}, {cv2.getNumThreads()} threads")
    for count in (1, 6, 20, 32):
        with tempfile.TemporaryDirectory() as folder:
            paths = [str(Path(folder, f"{seed}.jpg")) for seed in range(_PICTURES_EACH)]
            for seed, path in enumerate(paths):
                cv2.imwrite(path, random_row(OWN_KIT, seed, count).image)
            command = [sys.executable, "-m", "companion_app", "scan", "--json", *paths]
            lines = subprocess.run(command, capture_output=True, check=True).stdout.splitlines()
        times = [json.loads(line)["ms"] for line in lines]
        print(f"{count:2} cards: median {statistics.median(times):.0f} ms, slowest {max(times):.0f} ms")
    print(f"peak memory: {resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024:.0f} MB")


if __name__ == "__main__":
    measure()
