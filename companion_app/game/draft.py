"""A play while it is being read, typed or corrected. Every edit gives a new draft."""

import math
from dataclasses import dataclass, replace

from daifugo import JOKER, Card, classic, prime
from daifugo.cards import MAX_PLAY, RANKS, SUITS
from vision import Reading, SeenCard
from vision.read.layout import read_layout

SIGNS = ("=", "×", "^")


@dataclass(frozen=True)
class Slot:
    """A card, a face that nobody has named yet, or one of SIGNS."""

    card: Card | None = None
    sign: str = ""
    value: int | None = None  # a joker's
    sure: bool = True
    seen: SeenCard | None = None  # where it lies in the picture
    was_named: bool = False  # by a player, for the camera

    @property
    def is_joker(self) -> bool:
        return self.card is not None and self.card.is_joker

    @property
    def was_answered(self) -> bool:
        """Whether the players have added to what the camera saw."""
        seen = self.seen
        return seen is not None and self.sure and (self.value is not None or not seen.sure or seen.card != self.card)


@dataclass(frozen=True)
class Draft:
    slots: tuple[Slot, ...] = ()
    order_sure: bool = True  # of the signs too
    second_row: int | None = None  # where it begins, if the cards lie in two

    @staticmethod
    def from_reading(reading: Reading, flipped: bool = False) -> "Draft":
        """A number, with any factors that its layout shows."""
        layout, slots = read_layout(reading, flipped), list[Slot]()
        for sign, seen in zip(layout.signs, layout.cards, strict=True):
            slots += [Slot(sign=sign)] * bool(sign) + [Slot(seen.card, sure=seen.sure, seen=seen)]
        return Draft(tuple(slots), layout.sure, layout.second_row)

    @staticmethod
    def unordered(reading: Reading) -> "Draft":
        """Classic cards, which may lie any way."""
        return Draft(tuple(Slot(seen.card, sure=seen.sure, seen=seen) for seen in reading.seen))

    @staticmethod
    def from_play(play: prime.Play | classic.Play) -> "Draft":
        if isinstance(play, classic.Play):
            values = iter([int(_digits(card)) for card in play.declared])
            return Draft(tuple(Slot(card, value=next(values, None) if card.is_joker else None) for card in play.cards))
        values, slots = iter(play.jokers), list[Slot]()
        signs = ["^" if at else "×" for term in play.factors for at in range(len(term))]
        for sign, number in zip(["", "=", *signs[1:]], play.numbers, strict=False):
            slots += [Slot(sign=sign)] * bool(sign)
            slots += [Slot(card, value=next(values, None) if card.is_joker else None) for card in number]
        return Draft(tuple(slots))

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

    def play(self) -> prime.Play:
        """Raises `NotationError` if there are no cards, or too many."""
        return prime.parse_play(self.text(is_prime=True))

    def text(self, is_prime: bool) -> str:
        """In the game's notation, with such suits as are known."""
        if not is_prime:
            named = (slot for slot in self.slots if slot.card)
            return " ".join(f"X={RANKS[slot.value - 1]}" if slot.value else str(slot.card) for slot in named)
        # Suits never matter here, and a misread one must not make two cards into one used twice.
        suited = len(set(self.cards)) == len(self.cards) - (self.cards.count(JOKER) > 1)
        words = (str(s.card if suited else s.card.rank) if s.card else s.sign for s in self.slots)
        declared = self.slots[: self.first_open_joker]
        return " ".join(filter(None, words)) + "".join(f"|X={slot.value}" for slot in declared if slot.is_joker)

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

    def typed(self, key: str) -> "Draft":
        """After one key of a keyboard. A 1 is an ace, unless a 0 follows it. A suit comes after its rank."""
        if key == "0" and self.slots and self.slots[-1].card == Card("A"):
            return self.put(len(self.slots) - 1, Card("T"))
        last = self.slots[-1].card if self.slots else None
        if key in tuple(SUITS) and last and not last.is_joker:
            return self.put(len(self.slots) - 1, Card(last.rank, key))
        if key in ("=", "*", "^"):
            return self.append(Slot(sign=key.replace("*", "×")))
        return self.append(Slot(Card(key.replace("1", "A")))) if key in (*RANKS, "1", "X") else self

    def remove(self, at: int) -> "Draft":
        return self._splice(at, 1) if 0 <= at < len(self.slots) else self

    def swap_with_next(self, at: int) -> "Draft":
        return self._splice(at, 2, self.slots[at + 1], self.slots[at]) if 0 <= at < len(self.slots) - 1 else self

    def flip(self) -> "Draft":
        """As it reads from the other side. A play in two rows is laid out afresh, since they change places."""
        seen = [slot.seen for slot in self.slots if not slot.sign]
        if self.second_row is None or not all(seen):
            return replace(self, slots=self.slots[::-1], second_row=None)
        in_picture = sorted(filter(None, seen), key=lambda one: (one.row, one.center))
        is_flipped = in_picture[0].row != (seen[0] and seen[0].row)
        return Draft.from_reading(Reading(tuple(in_picture), False), not is_flipped).with_answers_of(self)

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

    def moved_to(self, before: Reading, now: Reading) -> "Draft":
        """Keeps the players' corrections when the same cards are seen again, a little moved."""
        successor = dict(zip(before.seen, now.seen, strict=True))

        def moved(slot: Slot) -> Slot:
            seen = successor.get(slot.seen) if slot.seen else None
            return replace(slot, seen=seen, sure=slot.sure or (seen is not None and seen.sure), was_named=False)

        return replace(self, slots=tuple(map(moved, self.slots)), order_sure=self.order_sure or now.one_row)

    def _splice(self, at: int, count: int, *slots: Slot) -> "Draft":
        return replace(self, slots=self.slots[:at] + slots + self.slots[at + count :])


def _same_place(a: SeenCard, b: SeenCard) -> bool:
    if a.track is not None:
        return a.track == b.track
    height = math.dist(a.outline[0], a.outline[3])
    apart = min((math.dist(p, q) for p in a.indices for q in b.indices), default=math.dist(a.center, b.center))
    return apart < height * (0.3 if a.card == b.card != JOKER else 0.08)


def _digits(card: Card) -> str:
    return prime.Play((card,)).spelled()[0]
