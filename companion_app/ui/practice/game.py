"""The table of a game against the computer."""

import math
import time
from collections.abc import Callable, Sequence
from functools import partial

from kivy.app import App
from kivy.properties import BooleanProperty, NumericProperty, ObjectProperty, StringProperty
from kivy.uix.boxlayout import BoxLayout

from companion_app.live.practice import LivePractice
from companion_app.practice.match import PLAYER, Match
from companion_app.practice.options import Options
from companion_app.practice.tray import Tray
from companion_app.present import practice
from companion_app.present.cues import ruling_cue
from companion_app.present.language import _, error_sentence
from companion_app.present.words.options import GAMES
from companion_app.present.words.practice import LEVEL_NAMES, ask_text, number_text, remark_text
from companion_app.present.words.table import badges, rank_text
from companion_app.ui import theme
from companion_app.ui.look.felt import FeltPage, Question, load_layout
from companion_app.ui.practice import board  # noqa: F401 (the layout uses its widgets)
from companion_app.ui.practice.result import PracticeResult
from companion_app.ui.widgets.basic import BACKSPACE, ENTER, Choice, on_ui_thread
from companion_app.ui.widgets.taps import DOUBLE_TAP_SECONDS, Tappable
from daifugo import Card, InputError, Pass, Ruling, Topic, dealt
from daifugo.cards import RANKS
from daifugo.text import plain_cards

_LOG_ROWS = 14


class SeatTile(BoxLayout):
    """A player's name and count."""

    seat = ObjectProperty(practice.Seat("", 0, "", False), rebind=True)
    unit = NumericProperty(1)


class LogRow(BoxLayout):
    """One move in the list."""

    row = ObjectProperty(("", "", "", "idle"))
    shown = ObjectProperty(("", "", "", "idle"))


class Pile(Tappable, BoxLayout):
    """The prime game's pile, which is tapped to draw."""

    count = NumericProperty(0)


class PracticeTable(FeltPage):
    """Shows a `Match`, and turns taps and keys into its next one."""

    title = StringProperty()
    whose_turn = StringProperty()
    demand = StringProperty()
    remark = StringProperty()
    is_refusal = BooleanProperty(False)
    in_force = StringProperty()
    main_key = StringProperty()
    can_submit = BooleanProperty(False)
    is_my_turn = BooleanProperty(False)
    can_move = BooleanProperty(False)  # pass or draw
    is_prime = BooleanProperty(True)
    has_cards = BooleanProperty(False)
    has_factors = BooleanProperty(False)

    def __init__(self, options: Options, previous: Sequence[int] = ()) -> None:
        super().__init__()
        self._app, self._options = App.get_running_app(), options
        self.is_prime = options.game == "prime"
        level = _("Knows every prime") if self.is_prime and options.knows_everything else _(LEVEL_NAMES[options.level])
        self.title = f"{_(GAMES[options.game])} · {level}"
        self._moves_shown, self._passed_at = 0, -math.inf
        self.live = LivePractice(on_ui_thread, self._show, self._show_error)
        self.deal(previous)

    def leave(self) -> None:
        self.live.close()
        self.ids.middle.close()

    def deal(self, previous: Sequence[int] = ()) -> None:
        self._moves_shown, self.whose_turn, self.demand = 0, _("Dealing…"), ""
        self.ids.log.clear_widgets()
        self.live.deal(self._options, previous)

    # Showing

    def _show(self, match: Match) -> None:
        game, ask = match.game, match.ask
        self.whose_turn, self.demand = practice.turn_line(match)
        self.main_key, self.can_submit = practice.main_key(match)
        self.remark, self.is_refusal = remark_text(match.remark), isinstance(match.remark, Ruling)
        self.in_force = "" if game.ranking else " · ".join(badges(game.state))
        self.felt = theme.LIT_REVERSED if game.state.reversed else theme.LIT_FELT
        self.is_my_turn = match.is_my_turn
        self.can_move = match.is_my_turn and (ask is None or ask.topic == Topic.STOP)
        self.has_cards, self.has_factors = bool(match.tray.sources), match.tray.has_factors
        self.ids.pile.count = game.state.pile if self.is_prime else 0
        self.ids.frames.show(match.tray, self.is_prime and not match.is_giving)
        self.ids.middle.show(practice.table_shown(match))
        self._show_seats(practice.seats(match))
        self._show_new_moves(match)

    def _show_seats(self, seats: Sequence[practice.Seat]) -> None:
        row = self.ids.seats
        while len(row.children) < len(seats):
            row.add_widget(tile := SeatTile(unit=self.unit))
            self.bind(unit=tile.setter("unit"))
        for tile, seat in zip(row.children[::-1], seats, strict=True):
            tile.seat = seat

    def _show_new_moves(self, match: Match) -> None:
        log, moves = self.ids.log, match.game.moves[self._moves_shown :]
        self._moves_shown += len(moves)
        for move in moves[-_LOG_ROWS:]:
            row = log.children[-1] if len(log.children) == _LOG_ROWS else LogRow()
            log.remove_widget(row)
            row.row = practice.log_row(move)
            log.add_widget(row)
        if moves and practice.is_play(moves[-1]):
            self._app.play(ruling_cue(moves[-1].ruling, not match.game.table))

    def _show_error(self, error: InputError) -> None:
        self.remark, self.is_refusal = error_sentence(error), True

    # Building a play

    def _change(self, change: Callable[[Match], Match]) -> None:
        """It applies to the match as it is now, which may have moved on while a sheet was open."""
        if self.live.match:
            self.live.update(change(self.live.match))

    def _edit(self, edit: Callable[[Tray], Tray]) -> None:
        self._change(lambda match: match.with_tray(edit(match.tray)))

    def take(self, place: int) -> None:
        match = self.live.match
        if not match or place in match.tray.sources:
            return
        if match.tray.hand[place].is_joker and self.is_prime and not match.is_giving:
            self._ask_joker_to_take(place, match)
        else:
            self._edit(lambda tray: tray.take(place))

    def _ask_joker_to_take(self, place: int, match: Match) -> None:
        def take(value: int | None) -> None:
            self._edit(lambda tray: tray.take(place, value))

        values = [(str(value), partial(take, value)) for value in match.variant.joker_values]
        alone: list[Choice] = [] if match.tray.sources else [(_("Play it alone"), partial(take, None))]
        so_far = number_text(match.tray.take(place).draft) if match.tray.sources else ""
        heading = "\n".join([_("What does the joker stand for?"), so_far]).strip()
        Question().ask(heading, values, [*alone, (_("Cancel"), lambda: None)])

    def put_back(self, at: int) -> None:
        self._edit(lambda tray: tray.put_back(at))

    def put_all_back(self) -> None:
        self._edit(lambda tray: tray.holding(()))

    def add_sign(self, sign: str) -> None:
        if self.is_prime:
            self._edit(lambda tray: tray.add_sign(sign))

    # Moves

    def submit(self) -> None:
        match = self.live.match
        if not (match and self.can_submit):
            return
        if match.game.ranking:
            self._app.go(partial(PracticeResult, match, partial(PracticeTable, self._options, match.game.ranking)))
        elif match.ask and match.ask.topic == Topic.BOMB:
            self._ask_ranks(match.ask, "")
        elif values := match.joker_choices():
            self._ask_joker_to_lay(values, match.tray.draft.first_open_joker or 0)
        else:
            self._change(Match.submit)

    def _ask_joker_to_lay(self, values: Sequence[int], at: int) -> None:
        def declare(value: int) -> None:
            self._edit(lambda tray: tray.declare(at, value))
            self.submit()

        names = [str(value) if self.is_prime else rank_text(Card(RANKS[value - 1])) for value in values]
        short = [(name, partial(declare, value)) for name, value in zip(names, values, strict=True)]
        strongest: Choice = _("Whatever is strongest"), partial(self._change, Match.submit)
        long = [*[strongest] * (not self.is_prime), (_("Cancel"), lambda: None)]
        Question().ask(_("What does the joker stand for?"), short, long)

    def _ask_ranks(self, ask: dealt.Ask, named: str) -> None:
        """One rank at a time, until there are enough or the player is done."""
        bomb = partial(self._act, dealt.Bomb(named))
        if len(named) == ask.most:
            bomb()
            return
        ranks = [(rank_text(Card(r)), partial(self._ask_ranks, ask, named + r)) for r in RANKS if r not in named]
        heading = "\n".join([ask_text(ask), " ".join(rank_text(Card(rank)) for rank in named)]).strip()
        Question().ask(heading, ranks, [(_("Done") if named else _("None"), bomb), (_("Cancel"), lambda: None)])

    def _act(self, action: dealt.Action) -> None:
        self._change(lambda match: match.act(PLAYER, action) if match.is_my_turn else match)

    def draw(self) -> None:
        if self.is_prime:
            self._act(dealt.Draw())

    def pass_turn(self) -> None:
        # The turn can come straight back, as after letting an 8 stand, and a double tap must not pass that too.
        if time.monotonic() - self._passed_at > DOUBLE_TAP_SECONDS:
            self._passed_at = time.monotonic()
            self._act(Pass())

    def hint(self) -> None:
        if self.is_my_turn:
            self.remark, self.is_refusal = _("Thinking…"), False
            self.live.ask_for_hint()

    # Leaving, and the keyboard

    def go_back(self) -> None:
        self.put_all_back() if self.has_cards else self.ask_to_leave()

    def ask_to_leave(self) -> None:
        match = self.live.match
        is_under_way = match and not match.game.ranking and any(move.seat == PLAYER for move in match.game.moves)
        self.open_menu() if is_under_way else self._app.show_practice()

    def open_menu(self) -> None:
        ways: list[Choice] = [(_("Deal again"), self.deal), (_("Leave"), self._app.show_practice)]
        Question().ask(_("Leave this game?"), [], [*ways, (_("Keep playing"), lambda: None)])

    def typed(self, text: str) -> None:
        others = {"=": partial(self.add_sign, "="), "*": partial(self.add_sign, "×"), "^": partial(self.add_sign, "^")}
        actions: dict[str, Callable[[], None]] = {"P": self.pass_turn, "+": self.draw, "?": self.hint, **others}
        for char in plain_cards(text):
            rank, match = char.replace("1", "A"), self.live.match
            if char in actions:
                actions[char]()
            elif match and rank in (*RANKS, "X") and (place := match.tray.place_of(Card(rank))) is not None:
                self.take(place)

    def pressed(self, key: int) -> None:
        if key == BACKSPACE:
            self._edit(lambda tray: tray.put_back(len(tray.sources) - 1))
        elif key == ENTER:
            self.submit()


load_layout(__file__)
