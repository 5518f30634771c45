"""A hint: a win if there is one that a person could find, and otherwise a sound move."""

from dataclasses import dataclass
from random import Random
from typing import Any, Literal

from daifugo import Card, Pass, ai, dealt, prime
from daifugo.ai.review import FINDABLE
from daifugo.cards import Cards
from daifugo.variants import Play

_LEVEL = 3  # the strongest that never fouls on purpose
_STEPS = 100_000


@dataclass(frozen=True)
class Hint:
    """What to do now. The first play of `line` is the one to lay."""

    kind: Literal["forced_win", "play", "draw", "pass", "give", "bomb"]
    line: tuple[Play, ...] = ()
    cards: Cards = ()  # to give, or the ranks to name


def find_hint(game: dealt.DealtGame[Any], rng: Random) -> Hint:
    """For the seat that is waited for, from what that seat may know. It can take a second."""
    seat = game.waiting or 0
    view = game.view(seat)
    is_prime_turn = isinstance(view.state, prime.Game) and not view.ask
    if line := ai.forced_win(view, ai.Budget(_STEPS), FINDABLE if is_prime_turn else None):
        return Hint("forced_win", line)
    action = ai.choose(view, _LEVEL, rng)
    if is_prime_turn and isinstance(action, Pass | dealt.Draw):
        # That level knows no long primes.
        action = next(ai.best_plays(view.state, view.hand, ai.Budget(_STEPS)), action)
    match action:
        case Pass():
            return Hint("pass")
        case dealt.Draw():
            return Hint("draw")
        case dealt.Give():
            return Hint("give", cards=action.cards)
        case dealt.Bomb():
            return Hint("bomb", cards=tuple(map(Card, action.ranks)))
    return Hint("play", (action,))
