"""The rows that the club's lists share."""

from collections.abc import Callable
from typing import Any

from kivy.properties import ObjectProperty, StringProperty
from kivy.uix.boxlayout import BoxLayout

from companion_app.present.club.lists import Entry
from companion_app.ui.look.felt import load_layout
from companion_app.ui.review import shelf  # noqa: F401 (the layouts use it)
from companion_app.ui.widgets.taps import Tappable


class ListTile(Tappable, BoxLayout):
    """One item of a list, which is put into words only when it comes into sight."""

    row = ObjectProperty(Entry(), rebind=True)
    text = StringProperty()

    def __init__(self, describe: Callable[[Any], object], choose: Callable[[Any], object]) -> None:
        super().__init__()
        self._describe, self._choose, self.item = describe, choose, None

    def show(self, item: Any) -> None:
        self.item, self.row = item, self._describe(item)

    def on_release(self) -> None:
        self._choose(self.item)


class EntryTile(ListTile):
    """Shows an `Entry`."""


load_layout(__file__)
