"""Checks on rule options, which both games keep in one frozen dataclass."""

from collections.abc import Mapping
from dataclasses import fields
from typing import Any, Literal, TypeVar, get_args, get_origin

from daifugo.errors import InputError
from daifugo.text import excerpt

T = TypeVar("T")


def bad_option(name: str, value: object) -> InputError:
    return InputError("the option {name} cannot be “{value}”", name=name, value=excerpt(str(value)))


def check_options(rules: Any) -> None:
    """Choices must be among those listed, switches true or false, and counts not negative."""
    for option in fields(rules):
        value = getattr(rules, option.name)
        if get_origin(option.type) is Literal and value not in get_args(option.type):
            raise bad_option(option.name, value)
        if option.type in (int, bool) and (type(value) is not option.type or value < 0):
            raise bad_option(option.name, value)


def find_preset(presets: Mapping[str, T], name: str) -> T:
    if name.lower() not in presets:
        known = ", ".join(presets)
        raise InputError("this game has no preset “{name}”; choose from {known}", name=excerpt(name), known=known)
    return presets[name.lower()]
