"""The New game screen: the game, its preset, and who sits where."""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from kivy.app import App
from kivy.clock import Clock
from kivy.metrics import dp
from kivy.properties import BooleanProperty, NumericProperty, ObjectProperty, StringProperty
from kivy.uix.boxlayout import BoxLayout

from companion_app.present.form import BEGINNERS_HANDS, Form
from companion_app.present.language import _, error_sentence
from companion_app.present.words.options import GAMES, PRESET_NAMES, SEATING_NAMES
from companion_app.ui.look.felt import load_layout
from companion_app.ui.screens.rules import RulesPage
from companion_app.ui.screens.seats import SeatPicker  # noqa: F401 (the layout names it)
from companion_app.ui.widgets.basic import Page
from daifugo import InputError
from daifugo.records.headers import read_number
from daifugo.text import half_width


class PlayerRow(BoxLayout):
    """One player's name and hand, and the keys to make them the leader or remove them."""

    page = ObjectProperty()
    seat = NumericProperty(0)
    leads = BooleanProperty(False)


class NewGamePage(Page):
    """Shows a `Form`, and starts its game. `beginners` is the hand of a beginners' set-up to begin from."""

    form = ObjectProperty(Form(), rebind=True)
    seating_note = StringProperty()
    preset_note = StringProperty()
    trouble = StringProperty()

    def __init__(self, series: str = "", beginners: int = 0, form: Form | None = None) -> None:
        super().__init__()
        self._app, self._series = App.get_running_app(), series
        self._side = self.ids.side.__self__  # kept while it is off the screen
        if form is None:
            form = Form()
            with suppress(InputError):
                form = form.with_json(self._app.settings.last_table)
        self._show(form.for_beginners(beginners) if beginners else form)

    def go_back(self) -> None:
        self._app.show_evening(self._series) if self._series else super().go_back()

    @property
    def rows(self) -> list[PlayerRow]:
        return list(self.ids.players.children[::-1])

    def _as_typed(self, strict: bool = False) -> Form:
        form: Form = self.form
        for at, row in enumerate(self.rows):
            form = form.with_player(at, hand=None)
            with suppress(*(() if strict else (InputError,))):
                count = half_width(row.ids.hand.text)
                form = form.with_player(at, hand=read_number(count) if count else None)
        return form

    def rename(self, at: int, name: str) -> None:
        self.form = self.form.with_player(at, name=name)

    def add_player(self) -> None:
        self._show(self._as_typed().with_another_player())

    def remove_player(self, at: int) -> None:
        self._show(self._as_typed().without_player(at))

    def seat(self, at: int, hour: int) -> None:
        self._show(self._as_typed().with_seat(at, hour))

    def choose(self, **choices: Any) -> None:
        self._show(replace(self._as_typed(), **choices))

    def _choose_preset(self, game: str, preset: str | None = None) -> None:
        self._show(self._as_typed().with_preset(game, preset))

    def _choose_beginners(self, hand: int) -> None:
        """A second tap takes it back."""
        form = self._as_typed()
        self._show(form.with_preset(form.game) if form.beginners_hand == hand else form.for_beginners(hand))

    def _show(self, form: Form) -> None:
        if len(form.players) > form.variant.most_players:
            form = form.with_player_count(form.variant.most_players)
        self.form, self.trouble, ids = form, "", self.ids
        self.seating_note, self.preset_note = form.seating_note, form.preset_note
        games = [(_(name), partial(self._choose_preset, game)) for game, name in GAMES.items()]
        ids.games.offer(games, [_(GAMES[form.game])])
        presets = [(_(PRESET_NAMES[one]), partial(self._choose_preset, form.game, one)) for one in form.variant.presets]
        ids.presets.offer(presets, [_(PRESET_NAMES[form.preset])])
        seatings = [(_(name), partial(self.choose, seating=key)) for key, (name, _hint) in SEATING_NAMES.items()]
        ids.seatings.offer(seatings, [_(SEATING_NAMES[form.seating][0])])
        hands = BEGINNERS_HANDS if form.game == "prime" else ()
        beginners = [(_("{count} cards each", count=hand), partial(self._choose_beginners, hand)) for hand in hands]
        ids.beginners.offer(beginners, [_("{count} cards each", count=form.beginners_hand)])
        for row in self.rows[len(form.players) :]:
            row.ids.name.focus = row.ids.hand.focus = False
            ids.players.remove_widget(row)
        for row in self.rows:
            self._fill(row)
        Clock.schedule_once(self._add_row)

    def _add_row(self, _elapsed: float) -> None:
        """One to a frame, as twelve at once would hold the window up."""
        if len(self.rows) < len(self.form.players):
            row = PlayerRow(page=self, seat=len(self.rows))
            self._fill(row)
            self.ids.players.add_widget(row)
            Clock.schedule_once(self._add_row)

    def _fill(self, row: PlayerRow) -> None:
        player, usual = self.form.players[row.seat], self.form.usual_hands[row.seat]
        row.ids.name.text, row.leads = player.name, row.seat == self.form.leader
        row.ids.hand.text, row.ids.hand.hint_text = str(player.hand or ""), str(usual)

    def on_size(self, *_args: object) -> None:
        """The game's choices have a column of their own where there is room, and else follow the players."""
        ids, is_broad = self.ids, self.width > max(dp(1000), self.height)
        if is_broad != (self._side.parent is not None):
            choices = ids.choices.__self__
            choices.parent.remove_widget(choices)
            if is_broad:
                ids.own_column.add_widget(choices)
                ids.body.add_widget(self._side, len(ids.body.children))
            else:
                ids.shared_column.add_widget(choices, len(ids.shared_column.children) - 1)
                ids.body.remove_widget(self._side)

    def open_rules(self) -> None:
        def done(form: Form) -> None:
            self._show(form)
            self._app.show(self)

        self._app.show(RulesPage(self._as_typed(), done))

    def start(self) -> None:
        try:
            form = self._as_typed(strict=True)
            setup = form.setup()
        except InputError as error:
            self.trouble = error_sentence(error)
        else:
            self._app.remember(last_table=form.to_json())
            self._app.start_game(replace(setup, series=self._series or setup.series))


load_layout(__file__)
