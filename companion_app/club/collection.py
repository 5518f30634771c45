"""The primes that have been met, as a collection: by their count of cards, and by player."""

from collections import Counter
from dataclasses import dataclass

from companion_app.storage.games import LaidPrime, Store

# How many primes so many cards of one deck can make, jokers included. Counting them takes over a second.
PRIMES_OF = {1: 6, 2: 38, 3: 338, 4: 3330}


@dataclass(frozen=True)
class Met:
    """One prime, laid with one count of cards."""

    first: LaidPrime
    times: Counter[str]  # how often each name has laid it, in the order in which they first did

    @property
    def value(self) -> int:
        return int(self.first.laid.number)


@dataclass(frozen=True)
class Collection:
    """A prime that has been laid in two ways, such as 13 as K and as A 3, is in two groups."""

    groups: dict[int, list[Met]]  # by count of cards, fewest first; in each, the smallest comes first
    firsts: list[LaidPrime]  # each name's first play of each of those, oldest first

    def of(self, player: str) -> "Collection":
        """With that player's own first plays."""
        times = {_key(met.first): met.times[player] for group in self.groups.values() for met in group}
        return _collected([(one, times[_key(one)]) for one in self.firsts if one.player == player])


def collection(store: Store) -> Collection:
    """As far as `index_plays` has read."""
    return _collected(store.first_primes())


def _key(one: LaidPrime) -> tuple[int, int]:
    return one.laid.count, int(one.laid.number)


def _collected(firsts: list[tuple[LaidPrime, int]]) -> Collection:
    found: dict[tuple[int, int], Met] = {}
    for one, times in firsts:
        found.setdefault(_key(one), Met(one, Counter())).times[one.player] = times
    groups: dict[int, list[Met]] = {}
    for key in sorted(found):
        groups.setdefault(key[0], []).append(found[key])
    return Collection(groups, [one for one, _times in firsts])
