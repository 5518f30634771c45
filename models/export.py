"""Writes trained networks as the ONNX files that `vision` runs."""

import io
import warnings
from pathlib import Path

import onnx
import onnxslim
import torch
from torch import nn

from models.shards import save_whole
from vision.nets.crops import CROP_HEIGHT, CROP_WIDTH


def export_detector(network: nn.Module, folder: Path) -> None:
    for block in network.modules():
        if hasattr(block, "forward_split"):
            block.forward = block.forward_split  # OpenCV 4.12 cannot follow the other's slices
    export(network, (1, 3, 384, 640), ["indices", "faces", "cards"], folder / "detector.onnx")


def export_classifier(network: nn.Module, folder: Path) -> None:
    export(network, (16, 3, CROP_HEIGHT, CROP_WIDTH), ["names"], folder / "classifier.onnx")


def export(network: nn.Module, shape: tuple[int, ...], outputs: list[str], path: Path) -> None:
    """OpenCV 4.12 refuses free axes, yet runs the detector at any size and the classifier on any batch."""
    content = io.BytesIO()
    with warnings.catch_warnings():
        # The older exporter is the one that writes opset 12, which OpenCV 4.12 needs.
        warnings.simplefilter("ignore")
        torch.onnx.export(
            network.eval(),
            (torch.zeros(shape),),
            content,
            input_names=["pixels"],
            output_names=outputs,
            opset_version=12,
            dynamo=False,
        )
    path.parent.mkdir(parents=True, exist_ok=True)
    save_whole(path, onnxslim.slim(onnx.load_from_string(content.getvalue())).SerializeToString())
