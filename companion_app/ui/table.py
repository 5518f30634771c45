"""The Table screen: the camera, the ruling, the field and the seats of a live game."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from kivy.app import App
from kivy.clock import Clock
from kivy.properties import BooleanProperty, ObjectProperty, StringProperty

from companion_app.referee.clock import WARNINGS
from companion_app.referee.cues import cue_between
from companion_app.referee.draft import Draft
from companion_app.referee.history import past_games, primes_met
from companion_app.referee.inference import cards_held
from companion_app.referee.live import LiveGame, Snapshot
from companion_app.referee.match import Match
from companion_app.referee.moves import Kind, Move
from companion_app.referee.panels import Panel
from companion_app.referee.workers import Job
from companion_app.storage.settings import Settings
from companion_app.storage.store import Store
from companion_app.ui.commentary import Commentary
from companion_app.ui.edit import EditPage
from companion_app.ui.result import ResultPage
from companion_app.ui.table_sheets import BombSheet, ChoiceSheet
from companion_app.ui.widgets import Choice, Page, capitalised, on_ui_thread
from companion_app.words.language import _, error_text
from companion_app.words.table import HINTS, answer_text, badges, names, standing_text
from daifugo import Topic
from daifugo.text import plain_cards
from vision.sources import Frame


class TablePage(Page):
    panel = ObjectProperty(Panel("idle"), rebind=True)
    status = StringProperty()
    badges = StringProperty()
    clock = StringProperty()
    trouble = StringProperty()
    hint = StringProperty()
    notice = StringProperty()  # stands in for the picture
    is_reversed = BooleanProperty(False)
    is_hurried = BooleanProperty(False)

    def __init__(self, folder: Path | None, begin: Callable[[Store], Match], settings: Settings) -> None:
        super().__init__(notice=_("Opening the camera…"))
        self.now: Snapshot | None = None
        self._app, self._is_stored = App.get_running_app(), folder is not None
        self._editor: EditPage | None = None
        self._frame_shown: Frame | None = None
        self._commentary = Commentary(partial(setattr, self, "panel"), self._app.show_trouble)
        self._job = Job(on_ui_thread)
        self._live = LiveGame(
            folder,
            begin,
            settings,
            show=lambda now: self._job.send(partial(self._show, now)),
            fail=lambda error: self._job.send(partial(self._app.show_home, error)),
        )
        self._preview = Clock.schedule_interval(self._show_newest_frame, 1 / 15)

    def leave(self) -> None:
        self._job.cancelled.set()
        self._preview.cancel()
        self._commentary.close()
        self._live.close()

    def toggle_clock(self) -> None:
        self._live.do(lambda follower: follower.clock.toggle())

    def typed(self, text: str) -> None:
        if text == " ":
            self.declare()
        elif self.now and Draft().typed(plain_cards(text)[:1]).cards:
            self._open_editor(self.now, self.now.in_focus[0] if self.now.proposal else Move(Kind.PLAY), Draft())
            self._app.page.typed(text)

    def declare(self) -> None:
        self._live.do(lambda follower: follower.declare())

    # Showing

    def _show_newest_frame(self, _elapsed: float) -> None:
        frame = self._live.source.newest
        if frame and frame is not self._frame_shown and self.parent:
            self._frame_shown = frame
            self.ids.viewer.show_picture(frame.image, frame.image.shape[1::-1])

    def _show(self, now: Snapshot) -> None:
        before, self.now = self.now, now
        if before is None and self._is_stored and now.setup.is_prime:
            self._app.with_store(partial(_largest_primes, now.number), self._commentary.largest.update)
        self.status, self.is_reversed = standing_text(now.game, names(now.setup)), now.game.reversed
        self.badges = "" if now.game.ranking else " · ".join(badges(now.game))
        self.hint = _(HINTS[now.hint]) if now.hint and not now.camera_trouble else ""
        left = now.seconds_left
        self.clock = "" if left is None else f"{'‖ ' * now.paused}{left // 60}:{left % 60:02}"
        self.is_hurried = left is not None and left <= WARNINGS[0]
        misfits = sum(not line.ruling.accepted for line in now.lines)
        self.trouble = capitalised(error_text(now.error)) if now.error else ""
        self.trouble = self.trouble or _("Moves that no longer fit: {count}. See Edit.", count=misfits) * bool(misfits)
        lost = now.camera_trouble and capitalised(error_text(now.camera_trouble))
        self.notice = f"{lost}\n{_('The game goes on by tapping.')}" if lost else ""
        self._commentary.follow(now)
        if cue := before and cue_between(before, now):
            self._app.play("record" if cue == "valid" and self._commentary.is_record else cue)
        progress = now.proposal.progress if now.proposal and not self.panel.asks else None
        self.ids.ruling.progress = -1 if progress is None else progress
        self.ids.ruling.offer(self._answers(now))
        move, draft = now.in_focus
        self.ids.strip.show(draft.slots)
        on_table = now.proposal or now.waiting or (now.lines and now.lines[-1].move is move) or now.refusal
        self.ids.viewer.show_slots(draft.slots if on_table else ())
        # On a low screen a question takes the seats' room.
        self.ids.seats.offer(*(([], "") if self.low and now.ask else self._seats(now)))
        self.ids.actions.offer(self._actions(now))
        if self._editor:
            self._editor.show(now)

    def _answers(self, now: Snapshot) -> list[Choice]:
        answers: list[Choice] = []
        if ask := now.ask:
            answers += [(answer_text(ask, one), partial(self._answer, now, one)) for one in ask.choices]
            if ask.topic == Topic.BOMB:
                bomb = partial(BombSheet, now.game.players, ask.count, partial(self._answer, now))
                answers.append((_("Name a rank"), lambda: bomb().open(animation=False)))
            elif ask.topic == Topic.STOP:
                answers.append((_("Yes"), self.enter_play))
            if ask.holds_up:
                return answers + [(_("Other"), self.edit_play)] * (ask.draft is not None and len(answers) < 7)
        if now.proposal:
            dismiss = partial(self._live.do, lambda follower: follower.dismiss())
            answers += [(_("Judge now"), self.declare), (_("Not a play"), dismiss)]
        elif self._commentary.can_explain:
            answers.append((_("Was there a prime?"), partial(self._commentary.look_for_prime, now.in_focus[1])))
        if now.seconds_left == 0:
            answers.append((_("Time is up"), partial(self._act, Kind.TIME_OUT)))
        if now.game.ranking and now.setup.seated and not ask:
            answers.append((_("Result"), lambda: self._app.show(ResultPage(now, partial(self._app.show, self)))))
        return answers

    def _seats(self, now: Snapshot) -> tuple[list[Choice], str]:
        game, seats = now.game, list[Choice]()
        for seat, name in enumerate(names(now.setup)):
            place = game.places.get(seat)
            held = cards_held(game, seat)
            note = _("place {place}", place=place) if place else _("{count} left", count="?" if held is None else held)
            laying = now.proposal is not None and now.proposal.seat == seat
            mark = "▶ " if seat == game.turn else "▷ " if laying else ""
            seats.append((f"{mark}{name}\n{note}", partial(self.open_seat, seat)))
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

    def open_seat(self, seat: int) -> None:
        assert self.now
        now = self.now
        (move, draft), held = now.in_focus, cards_held(now.game, seat) or 0
        choices: list[Choice] = []
        if draft.slots:
            theirs = replace(move, seat=seat, seat_in_doubt=False)
            choices.append((_("Made this play"), partial(self._live.do, lambda f: f.referee.put(theirs, draft))))
        if now.game.standings.is_in(seat):
            counts = {_("Holds one more"): held + 1, _("Holds one fewer"): held - 1, _("Is out"): 0}
            choices += [(text, partial(self._act, Kind.COUNT, seat, max(0, count))) for text, count in counts.items()]
        ChoiceSheet(now.game.players[seat], choices).open(animation=False)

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
            self._app.show(self)

        self._editor = EditPage(now, move, draft, self._live.do, done)
        self._app.show(self._editor)
        if at is not None:
            self._editor.correct(at)


def _largest_primes(other_than: int, store: Store) -> dict[str, int]:
    met = primes_met(past for past in past_games(store) if past.number != other_than)
    return {name: primes[0] for name, primes in met.items()}
