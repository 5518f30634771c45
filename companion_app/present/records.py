"""A record file that the players want to import, checked and with its first fault put into words."""

from pathlib import Path

from companion_app.club.records import import_game
from companion_app.game.journal import Journal
from companion_app.present.words.rulings import fault_text
from companion_app.storage.games import Store
from companion_app.storage.records import read_record_bytes
from daifugo import InputError, read_record, replay


def import_file(store: Store, path: Path) -> Journal:
    """The whole record or none of it."""
    record = read_record(read_record_bytes(path))
    result = replay(record)
    if result.fault:
        step = result.steps[-1]
        cause = fault_text(result.fault, step.ruling)
        raise InputError("line {line}, move {move}: {cause}", line=step.line, move=step.move, cause=cause)
    return import_game(store, record, result)
