"""The end of a game: its winner, the series' standings, the exchange, and the next game."""

from collections.abc import Callable, Mapping
from functools import partial

from kivy.app import App
from kivy.properties import NumericProperty, ObjectProperty, StringProperty
from kivy.uix.boxlayout import BoxLayout

from companion_app.club.history import Points, series_points
from companion_app.live.snapshot import Snapshot
from companion_app.present.language import _
from companion_app.present.past.hands import with_suits
from companion_app.present.past.standings import Exchange, Standing, Standings, standings
from companion_app.present.words.options import WHO_LEADS
from companion_app.ui.look.felt import Question, Text, load_layout
from companion_app.ui.review import shelf  # noqa: F401 (the layout uses it)
from companion_app.ui.widgets.basic import ENTER, Page

_NOBODY = Standing(0, "", "", (), 0, False)


class PointsCell(Text):
    """One game's points in a row of the table."""


class StandingLine(BoxLayout):
    """A row of the table. With no name, it is the columns' headings."""

    page = ObjectProperty(rebind=True)
    row = ObjectProperty(_NOBODY, rebind=True)

    def show(self, row: Standing) -> None:
        """Of a long series, only the newest games have a column."""
        self.row, games = row, self.ids.games
        points = row.points[-self.page.columns :] if self.page.columns else ()
        if len(games.children) != len(points):
            games.clear_widgets()
            for _game in points:
                games.add_widget(PointsCell())
        for cell, scored in zip(games.children[::-1], points, strict=True):
            cell.content, cell.bold = "–" if scored is None else str(scored), row.leads
            cell.color, cell.largest = self.ids.total.color, self.ids.total.largest


class ExchangeLine(BoxLayout):
    """Cards that one player owes another."""

    exchange = ObjectProperty(Exchange("", "", 0))


class ResultPage(Page):
    """A part of the Table screen, to which `back` returns."""

    result = ObjectProperty(Standings("", "", "", (), "", (), 0, ()), rebind=True)
    trouble = StringProperty()
    columns = NumericProperty(0)  # of games

    def __init__(self, now: Snapshot, back: Callable[[], None]) -> None:
        super().__init__()
        self._now, self._back, self._app = now, back, App.get_running_app()
        self.ids.rows.make = partial(StandingLine, page=self)
        self.ids.winning.by_rank = not now.setup.variant.spells_numbers
        if now.setup.series:
            self._app.with_store(partial(series_points, series=now.setup.series), self._show)
        else:
            self._show({})

    def _show(self, series: Mapping[int, Points]) -> None:
        self.result = standings(self._now.timeline, self._now.number, series)
        self.ids.winning.parts = with_suits(self.result.parts)
        for exchange in self.result.exchanges:
            self.ids.exchanges.add_widget(ExchangeLine(exchange=exchange))
        self.fill_table()

    def fill_table(self) -> None:
        if rows := self.result.rows:
            games = len(rows[0].points)
            self.columns = min(games, max(1, int(self.ids.rows.width / self.unit - 190) // 36)) * (games > 1)
            self.ids.headings.show(Standing(0, "", "", tuple(range(1, games + 1)), 0, False))
            self.ids.rows.show(rows)

    def go_back(self) -> None:
        self._back()

    def pressed(self, key: int) -> None:
        if key == ENTER:
            self.next_game()

    def change_players(self) -> None:
        self._app.show_new_game(series=self._now.setup.series)

    def next_game(self) -> None:
        game, variant = self._now.game, self._now.setup.variant
        if variant.leads_by_title(game.rules):
            self._start(None)
        else:
            leaders = [(name, partial(self._start, seat)) for seat, name in enumerate(game.players)]
            Question().ask(_(WHO_LEADS[variant.name]), [], leaders)

    def _start(self, leader: int | None) -> None:
        self._app.start_game(self._now.setup.next_game(self._now.game, leader))


load_layout(__file__)
