"""A record that the players want to import, checked and with its first fault put into words."""

from pathlib import Path

from companion_app.club.records import import_game
from companion_app.game.journal import Journal
from companion_app.present.words.rulings import fault_text
from companion_app.storage.folders import StorageError
from companion_app.storage.games import Store
from companion_app.storage.records import read_record_bytes
from daifugo import InputError, read_record, replay


def import_file(store: Store, path: Path) -> Journal:
    return import_record(store, read_record_bytes(path))


def import_pasted(store: Store, text: str) -> Journal:
    """The players cannot see what they have pasted, so an error says what it is about."""
    if not text.strip():
        raise InputError("there is no text to paste; copy a record first")
    try:
        return import_record(store, text)
    except StorageError:
        raise
    except InputError as error:
        raise InputError("the pasted text cannot be read as a record: {cause}", cause=error) from None


def import_record(store: Store, content: str | bytes) -> Journal:
    """The whole record or none of it."""
    record = read_record(content)
    result = replay(record)
    if result.fault:
        step = result.steps[-1]
        cause = fault_text(result.fault, step.ruling)
        raise InputError("line {line}, move {move}: {cause}", line=step.line, move=step.move, cause=cause)
    return import_game(store, record, result)
