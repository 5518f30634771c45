"""Training tiles cached on disk in shards, so that an interrupted run does not draw them again."""

import gc
import os
import pickle
from functools import cache
from pathlib import Path
from random import Random

from datasets.cards.kits import training_kit
from datasets.corpus import bare_patches, training_photos
from datasets.scenes.tiles import Tile, fan_tiles, far_tiles, hard_tiles, tiles
from vision.arrays import Pixels

SHARD_SIZE = 1000
_MAKERS = {"tiles": tiles, "hard-tiles": hard_tiles, "fan-tiles": fan_tiles, "far-tiles": far_tiles}


def save_whole(path: Path, content: bytes) -> None:
    """A killed process leaves the old file or the new one, never half of one."""
    partial = path.with_suffix(f".partial{os.getpid()}")
    partial.write_bytes(content)
    partial.replace(path)


def _path(run: Path, kind: str, number: int) -> Path:
    return run / kind / f"{number:04}.pickle"


@cache
def _table_tops(corpus: Path | None) -> list[Pixels]:
    return bare_patches(training_photos(corpus), Random(0)) if corpus else []


def draw_shard(run: Path, kind: str, number: int, corpus: Path | None) -> None:
    """Shard n is drawn from seed n."""
    if not (path := _path(run, kind, number)).exists():
        drawn = list(_MAKERS[kind](training_kit(), number, SHARD_SIZE, _table_tops(corpus)))
        path.parent.mkdir(parents=True, exist_ok=True)
        save_whole(path, pickle.dumps(drawn))


@cache
def load_tiles(run: Path, kind: str, count: int) -> list[Tile]:
    # The collector would otherwise walk millions of labels, again and again.
    gc.disable()
    loaded = [tile for number in range(count) for tile in pickle.loads(_path(run, kind, number).read_bytes())]
    gc.freeze()
    gc.enable()
    return loaded
