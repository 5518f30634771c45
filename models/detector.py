"""The detector: a small Ultralytics YOLO pose model that finds indices and faces of any card."""

from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional
from ultralytics.nn.tasks import PoseModel

from vision.nets.outputs import UNITS


def _blueprint() -> dict[str, Any]:
    return {
        "nc": 1,
        "kpt_shape": [len(UNITS), 2],
        "reg_max": 1,
        "activation": "nn.ReLU()",
        "backbone": [
            [-1, 1, "Conv", [16, 3, 2]],
            [-1, 1, "Conv", [32, 3, 2]],
            [-1, 1, "Conv", [32, 3, 1]],
            [-1, 1, "Conv", [64, 3, 2]],
            [-1, 1, "C2f", [64, True]],  # 4: stride 8
            [-1, 1, "Conv", [64, 3, 2]],
            [-1, 2, "C2f", [64, True]],  # 6: stride 16
            [-1, 1, "Conv", [96, 3, 2]],
            [-1, 2, "C2f", [96, True]],
        ],
        "head": [
            [-1, 1, "nn.Upsample", [None, 2, "nearest"]],
            [[-1, 6], 1, "Concat", [1]],
            [-1, 1, "C2f", [64]],  # 11
            [-1, 1, "Conv", [64, 3, 1]],  # 12: faces
            [11, 1, "nn.Upsample", [None, 2, "nearest"]],
            [[-1, 4], 1, "Concat", [1]],
            [-1, 1, "Conv", [48, 1, 1]],
            [-1, 1, "Conv", [48, 3, 1]],
            [-1, 1, "Conv", [48, 3, 1]],  # 17: indices
            [[17, 12], 1, "Pose", ["nc", "kpt_shape"]],
        ],
    }


class Detector(nn.Module):
    """Gives the raw maps that `vision.nets.outputs` describes, for a picture of any size."""

    def __init__(self) -> None:
        super().__init__()
        self.yolo = PoseModel(_blueprint(), ch=3, nc=1, verbose=False)
        # The stock head spends a third of its time on upright boxes, which say little about a
        # turned card. One shared trunk with 1×1 outputs is cheaper, and the boxes go unused.
        head: Any = self.yolo.model[-1]
        head.cv2, head.cv3, head.cv4 = (
            nn.ModuleList(nn.Conv2d(channels, outputs, 1) for channels in (48, 64))
            for outputs in (4, 1, 2 * len(UNITS))
        )
        for scores in head.cv3:
            nn.init.constant_(scores.bias, -4)
        self.cards = nn.Sequential(nn.Conv2d(64, 32, 3, padding=1), nn.ReLU(), nn.Conv2d(32, 2, 1))

    def forward(self, pictures: Tensor) -> tuple[Tensor, ...]:
        head: Any = self.yolo.model[-1]
        found = self.yolo.predict(pictures)
        features = (found if self.training else found[1])["feats"]
        indices, faces = (
            torch.cat([scores(level), vectors(level)], 1)
            for level, scores, vectors in zip(features, head.cv3, head.cv4, strict=True)
        )
        return indices, faces, self.cards(features[1])


def map_loss(found: Tensor, wanted: Tensor, weights: Tensor) -> tuple[Tensor, Tensor]:
    """The score loss and the geometry loss of one map. See `models.detector_batches`."""
    logits, present = found[:, 0], wanted[:, 0]
    entropy = functional.binary_cross_entropy_with_logits(logits, present, reduction="none")
    focus = (logits.sigmoid() - present).abs() + 0.1
    count = present.sum() + 8
    misses = (found[:, 1:] - wanted[:, 1:]).abs() * weights[:, 1:].repeat_interleave(2, dim=1)
    return (entropy * focus * weights[:, 0]).sum() / count, misses.sum() / count


def cards_loss(found: Tensor, wanted: Tensor) -> Tensor:
    """`wanted` holds whether a cell is on a card, that card's size, and whether the cell counts."""
    present, size, counts = wanted.unbind(1)
    entropy = functional.binary_cross_entropy_with_logits(found[:, 0], present, reduction="none")
    return (entropy * counts + (found[:, 1] - size).abs() * present * 0.5).mean()
