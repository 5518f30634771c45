"""The language of the moment. Messages are written in English and looked up with gettext."""

import gettext
import io
import locale
import subprocess
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path

from babel import default_locale, negotiate_locale
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

from daifugo import InputError

LOCALES = Path(__file__).with_name("locales")
LANGUAGES = ("en", "ja")
_language = "en"
_listeners_language: ContextVar[str] = ContextVar("language", default="")


def best_language(wanted: Iterable[str]) -> str:
    """The first of these that the app speaks. They are written as `ja_JP` or `ja-JP`."""
    return negotiate_locale([one.replace("-", "_").lower() for one in wanted], LANGUAGES, aliases={}) or "en"


def system_language() -> str:
    return best_language([default_locale("LC_MESSAGES") or _desktop_language()])


def _desktop_language() -> str:
    """Babel reads the environment, in which macOS and Windows name no language for a window."""
    if sys.platform == "darwin":
        return subprocess.run(["defaults", "read", "-g", "AppleLocale"], capture_output=True, text=True).stdout.strip()
    return locale.normalize((locale.getlocale()[0] or "").partition("_")[0].lower())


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
    with (LOCALES / f"{language}.po").open("rb") as source:
        write_mo(compiled := io.BytesIO(), read_po(source))
    return gettext.GNUTranslations(io.BytesIO(compiled.getvalue()))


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
