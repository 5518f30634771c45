"""The Home screen, and the guide that a first run begins with."""

from kivy.app import App
from kivy.clock import Clock
from kivy.graphics import Color, PopMatrix, PushMatrix, Rotate, SmoothLine
from kivy.properties import BooleanProperty, NumericProperty, StringProperty
from kivy.uix.boxlayout import BoxLayout
from kivy.uix.widget import Widget

from companion_app.ui import theme
from companion_app.ui.look.cards import TALLNESS, draw_card
from companion_app.ui.look.felt import Well, load_layout
from companion_app.ui.widgets.basic import Page
from daifugo import Card
from daifugo.variant import Part

_EMBLEM = tuple(Part(Card(rank, suit)) for rank, suit in ("6S", "QH", "AD"))  # 6121, a prime


class Fan(Widget):
    """Three cards, fanned out as the app's emblem."""

    def __init__(self, **options: object) -> None:
        super().__init__(**options)
        redraw = Clock.create_trigger(self._redraw, -1)
        self.bind(size=redraw, pos=redraw)

    def _redraw(self, _elapsed: float) -> None:
        width = max(10, min(self.width / 3.5, self.height / 2))
        height = width * TALLNESS
        x, y = self.center_x - width / 2, self.center_y - height * 0.48
        self.canvas.clear()
        with self.canvas:
            for angle, part in zip((11, 0, -11), _EMBLEM, strict=True):
                PushMatrix()
                Rotate(angle=angle, origin=(self.center_x, y - height * 3.4))
                draw_card(part, x, y, width, height)
                Color(*theme.PAPER)  # a turned edge would be jagged
                SmoothLine(rounded_rectangle=(x, y, width, height, width / 9), width=1.2)
                PopMatrix()


class HomePage(Page):
    """The menu."""

    trouble = StringProperty()
    roomy = BooleanProperty(True)

    def on_kv_post(self, _page: object) -> None:
        if not App.get_running_app().has_link:
            for key in (self.ids.online, self.ids.phones):
                key.parent.remove_widget(key)

    def go_back(self) -> None:
        """There is nothing behind it."""


class GuideStep(Well):
    """A picture and its `StepWords`."""


class CameraSketch(Widget):
    """A camera above a table."""

    unit = NumericProperty(1)  # of length, for what is drawn on it


class StepWords(BoxLayout):
    """What to do in a step of the guide."""

    title = StringProperty()
    words = StringProperty()
    is_large = BooleanProperty(True)


class GuidePage(Page):
    """Three pictures that show how to play with the camera."""

    cards = _EMBLEM

    def go_back(self) -> None:
        app = App.get_running_app()
        app.leave_guide(app.show_home)


load_layout(__file__)
