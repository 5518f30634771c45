"""Past games: the list, one game move by move, and the primes that each player has met."""

from collections.abc import Sequence
from functools import partial
from itertools import groupby
from pathlib import Path

from kivy.app import App
from kivy.properties import ObjectProperty, StringProperty

from companion_app.club.history import PastGame, export_game, import_game, past_games, primes_met
from companion_app.game.draft import Draft
from companion_app.game.journal import Journal
from companion_app.present.language import _
from companion_app.present.panels import Panel, line_panel
from companion_app.present.words.options import GAMES
from companion_app.present.words.table import field_text, names
from companion_app.storage.games import Store, documents_folder
from companion_app.ui.widgets.basic import Page
from companion_app.ui.widgets.file_chooser import FileSheet, shown_name

_RECORD_SUFFIXES = (".txt", ".text", ".sufu", ".log")
_LEFT, _RIGHT = 276, 275


class ListPage(Page):
    heading = StringProperty()
    trouble = StringProperty()


class HistoryPage(ListPage):
    def __init__(self) -> None:
        super().__init__(heading=_("History"))
        self._app = App.get_running_app()
        self.ids.actions.offer([(_("Import"), self._choose_file), (_("Back"), self._app.show_home)])
        self._app.with_store(lambda store: list(past_games(store)), self._list)

    def _list(self, games: Sequence[PastGame]) -> None:
        self.ids.rows.show([(_summary(past), partial(self._open, past), False) for past in games])
        self.trouble = "" if games else _("No games yet. Play one, or import a record.")

    def _open(self, past: PastGame) -> None:
        self._app.go(lambda: ReplayPage(past))

    def _choose_file(self) -> None:
        FileSheet(self._app.first_folder, _RECORD_SUFFIXES, self.dropped).open(animation=False)

    def dropped(self, path: Path) -> None:
        def work(store: Store) -> PastGame:
            number = import_game(store, path).number
            return next(past for past in past_games(store) if past.number == number)

        self._app.with_store(work, self._open)


def _summary(past: PastGame) -> str:
    players, ranking = names(past.setup), past.game.ranking
    if ranking and players:
        result = "  ".join(f"{place}. {players[seat]}" for place, seat in enumerate(ranking, 1))
    else:
        result = f"{', '.join(players) or _('No seats')} · {_('unfinished')}"
    return f"{past.started:%Y-%m-%d %H:%M} · {_(GAMES['prime' if past.setup.is_prime else 'classic'])}\n{result}"


class PrimesPage(ListPage):
    def __init__(self) -> None:
        super().__init__(heading=_("Primes met"))
        self._app = App.get_running_app()
        self.ids.actions.offer([(_("Back"), self._app.show_home)])
        self._app.with_store(lambda store: primes_met(past_games(store)), self._list_players)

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
    panel = ObjectProperty(Panel("idle"), rebind=True)
    heading = StringProperty()
    status = StringProperty()
    trouble = StringProperty()

    def __init__(self, past: PastGame) -> None:
        super().__init__()
        self._past, self._app, self._at = past, App.get_running_app(), 0
        self._moves = [list(lines) for _id, lines in groupby(past.lines, key=lambda line: line.move.id)]
        self.step(1)

    def step(self, by: int) -> None:
        self._at = min(max(self._at + by, 0), len(self._moves))
        setup, game, draft = self._past.setup, self._past.setup.start, Draft()
        self.heading, self.panel = f"{self._at} / {len(self._moves)}", Panel("idle", detail=_("Before the first move"))
        if self._at:
            lines = self._moves[self._at - 1]
            line = next((one for one in lines if one.play), lines[-1])
            game, self.panel = lines[-1].game, line_panel(line, lines, setup)
            if line.play:
                draft = Draft.from_play(line.play)
                self.heading += f" · {names(setup)[line.seat or 0]}" if setup.seated else ""
        self.status = field_text(game, names(setup))
        self.ids.strip.show(draft.slots)

    def pressed(self, key: int) -> None:
        self.step((key == _RIGHT) - (key == _LEFT))

    def resume(self) -> None:
        self._app.open_game(lambda store: Journal(store, self._past.number))

    def export(self) -> None:
        def say(path: Path) -> None:
            self.trouble = _("Saved as “{name}”.", name=shown_name(str(path)))

        self._app.with_store(lambda _store: export_game(self._past, documents_folder()), say)
