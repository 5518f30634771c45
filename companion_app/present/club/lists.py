"""The rows of the club's lists: evenings, an evening's matches or games, and a player's results."""

from dataclasses import dataclass

from companion_app.club.evening import Evening, Kind, Result
from companion_app.club.matches import Match, State
from companion_app.club.players import Outing
from companion_app.present.language import _
from companion_app.present.words.evenings import KINDS, round_text, time_text
from companion_app.storage.evenings import EveningListing


@dataclass(frozen=True)
class Entry:
    """A row of two lines, with a word or a number beside them."""

    title: str = ""
    note: str = ""
    mark: str = ""
    is_won: bool = False


@dataclass(frozen=True)
class MatchRow:
    """Two names, with their score between them."""

    names: tuple[str, ...] = ("", "")
    score: str = ""
    note: str = ""
    winner: int | None = None  # which of the two


def evening_entry(one: EveningListing) -> Entry:
    kind = _(KINDS[Kind(one.kind) if one.kind in tuple(Kind) else Kind.FREE][0])
    size = _("{count} players", count=one.members) if one.members else _("{count} played", count=one.games)
    return Entry(one.title or kind, " · ".join([time_text(one.started), *[kind] * bool(one.title), size]))


def result_entry(evening: Evening, result: Result) -> Entry:
    """A game of free play."""
    if not result.scores:
        return Entry(" · ".join(result.players), f"{time_text(result.time)} · {_('unfinished')}")
    notes = [time_text(result.time), *[_("entered by hand")] * bool(result.entry)]
    number = _("Game {number}", number=evening.finished.index(result) + 1)
    return Entry(" · ".join(result.ranking), " · ".join(notes), number)


def match_row(evening: Evening, match: Match) -> MatchRow:
    absent = _("Bye") if match.state == State.BYE else _("To be decided")
    notes = [round_text(evening, match.round)]
    notes += [_("walkover")] if match.state == State.WALKOVER else [_("entered by hand")] * bool(match.entry)
    return MatchRow(
        names=(*match.players, absent, absent)[:2],
        score="{}–{}".format(*match.wins) if any(match.wins) else "" if match.state == State.BYE else _("vs"),
        note=" · ".join(notes),
        winner=match.players.index(match.winner) if match.winner and match.state != State.BYE else None,
    )


def possible_scores(evening: Evening) -> list[tuple[int, int]]:
    """Those that end a match, from the first player's best to the second's."""
    needed = evening.wins_needed
    return [(needed, lost) for lost in range(needed)] + [(lost, needed) for lost in reversed(range(needed))]


def outing_entry(name: str, outing: Outing) -> Entry:
    result = outing.result
    own, others = result.score_of(name) or 0, [one for one in result.ranking if one != name]
    if outing.is_match:
        mark = f"{own}–{result.score_of(others[0])}"
    else:
        mark = _("{place} of {count}", place=result.ranking.index(name) + 1, count=len(result.players))
    notes = [time_text(result.time), *[_("entered by hand")] * bool(result.entry)]
    is_won = all(own > (result.score_of(other) or 0) for other in others)
    return Entry(f"{_('vs')} {' · '.join(others)}", " · ".join(notes), mark, is_won)
