"""Chooses a font size and line breaks so that text fills its room. Kivy breaks only at spaces."""

import math
import re

_LINE = 1.48  # the font's line height, in ems
_SHORT_WORD = 9  # a word this short is made smaller rather than broken
_SMALLEST = 7
_SIGNS = ("✓", "★", "×", "－")  # of a ruling, which stay beside its word
_JAPANESE = re.compile("[ぁ-ヿ一-鿿]")
_PHRASE = re.compile(".+?(?:[、。：！？]+|$)")
_UNBROKEN = re.compile("(?:[0-9A-Za-z,]{1,9}|.)[、。：！？）」ーっゃゅょ]*")


def fit_text(content: str, width: float, height: float, largest: float) -> tuple[float, str]:
    size = float(largest)
    while True:
        lines = [line for paragraph in content.split("\n") for line in _wrap(paragraph, width / size)]
        # The blank above the first line and below the last may overhang.
        fits = (len(lines) * _LINE - 0.35) * size <= height and all(_ems(line) * size <= width for line in lines)
        if fits or size <= _SMALLEST:
            return size, "\n".join(lines)
        size *= 0.94


def shortened(text: str, ems: float) -> str:
    """For a name that would be too small to read if all of it were shown."""
    if _ems(text) <= ems:
        return text
    # The end is kept, as names often differ only there.
    start = next((text[:end] for end in range(len(text), 1, -1) if _ems(text[:end] + text[-1]) <= ems - 1), text[:1])
    return f"{start}…{text[-1]}"


def _ems(text: str) -> float:
    wide = sum(ord(char) >= 0x2190 or char == "×" for char in text)
    return wide + (len(text) - wide) * 0.57


def _wrap(text: str, ems: float) -> list[str]:
    """Breaks at spaces where it can. A long number is cut into lines of even length."""
    lines = [""]
    for word in text.split():
        after_sign = lines[-1] in _SIGNS and len(word) <= _SHORT_WORD
        if _ems(joined := f"{lines[-1]} {word}".strip()) <= ems or after_sign:
            lines[-1] = joined
        elif len(word) <= _SHORT_WORD or (word.isascii() and word.isalpha() and len(word) <= 2 * _SHORT_WORD):
            lines.append(word)
        elif _JAPANESE.search(word):
            lines += _wrap_japanese(word, ems)
        else:
            step = math.ceil(len(word) / math.ceil(_ems(word) / max(ems, 1)))
            lines += [word[at : at + step] for at in range(0, len(word), step)]
    return [line for line in lines if line]


def _wrap_japanese(text: str, ems: float) -> list[str]:
    """After punctuation where it can, never inside a short number, and never just before punctuation."""
    lines = [""]
    for phrase in _PHRASE.findall(text):
        for piece in [phrase] if _ems(phrase) <= ems else _UNBROKEN.findall(phrase):
            if _ems(lines[-1] + piece) <= ems:
                lines[-1] += piece
            else:
                lines.append(piece)
    return lines
