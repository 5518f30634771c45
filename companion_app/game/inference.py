"""Turns one move at the table into the engine's events, with the silent passes that must have come first."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from companion_app.game.moves import Kind, Move
from daifugo import Pass, Recount, Resign, Ruling, Topic, Verdict, classic, prime
from daifugo.records.record import Event, Game
from daifugo.records.replaying import actor, apply_event
from daifugo.seats import check_seat
from daifugo.variants import Play, variant_of


@dataclass(frozen=True)
class Line:
    """One line of the game's log: an event of the engine, with its ruling. A move gives one or several."""

    move: Move
    event: Event
    seat: int | None
    ruling: Ruling
    game: Game  # after it
    inferred: bool = False

    @property
    def is_silent_pass(self) -> bool:
        return self.inferred and self.ruling.verdict == Verdict.PASS

    @property
    def play(self) -> Play | None:
        return self.event.play if isinstance(self.event, prime.Lay | classic.Lay) else None


def cards_held(game: Game, seat: int) -> int | None:
    return variant_of(game).cards_held(game, seat)


def field_size(game: Game) -> int:
    return variant_of(game).field_size(game)


def lines_of(game: Game, move: Move) -> list[Line]:
    """A move that is refused gives one line, and leaves the game as it was."""
    check_seat(move.seat, game.players)
    run, variant = _Run(game, move), variant_of(game)
    match move.kind:
        case Kind.PLAY:
            _play(run, move)
        case Kind.SWEEP:
            run.pass_until(None, cleared=True)
        case Kind.PASS:
            run.pass_until(move.seat)
            run.add(Pass(move.seat))
        case Kind.DRAW:
            run.pass_until(move.seat)
            run.add(prime.Draw(move.drawn or "?", move.seat))
        case Kind.TIME_OUT:
            run.pass_until(move.seat)
            run.add(variant.time_out(move.seat))
        case Kind.WAIT:
            run.add(prime.Elapse(move.time or 0))
        case Kind.COUNT:
            run.add(Recount(move.seat or 0, move.numbers[0]))
        case Kind.RESIGN:
            run.add(Resign(move.seat))
        case Kind.ANSWER:
            run.add(variant.answer(move.text, move.numbers))
    refused = [line for line in run.lines if not line.ruling.accepted]
    return [replace(refused[0], game=game)] if refused else run.lines


def deciding_line(lines: Sequence[Line]) -> Line:
    """Of one move's lines, the one that is the move itself."""
    return next((line for line in lines if not line.inferred), lines[-1])


def game_before_play(game: Game, seat: int | None, lead: bool = False) -> Game:
    """The game once the silent passes have brought the turn to `seat`."""
    run = _Run(game, Move(Kind.PLAY))
    run.pass_until(seat, cleared=lead)
    return run.game


class _Run:
    """The lines of one move, while they are being worked out."""

    def __init__(self, game: Game, move: Move) -> None:
        self.game, self.lines, self._move = game, list[Line](), move

    def add(self, event: Event, inferred: bool = False) -> Ruling:
        ruling, after = apply_event(self.game, event)
        self.lines.append(Line(self._move, event, actor(self.game, event), ruling, after, inferred))
        self.game = after
        return ruling

    def pass_until(self, seat: int | None, cleared: bool = False) -> None:
        """Infers nothing if passing cannot bring that about: the engine will then say why."""
        game, lines = self.game, list(self.lines)
        for _ in range(2 * len(game.players) + 1):
            if seat in (None, self.game.turn) and not (cleared and self.game.field):
                return
            if not self.add(Pass(), inferred=True).accepted:
                break
        self.game, self.lines = game, lines


def _play(run: _Run, move: Move) -> None:
    asked = run.game.question
    if not (asked and asked.topic == Topic.STOP):
        run.pass_until(move.seat, cleared=move.lead)
    elif move.seat is None:
        move = replace(move, seat=_first_stopper(run.game, move))
    seat = run.game.turn if move.seat is None else move.seat
    held = None if seat is None or not run.game.standings.is_in(seat) else cards_held(run.game, seat)
    variant = variant_of(run.game)
    # A count is an estimate: the cards that were laid, and the players' word, overrule it.
    if seat is not None and held is not None and not asked and not variant.has_draws:
        laid = len(variant.parse(move.text).cards)
        if (needed := laid if move.last else max(held, laid + (move.last is False))) != held:
            run.add(Recount(seat, needed), inferred=True)
    ruling = run.add(variant.lay(move.text, move.seat, move.drawn, bool(move.last)))
    goes_on = variant.has_draws and move.last is False and ruling.verdict == Verdict.VALID
    if seat is not None and goes_on and cards_held(run.game, seat) == 0:
        run.add(Recount(seat, 1), inferred=True)


def _first_stopper(game: Game, move: Move) -> int | None:
    lays = ((seat, variant_of(game).lay(move.text, seat, None, False)) for seat in game.standings.remaining)
    return next((seat for seat, lay in lays if apply_event(game, lay)[0].accepted), None)
