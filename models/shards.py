"""Training tiles cached on disk in shards, so that an interrupted run does not draw them again."""

import pickle
from collections.abc import Callable
from pathlib import Path
from random import Random

from datasets.corpus import bare_patches, training_photos
from datasets.kits import training_kit
from datasets.tiles import Tile, tiles

SHARD_SIZE = 1000


def save_whole(path: Path, content: bytes) -> None:
    """A killed process leaves the old file or the new one, never half of one."""
    partial = path.with_suffix(".partial")
    partial.write_bytes(content)
    partial.replace(path)


def _shard(run: Path, number: int) -> Path:
    return run / "tiles" / f"{number:04}.pickle"


def draw_shards(run: Path, count: int, corpus: Path | None, report: Callable[[int], None]) -> None:
    """Shard n is drawn from seed n."""
    missing = [number for number in range(count) if not _shard(run, number).exists()]
    if missing:
        (run / "tiles").mkdir(parents=True, exist_ok=True)
        photos = bare_patches(training_photos(corpus), Random(0)) if corpus else []
        for done, number in enumerate(missing, count - len(missing)):
            report(done)
            shard = list(tiles(training_kit(), number, SHARD_SIZE, photos))
            save_whole(_shard(run, number), pickle.dumps(shard))
    report(count)


def load_shards(run: Path, count: int) -> list[Tile]:
    return [tile for number in range(count) for tile in pickle.loads(_shard(run, number).read_bytes())]
