"""The turn's clock. It is stored every few seconds, so that leaving the game or a restart gives no fresh minute."""

import math

from companion_app.game.journal import Journal
from companion_app.game.moves import Kind
from companion_app.storage.schemas import StoredClock

MINUTE = 60
WARNINGS = (30, 10)
_SAVE_SECONDS = 3


def turn_of(journal: Journal) -> str:
    """A name for the present turn. Draws, counts and refused plays do not start a new one."""
    last = next((move.id for move in reversed(journal.moves) if move.kind not in (Kind.DRAW, Kind.COUNT)), "")
    return f"{journal.game.turn}:{last}"


class TurnClock:
    """How long the player on turn has left."""

    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        stored = (journal.setup.clock and journal.load_clock()) or StoredClock(turn_of(journal), 0, False)
        self._turn, self._used, self.paused = stored.turn, stored.used, stored.paused

    @property
    def seconds_left(self) -> int | None:
        """None if there is no clock."""
        journal = self._journal
        if not journal.setup.clock or not journal.setup.seated or journal.game.ranking:
            return None
        allowed = journal.setup.variant.turn_seconds(journal.game) or MINUTE
        return max(0, math.ceil(allowed - (self._used if self._turn == turn_of(journal) else 0)))

    def toggle(self) -> None:
        self.paused = not self.paused
        self.save()

    def advance(self, seconds: float) -> bool:
        """Whether the time has run out just now."""
        if self._turn != turn_of(self._journal):
            self._turn, self._used = turn_of(self._journal), 0
            return False
        if self.paused or not self.seconds_left:
            return False
        before, self._used = self._used, self._used + seconds
        if before // _SAVE_SECONDS != self._used // _SAVE_SECONDS:
            self.save()
        return self.seconds_left == 0

    def save(self) -> None:
        if self.seconds_left is not None:
            self._journal.save_clock(StoredClock(self._turn, self._used, self.paused))
