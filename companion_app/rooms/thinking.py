"""The slow work: a computer's move, hints and reviews. Each may run in another process."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from random import Random
from typing import Any

from companion_app.rooms.match import Match
from companion_app.storage.online_schemas import StoredGame
from daifugo import ai, classic, prime
from daifugo.ai.review import FINDABLE
from daifugo.dealt import Action, View
from daifugo.dealt.hands import Hands
from daifugo.variants import Play

_HINTS, _HINT_STEPS, _HINT_LEVEL = 3, 50_000, 3


@dataclass(frozen=True)
class Hint:
    """Plays to lay one after another. The first has the hand's own suits."""

    kind: str  # "forced_win", "finish" or "play"
    line: tuple[Play, ...]


def computer_move(view: View[Any], level: int, seed: int) -> Action:
    return ai.choose(view, level, Random(seed))


def hints(view: View[Any]) -> list[Hint]:
    """Best first, each beginning with other cards."""
    found: dict[str, Hint] = {}
    for kind, (first, *rest) in _ideas(view):
        if isinstance(first, prime.Play):
            first = first.made_of(Hands.dealt([view.hand]).find(0, first.all_cards) or ())
        found.setdefault(" ".join(sorted(map(str, first.cards))), Hint(kind, (first, *rest)))
        if len(found) == _HINTS:
            break
    return list(found.values())


def _ideas(view: View[Any]) -> Iterator[tuple[str, tuple[Play, ...]]]:
    """A prime lead is kept short: most hands are one long prime, and to be told it would end the game."""
    state, hand = view.state, view.hand
    is_lead = isinstance(state, prime.Game) and state.field is None
    most = max(FINDABLE, len(view.table[-1]) if view.table else 0) if isinstance(state, prime.Game) else None
    if line := ai.forced_win(view, ai.Budget(_HINT_STEPS), most):
        yield "forced_win", line
    if isinstance(state, prime.Game):
        yield from (("finish", line) for line in islice(ai.finishes(state, hand, ai.Budget(_HINT_STEPS), most), 1))
    elif isinstance(choice := ai.choose(view, _HINT_LEVEL, Random(0)), classic.Play):
        yield "play", (choice,)  # the strongest play is seldom the best
    for count in range(FINDABLE - 1, 0, -1) if is_lead else [None]:
        plays = ai.best_plays(state, hand, ai.Budget(_HINT_STEPS), count)
        yield from (("play", (play,)) for play in islice(plays, 1 if is_lead else 2 * _HINTS))


def review_game(stored: StoredGame) -> ai.Review:
    return ai.review(Match.replay(stored).game)
