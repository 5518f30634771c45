"""Where the detector is run: once over the whole picture, coarsely, and then in detail only where cards are."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations

import cv2
import numpy as np

from vision.nets.crops import Box, Cropper
from vision.nets.networks import Detector, DetectorOutput, Surface

_COARSE_PIXELS = (86_000, 400_000)  # a tenth of the picture, within these
_MOST_PIXELS = 2_400_000  # of one pass
_STEP, _SMALLEST_SIDE = 2.4, 56  # the pyramid goes down until a card that fills the picture is this small
_CARD_HEIGHT = 125  # in the detector's pixels, where it reads best
_MOST_ENLARGED = 1.8
_MAYBE_A_CARD = 0.15  # a needless look only costs time
_CLEAR_FACE = 0.97
_COST_OF_A_PASS = 9000  # in pixels
_MOST_REGIONS = 24


@dataclass(frozen=True)
class Region:
    box: Box
    scale: float

    @property
    def pixels(self) -> float:
        left, top, right, bottom = self.box
        return (right - left) * (bottom - top) * self.scale**2

    def joined(self, other: "Region") -> "Region":
        a, b = self.box, other.box
        return Region(
            (min(a[0], b[0]), min(a[1], b[1]), max(a[2], b[2]), max(a[3], b[3])), max(self.scale, other.scale)
        )


def search(detector: Detector, cropper: Cropper, zoom: float = 1, least_height: float = 0) -> list[DetectorOutput]:
    """Knowing the `least_height` of this table's cards, in pixels, saves close looks at its clutter."""
    width, height = cropper.size
    pixels = (width + 32) * (height + 32)  # with the padding, which a thin strip is mostly made of
    scale = zoom * min(_MOST_ENLARGED, math.sqrt(np.clip(width * height / 10, *_COARSE_PIXELS) / pixels))
    passes = [detector.run(cropper, (0, 0, width, height), scale)]
    for region in _merged(list(_regions(passes[0].surface, cropper.size, zoom, least_height))):
        finest = region.scale * min(1, math.sqrt(_MOST_PIXELS / region.pixels))
        # Cards of very different sizes can share a region.
        while finest > scale * 1.2:
            passes.append(detector.run(cropper, region.box, finest))
            finest = finest / _STEP if finest > scale * _STEP * 1.6 else 0
    # A whole card in view leaves no room for a huge one. A further look makes sure.
    is_clear = zoom == 1 and any((one.faces[:, 0] > _CLEAR_FACE).any() for one in passes)
    if not is_clear and not 0 < least_height * scale < _CARD_HEIGHT:
        passes += [detector.run(cropper, (0, 0, width, height), one) for one in _coarser(scale, max(width, height))]
    return passes


def _coarser(scale: float, side: int) -> Iterator[float]:
    while (scale := scale / _STEP) * side >= _SMALLEST_SIDE:
        yield scale


def _regions(coarse: Surface, size: tuple[int, int], zoom: float, least_height: float) -> Iterator[Region]:
    """Each patch of cards, with the scale at which its smaller ones are read best."""
    maybe = coarse.small_cards(_MAYBE_A_CARD)  # large ones need no closer look
    count, labels, boxes, _ = cv2.connectedComponentsWithStats(maybe.astype(np.uint8))
    for label in range(1, count):
        chances, heights = coarse.on_card[labels == label], coarse.card_heights[labels == label]
        height = max(least_height, float(np.percentile(heights[chances >= chances.max() * 0.7], 20)))
        x, y, wide, high = boxes[label, :4] * coarse.cell
        margin = max(coarse.cell * 0.4, height * 0.12)
        left, top = max(0, round(x - margin)), max(0, round(y - margin))
        right, bottom = min(size[0], round(x + wide + margin)), min(size[1], round(y + high + margin))
        if right > left and bottom > top:
            # Past the limit a further look need only differ, and not cost twice as much.
            yield Region((left, top, right, bottom), min(_MOST_ENLARGED * min(zoom, 1.1), zoom * _CARD_HEIGHT / height))


def _merged(regions: list[Region]) -> list[Region]:
    """Two regions become one whenever one pass is cheaper than two."""

    def saving(pair: tuple[Region, Region]) -> float:
        return pair[0].pixels + pair[1].pixels + _COST_OF_A_PASS - pair[0].joined(pair[1]).pixels

    while len(regions) > _MOST_REGIONS:
        regions = [regions[-1].joined(regions[-2]), *regions[:-2]]
    while len(regions) > 1 and saving(best := max(combinations(regions, 2), key=saving)) > 0:
        regions = [best[0].joined(best[1]), *(one for one in regions if one not in best)]
    return regions
