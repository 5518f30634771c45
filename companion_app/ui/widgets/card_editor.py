"""The sheet that corrects one card: replace, declare, move, add beside, or remove."""

from collections.abc import Callable
from functools import partial

from companion_app.game.draft import SIGNS, Draft, Slot
from companion_app.present.keypad import Entry, value_text
from companion_app.present.language import _
from companion_app.present.words.table import SUIT_SIGNS, card_text, rank_text
from companion_app.ui.widgets.basic import ENTER, Choice
from companion_app.ui.widgets.keypad import KeySheet, Offer
from daifugo import JOKER, Card
from daifugo.cards import RANKS, SUITS
from daifugo.text import plain_cards
from daifugo.variant import Variant
from daifugo.variants import PRIME


def value_choices(pick: Callable[[int], object], variant: Variant = PRIME) -> list[Choice]:
    return [(value_text(value, variant), partial(pick, value)) for value in variant.joker_values]


def card_offers(pick: Callable[[Card], object], chosen: Card | None = None) -> list[Offer]:
    """Each rank, and the joker. Suits never matter in the prime game, and in the classic game they come second."""
    cards = [*map(Card, RANKS), JOKER]
    rank = chosen.rank if chosen else ""
    return [Offer(rank_text(card), partial(pick, card), chosen=card.rank == rank, is_card=True) for card in cards]


class CardEditor(KeySheet):
    """The sheet for one slot of a draft. `done` gets the draft at each change."""

    def __init__(self, draft: Draft, at: int, done: Callable[[Draft], None], variant: Variant = PRIME) -> None:
        super().__init__()
        self._draft, self._at, self._done, self._variant = draft, at, done, variant
        self._naming: Entry | None = None  # the joker alone, while its value is asked for
        self._offer_values() if draft.slots[at].is_joker and draft.slots[at].sure else self._offer_cards()

    def typed(self, text: str) -> None:
        for key in plain_cards(text):
            if self._naming and (named := self._naming.typed(key)).draft.slots[0].value is not None:
                self._draft = self._draft.declare(self._at, named.draft.slots[0].value)
                if not named.has_typed_one:
                    self._finish(self._draft)
                    return
                self._offer_values()  # a second digit may follow, or Enter
                self._naming = named

    def pressed(self, key: int) -> None:
        if key == ENTER and self._naming and self._naming.has_typed_one:
            self._finish(self._draft)

    def _finish(self, draft: Draft) -> None:
        self.go_back()
        self._done(draft)

    def _put(self, card: Card) -> None:
        """A classic card has both a rank and a suit to change, so the sheet stays open for the other."""
        old = self._draft.slots[self._at].card
        draft = self._draft.put(self._at, card)
        if self._variant.spells_numbers or card.is_joker or (old and not old.suit and card.suit):
            self._finish(draft)
        else:
            self._draft = draft
            self._done(draft)
            self._offer_cards()

    def _offer_cards(self) -> None:
        slot = self._draft.slots[self._at]
        card, is_classic = slot.card, not self._variant.spells_numbers
        suit = card.suit if card and is_classic else ""
        keys = card_offers(lambda new: self._put(new if new.is_joker else Card(new.rank, suit)), card)
        for one in SUITS if is_classic else ():
            new = Card(card.rank, one) if card and not card.is_joker else None
            is_free = new is not None and (new == card or new not in self._draft.cards)
            action = partial(self._put, new) if new and is_free else None
            keys.append(Offer(SUIT_SIGNS[one], action, chosen=one == suit, is_card=True))
        old = card_text(card) if card else slot.sign
        self._offer(_("Change {card} to", card=old) if old else _("Which card is it?"), keys)

    def _offer_values(self) -> None:
        def declare(value: int) -> None:
            self._finish(self._draft.declare(self._at, value))

        value = self._draft.slots[self._at].value
        chosen = None if value is None else value_text(value, self._variant)
        keys = [Offer(text, action, chosen=text == chosen) for text, action in value_choices(declare, self._variant)]
        self._offer(_("What does the joker stand for?"), keys, Offer(_("Not a joker"), self._offer_cards))
        self._naming = Entry(self._variant, Draft().append(Slot(JOKER)), is_naming=True)

    def _offer_additions(self, at: int) -> None:
        def add(slot: Slot) -> None:
            self._draft, self._at = self._draft.insert(at, slot), at
            if self._variant.spells_numbers or slot.is_joker or at == len(self._draft.slots):
                self._finish(self._draft)
            else:
                self._offer_cards()  # for its suit

        signs = [Offer(sign, partial(add, Slot(sign=sign))) for sign in SIGNS if self._variant.spells_numbers]
        self._fill(_("Add which?"), [*card_offers(lambda card: add(Slot(card))), *signs], [self.cancel])

    def _offer(self, heading: str, keys: list[Offer], *more: Offer) -> None:
        draft, at = self._draft, self._at
        actions = [
            Offer(_("Move left"), lambda: self._finish(draft.swap_with_next(at - 1))),
            Offer(_("Move right"), lambda: self._finish(draft.swap_with_next(at))),
            Offer(_("Add before"), partial(self._offer_additions, at)),
            Offer(_("Add after"), partial(self._offer_additions, at + 1)),
            Offer(_("Remove"), lambda: self._finish(draft.remove(at))),
            *more,
            self.cancel if self._variant.spells_numbers else Offer(_("Done"), self.go_back, gold=True),
        ]
        self._fill(heading, keys, actions)

    def _fill(self, heading: str, keys: list[Offer], actions: list[Offer]) -> None:
        self.heading, self._naming = heading, None
        self.ids.short.offer(keys)
        self.ids.long.offer(actions)
