"""The drill's screen: find the prime in this hand."""

from collections.abc import Callable
from functools import partial
from random import Random

from kivy.app import App
from kivy.properties import BooleanProperty, NumericProperty

from companion_app.live.workers import Worker
from companion_app.practice.drill import SIZES, Drill
from companion_app.practice.tray import Tray
from companion_app.present.language import error_sentence
from companion_app.present.practice import drill_shown
from companion_app.present.shown import Shown
from companion_app.present.words.table import count_text
from companion_app.ui.look.felt import load_layout
from companion_app.ui.practice import board  # noqa: F401 (the layout uses its widgets)
from companion_app.ui.widgets.basic import BACKSPACE, ENTER, Page, on_ui_thread
from daifugo import Card, InputError
from daifugo.cards import RANKS
from daifugo.text import plain_cards


class DrillPage(Page):
    """One hand after another, with a count of those solved in a row."""

    streak = NumericProperty(0)
    is_ready = BooleanProperty(False)
    is_over = BooleanProperty(False)

    def __init__(self) -> None:
        super().__init__()
        self._app = App.get_running_app()
        self.drill: Drill | None = None
        self._worker = Worker("drill", on_ui_thread, self._show_error)
        self.deal(SIZES[1], streak=0)

    def leave(self) -> None:
        self._worker.close(wait=False)
        self.ids.stage.close()

    def deal(self, size: int, streak: int) -> None:
        self.drill = None
        self.ids.sizes.offer([(count_text(one), partial(self.deal, one, 0)) for one in SIZES], [count_text(size)])
        self._worker.start(lambda job: job.send(partial(self._show, Drill.deal(size, Random(), streak))))

    def take(self, place: int) -> None:
        self._edit(lambda tray: tray.take(place))

    def put_back(self, at: int) -> None:
        self._edit(lambda tray: tray.put_back(at))

    def submit(self) -> None:
        drill = self.drill
        if drill and drill.is_over:
            self.deal(len(drill.tray.hand), drill.streak)
        elif drill and drill.is_ready:
            self._show(checked := drill.check())
            self._app.play("valid" if checked.is_over else "foul")

    def give_up(self) -> None:
        if self.drill:
            self._show(self.drill.give_up())

    def typed(self, text: str) -> None:
        for rank in plain_cards(text).replace("1", "A"):
            if self.drill and rank in RANKS and (place := self.drill.tray.place_of(Card(rank))) is not None:
                self.take(place)

    def pressed(self, key: int) -> None:
        if key == BACKSPACE:
            self._edit(lambda tray: tray.put_back(len(tray.sources) - 1))
        elif key == ENTER:
            self.submit()

    def go_back(self) -> None:
        self._app.show_practice()

    def _edit(self, edit: Callable[[Tray], Tray]) -> None:
        if self.drill:
            self._show(self.drill.with_tray(edit(self.drill.tray)))

    def _show(self, drill: Drill) -> None:
        self.drill, self.streak, self.is_ready, self.is_over = drill, drill.streak, drill.is_ready, drill.is_over
        self.ids.frames.show(drill.tray)
        self.ids.stage.show(drill_shown(drill))

    def _show_error(self, error: InputError) -> None:
        self.ids.stage.show(Shown(detail=error_sentence(error)))


load_layout(__file__)
