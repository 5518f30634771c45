"""How a game moves on once a turn is over: clearing, places and the end (P21–P28)."""

from dataclasses import replace

from daifugo.prime.game import Game
from daifugo.prime.hands import Hand
from daifugo.rulings import Effect
from daifugo.seats import seats_after, with_item

Outcome = tuple[Game, tuple[str, ...]]
_STALEMATE_ROUNDS = 3


def move_cards(game: Game, seat: int, hand: Hand, to_pile: int) -> Game:
    pile = None if game.pile is None else max(0, game.pile + to_pile)
    return replace(game, hands=with_item(game.hands, seat, hand), pile=pile)


def clear_field(game: Game) -> Game:
    pile = None if game.pile is None else game.pile + game.field_cards
    return replace(game, field=None, field_cards=0, waiting=frozenset(), pile=pile)


def go_out(game: Game, seat: int) -> Game:
    emptied = with_item(game.hands, seat, Hand("", game.hands[seat].exact))
    return replace(game, standings=game.standings.finish(seat), hands=emptied)


def is_decided(game: Game) -> bool:
    first_out = game.rules.ending == "first-out" and bool(game.standings.top)
    return first_out or len(game.standings.remaining) <= 1


def end_turn(game: Game, *, again: bool = False, idle: bool = False) -> Outcome:
    """Passes the turn on, or with `again` gives the same seat a new one if it is still in."""
    game = replace(
        game,
        waiting=game.waiting - {game.current},
        idle_turns=game.idle_turns + 1 if idle else 0,
        drew=False,
        study=0,
        clock=game.rules.turn_seconds,
    )
    remaining = game.standings.remaining
    stalemate = game.rules.stalemate and game.idle_turns >= _STALEMATE_ROUNDS * len(remaining)
    if is_decided(game) or stalemate:
        return _end_game(game), (Effect.GAME_OVER,)
    if not again or game.current not in remaining:
        following = next(seat for seat in seats_after(game.current, len(game.players)) if seat in remaining)
        game = replace(game, current=following)
    # The turn has now come round to the field's owner, or to the first seat after one that is out.
    if game.field and game.waiting.isdisjoint(remaining):
        return clear_field(game), (Effect.ALL_PASS,)
    return game, ()


def _end_game(game: Game) -> Game:
    """Whoever is left ranks by fewest cards, and then by turn order from the first player."""
    order = seats_after(game.leader - 1, len(game.players))
    left = [seat for seat in order if game.standings.is_in(seat)]
    if all(game.hands[seat].count is not None for seat in left):
        left.sort(key=lambda seat: game.hands[seat].count or 0)
    return replace(game, standings=game.standings.finish(*left), debtors=(), shortfall=0)
