"""What it takes, and what it costs, for cards to leave a hand (D21, D22, D30)."""

from dataclasses import replace

from daifugo.cards import Card
from daifugo.classic.combinations import Combination
from daifugo.classic.game import Game, Resolution
from daifugo.classic.plays import Play
from daifugo.rulings import Reason
from daifugo.seats import with_item

SPADE_THREE = (Card("3", "S"),)


def impossibility(game: Game, seat: int, play: Play) -> Reason | None:
    if not game.played.isdisjoint(play.naturals):
        return Reason.ALREADY_PLAYED
    if game.jokers_played + play.jokers > game.rules.jokers:
        return Reason.TOO_MANY_JOKERS
    return None if game.holds(seat, len(play.cards)) else Reason.MORE_THAN_HELD


def take_from_hand(turn: Resolution, seat: int, combination: Combination, last: bool) -> Resolution:
    play, game = combination.play, turn.game
    if last and game.hands[seat] is None:
        game = replace(game, hands=with_item(game.hands, seat, combination.size))
    game = replace(
        game.with_cards(seat, -combination.size),
        played=game.played.union(play.naturals),
        jokers_played=game.jokers_played + play.jokers,
    )
    if game.hands[seat] == 0 and is_forbidden(combination, turn.before):
        turn = replace(turn, forbidden=turn.forbidden | {seat})
    return turn.on(game)


def is_forbidden(combination: Combination, before: Game) -> bool:
    """Whether it may not be a player's last play."""
    rules = before.rules
    return (
        (rules.forbid_joker_finish and combination.play.jokers > 0)
        or (rules.forbid_top_rank_finish and ("3" if before.reversed else "2") in combination.ranks)
        or (rules.forbid_spade_three_finish and combination.play.cards == SPADE_THREE)
        or combination.has_eight(rules.forbid_eight_finish)
    )
