"""The end of a game against the computer: the places, and the wins that the player missed."""

from collections.abc import Callable
from datetime import date
from functools import partial

from kivy.app import App
from kivy.properties import NumericProperty, ObjectProperty, StringProperty
from kivy.uix.boxlayout import BoxLayout

from companion_app.live.workers import Worker
from companion_app.practice.match import Match
from companion_app.practice.review import Review, review
from companion_app.practice.tray import Tray
from companion_app.present.language import _, error_sentence
from companion_app.present.practice import places, publication, winner_shown
from companion_app.present.shown import Shown
from companion_app.present.words.practice import miss_text, move_text
from companion_app.present.words.records import copying_text
from companion_app.ui.look import cards  # noqa: F401 (the layout uses its widgets)
from companion_app.ui.look.felt import Question, load_layout
from companion_app.ui.review.sharing import Sharing
from companion_app.ui.widgets.basic import ENTER, Page, on_ui_thread
from daifugo import InputError
from daifugo.variant import Part


class PlaceRow(BoxLayout):
    """A place, its player and a note."""

    row = ObjectProperty(("", ""))


class PracticeResult(Page):
    """The misses are shown one at a time."""

    winner = ObjectProperty(Shown(), rebind=True)
    heading = StringProperty()  # of the miss on show
    advice = StringProperty()
    trouble = StringProperty()
    news = StringProperty()
    at = NumericProperty(0)
    count = NumericProperty(0)

    def __init__(self, match: Match, next_table: Callable[[], Page]) -> None:
        super().__init__()
        self._app, self._match, self._next_table = App.get_running_app(), match, next_table
        self._review = Review((), complete=True)
        self.winner, self.advice = winner_shown(match), _("Looking for missed wins…")
        self.ids.winning.by_rank = self.ids.line.by_rank = not match.variant.spells_numbers
        for row in places(match):
            self.ids.places.add_widget(PlaceRow(row=row))
        self._worker = Worker("review", on_ui_thread, self._show_error)
        self._worker.start(lambda job: job.send(partial(self._show_review, review(match))))

    def leave(self) -> None:
        self._worker.close(wait=False)

    def next_game(self) -> None:
        self._app.go(self._next_table)

    def pressed(self, key: int) -> None:
        if key == ENTER:
            self.next_game()

    def go_back(self) -> None:
        self._app.show_practice()

    def open_menu(self) -> None:
        sharing = Sharing(lambda _store: publication(self._match, date.today()), self._say)
        choices = [(copying_text(self._match.variant), sharing.copy), (_("Export"), sharing.export)]
        Question().ask(_("Result"), [], choices)

    def _say(self, news: str) -> None:
        self.trouble, self.news = "", news

    def _show_error(self, error: InputError) -> None:
        self.advice = error_sentence(error)

    def _show_review(self, found: Review) -> None:
        self._review, self.count = found, len(found.misses)
        unchecked = "" if found.complete else _("Some moves were too long to check fully.")
        self.advice = "\n".join([_("No missed win was found."), unchecked]).strip()
        self.step(0)

    def step(self, by: int) -> None:
        if not 0 <= self.at + by < self.count:
            return
        self.at += by
        miss, variant = self._review.misses[self.at], self._match.variant
        self.heading = _("Move {number}", number=miss.note.move + 1) + f": {move_text(miss.move)}"
        self.advice = miss_text(miss)
        self.ids.hand.parts = tuple(map(Part, miss.hand))
        # The line's plays are given the suits that the hand had.
        tray, parts = Tray(miss.hand), list[Part]()
        for play in miss.note.line:
            tray = tray.holding(variant.parts(play))
            parts += [Part(sign="→")] * bool(parts) + [*tray.draft.slots]
            tray = Tray(tuple(card for at, card in enumerate(tray.hand) if at not in tray.sources))
        self.ids.line.parts = tuple(parts)


load_layout(__file__)
