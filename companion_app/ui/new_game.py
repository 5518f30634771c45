"""The New game screen: the game, its preset, and who sits where."""

from functools import partial

from kivy.app import App
from kivy.properties import BooleanProperty, NumericProperty, StringProperty
from kivy.uix.boxlayout import BoxLayout

from companion_app.referee.inference import cards_held
from companion_app.referee.setup import PRESETS, Setup, make_setup
from companion_app.ui.widgets import Page, capitalised
from companion_app.words.language import _, error_text, later
from daifugo import InputError
from daifugo.classic.setup import MOST_PLAYERS
from daifugo.records.headers import read_number
from daifugo.text import half_width

_GAMES = {"prime": later("Prime Daifugō"), "classic": later("Classic Daifugō")}
_SEATING = {"turns": later("By turn"), "placed": later("By arm"), "none": later("No seats")}
_SEATING_HINTS = {
    "turns": later("Each play is taken to be by the player on turn. The first leads."),
    "placed": later("Set each player's side of the picture, and silent passes are noticed. The first leads."),
    "none": later("Plays are judged, and no turns or counts are kept."),
}
_PRESET_NAMES = {
    "basic": later("Basic"),
    "official": later("Official"),
    "online": later("Online"),
    "tournament": later("Tournament"),
    "house": later("House"),
    "federation": later("Federation"),
    "uecda": later("UEC contest"),
    "tycoon": later("Tycoon"),
}
_ARROWS = "↑↗→↘↓↙←↖"


class PlayerRow(BoxLayout):
    number = NumericProperty(1)
    hour = NumericProperty(6)
    placed = BooleanProperty(False)

    def side_text(self, hour: int) -> str:
        return _ARROWS[round(hour / 1.5) % len(_ARROWS)] + " " + _("{hour} o'clock", hour=hour or 12)

    @property
    def name(self) -> str:
        return str(self.ids.name.text.strip() or self.ids.name.hint_text)


class NewGame(Page):
    game = StringProperty("prime")
    preset = StringProperty("basic")
    seating = StringProperty("turns")
    hint = StringProperty()
    trouble = StringProperty()

    def __init__(self) -> None:
        super().__init__()
        self.change_players(2)

    @property
    def _rows(self) -> list[PlayerRow]:
        return list(self.ids.players.children[::-1])

    def choose(self, **choices: str) -> None:
        for name, value in choices.items():
            setattr(self, name, value)
        self.refresh()

    def change_players(self, by: int) -> None:
        count = min(max(len(self._rows) + by, 2), MOST_PLAYERS)
        for row in self._rows[count:]:
            self.ids.players.remove_widget(row)
        for number in range(len(self._rows), count):
            self.ids.players.add_widget(PlayerRow(number=number + 1))
        for seat, row in enumerate(self._rows):
            row.hour = round(6 + seat * 12 / count) % 12  # clockwise from the bottom, as turns go
        self.refresh()

    def refresh(self) -> None:
        games = [(_(name), partial(self.choose, game=game, preset=PRESETS[game][0])) for game, name in _GAMES.items()]
        self.ids.games.offer(games, _(_GAMES[self.game]))
        presets = [(_(_PRESET_NAMES[preset]), partial(self.choose, preset=preset)) for preset in PRESETS[self.game]]
        self.ids.presets.offer(presets, _(_PRESET_NAMES[self.preset]))
        seatings = [(_(name), partial(self.choose, seating=seating)) for seating, name in _SEATING.items()]
        self.ids.seatings.offer(seatings, _(_SEATING[self.seating]))
        self.hint, self.trouble = _(_SEATING_HINTS[self.seating]), ""
        for row, count in zip(self._rows, self._usual_hands(), strict=True):
            row.placed, row.ids.hand.hint_text = self.seating == "placed", str(count)
            row.ids.name.hint_text = _("Player {number}", number=row.number)

    def _usual_hands(self) -> list[int]:
        seats = range(len(self._rows))
        try:
            start = make_setup(self.game, self.preset, [str(seat) for seat in seats]).start
        except InputError:  # too many players for the usual hand, so they share most of the deck
            return [48 // len(seats)] * len(seats)
        return [cards_held(start, seat) or 0 for seat in seats]

    def _setup(self) -> Setup:
        rows = [] if self.seating == "none" else self._rows
        hands = [read_number(half_width(row.ids.hand.text) or row.ids.hand.hint_text) for row in rows]
        sides = [row.hour for row in rows if self.seating == "placed"]
        return make_setup(self.game, self.preset, [row.name for row in rows], hands, sides, in_window=True)

    def start(self) -> None:
        try:
            setup = self._setup()
        except InputError as error:
            self.trouble = capitalised(error_text(error))
        else:
            App.get_running_app().start_game(setup)
