"""Drafts from text: a whole typed play, one key at a time, and the words in which a phone sends one."""

from collections.abc import Sequence

from companion_app.game.draft import SIGNS, Draft, Slot
from daifugo import DECK, JOKER, Card, InputError, prime
from daifugo.cards import RANKS, SUITS
from daifugo.text import excerpt
from daifugo.variant import Variant

_SLOTS = (
    {sign: Slot(sign=sign) for sign in SIGNS}
    | {str(card): Slot(card) for card in (*DECK, *map(Card, RANKS))}
    | {f"X={value}": Slot(JOKER, value=value) for value in prime.JOKER_VALUES}
)


def typed_draft(text: str, variant: Variant, field_size: int = 0) -> Draft:
    return Draft.of(variant.typed(text, field_size))


def with_key(draft: Draft, key: str, variant: Variant) -> Draft:
    """After one key of a keyboard. A 1 is an ace and 1 0 a ten. Only a joker can be any other 0."""
    last, at = draft.slots[-1].card if draft.slots else None, len(draft.slots) - 1
    if key == "0" and last == Card("A"):
        return draft.put(at, Card("T"))
    if key == "0" and 0 in variant.joker_values:
        return draft.append(Slot(JOKER, value=0))
    if key in tuple(SUITS) and last and not last.is_joker:
        return draft.put(at, Card(last.rank, key))
    if key in ("=", "*", "^") and variant.spells_numbers:
        return draft.append(Slot(sign=key.replace("*", "×")))
    return draft.append(Slot(Card(key.replace("1", "A")))) if key in (*RANKS, "1", "X") else draft


def slot_word(slot: Slot) -> str:
    return slot.sign or (f"X={slot.value}" if slot.value is not None else str(slot.card or "?"))


def draft_words(draft: Draft) -> list[str]:
    return [slot_word(slot) for slot in draft.slots]


def draft_from_words(words: Sequence[str]) -> Draft:
    if unknown := [word for word in words if word not in _SLOTS]:
        raise InputError("“{text}” is not a card or a sign", text=excerpt(unknown[0]))
    return Draft(tuple(_SLOTS[word] for word in words))


def check_draft(draft: Draft, variant: Variant) -> None:
    """Raises `InputError` unless it can be read as a play of that game, legal or not."""
    for slot in draft.slots:
        if (slot.sign and not variant.spells_numbers) or slot.value not in (None, *variant.joker_values):
            raise InputError("“{text}” is not a card or a sign", text=slot_word(slot))
    variant.parse(draft.text(variant))
