"""Text as people type and save it, made plain."""

import re
import unicodedata

# Byte-order marks in mid-file, zero-width spaces, emoji selectors and the DOS end-of-file mark.
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u2060\ufe0e\ufe0f\x1a"))
_SIGNS = str.maketrans("×✕✖·・♠♤♥♡♦♢♣♧", "*****SSHHDDCC")


def decode_text(content: bytes) -> str:
    """A file's text, whether it was saved as UTF-8, UTF-16 or Shift JIS."""
    from bs4 import UnicodeDammit  # slow to load, and most runs read no file

    return UnicodeDammit(content, user_encodings=["utf-8", "cp932"]).unicode_markup or ""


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
    return half_width(text).lower().rstrip(".。! ") in ("pass", "passes", "passed", "パス", "ぱす", "パスします", "%")


def excerpt(text: str) -> str:
    """Enough of a bad piece of text to find it by."""
    shown = "".join(char if char.isprintable() else " " for char in text[:41])
    return shown if len(shown) <= 40 else shown[:39] + "…"


def is_resignation(text: str) -> bool:
    return half_width(text).lower() in ("resign", "投了")
