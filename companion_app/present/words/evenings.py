"""Evenings, their rounds and their matches in words."""

from collections.abc import Callable
from datetime import datetime

from companion_app.club.evening import Evening, Kind, Status
from companion_app.club.matches import Match
from companion_app.present.language import _, later

KINDS = {
    Kind.FREE: (later("Free play"), later("Everyone plays at one table.")),
    Kind.LEAGUE: (later("League"), later("Everyone meets everyone else once, two at a time.")),
    Kind.KNOCKOUT: (later("Knockout"), later("Winners go on. The first in the list are seeded, and get any byes.")),
}
TIE_BREAKS = {
    Kind.FREE: later("A point for each player beaten. Equal totals share a place."),
    Kind.LEAGUE: later("Equal wins are split by those players' own matches, then game difference, then games won."),
    Kind.KNOCKOUT: later("Those who go out in the same round share a place."),
}
STATUSES = {
    Status.PLAYING: later("Taking part"),
    Status.SITTING_OUT: later("Sitting out"),
    Status.LEFT: later("Gone home"),
}
_LAST_ROUNDS = (later("Final"), later("Semi-final"), later("Quarter-final"))


def evening_name(evening: Evening) -> str:
    return evening.title or _(KINDS[evening.kind][0])


def best_of_text(best_of: int) -> str:
    return _("One game") if best_of == 1 else _("Best of {count}", count=best_of)


def round_text(evening: Evening, number: int) -> str:
    if evening.kind == Kind.LEAGUE:
        return _("League round {number}", number=number)
    to_come = (len(evening.members) - 1).bit_length() - number
    return _(_LAST_ROUNDS[to_come]) if to_come < len(_LAST_ROUNDS) else _("Round {number}", number=number)


def pairing_text(match: Match, shorten: Callable[[str], str] = str) -> str:
    """With its score, once it has one."""
    between = "{}–{}".format(*match.wins) if any(match.wins) else _("vs")
    return f" {between} ".join(map(shorten, match.players))


def time_text(time: float) -> str:
    return f"{datetime.fromtimestamp(time):%Y-%m-%d %H:%M}"
