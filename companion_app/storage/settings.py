"""What the window remembers, in one JSON file. docs/storage.md has the format."""

import json
from contextlib import suppress
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any, Literal, cast

from companion_app.storage.checking import Json, checked
from companion_app.storage.folders import StorageError, replace_file, unused_name
from vision.capture.framing import WHOLE, Framing

FORMAT = 2
_NAME = "settings.json"
_DELAYS = range(1, 31)


@dataclass(frozen=True)
class Settings:
    """The window's settings. This is their stored schema too: a field's name is its key in the file."""

    language: Literal["", "en", "ja"] = ""  # the system's if empty
    sound: bool = True
    voice: bool = True  # in place of the tones, while there is sound
    declare_by_tap: bool = False
    delay: int = 2  # seconds of stillness on a live field; a lead takes one more
    camera: str = "0"
    turn: Literal[0, 90, 180, 270] = 0
    mirror: bool = False
    area: tuple[float, float, float, float] = WHOLE
    deck: str = ""  # a taught one
    seen_guide: bool = False
    last_table: Json = field(default_factory=dict)
    practice: Json = field(default_factory=dict)  # the options of the last game against the computer
    house_rules: dict[str, Any] = field(default_factory=dict)  # by name

    @property
    def framing(self) -> Framing:
        return Framing(self.turn, self.mirror, self.area)


def load_settings(folder: Path) -> tuple[Settings, Path | None]:
    """Also gives where a damaged file was moved to. A single value that makes no sense is passed over."""
    data, set_aside = _read(folder)
    values: Json = {}
    for one in fields(Settings):
        with suppress(KeyError, ValueError):
            values[one.name] = checked(data[one.name], cast(type, one.type))
    left, top, right, bottom = values.get("area", WHOLE)
    if not (0 <= left < right <= 1 and 0 <= top < bottom <= 1):
        del values["area"]
    if values.get("delay") not in _DELAYS:
        values.pop("delay", None)
    return Settings(**values), set_aside


def save_settings(folder: Path, changes: Json) -> None:
    """Only what changed is written over, so a second copy of the app keeps its own changes.

    `house_rules` holds just the names that changed, with None for one to forget.
    """
    data, _ = _read(folder)
    kept = data.get("house_rules")
    named = (kept if isinstance(kept, dict) else {}) | changes.get("house_rules", {})
    data |= changes | {"format": FORMAT, "house_rules": {name: rules for name, rules in named.items() if rules}}
    replace_file(folder / _NAME, json.dumps(data, indent=1).encode())


def _read(folder: Path) -> tuple[Json, Path | None]:
    path = folder / _NAME
    try:
        try:
            data = json.loads(path.read_bytes())
        except ValueError:
            data = None
        if not isinstance(data, dict) or not isinstance(data.get("format"), int):
            return {}, path.rename(unused_name(folder, "settings-damaged", ".json"))
    except FileNotFoundError:
        return {}, None
    except OSError as error:
        raise StorageError("cannot use {path}: {cause}", path=path, cause=error.strerror) from None
    if data["format"] > FORMAT:
        raise StorageError("the settings are from a later version of the app (format {found})", found=data["format"])
    return data, None
