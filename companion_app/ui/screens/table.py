"""The Table screen: the camera, the ruling, the field and the seats of a live game."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future
from functools import partial
from pathlib import Path

from kivy.app import App
from kivy.clock import Clock
from kivy.core.window import Window
from kivy.metrics import dp
from kivy.properties import BooleanProperty, ObjectProperty, StringProperty

from companion_app.camera.feed import LOST, OPENING
from companion_app.club.history import catch_up
from companion_app.game import commands as do
from companion_app.game.commands import Command, Stamp
from companion_app.game.draft import Draft
from companion_app.game.moves import Kind, Move
from companion_app.game.notation import with_key
from companion_app.live.game import Begin, LiveGame
from companion_app.live.snapshot import Snapshot
from companion_app.live.workers import Job
from companion_app.present import controls
from companion_app.present.calls import Call, Caller
from companion_app.present.cues import cue_between
from companion_app.present.language import _, error_sentence
from companion_app.present.panels import Panel
from companion_app.present.words.camera import camera_text, notice_text, saved_text
from companion_app.present.words.table import badges, standing_text
from companion_app.storage.games import Store
from companion_app.storage.settings import Settings
from companion_app.ui.commentary import Commentary
from companion_app.ui.screens.edit import EditPage
from companion_app.ui.screens.phones import PhonesPage
from companion_app.ui.screens.result import ResultPage
from companion_app.ui.widgets.basic import Choice, Page, on_ui_thread
from companion_app.ui.widgets.fitting import shortened
from companion_app.ui.widgets.table_sheets import BombSheet, ChoiceSheet
from daifugo import InputError
from daifugo.text import plain_cards
from vision.capture.sources import Frame, Source

_TROUBLE_SECONDS = 8
_NEW_PLAY = Move(Kind.PLAY, "")


class TablePage(Page):
    """Shows each snapshot of a live game, and sends it what the players tap and type."""

    panel = ObjectProperty(Panel("idle"), rebind=True)
    status = StringProperty()
    badges = StringProperty()
    clock = StringProperty()
    trouble = StringProperty()
    health = StringProperty()
    not_counted = StringProperty()
    saved = StringProperty()  # where the last minute went
    is_well = BooleanProperty(True)
    can_save = BooleanProperty(False)
    notice = StringProperty()  # stands in for the picture
    is_reversed = BooleanProperty(False)
    is_hurried = BooleanProperty(False)

    def __init__(self, folder: Path | None, begin: Begin, settings: Settings, source: Source) -> None:
        super().__init__(notice=_("Opening the camera…"))
        self.now: Snapshot | None = None
        self._app, self._is_stored = App.get_running_app(), folder is not None
        self._editor: EditPage | None = None
        self._frame_shown: Frame | None = None
        self._had_camera = False
        self._refused = ""  # why this window's last command was not done
        self._forget_refusal = Clock.create_trigger(lambda _elapsed: self._complain(None), _TROUBLE_SECONDS)
        self._commentary = Commentary(partial(setattr, self, "panel"), self._app.show_trouble)
        self._caller = Caller()
        self._job = Job(on_ui_thread)
        self._hub = self._app.hub
        self._live = self._hub.open(
            partial(LiveGame, folder, begin, settings, source),
            show=lambda now: self._job.send(partial(self._show, now)),
            fail=lambda error: self._job.send(partial(self._app.show_home, error)),
        )
        self._preview = Clock.schedule_interval(self._show_newest_frame, 1 / 15)

    def leave(self) -> None:
        self._job.cancelled.set()
        self._preview.cancel()
        self._commentary.close()
        self._app.announce(Call())
        self._hub.close()

    def toggle_clock(self) -> None:
        if self.now:
            self._send(do.PauseClock(), self.now.stamp)

    def save_last_minute(self) -> None:
        self._live.perform(do.SaveMinute())

    def typed(self, text: str) -> None:
        if (now := self.now) is None:
            return
        if text == " " and now.proposal:
            self._send(do.Declare(now.proposal.id), now.stamp)
        elif with_key(Draft(), plain_cards(text)[:1], now.setup.variant).cards:
            self._open_editor(now, now.in_focus[0] if now.proposal else _NEW_PLAY, Draft())
            self._app.page.typed(text)

    # Showing

    def _show_newest_frame(self, _elapsed: float) -> None:
        frame = self._live.source.newest
        if frame and frame is not self._frame_shown and self.parent:
            self._frame_shown = frame
            self.ids.viewer.show_picture(frame.image, frame.image.shape[1::-1])

    def _show(self, now: Snapshot) -> None:
        before, self.now = self.now, now
        if before is None and self._is_stored and now.setup.variant.spells_numbers:
            self._app.with_store(partial(_largest_primes, now.number or 0), self._know_largest)
        elif before is None:
            self._commentary.largest = {}
        self.status, self.is_reversed = standing_text(now.game, now.setup.names), now.game.reversed
        self.badges = "" if now.game.ranking else " · ".join(badges(now.game))
        self.clock = controls.clock_text(now)
        self.is_hurried = controls.is_hurried(now)
        self._show_trouble()
        self._show_camera(now)
        self._commentary.follow(now)
        cue = cue_between(before, now) if before else None
        is_record = cue == "valid" and self._commentary.is_record
        self._app.announce(self._caller.follow(now, is_record), "record" if is_record else cue)
        progress = now.proposal.progress if now.proposal and not self.panel.asks else None
        self.ids.ruling.progress = -1 if progress is None else progress
        self.ids.ruling.offer(self._keys(now, controls.answers(now, self._commentary.can_explain)))
        move, draft = now.in_focus
        self.ids.strip.show(draft.slots)
        on_table = now.proposal or now.waiting or (now.lines and now.lines[-1].move.id == move.id) or now.refusal
        self.ids.viewer.show_slots(draft.slots if on_table else ())
        # On a low screen a question takes the seats' room.
        self.ids.seats.offer(*(([], "") if self.low and now.ask else self._seats(now)))
        phones: Choice = _("Phones"), lambda: self._app.show(PhonesPage(partial(self._app.show, self)))
        self.ids.actions.offer(self._keys(now, controls.actions(now)) + [phones] * self._app.has_link)
        if self._editor:
            self._editor.show(now)

    def _know_largest(self, primes: dict[str, int]) -> None:
        assert self.now
        self._commentary.largest = primes
        self._commentary.follow(self.now)

    def _show_trouble(self) -> None:
        if now := self.now:
            self.trouble = self._refused or (error_sentence(now.error) if now.error else controls.notice_line(now))

    def _complain(self, error: InputError | None) -> None:
        self._refused = error_sentence(error) if error else ""
        self._show_trouble()
        self._forget_refusal.cancel()
        if error:
            self._forget_refusal()

    def _show_camera(self, now: Snapshot) -> None:
        text, is_lost = camera_text(now.camera), now.camera.code == LOST
        self._had_camera |= not is_lost and now.camera.code != OPENING
        # A table that plays with no camera is not warned of that all evening.
        self.notice, self.health = text * is_lost, text * (self._had_camera or not is_lost)
        self.is_well, self.can_save = now.camera.is_well, now.can_save
        self.not_counted, self.saved = notice_text(now.notice), saved_text(now.saved, now.is_saving)

    def _seats(self, now: Snapshot) -> tuple[list[Choice], str]:
        game, seats = now.game, list[Choice]()
        key_width = Window.width / min(len(game.players), 12 if Window.width > Window.height else 4)
        for seat, name in enumerate(now.setup.names):
            text = (
                f"{controls.seat_mark(now, seat)}{shortened(name, key_width / dp(15))}\n{controls.seat_note(now, seat)}"
            )
            seats.append((text, partial(self.open_seat, seat)))
        return seats, seats[game.turn][0] if seats and game.turn is not None else ""

    # Acting

    def _keys(self, now: Snapshot, offered: Sequence[controls.Control]) -> list[Choice]:
        return [(text, partial(self._obey, now, command)) for text, command in offered]

    def _obey(self, now: Snapshot, key: Command | controls.Open) -> None:
        match key:
            case controls.Open("enter"):
                self.enter_play()
            case controls.Open("edit", count):
                self.edit_play(count - 1 if count else None)
            case controls.Open("bomb", count):
                sheet = BombSheet(now.game.players, count, lambda text: self._send(do.Answer(text), now.stamp))
                sheet.open(animation=False)
            case controls.Open("explain"):
                self._commentary.look_for_prime(now)
            case controls.Open():
                self._app.show(ResultPage(now, partial(self._app.show, self)))
            case _:
                self._send(key, now.stamp)

    def _send(self, command: Command, stamp: Stamp, done: Callable[[InputError | None], None] | None = None) -> None:
        """`done` gets the reason if it was not carried out. By default the top line shows that."""

        def settled(future: Future[None]) -> None:
            error = future.exception()
            self._job.send(partial(done or self._complain, error if isinstance(error, InputError) else None))

        self._live.perform(command.sent(stamp, "window")).add_done_callback(settled)

    def open_seat(self, seat: int) -> None:
        assert self.now
        choices = self._keys(self.now, controls.seat_controls(self.now, seat))
        ChoiceSheet(self.now.game.players[seat], choices).open(animation=False)

    def enter_play(self) -> None:
        """Cards that the camera is proposing become this play, and not a second one."""
        if self.now:
            self._open_editor(self.now, *(self.now.in_focus if self.now.proposal else (_NEW_PLAY, Draft())))

    def edit_play(self, at: int | None = None) -> None:
        if self.now:
            self._open_editor(self.now, *self.now.in_focus, at)

    def _open_editor(self, now: Snapshot, move: Move, draft: Draft, at: int | None = None) -> None:
        def done() -> None:
            self._editor = None
            self._complain(None)
            self._app.show(self)

        self._editor = EditPage(now, move, draft, self._send, done)
        self._app.show(self._editor)
        if at is not None:
            self._editor.correct(at)


def _largest_primes(other_than: int, store: Store) -> dict[str, int]:
    catch_up(store)
    return store.largest_primes(other_than)
