"""Applies one event to a game of classic Daifugō."""

from dataclasses import replace

from daifugo.classic.effects import begin_resolution
from daifugo.classic.events import Answer, Event, Lay
from daifugo.classic.game import Game, Resolution
from daifugo.classic.laying import impossibility
from daifugo.classic.legality import choose_reading
from daifugo.classic.local_rules import switches_named
from daifugo.classic.turns import conclude, give_places, hand_on
from daifugo.rulings import Effect, Question, Reason, Ruling, Topic, Verdict, query, refusal
from daifugo.seats import Pass, Recount, Resign, check_seat, with_item

Result = tuple[Ruling, Game]


def apply(game: Game, event: Event) -> Result:
    """The ruling, and the game after it. A move that is not accepted returns the same game."""
    if not isinstance(event, Answer):
        check_seat(event.seat, game.players)
    if game.ranking:
        return query(Reason.GAME_OVER, Question(Topic.CHECK_CARDS)), game
    if game.pending:
        return _answer(game, game.pending, event)
    if isinstance(event, Answer):
        return refusal(Reason.NOTHING_ASKED), game
    if isinstance(event, Recount):
        return _recount(game, event)
    seat = game.due[0]
    if isinstance(event, Resign):
        return _resign(game, seat if event.seat is None else event.seat)
    if event.seat in game.locked_out and game.standings.is_in(event.seat):
        return refusal(Reason.LOCKED_OUT), game
    if event.seat not in (None, seat):
        return refusal(Reason.OUT_OF_TURN), game
    return _pass(game, seat) if isinstance(event, Pass) else _lay(game, seat, event)


def _pass(game: Game, seat: int) -> Result:
    if game.field is None and not game.rules.leader_may_pass:
        return refusal(Reason.MUST_LEAD), game
    if game.rules.pass_locks_out:
        game = replace(game, locked_out=game.locked_out | {seat})
    game, effects = hand_on(game, game.due[1:])
    return Ruling(Verdict.PASS, effects=effects), game


def _lay(game: Game, seat: int, lay: Lay) -> Result:
    if reason := impossibility(game, seat, lay.play):
        return query(reason, Question(Topic.CHECK_CARDS, seat)), game
    reading = choose_reading(game, lay.play)
    if isinstance(reading, Ruling):
        return reading, game
    return _resolve(begin_resolution(game, seat, reading, lay.last))


def _answer(game: Game, turn: Resolution, event: Event) -> Result:
    [asker] = switches_named(turn.switches_left[:1])
    answered = asker.answer(turn, event) if isinstance(event, Answer | Lay) else None
    if answered is None:
        return query(Reason.BAD_ANSWER if isinstance(event, Answer) else Reason.ANSWER_NEEDED, turn.question), game
    return _resolve(replace(answered, question=None, switches_left=turn.switches_left[1:]))


def _resolve(turn: Resolution) -> Result:
    """Lets each local rule act, and stops at the first that has a question."""
    for switch in switches_named(turn.switches_left):
        turn = switch.resolve(turn)
        if turn.question:
            effects = _reported(turn, turn.effects, field_ends=turn.next_leader is not None)
            waiting = replace(turn.game, pending=replace(turn, effects=()))
            return Ruling(Verdict.VALID, effects=effects, ask=turn.question), waiting
        turn = replace(turn, switches_left=turn.switches_left[1:])
    game, effects = conclude(turn)
    return Ruling(Verdict.VALID, effects=_reported(turn, turn.effects + effects, game.field is None)), game


def _reported(turn: Resolution, effects: tuple[str, ...], field_ends: bool) -> tuple[str, ...]:
    """What ends with the field is not worth reporting from the play that ends the field (D29)."""
    passing = [switch.name for switch in switches_named(turn.game.rules.switches) if switch.ends_with_field]
    passing += [Effect.ELEVEN_BACK, Effect.SUIT_LOCK]
    return tuple(effect for effect in effects if not (field_ends and effect in passing))


def _recount(game: Game, event: Recount) -> Result:
    if event.count < 0 or not game.standings.is_in(event.seat):
        return refusal(Reason.BAD_ANSWER), game
    game = replace(game, hands=with_item(game.hands, event.seat, event.count))
    return _go_on(*give_places(game, [] if event.count else [event.seat]))


def _resign(game: Game, seat: int) -> Result:
    if not game.standings.is_in(seat):
        return refusal(Reason.ALREADY_OUT), game
    game, effects = give_places(replace(game, standings=game.standings.drop(seat)), [])
    return _go_on(game, (Effect.RESIGN, *effects))


def _go_on(game: Game, effects: tuple[str, ...]) -> Result:
    """With those who are still in."""
    game, clearing = (game, ()) if game.ranking else hand_on(game, game.due)
    return Ruling(Verdict.VALID, effects=effects + clearing), game
