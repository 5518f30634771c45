import ast
import re
from pathlib import Path

import polib
import pytest

from companion_app.present.language import LOCALES, system_language
from companion_app.present.words import rulings
from daifugo import Effect, Fault, Reason, Topic, classic

ROOT = Path(__file__).parents[3]
SPEAKERS = {
    "_",
    "later",
    "InputError",
    "NotationError",
    "PictureError",
    "CameraError",
    "StorageError",
    "ConflictError",
}


def all_messages():
    found = {"line {line}: {cause}": None}
    for package in ("daifugo", "vision", "companion_app"):
        for file in sorted((ROOT / package).rglob("*.py")):
            calls = (node for node in ast.walk(ast.parse(file.read_text("utf-8"))) if isinstance(node, ast.Call))
            for call in sorted(calls, key=lambda call: call.lineno):
                if getattr(call.func, "id", "") in SPEAKERS and isinstance(call.args[0], ast.Constant):
                    found[call.args[0].value] = None
        for file in sorted((ROOT / package).rglob("*.kv")):
            found |= dict.fromkeys(re.findall(r'app\.say\("([^"]+)"\)', file.read_text("utf-8")))
    return list(found)


def test_japanese_has_every_message_with_the_same_placeholders():
    catalogue = {entry.msgid: entry.msgstr for entry in polib.pofile(str(LOCALES / "ja.po"))}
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
