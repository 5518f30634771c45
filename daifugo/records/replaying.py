"""Replays a record, up to its first refused move or false claim."""

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import cast

from daifugo import classic, prime
from daifugo.records.record import Claims, Event, Game, Record, claims_of
from daifugo.rulings import Effect, Ruling, Verdict


class Fault(StrEnum):
    REFUSED = auto()
    UNMARKED_FOUL = auto()
    NOT_A_FOUL = auto()
    WRONG_PENALTY = auto()
    WRONG_MARK = auto()
    NOT_OUT = auto()


@dataclass(frozen=True, slots=True)
class Step:
    event: Event
    seat: int | None  # who acted
    ruling: Ruling
    game: Game  # after it
    move: int  # counted from 1; a draw has the number of the play or pass that follows it
    line: int | None


@dataclass(frozen=True, slots=True)
class Replay:
    steps: tuple[Step, ...]
    game: Game  # after the last step that was in order
    fault: Fault | None = None  # what is wrong with the last step


def replay(record: Record) -> Replay:
    game, steps, moves = record.start, list[Step](), 0
    for position, event in enumerate(record.events):
        claims = claims_of(record, position)
        ruling, after = apply_event(game, event)
        is_move = isinstance(event, prime.Lay | classic.Lay) or ruling.verdict == Verdict.PASS
        is_answer = ruling.accepted and game.question is not None and not is_move
        steps.append(Step(event, actor(game, event), ruling, after, moves + (not is_answer), claims.line))
        if fault := _fault(claims, steps[-1], game.reversed or after.reversed):
            return Replay(tuple(steps), game, fault)
        game, moves = after, moves + is_move
    return Replay(tuple(steps), game)


def apply_event(game: Game, event: Event) -> tuple[Ruling, Game]:
    if isinstance(game, prime.Game) and isinstance(event, prime.Event):
        return prime.apply(game, event)
    if isinstance(game, classic.Game) and isinstance(event, classic.Event):
        return classic.apply(game, event)
    raise TypeError(f"{event!r} is not an event of this game")


def actor(game: Game, event: Event) -> int | None:
    named = cast(int | None, getattr(event, "seat", None))
    asked = game.question.seat if game.question else None
    return next((seat for seat in (named, asked, game.turn) if seat is not None), None)


def _fault(claims: Claims, step: Step, revolution: bool) -> Fault | None:
    ruling = step.ruling
    if not ruling.accepted:
        return Fault.REFUSED
    if claims.foul not in (None, ruling.verdict == Verdict.FOUL):
        return Fault.NOT_A_FOUL if claims.foul else Fault.UNMARKED_FOUL
    if claims.out and not went_out(step):
        return Fault.NOT_OUT
    if claims.penalty not in (None, ruling.penalty):
        return Fault.WRONG_PENALTY
    if (claims.marks and set(claims.marks).isdisjoint(ruling.effects)) or (claims.revolution and not revolution):
        return Fault.WRONG_MARK
    return None


def went_out(step: Step) -> bool:
    """Whether the step was a play that left its player with no cards."""
    if step.seat is None or not isinstance(step.event, prime.Lay | classic.Lay):
        return False
    if isinstance(step.game, classic.Game):
        return step.game.hands[step.seat] == 0
    return Effect.FINISH in step.ruling.effects
