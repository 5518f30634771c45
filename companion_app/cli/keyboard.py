"""What is typed into `daifugo watch`, and the commands that it means."""

import queue
import sys
import threading
from collections.abc import Iterable
from contextlib import suppress

from companion_app.cli.judge import text_lines
from companion_app.game import commands as do
from companion_app.game import going_out, questions
from companion_app.game.commands import Command
from companion_app.game.inference import field_size
from companion_app.game.notation import typed_draft
from companion_app.game.session import Session
from daifugo import InputError
from daifugo.records.names import seat_of
from daifugo.text import half_width, is_pass, is_resignation

_WORDS = {"pass": do.Pass(), "draw": do.Draw(), "clear": do.ClearField(), "undo": do.Undo()}
_SAVE_WORDS = ("save", "保存")


class Keyboard:
    """Lines of input, read on a thread so that a camera need not wait for them."""

    def __init__(self, lines: Iterable[str]) -> None:
        self.closed = False
        self._put_back: list[str] = []
        self._lines: queue.Queue[str | None] = queue.Queue()
        threading.Thread(target=self._read, args=(lines,), name="keyboard", daemon=True).start()

    @staticmethod
    def from_standard_input() -> "Keyboard":
        try:
            # Unbuffered: Python cannot shut down while a thread waits inside a buffered read.
            return Keyboard(text_lines(open(sys.stdin.fileno(), "rb", buffering=0, closefd=False).read))
        except (AttributeError, OSError, ValueError):
            return Keyboard(())

    def _read(self, lines: Iterable[str]) -> None:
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
        return line


def command_for(line: str, session: Session) -> Command:
    """Anything that is no other command is taken for a play."""
    word = "pass" if is_pass(line) else questions.plain(line)
    ask, proposal, timeline = session.referee.ask, session.proposal, session.journal.timeline
    if not word:
        return do.SkipAnswer() if ask and not proposal else do.Declare()
    if word in _SAVE_WORDS:
        return do.SaveMinute()
    if is_resignation(first := word.split()[0]):
        return do.Resign(_resigner(half_width(line)[len(first) :].strip(), session))
    if word in _WORDS:
        return do.ClearField() if word == "pass" and not session.setup.seated else _WORDS[word]
    if word == questions.FLIP and not (ask and word in ask.choices):
        return do.Flip(session.in_focus[0].id)
    if ask and word != questions.OUT and (ask.holds_up or word in (questions.YES, questions.NO, *ask.choices)):
        return do.Answer(line)
    if word in (questions.OUT, questions.YES, questions.NO):
        if not (emptied := going_out.on_offer(timeline) or next(reversed(going_out.at_zero(timeline)), None)):
            raise InputError("nobody's count is at zero")
        return do.SayLeft(emptied.move.id, questions.cards_left(word))
    return do.Play(proposal.id if proposal else "", typed_draft(line, session.setup.variant, field_size(timeline.game)))


def _resigner(name: str, session: Session) -> int:
    """With no name, whoever is on turn."""
    return seat_of(session.setup.names, name) if name else session.journal.game.turn or 0
