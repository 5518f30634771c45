"""Textures that are worked out here: the felt's light, smooth corners and the icons."""

from functools import cache
from typing import Any

import numpy as np
from kivy.factory import Factory
from kivy.graphics import BorderImage
from kivy.graphics.texture import Texture
from PIL import Image

from companion_app.ui.look.icons import ICONS

_LARGEST_CORNER = 64  # in pixels; a larger one is stretched
_ICON_SAMPLES = 56  # each way; distances between them are interpolated, which keeps a large icon sharp


def _texture(shade: Any, opacity: Any) -> Any:
    """From arrays or numbers between 0 and 1."""
    channels = np.dstack(np.broadcast_arrays(shade, shade, shade, opacity))
    pixels = (channels.clip(0, 1) * 255).round().astype(np.uint8).tobytes()
    texture = Texture.create(size=channels.shape[1::-1], colorfmt="rgba")
    texture.add_reload_observer(lambda lost: lost.blit_buffer(pixels, colorfmt="rgba"))
    texture.blit_buffer(pixels, colorfmt="rgba")
    return texture


def _points(side: int) -> Any:
    """The middle of each pixel of a square, as a complex number."""
    along = np.arange(side) + 0.5
    return along + 1j * along[:, None]


@cache
def lamplight() -> Any:
    """Grey, and brightest near the top."""
    return _texture(1 - 0.51 * abs(_points(48) / 48 - (0.5 + 0.9j)), 1)


@cache
def _disc(radius: int) -> Any:
    """Two pixels in the middle are there to be stretched."""
    offset = _points(2 * radius + 2) - (radius + 1) * (1 + 1j)
    beyond = np.hypot((abs(offset.real) - 1).clip(0), (abs(offset.imag) - 1).clip(0))
    return _texture(1, radius + 0.5 - beyond)


@cache
def icon_texture(icon: str, side: int) -> Any:
    """White on nothing. An empty name gives nothing at all."""
    side = max(1, side)
    samples = min(side, _ICON_SAMPLES)
    points = _points(samples) * 20 / samples
    distance = np.full(points.shape, 20.0)
    for stroke in ICONS[icon] if icon else ():
        corners = np.array(stroke, float).view(complex)
        starts, steps = corners[:-1], np.diff(corners) + 1e-9
        offsets = points[..., None] - starts
        distance = np.minimum(distance, abs(offsets - (offsets / steps).real.clip(0, 1) * steps).min(axis=-1))
    distance = np.asarray(Image.fromarray(distance.astype(np.float32)).resize((side, side), Image.Resampling.BICUBIC))
    return _texture(1, (0.95 - distance) * side / 20 + 0.5)


class Round(BorderImage):
    """A canvas instruction: a rectangle with smooth corners of radius `corner`, which Kivy's own lacks."""

    def __init__(self, corner: float = 1, **options: object) -> None:
        super().__init__(auto_scale="both_lower", **options)
        self.corner = corner

    @property
    def corner(self) -> float:
        return float(self.display_border[0])

    @corner.setter
    def corner(self, corner: float) -> None:
        radius = max(1, min(round(corner), _LARGEST_CORNER))
        self.texture, self.border, self.display_border = _disc(radius), [radius] * 4, [max(0, corner)] * 4


Factory.register("Round", cls=Round)
