"""From one game to the next: titles, the exchange and the lead (D25–D27)."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum, auto

from daifugo.classic.game import Game
from daifugo.classic.setup import new_game
from daifugo.errors import InputError


class Title(StrEnum):
    DAIFUGO = auto()
    FUGO = auto()
    HEIMIN = auto()
    HINMIN = auto()
    DAIHINMIN = auto()


@dataclass(frozen=True, slots=True)
class Exchange:
    """`giver` hands over its `count` strongest cards, and gets back as many of `receiver`'s choice."""

    giver: int
    receiver: int
    count: int


def _ranking(game: Game) -> tuple[int, ...]:
    if game.ranking is None:
        raise InputError("the game has not ended")
    return game.ranking


def titles(game: Game) -> dict[int, Title]:
    """Each seat's title after a finished game, best first."""
    ranking = _ranking(game)
    given = dict.fromkeys(ranking, Title.HEIMIN)
    if len(ranking) > 3:
        given |= {ranking[1]: Title.FUGO, ranking[-2]: Title.HINMIN}
    return given | {ranking[0]: Title.DAIFUGO, ranking[-1]: Title.DAIHINMIN}


def exchanges(game: Game) -> tuple[Exchange, ...]:
    """What changes hands after the deal that follows a finished game."""
    return exchanges_after(_ranking(game))


def exchanges_after(ranking: Sequence[int]) -> tuple[Exchange, ...]:
    lesser = (Exchange(ranking[-2], ranking[1], 1),) if len(ranking) > 3 else ()
    return (Exchange(ranking[-1], ranking[0], 2), *lesser)


def next_game(game: Game, *, hands: Sequence[int | None] | None = None, leader: int | None = None) -> Game:
    """The game after a finished one. Give `leader` where the holder of the 3♦ leads."""
    ranking = _ranking(game)
    if leader is None and game.rules.later_lead == "three-of-diamonds":
        raise InputError("the holder of the 3 of diamonds leads: say who that is")
    first = ranking[-1] if leader is None else leader
    return new_game(game.players, game.rules, hands=hands, leader=first, previous=ranking)
