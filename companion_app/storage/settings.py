"""What the window remembers, in one JSON file. docs/storage.md has the format."""

import json
import os
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any

from companion_app.storage.database import StorageError, unused_name
from companion_app.storage.games import Json
from vision.capture.framing import WHOLE, Framing

FORMAT = 1
_NAME = "settings.json"


@dataclass(frozen=True)
class Settings:
    language: str = ""  # the system's if empty
    sound: bool = True
    declare_by_tap: bool = False
    delay: int = 2  # seconds of stillness on a live field; a lead takes one more
    camera: str = "0"
    turn: int = 0
    mirror: bool = False
    area: tuple[float, ...] = WHOLE
    deck: str = ""  # a taught one
    seen_guide: bool = False
    last_table: Json = field(default_factory=dict)
    house_rules: Mapping[str, Json] = field(default_factory=dict)  # by name

    @property
    def framing(self) -> Framing:
        return Framing(self.turn, self.mirror, self.area)


def load_settings(folder: Path) -> tuple[Settings, Path | None]:
    """Also gives where a damaged file was moved to. A single value that makes no sense is passed over."""
    data, set_aside = _read(folder)
    values = {one.name: data[one.name] for one in fields(Settings) if one.name in data}
    if isinstance(values.get("area"), list):
        values["area"] = tuple(values["area"])
    return Settings(**{name: value for name, value in values.items() if _is_sound(name, value)}), set_aside


def _is_sound(name: str, value: Any) -> bool:
    if type(value) is not type(getattr(Settings(), name)):
        return False
    if name == "area":
        numbers = len(value) == 4 and all(isinstance(edge, int | float) for edge in value)
        return numbers and 0 <= value[0] < value[2] <= 1 and 0 <= value[1] < value[3] <= 1
    allowed = {"language": ("", "en", "ja"), "delay": range(1, 31), "turn": (0, 90, 180, 270)}
    return name not in allowed or value in allowed[name]


def save_settings(folder: Path, changes: Json) -> None:
    """Only what changed is written over, so a second copy of the app keeps its own changes.

    `house_rules` holds just the names that changed, with None for one to forget.
    """
    data, _ = _read(folder)
    kept = data.get("house_rules")
    named = (kept if isinstance(kept, dict) else {}) | changes.get("house_rules", {})
    data |= changes | {"format": FORMAT, "house_rules": {name: rules for name, rules in named.items() if rules}}
    partial = folder / f"{_NAME}.{os.getpid()}"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with partial.open("w", encoding="utf-8") as file:
            json.dump(data, file, indent=1)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(folder / _NAME)
    except OSError as error:
        raise StorageError("cannot use {path}: {cause}", path=folder / _NAME, cause=error.strerror) from None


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
