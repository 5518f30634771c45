"""The turn's clock. It is not stored: after a restart the player on turn has the whole time again."""

import math

from companion_app.game.journal import Journal
from companion_app.game.moves import Kind, Move
from companion_app.game.referee import Referee
from daifugo import prime

MINUTE = 60
WARNINGS = (30, 10)


class TurnClock:
    def __init__(self, referee: Referee) -> None:
        self.paused = False
        self._referee = referee
        self._turn = self._turn_of(referee.journal)
        self._used = 0.0

    @staticmethod
    def _turn_of(journal: Journal) -> tuple[object, ...]:
        """Draws, counts and refused plays do not start a new turn."""
        return journal.game.turn, sum(move.kind not in (Kind.DRAW, Kind.COUNT) for move in journal.moves)

    @property
    def seconds_left(self) -> int | None:
        journal = self._referee.journal
        if not journal.setup.clock or not journal.setup.seated or journal.game.ranking:
            return None
        allowed = (journal.game.seconds_left if isinstance(journal.game, prime.Game) else None) or MINUTE
        return max(0, math.ceil(allowed - (self._used if self._turn == self._turn_of(journal) else 0)))

    def toggle(self) -> None:
        self.paused = not self.paused

    def advance(self, seconds: float, cards_are_down: bool) -> None:
        """It stands still while the referee is the one who is being waited for."""
        journal, ask = self._referee.journal, self._referee.ask
        if self._turn != self._turn_of(journal):
            self._turn, self._used = self._turn_of(journal), 0
        elif not self.paused and not cards_are_down and not (ask and ask.holds_up):
            was_running, self._used = bool(self.seconds_left), self._used + seconds
            # The player may have passed without a word, so nobody is disqualified until the table says so.
            disqualifies = isinstance(journal.game, prime.Game) and journal.game.rules.time_out == "disqualify"
            if was_running and self.seconds_left == 0 and not disqualifies:
                self._referee.act(Move(Kind.TIME_OUT))
