"""The end of a game, for any front: its winner, the series' points, and what must be exchanged."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from companion_app.club.history import Points, points_for
from companion_app.game.timeline import Timeline
from companion_app.present.language import _, later
from companion_app.present.words.options import TITLES
from companion_app.present.words.practice import play_text
from companion_app.present.words.table import polite
from daifugo import Verdict, classic, prime
from daifugo.records.record import Game
from daifugo.variant import Part
from daifugo.variants import Play


@dataclass(frozen=True)
class Standing:
    """One player's row in the series' table."""

    place: int  # equal totals share one
    name: str
    title: str  # from this game
    points: tuple[int | None, ...]  # for each game, oldest first; None where they did not play
    total: int
    leads: bool


@dataclass(frozen=True)
class Exchange:
    """Cards that change hands after the next deal."""

    giver: str
    receiver: str
    count: int

    @property
    def text(self) -> str:
        return self.sentence(str)

    def sentence(self, shorten: Callable[[str], str]) -> str:
        message = later("{giver} gives {receiver} the strongest {count}, and gets {count} back.")
        return _(message, giver=shorten(self.giver), receiver=shorten(self.receiver), count=self.count)


@dataclass(frozen=True)
class Standings:
    """All that a result shows."""

    heading: str
    label: str  # above the winner's name
    winner: str
    parts: tuple[Part, ...]  # the play that went out, if one did
    finish: str
    rows: tuple[Standing, ...]
    column: int  # this game's, in each row's points
    exchanges: tuple[Exchange, ...]


def standings(timeline: Timeline, number: int | None, series: Mapping[int, Points]) -> Standings:
    """For a game that is over, and is saved under `number`. `series` is from `series_points`, or empty."""
    game, setup = timeline.game, timeline.setup
    assert game.ranking
    games = dict(sorted({**series, number or 0: points_for(game.players, game.ranking)}.items()))
    column, play = list(games).index(number or 0), _winning_play(timeline)
    is_series = bool(setup.series)
    return Standings(
        heading=_("Standings after game {number}", number=len(games)) if is_series else _("Result"),
        label=_("Winner of game {number}", number=column + 1) if is_series else _("Winner"),
        winner=polite(game.players[game.ranking[0]]),
        parts=tuple(setup.variant.parts(play)) if play else (),
        finish=_("Out with {play}", play=play_text(play)) if isinstance(play, prime.Play) else "",
        rows=_rows(list(games.values()), games[number or 0], _titles(game)),
        column=column,
        exchanges=_exchanges(game),
    )


def _winning_play(timeline: Timeline) -> Play | None:
    """A winner may also be the one who is left, or have given the last cards away."""
    game = timeline.game
    winner = (game.ranking or (0,))[0]
    last = next((line for line in reversed(timeline.lines) if line.seat == winner and line.play), None)
    went_out = (
        last and last.ruling.verdict == Verdict.VALID and not timeline.setup.variant.cards_held(last.game, winner)
    )
    return last.play if last and went_out else None


def _rows(games: list[Points], this_game: Points, titles: Mapping[str, str]) -> tuple[Standing, ...]:
    totals: Counter[str] = Counter()
    for points in games:
        totals.update(points)
    rows = []
    for name in sorted(totals, key=lambda name: (-totals[name], -this_game.get(name, -1))):
        place = 1 + sum(total > totals[name] for total in totals.values())
        scored = tuple(points.get(name) for points in games)
        rows.append(Standing(place, name, titles.get(name, ""), scored, totals[name], leads=place == 1))
    return tuple(rows)


def _titles(game: Game) -> dict[str, str]:
    if not isinstance(game, classic.Game):
        return {}
    return {
        game.players[seat]: " · ".join([_(TITLES[title]), *[_("fell from daifugō")] * (seat == game.fallen)])
        for seat, title in classic.titles(game).items()
    }


def _exchanges(game: Game) -> tuple[Exchange, ...]:
    found = classic.exchanges(game) if isinstance(game, classic.Game) else ()
    return tuple(Exchange(game.players[one.giver], game.players[one.receiver], one.count) for one in found)
