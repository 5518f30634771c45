"""Loads what later screens need while the first is being read, a little in each frame, so that no tap waits for it."""

import pkgutil
from collections.abc import Iterator
from functools import cache
from importlib import import_module
from itertools import product

from kivy.clock import Clock
from kivy.core.text import Label

_AFTER_SECONDS = 0.2
_PACKAGES = ("screens", "table", "practice", "learn", "review", "club")
_LETTER_SIZES = range(12, 23)  # each is a font of its own to open


def _steps(unit: float) -> Iterator[object]:
    for size, bold in product(_LETTER_SIZES, (False, True)):
        yield Label(font_size=round(size * unit), bold=bold).get_extents("0")
    for package in (import_module(f"{__package__}.{name}") for name in _PACKAGES):
        for module in pkgutil.iter_modules(package.__path__):
            yield import_module(f"{package.__name__}.{module.name}")


@cache
def warm_up(unit: float) -> None:
    steps = _steps(unit)

    def step(_elapsed: float) -> None:
        if next(steps, None):
            Clock.schedule_once(step)

    Clock.schedule_once(step, _AFTER_SECONDS)
