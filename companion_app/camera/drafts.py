"""Drafts from what the reader saw."""

from dataclasses import replace

from companion_app.game.draft import Draft, Slot
from daifugo.variant import Variant
from daifugo.variants import PRIME
from vision import Reading
from vision.read.layout import read_layout


def draft_of(reading: Reading, variant: Variant = PRIME, flipped: bool = False) -> Draft:
    """A number with any factors that its layout shows, or in the classic game cards that may lie any way."""
    if not variant.spells_numbers:
        return Draft(tuple(Slot(seen.card, sure=seen.sure, seen=seen) for seen in reading.seen))
    layout, slots = read_layout(reading, flipped), list[Slot]()
    for sign, seen in zip(layout.signs, layout.cards, strict=True):
        slots += [Slot(sign=sign)] * bool(sign) + [Slot(seen.card, sure=seen.sure, seen=seen)]
    return Draft(tuple(slots), layout.sure, layout.second_row, _from_the_other_side)


def _from_the_other_side(draft: Draft) -> Draft:
    seen = [slot.seen for slot in draft.slots if slot.seen]
    in_picture = sorted(seen, key=lambda one: (one.row, one.center))
    return draft_of(Reading(tuple(in_picture), False), flipped=in_picture[0].row == seen[0].row)


def moved_to(draft: Draft, before: Reading, now: Reading) -> Draft:
    """Keeps the players' corrections when the same cards are seen again, a little moved."""
    successor = dict(zip(before.seen, now.seen, strict=True))

    def moved(slot: Slot) -> Slot:
        seen = successor.get(slot.seen) if slot.seen else None
        return replace(slot, seen=seen, sure=slot.sure or (seen is not None and seen.sure), was_named=False)

    return replace(draft, slots=tuple(map(moved, draft.slots)), order_sure=draft.order_sure or now.one_row)
