"""The saved games: searching, opening, importing and deleting them."""

import math
import time
from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path

from kivy.app import App
from kivy.clock import Clock
from kivy.core.clipboard import Clipboard
from kivy.properties import ObjectProperty, StringProperty
from kivy.uix.boxlayout import BoxLayout

from companion_app.club.history import erase_deleted
from companion_app.live.workers import Worker
from companion_app.present.language import _, error_sentence
from companion_app.present.past.games import Found, GameRow, find_games, game_row, newest_games, reading_text
from companion_app.present.past.review import Story, saved_story
from companion_app.present.records import Imported, Refused, import_file, import_pasted
from companion_app.present.words.records import passed_over_text
from companion_app.storage.folders import documents_folder
from companion_app.storage.games import Listing, Store
from companion_app.ui.look.felt import load_layout
from companion_app.ui.review.review import ReviewPage
from companion_app.ui.review.shelf import rehouse
from companion_app.ui.widgets.basic import Page, on_ui_thread
from companion_app.ui.widgets.file_chooser import FileSheet
from companion_app.ui.widgets.taps import DOUBLE_TAP_SECONDS, Tappable

_RECORD_SUFFIXES = (".txt", ".text", ".sufu", ".log")
_TYPING_SECONDS = 0.15
_DELETING_SECONDS = 0.6  # from one to the next; a list passes its taps on late, when the next game has moved up


class SavedGameTile(Tappable, BoxLayout):
    """One saved game."""

    page = ObjectProperty()
    game = ObjectProperty(None)
    row = ObjectProperty(GameRow(), rebind=True)

    def show(self, game: Listing) -> None:
        self.game, self.row = game, game_row(game)


class HistoryPage(Page):
    """Every saved game that matches the search, newest first. A game's review is a part of this screen."""

    trouble = StringProperty()
    reading = StringProperty()
    tally = StringProperty()
    emptiness = StringProperty()  # why the list is empty
    deleted = StringProperty()  # what Undo would bring back
    refused = ObjectProperty(None, allownone=True)  # the record whose faulty line is being mended

    def __init__(self) -> None:
        super().__init__()
        self._app, self._found = App.get_running_app(), Found([], {}, 0)
        self._deleted: list[Listing] = []
        self._review: ReviewPage | None = None
        self._pasted, self._pasted_at, self._deleted_at = "", -math.inf, -math.inf
        self._search_soon = Clock.create_trigger(lambda _elapsed: self._search(), _TYPING_SECONDS)
        self._writer = Worker("history", on_ui_thread, self._app.show_trouble)  # no search overtakes what it does
        self.ids.games.make = partial(SavedGameTile, page=self)
        self._app.with_store(newest_games, self._begin)

    def leave(self) -> None:
        self._search_soon.cancel()
        self._writer.close(wait=False)
        if self._review:
            self._review.leave()

    def go_back(self) -> None:
        if self.refused:
            self._forget_trouble()
        elif self.ids.query.text:
            self.ids.query.text = ""
        else:
            super().go_back()

    def on_size(self, *_args: object) -> None:
        """A narrow window has no room for the keys beside the title."""
        rehouse(self.ids.actions, self.ids.corner if self.wide else self)

    # Searching

    def query_changed(self) -> None:
        self.trouble = self.trouble if self.refused else ""
        self.ids.games.reveal(0)
        self._search_soon.cancel()
        self._search_soon()

    def _search(self) -> None:
        if self.parent:
            self._app.with_store(partial(find_games, query=self.ids.query.text), self._list)

    def _begin(self, newest: Found) -> None:
        self.ids.games.show(newest.games)
        self._app.with_store(_tidied, self._list)

    def _list(self, found: Found) -> None:
        self._found, count = found, len(found.games)
        self.ids.games.show(found.games)
        self.tally = _("1 game") if count == 1 else _("{count} games", count=count) if count else ""
        self.reading = reading_text(found.unread)
        if found.unread:
            self._search()
        nothing = _("No game matches.") if self.ids.query.text else _("No games yet. Play one, or import a record.")
        self.emptiness = "" if count or found.unread else nothing

    # Deleting

    def delete(self, game: Listing) -> None:
        if game in self._deleted or time.monotonic() - self._deleted_at < _DELETING_SECONDS:
            return
        self._deleted_at = time.monotonic()
        self._deleted.append(game)
        self._change(partial(Store.delete, game=game.number))

    def undo(self) -> None:
        if self._deleted:
            self._change(partial(Store.restore, game=self._deleted.pop().number))

    def _change(self, change: Callable[[Store], None]) -> None:
        def changed() -> None:
            with closing(Store(self._app.folder)) as store:
                change(store)
            on_ui_thread(self._search)

        self.deleted = _("Deleted: {game}", game=game_row(self._deleted[-1]).players) if self._deleted else ""
        self._writer.queue(changed)

    # Opening

    def open(self, game: Listing) -> None:
        self.review(game.number, self._found.moves.get(game.number))

    def review(self, number: int, position: int | None = None, news: str = "") -> None:
        def show(told: Story) -> None:
            self._forget_trouble()
            self._review = ReviewPage(number, told, position, self._come_back)
            if news:
                self._review.say(news)
            self._app.show(self._review)

        self._search_soon.cancel()
        self._app.with_store(partial(saved_story, number=number), show)

    def _come_back(self) -> None:
        self._app.show(self)
        self._search()

    # Importing

    def choose_file(self) -> None:
        folder = documents_folder() if documents_folder().is_dir() else self._app.first_folder  # where exports go
        FileSheet(folder, _RECORD_SUFFIXES, self.dropped).open(animation=False)

    def dropped(self, path: Path) -> None:
        self._import(partial(import_file, path=path))

    def paste(self) -> None:
        """A double tap saves the game once."""
        text = Clipboard.paste()
        if text != self._pasted or time.monotonic() - self._pasted_at > DOUBLE_TAP_SECONDS:
            self._import(partial(import_pasted, text=text))
            self._pasted, self._pasted_at = text, time.monotonic()

    def mend(self) -> None:
        if refused := self.refused:
            self._import(partial(import_pasted, text=refused.mended(self.ids.mending.text)))

    def _import(self, read: Callable[[Store], Imported | Refused]) -> None:
        self._search_soon.cancel()
        self.trouble = ""
        self._app.change_store(read, self._imported, once=True)

    def _imported(self, outcome: Imported | Refused) -> None:
        if isinstance(outcome, Refused):
            self.trouble, self.refused = error_sentence(outcome.error), outcome if outcome.can_be_mended else None
            self.ids.mending.text = outcome.line if self.refused else ""
        else:
            self._forget_trouble()
            self.review(outcome.journal.number or 0, news=passed_over_text(outcome.passed_over))

    def _forget_trouble(self) -> None:
        self.trouble, self.refused, self.ids.mending.text = "", None, ""


def _tidied(store: Store) -> Found:
    erase_deleted(store)
    return find_games(store, "")


load_layout(__file__)
