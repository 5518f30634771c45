"""Watches a video as the app does. What it saw can be kept, so that the later stages are measured again in seconds."""

import json
import time
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from vision.capture.sources import Frame, open_source
from vision.read.scanning import Scanner
from vision.track.observations import Observation
from vision.track.observer import Observer


@dataclass(frozen=True)
class Timed:
    """An observation, and the processor's seconds for decoding and observing its frame."""

    seen: Observation
    cost: float


@cache
def _scanner() -> Scanner:
    return Scanner()


def watch(video: Path) -> Iterator[Timed]:
    observer, started = Observer(_scanner().scan), time.process_time()
    for frame in open_source(str(video)).frames():
        if not isinstance(frame, Frame):
            raise frame
        yield Timed(observer.observe(frame), time.process_time() - started)
        started = time.process_time()


def recorded(video: Path, recording: Path, again: bool) -> list[Timed]:
    """Watches it only if there is no `recording` yet, or if asked to `again`."""
    if again or not recording.exists():
        lines = [json.dumps(one.seen.to_json() | {"cost": one.cost}) for one in watch(video)]
        recording.write_text("\n".join(lines), "utf-8")
    rows = map(json.loads, recording.read_text("utf-8").splitlines())
    return [Timed(Observation.from_json(row), row["cost"]) for row in rows]
