"""A play while it is being read, typed or corrected. Every edit gives a new draft."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from daifugo import JOKER, Card, prime
from daifugo.cards import MAX_PLAY
from daifugo.variant import Part, Variant
from daifugo.variants import Play, variant_of

if TYPE_CHECKING:
    from vision import SeenCard

SIGNS = ("=", "×", "^")
# In card heights, between two readings that are taken for one card: if they agree on its name, and if not.
_NUDGED, _UNMOVED = 0.3, 0.08


@dataclass(frozen=True)
class Slot(Part):
    """One place in a draft: a card, a face that nobody has named yet, or one of SIGNS."""

    sure: bool = True
    seen: "SeenCard | None" = None  # where it lies in the picture
    was_named: bool = False  # by a player, for the camera

    @property
    def was_answered(self) -> bool:
        """Whether the players have added to what the camera saw."""
        seen = self.seen
        return seen is not None and self.sure and (self.value is not None or not seen.sure or seen.card != self.card)


@dataclass(frozen=True)
class Draft:
    """The cards and signs of one play, in order, with what is still in doubt about them."""

    slots: tuple[Slot, ...] = ()
    order_sure: bool = True  # of the signs too
    second_row: int | None = None  # where it begins, if the cards lie in two
    # Two rows change places when they are read from the other side, and only the camera knows how they lie.
    other_side: "Callable[[Draft], Draft] | None" = field(default=None, compare=False, repr=False)

    @staticmethod
    def of(parts: Iterable[Part]) -> "Draft":
        return Draft(tuple(Slot(part.card, part.sign, part.value) for part in parts))

    @staticmethod
    def from_play(play: Play | None) -> "Draft":
        return Draft.of(variant_of(play).parts(play) if play else ())

    @property
    def cards(self) -> tuple[Card, ...]:
        return tuple(slot.card for slot in self.slots if slot.card)

    @property
    def main_count(self) -> int:
        """How many cards stand before any factors."""
        first_sign = next((at for at, slot in enumerate(self.slots) if slot.sign), len(self.slots))
        return first_sign if self.order_sure or self.second_row is None else self.second_row

    @property
    def card_count(self) -> int:
        return sum(not slot.sign for slot in self.slots)

    @property
    def may_have_wrapped(self) -> bool:
        return self.second_row is not None and not any(slot.sign for slot in self.slots)

    @property
    def first_doubt(self) -> int | None:
        return next((at for at, slot in enumerate(self.slots) if not slot.sure), None)

    def first_unnamed(self, needs_suit: bool) -> int | None:
        def is_named(slot: Slot) -> bool:
            return bool(slot.sign or slot.is_joker or (slot.card and (slot.card.suit or not needs_suit)))

        return next((at for at, slot in enumerate(self.slots) if not is_named(slot)), None)

    @property
    def first_open_joker(self) -> int | None:
        return next((at for at, slot in enumerate(self.slots) if slot.is_joker and slot.value is None), None)

    @property
    def is_unfinished(self) -> bool:
        return bool(self.slots and self.slots[-1].sign)

    def place_of(self, at: int) -> int:
        """Which card that slot is, counted from 1."""
        return sum(not slot.sign for slot in self.slots[: at + 1])

    def text(self, variant: Variant) -> str:
        """In the game's notation, with such suits as are known."""
        return variant.write(self.slots)

    def spelled(self) -> str:
        """The digits so far, with ? for what is not known."""

        def digits(slot: Slot) -> str:
            if slot.card is None:
                return slot.sign or "?"
            return ("?" if slot.value is None else str(slot.value)) if slot.is_joker else _digits(slot.card)

        return "".join(map(digits, self.slots))

    def put(self, at: int, card: Card) -> "Draft":
        return self._splice(at, 1, Slot(card, seen=self.slots[at].seen, was_named=True))

    def declare(self, at: int, value: int) -> "Draft":
        return self._splice(at, 1, replace(self.slots[at], value=value))

    def insert(self, at: int, slot: Slot) -> "Draft":
        return self._splice(at, 0, slot) if self.card_count < MAX_PLAY and len(self.slots) < 2 * MAX_PLAY else self

    def append(self, slot: Slot) -> "Draft":
        return self.insert(len(self.slots), slot)

    def remove(self, at: int) -> "Draft":
        return self._splice(at, 1) if 0 <= at < len(self.slots) else self

    def swap_with_next(self, at: int) -> "Draft":
        return self._splice(at, 2, self.slots[at + 1], self.slots[at]) if 0 <= at < len(self.slots) - 1 else self

    def flip(self) -> "Draft":
        """As it reads from the other side."""
        if self.other_side and self.second_row is not None and all(slot.seen or slot.sign for slot in self.slots):
            return self.other_side(self).with_answers_of(self)
        return replace(self, slots=self.slots[::-1], second_row=None)

    def with_answers_of(self, earlier: "Draft") -> "Draft":
        """Keeps what the players said about cards that still lie where they did."""

        def answered(slot: Slot) -> Slot:
            same = (old for old in earlier.slots if old.seen and slot.seen and _same_place(old.seen, slot.seen))
            said = next((old for old in same if old.was_answered or (old.sure and not slot.sure)), None)
            return replace(said, seen=slot.seen, was_named=False) if said else slot

        return replace(self, slots=tuple(map(answered, self.slots)))

    def with_factors_below(self) -> "Draft":
        """For two rows with no sign between their cards, when the second is a factor after all."""
        return self.insert(self.second_row or 0, Slot(sign="=")).confirm_order()

    def next_sign(self, at: int) -> "Draft":
        """Tapping an operator turns × into ^, and ^ into nothing."""
        return self._splice(at, 1, Slot(sign="^")) if self.slots[at].sign == "×" else self.remove(at)

    def confirm_order(self) -> "Draft":
        return replace(self, order_sure=True)

    def vouched(self) -> "Draft":
        """A player has looked it over, so the camera's doubts about named cards are settled."""
        slots = tuple(replace(slot, sure=slot.sure or slot.card is not None) for slot in self.slots)
        return replace(self, slots=slots, order_sure=True)

    def as_correction_of(self, old: "Draft") -> "Draft":
        """If it puts just one card right, it keeps what the camera saw, so that the camera can learn from it."""
        changed = [new for was, new in zip(old.slots, self.slots, strict=False) if was.card != new.card]
        if len(old.slots) != len(self.slots) or len(changed) != 1 or any(slot.seen for slot in self.slots):
            return self
        pairs = zip(old.slots, self.slots, strict=True)
        return Draft(tuple(replace(new, seen=was.seen, was_named=was.card != new.card) for was, new in pairs))

    def _splice(self, at: int, count: int, *slots: Slot) -> "Draft":
        return replace(self, slots=self.slots[:at] + slots + self.slots[at + count :])


def _same_place(a: "SeenCard", b: "SeenCard") -> bool:
    if a.track is not None:
        return a.track == b.track
    height = math.dist(a.outline[0], a.outline[3])
    apart = min((math.dist(p, q) for p in a.indices for q in b.indices), default=math.dist(a.center, b.center))
    return apart < height * (_NUDGED if a.card == b.card != JOKER else _UNMOVED)


def _digits(card: Card) -> str:
    return prime.Play((card,)).spelled()[0]
