"""The stages of a training run. Each picks up where it stopped, and does nothing once done."""

import pickle
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from random import Random

import torch
from torch import Tensor, nn

from datasets.corpus import training_photos
from datasets.scenes.tiles import Tile
from models.classifier import crop_loss, make_classifier
from models.classifier_batches import BATCH, stack, tile_crops, varied
from models.detector import Detector, cards_loss, map_loss
from models.detector_batches import detector_batch
from models.export import export_classifier, export_detector
from models.fitting import Losses, fit, restore, save_small
from models.mining import Window, mine, window_crop
from models.shards import draw_shard, load_tiles, save_whole

_SHARDS = {"tiles": 52, "hard-tiles": 30, "fan-tiles": 10, "far-tiles": 10}
# The two networks' steps in each round are set so that they finish together.
_STEPS = {"first-detector": 5500, "first-classifier": 7000, "detector": 10_000, "classifier": 13_000}
_MINED_TILES, _MINED_IN_A_BATCH = 6000, 8  # the latter from each of the four pools
_REPORT_EVERY = 500  # steps


@dataclass(frozen=True)
class Run:
    """What one training run was asked to do."""

    folder: Path
    corpus: Path | None
    scale: float  # of the full run's tiles and steps
    bfloat16: bool = False
    start: Path | None = None  # holds checkpoints that take the place of the first round

    def scaled(self, full: int) -> int:
        return max(1, round(full * self.scale))

    def tiles(self, *kinds: str) -> list[Tile]:
        return [tile for kind in kinds for tile in load_tiles(self.folder, kind, self.scaled(_SHARDS[kind]))]

    def first(self, name: str, network: nn.Module) -> nn.Module:
        """The network as the first round left it."""
        return restore(network, self.start / f"{name}.pt" if self.start else self.folder / f"first-{name}.pt")

    def mined(self, half: int) -> Path:
        return self.folder / f"mined-{half}.pickle"

    def fit(self, name: str, network: nn.Module, losses: Losses, rate: float) -> None:
        steps = self.scaled(_STEPS[name])

        def report(step: int, note: str) -> None:
            if step % _REPORT_EVERY == 0 or step == steps:
                _say(f"{name} {step}/{steps} {note}")

        fit(network, losses, steps, rate, self.folder / f"{name}.pt", report, self.bfloat16)


def jobs_of(run: Run) -> Iterator[list[Callable[[], None]]]:
    """Stage by stage, the jobs that can be done side by side."""
    yield [partial(_draw, run, kind, number) for kind, count in _SHARDS.items() for number in range(run.scaled(count))]
    if not run.start:
        yield [partial(_train_detector, run, first=True), partial(_train_classifier, run, first=True)]
    yield [partial(_mine, run, half) for half in range(2)]
    yield [partial(_train_detector, run, first=False), partial(_train_classifier, run, first=False)]


def export_networks(run: Run, weights: Path) -> None:
    """Writes the ONNX files, and the checkpoints that a later run can start from."""
    detector = restore(Detector(), run.folder / "detector.pt")
    classifier = restore(make_classifier(), run.folder / "classifier.pt")
    save_small(detector, run.folder / "checkpoints" / "detector.pt")
    save_small(classifier, run.folder / "checkpoints" / "classifier.pt")
    export_detector(detector, weights)
    export_classifier(classifier, weights)


def _say(news: str) -> None:
    print(time.strftime("%H:%M"), news, flush=True)


def _draw(run: Run, kind: str, number: int) -> None:
    draw_shard(run.folder, kind, number, run.corpus)
    _say(f"{kind} {number + 1}/{run.scaled(_SHARDS[kind])}")


def _near_tiles(run: Run, first: bool) -> list[Tile]:
    """Hard tiles and fans join in the second round, once the networks can read plain ones."""
    return run.tiles("tiles") if first else run.tiles("tiles", "hard-tiles", "fan-tiles")


def _beside(network: nn.Module, tensors: Sequence[Tensor]) -> list[Tensor]:
    return [tensor.to(next(network.parameters()).device) for tensor in tensors]


def _train_detector(run: Run, first: bool) -> None:
    near, far = _near_tiles(run, first), run.tiles("far-tiles")

    def losses(network: nn.Module, rng: Random) -> list[Tensor]:
        pictures, *wanted = _beside(network, detector_batch(rng.sample(near, 13) + rng.sample(far, 3), rng))
        indices, faces, cards = (found.float() for found in network(pictures))
        face_losses = (0.5 * loss for loss in map_loss(faces, *wanted[2:4]))
        return [*map_loss(indices, *wanted[:2]), *face_losses, cards_loss(cards, wanted[4])]

    torch.manual_seed(0)
    if first:
        run.fit("first-detector", Detector(), losses, rate=3e-3)
    else:
        run.fit("detector", run.first("detector", Detector()), losses, rate=1.3e-3)


def _train_classifier(run: Run, first: bool) -> None:
    """The classifier is only ever shown what the detector finds, so its second round adds that."""
    tiles = _near_tiles(run, first)
    halves: list[list[list[Window]]] = [] if first else [pickle.loads(run.mined(n).read_bytes()) for n in range(2)]
    pools = [one + other for one, other in zip(*halves, strict=True) if one + other]

    def losses(network: nn.Module, rng: Random) -> Sequence[Tensor]:
        crops = [window_crop(window, rng) for pool in pools for window in rng.choices(pool, k=_MINED_IN_A_BATCH)]
        pixels, *wanted = _beside(network, stack(varied(crops + tile_crops(tiles, rng, BATCH - len(crops)), rng)))
        return crop_loss(network(pixels).float(), *wanted)

    torch.manual_seed(0)
    if first:
        run.fit("first-classifier", make_classifier(), losses, rate=2.5e-3)
    else:
        run.fit("classifier", run.first("classifier", make_classifier()), losses, rate=1.3e-3)


def _mine(run: Run, half: int) -> None:
    """What the first round's detector wrongly finds in tiles, and all that it finds in real photos."""
    if run.mined(half).exists():
        return
    _say(f"mining {half + 1}/2")
    weights = run.folder / f"first-{half}"
    export_detector(run.first("detector", Detector()), weights)
    export_classifier(run.first("classifier", make_classifier()), weights)
    tiles = Random(0).sample(_near_tiles(run, first=False), run.scaled(_MINED_TILES))
    photos = training_photos(run.corpus) if run.corpus else []
    save_whole(run.mined(half), pickle.dumps(mine(weights, tiles[half::2], photos[half::2])))
