"""The strongest plays that each part of a hand can make, which finishes are built from."""

from functools import partial

from daifugo.budget import Budget
from daifugo.prime.judging import GROTHENDIECK, RAMANUJAN, judge
from daifugo.prime.legal.packed import Packed, pack, size
from daifugo.prime.legal.plays import legal_plays
from daifugo.prime.plays import Play
from daifugo.prime.rules import Rules
from daifugo.rulings import Effect, Verdict

_SPECIAL_SIZES = (1, len(str(GROTHENDIECK)), len(str(RAMANUJAN)))


def clears(play: Play) -> bool:
    """Whether its player leads again at once."""
    return not {Effect.CUT, Effect.JOKER_CLEAR}.isdisjoint(judge(play).effects)


class Pieces:
    """Remembers what it has found, for one hand."""

    def __init__(self, hand: Packed, only_primes: bool, rules: Rules) -> None:
        self._hand, self._only_primes, self._rules = hand, only_primes, rules
        self._primes: dict[tuple[Packed, bool], list[Play]] = {}
        self._composites: dict[tuple[int, bool], dict[Packed, dict[int, Play]]] = {}

    def plays(self, part: Packed, budget: Budget, on: Play | None = None, revolution: bool = False) -> list[Play]:
        """Those that use all of `part`: 57, 1729 or a lone joker, the best prime, and the best composites."""
        found = self._whole(part, budget, revolution) + self._factorised(part, budget, revolution)
        return [play for play in found if on is None or judge(play, on, revolution=revolution).verdict == Verdict.VALID]

    def lead(self, part: Packed, budget: Budget, revolution: bool = False) -> Play | None:
        """One of `plays`, and a composite only if there is nothing else."""
        return next(iter(self._whole(part, budget, revolution) or self._factorised(part, budget, revolution)), None)

    def _whole(self, part: Packed, budget: Budget, revolution: bool) -> list[Play]:
        if not self._rules.allows(size(part)):
            return []
        if (part, revolution) not in self._primes:
            count = size(part)
            plays = partial(legal_plays, part, budget, revolution=revolution, count=count, composites=False)
            searches = [plays(primes=False)] * (count in _SPECIAL_SIZES and not self._only_primes) + [
                plays(specials=False)
            ]
            found = [play for search in searches if (play := next(search, None))]
            if not budget.spend(30):
                return found  # a search with more to spend may find more
            self._primes[part, revolution] = found
        return self._primes[part, revolution]

    def _factorised(self, part: Packed, budget: Budget, revolution: bool) -> list[Play]:
        """One search of the whole hand serves all its parts of that size."""
        if self._only_primes:
            return []
        key = size(part), revolution
        if key not in self._composites:
            found = self._composites.setdefault(key, {})
            plays = partial(legal_plays, self._hand, budget.part(0.5), revolution=revolution, rules=self._rules)
            for play in plays(most=size(part), primes=False, specials=False):
                found.setdefault(pack(play.all_cards), {}).setdefault(len(play.cards), play)
        return list(self._composites[key].get(part, {}).values())
