"""A list of moves: who, what, and how it was ruled."""

from collections.abc import Sequence
from functools import partial

from kivy.metrics import dp
from kivy.properties import BooleanProperty, NumericProperty, ObjectProperty
from kivy.uix.boxlayout import BoxLayout
from kivy.uix.recycleview import RecycleView

from companion_app.live.workers import Job, Worker
from companion_app.present.shown import Row
from companion_app.ui.look.felt import load_layout
from companion_app.ui.widgets.basic import on_ui_thread
from companion_app.ui.widgets.taps import Tappable


class MoveLine(BoxLayout):
    """One row of a `MovesList`."""

    row = ObjectProperty(Row(), rebind=True)
    at = NumericProperty(0)
    number = NumericProperty(0)  # none if 0
    chosen = BooleanProperty(False)


class MoveKey(Tappable, MoveLine):
    """A row that is tall enough to be tapped."""

    def on_release(self) -> None:
        if self.parent:
            self.parent.parent.dispatch("on_move", self.at)


class MovesList(RecycleView):
    """Rows of any number, in the order given. Fouls get their factors when these are ready.

    Call `close` when the screen is left. Rows can be tapped if `row_height` is 48 dp or more.
    """

    __events__ = ("on_move",)
    scroll_y: float
    row_height = NumericProperty(dp(38))

    def __init__(self, **options: object) -> None:
        super().__init__(**options)
        self._asked: tuple[object, ...] = ()
        self._worker = Worker("factors", on_ui_thread, lambda _error: None)  # the rows stand without them

    def on_move(self, at: int) -> None:
        """That row was tapped."""

    def show(self, rows: Sequence[Row], chosen: int | None = None, numbers: Sequence[int] = ()) -> None:
        """The `chosen` row is marked and brought into view."""
        if (asked := (tuple(rows), chosen, tuple(numbers))) == self._asked:
            return
        self._asked = asked
        known = [row.with_factors(wait=False) for row in rows]
        self._list(known, chosen, numbers)
        self._worker.cancel()
        if any(row.to_factorise for row in known):
            self._worker.start(partial(self._factorise, rows, chosen, numbers))
        if chosen is not None:
            self._bring_into_view(chosen)

    def close(self) -> None:
        self._worker.close(wait=False)

    def _factorise(self, rows: Sequence[Row], chosen: int | None, numbers: Sequence[int], job: Job) -> None:
        factorised = [row.with_factors(wait=not job.cancelled.is_set()) for row in rows]
        job.send(partial(self._list, factorised, chosen, numbers))

    def _list(self, rows: Sequence[Row], chosen: int | None, numbers: Sequence[int]) -> None:
        self.data = [
            {"row": row, "at": at, "number": numbers[at] if numbers else 0, "chosen": at == chosen}
            for at, row in enumerate(rows)
        ]

    def _bring_into_view(self, at: int) -> None:
        if (spare := len(self.data) * self.row_height - self.height) > 0:
            above = (1 - self.scroll_y) * spare
            above = min(max(above, (at + 1) * self.row_height - self.height), at * self.row_height)
            self.scroll_y = 1 - min(1, above / spare)


load_layout(__file__)
