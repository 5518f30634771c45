"""Chooses a font size and line breaks so that text fills its room. Kivy breaks only at spaces."""

import math
import re
from functools import cache, lru_cache

import budoux

from companion_app.ui.widgets.letters import ems

_LINE = 1.48  # the font's line height, in ems
_OVERHANG = 0.35  # the blank above the first line and below the last need not fit
_SLACK = 1.03  # letters are widened to whole pixels
_SHORT_WORD = 9  # a word this short is made smaller rather than broken
_SHORT_PHRASE = 12  # likewise, in Japanese
_SHORT_NAME = 3  # ems; the dots would save nothing
_SMALLEST = 7
_JAPANESE = re.compile("[ぁ-ヿ一-鿿]")
_CLOSING = "、。：！？）」・ーっゃゅょッャュョ"
_UNBROKEN = re.compile(f"[（「]*(?:[0-9A-Za-z,]{{1,9}}|.)[{_CLOSING}]* *")
_STARTS_NO_LINE = re.compile(
    f"[{_CLOSING}:·]|さん|して|ください|から|より|まで|です|[はがをにへとでのもや](?![ぁ-ん])|[はがを]"
)
_ENDS_NO_LINE = re.compile(r"(^[✓★×－]|[（「])\s*$")


@lru_cache(maxsize=2048)
def fit_text(content: str, width: float, height: float, largest: float, bold: bool = False) -> tuple[float, str]:
    size = max(1, round(largest))  # whole sizes, as each new one has to be opened
    lines_per_size = ems("".join(content.split()), bold) / max(width, 1)
    while size > _SMALLEST and (max(1, lines_per_size * size) * _LINE - _OVERHANG) * size > height:
        size = int(size * 0.96)  # too large however it is broken, so that need not be tried
    while True:
        room = width / size / _SLACK
        lines = [line for paragraph in content.split("\n") for line in _wrap(paragraph, room, bold)]
        fits = (len(lines) * _LINE - _OVERHANG) * size <= height and all(ems(line, bold) <= room for line in lines)
        if fits or size <= _SMALLEST:
            return size, "\n".join(line for part in content.split("\n") for line in _evened(part, room, bold))
        size = int(size * 0.96)


def shortened(text: str, room: float) -> str:
    """For a name that would be too small to read if all of it were shown. The room is in ems."""
    if ems(text) <= max(room, _SHORT_NAME):
        return text
    # The end is kept, as names often differ only there.
    start = next((text[:end] for end in range(len(text), 1, -1) if ems(text[:end] + text[-1]) <= room - 1), text[:1])
    return f"{start}…{text[-1]}"


@cache
def _parser() -> budoux.Parser:
    return budoux.load_default_japanese_parser()


@lru_cache(maxsize=512)
def _phrases(text: str) -> list[str]:
    """The pieces that a line may begin with, each with the spaces after it."""
    phrases: list[str] = []
    for word in re.findall(r"\S+\s*", text):
        for phrase in _parser().parse(word) if _JAPANESE.search(word) else [word]:
            if phrases and (phrase.isspace() or _STARTS_NO_LINE.match(phrase) or _ENDS_NO_LINE.search(phrases[-1])):
                phrases[-1] += phrase
            else:
                phrases.append(phrase)
    return phrases


def _wrap(text: str, room: float, bold: bool) -> list[str]:
    lines, used = [""], 0.0
    for piece in (piece for phrase in _phrases(text) for piece in _pieces(phrase, room, bold)):
        if used + ems(piece.rstrip(), bold) > room:
            lines.append("")
            used = 0
        lines[-1] += piece
        used += ems(piece, bold)
    return [line.rstrip() for line in lines if line]


def _evened(text: str, room: float, bold: bool) -> list[str]:
    """As many lines as before, but with no last word left by itself."""
    lines = _wrap(text, room, bold)
    if len(lines) > 1 and ems(lines[-1]) < room / 3:
        widest = max(ems(phrase.rstrip(), bold) for phrase in _phrases(text))
        for narrower in (room * share for share in (0.65, 0.75, 0.85)):
            if widest <= narrower and len(even := _wrap(text, narrower, bold)) == len(lines):
                return even
    return lines


def _pieces(phrase: str, room: float, bold: bool) -> list[str]:
    """A phrase is broken only if it is long, and longer than a line. A number is cut into even lengths."""
    word = phrase.rstrip()
    is_short = len(word) <= (_SHORT_PHRASE if _JAPANESE.search(word) else _SHORT_WORD) or (
        re.fullmatch(r"\W*[A-Za-z]{,18}\W*", word) is not None
    )
    if is_short or ems(word, bold) <= room:
        return [phrase]
    if _JAPANESE.search(word):
        pieces: list[str] = []
        for piece in _UNBROKEN.findall(phrase):
            pieces += [pieces.pop() + piece] if pieces and _STARTS_NO_LINE.match(piece) else [piece]
        return pieces
    step = math.ceil(len(word) / math.ceil(ems(word, bold) / max(room - 0.5, 1)))
    *whole, last = (word[at : at + step] for at in range(0, len(word), step))
    return [*whole, last + phrase[len(word) :]]
