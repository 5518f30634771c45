"""Keeps the second half of a double tap from reaching whatever the first half has put in its place."""

import math
import time
from typing import Any, ClassVar

from kivy.metrics import dp
from kivy.uix.behaviors import ButtonBehavior

DOUBLE_TAP_SECONDS, FINGER = 0.4, 40  # the second is in density-independent pixels


class Tappable(ButtonBehavior):
    """Anything that is tapped. The last one is remembered, with what it said and when and where it was let go."""

    last: ClassVar[tuple[Any, str, float, tuple[float, float]] | None] = None

    @property
    def caption(self) -> str:
        return str(getattr(self, "content", "") or getattr(self, "text", ""))

    def on_touch_up(self, touch: Any) -> Any:
        if touch.grab_current is not self:
            return super().on_touch_up(touch)
        caption, place = self.caption, self.to_window(*touch.pos)
        is_handled = super().on_touch_up(touch)
        # Timed from now, as a second tap waits in the queue for as long as the first took to make a new screen.
        Tappable.last = self, caption, time.monotonic(), place
        return is_handled


def note_tap_on_nothing(touch: Any) -> None:
    """For a tap that changes the screen without meeting a key."""
    Tappable.last = None, "", time.monotonic(), touch.pos


def is_stray_tap(window: Any, touch: Any) -> bool:
    """For the window's `on_touch_down`, which stops at True."""
    if Tappable.last is None:
        return False
    widget, label, then, place = Tappable.last
    if time.monotonic() - then > DOUBLE_TAP_SECONDS or math.dist(place, touch.pos) > dp(FINGER):
        return False
    is_on_top = widget in window.children[0].walk(restrict=True)
    return not (is_on_top and widget.caption == label and widget.collide_point(*widget.to_widget(*touch.pos)))
