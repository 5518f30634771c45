"""An evening for any front: its table, the last game's winner, what must be exchanged, and what is played next."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property

from companion_app.club.evening import Evening, Kind, Result, Status
from companion_app.club.matches import Match, State, matches, next_match
from companion_app.club.organising import game_under_way, open_evening, table_of
from companion_app.club.standings import is_decided, points_table, tournament_table
from companion_app.game.journal import Journal, seats_of
from companion_app.game.setup import Setup
from companion_app.game.timeline import Timeline
from companion_app.present.language import _
from companion_app.present.words.evenings import KINDS, STATUSES, TIE_BREAKS, best_of_text, evening_name, round_text
from companion_app.present.words.options import TITLES
from companion_app.present.words.practice import play_text
from companion_app.present.words.table import giving_text, polite
from companion_app.storage.evenings import SeatedGame
from companion_app.storage.games import Store
from daifugo import InputError, Verdict, classic, prime
from daifugo.records.record import Game
from daifugo.variant import Part
from daifugo.variants import Play


@dataclass(frozen=True)
class Night:
    """All that has been read of an evening, in no language."""

    evening: Evening
    matches: list[Match]
    shown: Result | None  # the result that is told of above the table
    timeline: Timeline | None  # its game, if it was refereed
    table: Setup | None  # with the rules of the next game

    @cached_property
    def coming(self) -> Match | None:
        return next_match(self.evening, self.matches)

    @property
    def begun(self) -> Result | None:
        """The next game, if it has been begun."""
        return game_under_way(self.evening, self.coming)

    @property
    def asks_who_leads(self) -> bool:
        """The next game. Not in a match, in one that has begun, or where a title decides."""
        evening, table = self.evening, self.table
        if evening.is_tournament or table is None or self.begun:
            return False
        return not (evening.is_same_table and table.variant.leads_by_title(table.start.rules))


@dataclass(frozen=True)
class Standing:
    """One player's row."""

    place: int
    name: str
    title: str  # from the last game, or why they are not playing
    points: tuple[int | None, ...]  # one for each column; None for a game that they did not play
    total: str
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
        return giving_text(shorten(self.giver), shorten(self.receiver), self.count)


@dataclass(frozen=True)
class Standings:
    """All that an evening's screen shows."""

    heading: str = ""
    label: str = ""  # above the winner's name
    winner: str = ""
    parts: tuple[Part, ...] = ()  # the play that went out, if one did
    finish: str = ""
    columns: tuple[str, ...] = ()
    total: str = ""  # the last column's heading
    rows: tuple[Standing, ...] = ()
    tie_break: str = ""
    exchanges: tuple[Exchange, ...] = ()
    coming: Match | None = None
    round: str = ""  # of the coming match
    going_on: str = ""  # what the key that starts the next game says
    can_go_on: bool = False


def read_night(store: Store, series: str, number: int | None = None) -> Night:
    """It tells of the game with that number, or else of the newest result."""
    return with_game(store, read_table(store, series, number))


def read_table(store: Store, series: str, number: int | None = None) -> Night:
    """As far as it goes without replaying a game, which the first time waits for SymPy to load."""
    evening, table = open_evening(store, series), None
    shown = next((one for one in evening.finished if one.game == number and not one.entry), None)
    if shown is None and evening.finished:
        # A match's score may have been corrected long after the game that it follows.
        shown = max(reversed(evening.finished), key=lambda one: one.time * evening.is_tournament)
    with suppress(InputError):  # the standings are still worth showing
        table = table_of(store, evening)
    return Night(evening, matches(evening), shown, None, table)


def with_game(store: Store, night: Night) -> Night:
    if night.shown and not night.shown.entry:
        with suppress(InputError):
            return replace(night, timeline=Journal.open(store, night.shown.game).timeline)
    return night


def lone_night(timeline: Timeline) -> Night:
    """For a game that is over, and is in no series."""
    result = Result.of_game(SeatedGame(0, "", 0, seats_of(timeline)))
    return Night(
        Evening("", 0, members=dict.fromkeys(result.players, Status.PLAYING), results=(result,)),
        [],
        result,
        timeline,
        timeline.setup,
    )


def standings(night: Night) -> Standings:
    evening, timeline = night.evening, night.timeline
    view = _tournament(night) if evening.is_tournament else _free_play(night)
    if timeline and (play := _winning_play(timeline)) and view.winner == polite(_winner(timeline.game)):
        finish = _("Out with {play}", play=play_text(play)) if isinstance(play, prime.Play) else ""
        view = replace(view, parts=tuple(timeline.setup.variant.parts(play)), finish=view.finish or finish)
    can_go_on = view.coming is not None or not evening.is_tournament
    return replace(view, tie_break=_(TIE_BREAKS[evening.kind]), going_on=_going_on(night), can_go_on=can_go_on)


def _going_on(night: Night) -> str:
    if night.begun:
        return _("Back to the game")
    return (
        _("Next match")
        if night.evening.is_tournament and not (night.coming and any(night.coming.wins))
        else _("Next game")
    )


def _free_play(night: Night) -> Standings:
    evening, shown, game = night.evening, night.shown, night.timeline.game if night.timeline else None
    count, titles = len(evening.finished), _titles(game)
    rows = tuple(
        Standing(
            one.place,
            one.name,
            _note(evening, one.name, titles),
            one.games,
            str(one.total),
            count > 0 and one.place == 1,
        )
        for one in points_table(evening)
    )
    view = Standings(evening_name(evening), columns=tuple(map(str, range(1, count + 1))), total=_("Total"), rows=rows)
    if shown is None:
        return replace(view, label=_(KINDS[evening.kind][0]), winner=_("{count} players", count=len(evening.playing)))
    if not evening.series:
        heading, label = _("Result"), _("Winner")
    else:
        heading = _("Standings after game {number}", number=count)
        label = _("Winner of game {number}", number=evening.finished.index(shown) + 1)
    exchanges = _exchanges(game) if shown.players == evening.playing else ()
    return replace(view, heading=heading, label=label, winner=polite(shown.ranking[0]), exchanges=exchanges)


def _tournament(night: Night) -> Standings:
    evening, coming, is_over = night.evening, night.coming, is_decided(night.matches)
    rows = tuple(
        Standing(
            one.place,
            one.name,
            _note(evening, one.name, {}),
            (one.won, one.lost),
            f"{one.games_won - one.games_lost:+}".replace("+0", "0").replace("-", "−"),
            one.place == 1 and (is_over or (evening.kind == Kind.LEAGUE and one.won > 0)),
        )
        for one in tournament_table(evening, night.matches)
    )
    view = Standings(evening_name(evening), columns=(_("Won"), _("Lost")), total=_("+/−"), rows=rows, coming=coming)
    view = replace(
        view,
        label=f"{_(KINDS[evening.kind][0])} · {best_of_text(evening.best_of)}",
        winner=_("{count} players", count=len(evening.members)),
        round=_("Next: {round}", round=round_text(evening, coming.round)) if coming else "",
    )
    if is_over:
        winners = [polite(one.name) for one in rows if one.place == 1]
        return replace(view, label=_("Champion"), winner=" · ".join(winners))
    pair = frozenset(night.shown.players if night.shown else ())
    if not (
        night.shown and (match := next((one for one in night.matches if one.pair == pair and any(one.wins)), None))
    ):
        return view
    if match.state == State.PLAYED and match.winner:
        label = _("{round}: winner", round=round_text(evening, match.round))
        score = "{}–{}".format(*sorted(match.wins, reverse=True)) if evening.best_of > 1 else ""
        return replace(view, label=label, winner=polite(match.winner), finish=score)
    if night.shown.entry:
        return view
    label = _("Winner of game {number}", number=sum(match.wins))
    return replace(view, label=label, winner=polite(night.shown.ranking[0]))


def _note(evening: Evening, name: str, titles: Mapping[str, str]) -> str:
    status = evening.members[name]
    return titles.get(name, "") if status == Status.PLAYING else _(STATUSES[status])


def _winner(game: Game) -> str:
    return game.players[(game.ranking or (0,))[0]]


def _winning_play(timeline: Timeline) -> Play | None:
    """A winner may also be the one who is left, or have given the last cards away."""
    winner = (timeline.game.ranking or (0,))[0]
    last = next((line for line in reversed(timeline.lines) if line.seat == winner and line.play), None)
    went_out = (
        last and last.ruling.verdict == Verdict.VALID and not timeline.setup.variant.cards_held(last.game, winner)
    )
    return last.play if last and went_out else None


def _titles(game: Game | None) -> dict[str, str]:
    if not (isinstance(game, classic.Game) and game.ranking):
        return {}
    return {
        game.players[seat]: " · ".join([_(TITLES[title]), *[_("fell from daifugō")] * (seat == game.fallen)])
        for seat, title in classic.titles(game).items()
    }


def _exchanges(game: Game | None) -> tuple[Exchange, ...]:
    if not (isinstance(game, classic.Game) and game.ranking):
        return ()
    return tuple(
        Exchange(game.players[one.giver], game.players[one.receiver], one.count) for one in classic.exchanges(game)
    )
