"""A picture of the table, round which the players' names are dragged to where they sit."""

import math

from kivy.input import MotionEvent
from kivy.properties import BooleanProperty, NumericProperty, ObjectProperty, StringProperty
from kivy.uix.boxlayout import BoxLayout
from kivy.uix.widget import Widget

from companion_app.present.form import Form
from companion_app.ui.look.felt import load_layout
from companion_app.ui.widgets.fitting import shortened

# Each hour of the clock face, in chips' widths from the middle and as a share of the way to the top or bottom.
# They lie in three columns and five rows, so that twelve names never touch.
_PLACES = [(0, 1), (1, 1), (1, 0.5), (1, 0), (1, -0.5), (1, -1), (0, -1)]
_PLACES += [(-across, up) for across, up in _PLACES[5:0:-1]]


class SeatChip(BoxLayout):
    """A name at the table."""

    name = StringProperty()
    seat = NumericProperty(0)
    leads = BooleanProperty(False)
    is_held = BooleanProperty(False)
    short_name = staticmethod(shortened)


class SeatPicker(Widget):
    """Shows a form's seats, and tells of a name that was dropped on an hour."""

    __events__ = ("on_seat",)
    form = ObjectProperty(Form())
    chip_width = NumericProperty(1)
    chip_height = NumericProperty(1)

    def __init__(self, **options: object) -> None:
        self.chips: list[SeatChip] = []
        super().__init__(**options)
        self.bind(form=self._place, pos=self._place, size=self._place, chip_height=self._place, chip_width=self._place)
        self._place()

    def on_seat(self, player: int, hour: int) -> None:
        """A drag has ended."""

    def place_of(self, hour: int) -> tuple[float, float]:
        across, up = _PLACES[hour]
        x = self.center_x + across * (self.width - self.chip_width) / 2
        return x, self.center_y + up * (self.height - self.chip_height) / 2

    def _place(self, *_args: object) -> None:
        players = self.form.players
        while len(self.chips) > len(players):
            self.remove_widget(self.chips.pop())
        while len(self.chips) < len(players):
            self.chips.append(SeatChip(seat=len(self.chips)))
            self.add_widget(self.chips[-1])
        for chip, player, name in zip(self.chips, players, self.form.names, strict=True):
            chip.name = f"{chip.seat + 1} {name}" if player.name.strip() else name  # long names are cut short
            chip.leads, chip.is_held = chip.seat == self.form.leader, False
            chip.size = self.chip_width, self.chip_height
            chip.center = self.place_of(player.hour)

    def on_touch_down(self, touch: MotionEvent) -> bool:
        chip = next((one for one in self.chips if one.collide_point(*touch.pos)), None)
        if chip is None or self.disabled or touch.is_mouse_scrolling:
            return False
        touch.grab(self)
        touch.ud[self], chip.is_held = chip, True
        self.remove_widget(chip)
        self.add_widget(chip)  # above the others
        return True

    def on_touch_move(self, touch: MotionEvent) -> None:
        if touch.grab_current is self:
            touch.ud[self].center = min(max(touch.x, self.x), self.right), min(max(touch.y, self.y), self.top)

    def on_touch_up(self, touch: MotionEvent) -> None:
        if touch.grab_current is self:
            touch.ungrab(self)
            chip = touch.ud[self]
            hour = min(range(len(_PLACES)), key=lambda hour: math.dist(self.place_of(hour), touch.pos))
            if chip in self.chips and hour != self.form.players[chip.seat].hour:
                self.dispatch("on_seat", chip.seat, hour)
            self._place()


load_layout(__file__)
