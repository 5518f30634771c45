"""What the screens of choices are made of. A switch is on or off, and a row of pills has one that is chosen."""

from kivy.properties import BooleanProperty, StringProperty
from kivy.uix.boxlayout import BoxLayout

from companion_app.ui.widgets.basic import Row
from companion_app.ui.widgets.taps import Tappable


class SwitchRow(Row):
    """A `Row` with a switch, which is on while it is chosen."""


class MenuTile(Tappable, BoxLayout):
    """A key with an icon, a name and perhaps a line about it."""

    icon = StringProperty()
    text = StringProperty()
    note = StringProperty()
    is_compact = BooleanProperty(False)  # the icon is above the name
