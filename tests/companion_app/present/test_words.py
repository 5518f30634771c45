import re
from pathlib import Path

import pytest
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po

from companion_app.present.language import LOCALES, system_language
from companion_app.present.words import rulings
from daifugo import Effect, Fault, Reason, Topic, classic

ROOT = Path(__file__).parents[3]
ERRORS = "InputError NotationError PictureError CameraError StorageError ConflictError DamagedGameError StaleError"
SPEAKERS = dict.fromkeys(["_", "later", "say", *ERRORS.split(), "NotNowError", "NotFoundError", "TooMuchError"])


def all_messages():
    found = {"line {line}: {cause}": None}
    for package in ("daifugo", "vision", "companion_app"):
        methods = [("**.py", "python"), ("**.kv", "javascript")]
        found |= dict.fromkeys(
            message for _, _, message, *_ in extract_from_dir(ROOT / package, methods, None, SPEAKERS)
        )
    return list(found)


def test_japanese_has_every_message_with_the_same_placeholders():
    with (LOCALES / "ja.po").open("rb") as file:
        catalogue = {entry.id: entry.string for entry in read_po(file) if entry.id}
    assert set(catalogue) == set(all_messages())
    for english, japanese in catalogue.items():
        assert japanese not in ("", english)
        assert set(re.findall(r"{\w+}", japanese)) == set(re.findall(r"{\w+}", english)), english


def test_every_code_has_words():
    assert (set(rulings.REASONS), set(rulings.QUESTIONS)) == (set(Reason), set(Topic))
    assert (set(rulings.EFFECTS), set(rulings.FAULTS)) == ({*Effect, *classic.SWITCHES}, set(Fault))


@pytest.mark.parametrize(
    ("variables", "language"),
    [({"LANG": "ja_JP.UTF-8"}, "ja"), ({"LANG": "ja_JP", "LC_ALL": "C"}, "en"), ({"LANG": "de_DE"}, "en")],
)
def test_the_language_follows_the_system(monkeypatch, variables, language):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.setenv(name, variables.get(name, ""))
    assert system_language() == language
