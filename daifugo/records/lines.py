"""Splits a record's text into its header and the lines of play."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from daifugo.errors import InputError, RecordError
from daifugo.records.names import HEADER_KEYS, split_label
from daifugo.text import half_width, split_lines

_LONGEST_LINE = 4000
_MOVE_NUMBER = re.compile(r"^[0-9]+\s*[.)]\s*")


@dataclass(frozen=True, slots=True)
class TextLine:
    number: int
    text: str

    @contextmanager
    def blamed(self) -> Iterator[None]:
        """Gives this line's number to any error in reading it."""
        try:
            yield
        except RecordError:
            raise
        except InputError as error:
            raise RecordError(self.number, error) from None


Header = dict[str, TextLine]


def split_record(text: str) -> tuple[Header, list[TextLine]]:
    header: Header = {}
    body: list[TextLine] = []
    for number, raw in enumerate(split_lines(text), 1):
        # Spreadsheets pad rows with separators.
        line = half_width(raw).strip(",; \t")
        if not line or line.startswith("#"):
            continue
        if len(line) > _LONGEST_LINE:
            raise RecordError(number, InputError("a line may have at most {limit} characters", limit=_LONGEST_LINE))
        label, value = split_label(line)
        key = (label or "").lower()
        if key not in HEADER_KEYS:
            body.append(TextLine(number, _MOVE_NUMBER.sub("", line)))
        elif key in header:
            raise RecordError(number, InputError("“{key}:” is given twice; a file holds one game", key=key))
        else:
            header[key] = TextLine(number, value)
    return header, body
