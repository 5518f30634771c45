"""The stages of a training run. Each picks up where it stopped, and does nothing once done."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from random import Random

import torch
from rich.progress import Progress
from torch import Tensor, nn

from datasets.tiles import Tile
from models import classifier_batches
from models.classifier import crop_loss, make_classifier
from models.detector import Detector, map_loss
from models.detector_batches import detector_batch
from models.fitting import Losses, fit
from models.shards import cached_tiles


@dataclass(frozen=True)
class Run:
    folder: Path
    corpus: Path | None
    scale: float  # of the full run's tiles and steps
    compiled: bool
    progress: Progress

    def scaled(self, full: int) -> int:
        return max(1, round(full * self.scale))

    def bar(self, name: str, total: int) -> Callable[..., None]:
        task = self.progress.add_task(name, total=total, note="")
        return lambda done, note="": self.progress.update(task, completed=done, note=note)

    def _shards(self, kind: str, count: int) -> list[Tile]:
        return cached_tiles(self.folder, kind, self.scaled(count), self.corpus, self.bar(kind, self.scaled(count)))

    @cached_property
    def plain_tiles(self) -> list[Tile]:
        return self._shards("tiles", 64)

    @cached_property
    def all_tiles(self) -> list[Tile]:
        return self.plain_tiles + self._shards("hard-tiles", 32)

    def tiles(self, share_done: float) -> list[Tile]:
        """Hard tiles join halfway, once the networks can read plain ones."""
        return self.all_tiles if share_done > 0.5 else self.plain_tiles

    def fit(self, name: str, network: nn.Module, losses: Losses, steps: int, rate: float) -> None:
        if self.compiled:
            network.compile()
        steps = self.scaled(steps)
        fit(network, losses, steps, rate, self.folder / f"{name}.pt", self.bar(name, steps))


def _beside(network: nn.Module, tensors: Sequence[Tensor]) -> list[Tensor]:
    return [tensor.to(next(network.parameters()).device) for tensor in tensors]


def train_detector(run: Run) -> None:
    def losses(network: nn.Module, rng: Random, share_done: float) -> list[Tensor]:
        pictures, *wanted = _beside(network, detector_batch(run.tiles(share_done), rng))
        indices, faces = network(pictures)
        return [*map_loss(indices, *wanted[:2]), *(0.4 * loss for loss in map_loss(faces, *wanted[2:]))]

    torch.manual_seed(0)
    run.fit("detector", Detector(), losses, steps=18_000, rate=3e-3)


def train_classifier(run: Run) -> None:
    def losses(network: nn.Module, rng: Random, share_done: float) -> Sequence[Tensor]:
        crops = classifier_batches.tile_crops(run.tiles(share_done), rng, classifier_batches.BATCH)
        pixels, *wanted = _beside(network, classifier_batches.stack(crops))
        return crop_loss(network(pixels), *wanted)

    torch.manual_seed(0)
    run.fit("classifier", make_classifier(), losses, steps=13_000, rate=2.5e-3)
