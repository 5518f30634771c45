"""The felt, and the text and keys that lie on it."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from kivy.lang import Builder
from kivy.metrics import dp
from kivy.properties import BooleanProperty, ColorProperty, NumericProperty, StringProperty
from kivy.uix.boxlayout import BoxLayout
from kivy.uix.gridlayout import GridLayout
from kivy.uix.label import Label
from kivy.uix.widget import Widget

from companion_app.ui import theme
from companion_app.ui.widgets.basic import Choice, Sheet
from companion_app.ui.widgets.fitting import fit_text
from companion_app.ui.widgets.letters import markup
from companion_app.ui.widgets.taps import Tappable

_UI = Path(__file__).parents[1]
_SHARED_LAYOUTS = (_UI / "widgets" / "basic.kv", _UI / "look" / "felt.kv", _UI / "look" / "forms.kv")


def load_layout(module_file: str) -> None:
    """The shared layouts come first, since a later rule wins over an earlier one."""
    for file in map(str, (*_SHARED_LAYOUTS, Path(module_file).with_suffix(".kv"))):
        if file not in Builder.files:
            Builder.load_file(file, encoding="utf-8")


class Text(Label):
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


class Pill(Tappable, Text):
    """A round key. The gold one is the screen's main action."""

    icon = StringProperty()
    icon_side = NumericProperty(0)
    gold = BooleanProperty(False)
    chosen = BooleanProperty(False)


class IconKey(Tappable, Widget):
    """A key with a drawing in place of words."""

    icon = StringProperty()
    color = ColorProperty(theme.TEXT)


class Icon(Widget):
    """One of `icons.ICONS`, to look at."""

    icon = StringProperty()
    color = ColorProperty(theme.TEXT)


class Badge(Text):
    """Words on a pill that is just as wide as they are."""

    fill = ColorProperty(theme.TILE)


class Avatar(Text):
    """A player's initial on their seat's colour."""

    name = StringProperty()
    seat = NumericProperty(0)

    def on_name(self, _avatar: object, name: str) -> None:
        self.content = name.strip()[:1].upper()


class Header(BoxLayout):
    """The way back and the screen's title. Keys that are added to it come at its right end."""

    title = StringProperty()


class Well(BoxLayout):
    """A darker panel, perhaps with a frame."""

    frame = ColorProperty((0, 0, 0, 0))


class Pills(GridLayout):
    """Keys of which some may be chosen."""

    letters = NumericProperty(dp(17))
    _actions: Sequence[Choice] = ()

    def offer(self, choices: Sequence[Choice], chosen: Sequence[str] = ()) -> None:
        self._actions = choices
        if len(self.children) != len(choices):
            self.clear_widgets()
            for at in range(len(choices)):
                key = Pill(on_release=lambda _key, at=at: self._actions[at][1]())
                key.largest = self.letters
                self.bind(letters=key.setter("largest"))
                self.add_widget(key)
        for key, (text, _action) in zip(self.children[::-1], choices, strict=True):
            key.content, key.chosen = text, text in chosen


class Question(Sheet):
    """A heading, any short answers in a grid, and longer ones below them."""

    heading = StringProperty()

    def ask(self, heading: str, short: Sequence[Choice], long: Sequence[Choice]) -> None:
        """Any answer closes it."""

        def closing(choices: Sequence[Choice]) -> list[Choice]:
            return [(text, partial(self._answer, action)) for text, action in choices]

        self.heading = heading
        self.ids.short.offer(closing(short))
        self.ids.long.offer(closing(long))
        self.open(animation=False)

    def _answer(self, action: Callable[[], object]) -> None:
        self.dismiss(animation=False)
        action()
