"""Reads and writes the records of either game."""

import re
from dataclasses import replace

from daifugo import classic, prime
from daifugo.errors import InputError
from daifugo.records.classic_format import read_classic, write_classic
from daifugo.records.headers import check_format
from daifugo.records.lines import Header, TextLine, split_record
from daifugo.records.notes import read_notes
from daifugo.records.prose import looks_like_a_move
from daifugo.records.record import Record
from daifugo.records.replaying import Step, replay
from daifugo.records.sufu import read_sufu, write_sufu
from daifugo.seats import check_players
from daifugo.text import decode_text, excerpt

MAX_RECORD_BYTES = 2**20


def read_record(content: str | bytes, *, preset: str | None = None) -> Record:
    """Reads a record's text, or its file's bytes. `preset` replaces whatever rules it names."""
    if len(content) > MAX_RECORD_BYTES:
        raise InputError("a record may be at most 1 MB")
    text = content if isinstance(content, str) else decode_text(content)
    if "\0" in text:
        raise InputError("this is not text; save it as UTF-8")
    header, body = split_record(text)
    check_format(header)
    if _is_classic(header) or ("game" not in header and "players" in header and _unlabelled(body)):
        return read_classic(header, body, preset)
    noted, names = read_notes(text) if not header else ({}, [])
    record = read_sufu(header or noted, body, preset)
    return replace(record, start=replace(record.start, players=check_players(names, len(names)))) if names else record


def _is_classic(header: Header) -> bool:
    if "game" not in header:
        return "rules" in header and header["rules"].text.lower() in classic.PRESETS
    with header["game"].blamed():
        name = header["game"].text.lower()
        if name not in ("prime", "classic"):
            raise InputError("the game is “prime” or “classic”, not “{name}”", name=excerpt(name))
        return name == "classic"


def _unlabelled(body: list[TextLine]) -> bool:
    """数譜 says who makes every move, and a classic record need not."""
    moves = [line.text for line in body if looks_like_a_move(line.text.rpartition(":")[2])]
    return bool(moves) and not re.search("[:\t]", moves[-1])


def write_record(record: Record, *, plain: bool = False) -> str:
    """Text that `read_record` turns into the same game.

    `plain` gives standard 数譜 for other tools: known hands and turns, and nothing else.
    """
    result = replay(record)
    if result.fault:
        raise InputError("the record does not replay at move {move}", move=result.steps[-1].move)
    if read_record(_write(record, (), plain=False)).start != record.start:
        raise InputError("a record must start from a new game")
    return _write(record, result.steps, plain)


def _write(record: Record, steps: tuple[Step, ...], plain: bool) -> str:
    if isinstance(record.start, prime.Game):
        return "".join(f"{line}\n" for line in write_sufu(record.start, steps, plain))
    return "".join(f"{line}\n" for line in write_classic(record.start, steps))
