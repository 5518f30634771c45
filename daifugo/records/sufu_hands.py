"""The lines of 数譜 that give hands."""

import re

from daifugo import prime
from daifugo.records.names import HAND, QUOTED, read_name

_CARDS = "[0-9ATJQKX?]+"
_LEADING = re.compile(rf"[\[【]?{HAND}[\]】]?\s*:?\s*", re.IGNORECASE)
_MARKED = re.compile(rf"({QUOTED}|(?!{QUOTED})[^:\t]+?)(?:の|'s)?[\s(]*{HAND}\)?\s*[:\t(]\s*(.*)", re.IGNORECASE)
_OWNED = re.compile(rf"({QUOTED}|[^:\t]+?)\s*[:\t]\s*(?:\(([^()]*)\)|({_CARDS})(?![^\s,、/]))[\s,、/]*", re.IGNORECASE)
_NOTE = re.compile(r"\s*\(?[0-9]+\s*(?:枚|cards)\)?$")
_UNKNOWN = ("不明", "非公開", "unknown", "?", "-", "")

Hands = list[tuple[str, prime.Hand | None]]


def is_hands_heading(text: str) -> bool:
    return bool(_LEADING.fullmatch(text))


def is_about_a_hand(text: str) -> bool:
    """Whether a word says so. In mid-game such a line only shows how things stand."""
    return bool(_LEADING.match(text) or _MARKED.fullmatch(text))


def is_a_deal(text: str) -> bool:
    return bool(re.search("初期|配札|opening|starting|initial", text, re.IGNORECASE))


def read_hands(text: str, *, announced: bool = False) -> Hands | None:
    """None if it is not a line of hands. A hand with no owner is left out, and an unknown one is None.

    Under a heading that has `announced` them, `A:2345689` is a hand and not a play.
    """
    text = _NOTE.sub("", text)
    leading = _LEADING.match(text)
    if not leading and (marked := _MARKED.fullmatch(text)):
        return [(read_name(marked[1]), _hand(marked[2]))]
    rest = text[leading.end() :] if leading else text
    found, position = [], 0
    while position < len(rest) and (hand := _OWNED.match(rest, position)):
        found.append(hand)
        position = hand.end()
    if not found or position < len(rest):
        return [] if leading and ":" not in rest else None
    lone = found[0][3] if len(found) == 1 and not leading else None
    if lone and not (announced and len(lone) >= 5):
        return None
    return [(read_name(hand[1]), _hand(hand[2] or hand[3] or "")) for hand in found]


def _hand(text: str) -> prime.Hand | None:
    cards = text.strip("(){} ")
    return None if cards.lower() in _UNKNOWN else prime.Hand.of(cards)
