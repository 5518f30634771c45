"""The turn's clock. It is stored every few seconds, so that leaving the game or a restart gives no fresh minute."""

import math
from dataclasses import replace

from companion_app.game.journal import Journal
from companion_app.game.moves import Kind
from companion_app.storage.schemas import StoredClock
from daifugo.seats import with_item
from daifugo.timing import Time

MINUTE = 60
WARNINGS = (30, 10)
_SAVE_SECONDS = 3
_WITHIN_A_TURN = (Kind.DRAW, Kind.COUNT, Kind.RESIGN, Kind.EXCHANGE)


def turn_of(journal: Journal) -> str:
    """A name for the present turn. Draws, counts and refused plays do not start a new one."""
    last = next((move.id for move in reversed(journal.moves) if move.kind not in _WITHIN_A_TURN), "")
    return f"{journal.game.turn}:{last}"


class TurnClock:
    """How long the player on turn has left. As on a chess clock, Undo puts nothing back in a time bank."""

    def __init__(self, journal: Journal) -> None:
        self._journal, self._variant = journal, journal.setup.variant
        stored = (journal.setup.clock and journal.load_clock()) or StoredClock(turn_of(journal), 0, False)
        seats = len(journal.game.players)
        self._spent = replace(stored, banked=(*stored.banked, *[0] * seats)[:seats])
        self._unsaved = 0.0  # seconds

    @property
    def paused(self) -> bool:
        return self._spent.paused

    @property
    def time(self) -> Time:
        """What the player on turn has left, whether or not the clock is in use."""
        game, spent = self._journal.game, self._spent
        allowed = self._variant.time(game) or Time(move=MINUTE)
        used = spent.used if spent.turn == turn_of(self._journal) else 0
        bank = allowed.bank - spent.banked[game.turn or 0]
        return Time(max(0, allowed.study - spent.studied), max(0, bank), max(0, allowed.move - used))

    @property
    def seconds_left(self) -> int | None:
        """Until the player times out. None if there is no clock."""
        setup = self._journal.setup
        return (
            shown_seconds(self.time.left) if setup.clock and setup.seated and not self._journal.game.ranking else None
        )

    @property
    def banks(self) -> tuple[int, ...]:
        """The seconds left in each seat's, if the clock runs and the rules give any."""
        banks = () if self.seconds_left is None else self._variant.banks(self._journal.game)
        return tuple(shown_seconds(max(0, bank - used)) for bank, used in zip(banks, self._spent.banked, strict=False))

    def toggle(self) -> None:
        self._spent = replace(self._spent, paused=not self.paused)
        self.save()

    def advance(self, seconds: float) -> bool:
        """Whether the time has run out just now."""
        spent, seat = self._spent, self._journal.game.turn or 0
        if spent.turn != turn_of(self._journal):
            self._spent = replace(spent, turn=turn_of(self._journal), used=0)
            return False
        if self.paused or not self.seconds_left:
            return False
        before = self.time
        after = before.after(seconds)
        self._spent = replace(
            spent,
            studied=spent.studied + before.study - after.study,
            banked=with_item(spent.banked, seat, spent.banked[seat] + before.bank - after.bank),
            used=spent.used + before.move - after.move,
        )
        self._unsaved += seconds
        if self._unsaved >= _SAVE_SECONDS:
            self.save()
        return self.seconds_left == 0

    def save(self) -> None:
        self._unsaved = 0
        if self.seconds_left is not None:
            self._journal.save_clock(self._spent)


def shown_seconds(seconds: float) -> int:
    return math.ceil(round(seconds, 6))  # sums of ticks are not exact
