"""Record files."""

from pathlib import Path

from daifugo import InputError
from daifugo.records.files import MAX_RECORD_BYTES


def read_record_bytes(path: Path) -> bytes:
    """No more of a file than shows whether it is over the limit."""
    try:
        with path.open("rb") as file:
            return file.read(MAX_RECORD_BYTES + 1)
    except FileNotFoundError:
        raise InputError("there is no such file") from None
    except OSError as error:
        raise InputError("cannot read the file: {cause}", cause=error.strerror) from None
