"""Checks JSON from a file or a phone against a dataclass, with cattrs."""

import math
from typing import Any, TypeVar

import cattrs

T = TypeVar("T")
Json = dict[str, Any]


def _exactly(value: object, kind: type[T]) -> T:
    """By itself cattrs would turn "no" into True, and 7 into "7"."""
    if type(value) is not kind:
        raise TypeError(f"{value!r} is no {kind.__name__}")
    if isinstance(value, str):
        value.encode()  # half a surrogate pair could be neither stored nor shown
    return value


def _number(value: object, _kind: type) -> float:
    if isinstance(value, bool) or not isinstance(value, int | float) or not math.isfinite(value):
        raise TypeError(f"{value!r} is no number")
    return value


converter = cattrs.Converter(detailed_validation=False)
for _kind in (str, int, bool):
    converter.register_structure_hook(_kind, _exactly)
converter.register_structure_hook(float, _number)


def checked(data: object, schema: type[T]) -> T:
    """Raises `ValueError` if it does not fit. Keys that the schema lacks are passed over."""
    try:
        return converter.structure(data, schema)
    except ValueError:
        raise
    except Exception as error:  # cattrs lets through whatever a wrong shape causes
        raise ValueError(repr(error)) from error
