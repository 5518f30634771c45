"""Games between computer players, as records for tables that no published record covers."""

from collections.abc import Sequence
from random import Random

from daifugo import Record, ai, classic, prime
from daifugo.ai.arena import at_level, play_out
from daifugo.dealt import deal
from daifugo.variants import Rules

NAMES = ("Aoi", "Ren", "Mei", "Sora", "Yui")


def classic_record(rng: Random, players: int) -> Record:
    return _record(classic.PRESETS["house"], rng.choices([1, 2, 3], k=players), rng)


def prime_record(rng: Random, players: int) -> Record:
    """The beginner brings honest fouls, and the expert composites and long numbers."""
    return _record(prime.Rules(hand_size=9), [ai.LEVELS[seat % 4] for seat in rng.sample(range(players), players)], rng)


def _record(rules: Rules, levels: Sequence[int], rng: Random) -> Record:
    return play_out(deal(NAMES[: len(levels)], rules, rng), list(map(at_level, levels)), rng).record
