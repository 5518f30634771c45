"""Writes trained networks as the ONNX files that `vision` runs."""

import io
import warnings
from pathlib import Path

import onnx
import onnxslim
import torch
from torch import nn

from models.shards import save_whole
from vision.crops import CROP_HEIGHT, CROP_WIDTH
from vision.outputs import CLASSIFIER_BATCH


def export_detector(network: nn.Module, folder: Path) -> None:
    # It is convolutions throughout, so one file serves every level of the pyramid.
    any_size = {name: {2: f"{name}_height", 3: f"{name}_width"} for name in ("pixels", "indices", "faces")}
    _export(network, (1, 3, 384, 640), ["indices", "faces"], any_size, folder / "detector.onnx")


def export_classifier(network: nn.Module, folder: Path) -> None:
    _export(network, (CLASSIFIER_BATCH, 3, CROP_HEIGHT, CROP_WIDTH), ["names"], {}, folder / "classifier.onnx")


def _export(
    network: nn.Module, shape: tuple[int, ...], outputs: list[str], free_axes: dict[str, dict[int, str]], path: Path
) -> None:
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
            dynamic_axes=free_axes,
            opset_version=12,
            dynamo=False,
        )
    path.parent.mkdir(parents=True, exist_ok=True)
    save_whole(path, onnxslim.slim(onnx.load_from_string(content.getvalue())).SerializeToString())
