"""A grid of keys that may be cards, and a sheet of them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from kivy.metrics import dp
from kivy.properties import BooleanProperty, NumericProperty, ObjectProperty, StringProperty
from kivy.uix.gridlayout import GridLayout

from companion_app.present.language import _
from companion_app.ui.look.felt import Pill, load_layout
from companion_app.ui.widgets.basic import Sheet


@dataclass(frozen=True)
class Offer:
    """What one key says and does. With no action it cannot be used."""

    text: str
    action: Callable[[], object] | None
    icon: str = ""
    gold: bool = False
    chosen: bool = False
    is_card: bool = False
    width: float = 1  # as a share of its row


class OfferKey(Pill):
    """A tap does what the key stood for when the finger came down."""

    action = ObjectProperty(None, allownone=True)
    is_card = BooleanProperty(False)
    _pressed: Callable[[], object] | None = None

    def take(self, offer: Offer) -> None:
        self.content, self.icon, self.gold, self.chosen = offer.text, offer.icon, offer.gold, offer.chosen
        self.action, self.is_card, self.size_hint_x = offer.action, offer.is_card, offer.width
        self.disabled = offer.action is None

    def on_press(self) -> None:
        self._pressed = self.action

    def on_release(self) -> None:
        if self._pressed and self.parent:
            self._pressed()


class Keypad(GridLayout):
    """Keys that are kept from one offer to the next, since making them is slow."""

    letters = NumericProperty(dp(18))

    def __init__(self, **options: object) -> None:
        super().__init__(**options)
        self._spare: list[OfferKey] = []

    def keep_spare(self) -> None:
        """Makes one key ahead of need."""
        self._spare.append(OfferKey())

    def offer(self, offers: Sequence[Offer]) -> None:
        while len(self.children) > len(offers):
            self._spare.append(self.children[0])
            self.remove_widget(self.children[0])
        while len(self.children) < len(offers):
            self.add_widget(self._spare.pop() if self._spare else OfferKey())
        for key, offer in zip(self.children[::-1], offers, strict=True):
            key.take(offer)


class KeySheet(Sheet):
    """A heading, short keys in a grid, longer ones below them, and a note."""

    heading = StringProperty()
    note = StringProperty()

    def show(self, heading: str, short: Sequence[Offer] = (), long: Sequence[Offer] = ()) -> None:
        """It opens, if it is not open yet."""
        self.heading = heading
        self.ids.short.offer(short)
        self.ids.long.offer(long)
        if not self.parent:
            self.open(animation=False)

    def closing(self, offers: Sequence[Offer]) -> list[Offer]:
        """The same keys, of which each first closes the sheet."""
        return [replace(one, action=one.action and partial(self._close_and, one.action)) for one in offers]

    @property
    def cancel(self) -> Offer:
        return Offer(_("Cancel"), self.go_back)

    def _close_and(self, action: Callable[[], object]) -> None:
        self.go_back()
        action()


load_layout(__file__)
