"""Everyone who has played, and each one's own page."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

from kivy.app import App
from kivy.properties import ObjectProperty, StringProperty

from companion_app.club.players import Career, Outing, career, players, rename
from companion_app.present.club.lists import Entry, outing_entry
from companion_app.present.form import Form
from companion_app.present.language import _
from companion_app.present.past.games import folded
from companion_app.present.past.review import saved_story
from companion_app.present.words.table import short_name
from companion_app.ui.club.tiles import EntryTile, ListTile
from companion_app.ui.look.felt import Question, load_layout
from companion_app.ui.review.review import ReviewPage
from companion_app.ui.widgets.basic import Page, Sheet
from daifugo import InputError


class PlayerTile(ListTile):
    """A name, with its initial."""


class PlayersPage(Page):
    """Whoever played last comes first."""

    trouble = StringProperty()
    emptiness = StringProperty()

    def __init__(self) -> None:
        super().__init__()
        self._app = App.get_running_app()
        self._names: Sequence[str] = ()
        self.ids.players.make = partial(PlayerTile, Entry, self.open)
        self._app.with_store(players, self._list)

    def go_back(self) -> None:
        self._app.show_club()

    def open(self, name: str) -> None:
        self._app.show(PlayerPage(name, self._come_back))

    def _come_back(self) -> None:
        self._app.show(self)
        self._app.with_store(players, self._list)

    def _list(self, names: Sequence[str]) -> None:
        self._names, self.emptiness = names, "" if names else _("No game has been played yet.")
        self.search()

    def search(self) -> None:
        typed = folded(self.ids.query.text.strip())
        self.ids.players.show([name for name in self._names if typed in folded(name)], rewind=True)


class NameSheet(Sheet):
    """Asks for a line of text."""

    heading = StringProperty()

    def __init__(self, heading: str, name: str, done: Callable[[str], None]) -> None:
        super().__init__()
        self.heading, self._done = heading, done
        self.open(animation=False)
        self.ids.name.text, self.ids.name.focus = name, True
        self.ids.name.select_all()

    def on_dismiss(self) -> None:
        self.ids.name.focus = False

    def save(self) -> None:
        self.go_back()
        self._done(self.ids.name.text)


class PlayerPage(Page):
    """One player's games, wins, fouls, largest prime and results."""

    career = ObjectProperty(Career("", (), 0, 0, 0, None), rebind=True)
    trouble = StringProperty()

    def __init__(self, name: str, back: Callable[[], None]) -> None:
        super().__init__()
        self._app, self._back = App.get_running_app(), back
        self.ids.results.make = partial(EntryTile, lambda one: outing_entry(self.career.name, one), self._open)
        self._read(name)

    def go_back(self) -> None:
        self._back()

    def _read(self, name: str) -> None:
        self._app.with_store(partial(career, name=name), self._show)

    def _show(self, found: Career) -> None:
        self.career, self.trouble = found, ""
        self.ids.results.show(found.outings)

    def _open(self, outing: Outing) -> None:
        """A game that was refereed has a review, and any other result its evening."""
        result, app = outing.result, self._app
        if result.entry:
            app.show_evening(outing.series)
        else:
            app.with_store(
                partial(saved_story, number=result.game),
                lambda told: app.show(ReviewPage(result.game, told, None, partial(app.show, self))),
            )

    def ask_name(self) -> None:
        def named(name: str) -> None:
            self._app.with_store(players, partial(self._confirm, name.strip()))

        NameSheet(_("A new name keeps every result."), self.career.name, named)

    def _confirm(self, new: str, taken: Sequence[str]) -> None:
        old = self.career.name
        save = partial(self._app.change_store, partial(rename, old=old, typed=new), partial(self._renamed, old))
        if new == old or new not in taken:
            save()
        else:
            question = _(
                "Is {old} the same person as {new}? This cannot be undone.", old=short_name(old), new=short_name(new)
            )
            Question().ask(question, [], [(_("Cancel"), lambda: None), (_("Make them one"), save)])

    def _renamed(self, old: str, new: str) -> None:
        # Or New game would offer the old name, and make a new player of it.
        with suppress(InputError):
            form = Form().with_json(self._app.settings.last_table)
            if old in form.names:
                self._app.remember(last_table=form.with_player(form.names.index(old), name=new).to_json())
        self._read(new)


load_layout(__file__)
