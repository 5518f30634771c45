"""The time that a player has for one turn (P27, P30)."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Time:
    """Seconds, in the order in which they are used up."""

    study: float = 0  # to look at the deal
    bank: float = 0  # the player's own, for the whole game
    move: float = 0  # afresh each turn

    @property
    def left(self) -> float:
        return self.study + self.bank + self.move

    def after(self, seconds: float) -> "Time":
        past_study = max(0, seconds - self.study)
        past_bank = max(0, past_study - self.bank)
        return Time(max(0, self.study - seconds), max(0, self.bank - past_study), max(0, self.move - past_bank))
