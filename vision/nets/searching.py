"""Where the detector is run: once over the whole picture, coarsely, and then in detail only where cards are."""

import cmath
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from vision.arrays import Floats
from vision.nets import thresholds as t
from vision.nets.crops import Cropper, View
from vision.nets.detector import Detector, DetectorOutput, Surface
from vision.nets.outputs import FACE_STRIDE
from vision.plane import Axes, unit

_BLOCK = 32  # the detector's sides are multiples of this


@dataclass(frozen=True)
class Region:
    """An oblong of the picture, turned to fit the cards in it, and the scale at which the detector is to see it."""

    area: Axes
    scale: float

    @staticmethod
    def around(points: Floats, margin: float, scale: float) -> "Region":
        center, (width, height), degrees = cv2.minAreaRect(points.astype(np.float32))
        right = cmath.rect(1, math.radians(degrees))
        across, down = right * (width / 2 + margin), right * 1j * (height / 2 + margin)
        return Region(Axes(complex(*center), across, down), scale)

    @property
    def size(self) -> tuple[int, int]:
        return _padded(2 * abs(self.area.across) * self.scale), _padded(self.area.height * self.scale)

    @property
    def pixels(self) -> int:
        return math.prod(self.size)

    @property
    def view(self) -> View:
        step = unit(self.area.across) / self.scale
        return View(self.area.center - step * complex(*self.size) / 2, step, self.size)

    def joined(self, other: "Region") -> "Region":
        return Region.around(_points(self.area.corners + other.area.corners), 0, max(self.scale, other.scale))


def search(detector: Detector, cropper: Cropper, zoom: float = 1, least_height: float = 0) -> list[DetectorOutput]:
    """Runs the detector wherever needed. The cards' `least_height`, in pixels, saves runs on small clutter."""
    width, height = cropper.size
    wanted = min(max(width * height / t.COARSE_SHARE, t.COARSE_PIXELS[0]), t.COARSE_PIXELS[1])
    # With the padding, which a thin strip is mostly made of.
    scale = zoom * min(t.LARGEST_SCALE, math.sqrt(wanted / (width + _BLOCK) / (height + _BLOCK)))
    can_be_tiny = least_height * scale < t.TINY_CARD and scale * t.CLOSER_SCOUT < t.LARGEST_SCALE
    coarse = detector.run(cropper, whole_view(cropper, scale))
    is_known_tiny = can_be_tiny and _has_tiny_cards(coarse.surface)
    passes = [coarse] if is_known_tiny else _refined(detector, cropper, coarse, zoom, least_height)
    # Where some cards were barely seen, or none was, others may have been missed.
    if is_known_tiny or (can_be_tiny and _height_found(passes) * scale < _least_trusted(coarse.surface)):
        closer = detector.run(cropper, whole_view(cropper, scale * t.CLOSER_SCOUT))
        passes = _refined(detector, cropper, closer, zoom, least_height) + passes
    # A whole card in view leaves no room for a huge one.
    is_clear = any((one.faces[:, 0].real > t.WHOLE_CARD).any() for one in passes)
    if not (is_clear or 0 < least_height * scale < t.BEST_CARD_HEIGHT):
        passes += [detector.run(cropper, whole_view(cropper, one)) for one in _coarser(scale, max(width, height))]
    return passes


def _least_trusted(coarse: Surface) -> float:
    """The height of card that a coarse pass cannot miss. A table that it takes for one huge card hides larger ones."""
    huge = (coarse.on_card > t.MAYBE_A_CARD) & ~coarse.small_cards(t.MAYBE_A_CARD)
    return t.HIDDEN_CARD if huge.mean() > t.HUGE_SHARE else t.TINY_CARD


def _height_found(passes: Sequence[DetectorOutput]) -> float:
    """Of the cards whose indices were found, on average; 0 if none was."""
    cells = np.vstack([one.indices for one in passes])
    halves = np.abs(cells[cells[:, 0].real > t.PLAIN_INDEX, -1])
    return 2 * float(halves.sum()) / max(1, len(halves))


def _has_tiny_cards(coarse: Surface) -> bool:
    heights = coarse.card_heights[coarse.on_card > t.LIKELY_A_CARD]
    return bool(heights.size and np.median(heights) < t.TINY_CARD * coarse.cell / FACE_STRIDE)


def _refined(
    detector: Detector, cropper: Cropper, coarse: DetectorOutput, zoom: float, least_height: float
) -> list[DetectorOutput]:
    """A coarse pass, and then a closer one wherever it shows small cards."""
    scale, regions = coarse.scale, _regions(coarse.surface, zoom, least_height)
    views = []
    for region in _afforded(_merged([one for one in regions if one.scale > scale * t.WORTH_A_PASS]), cropper):
        views.append(region.view)
        # Cards of very different sizes can share a region.
        while (region := replace(region, scale=region.scale / t.SCALE_STEP)).scale > scale * t.WORTH_A_STEP:
            views.append(region.view)
    if views:
        indices, faces = (one[2 * np.abs(one[:, -1]) * scale > t.SUPERSEDED] for one in (coarse.indices, coarse.faces))
        coarse = replace(coarse, indices=indices, faces=faces)
    return [coarse, *(detector.run(cropper, view) for view in views)]


def search_closely(detector: Detector, cropper: Cropper, areas: Sequence[Axes]) -> list[DetectorOutput]:
    """Runs the detector again over each of those cards and what lies around it."""
    regions = [
        Region.around(
            _points(area.corners), area.height * t.CLOSE_MARGIN, min(t.CLOSEST_SCALE, t.CLOSE_CARD_HEIGHT / area.height)
        )
        for area in areas
    ]
    return [detector.run(cropper, region.view) for region in _afforded(_merged(regions), cropper)]


def whole_view(cropper: Cropper, scale: float) -> View:
    return View(0, 1 / scale, (_padded(cropper.size[0] * scale), _padded(cropper.size[1] * scale)))


def _padded(side: float) -> int:
    return max(1, math.ceil((side - 1) / _BLOCK)) * _BLOCK


def _points(points: Sequence[complex]) -> Floats:
    return np.array([(point.real, point.imag) for point in points])


def _coarser(scale: float, side: int) -> Iterator[float]:
    while (scale := scale / t.SCALE_STEP) * side >= t.SMALLEST_SIDE:
        yield scale


def _regions(coarse: Surface, zoom: float, least_height: float) -> list[Region]:
    """The likeliest patches of cards, each with the scale at which its smaller ones are read best."""
    count, labels = cv2.connectedComponents(coarse.small_cards(t.MAYBE_A_CARD).astype(np.uint8))
    patches = sorted(((labels == n).nonzero() for n in range(1, count)), key=lambda at: -coarse.on_card[at].max())
    regions = []
    for rows, columns in patches[: t.MOST_REGIONS]:
        chances = coarse.on_card[rows, columns]
        heights = np.sort(coarse.card_heights[rows, columns][chances >= chances.max() * t.REGION_CORE])
        height = max(least_height, float(heights[int(len(heights) * t.SMALLER_CARDS)]))
        margin = coarse.cell * t.MARGIN_CELLS + height * t.MARGIN_HEIGHTS
        scale = zoom * min(t.LARGEST_SCALE, t.BEST_CARD_HEIGHT / height)
        regions.append(Region.around((np.array([columns, rows]).T + 0.5) * coarse.cell, margin, scale))
    return regions


def _merged(regions: list[Region]) -> list[Region]:
    """Two regions become one whenever one pass is cheaper than two."""
    merged: list[Region] = []
    for region in regions:
        while True:
            costs = {other: region.joined(other).pixels - other.pixels for other in merged}
            other = min(costs, key=costs.__getitem__, default=None)
            if other is None or costs[other] > region.pixels + t.COST_OF_A_PASS:
                break
            merged.remove(other)
            region = region.joined(other)
        merged.append(region)
    return merged


def _afforded(regions: list[Region], cropper: Cropper) -> list[Region]:
    """All of them, seen less closely if they would otherwise take too long."""
    budget = min(max(math.prod(cropper.size) * t.FINE_SHARE, t.FINE_PIXELS[0]), t.FINE_PIXELS[1])
    shrink = math.sqrt(budget / max(budget, sum(region.pixels for region in regions)))
    return [Region(region.area, region.scale * shrink) for region in regions]
