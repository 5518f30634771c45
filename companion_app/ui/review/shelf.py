"""A scrolling grid of equal cells. Unlike a `RecycleView`, it lays out only those in sight, however many there are."""

import math
import time
from collections.abc import Callable, Sequence
from typing import Any

from kivy.clock import Clock
from kivy.metrics import dp
from kivy.properties import BooleanProperty, NumericProperty
from kivy.uix.scrollview import ScrollView
from kivy.uix.widget import Widget

from companion_app.ui import theme

_FRAME_SECONDS = 0.008  # spent on filling cells, before the rest wait for the next frame


def rehouse(widget: Any, parent: Any) -> None:
    """Either may be the weak proxy that `ids` gives."""
    widget = widget.__self__
    if widget.parent is not parent.__self__:
        widget.parent.remove_widget(widget)
        parent.add_widget(widget)


class Shelf(ScrollView):
    """Each cell is a widget with a method `show(item)`. Cells that scroll out of sight are used again."""

    scroll_x: float
    scroll_y: float
    cell_width = NumericProperty(math.inf)  # the least; cells widen to fill a row
    cell_height = NumericProperty(dp(48))
    gap = NumericProperty(dp(6))
    sideways = BooleanProperty(False)  # one row, which scrolls across
    is_filled = BooleanProperty(True)  # whether every cell in sight has been drawn

    def __init__(self, **options: object) -> None:
        super().__init__(bar_width=dp(3), bar_color=theme.GOLD, bar_inactive_color=theme.PRESSED, **options)
        self.make: Callable[[], Any] = Widget
        self.items: Sequence[Any] = ()
        self._cells: dict[int, Any] = {}
        self._spare: list[Any] = []
        self._stale: set[int] = set()
        self._board = Widget(size_hint=(None, None))
        self.add_widget(self._board)
        self._refill = Clock.create_trigger(self._fill)
        for name in ("size", "cell_width", "cell_height", "sideways", "scroll_x", "scroll_y"):
            self.fbind(name, self._refill)

    def show(self, items: Sequence[Any], rewind: bool = False) -> None:
        self.items, self._stale, self.is_filled = items, set(self._cells), False
        if rewind:
            self.effect_y.velocity = 0
            self.scroll_x, self.scroll_y = 0, 1
        self._refill()

    def reveal(self, at: int) -> None:
        """Scrolls as little as will bring that cell into sight."""
        columns, width, height = self._grid()
        if self.sideways and (spare := columns * width - self.gap - self.width) > 0:
            left = min(max(self.scroll_x * spare, (at + 1) * width - self.gap - self.width), at * width)
            self.scroll_x = min(1, left / spare)
        elif (spare := math.ceil(len(self.items) / columns) * height - self.gap - self.height) > 0:
            row = at // columns
            above = min(max((1 - self.scroll_y) * spare, (row + 1) * height - self.gap - self.height), row * height)
            self.scroll_y = 1 - min(1, above / spare)

    def _grid(self) -> tuple[int, float, float]:
        """The columns, and how far it is from one cell to the next, across and down."""
        across, least = self.width + self.gap, self.cell_width + self.gap
        if self.sideways:
            columns = max(1, len(self.items))
            return columns, max(min(least, across), across / columns), self.height + self.gap
        columns = max(1, int(across / least))
        return columns, across / columns, self.cell_height + self.gap

    def _in_sight(self, columns: int, width: float, height: float) -> range:
        if self.sideways:
            left = self.scroll_x * (self._board.width - self.width)
            first, last = int(left // width), int((left + self.width) // width) + 1
        else:
            above = (1 - self.scroll_y) * (self._board.height - self.height)
            first, last = int(above // height) * columns, (int((above + self.height) // height) + 1) * columns
        return range(max(0, first), min(len(self.items), last))

    def _fill(self, _elapsed: float) -> None:
        columns, width, height = self._grid()
        rows, board = math.ceil(len(self.items) / columns), self._board
        board.size = columns * width - self.gap, max(self.height, rows * height - self.gap)
        self.do_scroll_x, self.do_scroll_y = board.width > self.width + 1, board.height > self.height + 1
        wanted, deadline = self._in_sight(columns, width, height), time.perf_counter() + _FRAME_SECONDS
        for at in [at for at in self._cells if at not in wanted]:
            self._spare.append(self._cells.pop(at))
            board.remove_widget(self._spare[-1])
        self.is_filled = True
        for at in wanted:
            is_new = at not in self._cells
            if (is_new or at in self._stale) and time.perf_counter() > deadline:
                self.is_filled = False
                continue
            if is_new:
                self._cells[at] = self._spare.pop() if self._spare else self.make()
                board.add_widget(self._cells[at])
            cell, (row, column) = self._cells[at], divmod(at, columns)
            cell.size = width - self.gap, height - self.gap
            cell.pos = round(column * width), round(board.height - row * height - cell.height)
            if is_new or at in self._stale:
                self._stale.discard(at)
                cell.show(self.items[at])
        if not self.is_filled:
            self._refill()
