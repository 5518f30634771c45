"""`daifugo watch` and `daifugo demo`: a whole game from a camera, a stream or a video file."""

import itertools
import math
import time
from collections.abc import Callable, Iterable
from contextlib import closing, suppress
from pathlib import Path

from companion_app.camera.deck_reader import DeckReader
from companion_app.camera.feed import Feed
from companion_app.camera.follower import Follower
from companion_app.camera.frame_reader import FrameReader
from companion_app.camera.saver import Saver
from companion_app.camera.stalls import Unstalled
from companion_app.cli.camera_news import CameraNews
from companion_app.cli.keyboard import Keyboard, command_for
from companion_app.cli.output import Output
from companion_app.cli.transcript import Transcript
from companion_app.game import commands as do
from companion_app.game import going_out, questions
from companion_app.game.commands import Command
from companion_app.game.journal import Journal
from companion_app.game.questions import Prompt
from companion_app.game.session import Session
from companion_app.present.language import error_text
from companion_app.present.words.camera import saved_text
from companion_app.present.words.table import field_text
from companion_app.storage.folders import StorageError, home_folder
from companion_app.storage.minutes import minutes_folder
from daifugo import InputError
from vision.capture.sources import CameraError, Frame, is_live, open_source

_UNATTENDED_SECONDS = 30  # how long a lost camera, or more play after a count of zero, is awaited when nobody can type


class Terminal:
    """A front for one session: it prints what happens, and turns typed lines into commands."""

    def __init__(
        self,
        source: str,
        journal: Journal,
        keyboard: Keyboard,
        output: Output,
        reader: DeckReader,
        captioned: bool = False,
    ) -> None:
        self._source, self._keyboard, self._output, self._reader = source, keyboard, output, reader
        self._live, self._session = is_live(source), Session(journal)
        self._saver = Saver(minutes_folder(home_folder()))
        self._feed = Feed(Follower(self._session), self._saver if self._live else None, reader)
        self._news = CameraNews(self._feed, output, self._live)
        self._transcript = Transcript(self._feed.follower, output, waits=not self._live, captioned=captioned)
        self._asked: Prompt | None = None
        self._down_since = self._ended_since = math.inf
        self._ticked = time.monotonic()
        self._zeros: dict[str, int | None] = {}  # plays that left a count at zero, with what a script said they left
        self._unsaved: StorageError | None = None
        self._is_saving = self._is_quitting = False

    def run(self, frames: Iterable[Frame | CameraError]) -> None:
        """Every move is stored before it is printed, so stopping at any moment loses none."""
        frame_reader = FrameReader(self._reader.scan, keeps_pictures=self._live)
        failure: InputError | None = None
        with closing(self._session), suppress(KeyboardInterrupt):
            for frame in frames:
                if isinstance(frame, CameraError) and not self._live:
                    failure = frame
                    break
                self._attempt(self._feed.take, frame_reader.see(frame))
                self._news.update()
                if failure := self._reason_to_give_up():
                    break
                self._converse()
                if self._is_quitting or self._has_ended():
                    break
            if not self._live:
                failure = failure or (self._feed.state.cause if self._feed.state.is_down else None)
                self._attempt(self._feed.finish)
                self._converse()
            if not self._live or (self._keyboard.closed and not self._is_quitting):
                self._perform(do.AssumeOut(at_end=True))
        self._transcript.update(everything=True)
        self._saver.wait()
        self._tell_saved()
        self._close(failure)

    def _close(self, failure: InputError | None) -> None:
        game, players, unsaved = self._session.journal.game, self._session.setup.names, self._session.referee.unsaved
        ranking = [players[seat] for seat in game.ranking] if game.ranking and players else None
        data = {"source": self._source, "ranking": ranking}
        if failure:
            self._output.error(data | {"ok": False}, self._source, failure)
        else:
            self._output.line(
                data | {"ok": not unsaved, "error": unsaved and error_text(unsaved)}, field_text(game, players)
            )

    def _reason_to_give_up(self) -> InputError | None:
        state, now = self._feed.state, time.monotonic()
        self._down_since = min(self._down_since, now) if state.is_down else math.inf
        return state.cause if self._keyboard.closed and now - self._down_since >= _UNATTENDED_SECONDS else None

    def _has_ended(self) -> bool:
        """For a camera with nobody to type `quit`. An end that rests on a count waits for more play first."""
        if not (self._live and self._keyboard.closed):
            return False
        now, timeline = self._feed.follower.time, self._session.journal.timeline
        may_have = timeline.game.ranking or going_out.assuming_out(timeline, at_end=True).game.ranking
        self._ended_since = min(self._ended_since, now) if may_have and not self._session.proposal else math.inf
        return self._session.is_over or now - self._ended_since >= _UNATTENDED_SECONDS

    def _perform(self, command: Command) -> bool:
        self._is_saving |= isinstance(command, do.SaveMinute)
        return self._attempt(self._feed.perform, command)

    def _attempt(self, action: Callable[..., object], *arguments: object) -> bool:
        try:
            action(*arguments)
        except StorageError as error:
            self._tell_unsaved(error)
        except InputError as error:
            self._output.notice(error_text(error))
        else:
            return True
        return False

    def _tell_unsaved(self, error: StorageError | None) -> None:
        if error and str(error) != str(self._unsaved):
            self._output.error({}, "daifugo", error)
        self._unsaved = error or self._unsaved

    def _tell_saved(self) -> None:
        if self._is_saving and not self._saver.is_busy:
            self._is_saving, outcome = False, self._saver.outcome
            self._output.notice(saved_text(outcome), saved=str(outcome) if isinstance(outcome, Path) else None)

    def _converse(self) -> None:
        passed, self._ticked = time.monotonic() - self._ticked, time.monotonic()
        self._attempt(self._feed.tick, passed if self._live else 0)
        while (ask := self._session.referee.ask) and ask != self._asked:
            self._asked = ask
            self._transcript.note_question(ask) if self._live else self._ask_and_wait(ask)
        if self._live:
            self._attempt(self._obey_keyboard)
        self._mind_zeros()
        self._tell_unsaved(self._session.referee.unsaved)
        self._transcript.update()
        self._tell_saved()

    def _mind_zeros(self) -> None:
        """Says once that a count is zero, and never waits to hear whether it is right."""
        is_attended = self._live and not self._keyboard.closed
        unsettled = [line for line in going_out.at_zero(self._session.journal.timeline) if line.move.last is None]
        for line in unsettled:
            if (move_id := line.move.id) not in self._zeros:
                self._zeros[move_id] = None if self._live else self._cards_left_by_script()
                if self._zeros[move_id] is None:
                    self._transcript.note_zero(line, can_type=is_attended)
            if (left := self._zeros[move_id]) is not None:
                self._perform(do.SayLeft(move_id, left))  # again, if the play was reopened
        timeline = self._session.journal.timeline
        if unsettled and not is_attended and going_out.assuming_out(timeline, at_end=False) is not timeline:
            self._perform(do.AssumeOut())

    def _cards_left_by_script(self) -> int | None:
        line = self._keyboard.next_line(0)
        try:
            return questions.cards_left(line) if line and line.strip() else None
        except InputError:
            self._keyboard.put_back(line or "")  # it is for a later question
            return None

    def _ask_and_wait(self, ask: Prompt) -> None:
        """A file's clock stops until the answer has come."""
        line = self._keyboard.next_line(0.05)
        self._transcript.note_question(ask, answered=line is not None)
        if line is None and not self._keyboard.closed:
            self._transcript.update(everything=True)
            line = self._keyboard.next_line(None)
        if not (line and line.strip()):
            self._perform(do.SkipAnswer())
        elif not self._perform(do.Answer(line)):
            self._asked = None  # so that it is asked again

    def _obey_keyboard(self) -> None:
        line = self._keyboard.next_line(0)
        if line is not None and questions.plain(line) == "quit":
            self._is_quitting = True
        elif line is not None:
            self._perform(command_for(line, self._session))
        elif self._keyboard.closed and self._session.referee.ask:
            self._perform(do.SkipAnswer())


def watch_source(
    source: str,
    begin: Callable[[], Journal],
    keyboard: Keyboard,
    output: Output,
    reader: DeckReader,
    captioned: bool = False,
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
        Terminal(source, journal, keyboard, output, reader, captioned).run(itertools.chain([first], frames))
