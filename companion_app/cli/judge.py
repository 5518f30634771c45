"""`daifugo judge`: typed cards."""

import sys
from collections.abc import Callable, Iterator

from companion_app.cli.output import Output, ruling_data, ruling_text, warning_data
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
        output.line({"play": text} | ruling_data(ruling) | warning_data(move, position.rules), words)


def judge_standard_input(position: Position, output: Output) -> None:
    for number, line in enumerate(text_lines(sys.stdin.buffer.read1), 1):  # type: ignore[union-attr]
        if half_width(line).strip(",;")[:1] not in ("", "#"):
            judge_text(line.strip("\ufeff \t"), position, output, _("line {number}", number=number))


def text_lines(read: Callable[[int], bytes | None]) -> Iterator[str]:
    """Each line as it arrives, so that a person or a program can wait for its ruling."""
    content = b""
    while True:
        content += (piece := read(_LONGEST_READ) or b"")
        if content.endswith(b"\n") or (content and not piece):
            lines, content = split_lines(decode_text(content)), b""
            yield from lines if lines[-1] else lines[:-1]
        if not piece:
            return
