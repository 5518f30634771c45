"""The phone link's keys and ports, kept so that phones find a restarted server. docs/storage.md has the format."""

import json
from dataclasses import asdict
from pathlib import Path

from companion_app.storage.checking import checked
from companion_app.storage.folders import StorageError, replace_file
from companion_app.storage.schemas import StoredLink

_NAME = "link.json"


def load_link(folder: Path) -> StoredLink:
    """One that is missing or damaged is empty: the phones then scan new codes, and nothing else is lost."""
    path = folder / _NAME
    try:
        link = checked(json.loads(path.read_bytes()), StoredLink)
    except (OSError, ValueError):
        return StoredLink()
    if link.format > StoredLink().format:
        raise StorageError("{path} is from a later version of the app (format {found})", path=path, found=link.format)
    return link


def save_link(folder: Path, link: StoredLink) -> None:
    replace_file(folder / _NAME, json.dumps(asdict(link)).encode())
