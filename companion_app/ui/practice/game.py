"""The table of a game against the computer."""

import math
import time
from collections.abc import Sequence
from functools import partial

from kivy.app import App
from kivy.properties import BooleanProperty, NumericProperty, StringProperty
from kivy.uix.boxlayout import BoxLayout

from companion_app.game.setup import make_setup
from companion_app.live.practice import LivePractice
from companion_app.practice.match import PLAYER, Match
from companion_app.practice.options import Options
from companion_app.present import practice
from companion_app.present.cues import ruling_cue
from companion_app.present.language import _, error_sentence
from companion_app.present.words.options import GAMES
from companion_app.present.words.practice import LEVEL_NAMES, remark_text
from companion_app.present.words.table import banner_text
from companion_app.ui import theme
from companion_app.ui.learn.rules_sheet import show_rules
from companion_app.ui.look.felt import Question, load_layout
from companion_app.ui.practice import board  # noqa: F401 (the layout uses its widgets)
from companion_app.ui.practice.laying import LayingPage
from companion_app.ui.practice.result import PracticeResult
from companion_app.ui.table.parts import fill
from companion_app.ui.widgets.basic import Choice, on_ui_thread
from companion_app.ui.widgets.taps import DOUBLE_TAP_SECONDS, Tappable
from daifugo import InputError, Ruling, Topic

_RECENT_MOVES = 30


class Pile(Tappable, BoxLayout):
    """The prime game's pile, which is tapped to draw."""

    count = NumericProperty(0)


class PracticeTable(LayingPage):
    """A `Match` in which the computer takes the other seats."""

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
    has_composites = BooleanProperty(True)
    has_cards = BooleanProperty(False)
    has_factors = BooleanProperty(False)
    roomy = BooleanProperty(False)  # enough for the list of moves

    def __init__(self, options: Options, previous: Sequence[int] = ()) -> None:
        super().__init__()
        self._app, self._options = App.get_running_app(), options
        self.is_prime, self.has_composites = options.game == "prime", getattr(options.rules, "composites", False)
        level = _("Knows every prime") if self.is_prime and options.knows_everything else _(LEVEL_NAMES[options.level])
        self.title = f"{_(GAMES[options.game])} · {level}"
        self._moves_shown, self._passed_at = 0, -math.inf
        self._parts = [part.__self__ for part in self.ids.values()]  # or those that are off the screen would be lost
        self.live = LivePractice(on_ui_thread, self._show, self._show_error)
        self.bind(**dict.fromkeys(("wide", "roomy", "in_force"), self._arrange))
        self._arrange()
        self.deal(previous)

    def leave(self) -> None:
        for part in (self.live, self.ids.stage, self.ids.moves):
            part.close()

    def deal(self, previous: Sequence[int] = ()) -> None:
        self._moves_shown, self.whose_turn, self.demand = 0, _("Dealing…"), ""
        self.live.deal(self._options, previous)

    @property
    def match(self) -> Match | None:
        return self.live.match

    def update(self, match: Match) -> None:
        self.live.update(match)

    # Showing

    def _arrange(self, *_args: object) -> None:
        """The seats lie between the keys in a wide window, and below them in a tall one."""
        ids = self.ids
        fill(self, ids.top, not self.wide and ids.seats, self.in_force and ids.banner, ids.body)
        fill(ids.top, ids.back, ids.seats if self.wide else ids.title, ids.menu)
        fill(ids.body, ids.main, self.roomy and ids.log)
        fill(ids.field, self.is_prime and ids.pile, ids.stage)

    def _show(self, match: Match) -> None:
        game, ask = match.game, match.ask
        self.whose_turn, self.demand = practice.turn_line(match)
        self.main_key, self.can_submit = practice.main_key(match)
        self.remark, self.is_refusal = remark_text(match.remark), isinstance(match.remark, Ruling)
        self.in_force = banner_text(game.state)
        self.felt = theme.LIT_REVERSED if game.state.reversed else theme.LIT_FELT
        self.is_my_turn = match.is_my_turn
        self.can_move = match.is_my_turn and (ask is None or ask.topic == Topic.STOP)
        self.has_cards, self.has_factors = bool(match.tray.sources), match.tray.has_factors
        self.ids.pile.count = game.state.pile if self.is_prime else 0
        self.ids.frames.show(match.tray, self.is_prime and not match.is_giving)
        self.ids.stage.show(practice.table_shown(match))
        self.ids.seats.show(practice.seats(match))
        recent = reversed(game.moves[-_RECENT_MOVES:])
        self.ids.moves.show([practice.log_row(move, match.shows_factors) for move in recent])
        if len(game.moves) > self._moves_shown and practice.is_play(game.moves[-1]):
            self._app.play(ruling_cue(game.moves[-1].ruling, not game.table))
        self._moves_shown = len(game.moves)

    def _show_error(self, error: InputError) -> None:
        self.remark, self.is_refusal = error_sentence(error), True

    # Moves

    def submit(self) -> None:
        if self.match and (ranking := self.match.game.ranking):
            self._app.go(partial(PracticeResult, self.match, partial(PracticeTable, self._options, ranking)))
        elif self.can_submit:
            super().submit()

    def pass_turn(self) -> None:
        # The turn can come straight back, as after letting an 8 stand, and a double tap must not pass that too.
        if time.monotonic() - self._passed_at > DOUBLE_TAP_SECONDS:
            self._passed_at = time.monotonic()
            super().pass_turn()

    def hint(self) -> None:
        if self.is_my_turn:
            self.remark, self.is_refusal = _("Thinking…"), False
            self.live.ask_for_hint()

    # The menu

    def go_back(self) -> None:
        match = self.match
        if match and not match.game.ranking and any(move.seat == PLAYER for move in match.game.moves):
            self._offer(_("Leave this game?"))
        else:
            self._app.show_practice()

    def open_menu(self) -> None:
        setup = make_setup(self._options.game, self._options.rules)
        self._offer(_("Menu"), (_("Rules"), partial(show_rules, setup)))

    def _offer(self, heading: str, *more: Choice) -> None:
        ways: list[Choice] = [(_("Deal again"), self.deal), (_("Leave"), self._app.show_practice)]
        Question().ask(heading, [], [*more, *ways, (_("Keep playing"), lambda: None)])


load_layout(__file__)
