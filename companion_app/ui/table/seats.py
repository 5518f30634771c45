"""The top of a table: its seats, its clock and its banner."""

from collections.abc import Sequence
from functools import partial

from kivy.properties import BooleanProperty, NumericProperty, ObjectProperty
from kivy.uix.boxlayout import BoxLayout
from kivy.uix.gridlayout import GridLayout

from companion_app.live.snapshot import Snapshot
from companion_app.present.controls import clock_face, is_hurried, minutes_text
from companion_app.present.shown import Seat
from companion_app.ui.look.felt import Text, load_layout
from companion_app.ui.table import moves  # noqa: F401 (the layout uses its HuggingText)
from companion_app.ui.widgets.taps import Tappable


class TableSeat(Tappable, BoxLayout):
    """A name and its count. With room for them, they lie side by side after an avatar."""

    seat = ObjectProperty(Seat("", None, "", False), rebind=True)
    number = NumericProperty(0)
    roomy = BooleanProperty(False)


class TableSeats(GridLayout):
    """Every seat, in as many rows as the screen can spare."""

    __events__ = ("on_seat",)

    def on_seat(self, seat: int) -> None:
        """That seat was tapped."""

    def show(self, seats: Sequence[Seat]) -> None:
        while len(self.children) > len(seats):
            self.remove_widget(self.children[0])
        for number in range(len(self.children), len(seats)):
            self.add_widget(TableSeat(number=number, on_release=partial(self._tapped, number)))
        for tile, seat in zip(self.children[::-1], seats, strict=True):
            tile.seat = seat

    def _tapped(self, number: int, _tile: TableSeat) -> None:
        self.dispatch("on_seat", number)


class Ring(Text):
    """Words in a ring, of which a share is lit."""

    share = NumericProperty(1)
    is_hurried = BooleanProperty(False)


class ClockRing(Tappable, Ring):
    """The seconds that are left of a turn."""

    def show(self, now: Snapshot) -> None:
        left, whole = clock_face(now)
        self.content = "‖" * now.paused + (str(left) if left < 100 else minutes_text(left))
        self.share = min(1, left / whole)
        self.is_hurried = is_hurried(now)


load_layout(__file__)
