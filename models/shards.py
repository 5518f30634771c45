"""Training tiles cached on disk in shards, so that an interrupted run does not draw them again."""

import os
import pickle
from collections.abc import Callable
from pathlib import Path
from random import Random

from datasets.cards.kits import training_kit
from datasets.corpus import bare_patches, training_photos
from datasets.scenes.tiles import Tile, far_tiles, hard_tiles, tiles

SHARD_SIZE = 1000
_MAKERS = {"tiles": tiles, "hard-tiles": hard_tiles, "far-tiles": far_tiles}


def save_whole(path: Path, content: bytes) -> None:
    """A killed process leaves the old file or the new one, never half of one."""
    partial = path.with_suffix(f".partial{os.getpid()}")
    partial.write_bytes(content)
    partial.replace(path)


def cached_tiles(run: Path, kind: str, count: int, corpus: Path | None, report: Callable[[int], None]) -> list[Tile]:
    """`count` shards of one kind of tile. Shard n is drawn from seed n."""
    shards = [run / kind / f"{number:04}.pickle" for number in range(count)]
    missing = [number for number, shard in enumerate(shards) if not shard.exists()]
    if missing:
        (run / kind).mkdir(parents=True, exist_ok=True)
        photos = bare_patches(training_photos(corpus), Random(0)) if corpus else []
        # In any order, so that two runs side by side share the work.
        for number in Random().sample(missing, len(missing)):
            report(sum(shard.exists() for shard in shards))
            if not shards[number].exists():
                drawn = list(_MAKERS[kind](training_kit(), number, SHARD_SIZE, photos))
                save_whole(shards[number], pickle.dumps(drawn))
    report(count)
    return [tile for shard in shards for tile in pickle.loads(shard.read_bytes())]
