"""Rule options, which both games keep in one frozen dataclass: their checks, and their form as text."""

import re
from collections.abc import Mapping
from dataclasses import asdict, fields, replace
from typing import Any, Literal, TypeVar, get_args, get_origin

from daifugo.errors import InputError
from daifugo.text import excerpt, half_width

T = TypeVar("T")
_LARGEST_COUNT = 999_999
_FLAGS = {"on": True, "off": False, "true": True, "false": False, "yes": True, "no": False}


def bad_option(name: str, value: object) -> InputError:
    return InputError("the option {name} cannot be “{value}”", name=name, value=excerpt(str(value)))


def check_options(rules: Any) -> None:
    """Choices must be among those listed, switches true or false, and counts not negative."""
    for option in fields(rules):
        value = getattr(rules, option.name)
        if get_origin(option.type) is Literal and value not in get_args(option.type):
            raise bad_option(option.name, value)
        if option.type in (int, bool) and (type(value) is not option.type or not 0 <= value <= _LARGEST_COUNT):
            raise bad_option(option.name, value)
        if option.type is str and not isinstance(value, str):
            raise bad_option(option.name, value)


def find_preset(presets: Mapping[str, T], name: str) -> T:
    if name.lower() not in presets:
        known = ", ".join(presets)
        raise InputError("this game has no preset “{name}”; choose from {known}", name=excerpt(name), known=known)
    return presets[name.lower()]


def read_rules(presets: Mapping[str, T], text: str) -> T:
    """A preset's name, changes to it, or both: `tournament most_cards=6`. The first preset is the default."""
    settings = _settings(half_width(text))
    name = settings.pop(0) if settings and "=" not in settings[0] else next(iter(presets))
    return with_options(find_preset(presets, name), " ".join(settings))


def with_options(rules: T, text: str) -> T:
    """Changed as in `hand_size=7 stalemate=on`. Local rules are added as in `switches=coup+five_skip`."""
    settings = (word.partition("=") for word in _settings(text))
    return replace(rules, **{name: _read_option(rules, name, value) for name, _, value in settings})  # type: ignore[type-var]


def options_of(rules: Any) -> dict[str, Any]:
    """Every option by name, as JSON has it."""
    return {name: sorted(value) if isinstance(value, frozenset) else value for name, value in asdict(rules).items()}


def write_options(rules: Any) -> dict[str, str]:
    """Every option by name, as `with_options` reads it."""
    return {name: _write_option(value) for name, value in options_of(rules).items()}


def _settings(text: str) -> list[str]:
    return re.sub(r"\s+=\s*", "=", text.lower()).replace(",", " ").replace("、", " ").split()


def _read_option(rules: Any, name: str, value: str) -> object:
    if name not in (option.name for option in fields(rules)):
        raise InputError("there is no option “{name}”", name=excerpt(name))
    match present := getattr(rules, name):
        case bool() if value in _FLAGS:
            return _FLAGS[value]
        case bool():
            raise bad_option(name, value)
        case int() if re.fullmatch("[0-9]{1,6}", value):
            return int(value)
        case int():
            raise bad_option(name, value)
        case frozenset():
            return present | set(filter(None, value.split("+")))
    return value.upper().replace("10", "T") if name == "removed" else value


def _write_option(value: object) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    return "+".join(value) if isinstance(value, list) else str(value)
