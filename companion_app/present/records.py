"""A record that the players want to import, checked and with its first fault put into words."""

from dataclasses import dataclass
from pathlib import Path

from companion_app.club.records import import_game
from companion_app.game.journal import Journal
from companion_app.present.words.rulings import fault_text
from companion_app.storage.folders import StorageError
from companion_app.storage.games import Store
from companion_app.storage.records import read_record_bytes
from daifugo import InputError, RecordError, read_record, replay
from daifugo.records.notes import count_games
from daifugo.text import decode_text, excerpt, split_lines

_LONGEST_TO_MEND = 300  # characters in a line


@dataclass(frozen=True)
class Imported:
    """A game that has been saved from a record."""

    journal: Journal
    passed_over: tuple[int, ...]  # the lines that were taken for comment


@dataclass(frozen=True)
class Refused:
    """A record with a fault in one line. Its text is kept, so that the line can be mended."""

    lines: tuple[str, ...]
    number: int  # of that line, from 1
    cause: InputError

    @property
    def line(self) -> str:
        return self.lines[self.number - 1].strip()

    @property
    def can_be_mended(self) -> bool:
        return len(self.line) <= _LONGEST_TO_MEND

    @property
    def error(self) -> InputError:
        return InputError("line {line}, “{text}”: {cause}", line=self.number, text=excerpt(self.line), cause=self.cause)

    def mended(self, line: str) -> str:
        """The whole text, with that in the faulty line's place."""
        return "\n".join((*self.lines[: self.number - 1], line, *self.lines[self.number :]))


def import_file(store: Store, path: Path) -> Imported | Refused:
    return import_record(store, read_record_bytes(path))


def import_pasted(store: Store, text: str) -> Imported | Refused:
    """The players cannot see what they have pasted, so an error says what it is about."""
    if not text.strip():
        raise InputError("there is no text to paste; copy a record first")
    try:
        return import_record(store, text)
    except StorageError:
        raise
    except InputError as error:
        raise InputError("the pasted text cannot be read as a record: {cause}", cause=error) from None


def import_record(store: Store, content: str | bytes) -> Imported | Refused:
    """The whole record or none of it. A fault that is in no one line is raised."""
    try:
        record = read_record(content)
    except RecordError as error:
        return _refused(content, error.line, error.cause)
    result = replay(record)
    if result.fault:
        step = result.steps[-1]
        fault = InputError("move {move}: {cause}", move=step.move, cause=fault_text(result.fault, step.ruling))
        return _refused(content, step.line, fault)
    return Imported(import_game(store, record, result), record.passed_over)


def _refused(content: str | bytes, number: int | None, cause: InputError) -> Refused:
    lines = split_lines(content if isinstance(content, str) else decode_text(content))
    if not number or number > len(lines):
        raise cause
    if (games := count_games(lines)) > 1:
        raise InputError("this text holds {count} games; import them one at a time", count=games)
    return Refused(tuple(lines), number, cause)
