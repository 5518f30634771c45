"""Where the app keeps its files, and how one is replaced safely."""

import itertools
import os
import sys
from contextlib import suppress
from pathlib import Path

from daifugo import InputError


class StorageError(InputError):
    """Something could not be saved or opened. What was saved before is untouched."""


def home_folder() -> Path:
    if named := os.environ.get("DAIFUGO_HOME"):
        return Path(named)
    import platformdirs  # Android names its folders instead

    return Path(platformdirs.user_data_dir("daifugo-referee", appauthor=False))


def documents_folder() -> Path:
    if named := os.environ.get("DAIFUGO_DOCUMENTS"):
        return Path(named)
    import platformdirs

    return Path(platformdirs.user_documents_dir())


def unused_name(folder: Path, stem: str, suffix: str) -> Path:
    return next(path for number in itertools.count(1) if not (path := folder / f"{stem}-{number}{suffix}").exists())


def replace_file(path: Path, content: bytes) -> None:
    """All at once, so that a crash leaves the old one. Only its owner can read it."""
    partial = path.with_name(f"{path.name}.{os.getpid()}")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with open(partial, "wb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            file.write(content)
            file.flush()
            _flush_to_disk(file.fileno())
        partial.replace(path)
    except OSError as error:
        raise StorageError("cannot use {path}: {cause}", path=path, cause=error.strerror) from None


def _flush_to_disk(descriptor: int) -> None:
    os.fsync(descriptor)
    if sys.platform == "darwin":
        import fcntl

        # A Mac's fsync leaves it in the drive's cache. Network drives offer nothing more.
        with suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
