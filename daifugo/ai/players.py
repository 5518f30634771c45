"""The computer players of either game."""

from random import Random
from typing import Any

from daifugo import classic
from daifugo.ai.classic import players as classic_players
from daifugo.ai.prime import players as prime_players
from daifugo.dealt import Action, View
from daifugo.errors import InputError

LEVELS = (1, 2, 3, 4)


def choose(view: View[Any], level: int, rng: Random, *, knows_everything: bool = False) -> Action:
    """What a player of that level does next. After a `Draw`, it is still its turn.

    With `knows_everything` it knows every prime, which is no game for a person.
    """
    if level not in LEVELS:
        raise InputError("a level is from 1 to 4, not {level}", level=level)
    if view.seat is None or view.seat != view.waiting:
        raise InputError("it is another player's turn")
    if isinstance(view.state, classic.Game):
        return classic_players.choose(view, level, rng)
    return (prime_players.choose_knowing_everything if knows_everything else prime_players.choose)(view, level, rng)
