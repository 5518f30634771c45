"""The language of the moment. Messages are written in English and looked up with gettext."""

import gettext
import io
import locale
import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path

import polib

from daifugo import InputError

LOCALES = Path(__file__).with_name("locales")
_language = "en"
_listeners_language: ContextVar[str] = ContextVar("language", default="")


def system_language() -> str:
    named = (os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    name = next(filter(None, named), None) or _desktop_language()
    return "ja" if name.lower().startswith("ja") else "en"


def _desktop_language() -> str:
    if sys.platform == "darwin":
        return subprocess.run(["defaults", "read", "-g", "AppleLocale"], capture_output=True, text=True).stdout
    return locale.getlocale()[0] or ""


def set_language(language: str) -> None:
    global _language
    _language = language


def get_language() -> str:
    return _listeners_language.get() or _language


@contextmanager
def speaking(language: str) -> Iterator[None]:
    """For one phone, whatever the others and the window speak."""
    token = _listeners_language.set(language)
    try:
        yield
    finally:
        _listeners_language.reset(token)


@cache
def _catalogue(language: str) -> gettext.NullTranslations:
    if language == "en":
        return gettext.NullTranslations()
    # Compiled on loading, so that no binary file can fall behind its source.
    return gettext.GNUTranslations(io.BytesIO(polib.pofile(str(LOCALES / f"{language}.po")).to_binary()))


def _(message: str, /, **values: object) -> str:
    return _catalogue(get_language()).gettext(message).format(**values)


def later(message: str) -> str:
    """Marks a message in a table, to be translated when it is used."""
    return message


def error_text(error: InputError) -> str:
    values = {key: error_text(value) if isinstance(value, InputError) else value for key, value in error.values.items()}
    return _(error.template, **values)


def error_sentence(error: InputError) -> str:
    """For where it stands alone."""
    message = error_text(error)
    return message[:1].upper() + message[1:]
