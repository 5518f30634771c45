"""Who may be out. A count is an estimate, since draws are not seen, so zero is only a hint."""

from collections.abc import Sequence
from itertools import pairwise

from companion_app.game.inference import Line, cards_held
from companion_app.game.moves import Kind
from daifugo import Verdict


def at_zero(lines: Sequence[Line]) -> list[Line]:
    """Each seat's last move, if it left the count at zero and nobody has said what it really left. Oldest first."""
    latest: dict[int | None, Line] = {}
    for line in lines:
        # The clock runs out on an empty chair too.
        if line.ruling.accepted and not line.inferred and line.move.kind != Kind.TIME_OUT:
            latest.pop(line.seat, None)
            latest[line.seat] = line
    return [line for line in latest.values() if _may_be_last(line)]


def on_offer(lines: Sequence[Line]) -> Line | None:
    """The play that the Out key is for. A player who has a place already needs none once play has gone on."""
    newest = next((line for line in reversed(lines) if line.play), None)
    unmarked = (line for line in reversed(at_zero(lines)) if line.move.last is None)
    return next((line for line in unmarked if line is newest or lines[-1].game.standings.is_in(line.seat or 0)), None)


def would_end_game(line: Line) -> bool:
    """Whether nobody would be left to play on, if this play's maker were out."""
    return len(set(line.game.standings.remaining) - {line.seat}) < 2


def overrun(lines: Sequence[Line], seat: int | None) -> list[tuple[Line, Line]]:
    """A seat's plays that may have been its last, each with the next that it was given on a guess."""
    plays = [line for line in lines if line.play and line.seat == seat and line.ruling.accepted]
    return [(last, more) for last, more in pairwise(plays) if _may_be_last(last) and more.move.seat_in_doubt]


def _may_be_last(line: Line) -> bool:
    stood = line.play is not None and line.ruling.verdict == Verdict.VALID
    is_open = line.move.last is None or line.move.assumed
    return stood and is_open and line.seat is not None and cards_held(line.game, line.seat) == 0
