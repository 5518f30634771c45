"""Reads a typed play, such as `6QA`, `6s qh ad`, `KQ=2^5×4A`, `AX3|X=0` or `6121`."""

import re

from daifugo.cards import JOKER, MAX_PLAY, RANKS, Card, check_play_size
from daifugo.errors import NotationError
from daifugo.prime.plays import Number, Play
from daifugo.text import excerpt, half_width, plain_cards

_CARD = re.compile(r"(10|[1-9ATJQK])([SHDC]?)|X")
_NAMES = {str(value): rank for value, rank in enumerate(RANKS, 1)}
_SUIT_FIRST = re.compile(r"([SHDC])(10|1[123]|[1-9ATJQK])")
_OPERATORS = re.compile(r"[=*^()]")
_BRACKETS = re.compile(r"""[][「」『』【】<>"'“”‘’]""")
_BETWEEN_CARDS = re.compile(r"(?<=\w)\s*[-‐–−ー/、·・+→]\s*(?=[0-9A-Za-z♠-♧])")
_VALUE = "(?:1[0-3]|[0-9ATJQK])"
# X(3), (X=3), or a last X=3 that follows a joker.
_ASIDE = re.compile(
    rf"(?<=X)\(({_VALUE})\)|[(\[]\s*(X\s*=[^()\[\]]*)[)\]]|[\s,、](X\s*=\s*{_VALUE}(?:[\s,]+(?:X\s*=\s*)?{_VALUE})*)$",
    re.IGNORECASE,
)
_LONGEST_TEXT = MAX_PLAY * 20


def parse_play(text: str) -> Play:
    """Raises `NotationError` for anything but cards and operators. Misplaced operators are left
    for the judge, which rules them unplayable."""
    if len(text) > _LONGEST_TEXT:
        check_play_size(len(text))
    body, jokers = _without_declarations(re.sub("(?i)joker|ジョーカー|🃏", "X", half_width(text)))
    body = _with_plain_signs(body, len(jokers))
    pieces = _OPERATORS.split(body)
    in_digits = _is_in_digits(pieces) and not jokers
    numbers = [_from_digits(piece) if in_digits else parse_cards(piece) for piece in pieces]
    check_play_size(sum(map(len, numbers)))
    operators = "".join(_OPERATORS.findall(body))
    if not all(numbers) or not re.fullmatch(r"(=[*^]*)?", operators):
        return Play(numbers[0], malformed=" ".join(plain_cards(body).split()))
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
    for typed in _set_apart(half_width(text)).split():
        word = plain_cards(typed)
        if not _SUIT_FIRST.sub("", word).strip("X"):  # as Japanese players write them: ♠6
            found = [(rank, suit) for suit, rank in re.findall(f"{_SUIT_FIRST.pattern}|X", word)]
        elif whole := re.fullmatch(r"(1[123])([SHDC]?)", word):
            found = [(whole[1], whole[2])]
        elif _CARD.sub("", word):
            strays = re.sub(_CARD.pattern, " ", typed, flags=re.IGNORECASE).split()
            is_whole = len(strays) != 1 or (typed.isalpha() and len(strays[0]) > 1)  # a word, such as "psas"
            raise NotationError("“{text}” is not a card", text=excerpt(typed if is_whole else strays[0]))
        else:
            found = _CARD.findall(word)
        cards += [Card(_NAMES.get(rank, rank), suit) if rank else JOKER for rank, suit in found]
    return tuple(cards)


def _set_apart(cards: str) -> str:
    """With spaces for whatever was put between or round the cards."""
    return _BRACKETS.sub(" ", _BETWEEN_CARDS.sub(" ", cards)).replace(",", " ")


def _without_declarations(text: str) -> tuple[str, tuple[int, ...]]:
    """The cards and signs, and the jokers' values."""
    body, *declarations = text.split("|")
    asides = [aside for aside in _ASIDE.finditer(body) if "X" in body[: aside.start()].upper()]
    for aside in reversed(asides):
        body = body[: aside.start()] + body[aside.end() :]
    declarations = ["".join(aside.groups("")) for aside in asides] + declarations
    if declarations and "X" not in text.upper():
        raise NotationError("“{text}” is not a card", text="|")
    return body, tuple(value for declaration in declarations for value in _declared(declaration))


def _with_plain_signs(body: str, declared: int) -> str:
    if enclosed := re.fullmatch(r"\s*\(([^()]*)\)\s*", body):
        body = enclosed[1]
    main, equals, factors = body.partition("=")
    main, factors = (re.sub("[×✕✖·・]", "*", part.replace("**", "^")) for part in (_set_apart(main), factors))
    # An x between factors means times, unless it has a joker's value. A capital that stands apart is always a card.
    letter = r"(?<=[^\s^])\s*x\s*(?=[^\s^])" if "^" in factors else r"(?<=\S)(?:\s*x\s*|X)(?=\S)"
    multiplied = re.sub(letter, "*", factors)
    if "*" not in factors and (main + multiplied).upper().count("X") >= declared:
        factors = multiplied
    if stray := _BETWEEN_CARDS.search(factors):  # here it would be arithmetic that the game does not have
        raise NotationError("“{text}” is not a card", text=stray[0].strip())
    return main + equals + _BRACKETS.sub(" ", factors)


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
    for word in re.split(r"[\s,]+", re.sub(r"\s*=\s*", "=", text.strip().upper())):
        value = word.removeprefix("X=")
        if re.fullmatch(r"-?[0-9]{1,9}", value):
            values.append(int(value))
        elif value in tuple(RANKS):
            values.append(RANKS.index(value) + 1)
        else:
            raise NotationError("“{text}” is not a joker's value: write it as X=7", text=excerpt(text.strip()))
    return values
