"""The classifier: names an upright crop, and says how the crop should have been cut."""

from torch import Tensor, nn
from torch.nn import functional

from vision.nets.crops import CROP_HEIGHT, CROP_WIDTH
from vision.nets.outputs import CORRECTIONS, KIND_LOGITS, NOTHING, SUIT_LOGITS

NO_SUIT = -100  # cross_entropy skips this label


def layer(inputs: int, outputs: int, stride: int = 1, kernel: int = 3) -> nn.Module:
    convolution = nn.Conv2d(inputs, outputs, kernel, stride, kernel // 2, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


def make_classifier() -> nn.Module:
    return nn.Sequential(
        layer(3, 32, stride=2),
        layer(32, 64, stride=2),
        layer(64, 64),
        layer(64, 96, stride=2),
        layer(96, 96),
        nn.Flatten(),
        nn.Linear(96 * (CROP_HEIGHT // 8) * (CROP_WIDTH // 8), 160, bias=False),
        nn.BatchNorm1d(160),
        nn.ReLU(inplace=True),
        nn.Linear(160, CORRECTIONS.stop),
    )


def crop_loss(found: Tensor, kinds: Tensor, suits: Tensor, corrections: Tensor) -> tuple[Tensor, ...]:
    """The losses for kind, suit and correction."""
    misses = (found[:, CORRECTIONS] - corrections).abs().sum(1)
    return (
        functional.cross_entropy(found[:, KIND_LOGITS], kinds, label_smoothing=0.005),
        functional.cross_entropy(found[:, SUIT_LOGITS], suits, label_smoothing=0.005),
        (misses * (kinds < NOTHING)).mean(),
    )
