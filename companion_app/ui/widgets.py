"""Small widgets that the screens share. Their looks are in widgets.kv. None of them uses markup."""

from collections.abc import Callable, Sequence

from kivy.metrics import dp
from kivy.properties import BooleanProperty, NumericProperty, StringProperty
from kivy.uix.behaviors import ButtonBehavior
from kivy.uix.boxlayout import BoxLayout
from kivy.uix.gridlayout import GridLayout
from kivy.uix.label import Label
from kivy.uix.modalview import ModalView
from kivy.uix.screenmanager import NoTransition, ScreenManager

from companion_app.ui.fitting import fit_text
from daifugo import Card

SUIT_SIGNS = {"S": "♠", "H": "♥", "D": "♦", "C": "♣", "": ""}
Choice = tuple[str, Callable[[], object]]


def rank_text(card: Card) -> str:
    return {"T": "10", "X": "★"}.get(card.rank, card.rank)


def card_text(card: Card) -> str:
    return rank_text(card) + SUIT_SIGNS[card.suit]


class FitLabel(Label):
    """Shows `content` as large as fits, breaking even a long number into lines."""

    content = StringProperty()
    largest = NumericProperty(dp(18))

    def __init__(self, **options: object) -> None:
        super().__init__(**options)
        self.bind(content=self._fit, size=self._fit, largest=self._fit)

    def _fit(self, *_args: object) -> None:
        self.font_size, self.text = fit_text(self.content, self.width - dp(6), self.height, self.largest)


class Key(ButtonBehavior, FitLabel):
    chosen = BooleanProperty(False)


class KeyGrid(GridLayout):
    def offer(self, choices: Sequence[Choice], chosen: str = "") -> None:
        self.clear_widgets()
        for text, action in choices:
            self.add_widget(Key(content=text, chosen=text == chosen, on_release=lambda _key, act=action: act()))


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


class CardChip(ButtonBehavior, BoxLayout):
    rank = StringProperty()
    note = StringProperty()
    red = BooleanProperty(False)
    doubtful = BooleanProperty(False)
    is_sign = BooleanProperty(False)
