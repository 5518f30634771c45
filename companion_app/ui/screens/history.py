"""Past games: the list, one game move by move, and the primes that each player has met."""

import time
from collections.abc import Sequence
from datetime import datetime
from functools import partial
from pathlib import Path

from kivy.app import App
from kivy.properties import ObjectProperty, StringProperty

from companion_app.club.history import past_games, primes_met
from companion_app.club.records import export_game
from companion_app.game.draft import Draft
from companion_app.game.inference import deciding_line
from companion_app.game.journal import Journal
from companion_app.present.language import _
from companion_app.present.panels import Panel, line_panel
from companion_app.present.records import import_file
from companion_app.present.words.options import GAMES
from companion_app.present.words.table import field_text
from companion_app.storage.folders import documents_folder
from companion_app.storage.games import Listing, Store
from companion_app.ui.widgets.basic import Page
from companion_app.ui.widgets.file_chooser import FileSheet, shown_name

_RECORD_SUFFIXES = (".txt", ".text", ".sufu", ".log")
_FIRST_GAMES = 100  # so that a long history opens at once
_LEFT, _RIGHT = 276, 275


class ListPage(Page):
    """A heading, a list and some keys."""

    heading = StringProperty()
    trouble = StringProperty()


class HistoryPage(ListPage):
    """Every saved game, newest first."""

    def __init__(self) -> None:
        super().__init__(heading=_("History"))
        self._app = App.get_running_app()
        self.ids.actions.offer([(_("Import"), self._choose_file), (_("Back"), self._app.show_home)])
        self._fetch(_FIRST_GAMES)

    def _fetch(self, most: int) -> None:
        def work(store: Store) -> list[tuple[Listing, str]]:
            return [(one, _summary(one)) for one in past_games(store, most + 1)]

        self._app.with_store(work, partial(self._list, most))

    def _list(self, most: int, games: Sequence[tuple[Listing, str]]) -> None:
        older = [(_("Older games"), partial(self._fetch, most * 4), False)] * (len(games) > most)
        self.ids.rows.show([*((text, partial(self._open, one), False) for one, text in games[:most]), *older])
        self.trouble = "" if games else _("No games yet. Play one, or import a record.")

    def _open(self, game: Listing) -> None:
        self._app.with_store(partial(Journal.open, number=game.number), partial(self._step_through, game.started))

    def _step_through(self, started: float, journal: Journal) -> None:
        self._app.go(lambda: ReplayPage(journal, started))

    def _choose_file(self) -> None:
        FileSheet(self._app.first_folder, _RECORD_SUFFIXES, self.dropped).open(animation=False)

    def dropped(self, path: Path) -> None:
        self._app.with_store(partial(import_file, path=path), partial(self._step_through, time.time()))


def _summary(game: Listing) -> str:
    started, result = f"{datetime.fromtimestamp(game.started):%Y-%m-%d %H:%M}", game.result
    if result is None:
        return f"{started}\n" + _("This game is damaged, and cannot be opened.")
    if result.ranking and result.players:
        outcome = " · ".join(f"{place}. {result.players[seat]}" for place, seat in enumerate(result.ranking, 1))
    else:
        outcome = " · ".join([", ".join(result.players) or _("No seats"), _("unfinished")])
    return f"{started} · {_(GAMES[result.game])}\n{outcome}"


class PrimesPage(ListPage):
    """The players, and the primes that each has played."""

    def __init__(self) -> None:
        super().__init__(heading=_("Primes met"))
        self._app = App.get_running_app()
        self.ids.actions.offer([(_("Back"), self._app.show_home)])
        self._app.with_store(primes_met, self._list_players)

    def _list_players(self, met: dict[str, list[int]]) -> None:
        self.heading, self.trouble = _("Primes met"), "" if met else _("Primes that are played in a game collect here.")
        self.ids.actions.offer([(_("Back"), self._app.show_home)])
        tallies = {
            name: _("Primes: {count} · largest: {number}", count=len(primes), number=primes[0])
            for name, primes in sorted(met.items(), key=lambda pair: -pair[1][0])
        }
        self.ids.rows.show(
            [(f"{name}\n{text}", partial(self._list_primes, met, name), False) for name, text in tallies.items()]
        )

    def _list_primes(self, met: dict[str, list[int]], name: str) -> None:
        self.heading = name
        self.ids.actions.offer([(_("Back"), partial(self._list_players, met))])
        self.ids.rows.show([("★ " * (at == 0) + str(value), None, at == 0) for at, value in enumerate(met[name])])


class ReplayPage(Page):
    """One saved game, a move at a time."""

    panel = ObjectProperty(Panel("idle"), rebind=True)
    heading = StringProperty()
    status = StringProperty()
    trouble = StringProperty()

    def __init__(self, journal: Journal, started: float) -> None:
        super().__init__()
        self._timeline, self._number, self._started = journal.timeline, journal.number or 0, started
        self._app, self._at = App.get_running_app(), 0
        self._moves = [lines for at in range(len(journal.moves)) if (lines := journal.timeline.lines_at(at))]
        self.step(1)

    def step(self, by: int) -> None:
        self._at = min(max(self._at + by, 0), len(self._moves))
        setup, game, draft = self._timeline.setup, self._timeline.setup.start, Draft()
        self.heading, self.panel = f"{self._at} / {len(self._moves)}", Panel("idle", detail=_("Before the first move"))
        if self._at:
            lines = self._moves[self._at - 1]
            line = deciding_line(lines)
            game, self.panel = lines[-1].game, line_panel(line, lines, setup)
            if line.play:
                draft = Draft.from_play(line.play)
                self.heading += f" · {setup.names[line.seat or 0]}" if setup.seated else ""
        self.status = field_text(game, setup.names)
        self.ids.strip.show(draft.slots)

    def pressed(self, key: int) -> None:
        self.step((key == _RIGHT) - (key == _LEFT))

    def resume(self) -> None:
        self._app.open_game(partial(Journal.open, number=self._number))

    def export(self) -> None:
        def say(path: Path) -> None:
            self.trouble = _("Saved as “{name}”.", name=shown_name(str(path)))

        self._app.with_store(lambda _store: export_game(self._timeline, self._started, documents_folder()), say)
