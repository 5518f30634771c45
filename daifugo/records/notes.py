"""The comments above a published record. Other programs pass over them, and we read the players and rules back."""

import re
from collections.abc import Iterable
from itertools import takewhile

from daifugo.records.lines import Header, TextLine
from daifugo.records.names import read_name, write_name
from daifugo.text import half_width, split_lines

LETTERS = "ABCDEF"


def write_note(key: str, value: str) -> str:
    return f"# {key}: {value}\n"


def write_player(name: str) -> str:
    """Without quotes, if it reads back the same."""
    is_safe = name.isprintable() and not name.startswith('"') and half_width(name) == name == read_name(name)
    return name if is_safe else write_name(name)


def count_games(lines: Iterable[str]) -> int:
    """Each published record has one result."""
    return sum(line.startswith("# result:") for line in lines)


def read_notes(text: str) -> tuple[Header, list[str]]:
    """The header lines that the notes stand for, and the names of A, B and so on."""
    lines = ((number, half_width(line)) for number, line in enumerate(split_lines(text), 1))
    notes = {
        note[1]: TextLine(number, note[2])
        for number, line in takewhile(lambda numbered: numbered[1][:1] in ("", "#"), lines)
        if (note := re.fullmatch(r"#\s*(\w+)\s*:\s*(.+)", line))
    }
    letters = list(takewhile(notes.__contains__, LETTERS))
    if len(letters) < 2 or "result" not in notes:  # somebody else's comments
        return {}, []
    header = {"players": TextLine(notes["A"].number, " ".join(letters))}
    if ruleset := notes.get("ruleset"):
        preset, _, changes = ruleset.text.partition(" ")
        header |= {"rules": TextLine(ruleset.number, preset), "options": TextLine(ruleset.number, changes)}
    if "dealt" in notes:
        header["hands"] = notes["dealt"]
    with notes["A"].blamed():
        return header, [read_name(notes[letter].text) for letter in letters]
