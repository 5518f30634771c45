"""`daifugo watch` and `daifugo demo`: a whole game from a camera, a stream or a video file."""

import itertools
import math
import queue
import sys
import threading
import time
from collections.abc import Callable, Iterable
from contextlib import closing, suppress
from pathlib import Path

from companion_app.camera.deck_reader import DeckReader
from companion_app.camera.feed import Feed
from companion_app.camera.follower import Follower
from companion_app.camera.frame_reader import FrameReader
from companion_app.camera.last_minute import LastMinute
from companion_app.camera.saver import Saver
from companion_app.camera.stalls import Unstalled
from companion_app.cli.camera_news import CameraNews
from companion_app.cli.judge import text_lines
from companion_app.cli.output import Output
from companion_app.cli.transcript import Transcript
from companion_app.game import questions
from companion_app.game.commands import Command
from companion_app.game.inference import field_size
from companion_app.game.journal import Journal
from companion_app.game.moves import Kind, Move
from companion_app.game.questions import Prompt
from companion_app.game.referee import Referee
from companion_app.present.language import error_text
from companion_app.present.words.camera import saved_text
from companion_app.present.words.table import field_text, names
from companion_app.storage.database import StorageError
from companion_app.storage.games import home_folder
from companion_app.storage.minutes import minutes_folder
from daifugo import InputError
from daifugo.text import is_pass
from vision.capture.sources import CameraError, Frame, is_live, open_source

_UNATTENDED_SECONDS = 30  # how long a lost camera is waited for when nobody can type
_SAVE_WORDS = ("save", "保存")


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


class Terminal:
    """One game in the terminal."""

    def __init__(self, source: str, journal: Journal, keyboard: Keyboard, output: Output, reader: DeckReader) -> None:
        self._source, self._keyboard, self._output, self._reader = source, keyboard, output, reader
        self._live = is_live(source)
        self._referee = Referee(journal)
        self._follower = Follower(self._referee)
        self._feed = Feed(self._follower, LastMinute(self._follower) if self._live else None)
        self._news, self._saver = CameraNews(self._feed, output, self._live), Saver(minutes_folder(home_folder()))
        self._transcript = Transcript(self._follower, output, waits=not self._live)
        self._asked: Prompt | None = None
        self._down_since = math.inf
        self._is_saving = False
        self._zeros: dict[str, int | None] = {}  # plays that left a count at zero, with what a script said they left
        self._unsaved = ""
        self._quitting = False

    def run(self, frames: Iterable[Frame | CameraError]) -> None:
        """Every move is stored before it is printed, so stopping at any moment loses none."""
        frame_reader = FrameReader(self._reader.scan, keeps_pictures=self._live)
        failure: InputError | None = None
        with suppress(KeyboardInterrupt):
            for frame in frames:
                if isinstance(frame, CameraError) and not self._live:
                    failure = frame
                    break
                self._attempt(self._feed.take, frame_reader.see(frame))
                self._news.update()
                if failure := self._reason_to_give_up():
                    break
                self._converse()
                if self._quitting or (self._live and self._keyboard.closed and self._referee.is_over):
                    break
            if not self._live:
                failure = failure or (self._feed.state.cause if self._feed.state.is_down else None)
                self._attempt(self._follower.finish)
                self._converse()
            if not self._live or (self._keyboard.closed and not self._quitting):
                self._attempt(self._referee.assume_out, True)
        self._transcript.update(everything=True)
        self._saver.wait()
        self._tell_saved()
        self._close(failure)

    def _close(self, failure: InputError | None) -> None:
        journal = self._referee.journal
        players, ranking = names(journal.setup), journal.game.ranking
        data = {"source": self._source, "ranking": [players[seat] for seat in ranking] if ranking and players else None}
        if failure:
            self._output.error(data | {"ok": False}, self._source, failure)
        else:
            self._output.line(
                data | {"ok": not self._unsaved, "error": self._unsaved or None}, field_text(journal.game, players)
            )

    def _reason_to_give_up(self) -> InputError | None:
        state, now = self._feed.state, time.monotonic()
        self._down_since = min(self._down_since, now) if state.is_down else math.inf
        return state.cause if self._keyboard.closed and now - self._down_since >= _UNATTENDED_SECONDS else None

    def _save_last_minute(self) -> None:
        if self._feed.minute:
            self._is_saving = True
            self._saver.save(self._feed.minute)

    def _tell_saved(self) -> None:
        if self._is_saving and not self._saver.is_busy:
            self._is_saving, outcome = False, self._saver.outcome
            self._output.notice(saved_text(outcome), saved=str(outcome) if isinstance(outcome, Path) else None)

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
        self._attempt(self._reader.learn, self._referee.all_drafts)
        self._transcript.update()
        self._tell_saved()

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

    def _ask_live(self, ask: Prompt) -> None:
        self._transcript.note_question(ask)

    def _ask_and_wait(self, ask: Prompt) -> None:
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
        line, referee, proposal = self._keyboard.next_line(0), self._referee, self._feed.proposal
        if line is None:
            if self._keyboard.closed:
                referee.go_without_answer()
            return
        word = "pass" if is_pass(line) else questions.plain(line)
        if word == "quit":
            self._quitting = True
        elif word in _SAVE_WORDS:
            self._save_last_minute()
        elif command := self._command_for(word, line):
            self._feed.perform(command)
        else:
            draft = questions.typed_draft(line, referee.journal.setup.is_prime, field_size(referee.journal.game))
            self._feed.put(Move(Kind.PLAY, proposal.id) if proposal else Move(Kind.PLAY), draft)

    def _command_for(self, word: str, line: str) -> Command | None:
        """None if the line can only be a play."""
        referee, ask = self._referee, self._referee.ask
        if not word:
            return Command("no_answer" if ask and not self._feed.proposal else "declare")
        if word in ("pass", "draw", "clear", "undo", "flip") and not (ask and word in ask.choices):
            return Command("clear" if word == "pass" and not referee.journal.setup.seated else word)
        if ask and word != questions.OUT and (ask.holds_up or word in (questions.YES, questions.NO)):
            return Command("answer", line)
        if word in (questions.OUT, questions.YES, questions.NO):
            if not (emptied := referee.maybe_out or next(reversed(referee.at_zero), None)):
                raise InputError("nobody's count is at zero")
            return Command("left", move=emptied.move.id, count=questions.cards_left(word))
        return None


def watch_source(
    source: str, begin: Callable[[], Journal], keyboard: Keyboard, output: Output, reader: DeckReader
) -> None:
    """The game is begun only once the source has given a picture, so a mistyped name stores nothing."""
    opened = open_source(source)
    with closing((Unstalled(opened) if is_live(source) else opened).frames()) as frames:
        first = next(frames)
        try:
            if isinstance(first, CameraError):
                raise first
            journal = begin()
        except InputError as error:
            output.error({"source": source, "ok": False, "ranking": None}, source, error)
            return
        Terminal(source, journal, keyboard, output, reader).run(itertools.chain([first], frames))
