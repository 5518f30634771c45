"""What the game and the drill share: the ruling in the middle, and the two frames between which cards are tapped."""

from functools import partial

from kivy.metrics import dp
from kivy.properties import BooleanProperty, NumericProperty, ObjectProperty, StringProperty
from kivy.uix.boxlayout import BoxLayout

from companion_app.live.workers import Worker
from companion_app.practice.tray import Tray
from companion_app.present.practice import Shown
from companion_app.present.words.practice import number_text
from companion_app.ui.look import cards  # noqa: F401 (the layout uses its widgets)
from companion_app.ui.look.felt import load_layout
from companion_app.ui.widgets.basic import on_ui_thread
from daifugo.variant import Part


class Middle(BoxLayout):
    """A play and its ruling. A foul's factors follow when they are ready."""

    shown = ObjectProperty(Shown(), rebind=True)
    unit = NumericProperty(dp(1))
    by_rank = BooleanProperty(False)

    def __init__(self, **options: object) -> None:
        super().__init__(**options)
        self._asked: Shown | None = None
        self._worker = Worker("factors", on_ui_thread, lambda _error: None)  # the ruling stands without them

    def show(self, shown: Shown) -> None:
        if shown != self._asked:
            self._asked = self.shown = shown
            self._worker.start(lambda job: job.send(partial(setattr, self, "shown", shown.with_factors())))

    def close(self) -> None:
        self._worker.close(wait=False)


class Frames(BoxLayout):
    """The play in a red frame, with its number, above the hand in a blue one."""

    __events__ = ("on_take", "on_put_back")
    unit = NumericProperty(dp(1))
    by_rank = BooleanProperty(False)
    hand_room = NumericProperty(dp(200))  # the most height that the hand may take
    play_rows = NumericProperty(1)
    number = StringProperty()

    def on_take(self, place: int) -> None:
        """A card of the hand was tapped."""

    def on_put_back(self, at: int) -> None:
        """A card or a sign of the play was tapped."""

    def show(self, tray: Tray, has_number: bool = True) -> None:
        self.number = number_text(tray.draft) if has_number else ""
        self.ids.play.parts = tray.draft.slots
        self.ids.hand.parts = tuple(None if at in tray.sources else Part(card) for at, card in enumerate(tray.hand))


load_layout(__file__)
