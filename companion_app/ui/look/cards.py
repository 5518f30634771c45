"""Rows of cards. They are drawn straight on the canvas, as thirty widgets would take too long to make."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from kivy.clock import Clock
from kivy.core.text import Label as CoreLabel
from kivy.graphics import Color, Rectangle, SmoothLine
from kivy.metrics import dp
from kivy.properties import BooleanProperty, NumericProperty, ObjectProperty
from kivy.uix.scrollview import ScrollView
from kivy.uix.widget import Widget

from companion_app.present.words.table import SUIT_SIGNS, rank_text
from companion_app.ui import theme
from companion_app.ui.look.drawings import Round
from companion_app.ui.widgets.taps import Tappable
from daifugo.variant import Part

TALLNESS = 1.4
UNREAD = Part(sign="?")  # a card that lies face up, and was not recognised
_GAP, _FINGER = dp(4), dp(48)
_RAISED = 0.72  # the size of an exponent's card


@lru_cache(maxsize=256)
def _glyph(text: str, size: int) -> Any:
    """The label is kept, as it redraws its texture when Android takes the graphics away."""
    label = CoreLabel(text=text, font_size=size, bold=True)
    label.refresh()
    return label


def _write(text: str, size: float, x: float, y: float, align: float = 0.5) -> None:
    texture = _glyph(text, max(1, round(size))).texture
    Rectangle(texture=texture, size=texture.size, pos=(round(x - texture.width * align), round(y - texture.height / 2)))


def draw_card(part: Part | None, x: float, y: float, width: float, height: float, stands_for: str = "") -> None:
    """On the canvas that is open. None is the gap that a card has left, and an empty part a card face down."""
    if part == Part():
        draw_back(x, y, width, height)
        return
    if part and not part.card and part != UNREAD:
        Color(*theme.TEXT)
        _write(part.sign, min(height * 0.4, width * 0.8), x + width / 2, y + height / 2)
        return
    if part:
        Color(*theme.WELL)
        Round(pos=(x, y - width / 30), size=(width, height), corner=width / 9)
    Color(*(theme.PAPER if part else theme.WELL))
    Round(pos=(x, y), size=(width, height), corner=width / 9)
    card = part.card if part else None
    if part and not (card and (card.suit or card.is_joker)):  # a card with no suit, or one that could not be read
        Color(*theme.INK)
        _write(rank_text(card) if card else "?", min(width * 0.66, height * 0.56), x + width / 2, y + height * 0.53)
    elif card:
        Color(*(theme.JOKER_INK if card.is_joker else theme.RED_INK if card.suit in ("H", "D") else theme.INK))
        size = min(width * 0.48, height * 0.42)
        _write(rank_text(card), size, x + width * 0.08, y + height - size * 0.62, 0)
        if corner := stands_for or SUIT_SIGNS[card.suit]:
            _write(corner, size * (0.85 if stands_for else 1), x + width * 0.94, y + size * 0.68, 1)
        else:
            _write("JOKER", size * 0.5, x + width / 2, y + size * 0.5)


def draw_back(x: float, y: float, width: float, height: float) -> None:
    """A card that lies face down, on the canvas that is open."""
    rim = max(1, width / 16)
    Color(*theme.PAPER)
    Round(pos=(x, y), size=(width, height), corner=width / 9)
    Color(*theme.CARD_BACK)
    Round(pos=(x + rim, y + rim), size=(width - 2 * rim, height - 2 * rim), corner=width / 14)


def _draw_mark(x: float, y: float, width: float, height: float) -> None:
    """A frame inside a card's edge."""
    Color(*theme.GOLD)
    SmoothLine(rounded_rectangle=(x + dp(1), y + dp(1), width - dp(2), height - dp(2), width / 9), width=dp(2.5))


def _stands_for(part: Part | None, by_rank: bool) -> str:
    if part is None or part.value is None:
        return ""
    return "=" + ({1: "A", 11: "J", 12: "Q", 13: "K"}.get(part.value, str(part.value)) if by_rank else str(part.value))


def _laid_out(parts: Sequence[Part | None]) -> list[tuple[int, Part | None, float]]:
    """Each with its place and its scale. A ^ is shown by raising what follows it, or else as a raised gap."""
    shown, scale = [], 1.0
    for at, part in enumerate(parts):
        sign, following = part.sign if part and part != UNREAD else "", parts[at + 1] if at + 1 < len(parts) else None
        scale = scale * _RAISED if sign == "^" else 1 if sign else scale
        if sign != "^" or not (following and following.card):
            shown.append((at, None if sign == "^" else part, scale))
    return shown


class Cards(Widget):
    """A play to look at, as large as fits. Its powers are raised."""

    parts = ObjectProperty(())
    by_rank = BooleanProperty(False)  # a joker's value is a rank, as in the classic game
    largest = NumericProperty(dp(80))  # a card's width
    align = NumericProperty(0.5)
    marked = ObjectProperty(None, allownone=True)  # the place of a card with a gold frame

    def __init__(self, **options: object) -> None:
        super().__init__(**options)
        redraw = Clock.create_trigger(self._redraw, -1)
        self.bind(parts=redraw, size=redraw, pos=redraw, marked=redraw, largest=redraw)

    def _redraw(self, _elapsed: float) -> None:
        self.canvas.clear()
        shown = _laid_out(self.parts)
        if not shown:
            return
        width, rows = max((self._width_in(len(shown), rows), rows) for rows in (1, 2, 3) if rows <= len(shown))
        if self._width_in(len(shown), 1) >= 0.8 * width:
            width, rows = self._width_in(len(shown), 1), 1
        height, step, across = width * TALLNESS, width * 1.07, math.ceil(len(shown) / rows)
        left, top = self.x + (self.width - across * step) * self.align, self.center_y + rows * height * 1.05 / 2
        with self.canvas:
            for at, (place, part, scale) in enumerate(shown):
                x, y = left + at % across * step, top - (at // across + 1) * height * 1.05
                box = x, y + height * (1 - scale), width * scale, height * scale
                draw_card(part, *box, _stands_for(part, self.by_rank))
                if place == self.marked:
                    _draw_mark(*box)

    def _width_in(self, count: int, rows: int) -> float:
        across = self.width / math.ceil(count / rows) / 1.07
        return float(max(1, min(self.largest, across, self.height / rows / TALLNESS / 1.05)))


class CardKeys(Tappable, Widget):
    """The cards of a `CardBox`."""

    def __init__(self, box: "CardBox") -> None:
        super().__init__(size_hint_y=None)
        self._box = box
        self._pressed: int | None = None

    @property
    def caption(self) -> str:
        """Where cards close up, a double tap must not take the next one too."""
        return "" if self._box.keeps_gaps else str(len(self._box.parts))

    def on_press(self) -> None:
        x, y = self.last_touch.pos
        width, height = self._box.card_size
        column, row = int(x // (width + _GAP)), int((self.height - y) // (height + _GAP))
        at = row * self._box.columns + column
        self._pressed = at if 0 <= column < self._box.columns else None

    def on_release(self) -> None:
        shown = _laid_out(self._box.parts)
        if self._pressed is not None and 0 <= self._pressed < len(shown):
            self._box.dispatch("on_card", shown[self._pressed][0])


class CardBox(ScrollView):
    """Cards to tap. They shrink to fit `most_height`, and scroll sooner than be narrower than `smallest`."""

    __events__ = ("on_card",)
    parts = ObjectProperty(())  # None is a gap
    by_rank = BooleanProperty(False)
    keeps_gaps = BooleanProperty(False)
    marked = ObjectProperty(None, allownone=True)  # the place of a card with a gold frame
    largest = NumericProperty(_FINGER)
    smallest = NumericProperty(_FINGER)
    most_height = NumericProperty(dp(200))

    def __init__(self, **options: object) -> None:
        super().__init__(size_hint_y=None, do_scroll_x=False, bar_width=dp(4), **options)
        self.bar_color = self.bar_inactive_color = theme.GOLD
        self.card_size, self.columns = (_FINGER, _FINGER), 1
        self._keys = CardKeys(self)
        self.add_widget(self._keys)
        redraw = Clock.create_trigger(self._redraw, -1)
        self.bind(parts=redraw, width=redraw, marked=redraw, largest=redraw, most_height=redraw)

    def on_card(self, at: int) -> None:
        """The part that was tapped."""

    def center_of(self, at: int) -> tuple[float, float]:
        """In the window."""
        x, y = self._corner(at)
        center: tuple[float, float] = self._keys.to_window(x + self.card_size[0] / 2, y + self.card_size[1] / 2)
        return center

    def _corner(self, at: int) -> tuple[float, float]:
        (width, height), (row, column) = self.card_size, divmod(at, self.columns)
        return column * (width + _GAP), self._keys.height - height - row * (height + _GAP)

    def _fit(self, count: int) -> None:
        width = self.largest
        while True:
            self.columns = max(1, int((self.width + _GAP) // (width + _GAP)))
            rows = max(1, math.ceil(count / self.columns))
            room = (self.most_height + _GAP) / rows - _GAP
            if room >= (width * TALLNESS if width > _FINGER else _FINGER) - 1 or width <= self.smallest:
                break
            width = max(_FINGER if width > _FINGER else self.smallest, width - dp(2))
        self.card_size = width, max(_FINGER, min(max(width, _FINGER) * TALLNESS, room))
        self._keys.height = rows * (self.card_size[1] + _GAP) - _GAP

    def _redraw(self, _elapsed: float) -> None:
        shown = _laid_out(self.parts)
        self._fit(len(shown))
        self.height = min(self._keys.height, self.most_height)
        self.do_scroll_y = self._keys.height > self.height + 1
        if not (self.keeps_gaps and self.do_scroll_y):
            self.scroll_y = int(self.keeps_gaps)  # a play's newest card stays in view
        self._keys.canvas.clear()
        with self._keys.canvas:
            for at, (place, part, scale) in enumerate(shown):
                (x, y), (width, height) = self._corner(at), self.card_size
                box = x, y + height * (1 - scale), width * scale, height * scale
                draw_card(part, *box, _stands_for(part, self.by_rank))
                if place == self.marked:
                    _draw_mark(*box)
