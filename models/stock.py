"""`python -m models.stock FILE`: exports a stock YOLO11n at 640×384, for `benchmarks.scan` to compare with."""

from pathlib import Path

import torch
import typer
from torch import nn
from ultralytics.nn.tasks import DetectionModel

from models.export import export

_SHAPE = 1, 3, 384, 640


def export_stock(path: Path) -> None:
    """Its weights are random, so nothing is downloaded. They do not change its time."""
    torch.manual_seed(0)
    network = DetectionModel("yolo11n.yaml", verbose=False)
    # Untrained, its activations would dwindle to subnormal numbers, which are slow. One batch sets their scale.
    for layer in network.modules():
        if isinstance(layer, nn.BatchNorm2d):
            layer.momentum = 1
    network.train()(torch.rand(_SHAPE))
    network.eval().fuse(verbose=False)
    network.model[-1].export, network.model[-1].format = True, "onnx"
    export(network, _SHAPE, ["boxes"], path)


if __name__ == "__main__":
    typer.run(export_stock)
