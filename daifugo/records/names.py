"""Players' names in a record. One that could be mistaken for notation is written as a JSON string."""

import json
import re
from collections.abc import Sequence

from daifugo.errors import InputError
from daifugo.text import excerpt, half_width

QUOTED = r'"(?:[^"\\]|\\.)*"'
HEADER_KEYS = ("format", "game", "rules", "options", "switches", "players", "hands", "leader", "daifugo", "previous")
HAND = r"(?:初期手札|初期|手札|配札|(?:opening |starting |initial )?\bhands?\b)"
_RESERVED = {*HEADER_KEYS, "time", "answer"}
_LABEL = re.compile(rf"({QUOTED}|[^:]+?)\s*:\s*(.*)")
_LOOSE_LABEL = re.compile(r"([^\t]+(?=\t)|[^\s;,.、=>→_]+)(\s*[;,.、=>→_\t]\s*|\s+-\s+|\s+)(.+)")


def read_name(text: str) -> str:
    text = text.strip()
    if re.fullmatch(QUOTED, text):
        try:
            return str(json.loads(text))
        except ValueError:
            raise InputError("the name {name} has a bad escape", name=excerpt(text)) from None
    # The usual labels A and B are the same players in a file that was typed in lower case.
    return text.upper() if re.fullmatch("[a-z]", text) else text


def read_names(text: str) -> list[str]:
    return [read_name(word) for word in re.findall(rf"{QUOTED}|[^\s,、]+", text)]


def is_plain(name: str) -> bool:
    simple = re.fullmatch(r"[\w-]+", name) and half_width(name) == name == read_name(name)
    return bool(simple) and name.lower() not in _RESERVED and not re.search(HAND, name, re.IGNORECASE)


def write_name(name: str) -> str:
    if is_plain(name):
        return name
    # Reading makes text half-width, so whatever that would change is escaped.
    stable = name.isprintable() and half_width(f'"{name}"') == f'"{name}"'
    return json.dumps(name, ensure_ascii=not stable)


def split_label(text: str) -> tuple[str | None, str]:
    """The label as it was written, if there is one, and the rest of the line."""
    labelled = _LABEL.fullmatch(text)
    return (labelled[1], labelled[2]) if labelled else (None, text)


def split_loose_label(text: str) -> tuple[str | None, str, str]:
    """For a line with no colon: its first word, what follows that in the colon's place, and the rest."""
    labelled = _LOOSE_LABEL.fullmatch(text)
    return (labelled[1], labelled[2], labelled[3]) if labelled else (None, "", text)


def find_seat(players: Sequence[str], name: str) -> int | None:
    if name in players:
        return players.index(name)
    return next((seat for seat, player in enumerate(players) if player.casefold() == name.casefold()), None)


def seat_of(players: Sequence[str], name: str) -> int:
    seat = find_seat(players, name)
    if seat is None:
        raise InputError("“{name}” is not one of the players", name=excerpt(name))
    return seat
