"""The Table screen: the camera, the ruling, the field and the seats of a live game."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from kivy.clock import Clock
from kivy.properties import BooleanProperty, ObjectProperty, StringProperty

from companion_app.referee.draft import Draft
from companion_app.referee.inference import cards_held
from companion_app.referee.live import LiveGame, Snapshot
from companion_app.referee.match import Match
from companion_app.referee.moves import Kind, Move
from companion_app.referee.panels import Panel, table_panel
from companion_app.referee.workers import Job, Worker
from companion_app.storage.store import Store
from companion_app.ui.edit import EditPage
from companion_app.ui.widgets import Choice, Page, Sheet, capitalised, on_ui_thread
from companion_app.words.language import _, error_text
from companion_app.words.table import answer_text, field_text, names
from daifugo import InputError
from vision.sources import Frame


class SeatSheet(Sheet):
    heading = StringProperty()


class TablePage(Page):
    panel = ObjectProperty(Panel("idle"), rebind=True)
    status = StringProperty()
    trouble = StringProperty()
    notice = StringProperty()  # stands in for the picture
    is_reversed = BooleanProperty(False)

    def __init__(
        self,
        folder: Path | None,
        begin: Callable[[Store], Match],
        source: str,
        show_page: Callable[[Page], None],
        fail: Callable[[InputError], None],
    ) -> None:
        super().__init__()
        self.now: Snapshot | None = None
        self._show_page = show_page
        self._editor: EditPage | None = None
        self._bare_panel: Panel | None = None  # before its factors
        self._frame_shown: Frame | None = None
        self._factoring = Worker("factors", on_ui_thread, fail)
        self._job = Job(on_ui_thread)
        self.notice = _("Opening the camera…")
        self._live = LiveGame(
            folder,
            begin,
            source,
            show=lambda now: self._job.send(partial(self._show, now)),
            fail=lambda error: self._job.send(partial(fail, error)),
        )
        self._preview = Clock.schedule_interval(self._show_newest_frame, 1 / 15)

    def close(self, wait: bool = False) -> None:
        self._job.cancelled.set()
        self._preview.cancel()
        self._factoring.close(wait)
        self._live.close(wait)

    def typed(self, text: str) -> None:
        if text == " ":
            self.declare()

    def declare(self) -> None:
        self._live.do(lambda follower: follower.declare())

    # Showing

    def _show_newest_frame(self, _elapsed: float) -> None:
        frame = self._live.source.newest
        if frame and frame is not self._frame_shown and self.parent:
            self._frame_shown = frame
            self.ids.viewer.show_picture(frame.image, frame.image.shape[1::-1])

    def _show(self, now: Snapshot) -> None:
        self.now = now
        self.status, self.is_reversed = field_text(now.game, names(now.setup)), now.game.reversed
        misfits = sum(not line.ruling.accepted for line in now.lines)
        self.trouble = capitalised(error_text(now.error)) if now.error else ""
        self.trouble = self.trouble or _("Moves that no longer fit: {count}. See Edit.", count=misfits) * bool(misfits)
        lost = now.camera_trouble and capitalised(error_text(now.camera_trouble))
        self.notice = f"{lost}\n{_('The game goes on by tapping.')}" if lost else ""
        self._show_panel(table_panel(now))
        progress = now.proposal.progress if now.proposal and not self.panel.asks else None
        self.ids.ruling.progress = -1 if progress is None else progress
        self.ids.ruling.offer(self._answers(now))
        move, draft = now.in_focus
        self.ids.strip.show(draft.slots)
        on_table = now.proposal or now.waiting or (now.lines and now.lines[-1].move is move) or now.refusal
        self.ids.viewer.show_slots(draft.slots if on_table else ())
        self.ids.seats.offer(*self._seats(now))
        self.ids.actions.offer(self._actions(now))
        if self._editor:
            self._editor.show(now)

    def _show_panel(self, panel: Panel) -> None:
        """The verdict does not wait for the factors."""

        def factorise(job: Job) -> None:
            job.send(partial(setattr, self, "panel", panel.with_factors()))

        if panel != self._bare_panel:
            self.panel = self._bare_panel = panel
            self._factoring.start(factorise) if panel.to_factorise else self._factoring.cancel()

    def _answers(self, now: Snapshot) -> list[Choice]:
        answers: list[Choice] = []
        if ask := now.ask:
            answers += [(answer_text(ask, one), partial(self._answer, now, one)) for one in ask.choices]
            if ask.holds_up:
                return answers + [(_("Other"), self.edit_play)] * (ask.draft is not None and len(answers) < 7)
        if now.proposal:
            dismiss = partial(self._live.do, lambda follower: follower.dismiss())
            answers += [(_("Judge now"), self.declare), (_("Not a play"), dismiss)]
        return answers

    def _seats(self, now: Snapshot) -> tuple[list[Choice], str]:
        game, seats = now.game, list[Choice]()
        for seat, name in enumerate(names(now.setup)):
            place = game.places.get(seat)
            note = _("place {place}", place=place) if place else _("{count} left", count=cards_held(game, seat))
            laying = now.proposal is not None and now.proposal.seat == seat
            mark = "▶ " if seat == game.turn else "▷ " if laying else ""
            seats.append((f"{mark}{name}\n{note}", partial(self._open_seat, seat)))
        return seats, seats[game.turn][0] if seats and game.turn is not None else ""

    def _actions(self, now: Snapshot) -> list[Choice]:
        setup = now.setup
        passing: Choice = _("Pass"), partial(self._act, Kind.PASS)
        actions: list[Choice] = [passing] if setup.seated else []
        if setup.is_prime and setup.seated:
            actions.append((_("Draw"), partial(self._act, Kind.DRAW)))
        actions += [(_("Clear field"), partial(self._act, Kind.SWEEP)), (_("Enter play"), self.enter_play)]
        actions += [(_("Undo"), partial(self._live.do, lambda follower: follower.referee.undo()))]
        actions += [(_("Edit"), self.edit_play)]
        if setup.is_prime:
            actions.append((_("Flip"), partial(self._live.do, lambda follower: follower.flip())))
        return actions

    # Acting

    def _act(self, kind: Kind, seat: int | None = None, *numbers: int) -> None:
        self._live.do(lambda follower: follower.referee.act(Move(kind, seat=seat, numbers=numbers)))

    def _answer(self, now: Snapshot, answer: str) -> None:
        # By now the question may have made way for another, which this tap must not answer.
        self._live.do(lambda follower: follower.referee.answer(answer) if follower.referee.ask == now.ask else None)

    def _open_seat(self, seat: int) -> None:
        assert self.now
        now, sheet = self.now, SeatSheet(heading=self.now.game.players[seat])
        (move, draft), held = now.in_focus, cards_held(now.game, seat) or 0
        choices: list[Choice] = []
        if draft.slots:
            theirs = replace(move, seat=seat, seat_in_doubt=False)
            choices.append((_("Made this play"), partial(self._live.do, lambda f: f.referee.put(theirs, draft))))
        if now.game.standings.is_in(seat):
            counts = {_("Holds one more"): held + 1, _("Holds one fewer"): held - 1, _("Is out"): 0}
            choices += [(text, partial(self._act, Kind.COUNT, seat, max(0, count))) for text, count in counts.items()]
        closing = [(text, partial(_then, act, sheet)) for text, act in [*choices, (_("Cancel"), lambda: None)]]
        sheet.ids.choices.offer(closing)
        sheet.open(animation=False)

    def enter_play(self) -> None:
        """Cards that the camera is proposing become this play, and not a second one."""
        if self.now:
            self._open_editor(self.now, *(self.now.in_focus if self.now.proposal else (Move(Kind.PLAY), Draft())))

    def edit_play(self, at: int | None = None) -> None:
        if self.now:
            self._open_editor(self.now, *self.now.in_focus, at)

    def _open_editor(self, now: Snapshot, move: Move, draft: Draft, at: int | None = None) -> None:
        def done() -> None:
            self._editor = None
            self._show_page(self)

        self._editor = EditPage(now, move, draft, self._live.do, done)
        self._show_page(self._editor)
        if at is not None:
            self._editor.correct(at)


def _then(action: Callable[[], object], sheet: Sheet) -> None:
    sheet.dismiss(animation=False)
    action()
