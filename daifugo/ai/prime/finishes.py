"""Ways to lay a whole hand (組み切り)."""

from collections.abc import Iterator

from daifugo import prime
from daifugo.ai.prime.pieces import Pieces, clears
from daifugo.budget import Budget
from daifugo.cards import Cards
from daifugo.prime.legal.packed import ENDINGS, ONE, VALUES, Packed, counts, pack, size, subsets

Line = tuple[prime.Play, ...]
# A card that cannot end a prime fits the fewest plays, so a search that starts with it fails soonest.
_HARDEST_FIRST = sorted(VALUES, key=lambda value: (value == 0, value in ENDINGS, value in (2, 5)))
_EASY = 4  # cards in a play


def finishes(
    state: prime.Game, hand: Cards, budget: Budget, most_cards: int | None = None, primes: bool = False
) -> Iterator[Line]:
    """Easiest first: by the cards of the longest play, and then by the number of plays.

    The first play answers the field. Each way to divide the hand comes once, with the strongest play for each part.
    """
    packed, most = pack(hand), min(len(hand), most_cards or len(hand))
    pieces = Pieces(packed, primes, state.rules)
    for longest in range(1, most + 1):
        # A hard proof that short plays will not do must not hide an easy finish with longer ones.
        share = 1 / min(most + 1 - longest, 3 if longest <= _EASY else most)
        yield from _Division(state, pieces, longest, budget.part(share)).lines(packed)


class _Division:
    """The search for finishes whose longest play has just so many cards."""

    def __init__(self, state: prime.Game, pieces: Pieces, longest: int, budget: Budget) -> None:
        self._field, self._revolution = state.field, state.revolution
        self._pieces, self._longest, self._budget = pieces, longest, budget
        self._divisible: dict[Packed, bool] = {0: True}
        self._dead: set[tuple[Packed, int]] = set()

    def lines(self, hand: Packed) -> Iterator[Line]:
        if self._field is None and not self._divides(hand):
            return
        seen = set()
        for plays in self._budget.limit(range(-(-size(hand) // self._longest), size(hand) - self._longest + 2)):
            for first, answer in self._answers(hand):
                for parts in self._divisions(hand - first, plays - len(answer)):
                    key = first, *sorted(parts)
                    if key not in seen and max(map(size, key)) == self._longest:
                        seen.add(key)
                        leads = [play for part in parts if (play := self._lead(part))]
                        yield (*answer, *sorted(leads, key=lambda play: (not clears(play), len(play.cards))))

    def _answers(self, hand: Packed) -> Iterator[tuple[Packed, Line]]:
        if self._field is None:
            yield 0, ()
            return
        for cards in range(len(self._field.cards), self._longest + 1):
            for part in self._budget.limit(subsets(hand, cards), 5):
                plays = self._pieces.plays(part, self._budget, self._field, self._revolution)
                yield from ((part, (play,)) for play in plays[:1])

    def _divisions(self, hand: Packed, plays: int) -> Iterator[tuple[Packed, ...]]:
        if not hand and not plays:
            yield ()
        elif plays <= size(hand) <= plays * self._longest and (hand, plays) not in self._dead:
            self._dead.add((hand, plays))
            least = size(hand) - (plays - 1) * self._longest
            for part in self._parts(hand, least):
                for others in self._divisions(hand - part, plays - 1):
                    self._dead.discard((hand, plays))
                    yield (part, *others)

    def _divides(self, hand: Packed) -> bool:
        if hand not in self._divisible:
            self._divisible[hand] = any(self._divides(hand - part) for part in self._parts(hand, 1))
        return self._divisible[hand]

    def _parts(self, hand: Packed, least: int) -> Iterator[Packed]:
        """Those that make a play and hold one chosen card, which has to go in some play."""
        held = counts(hand)
        chosen = ONE[next(value for value in _HARDEST_FIRST if held[value])]
        for cards in range(min(self._longest, size(hand)), max(least, 1) - 1, -1):
            for others in self._budget.limit(subsets(hand - chosen, cards - 1), 2):
                if self._lead(chosen + others):
                    yield chosen + others

    def _lead(self, part: Packed) -> prime.Play | None:
        return self._pieces.lead(part, self._budget, self._revolution)
