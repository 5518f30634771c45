"""Text as people type and save it, made plain."""

import codecs
import re
import unicodedata

from daifugo.errors import InputError

_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# Byte-order marks in mid-file, zero-width spaces, emoji selectors and the DOS end-of-file mark.
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u2060\ufe0e\ufe0f\x1a"))
_SIGNS = str.maketrans("×✕✖·・♠♤♥♡♦♢♣♧", "*****SSHHDDCC")


def decode_text(content: bytes) -> str:
    """Decodes UTF-8, UTF-16 or Shift JIS, with or without a byte-order mark."""
    encodings = [encoding for mark, encoding in _BYTE_ORDER_MARKS if content.startswith(mark)][:1]
    if not encodings and b"\0" in content:
        encodings = ["utf-16-le" if content[1::2].count(0) > content[::2].count(0) else "utf-16-be"]
    for encoding in encodings or ["utf-8", "cp932"]:
        try:
            text = content.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return text
    raise InputError("this is not text in UTF-8, UTF-16 or Shift JIS")


def split_lines(text: str) -> list[str]:
    # str.splitlines also breaks at form feeds, which would put line numbers out of step.
    return re.split("\r*\n|[\r\x85\u2028\u2029]", text)


def half_width(text: str) -> str:
    # NFKC alone would silently turn 2³ into 23.
    raised = re.sub("[⁰¹²³⁴-⁹]+", r"^\g<0>", text)
    return unicodedata.normalize("NFKC", raised).translate(_INVISIBLE).strip()


def plain_cards(text: str) -> str:
    """Half-width capitals, with letters for suit signs, `*` for times and `X` for a joker."""
    return re.sub("JOKER|ジョーカー|🃏", "X", half_width(text).upper().translate(_SIGNS))


def is_pass(text: str) -> bool:
    return half_width(text).lower() in ("pass", "パス", "%")


def excerpt(text: str) -> str:
    """Enough of a bad piece of text to find it by."""
    shown = "".join(char if char.isprintable() else " " for char in text[:41])
    return shown if len(shown) <= 40 else shown[:39] + "…"
