"""Small widgets that the screens share. Their looks are in basic.kv."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from kivy.app import App
from kivy.clock import Clock
from kivy.core.text.markup import MarkupLabel
from kivy.metrics import dp
from kivy.properties import BooleanProperty, ColorProperty, NumericProperty, ObjectProperty, StringProperty
from kivy.uix.boxlayout import BoxLayout
from kivy.uix.gridlayout import GridLayout
from kivy.uix.label import Label
from kivy.uix.modalview import ModalView
from kivy.uix.recycleview import RecycleView
from kivy.uix.screenmanager import NoTransition, ScreenManager
from kivy.uix.scrollview import ScrollView
from kivy.uix.textinput import TextInput

from companion_app.game.draft import Slot
from companion_app.present.panels import Panel
from companion_app.present.words.table import SUIT_SIGNS, rank_text
from companion_app.ui import theme
from companion_app.ui.widgets.fitting import fit_text
from companion_app.ui.widgets.letters import markup
from companion_app.ui.widgets.taps import Tappable

BACKSPACE, ENTER, ESCAPE, DELETE = 8, 13, 27, 127
Choice = tuple[str, Callable[[], object]]


def on_ui_thread(call: Callable[[], None]) -> None:
    Clock.schedule_once(lambda _elapsed: call())


class FitLabel(Label):
    """Shows `content` as large as fits, breaking even a long number into lines. Digits after a ^ are raised."""

    content = StringProperty()
    largest = NumericProperty(dp(18))
    margin = NumericProperty(0)  # kept free above and below, together
    reserved = NumericProperty(0)  # of its width, for what is drawn beside the words

    def __init__(self, **options: object) -> None:
        super().__init__(**options)
        self.bind(content=self._fit, size=self._fit, largest=self._fit, bold=self._fit, reserved=self._fit)
        self._fit()

    def _fit(self, *_args: object) -> None:
        if not self.content:
            self.text = ""
            return
        width, height = self.width - dp(6) - self.reserved, self.height - self.margin
        self.font_size, text = fit_text(self.content, width, height, self.largest, self.bold)
        marked = markup(text, powers=True)
        self.markup, self.text = marked is not None, text if marked is None else marked


class Key(Tappable, FitLabel):
    """A button whose text always fits."""

    action = ObjectProperty(None)
    letters = NumericProperty(0)  # their largest size; by default it follows the key's height
    chosen = BooleanProperty(False)


class KeyGrid(GridLayout):
    """Rows of keys. A tap does what its key stood for when the finger came down."""

    _actions: Sequence[Callable[[], object]] = ()

    def offer(self, choices: Sequence[Choice], chosen: str = "") -> None:
        self._actions = [action for _, action in choices]
        if len(self.children) != len(choices):
            self.clear_widgets()
            for at in range(len(choices)):
                self.add_widget(Key(on_press=partial(self._press, at), on_release=self._release))
        for key, (text, _) in zip(self.children[::-1], choices, strict=True):
            key.content, key.chosen = text, text == chosen

    def _press(self, at: int, key: Key) -> None:
        key.action = self._actions[at]

    def _release(self, key: Key) -> None:
        if key.parent is self:
            key.action()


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

    def on_page(self, _pages: object, page: str) -> None:
        if self.has_screen(page):
            self.current = page


class Sheet(ModalView):
    """A dialog over the screen."""

    def go_back(self) -> None:
        """Esc, or Android's Back."""
        self.dismiss(animation=False)


class CardChip(Tappable, BoxLayout):
    """One small card, or a sign."""

    rank = StringProperty()
    note = StringProperty()
    red = BooleanProperty(False)
    doubtful = BooleanProperty(False)
    is_sign = BooleanProperty(False)


class CardStrip(ScrollView):
    """A play as small cards."""

    __events__ = ("on_card",)
    follows_end = BooleanProperty(False)  # keeps the newest card in view while a long number is typed
    shows_all = BooleanProperty(False)  # at the cost of cards too small to tap surely
    _slots: Sequence[Slot] = ()

    def on_card(self, at: int) -> None:
        """The slot that was tapped."""

    def show(self, slots: Sequence[Slot]) -> None:
        if slots != self._slots:
            self._slots = slots
            self.ids.chips.clear_widgets()
            for at, slot in enumerate(slots):
                self.ids.chips.add_widget(_chip(slot, partial(self.dispatch, "on_card", at)))


def _chip(slot: Slot, tapped: Callable[[], None]) -> CardChip:
    card = slot.card
    note = "" if card is None else SUIT_SIGNS[card.suit] if slot.value is None else f"={slot.value}"
    return CardChip(
        rank=rank_text(card) if card else slot.sign or "?",
        note=note + ("?" if card and not slot.sure else ""),
        red=card is not None and card.suit in ("H", "D"),
        doubtful=not slot.sure,
        is_sign=bool(slot.sign),
        on_release=lambda _chip: tapped(),
    )


class RulingPanel(BoxLayout):
    """The ruling or the question, with its keys."""

    panel = ObjectProperty(Panel("idle"), rebind=True)
    progress = NumericProperty(-1)  # of the ring that shows a proposal being declared; none if negative
    detail_lines = NumericProperty(0)

    def on_panel(self, _view: object, panel: Panel) -> None:
        self.detail_lines = len(panel.detail.splitlines())

    def offer(self, answers: Sequence[Choice]) -> None:
        self.ids.answers.offer(answers)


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
