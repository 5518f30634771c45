"""Reads a typed play, such as `6QA`, `6s qh ad`, `KQ=2^5×4A`, `AX3|X=0` or `6121`."""

import re

from daifugo.cards import JOKER, MAX_PLAY, RANKS, Card, check_play_size
from daifugo.errors import NotationError
from daifugo.prime.plays import Number, Play
from daifugo.text import excerpt, plain_cards

_CARD = re.compile(r"(10|[1-9ATJQK])([SHDC]?)|X")
_NAMES = {str(value): rank for value, rank in enumerate(RANKS, 1)}
_OPERATORS = re.compile(r"[=*^()]")
_LONGEST_TEXT = MAX_PLAY * 20


def parse_play(text: str) -> Play:
    """Raises `NotationError` for anything but cards and operators. Misplaced operators are left
    for the judge, which rules them unplayable."""
    if len(text) > _LONGEST_TEXT:
        check_play_size(len(text))
    body, *declarations = plain_cards(text).replace("**", "^").split("|")
    jokers = tuple(value for declaration in declarations for value in _declared(declaration))
    pieces = _OPERATORS.split(body)
    in_digits = _is_in_digits(pieces) and not jokers
    numbers = [_from_digits(piece) if in_digits else parse_cards(piece) for piece in pieces]
    check_play_size(sum(map(len, numbers)))
    operators = "".join(_OPERATORS.findall(body))
    if not all(numbers) or not re.fullmatch(r"(=[*^]*)?", operators):
        return Play(numbers[0], malformed="".join(body.split()))
    terms: list[list[Number]] = []
    for operator, number in zip(operators, numbers[1:], strict=True):
        if operator != "^":
            terms.append([])
        terms[-1].append(number)
    if in_digits:
        jokers = tuple(0 for number in numbers for card in number if card.is_joker)
    return Play(numbers[0], tuple(map(tuple, terms)), jokers, in_digits=in_digits)


def parse_cards(text: str) -> Number:
    """Cards with or without suits. Apart, 11, 12 and 13 are one card each."""
    cards: list[Card] = []
    for word in plain_cards(text).replace(",", " ").split():
        whole = re.fullmatch(r"(1[123])([SHDC]?)", word)
        if _CARD.sub("", word) and not whole:
            raise NotationError("“{text}” is not a card", text=excerpt(_CARD.sub("", word)))
        found = [whole.groups()] if whole else _CARD.findall(word)
        cards += [Card(_NAMES.get(rank, rank), suit) if rank else JOKER for rank, suit in found]
    return tuple(cards)


def _is_in_digits(pieces: list[str]) -> bool:
    """No card is written with a 0 or a 1, unless the cards are set apart as in `6 12 1`."""
    text = " ".join(pieces)
    if not re.fullmatch(r"[0-9\s,]*", text) or not re.search("[01]", text):
        return False
    words = pieces[0].split()
    return len(words) < 2 or any(word not in _NAMES for word in text.split())


def _from_digits(text: str) -> Number:
    """The fewest cards that spell the digits. Only a joker can be a 0 by itself."""
    values = re.findall("1[0-3](?!0)|10|[0-9]", re.sub(r"[\s,]", "", text))
    return tuple(JOKER if value == "0" else Card(_NAMES[value]) for value in values)


def _declared(text: str) -> list[int]:
    values = []
    for word in "".join(text.split()).split(","):
        value = word.removeprefix("X=")
        if re.fullmatch(r"-?[0-9]{1,9}", value):
            values.append(int(value))
        elif value in tuple(RANKS):
            values.append(RANKS.index(value) + 1)
        else:
            raise NotationError("“{text}” is not a joker's value: write it as X=7", text=excerpt(text))
    return values
