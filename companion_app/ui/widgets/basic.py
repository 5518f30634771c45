"""Small widgets that the screens share. Their looks are in basic.kv."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from kivy.app import App
from kivy.clock import Clock
from kivy.core.text.markup import MarkupLabel
from kivy.metrics import dp
from kivy.properties import BooleanProperty, ColorProperty, NumericProperty, ObjectProperty, StringProperty
from kivy.uix.boxlayout import BoxLayout
from kivy.uix.modalview import ModalView
from kivy.uix.recycleview import RecycleView
from kivy.uix.screenmanager import NoTransition, ScreenManager
from kivy.uix.textinput import TextInput

from companion_app.ui import theme
from companion_app.ui.widgets.letters import markup
from companion_app.ui.widgets.taps import Tappable, note_tap_on_nothing

BACKSPACE, ENTER, ESCAPE, DELETE = 8, 13, 27, 127
Choice = tuple[str, Callable[[], object]]


def on_ui_thread(call: Callable[[], None]) -> None:
    Clock.schedule_once(lambda _elapsed: call())


class Field(TextInput):
    """A line of text to type in."""

    def on_focus(self, _field: object, is_focused: bool) -> None:
        app = App.get_running_app()
        app.field = self if is_focused else None if app.field is self else app.field
        Clock.schedule_once(lambda _elapsed: app.listen_to_keys())

    def on_width(self, *_args: object) -> None:
        Clock.schedule_once(self._rewind)

    on_text = on_width

    def _rewind(self, _elapsed: float) -> None:
        """Long text shows its beginning, unless it is being typed."""
        if not self.focus:
            self.cursor, self.scroll_x = (0, 0), 0

    def _create_line_label(self, text: str, hint: bool = False) -> Any:
        """Kivy's own knows one font only."""
        if not (marked := markup(text)):
            return super()._create_line_label(text, hint)
        label = MarkupLabel(text=marked, font_size=self.font_size)
        label.refresh()
        label.texture.bind()  # which draws it, while the label is still there
        return label.texture

    def _get_text_width(self, text: str, *options: object) -> Any:
        return self._create_line_label(text).width if markup(text) else super()._get_text_width(text, *options)


class Row(Tappable, BoxLayout):
    """One entry of a list: a title, and a note below it."""

    text = StringProperty()
    title = StringProperty()
    note = StringProperty()
    chosen = BooleanProperty(False)
    is_ticked = BooleanProperty(True)  # while it is chosen
    action = ObjectProperty(None, allownone=True)

    def on_text(self, _row: object, text: str) -> None:
        self.title, _, self.note = text.partition("\n")

    def on_release(self) -> None:
        if self.action:
            self.action()


class Rows(RecycleView):
    """A list of any length."""

    columns = NumericProperty(1)
    row_height = NumericProperty(dp(64))

    def show(self, rows: Sequence[tuple[str, Callable[[], object] | None, bool]]) -> None:
        """Each row is its text, what a tap does, and whether it is marked."""
        self.data = [{"text": text, "action": action, "chosen": marked} for text, action, marked in rows]


class Pages(ScreenManager):
    """Shows the screen named by `page`, which a layout may set before the screens exist."""

    page = StringProperty()

    def __init__(self, **options: object) -> None:
        super().__init__(transition=NoTransition(), **options)

    def on_kv_post(self, _root: object) -> None:
        self.on_page(self, self.page)

    def on_page(self, _pages: object, page: str) -> None:
        if self.has_screen(page):
            self.current = page


class Sheet(ModalView):
    """A dialog over the screen."""

    def go_back(self) -> None:
        """Esc, or Android's Back."""
        self.dismiss(animation=False)

    def typed(self, text: str) -> None:
        """Text from the keyboard."""

    def pressed(self, key: int) -> None:
        """A key that types nothing, other than Esc."""

    def on_touch_down(self, touch: Any) -> Any:
        if not self.collide_point(*touch.pos):  # which closes it
            note_tap_on_nothing(touch)
        return super().on_touch_down(touch)


class Page(BoxLayout):
    """One screen of the app, on felt."""

    wide = BooleanProperty(True)
    low = BooleanProperty(False)
    unit = NumericProperty(dp(1))  # of length, which grows with a large window
    felt = ColorProperty(theme.LIT_FELT)

    def go_back(self) -> None:
        """Esc, Android's Back, or the header's arrow."""
        App.get_running_app().step_out()

    def typed(self, text: str) -> None:
        """Text from the keyboard."""

    def pressed(self, key: int) -> None:
        """A key that types nothing, other than Esc."""

    def dropped(self, path: Path) -> None:
        """A file that was dropped on the window."""

    def leave(self) -> None:
        """The app is going to another screen, or closing."""
