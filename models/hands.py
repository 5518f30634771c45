"""`python -m models.hands CORPUS`: trains and exports the network that finds hands and arms."""

import math
import pickle
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from random import Random
from typing import Annotated

import cv2
import numpy as np
import torch
import typer
from rich.progress import Progress, TextColumn, track
from torch import Tensor, nn
from torch.nn import functional

from datasets.cards.ink import resize
from datasets.cards.kits import training_kit
from datasets.corpus import training_photos
from datasets.scenes.arm_tiles import ArmTile, arm_tiles
from datasets.scenes.hands import load_hands
from datasets.scenes.optics import decode
from models.classifier import layer
from models.export import export
from models.fitting import fit, restore, save_small
from models.shards import SHARD_SIZE, save_whole
from vision.arrays import Floats
from vision.nets.hands import HAND_STRIDE, normalised
from vision.nets.networks import WEIGHTS

_BATCH, _RATE = 16, 0.004


class HandNetwork(nn.Module):
    """A small U-Net. Each cell gives a logit for "arm", and the way to the shoulder as a vector."""

    def __init__(self) -> None:
        super().__init__()
        self.down = nn.ModuleList(
            [
                nn.Sequential(layer(3, 16, 2), layer(16, 32, 2)),
                nn.Sequential(layer(32, 48, 2), layer(48, 48)),
                nn.Sequential(layer(48, 64, 2), layer(64, 64)),
                nn.Sequential(layer(64, 64, 2), layer(64, 64), layer(64, 64)),
            ]
        )
        self.up = nn.ModuleList(
            [
                nn.Sequential(layer(128, 64, kernel=1), layer(64, 64)),
                nn.Sequential(layer(112, 48, kernel=1), layer(48, 32)),
                nn.Sequential(layer(64, 16, kernel=1), layer(16, 16), nn.Conv2d(16, 3, 1)),
            ]
        )

    def forward(self, pixels: Tensor) -> Tensor:
        levels = []
        for block in self.down:
            levels.append(pixels := block(pixels))
        for block, skipped in zip(self.up, levels[-2::-1], strict=True):
            pixels = block(torch.cat([functional.interpolate(pixels, scale_factor=2), skipped], 1))
        return pixels


def _example(tile: ArmTile, rng: Random) -> tuple[Floats, Floats]:
    """Mirrored any way, and in another light."""
    image, labels = decode(tile.jpeg), decode(tile.labels)
    angles = labels[HAND_STRIDE // 2 :: HAND_STRIDE, HAND_STRIDE // 2 :: HAND_STRIDE, 1] * (math.tau / 256)
    arm, x, y = resize(labels[..., 0].copy(), *angles.shape) / 255, np.cos(angles), np.sin(angles)
    if rng.random() < 0.5:
        image, arm, x, y = cv2.flip(image, 1), arm[:, ::-1], -x[:, ::-1], y[:, ::-1]
    if rng.random() < 0.5:
        image, arm, x, y = cv2.flip(image, 0), arm[::-1], x[::-1], -y[::-1]
    if rng.random() < 0.5:
        image, arm, x, y = cv2.transpose(image), arm.T, y.T, x.T
    saturation = rng.uniform(0.6, 1.3)
    mixing = (np.eye(3) * saturation + (1 - saturation) / 3) * [[rng.gauss(1, 0.07)] for _ in range(3)]
    return normalised(cv2.transform(image, mixing * rng.uniform(0.75, 1.25))), np.array([arm, x, y], np.float32)


def _losses(tiles: Sequence[ArmTile], network: nn.Module, rng: Random) -> Sequence[Tensor]:
    pixels, wanted = zip(*(_example(tile, rng) for tile in rng.choices(tiles, k=_BATCH)), strict=True)
    device = next(network.parameters()).device
    target = torch.from_numpy(np.stack(wanted)).to(device)
    found = network(torch.from_numpy(np.stack(pixels)).to(device, memory_format=torch.channels_last)).float()
    arm, chances = target[:, 0], found[:, 0].sigmoid()
    # Overlap is scored tile by tile, so that a fingertip counts as much as a whole arm.
    overlap = (2 * (chances * arm).sum((1, 2)) + 4) / ((chances + arm).sum((1, 2)) + 4)
    inside = arm > 0.7
    astray = ((found[:, 1:] - target[:, 1:]).abs().sum(1) * inside).sum() / (inside.sum() + 1)
    return 3 * functional.binary_cross_entropy_with_logits(found[:, 0], arm), 1 - overlap.mean(), astray * 0.5


def _cached_tiles(corpus: Path, folder: Path, shards: int) -> list[ArmTile]:
    paths = [folder / f"{number:04}.pickle" for number in range(shards)]
    if missing := [number for number, path in enumerate(paths) if not path.exists()]:
        folder.mkdir(parents=True, exist_ok=True)
        hands = load_hands(corpus / "hands" / "train")
        photos = (photo.load() for photo in training_photos(corpus))
        small = [resize(one, 400 * one.shape[1] / len(one), 400) for one in photos]
        for number in track(missing, "tiles"):
            save_whole(paths[number], pickle.dumps(list(arm_tiles(training_kit(), hands, small, number, SHARD_SIZE))))
    return [tile for path in paths for tile in pickle.loads(path.read_bytes())]


def train(
    corpus: Annotated[Path, typer.Argument(help="Holds hands/train and photos/train.")],
    run: Annotated[Path, typer.Option(help="Folder for tiles and checkpoints.")] = Path("runs/hands"),
    weights: Annotated[Path, typer.Option(help="Where hands.onnx goes.", show_default="vision/weights")] = WEIGHTS,
    shards: Annotated[int, typer.Option(min=1, help="Thousands of tiles.")] = 50,
    steps: Annotated[int, typer.Option(min=1)] = 40_000,
    bfloat16: Annotated[bool, typer.Option("--bfloat16", help="Faster on a processor that has it built in.")] = False,
    start: Annotated[Path | None, typer.Option(exists=True, help="Begin from this checkpoint, not afresh.")] = None,
) -> None:
    """Train the hand network. Stop it at any time: the same command goes on from where it was."""
    cv2.setNumThreads(torch.get_num_threads())
    tiles, network = _cached_tiles(corpus, run / "tiles", shards), HandNetwork()
    if start:
        restore(network, start)
    with Progress(*Progress.get_default_columns(), TextColumn("{task.fields[note]}"), refresh_per_second=1) as bars:
        bar = bars.add_task("hands", total=steps, note="")

        def report(step: int, note: str) -> None:
            bars.update(bar, completed=step, note=note)

        fit(network, partial(_losses, tiles), steps, _RATE, run / "hands.pt", report, bfloat16)
    save_small(network, run / "checkpoints" / "hands.pt")
    export(network, (1, 3, 160, 256), ["arms"], weights / "hands.onnx")


if __name__ == "__main__":
    typer.run(train)
