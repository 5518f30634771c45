"""Places, the fall, clearing and whose turn comes next (D3, D9–D11, D21, D23, D24)."""

from collections.abc import Iterable, Set
from dataclasses import replace

from daifugo.classic.game import Game, Resolution
from daifugo.rulings import Effect
from daifugo.seats import Standings

Outcome = tuple[Game, tuple[str, ...]]


def clear_field(game: Game, leader: int) -> Game:
    """If the leader is out, the next seat that is in leads."""
    return replace(
        game,
        due=tuple(game.still_in_after(leader - game.direction)),
        field=None,
        locked_out=frozenset(),
        locked_suits=frozenset(),
        eleven_back=False,
        in_force=frozenset(),
    )


def hand_on(game: Game, due: Iterable[int]) -> Outcome:
    """Gives the turn to the first of `due` that is in. With none left, the field clears."""
    waiting = tuple(seat for seat in due if game.standings.is_in(seat))
    if waiting:
        return replace(game, due=waiting), ()
    # When every seat declines to lead, the lead comes round to the first of them again.
    leader = game.owner if game.field else game.due[0] + game.direction
    return clear_field(game, leader), (Effect.ALL_PASS,)


def give_places(game: Game, emptied: Iterable[int], forbidden: Set[int] = frozenset()) -> Outcome:
    standings, effects = game.standings, list[str]()
    for seat in emptied:
        effects.append(Effect.FORBIDDEN_FINISH if seat in forbidden else Effect.FINISH)
        standings = standings.drop(seat) if seat in forbidden else standings.finish(seat)
    first_place_taken = standings.top and not game.standings.top
    remaining = standings.remaining
    can_fall = game.rules.fall != "none" and game.daifugo in remaining and len(remaining) > 1
    if first_place_taken and can_fall and game.daifugo is not None:
        standings = standings.drop(game.daifugo)
        game = replace(game, fallen=game.daifugo)
        effects.append(Effect.FALL)
    if game.rules.fall == "above-forbidden":
        standings = replace(standings, bottom=tuple(sorted(standings.bottom, key=lambda seat: seat == game.fallen)))
    if len(standings.remaining) <= 1:
        return _end_game(game, standings.finish(*standings.remaining)), (*effects, Effect.GAME_OVER)
    return replace(game, standings=standings), tuple(effects)


def _end_game(game: Game, standings: Standings) -> Game:
    return replace(clear_field(game, 0), standings=standings, due=(), pending=None)


def conclude(turn: Resolution) -> Outcome:
    """The rest of D29, once every local rule has had its say."""
    if turn.final_ranking:
        return _end_game(turn.game, Standings(len(turn.game.players), turn.final_ranking)), (Effect.GAME_OVER,)
    game, effects = give_places(turn.game, turn.emptied, turn.forbidden)
    if game.ranking:
        return game, effects
    if turn.next_leader is not None:
        return clear_field(game, turn.next_leader), effects
    others = [seat for seat in game.still_in_after(turn.seat) if seat != turn.seat and seat not in game.locked_out]
    game, clearing = hand_on(game, others[turn.skips :] + [turn.seat] * game.rules.owner_gets_turn)
    return game, effects + clearing
