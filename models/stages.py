"""The stages of a training run. Each picks up where it stopped, and does nothing once done."""

import pickle
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from random import Random

import torch
from rich.progress import Progress
from torch import Tensor, nn

from datasets.corpus import training_photos
from datasets.scenes.tiles import Tile
from models.classifier import crop_loss, make_classifier
from models.classifier_batches import BATCH, Crop, stack, tile_crops
from models.detector import Detector, cards_loss, map_loss
from models.detector_batches import detector_batch
from models.export import export_classifier, export_detector
from models.fitting import Losses, fit, restore, save_small
from models.mining import Window, mine, window_crop
from models.shards import cached_tiles, save_whole


@dataclass(frozen=True)
class Run:
    folder: Path
    corpus: Path | None
    scale: float  # of the full run's tiles and steps
    compiled: bool
    progress: Progress
    bfloat16: bool = False
    start: Path | None = None  # holds checkpoints to begin from

    def scaled(self, full: int) -> int:
        return max(1, round(full * self.scale))

    def bar(self, name: str, total: int) -> Callable[..., None]:
        task = self.progress.add_task(name, total=total, note="")
        return lambda done, note="": self.progress.update(task, completed=done, note=note)

    def _shards(self, kind: str, count: int) -> list[Tile]:
        return cached_tiles(self.folder, kind, self.scaled(count), self.corpus, self.bar(kind, self.scaled(count)))

    @cached_property
    def plain_tiles(self) -> list[Tile]:
        return self._shards("tiles", 128)

    @cached_property
    def all_tiles(self) -> list[Tile]:
        return self.plain_tiles + self._shards("hard-tiles", 64)

    def tiles(self, share_done: float) -> list[Tile]:
        """Hard tiles join halfway, once the networks can read plain ones."""
        return self.all_tiles if self.start or share_done > 0.5 else self.plain_tiles

    @cached_property
    def far_tiles(self) -> list[Tile]:
        return self._shards("far-tiles", 28)

    def first_classifier(self) -> nn.Module:
        """What tuning begins from."""
        return restore(make_classifier(), (self.start or self.folder) / "classifier.pt")

    def first_detector(self) -> nn.Module:
        """What mining uses. With `start` it need not wait for this run's detector."""
        return restore(Detector(), (self.start or self.folder) / "detector.pt")

    def fit(self, name: str, network: nn.Module, losses: Losses, steps: int, rate: float) -> None:
        if self.compiled:
            network.compile()
        steps = self.scaled(steps)
        fit(network, losses, steps, rate, self.folder / f"{name}.pt", self.bar(name, steps), self.bfloat16)


def _beside(network: nn.Module, tensors: Sequence[Tensor]) -> list[Tensor]:
    return [tensor.to(next(network.parameters()).device) for tensor in tensors]


def train_detector(run: Run) -> None:
    def losses(network: nn.Module, rng: Random, share_done: float) -> list[Tensor]:
        batch = rng.sample(run.tiles(share_done), 13) + rng.sample(run.far_tiles, 3)
        pictures, *wanted = _beside(network, detector_batch(batch, rng))
        indices, faces, cards = (found.float() for found in network(pictures))
        face_losses = (0.5 * loss for loss in map_loss(faces, *wanted[2:4]))
        return [*map_loss(indices, *wanted[:2]), *face_losses, cards_loss(cards, wanted[4])]

    torch.manual_seed(0)
    network, rate = (run.first_detector(), 1.3e-3) if run.start else (Detector(), 3e-3)
    run.fit("detector", network, losses, steps=24_000, rate=rate)


def _crop_losses(network: nn.Module, crops: Sequence[Crop]) -> Sequence[Tensor]:
    pixels, *wanted = _beside(network, stack(crops))
    return crop_loss(network(pixels).float(), *wanted)


def train_classifier(run: Run) -> None:
    def losses(network: nn.Module, rng: Random, share_done: float) -> Sequence[Tensor]:
        return _crop_losses(network, tile_crops(run.tiles(share_done), rng, BATCH))

    torch.manual_seed(0)
    run.fit("classifier", make_classifier(), losses, steps=20_000, rate=2.5e-3)


def _mined(run: Run) -> list[list[Window]]:
    """What the trained detector wrongly finds in tiles, and all that it finds in real photos."""
    cache = run.folder / "mined.pickle"
    if not cache.exists():
        untuned = run.folder / "untuned"
        export_detector(run.first_detector(), untuned)
        export_classifier(run.first_classifier(), untuned)
        tiles = Random(0).sample(run.all_tiles, run.scaled(14_000))
        photos = training_photos(run.corpus) if run.corpus else []
        found = mine(untuned, tiles, photos, run.bar("mining", len(tiles) + len(photos)))
        save_whole(cache, pickle.dumps(found))
    pools: list[list[Window]] = pickle.loads(cache.read_bytes())
    return pools


def tune_classifier(run: Run) -> None:
    """The classifier is only ever shown what the detector finds, so it finishes on that."""
    pools = [pool for pool in _mined(run) if pool]

    def losses(network: nn.Module, rng: Random, _share_done: float) -> Sequence[Tensor]:
        crops = [window_crop(window, rng) for pool in pools for window in rng.choices(pool, k=12)]
        return _crop_losses(network, crops + tile_crops(run.all_tiles, rng, BATCH - len(crops)))

    run.fit("tuning", run.first_classifier(), losses, steps=24_000 if run.start else 8000, rate=1.1e-3)


def export_networks(run: Run, folder: Path) -> None:
    export_detector(restore(Detector(), run.folder / "detector.pt"), folder)
    export_classifier(restore(make_classifier(), run.folder / "tuning.pt"), folder)


def keep_checkpoints(run: Run, folder: Path) -> None:
    save_small(restore(Detector(), run.folder / "detector.pt"), folder / "detector.pt")
    save_small(restore(make_classifier(), run.folder / "tuning.pt"), folder / "classifier.pt")
