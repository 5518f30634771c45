"""One saved game, a move at a time, with its hands and its missed wins."""

from collections.abc import Callable
from functools import partial

from kivy.app import App
from kivy.properties import BooleanProperty, ListProperty, NumericProperty, ObjectProperty, StringProperty
from kivy.uix.boxlayout import BoxLayout
from kivy.uix.widget import Widget

from companion_app.club.openings import takes_openings
from companion_app.club.publishing import publish_game
from companion_app.game.journal import Journal
from companion_app.live.workers import Worker
from companion_app.present.language import _, error_text
from companion_app.present.past.review import Hand, Story
from companion_app.present.words.records import copying_text, left_out_text
from companion_app.ui import theme
from companion_app.ui.look.felt import Question, load_layout
from companion_app.ui.review.sharing import Sharing
from companion_app.ui.review.shelf import rehouse
from companion_app.ui.table import moves, stage  # noqa: F401 (the layout uses them)
from companion_app.ui.widgets.basic import Choice, Page, on_ui_thread
from daifugo import InputError

_UP, _DOWN, _RIGHT, _LEFT, _HOME, _END, _PAGE_UP, _PAGE_DOWN = 273, 274, 275, 276, 278, 279, 280, 281
_STEPS = {_UP: -1, _LEFT: -1, _DOWN: 1, _RIGHT: 1, _HOME: -(10**9), _END: 10**9}


class NotedLine(moves.MoveKey):
    """A move whose missed win is a badge."""

    badge = ListProperty([0, 0])  # the left edge and the width of its tag

    def __init__(self, **options: object) -> None:
        super().__init__(**options)
        self.children[0].bind(x=self._follow, width=self._follow)

    def _follow(self, tag: Widget, _value: float) -> None:
        self.badge = [tag.x, tag.width]


class HandPanel(BoxLayout):
    """A player's cards."""

    hand = ObjectProperty(Hand(), rebind=True)

    def show(self, hand: Hand) -> None:
        self.hand = hand


class ReviewPage(Page):
    """With two players each hand has its side of the table. With more, they all lie above it."""

    heading = StringProperty()
    trouble = StringProperty()
    news = StringProperty()  # shown in the place of the advice until the next step
    notice = StringProperty()  # either of those
    summary = StringProperty()
    advice = StringProperty()
    copying = StringProperty()
    at = NumericProperty(0)
    last = NumericProperty(0)
    players = NumericProperty(0)
    most_cards = NumericProperty(0)  # in any hand of the game
    has_advice = BooleanProperty(False)  # at any move

    def __init__(self, number: int, told: Story, position: int | None, back: Callable[[], None]) -> None:
        """It opens at that `position` in the timeline, or else at the first move."""
        super().__init__()
        self._app, self._number, self._back = App.get_running_app(), number, back
        self._sharing = Sharing(partial(publish_game, number=number), self.say)
        self.heading, self.players, self.most_cards = told.title, len(told.hands(0)), told.most_cards
        self.copying = copying_text(told.timeline.setup.variant)
        self.last, self.ids.hands.make = len(told.frames) - 1, HandPanel
        self.at = min(1, self.last) if position is None else told.frame_of(position)
        self._tell(told)
        self.trouble, self.news = left_out_text(False, told.misfit), left_out_text(told.hides_hands, None)
        self._worker = Worker("review", on_ui_thread, self._show_error)
        self._worker.start(lambda job: job.send(partial(self._tell, told.with_advice(job.cancelled))))

    def leave(self) -> None:
        self._worker.close(wait=False)
        self.ids.stage.close()
        self.ids.moves.close()

    def go_back(self) -> None:
        self.leave()
        self._back()

    def on_size(self, *_args: object) -> None:
        """A low window has no room for the arrows below both columns."""
        rehouse(self.ids.arrows, self.ids.side if self.low else self)

    def _show_error(self, error: InputError) -> None:
        self.summary = _("Missed wins cannot be found: {cause}", cause=error_text(error))

    def _tell(self, told: Story) -> None:
        self._story, self.summary = told, told.summary
        self.has_advice = any(frame.advice for frame in told.frames)
        self.go_to(self.at)

    # Stepping

    def pressed(self, key: int) -> None:
        if key in _STEPS:
            self.go_to(self.at + _STEPS[key])
        elif key in (_PAGE_UP, _PAGE_DOWN):
            self.go_to(self._story.next_advice(self.at, 1 if key == _PAGE_DOWN else -1))

    def go_to(self, at: int) -> None:
        at = min(max(at, 0), self.last)
        if at != self.at:
            self.at, self.trouble, self.news = at, "", ""
        frames, ids = self._story.frames, self.ids
        frame, hands = frames[self.at], self._story.hands(self.at)
        self.felt = theme.LIT_REVERSED if frame.game.reversed else theme.LIT_FELT
        ids.stage.show(frame.shown)
        ids.moves.show([one.row for one in frames[1:]], self.at - 1 if self.at else None, range(1, len(frames)))
        ids.near.show(hands[0] if len(hands) == 2 else Hand())
        ids.hands.show(hands[1:] if len(hands) == 2 else hands)
        if len(hands) > 2:
            ids.hands.reveal(frame.seat or 0)
        self.advice = "\n".join(one.text for one in frame.advice)
        ids.line.by_rank, ids.line.parts = frame.shown.by_rank, frame.advice[0].parts if frame.advice else ()

    # The record

    def say(self, news: str) -> None:
        self.trouble, self.news = "", news

    def copy(self) -> None:
        self._sharing.copy()

    def open_menu(self) -> None:
        choices: list[Choice] = [(_("Resume"), self.resume), (_("Export"), self._sharing.export)]
        if takes_openings(self._story.timeline.setup):
            choices.append((_("Opening hands"), partial(self._app.show_openings, self._number, self._come_back)))
        Question().ask(self.heading, [], choices)

    def resume(self) -> None:
        self._app.open_game(partial(Journal.open, number=self._number))

    def _come_back(self) -> None:
        """The screen that this was a part of has been left, so History takes its place."""
        self._app.show_history()
        self._app.page.review(self._number)


load_layout(__file__)
