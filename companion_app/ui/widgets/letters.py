"""The fonts, how wide their letters are, and the markup for what the main font cannot draw."""

import re
import unicodedata
from functools import cache, lru_cache
from importlib.util import find_spec
from itertools import groupby
from pathlib import Path

from noto_cjk_sans_jp_bold import FONT_PATH as BOLD_PATH
from noto_cjk_sans_jp_regular import FONT_PATH as REGULAR_PATH
from PIL import ImageFont

REGULAR, BOLD = str(REGULAR_PATH), str(BOLD_PATH)
# Kivy brings this one, which has Arabic and Hebrew. Importing Kivy would set it going.
_SPARE = str(Path(str(getattr(find_spec("kivy"), "origin", ""))).with_name("data") / "fonts" / "DejaVuSans.ttf")
_EMOJI = str(Path(__file__).parents[1] / "fonts" / "NotoEmoji-Medium.ttf")
_EM = 1000
_NO_LETTER = "\uffff"
_INVISIBLE = re.compile(
    "[\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe00-\ufe0f\U0001f3fb-\U0001f3ff\U000e0000-\U000e007f]"
)
_RIGHT_TO_LEFT = re.compile("[\u0590-\u06ff]+(?: [\u0590-\u06ff]+)*")
_POWER = re.compile(r"\^([\d?^]+)")
_ESCAPES = str.maketrans({"&": "&amp;", "[": "&bl;", "]": "&br;"})


@cache
def _font(path: str, size: int = _EM) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(path, size, layout_engine=ImageFont.Layout.BASIC)


@cache
def _shape(path: str, char: str) -> bytes:
    return bytes(_font(path, 16).getmask(char))


def _has(path: str, char: str) -> bool:
    """A font draws every letter that it lacks as the same box."""
    return char.isascii() or _shape(path, char) != _shape(path, _NO_LETTER)


@cache
def _other_font(char: str) -> str | None:
    """None if the main font has the letter."""
    return None if _has(REGULAR, char) else _EMOJI if _has(_EMOJI, char) else _SPARE


@cache
def _width(char: str, bold: bool) -> float:
    return 0 if _INVISIBLE.match(char) else _font(_other_font(char) or (BOLD if bold else REGULAR)).getlength(char)


@lru_cache(maxsize=4096)
def ems(text: str, bold: bool = False) -> float:
    """Its width, in font sizes."""
    return sum(_width(char, bold) for char in text) / _EM


@cache
def _arabic_forms() -> dict[tuple[str, str], str]:
    """By a letter's place in its word, and the letter."""
    forms = {}
    for form in map(chr, range(0xFB50, 0xFF00)):
        if found := re.fullmatch(r"<(\w+)> (\w+)", unicodedata.decomposition(form)):
            forms[found[1], chr(int(found[2], 16))] = form
    return forms


def _as_written(run: re.Match[str]) -> str:
    """Kivy writes from left to right, and joins no letters. Only the run is turned, so a name stays in its place."""
    text, forms = "".join(char for char in run[0] if not unicodedata.combining(char)), _arabic_forms()
    joins = [("initial", text[at - 1 : at]) in forms and ("final", char) in forms for at, char in enumerate(text)]
    places = [("isolated", "initial", "final", "medial")[2 * a + b] for a, b in zip(joins, [*joins[1:], 0])]  # noqa: B905
    return "".join(forms.get(key, key[1]) for key in reversed(list(zip(places, text, strict=True))))


def markup(text: str, powers: bool = False) -> str | None:
    """None if the text can be drawn as it is. Markup in the text itself stays text."""
    shown = _RIGHT_TO_LEFT.sub(_as_written, _INVISIBLE.sub("", text))
    marked = ""
    for font, run in groupby(shown, key=_other_font):
        escaped = "".join(run).translate(_ESCAPES)
        marked += f"[font={font}]{escaped}[/font]" if font else escaped
    marked = _POWER.sub(r"[sup]\1[/sup]", marked) if powers else marked
    return None if marked == text.translate(_ESCAPES) else marked
