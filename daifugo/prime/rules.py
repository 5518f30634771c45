"""The options of Prime Daifugō, and its presets. Rule numbers are those of docs/prime-daifugo.md."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from types import MappingProxyType
from typing import Literal

from daifugo.cards import DECK, Cards
from daifugo.options import bad_option, check_options


@dataclass(frozen=True, slots=True, kw_only=True)
class Rules:
    hand_size: int = 11
    decks: int = 1  # or two, shuffled together
    removed: str = ""  # ranks taken out of the deck, a letter for each card (P2)
    study_seconds: int = 0
    turn_seconds: int = 0  # 0 is no clock
    time_out: Literal["pass", "disqualify"] = "pass"
    short_pile: Literal["draw-rest", "others-discard"] = "draw-rest"
    ending: Literal["ranking", "first-out"] = "ranking"
    stalemate: bool = False
    show_factors: bool = True

    def __post_init__(self) -> None:
        check_options(self)
        if self.hand_size < 1:
            raise bad_option("hand_size", self.hand_size)
        if self.decks not in (1, 2):
            raise bad_option("decks", self.decks)
        if Counter(self.removed) - Counter(card.rank for card in DECK * self.decks):
            raise bad_option("removed", self.removed)

    @property
    def deck(self) -> Cards:
        cards = list(reversed(DECK * self.decks))
        for rank in self.removed:
            cards.remove(next(card for card in cards if card.rank == rank))
        return tuple(reversed(cards))

    @property
    def deck_size(self) -> int:
        return len(DECK) * self.decks - len(self.removed)


BASIC = Rules()
PRESETS: Mapping[str, Rules] = MappingProxyType(
    {
        "basic": BASIC,
        "official": Rules(
            study_seconds=60,
            turn_seconds=60,
            time_out="disqualify",
            short_pile="others-discard",
            stalemate=True,
            show_factors=False,
        ),
        "online": Rules(turn_seconds=60, ending="first-out"),
        "tournament": Rules(study_seconds=60, turn_seconds=60, ending="first-out", show_factors=False),
    }
)
