"""The points at which a local rule can take part in a play. Each does nothing by default."""

from collections.abc import Iterable
from typing import ClassVar

from daifugo.cards import Cards
from daifugo.classic.combinations import Combination
from daifugo.classic.events import Answer, Lay
from daifugo.classic.game import Game, Resolution
from daifugo.classic.plays import Play
from daifugo.rulings import Reason


class Switch:
    name: ClassVar[str]
    ends_with_field: ClassVar[bool] = False  # if so, a play that clears the field does not report it

    def readings(self, play: Play) -> Iterable[Combination]:
        """Further kinds of play."""
        return ()

    def patterns(self, low: int) -> Iterable[Cards]:
        """Every play of those kinds that starts at this place in STRENGTH, without jokers."""
        return ()

    def trumps(self, game: Game, combination: Combination) -> bool:
        """Whether it beats the field regardless of shape, strength and locks."""
        return False

    def refusal(self, game: Game, combination: Combination) -> Reason | None:
        """A further test, after all of D28's."""
        return None

    def needs_declaring(self, readings: list[Combination]) -> bool:
        """Whether the player, and not D14, chooses among these legal readings."""
        return False

    def revolts(self, combination: Combination) -> bool:
        return False

    def keeps_on_field(self, combination: Combination) -> bool:
        """Whether jokers that would clear the field stay on it instead."""
        return False

    def resolve(self, turn: Resolution) -> Resolution:
        """Its effect, after the cuts and before places are given. It may ask a question."""
        return turn

    def answer(self, turn: Resolution, reply: Answer | Lay) -> Resolution | None:
        """Takes the reply to its question, or gives None if the reply does not fit."""
        return None
