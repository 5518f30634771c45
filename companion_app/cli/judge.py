"""`daifugo judge`: typed cards."""

import sys
from collections.abc import Iterator
from typing import BinaryIO

from companion_app.cli.output import Output, ruling_data, ruling_text
from companion_app.cli.position import Position
from companion_app.present.language import _
from daifugo import InputError
from daifugo.text import decode_text, excerpt, half_width, split_lines

_LONGEST_READ = 2**20


def judge_text(text: str, position: Position, output: Output, subject: str = "daifugo") -> None:
    try:
        move = position.parse(text)
        ruling = position.judge(move)
    except InputError as error:
        output.error({"play": excerpt(text)}, subject, error)
    else:
        words = "" if output.as_json else ruling_text(position, move, ruling)
        output.line({"play": text} | ruling_data(ruling), words)


def judge_standard_input(position: Position, output: Output) -> None:
    for number, line in enumerate(text_lines(sys.stdin.buffer), 1):
        if isinstance(line, InputError):
            output.error({}, _("line {number}", number=number), line)
        elif half_width(line).strip(",;")[:1] not in ("", "#"):
            judge_text(line.strip("\ufeff \t"), position, output, _("line {number}", number=number))


def text_lines(stream: BinaryIO) -> Iterator[str | InputError]:
    """Each line as it arrives, so that a person or a program can wait for its ruling."""
    while content := stream.readline(_LONGEST_READ):
        if b"\0" in content or content.startswith((b"\xff\xfe", b"\xfe\xff")):
            content += stream.read()  # UTF-16 cannot be cut at newline bytes
        try:
            lines = split_lines(decode_text(content))
        except InputError as error:
            yield error
        else:
            yield from lines if lines[-1] else lines[:-1]
