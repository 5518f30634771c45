"""`daifugo watch` and `daifugo demo`: a whole game from a camera, a stream or a video file."""

import itertools
import queue
import sys
import threading
import time
from collections.abc import Callable, Iterable
from contextlib import closing, suppress

from companion_app.camera.follower import Follower
from companion_app.cli.judge import text_lines
from companion_app.cli.output import Output
from companion_app.cli.transcript import Transcript
from companion_app.referee import questions
from companion_app.referee.inference import field_size
from companion_app.referee.match import Match
from companion_app.referee.moves import Kind, Move
from companion_app.referee.questions import Ask
from companion_app.referee.referee import Referee
from companion_app.referee.sight import Sight
from companion_app.storage.database import StorageError
from companion_app.words.language import _, error_text
from companion_app.words.table import field_text, names
from daifugo import InputError
from daifugo.text import is_pass
from vision.capture.sources import CameraError, Frame, is_live, open_source
from vision.watching import Watcher

_UNATTENDED_SECONDS = 30  # how long a lost camera is waited for when nobody can type


class Keyboard:
    """Lines of input, read on a thread so that a camera need not wait for them."""

    def __init__(self, lines: Iterable[str | InputError]) -> None:
        self.closed = False
        self._put_back: list[str] = []
        self._lines: queue.Queue[str | InputError | None] = queue.Queue()
        threading.Thread(target=self._read, args=(lines,), name="keyboard", daemon=True).start()

    @staticmethod
    def from_standard_input() -> "Keyboard":
        try:
            # Unbuffered: Python cannot shut down while a thread waits inside a buffered read.
            return Keyboard(text_lines(open(sys.stdin.fileno(), "rb", buffering=0, closefd=False)))
        except (AttributeError, OSError, ValueError):
            return Keyboard(())

    def _read(self, lines: Iterable[str | InputError]) -> None:
        with suppress(OSError):
            for line in lines:
                self._lines.put(line)
        self._lines.put(None)

    def put_back(self, line: str) -> None:
        """It is the next line again."""
        self._put_back.append(line)

    def next_line(self, seconds: float | None) -> str | None:
        if self._put_back:
            return self._put_back.pop()
        try:
            line = None if self.closed else self._lines.get(timeout=seconds)
        except queue.Empty:
            return None
        self.closed = line is None
        if isinstance(line, InputError):
            raise line
        return line


class Watch:
    def __init__(self, source: str, match: Match, keyboard: Keyboard, output: Output, sight: Sight) -> None:
        self._source, self._keyboard, self._output, self._sight = source, keyboard, output, sight
        self._live = is_live(source)
        self._referee = Referee(match)
        self._follower = Follower(self._referee)
        self._transcript = Transcript(self._follower, output, waits=not self._live)
        self._asked: Ask | None = None
        self._trouble: tuple[str, float] | None = None  # with the camera, and since when
        self._zeros: dict[str, int | None] = {}  # plays that left a count at zero, with what a script said they left
        self._unsaved = ""
        self._quitting = False

    def run(self, frames: Iterable[Frame | CameraError]) -> None:
        """Every move is stored before it is printed, so stopping at any moment loses none."""
        watcher, failure = Watcher(self._sight.look), None
        with suppress(KeyboardInterrupt):
            for frame in frames:
                if isinstance(frame, Frame):
                    self._regain_camera()
                    self._attempt(self._follower.follow, watcher.feed(frame))
                elif self._live and self._wait_for_camera(frame):
                    watcher.forget()
                else:
                    failure = frame
                    break
                self._converse()
                if self._quitting or (self._live and self._keyboard.closed and self._referee.is_over):
                    break
            if not self._live:
                self._attempt(self._follower.finish)
                self._converse()
            if not self._live or (self._keyboard.closed and not self._quitting):
                self._attempt(self._referee.assume_out, True)
        self._transcript.update(everything=True)
        self._close(failure)

    def _close(self, failure: InputError | None) -> None:
        match = self._referee.match
        players, ranking = names(match.setup), match.game.ranking
        data = {"source": self._source, "ranking": [players[seat] for seat in ranking] if ranking and players else None}
        if failure:
            self._output.error(data | {"ok": False}, self._source, failure)
        else:
            self._output.line(
                data | {"ok": not self._unsaved, "error": self._unsaved or None}, field_text(match.game, players)
            )

    def _wait_for_camera(self, error: CameraError) -> bool:
        if self._trouble is None:
            self._trouble = error_text(error), time.monotonic()
            self._follower.lose_sight()
            self._output.notice(self._trouble[0] + " " + _("(trying again; moves can be typed meanwhile)"))
        return not self._keyboard.closed or time.monotonic() - self._trouble[1] < _UNATTENDED_SECONDS

    def _regain_camera(self) -> None:
        if self._trouble:
            self._trouble = None
            self._output.notice(_("The camera is back."))

    def _attempt(self, action: Callable[..., object], *arguments: object) -> bool:
        try:
            action(*arguments)
        except StorageError as error:
            if error_text(error) != self._unsaved:
                self._unsaved = error_text(error)
                self._output.error({}, "daifugo", error)
            return False
        except InputError as error:
            self._output.notice(error_text(error))
            return False
        return True

    def _converse(self) -> None:
        if self._unsaved and self._attempt(self._referee.go_on):
            self._unsaved = ""
        while (ask := self._referee.ask) and ask != self._asked:
            self._asked = ask
            self._attempt(self._ask_live if self._live else self._ask_and_wait, ask)
        if self._live:
            self._attempt(self._obey_keyboard)
        self._attempt(self._mind_zeros)
        self._attempt(self._sight.learn, self._referee.all_drafts)
        self._transcript.update()

    def _mind_zeros(self) -> None:
        """Says once that a count is zero, and never waits to hear whether it is right."""
        is_attended = self._live and not self._keyboard.closed
        for line in [line for line in self._referee.at_zero if line.move.last is None]:
            move_id = line.move.id
            if move_id not in self._zeros:
                self._zeros[move_id] = None if self._live else self._cards_left_by_script()
                if self._zeros[move_id] is None:
                    self._transcript.note_zero(line, can_type=is_attended)
            if (left := self._zeros[move_id]) is not None:
                self._referee.say_left(move_id, left)  # again, if the play was reopened
        if not is_attended:
            self._referee.assume_out()

    def _cards_left_by_script(self) -> int | None:
        line = self._keyboard.next_line(0)
        try:
            return questions.cards_left(line) if line and line.strip() else None
        except InputError:
            self._keyboard.put_back(line or "")  # it is for a later question
            return None

    def _ask_live(self, ask: Ask) -> None:
        self._transcript.note_question(ask)

    def _ask_and_wait(self, ask: Ask) -> None:
        """A file's clock stops until the answer has come."""
        self._asked = None  # so that an answer that does not fit is asked for again
        line = self._keyboard.next_line(0.05)
        self._transcript.note_question(ask, answered=line is not None)
        if line is None and not self._keyboard.closed:
            self._transcript.update(everything=True)
            line = self._keyboard.next_line(None)
        if line and line.strip():
            self._asked = ask
            if not self._attempt(self._referee.answer, line) and not self._unsaved:
                self._asked = None
        else:
            self._asked = ask
            self._referee.go_without_answer()

    def _obey_keyboard(self) -> None:
        line, referee, follower = self._keyboard.next_line(0), self._referee, self._follower
        if line is None:
            if self._keyboard.closed:
                referee.go_without_answer()
            return
        word = "pass" if is_pass(line) else questions.plain(line)
        clear = Move(Kind.SWEEP)
        commands: dict[str, Callable[[], object]] = {
            "": referee.go_without_answer if referee.ask and not follower.proposal else follower.declare,
            "pass": lambda: referee.act(Move(Kind.PASS) if referee.match.setup.seated else clear),
            "draw": lambda: referee.act(Move(Kind.DRAW)),
            "clear": lambda: referee.act(clear),
            "undo": referee.undo,
            "flip": follower.flip,
            "quit": lambda: setattr(self, "_quitting", True),
        }
        ask = referee.ask
        if word in commands and not (ask and word in ask.choices):
            commands[word]()
        elif ask and word != questions.OUT and (ask.holds_up or word in (questions.YES, questions.NO)):
            referee.answer(line)
        elif word in (questions.OUT, questions.YES, questions.NO):
            if not (emptied := referee.maybe_out or next(reversed(referee.at_zero), None)):
                raise InputError("nobody's count is at zero")
            referee.say_left(emptied.move.id, questions.cards_left(word))
        else:
            draft = questions.typed_draft(line, referee.match.setup.is_prime, field_size(referee.match.game))
            referee.put(Move(Kind.PLAY, follower.proposal.id) if follower.proposal else Move(Kind.PLAY), draft)


def watch_source(source: str, begin: Callable[[], Match], keyboard: Keyboard, output: Output, sight: Sight) -> None:
    """The game is begun only once the source has given a picture, so a mistyped name stores nothing."""
    with closing(open_source(source).frames()) as frames:
        first = next(frames)
        try:
            if isinstance(first, CameraError):
                raise first
            match = begin()
        except InputError as error:
            output.error({"source": source, "ok": False, "ranking": None}, source, error)
            return
        Watch(source, match, keyboard, output, sight).run(itertools.chain([first], frames))
