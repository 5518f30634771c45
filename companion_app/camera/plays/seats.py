"""Which seat an arm belongs to, from the side of the picture that it came from."""

from enum import Enum, auto

from companion_app.camera.plays import thresholds as t
from companion_app.game.setup import Setup
from vision.track.geometry import hours_apart


def seat_at(setup: Setup, side: float | None) -> tuple[int | None, bool]:
    """The nearest seat, if seats are placed, and whether it is clearly the nearest."""
    if side is None or not setup.sides:
        return None, True
    first, second = sorted(range(len(setup.sides)), key=lambda seat: hours_apart(side, setup.sides[seat]))[:2]
    near, far = (hours_apart(side, setup.sides[seat]) for seat in (first, second))
    return first, far - near > (far + near) * t.CLEARLY_NEARER


class Whose(Enum):
    """Whose arm one was, compared with an earlier one."""

    SAME = auto()
    OTHER = auto()
    UNKNOWN = auto()


def whose_arm(setup: Setup, before: float | None, now: float | None) -> Whose:
    if before is None or now is None:
        return Whose.UNKNOWN
    (first, first_clear), (second, second_clear) = seat_at(setup, before), seat_at(setup, now)
    if first is not None and first_clear and second_clear:
        return Whose.SAME if first == second else Whose.OTHER
    apart = hours_apart(before, now)
    return Whose.SAME if apart < t.ONE_PLAYER else Whose.OTHER if apart > t.TWO_PLAYERS else Whose.UNKNOWN
