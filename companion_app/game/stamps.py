"""Refuses a command whose sender saw another state than the game's, or whose finger came down twice."""

import math
from collections.abc import Callable, Sequence

from companion_app.game.commands import Command, HoldClock, Stamp
from daifugo import InputError

# A second tap that comes this soon was on its way before the first one showed: from one finger, and from two.
_DOUBLE_TAP_SECONDS, _AT_ONCE_SECONDS = 0.4, 0.7


class StaleError(InputError):
    """A command that was meant for a state which has passed. Nothing has been changed."""


def moved_on() -> StaleError:
    return StaleError("the game has just moved on, so this was not done")


def check_turn(seen: Stamp, now: Stamp, names: Sequence[str]) -> None:
    if seen.turn == now.turn:
        return
    if seen.seat in range(len(names)) and seen.seat != now.seat:
        raise StaleError("it is no longer {player}’s turn, so this was not done", player=names[seen.seat or 0])
    raise moved_on()


class DoubleTaps:
    """Remembers the last command that was taken, so that the same one is not taken twice at once."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._last: tuple[Command | None, float] = None, -math.inf

    def check(self, command: Command) -> None:
        last, then = self._last
        if last and last == command:
            seconds = _DOUBLE_TAP_SECONDS if last.sender == command.sender else _AT_ONCE_SECONDS
            if self._clock() - then < seconds:
                raise StaleError("that was tapped twice, and counts once")

    def note(self, command: Command) -> None:
        if not isinstance(command, HoldClock):
            self._last = command, self._clock()
