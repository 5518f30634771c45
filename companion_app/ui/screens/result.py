"""The end of a game: places and titles, the exchange, the series' standings, and the next game."""

from collections import Counter
from collections.abc import Callable
from functools import partial

from kivy.app import App

from companion_app.club.history import series_points
from companion_app.live.snapshot import Snapshot
from companion_app.present.language import _
from companion_app.present.words.options import WHO_LEADS
from companion_app.present.words.results import result_rows
from companion_app.ui.screens.history import ListPage


class ResultPage(ListPage):
    """The places of a finished game, and the way to the next."""

    def __init__(self, now: Snapshot, back: Callable[[], None]) -> None:
        super().__init__(heading=_("Result"))
        self._now, self._app = now, App.get_running_app()
        self.ids.actions.offer([(_("Next game"), self._next_game), (_("Back"), back)], _("Next game"))
        self._list({})
        if series := now.setup.series:
            self._app.with_store(lambda store: series_points(store, series), self._list)

    def _list(self, series: dict[int, dict[str, int]]) -> None:
        played, points = len(series), Counter[str]()
        for one in series.values():
            points.update(one)
        rows = result_rows(self._now.game, points if played else None)
        self.heading = _("After game {number}", number=played) if played else _("Result")
        self.ids.rows.show([(text, None, at == 0) for at, text in enumerate(rows)])

    def _next_game(self) -> None:
        game, variant = self._now.game, self._now.setup.variant
        if variant.leads_by_title(game.rules):
            self._start(None)
        else:
            self.heading = _(WHO_LEADS[variant.name])
            self.ids.rows.show([(name, partial(self._start, seat), False) for seat, name in enumerate(game.players)])

    def _start(self, leader: int | None) -> None:
        self._app.start_game(self._now.setup.next_game(self._now.game, leader))
