"""What the game, the drill and the lessons share: the two frames between which cards are tapped."""

from kivy.metrics import dp
from kivy.properties import BooleanProperty, NumericProperty, StringProperty
from kivy.uix.boxlayout import BoxLayout

from companion_app.practice.tray import Tray
from companion_app.present.words.table import number_text
from companion_app.ui.look.felt import load_layout
from companion_app.ui.table import seats, stage  # noqa: F401 (the layouts that have frames use these widgets too)
from daifugo.variant import Part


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
