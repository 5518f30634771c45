"""The play in Quick judge while it is being read, typed or corrected. Every edit gives a new draft."""

from dataclasses import dataclass, replace

from daifugo import Card, prime
from daifugo.cards import MAX_PLAY, RANKS
from vision import Reading, SeenCard

SIGNS = ("=", "×", "^")


@dataclass(frozen=True)
class Slot:
    """A card, a face that nobody has named yet, or one of SIGNS."""

    card: Card | None = None
    sign: str = ""
    value: int | None = None  # a joker's
    sure: bool = True
    seen: SeenCard | None = None  # where it lies in the picture

    @property
    def is_joker(self) -> bool:
        return self.card is not None and self.card.is_joker


@dataclass(frozen=True)
class Draft:
    slots: tuple[Slot, ...] = ()
    order_sure: bool = True

    @staticmethod
    def from_reading(reading: Reading) -> "Draft":
        return Draft(tuple(Slot(seen.card, sure=seen.sure, seen=seen) for seen in reading.seen), reading.one_row)

    @property
    def card_count(self) -> int:
        return sum(not slot.sign for slot in self.slots)

    @property
    def first_doubt(self) -> int | None:
        return next((at for at, slot in enumerate(self.slots) if not slot.sure), None)

    @property
    def first_open_joker(self) -> int | None:
        return next((at for at, slot in enumerate(self.slots) if slot.is_joker and slot.value is None), None)

    @property
    def is_unfinished(self) -> bool:
        return bool(self.slots and self.slots[-1].sign)

    def play(self) -> prime.Play:
        """Raises `NotationError` if there are no cards, or too many."""
        text = "".join(slot.card.rank if slot.card else slot.sign for slot in self.slots)
        declared = self.slots[: self.first_open_joker]
        return prime.parse_play(text + "".join(f"|X={slot.value}" for slot in declared if slot.is_joker))

    def spelled(self) -> str:
        """The digits so far, with ? for what is not known."""

        def digits(slot: Slot) -> str:
            if slot.card is None:
                return slot.sign or "?"
            return ("?" if slot.value is None else str(slot.value)) if slot.is_joker else _digits(slot.card)

        return "".join(map(digits, self.slots))

    def put(self, at: int, card: Card) -> "Draft":
        return self._splice(at, 1, Slot(card, seen=self.slots[at].seen))

    def declare(self, at: int, value: int) -> "Draft":
        return self._splice(at, 1, replace(self.slots[at], value=value))

    def insert(self, at: int, slot: Slot) -> "Draft":
        return self._splice(at, 0, slot) if self.card_count < MAX_PLAY and len(self.slots) < 2 * MAX_PLAY else self

    def append(self, slot: Slot) -> "Draft":
        return self.insert(len(self.slots), slot)

    def typed(self, key: str) -> "Draft":
        """After one key of a keyboard. A 1 is an ace, unless a 0 follows it."""
        if key == "0" and self.slots and self.slots[-1].card == Card("A"):
            return self.put(len(self.slots) - 1, Card("T"))
        if key in ("=", "*", "^"):
            return self.append(Slot(sign=key.replace("*", "×")))
        return self.append(Slot(Card(key.replace("1", "A")))) if key in (*RANKS, "1", "X") else self

    def remove(self, at: int) -> "Draft":
        return self._splice(at, 1) if 0 <= at < len(self.slots) else self

    def swap_with_next(self, at: int) -> "Draft":
        return self._splice(at, 2, self.slots[at + 1], self.slots[at]) if 0 <= at < len(self.slots) - 1 else self

    def flip(self) -> "Draft":
        return replace(self, slots=self.slots[::-1])

    def confirm_order(self) -> "Draft":
        return replace(self, order_sure=True)

    def moved_to(self, before: Reading, now: Reading) -> "Draft":
        """Keeps the players' corrections when the same cards are seen again, a little moved."""
        successor = dict(zip(before.seen, now.seen, strict=True))

        def moved(slot: Slot) -> Slot:
            seen = successor.get(slot.seen) if slot.seen else None
            return replace(slot, seen=seen, sure=slot.sure or (seen is not None and seen.sure))

        return Draft(tuple(map(moved, self.slots)), self.order_sure or now.one_row)

    def _splice(self, at: int, count: int, *slots: Slot) -> "Draft":
        return replace(self, slots=self.slots[:at] + slots + self.slots[at + count :])


def _digits(card: Card) -> str:
    return prime.Play((card,)).spelled()[0]
