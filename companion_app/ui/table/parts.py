"""Parts of the Table screen that come and go: the question, and the camera's picture."""

from collections.abc import Sequence
from typing import Any

from kivy.properties import BooleanProperty, NumericProperty, ObjectProperty, StringProperty
from kivy.uix.floatlayout import FloatLayout

from companion_app.present.questions import Question
from companion_app.ui.look.felt import Well, load_layout
from companion_app.ui.table import seats  # noqa: F401 (the layout uses its widgets)
from companion_app.ui.table.stage import RulingStage
from companion_app.ui.widgets import viewer  # noqa: F401 (the layout uses its widget)
from companion_app.ui.widgets.taps import Tappable


class QuestionPanel(Well):
    """One question with its answers: large if play waits for it, and else a strip below the ruling."""

    question = ObjectProperty(Question("", ""), rebind=True)
    progress = NumericProperty(-1)  # of cards towards being declared; none if negative


class CameraView(FloatLayout):
    """The live picture, with a word on its health."""

    health = StringProperty()
    is_well = BooleanProperty(True)


class TableStage(Tappable, RulingStage):
    """A ruling whose cards can be tapped."""

    def collide_point(self, x: float, y: float) -> bool:
        return bool(self.shown.slots and self.ids.cards.collide_point(x, y))


def fill(box: Any, *parts: Any) -> None:
    """Leaves just these in the box, in this order. One that is false is left out."""
    wanted: Sequence[Any] = [part.__self__ for part in parts if part]
    if box.children[::-1] != wanted:
        box.clear_widgets()
        for part in wanted:
            if part.parent:
                part.parent.remove_widget(part)
            box.add_widget(part)


load_layout(__file__)
