"""The Home screen, and the guide that a first run begins with."""

from kivy.properties import NumericProperty, StringProperty
from kivy.uix.widget import Widget

from companion_app.ui.widgets.basic import Page


class Emblem(Widget):
    """A card in a drawing."""

    rank = StringProperty()
    suit = StringProperty()
    angle = NumericProperty(0)


class Sketch(Widget):
    """A small drawing in the guide."""

    unit = NumericProperty(1)  # of length, for what is drawn on it


class Fan(Widget):
    """Three cards, fanned out as the app's emblem."""

    unit = NumericProperty(1)


class HomePage(Page):
    """The menu."""

    trouble = StringProperty()

    def go_back(self) -> None:
        """There is nothing behind it."""


class GuidePage(Page):
    """Three pictures that show how to play with the camera."""
