"""The sheet that corrects one card: replace, declare, move, add beside, or remove."""

from collections.abc import Callable
from functools import partial

from kivy.properties import StringProperty

from companion_app.game.draft import SIGNS, Draft, Slot
from companion_app.present.language import _
from companion_app.present.words.table import SUIT_SIGNS, card_text, rank_text
from companion_app.ui.widgets.basic import Choice, Sheet
from daifugo import JOKER, Card
from daifugo.cards import RANKS, SUITS
from daifugo.variant import Variant
from daifugo.variants import PRIME


def card_choices(pick: Callable[[Card], object], suit: str = "") -> list[Choice]:
    """Suits never matter in the prime game, so there a rank is all that is asked for."""
    naturals: list[Choice] = [(card_text(Card(rank, suit)), partial(pick, Card(rank, suit))) for rank in RANKS]
    return [*naturals, (_("Joker"), partial(pick, JOKER))]


def suit_choices(pick: Callable[[str], object]) -> list[Choice]:
    return [(SUIT_SIGNS[suit], partial(pick, suit)) for suit in SUITS]


def value_choices(pick: Callable[[int], object], variant: Variant = PRIME) -> list[Choice]:
    return [(str(value), partial(pick, value)) for value in variant.joker_values]


class CardEditor(Sheet):
    """The sheet for one slot of a draft. `done` gets the changed draft."""

    heading = StringProperty()

    def __init__(self, draft: Draft, at: int, done: Callable[[Draft], None], variant: Variant = PRIME) -> None:
        super().__init__()
        self._draft, self._at, self._done, self._variant = draft, at, done, variant
        slot = draft.slots[at]
        self._suit = "" if variant.spells_numbers else (slot.card and slot.card.suit) or SUITS[0]
        self._offer_values() if slot.is_joker and slot.sure else self._offer_cards()

    def _finish(self, draft: Draft) -> None:
        self.dismiss(animation=False)
        self._done(draft)

    def _offer_cards(self) -> None:
        slot = self._draft.slots[self._at]
        self.heading = _("Change {card} to", card=card_text(slot.card) if slot.card else slot.sign or "?")
        self._offer_deck(lambda card: self._finish(self._draft.put(self._at, card)), self._suit)
        self._offer_actions()

    def _offer_deck(self, pick: Callable[[Card], None], suit: str) -> None:
        card = self._draft.slots[self._at].card
        suits = [] if self._variant.spells_numbers else suit_choices(partial(self._offer_deck, pick))
        chosen = "" if card is None else rank_text(card) if self._variant.spells_numbers else card_text(card)
        self.ids.choices.offer([*card_choices(pick, suit), *suits], chosen)

    def _offer_values(self) -> None:
        self.heading = _("What does the joker stand for?")
        choices = value_choices(lambda value: self._finish(self._draft.declare(self._at, value)), self._variant)
        self.ids.choices.offer(choices, str(self._draft.slots[self._at].value))
        self._offer_actions((_("Not a joker"), self._offer_cards))

    def _offer_additions(self, at: int) -> None:
        def add(slot: Slot) -> None:
            self._finish(self._draft.insert(at, slot))

        self.heading = _("Add which?")
        self._offer_deck(lambda card: add(Slot(card)), self._suit)
        signs: list[Choice] = [(sign, partial(add, Slot(sign=sign))) for sign in SIGNS if self._variant.spells_numbers]
        self.ids.actions.offer([*signs, (_("Cancel"), self.dismiss)])

    def _offer_actions(self, *more: Choice) -> None:
        draft, at = self._draft, self._at
        self.ids.actions.offer(
            [
                (_("Move left"), lambda: self._finish(draft.swap_with_next(at - 1))),
                (_("Move right"), lambda: self._finish(draft.swap_with_next(at))),
                (_("Add before"), partial(self._offer_additions, at)),
                (_("Add after"), partial(self._offer_additions, at + 1)),
                (_("Remove"), lambda: self._finish(draft.remove(at))),
                *more,
                (_("Cancel"), self.dismiss),
            ]
        )
