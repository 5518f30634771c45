"""A hand, and the play that is being built from it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from companion_app.game.draft import Draft, Slot
from daifugo import Card
from daifugo.cards import RANKS, Cards
from daifugo.classic.legal import by_strength
from daifugo.variant import Part, Variant


def in_order(cards: Iterable[Card], variant: Variant) -> Cards:
    """As a player of that game sorts a hand."""
    if variant.spells_numbers:
        return tuple(sorted(cards, key=lambda card: ((RANKS + "X").index(card.rank), card.suit)))
    return tuple(sorted(cards, key=by_strength))


@dataclass(frozen=True)
class Tray:
    """A card that is taken leaves a gap in the hand, so that no other card moves under the finger."""

    hand: Cards = ()
    draft: Draft = Draft()  # noqa: RUF009 (it is immutable)
    sources: tuple[int | None, ...] = ()  # for each slot, its place in the hand; None for a sign

    @property
    def has_factors(self) -> bool:
        return None in self.sources

    def take(self, place: int, value: int | None = None) -> "Tray":
        if place in self.sources or not 0 <= place < len(self.hand):
            return self
        return Tray(self.hand, self.draft.append(Slot(self.hand[place], value=value)), (*self.sources, place))

    def place_of(self, card: Card) -> int | None:
        """Where the hand still has it. A card with no suit is any of its rank."""
        fitting = (at for at, held in enumerate(self.hand) if held.rank == card.rank and card.suit in ("", held.suit))
        return next((at for at in fitting if at not in self.sources), None)

    def add_sign(self, sign: str) -> "Tray":
        """A sign follows a card. The first is =, and there is no second =."""
        if not self.sources or self.draft.is_unfinished or (sign == "=") == self.has_factors:
            return self
        return Tray(self.hand, self.draft.append(Slot(sign=sign)), (*self.sources, None))

    def put_back(self, at: int) -> "Tray":
        """The factors go back with their =."""
        if not 0 <= at < len(self.sources):
            return self
        if self.draft.slots[at].sign == "=":
            return Tray(self.hand, Draft(self.draft.slots[:at]), self.sources[:at])
        return Tray(self.hand, self.draft.remove(at), self.sources[:at] + self.sources[at + 1 :])

    def declare(self, at: int, value: int) -> "Tray":
        return replace(self, draft=self.draft.declare(at, value))

    def holding(self, parts: Sequence[Part]) -> "Tray":
        """With these in place of its play, as far as the hand has them."""
        tray = Tray(self.hand)
        for part in parts:
            if part.card is None:
                tray = tray.add_sign(part.sign)
            elif (place := tray.place_of(part.card)) is not None:
                tray = tray.take(place, part.value)
        return tray
