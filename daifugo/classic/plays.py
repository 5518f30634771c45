"""The cards of a classic play, and their notation: `TH TS`, `X`, `6H X=7H 8H`."""

import re
from dataclasses import dataclass

from daifugo.cards import JOKER, Card, check_play_size
from daifugo.errors import NotationError
from daifugo.text import excerpt, plain_cards

_RANK = "(10|1[123]|[1-9ATJQK])"
_TOKEN = re.compile(rf"[\s,、]*(?:{_RANK}([SHDC]?)|X(?:\s*=\s*{_RANK}([SHDC]?))?)[\s,、]*")
_SUIT_FIRST = re.compile(rf"\b([SHDC]){_RANK}\b")
_NAMES = {"1": "A", "10": "T", "11": "J", "12": "Q", "13": "K"}


@dataclass(frozen=True, slots=True)
class Play:
    cards: tuple[Card, ...]
    declared: tuple[Card, ...] = ()  # what jokers stand for; the suit may be left out

    def __post_init__(self) -> None:
        check_play_size(len(self.cards))
        for card in self.naturals:
            if not card.suit:
                raise NotationError("“{card}” needs a suit (S, H, D or C) in the classic game", card=card)
        if len(self.declared) > self.jokers or JOKER in self.declared:
            raise NotationError("only a joker can stand for another card")

    @property
    def naturals(self) -> tuple[Card, ...]:
        return tuple(card for card in self.cards if not card.is_joker)

    @property
    def jokers(self) -> int:
        return self.cards.count(JOKER)

    def __str__(self) -> str:
        meanings = iter(f"X={card}" for card in self.declared)
        return " ".join(next(meanings, "X") if card.is_joker else str(card) for card in self.cards)


def parse_play(text: str) -> Play:
    # Japanese players put the suit first: ♠3.
    plain = _SUIT_FIRST.sub(r"\2\1", plain_cards(text))
    cards, declared, position = [], [], 0
    while position < len(plain):
        token = _TOKEN.match(plain, position)
        if token is None:
            raise NotationError("“{text}” is not a card", text=excerpt(plain[position:].split()[0]))
        rank, suit, declared_rank, declared_suit = token.groups()
        cards.append(Card(_NAMES.get(rank, rank), suit) if rank else JOKER)
        check_play_size(len(cards))
        if declared_rank:
            declared.append(Card(_NAMES.get(declared_rank, declared_rank), declared_suit))
        position = token.end()
    return Play(tuple(cards), tuple(declared))
