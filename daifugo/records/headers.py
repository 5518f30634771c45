"""The header lines that both games' records share."""

import re
from collections.abc import Mapping, Sequence
from typing import TypeVar

from daifugo import classic, options, prime
from daifugo.errors import InputError
from daifugo.records.lines import Header
from daifugo.records.names import read_name, seat_of, write_name
from daifugo.seats import check_deal
from daifugo.text import excerpt

FORMAT = 3
R = TypeVar("R", prime.Rules, classic.Rules)
# The format that added each option. At its default, a game is played as it was before.
_ADDED_IN = {"decks": 2} | dict.fromkeys(
    ["bank_seconds", "most_cards", "losing_hand", "penalty", "composites", "warn_forbidden_finish"], 3
)


def check_format(header: Header) -> None:
    if (line := header.get("format")) and line.text not in map(str, range(1, FORMAT + 1)):
        with line.blamed():
            raise InputError(
                "format {found} is unknown; this version reads format {known}", found=excerpt(line.text), known=FORMAT
            )


def read_number(text: str) -> int:
    if not re.fullmatch("[0-9]{1,6}", text):
        raise InputError("“{text}” is not a count", text=excerpt(text))
    return int(text)


def words(text: str) -> list[str]:
    return text.replace(",", " ").replace("、", " ").split()


def read_counts(header: Header, players: Sequence[str]) -> list[int | None]:
    if "hands" not in header:
        return [None] * len(players)
    with header["hands"].blamed():
        counts = [None if word == "?" else read_number(word) for word in words(header["hands"].text)]
        check_deal(counts, players)
        return counts


def read_seat(header: Header, key: str, players: Sequence[str]) -> int | None:
    if key not in header:
        return None
    with header[key].blamed():
        return seat_of(players, read_name(header[key].text))


def read_rules(header: Header, presets: Mapping[str, R], override: str | None) -> R:
    """The named preset, or else the game's first, with the `options:` line laid over it."""
    if override is not None:
        return options.read_rules(presets, override)
    rules = next(iter(presets.values()))
    if line := header.get("rules"):
        with line.blamed():
            rules = options.find_preset(presets, line.text)
    if line := header.get("options"):
        with line.blamed():
            rules = options.with_options(rules, line.text)
    return rules


def write_header(game: str, rules: R, presets: Mapping[str, R], players: Sequence[str]) -> list[str]:
    """Every option is written out, so that a later change to a preset cannot change an old game.

    The format is the earliest that has all the options in use, so that earlier versions read what they can play.
    """
    preset: list[str] = [f"rules: {name}" for name, known in presets.items() if known == rules]
    values, defaults = options.write_options(rules), options.write_options(type(rules)())
    values.pop("switches", None)  # they have a line of their own
    version = max((_ADDED_IN.get(name, 1) for name in values if values[name] != defaults[name]), default=1)
    written = " ".join(f"{name}={value}" for name, value in values.items() if _ADDED_IN.get(name, 1) <= version)
    names = " ".join(map(write_name, players))
    return [f"format: {version}", f"game: {game}", *preset, f"options: {written}", f"players: {names}"]


def write_counts(counts: Sequence[int | None]) -> list[str]:
    known = any(count is not None for count in counts)
    return ["hands: " + " ".join("?" if count is None else str(count) for count in counts)] if known else []
