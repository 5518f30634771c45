"""`python -m benchmarks.players prime|classic`: how strong the computer players are, and how long they think."""

import statistics
import time
from collections.abc import Sequence
from random import Random
from typing import Any, Literal

import typer

from daifugo import classic, prime
from daifugo.ai.arena import Player, at_level, mirrored, score
from daifugo.ai.classic.players import weakest
from daifugo.ai.prime import players as prime_players
from daifugo.ai.prime.knowledge import book_of, primes_up_to
from daifugo.dealt import Action, View
from daifugo.variants import Rules

_FIRST_SEED = 1_000_000  # the players were tuned on lower ones


def _match(name: str, players: Sequence[Player], rules: Rules, games: int) -> None:
    """Scores and times the first player."""
    times = []

    def timed(view: View[Any], rng: Random) -> Action:
        start = time.process_time()
        action = players[0](view, rng)
        times.append(1000 * (time.process_time() - start))
        return action

    seeds = range(_FIRST_SEED, _FIRST_SEED + games // len(players))
    result = score(0, [list(mirrored([timed, *players[1:]], rules, seed)) for seed in seeds])
    share = f"{result.share:.1%} ({result.low:.0%} to {result.high:.0%})"
    print(f"| {name} | {result.games} | {share} | {statistics.mean(times):.0f} ms | {max(times):.0f} ms |", flush=True)


def _knowing_four_cards(level: int) -> Player:
    return lambda view, rng: prime_players.choose(view, level, rng, primes_up_to(4))


def measure(game: Literal["prime", "classic"], games: int = 1000) -> None:
    print("| Match | Games | First | Mean move | Slowest move |")
    rules: Rules = prime.PRESETS["online"] if game == "prime" else classic.PRESETS["house"]
    if game == "prime":
        start = time.process_time()
        book_of(4)
        print(f"Loading SymPy and level 4's book: {time.process_time() - start:.1f} s")
        primes_up_to(4)
        _match("Level 4's skill against the simple player", list(map(_knowing_four_cards, (4, 2))), rules, games)
    else:
        _match("Level 4 against four who lay their weakest", [at_level(4), *[weakest] * 4], rules, games)
    for level in (2, 3, 4):
        _match(f"Level {level} against {level - 1}", [at_level(level), at_level(level - 1)], rules, games)
    if game == "prime":
        _match(
            "Level 4 against five of level 2", [at_level(4), *[at_level(2)] * 5], prime.Rules(hand_size=7), games // 16
        )


if __name__ == "__main__":
    typer.run(measure)
