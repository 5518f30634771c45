"""Sets and runs in a form that is quick to plan and play out with. What each one does is learnt from the referee."""

from dataclasses import dataclass, replace
from functools import lru_cache

from daifugo.ai.classic.threats import settle
from daifugo.cards import JOKER, SUITS, Card, Cards
from daifugo.classic import Game, Lay, Play, Rules, apply, new_game
from daifugo.classic.combinations import SET, STRENGTH, Combination
from daifugo.classic.laying import is_forbidden
from daifugo.classic.legality import choose_reading

LEVELS = len(STRENGTH)  # also the level of jokers alone
RUN_SHAPE = 16  # a set's shape is its size, and a run's is this much more

# Its lowest rank's level, its shape, its suits as bits, and its traits. A plain tuple is the fastest to take apart.
Group = tuple[int, int, int, int]

CLEARS, REVOLTS, TURNS_BACK, FORBIDDEN, FORBIDDEN_REVERSED = (1 << place for place in range(5))


@dataclass(frozen=True, eq=False)
class Traits:
    """What each play does under one set of rules, by shape and level. A run that is not legal has no entry."""

    rules: Rules
    of: dict[tuple[int, int], int]


@lru_cache(maxsize=16)
def traits_under(rules: Rules) -> Traits:
    table = new_game("ABCDEFGH", rules)
    plays: dict[tuple[int, int], Cards] = {(size, LEVELS): (JOKER,) * size for size in (1, 2)}
    for level, rank in enumerate(STRENGTH):
        for size in range(1, len(SUITS) + 1):
            plays[size, level] = tuple(Card(rank, suit) for suit in SUITS[:size])
        for size in range(3, LEVELS - level + 1):
            plays[RUN_SHAPE + size, level] = tuple(Card(rank, SUITS[0]) for rank in STRENGTH[level : level + size])
    found = {key: _traits(table, Play(cards)) for key, cards in plays.items()}
    return Traits(rules, {key: one or 0 for key, one in found.items() if one is not None or key[0] < RUN_SHAPE})


def _traits(table: Game, play: Play) -> int | None:
    reading = choose_reading(table, play)
    if not isinstance(reading, Combination):
        return None
    after = settle(apply(table, Lay(play))[1])
    return (
        CLEARS * (after.field is None)
        | REVOLTS * after.revolution
        | TURNS_BACK * after.eleven_back
        | FORBIDDEN * is_forbidden(reading, table)
        | FORBIDDEN_REVERSED * is_forbidden(reading, replace(table, revolution=True))
    )


def place_of(reading: Combination) -> tuple[int, int]:
    """The shape and level of the nearest thing to it that has traits."""
    if reading.low is None:
        return reading.size, LEVELS
    if reading.kind == SET:
        return min(reading.size, len(SUITS)), reading.low
    size = min(reading.size, LEVELS)
    return RUN_SHAPE + size, min(max(reading.low, 0), LEVELS - size)
