"""Splits a record's text into its header and the lines of play."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from daifugo.errors import InputError, RecordError
from daifugo.records.columns import Sheet
from daifugo.records.names import HEADER_KEYS, split_label
from daifugo.text import split_lines

_LONGEST_LINE = 4000
_MARKUP = re.compile(r"^(?:[>・•●○■◆]\s*|[-*]\s+)+")
_MOVE_NUMBER = re.compile(
    r"""^(?: [(\[]?[0-9]{1,4}\s*[.)\]]                    # 1.  (1)  [1]
           | 第?[0-9]{1,4}(?:手|ターン)目?[\s.:、]*           # 1手目
           | [0-9]{1,4}[\s:、](?=\s*[^\s:0-9][^\s:]*\s*:)  # 1 A:…
        )\s*""",
    re.VERBOSE,
)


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
    """The cells of a spreadsheet's row come back with tabs between them."""
    header: Header = {}
    body: list[TextLine] = []
    sheet = Sheet()
    for number, raw in enumerate(split_lines(text), 1):
        if len(raw) > _LONGEST_LINE and not raw.startswith("#"):
            raise RecordError(number, InputError("a line may have at most {limit} characters", limit=_LONGEST_LINE))
        # Half-width, ① would be a 1 at the start of a name.
        line = sheet.row(re.sub(r"^\s*[①-⑳㉑-㉟㊱-㊿]", "", raw))
        if line is None:
            continue
        line = re.sub(r"^(\*\*|`)(.+)\1$", r"\2", _MARKUP.sub("", line))
        label, value = split_label(line)
        if label is None:
            label, _, value = line.partition("\t")
        key, value = label.lower(), " ".join(value.split("\t"))
        if key not in HEADER_KEYS or not (":" in line or value) or (key == "game" and value.isdigit()):
            body.append(TextLine(number, _MOVE_NUMBER.sub("", line) or line))
        elif key in header:
            raise RecordError(number, InputError("“{key}:” is given twice; a file holds one game", key=key))
        else:
            header[key] = TextLine(number, value)
    return header, body
