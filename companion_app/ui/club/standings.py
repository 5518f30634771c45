"""An evening's standings: the last winner, the table, the exchange, and the key that starts the next game."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from kivy.app import App
from kivy.core.clipboard import Clipboard
from kivy.properties import BooleanProperty, NumericProperty, ObjectProperty, StringProperty
from kivy.uix.boxlayout import BoxLayout

from companion_app.club.evening import Evening
from companion_app.club.openings import takes_openings
from companion_app.club.organising import begin_next, change_evening
from companion_app.club.publishing import publish_game
from companion_app.game.journal import Journal
from companion_app.live.snapshot import Snapshot
from companion_app.present.club.export import evening_records, export_evening
from companion_app.present.club.standings import (
    Exchange,
    Night,
    Standing,
    Standings,
    lone_night,
    read_night,
    read_table,
    standings,
    with_game,
)
from companion_app.present.form import Form, form_of
from companion_app.present.language import _, error_sentence
from companion_app.present.past.hands import with_suits
from companion_app.present.words.evenings import evening_name
from companion_app.present.words.options import WHO_LEADS
from companion_app.present.words.records import copying_text
from companion_app.present.words.table import short_name
from companion_app.storage.folders import documents_folder
from companion_app.storage.games import Store
from companion_app.ui.club.members import MembersPage
from companion_app.ui.club.results import GamesPage, MatchesPage
from companion_app.ui.look.felt import Question, Text, load_layout
from companion_app.ui.review.sharing import Sharing
from companion_app.ui.screens.rules import RulesPage
from companion_app.ui.widgets.basic import ENTER, Choice, Page
from companion_app.ui.widgets.file_chooser import shown_name
from daifugo import InputError
from daifugo.seats import check_players

_NOBODY = Standing(0, "", "", (), "", False)


class NumberCell(Text):
    """One number in a row of the table."""


class TableLine(BoxLayout):
    """A row of the table. With no name, it is the columns' headings."""

    page = ObjectProperty(rebind=True)
    row = ObjectProperty(_NOBODY, rebind=True)

    def show(self, row: Standing, headings: Sequence[str] = ()) -> None:
        """Of a long evening, only the newest games have a column."""
        self.row, games = row, self.ids.games
        texts = headings or ["–" if scored is None else str(scored) for scored in row.points]
        texts = texts[-self.page.columns :] if self.page.columns else ()
        if len(games.children) != len(texts):
            games.clear_widgets()
            for _game in texts:
                games.add_widget(NumberCell())
        for cell, text in zip(games.children[::-1], texts, strict=True):
            cell.content, cell.bold = text, row.leads
            cell.color, cell.largest = self.ids.total.color, self.ids.total.largest


class SwapLine(BoxLayout):
    """Cards that one player owes another."""

    exchange = ObjectProperty(Exchange("", "", 0))


class StandingsPage(Page):
    """A screen of its own, or a part of the Table screen whose game is `now`."""

    result = ObjectProperty(Standings(), rebind=True)
    trouble = StringProperty()
    news = StringProperty()
    columns = NumericProperty(0)
    is_saved = BooleanProperty(False)  # a game that is in no series has a result, but no evening to arrange
    game = NumericProperty(0)  # the number of the saved game whose result is shown
    is_tournament = BooleanProperty(False)

    def __init__(self, series: str, back: Callable[[], None], now: Snapshot | None = None) -> None:
        super().__init__()
        self._app, self._series, self._back, self._now = App.get_running_app(), series, back, now
        self._night = Night(Evening("", 0), [], None, None, None)
        self.ids.rows.make = partial(TableLine, page=self)
        self._app.hub.show_evening(series)
        if now is None:
            self._app.with_store(partial(read_table, series=series), self._show_table_first)
        elif series:
            self._app.with_store(partial(read_night, series=series, number=now.number), self._show)
        else:
            self._show(lone_night(now.timeline))

    def _show_table_first(self, night: Night) -> None:
        self._show(night)
        self._app.with_store(partial(with_game, night=night), self._show)

    def _come_back(self, _evening: Evening | None = None) -> None:
        self.trouble = self.news = ""
        self._app.show(self)
        self._app.with_store(partial(read_night, series=self._series), self._show)

    def _show(self, night: Night) -> None:
        self._night, self.result, ids = night, standings(night), self.ids
        self.is_saved, self.is_tournament = bool(self._series), night.evening.is_tournament
        lone = self._now.number if self._now and not self._series else None
        self.game = lone or (night.shown.game if night.shown and night.timeline else 0)
        ids.winning.by_rank = night.timeline is not None and not night.timeline.setup.variant.spells_numbers
        ids.winning.parts = with_suits(self.result.parts)
        ids.exchanges.clear_widgets()
        for exchange in self.result.exchanges:
            ids.exchanges.add_widget(SwapLine(exchange=exchange))
        self.fill_table()

    def fill_table(self) -> None:
        count = len(self.result.columns)
        self.columns = min(count, max(2, int(self.ids.rows.width / self.unit - 190) // 36)) * (count > 1)
        self.ids.headings.show(replace(_NOBODY, total=self.result.total), self.result.columns)
        self.ids.rows.show(self.result.rows)

    def go_back(self) -> None:
        self._back()

    def pressed(self, key: int) -> None:
        if key == ENTER and self.result.can_go_on:
            self.next_game()

    # The next game

    def next_game(self) -> None:
        night, playing = self._night, self._night.evening.playing
        if not night.asks_who_leads or night.table is None:
            self._start(None)
            return
        try:
            check_players(playing, night.table.variant.most_players)
        except InputError as error:
            self.trouble = error_sentence(error)
            return
        if night.table.sides and not night.evening.is_same_table:
            self._set_table()
        else:
            leaders = [(short_name(name), partial(self._start, seat)) for seat, name in enumerate(playing)]
            Question().ask(_(WHO_LEADS[night.table.variant.name]), [], leaders)

    def _start(self, leader: int | None) -> None:
        if self._now and (begun := self._night.begun) and begun.game == self._now.number:
            self._back()  # opening it again would lose what the camera has in view
        elif self._series:
            self._app.begin_game(partial(begin_next, series=self._series, leader=leader))
        elif self._now:
            self._app.start_game(self._now.setup.next_game(self._now.game, leader))

    def _set_table(self) -> None:
        if table := self._night.table:
            self._app.show_new_game(self._series, form=form_of(table).with_names(self._night.evening.playing))

    # Arranging

    def change_players(self) -> None:
        if self._series:
            self._app.show(MembersPage(self._night.evening, self._come_back, self._come_back))
        else:
            self._set_table()

    def open_results(self) -> None:
        evening, back = self._night.evening, self._come_back
        self._app.show(
            MatchesPage(evening, self._night.matches, back) if evening.is_tournament else GamesPage(evening, back)
        )

    def open_menu(self) -> None:
        heading = evening_name(self._night.evening) if self._series else self.result.heading
        Question().ask(heading, [], [*self._game_choices(), *(self._evening_choices() if self._series else ())])

    def _game_choices(self) -> list[Choice]:
        """For the game whose result is shown, if it was refereed here."""
        if not (self.game and (timeline := self._night.timeline)):
            return []
        sharing = Sharing(partial(publish_game, number=self.game), self._say)
        back = (
            partial(self._app.show_evening, self._series)
            if self._series
            else partial(self._app.open_game, partial(Journal.open, number=self.game))
        )
        hands = _("Opening hands"), partial(self._app.show_openings, self.game, back)
        return [
            *[hands] * takes_openings(timeline.setup),
            (copying_text(timeline.setup.variant), sharing.copy),
            (_("Export this game"), sharing.export),
        ]

    def _evening_choices(self) -> list[Choice]:
        evening = self._night.evening
        choices: list[Choice] = [
            (_("Rules"), self._change_rules if evening.is_tournament else self._set_table),
            (
                _("Copy the records"),
                partial(self._app.with_store, partial(evening_records, series=self._series), self._copy),
            ),
            (_("Export the evening"), partial(self._export, with_games=True)),
            (_("Export as CSV"), partial(self._export, with_games=False)),
        ]
        if not evening.games:
            choices.append((_("Delete the evening"), self._ask_to_delete))
        return choices

    def _change_rules(self) -> None:
        def done(form: Form) -> None:
            self._app.show(self)
            try:
                table = form.setup().stored()
            except InputError as error:
                self.trouble = error_sentence(error)
                return
            change = partial(change_evening, series=self._series, change=partial(replace, table=table))
            self._app.change_store(change, self._come_back)

        if self._night.table:
            self._app.show(RulesPage(form_of(self._night.table).with_names(("A", "B")), done))

    def _ask_to_delete(self) -> None:
        delete = partial(
            self._app.change_store,
            partial(Store.delete_evening, series=self._series),
            lambda _none: self._app.show_club(),
        )
        Question().ask(
            _("Its players and the results that were entered will be lost."),
            [],
            [(_("Cancel"), lambda: None), (_("Delete"), delete)],
        )

    # Publishing

    def _say(self, news: str) -> None:
        self.trouble, self.news = "", news

    def _copy(self, records: Sequence[str]) -> None:
        if records:
            Clipboard.copy("\n".join(records))
        self.trouble, self.news = ("", _("Copied.")) if records else (_("No game has been played yet."), "")

    def _export(self, with_games: bool) -> None:
        def say(path: Path) -> None:
            self._say(_("Saved as “{name}”.", name=shown_name(str(path))))

        self._app.with_store(
            partial(export_evening, series=self._series, folder=documents_folder(), with_games=with_games), say
        )


load_layout(__file__)
