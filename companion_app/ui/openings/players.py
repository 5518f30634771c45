"""The Opening hands screen: each player, and whether their hand has been given."""

from collections.abc import Callable
from functools import partial

from kivy.app import App
from kivy.properties import ObjectProperty, StringProperty
from kivy.uix.boxlayout import BoxLayout

from companion_app.club.openings import Openings, read_openings, save_opening
from companion_app.present.language import _
from companion_app.present.openings import Opening, opening_rows
from companion_app.present.words.records import left_out_text
from companion_app.present.words.table import short_name
from companion_app.storage.games import Store
from companion_app.ui.look.felt import Question, load_layout
from companion_app.ui.openings.hand import HandPage
from companion_app.ui.review import shelf  # noqa: F401 (the layout uses it)
from companion_app.ui.widgets.basic import Choice, Page
from companion_app.ui.widgets.taps import Tappable
from daifugo import InputError

_Listed = tuple[list[Opening], bool, InputError | None]  # the rows, whether they are hidden, and why they do not fit


class OpeningTile(Tappable, BoxLayout):
    """One player's hand."""

    page = ObjectProperty()
    row = ObjectProperty(Opening(), rebind=True)

    def show(self, row: Opening) -> None:
        self.row = row


class OpeningsPage(Page):
    """A screen of its own, so that no game's camera takes a hand for a play or keeps a picture of it."""

    trouble = StringProperty()
    note = StringProperty()

    def __init__(self, number: int, back: Callable[[], None]) -> None:
        super().__init__()
        self._app, self._number, self._back = App.get_running_app(), number, back
        self._hand: HandPage | None = None
        self.ids.rows.make = partial(OpeningTile, page=self)
        self._read()

    def leave(self) -> None:
        if self._hand:
            self._hand.leave()
            self._hand = None

    def go_back(self) -> None:
        self._back()

    def _read(self) -> None:
        self._app.with_store(lambda store: _listed(read_openings(store, self._number)), self._show)

    def _show(self, listed: _Listed) -> None:
        rows, is_hidden, misfit = listed
        self.ids.rows.show(rows)
        self.trouble = left_out_text(False, misfit)
        hidden = _("A saved hand stays hidden until the game is over.")
        self.note = hidden if is_hidden else _("With the hands, Review finds missed wins and the sūfu is complete.")

    def enter(self, row: Opening) -> None:
        if self._hand is None:
            self._hand = HandPage(row, partial(self._save, row.seat), self._come_back)
            self._app.show(self._hand)

    def ask_to_remove(self, row: Opening) -> None:
        answers: list[Choice] = [(_("Cancel"), lambda: None), (_("Delete"), partial(self._save, row.seat, ""))]
        Question().ask(_("{name}'s hand", name=short_name(row.name)), [], answers)

    def _save(self, seat: int, ranks: str) -> None:
        """If it is refused, the cards stay on the screen with the reason."""

        def save(store: Store) -> Openings:
            return save_opening(store, self._number, seat, ranks)

        self._app.change_store(save, lambda _saved: self._come_back(), once=True)

    def _come_back(self) -> None:
        self.leave()
        self._app.show(self)
        self._read()


def _listed(openings: Openings) -> _Listed:
    rows = opening_rows(openings)
    try:
        openings.filled_in()
    except InputError as misfit:
        return rows, openings.is_hidden, misfit
    return rows, openings.is_hidden, None


load_layout(__file__)
