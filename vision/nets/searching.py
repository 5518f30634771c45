"""Where the detector is run: once over the whole picture, coarsely, and then in detail only where cards are."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations

import cv2
import numpy as np

from vision.nets import thresholds as t
from vision.nets.crops import Box, Cropper
from vision.nets.networks import Detector, DetectorOutput, Surface


@dataclass(frozen=True)
class Region:
    """A part of the picture, and the scale at which the detector is to see it."""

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
    """Runs the detector wherever needed. The cards' `least_height`, in pixels, saves runs on small clutter."""
    width, height = cropper.size
    pixels = (width + 32) * (height + 32)  # with the padding, which a thin strip is mostly made of
    scale = zoom * min(t.LARGEST_SCALE, math.sqrt(np.clip(width * height / t.COARSE_SHARE, *t.COARSE_PIXELS) / pixels))
    passes = [detector.run(cropper, (0, 0, width, height), scale)]
    for region in _merged(list(_regions(passes[0].surface, cropper.size, zoom, least_height))):
        finest = region.scale * min(1, math.sqrt(t.MOST_PIXELS / region.pixels))
        # Cards of very different sizes can share a region.
        while finest > scale * t.WORTH_A_PASS:
            passes.append(detector.run(cropper, region.box, finest))
            finest = finest / t.SCALE_STEP if finest > scale * t.SCALE_STEP * t.WORTH_A_STEP else 0
    # A whole card in view leaves no room for a huge one. A second scan, at another zoom, searches anyway.
    is_clear = zoom == 1 and any((one.faces[:, 0] > t.WHOLE_CARD).any() for one in passes)
    if not is_clear and not 0 < least_height * scale < t.BEST_CARD_HEIGHT:
        passes += [detector.run(cropper, (0, 0, width, height), one) for one in _coarser(scale, max(width, height))]
    return passes


def _coarser(scale: float, side: int) -> Iterator[float]:
    while (scale := scale / t.SCALE_STEP) * side >= t.SMALLEST_SIDE:
        yield scale


def _regions(coarse: Surface, size: tuple[int, int], zoom: float, least_height: float) -> Iterator[Region]:
    """Each patch of cards, with the scale at which its smaller ones are read best."""
    maybe = coarse.small_cards(t.MAYBE_A_CARD)  # large ones need no closer pass
    count, labels, boxes, _ = cv2.connectedComponentsWithStats(maybe.astype(np.uint8))
    for label in range(1, count):
        chances, heights = coarse.on_card[labels == label], coarse.card_heights[labels == label]
        core = chances >= chances.max() * t.REGION_CORE
        height = max(least_height, float(np.percentile(heights[core], t.SMALLER_CARDS)))
        x, y, wide, high = boxes[label, :4] * coarse.cell
        margin = max(coarse.cell * t.MARGIN_CELLS, height * t.MARGIN_HEIGHTS)
        left, top = max(0, round(x - margin)), max(0, round(y - margin))
        right, bottom = min(size[0], round(x + wide + margin)), min(size[1], round(y + high + margin))
        if right > left and bottom > top:
            largest = t.LARGEST_SCALE * min(zoom, t.LARGEST_EXTRA_ZOOM)
            yield Region((left, top, right, bottom), min(largest, zoom * t.BEST_CARD_HEIGHT / height))


def _merged(regions: list[Region]) -> list[Region]:
    """Two regions become one whenever one pass is cheaper than two."""

    def saving(pair: tuple[Region, Region]) -> float:
        return pair[0].pixels + pair[1].pixels + t.COST_OF_A_PASS - pair[0].joined(pair[1]).pixels

    while len(regions) > t.MOST_REGIONS:
        regions = [regions[-1].joined(regions[-2]), *regions[:-2]]
    while len(regions) > 1 and saving(best := max(combinations(regions, 2), key=saving)) > 0:
        regions = [best[0].joined(best[1]), *(one for one in regions if one not in best)]
    return regions
