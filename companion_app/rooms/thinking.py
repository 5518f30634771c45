"""The slow work: a computer's move, hints and reviews. Each may run in another process."""

from dataclasses import dataclass
from random import Random
from typing import Any

from companion_app.storage.online_schemas import StoredGame
from daifugo import Pass, prime
from daifugo.classic.legal import legal_plays
from daifugo.dealt import Action, Give, View
from daifugo.variants import Play


@dataclass(frozen=True)
class Hint:
    """Plays to lay one after another. The first has the hand's own suits."""

    kind: str  # "forced_win", "finish" or "play"
    line: tuple[Play, ...]


def _plays(view: View[Any]) -> list[Any]:
    if isinstance(view.state, prime.Game):
        plays = [prime.Play((a,)) for a in view.hand] + [
            prime.Play((a, b)) for a in view.hand for b in view.hand if a != b
        ]
        return [
            p for p in plays if prime.judge(p, view.state.field, revolution=view.state.revolution).verdict == "valid"
        ]
    return [one.play for one in legal_plays(view.state, view.hand)]


def computer_move(view: View[Any], level: int, seed: int) -> Action:
    if view.ask:
        return Give(view.hand[: view.ask.least]) if view.ask.topic != "stop" else Pass()
    action: Action = Random(seed).choice(_plays(view) or [Pass()])
    return action


def hints(view: View[Any]) -> list[Hint]:
    return [Hint("play", (play,)) for play in _plays(view)[:3]]


def review_game(stored: StoredGame) -> Any:
    from types import SimpleNamespace

    return SimpleNamespace(notes=(), complete=False)
