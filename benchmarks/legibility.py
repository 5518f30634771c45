"""Finds what is hard to read or to tap on the screen that the real window shows."""

import re
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import Any

import numpy as np

from benchmarks.player import Player

Box = tuple[float, float, float, float]  # left, bottom, right and top, in the window

_SMALLEST_LETTERS, _FINGER = 10, 48
_ENGLISH = re.compile("[a-z]{3}")
_SAME_IN_JAPANESE = re.compile(r"English|Chrome|https?:\S+|\S*[/\\]\S+|\S+\.\w{3,4}\b")


def faults(player: Player, names: Sequence[str] = ()) -> list[str]:
    """`names` are those that need no translation."""
    pixels = np.asarray(player.picture())[::-1]
    shown = [one for one in player.widgets() if all(part.opacity > 0 for part in _lineage(one))]
    labels = [one for one in shown if hasattr(one, "texture_update") and one.text.strip()]
    found = [f"“{_words(one)}” {fault}" for one in labels for fault in _label_faults(one, player, pixels, names)]
    seen = {one: box for one in labels if (box := _visible(one, _ink(one)))}
    for (first, a), (second, b) in combinations(seen.items(), 2):
        if min(min(a[2], b[2]) - max(a[0], b[0]), min(a[3], b[3]) - max(a[1], b[1])) > 1:
            found.append(f"“{_words(first)}” overlaps “{_words(second)}”")
    for key in shown:
        is_target = hasattr(key, "always_release") or hasattr(key, "cursor")
        if is_target and not key.disabled and getattr(key, "action", True) and min(key.size) < _FINGER - 1:
            found.append(f"{type(key).__name__} “{_words(key)}” is only {key.width:.0f}×{key.height:.0f} to tap")
    return found if labels else ["there is no text"]


def _words(widget: Any) -> str:
    return str(next(filter(None, (getattr(widget, name, "") for name in ("content", "text", "icon"))), ""))


def _lineage(widget: Any) -> Iterator[Any]:
    """Itself and its parents, short of the window."""
    while widget.parent is not widget:
        yield widget
        widget = widget.parent


def _box(widget: Any) -> Box:
    left, bottom = widget.to_window(*widget.pos)
    return left, bottom, left + widget.width, bottom + widget.height


def _ink(label: Any) -> Box:
    """Where its letters are, less the blank above and below them."""
    (x, y), (width, height) = label.to_window(*label.center), label.texture_size
    height = min(height - label.font_size * 0.45, label.height)
    return x - width / 2, y - height / 2, x + width / 2, y + height / 2


def _lists(widget: Any) -> list[Any]:
    return [one for one in _lineage(widget) if hasattr(one, "scroll_to")]


def _visible(label: Any, box: Box) -> Box | None:
    """The part that is not scrolled away."""
    for frame in map(_box, _lists(label)):
        box = max(box[0], frame[0]), max(box[1], frame[1]), min(box[2], frame[2]), min(box[3], frame[3])
    return box if box[2] - box[0] > 2 and box[3] - box[1] > 2 else None


def _label_faults(label: Any, player: Player, pixels: Any, names: Sequence[str]) -> Iterator[str]:
    (width, height), ink = label.texture_size, _ink(label)
    if width > label.width + 1 or height > label.height + label.font_size / 2:
        yield "is clipped"
    if label.font_size < _SMALLEST_LETTERS:
        yield f"has letters of {label.font_size:.0f} px"
    box = _visible(label, ink)
    if box and min(box[0], box[1], player.window.width - box[2], player.window.height - box[3]) < -1:
        yield "runs off the window"
    elif box == ink and not label.disabled:
        is_large = label.font_size >= (18.66 if label.bold else 24)
        if (ratio := _contrast(label, ink, pixels)) < (3 if is_large else 4.5):
            yield f"has a contrast of {ratio:.1f}"
    words = _SAME_IN_JAPANESE.sub("", _words(label))
    untranslated = [word for word in re.findall("[A-Za-z]+", words) if not any(word in name for name in names)]
    if player.app.language == "ja" and any(map(_ENGLISH.search, untranslated)):
        yield "is in English"


def _contrast(label: Any, ink: Box, pixels: Any) -> float:
    """As WCAG defines it. What lies behind the letters is the commonest colour among them."""
    left, bottom, right, top = (max(0, round(edge)) for edge in ink)
    near = pixels[bottom:top, left:right].reshape(-1, 3)[::3] / 255
    others = near[np.abs(near - label.color[:3]).max(axis=1) > 0.05]
    if not len(others):
        return 1
    shades = (others * 15).round() @ (256, 16, 1)
    behind = others[shades == np.bincount(shades.astype(int)).argmax()].mean(axis=0)
    opacity = label.color[3] * np.prod([one.opacity for one in _lineage(label)])
    colours = np.array([behind, behind + (label.color[:3] - behind) * opacity])
    linear = np.where(colours <= 0.04045, colours / 12.92, ((colours + 0.055) / 1.055) ** 2.4)
    dark, light = sorted(linear @ (0.2126, 0.7152, 0.0722))
    return float((light + 0.05) / (dark + 0.05))
