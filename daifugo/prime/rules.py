"""The options of Prime Daifugō, and its presets. Rule numbers are those of docs/prime-daifugo.md."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from types import MappingProxyType
from typing import Literal

from daifugo.cards import DECK, Cards
from daifugo.errors import InputError
from daifugo.options import bad_option, check_options


@dataclass(frozen=True, slots=True, kw_only=True)
class Rules:
    hand_size: int = 11
    decks: int = 1  # or two, shuffled together
    removed: str = ""  # ranks taken out of the deck, a letter for each card (P2)
    study_seconds: int = 0
    turn_seconds: int = 0  # 0 is no clock
    bank_seconds: int = 0  # each player's for the whole game; `turn_seconds` run once they are used up (P30)
    time_out: Literal["pass", "disqualify"] = "pass"
    short_pile: Literal["draw-rest", "others-discard"] = "draw-rest"
    ending: Literal["ranking", "first-out"] = "ranking"
    stalemate: bool = False
    show_factors: bool = True
    most_cards: int = 0  # in a play's number; 0 is no limit (P31)
    losing_hand: int = 0  # whoever comes to hold this many cards has lost; 0 is never (P32)
    penalty: Literal["as-laid", "one-card"] = "as-laid"
    composites: bool = True

    def __post_init__(self) -> None:
        check_options(self)
        if self.hand_size < 1:
            raise bad_option("hand_size", self.hand_size)
        if self.decks not in (1, 2):
            raise bad_option("decks", self.decks)
        if Counter(self.removed) - Counter(card.rank for card in DECK * self.decks):
            raise bad_option("removed", self.removed)
        if self.bank_seconds and not self.turn_seconds:
            raise InputError("a time bank needs a time for each move after it")

    @property
    def deck(self) -> Cards:
        cards = list(reversed(DECK * self.decks))
        for rank in self.removed:
            cards.remove(next(card for card in cards if card.rank == rank))
        return tuple(reversed(cards))

    @property
    def deck_size(self) -> int:
        return len(DECK) * self.decks - len(self.removed)

    def allows(self, cards: int) -> bool:
        """Whether a number may have that many."""
        return not 0 < self.most_cards < cards

    def loses_with(self, cards: int) -> bool:
        return 0 < self.losing_hand <= cards

    def penalty_for(self, cards: int) -> int:
        """How many are drawn for a foul with that many."""
        return 1 if self.penalty == "one-card" else cards


BASIC = Rules()
_TOURNAMENT = Rules(study_seconds=60, turn_seconds=60, ending="first-out", show_factors=False)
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
        "tournament": _TOURNAMENT,
        "sapporo-open": replace(_TOURNAMENT, bank_seconds=300, turn_seconds=15),
        "sapporo-light": replace(
            _TOURNAMENT, bank_seconds=180, turn_seconds=10, hand_size=7, most_cards=6, removed="2468TQ", losing_hand=20
        ),
    }
)
