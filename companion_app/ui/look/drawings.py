"""The felt's light, the icons and bold letters."""

import math
from collections.abc import Sequence
from functools import cache
from typing import Any

from kivy.graphics.texture import Texture

# Strokes on a grid of 20 by 20, as the font has none of these signs.
_ICONS: dict[str, list[list[float]]] = {
    "back": [[12, 4, 6, 10, 12, 16]],
    "next": [[8, 4, 14, 10, 8, 16]],
    "menu": [[3, 5, 17, 5], [3, 10, 17, 10], [3, 15, 17, 15]],
    "undo": [[7, 17, 3, 13, 7, 9], [3, 13, 12, 13, 15.5, 11.7, 17, 8.5, 15.5, 5.3, 12, 4, 8, 4]],
    "hint": [
        [7.5, 5, 7, 8, 4.7, 11, 4.5, 14.5, 6.6, 17.8, 10, 19, 13.4, 17.8, 15.5, 14.5, 15.3, 11, 13, 8, 12.5, 5, 7.5, 5],
        [8, 1.5, 12, 1.5],
    ],
}


@cache
def lamplight() -> Any:
    """A grey texture that is brightest near the top."""
    side = 48
    shades = (255 - 130 * math.hypot(x / side - 0.5, y / side - 0.9) for y in range(side) for x in range(side))
    texture = Texture.create(size=(side, side), colorfmt="rgb")
    pixels = bytes(round(shade) for shade in shades for _channel in "rgb")
    texture.add_reload_observer(lambda lost: lost.blit_buffer(pixels, colorfmt="rgb"))
    texture.blit_buffer(pixels, colorfmt="rgb")
    return texture


def icon_strokes(icon: str, center: Sequence[float], size: float) -> list[list[float]]:
    """Always three, of which some may be empty."""
    strokes: list[list[float]] = [*_ICONS.get(icon, ()), [], [], []][:3]
    return [[center[at % 2] + (value - 10) * size / 20 for at, value in enumerate(one)] for one in strokes]


def thickening(font_size: float) -> int:
    """The outline that stands in for a bold font, which the app lacks. Small letters would clog."""
    return int(font_size >= 19) + int(font_size // 80)
