"""A play while it is entered on the keypad, by taps or from a keyboard."""

from dataclasses import dataclass, replace

from companion_app.game.draft import Draft, Slot
from companion_app.game.notation import with_key
from companion_app.present.words.table import rank_text
from daifugo import Card
from daifugo.cards import RANKS
from daifugo.variant import Variant


@dataclass(frozen=True)
class Entry:
    """The cards so far. A suit or a joker's value that comes next is for the last of them."""

    variant: Variant
    draft: Draft = Draft()  # noqa: RUF009  (frozen)
    is_naming: bool = False  # the last card is a joker, and its value is being asked for
    has_typed_one: bool = False  # as that value, which a second digit may make 10 to 13

    @property
    def last(self) -> Card | None:
        return self.draft.slots[-1].card if self.draft.slots else None

    def holding(self, draft: Draft) -> "Entry":
        return Entry(self.variant, draft)

    def adding(self, slot: Slot) -> "Entry":
        """A number needs its joker's value, so that is asked for at once."""
        draft = self.draft.append(slot)
        is_open = draft != self.draft and slot.is_joker and slot.value is None
        return Entry(self.variant, draft, is_open and self.variant.spells_numbers)

    def deleting(self) -> "Entry":
        return self.holding(self.draft.remove(len(self.draft.slots) - 1))

    def valued(self, value: int) -> "Entry":
        return self.holding(self.draft.declare(len(self.draft.slots) - 1, value))

    def can_take(self, suit: str) -> bool:
        """Whether the last card can have that suit. The deck has each card once."""
        last = self.last
        return last is not None and not last.is_joker and Card(last.rank, suit) not in self.draft.cards[:-1]

    def suited(self, suit: str) -> "Entry":
        assert self.last
        return self.holding(self.draft.put(len(self.draft.slots) - 1, Card(self.last.rank, suit)))

    def typed(self, key: str) -> "Entry":
        """`x5`, `x12` and `xq` give a joker its value in the prime game, and `x=q` does in either."""
        if self.has_typed_one and key in ("0", "1", "2", "3"):
            return self.valued(10 + int(key))
        if key == "=" and self.last and self.last.is_joker and self.draft.slots[-1].value is None:
            return replace(self, is_naming=True)
        if self.is_naming:
            value = int(key) if key in tuple("0123456789") else RANKS.find(key) + 1 or None
            if value is not None and value in self.variant.joker_values:
                return replace(self.valued(value), has_typed_one=key == "1")
        return self.adding(Slot(Card(key))) if key == "X" else self.holding(with_key(self.draft, key, self.variant))


def value_text(value: int, variant: Variant) -> str:
    """What a joker stands for: a number, or in the classic game a rank."""
    return str(value) if variant.spells_numbers else rank_text(Card(RANKS[value - 1]))
