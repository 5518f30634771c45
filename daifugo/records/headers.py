"""The header lines that both games' records share."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import fields, replace
from typing import Any, TypeVar

from daifugo import classic, prime
from daifugo.errors import InputError
from daifugo.options import bad_option, find_preset
from daifugo.records.lines import Header
from daifugo.records.names import read_name, seat_of, write_name
from daifugo.seats import check_deal
from daifugo.text import excerpt

FORMAT = 2  # which added the option `decks`
R = TypeVar("R", prime.Rules, classic.Rules)
_FLAGS = {"on": True, "off": False, "true": True, "false": False, "yes": True, "no": False}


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
        return find_preset(presets, override)
    rules = next(iter(presets.values()))
    if line := header.get("rules"):
        with line.blamed():
            rules = find_preset(presets, line.text)
    if line := header.get("options"):
        with line.blamed():
            settings = (word.partition("=") for word in words(re.sub(r"\s+=\s*", "=", line.text.lower())))
            rules = replace(rules, **{name: _read_option(rules, name, value) for name, _, value in settings})
    return rules


def _option_names(rules: R) -> list[str]:
    return [option.name for option in fields(rules) if option.name != "switches"]


def _read_option(rules: R, name: str, value: str) -> Any:
    if name not in _option_names(rules):
        raise InputError("there is no option “{name}”", name=excerpt(name))
    match getattr(rules, name):
        case bool() if value in _FLAGS:
            return _FLAGS[value]
        case bool():
            raise bad_option(name, value)
        case int():
            return read_number(value)
    return value.upper() if name == "removed" else value


def write_header(game: str, rules: R, presets: Mapping[str, R], players: Sequence[str]) -> list[str]:
    """Every option is written out, so that a later change to a preset cannot change an old game."""
    preset: list[str] = [f"rules: {name}" for name, known in presets.items() if known == rules]
    # A game with one deck is written in format 1, which earlier versions read too.
    version = FORMAT if isinstance(rules, prime.Rules) and rules.decks > 1 else 1
    values = ((name, getattr(rules, name)) for name in _option_names(rules) if name != "decks" or version > 1)
    options = (f"{name}={('on' if value else 'off') if isinstance(value, bool) else value}" for name, value in values)
    names = " ".join(map(write_name, players))
    return [f"format: {version}", f"game: {game}", *preset, f"options: {' '.join(options)}", f"players: {names}"]


def write_counts(counts: Sequence[int | None]) -> list[str]:
    known = any(count is not None for count in counts)
    return ["hands: " + " ".join("?" if count is None else str(count) for count in counts)] if known else []
