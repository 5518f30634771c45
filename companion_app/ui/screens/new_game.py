"""The New game screen: the game, its preset, and who sits where."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

from kivy.app import App
from kivy.properties import BooleanProperty, ObjectProperty, StringProperty
from kivy.uix.boxlayout import BoxLayout

from companion_app.present.form import Form
from companion_app.present.language import _, error_sentence
from companion_app.present.words.options import GAMES, PRESET_NAMES, SEATING_NAMES
from companion_app.ui.screens.rules import RulesPage
from companion_app.ui.widgets.basic import Page
from daifugo import InputError
from daifugo.records.headers import read_number
from daifugo.text import half_width

_ARROWS = "↑↗→↘↓↙←↖"


class PlayerRow(BoxLayout):
    """One player's name, hand and side."""

    side = StringProperty()
    leads = BooleanProperty(False)
    turn_seat = ObjectProperty()
    take_lead = ObjectProperty()


class NewGamePage(Page):
    """Shows a `Form`, and starts its game."""

    form = ObjectProperty(Form(), rebind=True)
    hint = StringProperty()
    trouble = StringProperty()

    def __init__(self) -> None:
        super().__init__()
        form = Form()
        with suppress(InputError):
            form = form.with_json(App.get_running_app().settings.last_table)
        self._show(form)

    @property
    def rows(self) -> list[PlayerRow]:
        return list(self.ids.players.children[::-1])

    def _as_typed(self, strict: bool = False) -> Form:
        form: Form = self.form
        for at, row in enumerate(self.rows):
            form = form.with_player(at, name=row.ids.name.text, hand=None)
            with suppress(*(() if strict else (InputError,))):
                count = half_width(row.ids.hand.text)
                form = form.with_player(at, hand=read_number(count) if count else None)
        return form

    def change_players(self, by: int) -> None:
        self._resize(self._as_typed(), len(self.rows) + by)

    def _resize(self, form: Form, count: int) -> None:
        count = min(max(count, 2), form.variant.most_players)
        self._show(form if count == len(form.players) else form.with_player_count(count))

    def _choose_preset(self, game: str, preset: str | None = None) -> None:
        self._resize(self._as_typed().with_preset(game, preset), len(self.rows))

    def _choose(self, **choices: object) -> None:
        self._show(replace(self._as_typed(), **choices))  # type: ignore[arg-type]

    def _turn_seat(self, at: int) -> None:
        self._show(self._as_typed().with_player(at, hour=(self.form.players[at].hour + 1) % 12))

    def _show(self, form: Form) -> None:
        self.form, self.trouble, self.hint = form, "", _(SEATING_NAMES[form.seating][1])
        games = [(_(name), partial(self._choose_preset, game)) for game, name in GAMES.items()]
        self.ids.games.offer(games, _(GAMES[form.game]))
        presets = [(_(PRESET_NAMES[one]), partial(self._choose_preset, form.game, one)) for one in form.variant.presets]
        self.ids.presets.offer(presets, _(PRESET_NAMES[form.preset]))
        seatings = [(_(name), partial(self._choose, seating=key)) for key, (name, _hint) in SEATING_NAMES.items()]
        self.ids.seatings.offer(seatings, _(SEATING_NAMES[form.seating][0]))
        for row in self.rows[len(form.players) :]:
            self.ids.players.remove_widget(row)
        for at in range(len(self.rows), len(form.players)):
            row = PlayerRow(turn_seat=partial(self._turn_seat, at), take_lead=partial(self._choose, leader=at))
            self.ids.players.add_widget(row)
        for at, (row, player, usual) in enumerate(zip(self.rows, form.players, form.usual_hands, strict=True)):
            row.ids.name.text, row.ids.name.hint_text = player.name, _("Player {number}", number=at + 1)
            row.ids.hand.text, row.ids.hand.hint_text = str(player.hand or ""), str(usual)
            side = f"{_ARROWS[round(player.hour / 1.5) % len(_ARROWS)]} {player.hour or 12}"
            row.side, row.leads = side if form.seating == "placed" else "", at == form.leader

    def open_rules(self) -> None:
        app = App.get_running_app()

        def done(form: Form) -> None:
            self._resize(form, len(form.players))
            app.show(self)

        app.show(RulesPage(self._as_typed(), done))

    def start(self) -> None:
        try:
            form = self._as_typed(strict=True)
            setup = form.setup()
        except InputError as error:
            self.trouble = error_sentence(error)
        else:
            App.get_running_app().remember(last_table=form.to_json())
            App.get_running_app().start_game(setup)
