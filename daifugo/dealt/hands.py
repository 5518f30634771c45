"""The hands of a dealt game, and what each seat has learnt of the others."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass

from daifugo.cards import Card, Cards, without
from daifugo.seats import with_item

Viewers = Collection[int] | None  # None is everyone, spectators included


@dataclass(frozen=True, slots=True)
class Hands:
    """Make one with `dealt`. Every change of a hand says who saw the cards."""

    held: tuple[Cards, ...]
    learnt: tuple[tuple[Cards, ...], ...]  # by holder, and then by viewer, with the spectators last

    @staticmethod
    def dealt(hands: Sequence[Sequence[Card]]) -> "Hands":
        return Hands(tuple(map(tuple, hands)), (((),) * (len(hands) + 1),) * len(hands))

    def known_to(self, viewer: int | None) -> tuple[Cards, ...]:
        """For each seat, cards that the viewer can be sure it holds."""
        column = -1 if viewer is None else viewer
        return tuple(held if seat == viewer else self.learnt[seat][column] for seat, held in enumerate(self.held))

    def find(self, seat: int, wanted: Sequence[Card]) -> Cards | None:
        """The real cards, where one named with no suit is any of its rank. None if the seat lacks one."""
        named = [card for card in wanted if card.suit]
        spare = list(without(self.held[seat], named))
        if len(spare) + len(named) != len(self.held[seat]):
            return None
        found = []
        for card in wanted:
            if not card.suit:
                ranks = [one.rank for one in spare]
                if card.rank not in ranks:
                    return None
                card = spare.pop(ranks.index(card.rank))
            found.append(card)
        return tuple(found)

    def gain(self, seat: int, cards: Cards, viewers: Viewers) -> "Hands":
        return self._change(seat, self.held[seat] + cards, viewers, lambda known: known + cards, lambda known: known)

    def lose(self, seat: int, cards: Cards, viewers: Viewers) -> "Hands":
        """Whoever did not see which cards went can no longer be sure of any."""
        rest = without(self.held[seat], cards)
        return self._change(seat, rest, viewers, lambda known: without(known, cards), lambda k: () if cards else k)

    def show(self, seat: int, cards: Cards) -> "Hands":
        """Cards that were laid and picked up again."""
        return self.lose(seat, cards, None).gain(seat, cards, None)

    def _change(
        self, seat: int, held: Cards, viewers: Viewers, saw: Callable[[Cards], Cards], missed: Callable[[Cards], Cards]
    ) -> "Hands":
        learnt = tuple(
            saw(known) if viewers is None or viewer in viewers else missed(known)
            for viewer, known in enumerate(self.learnt[seat])
        )
        return Hands(with_item(self.held, seat, held), with_item(self.learnt, seat, learnt))
