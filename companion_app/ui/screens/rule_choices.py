"""The Rules screen's choices among values: a number, and the cards that are taken out."""

from collections.abc import Callable
from functools import partial

from kivy.properties import BooleanProperty, StringProperty
from kivy.uix.boxlayout import BoxLayout

from companion_app.present.language import _, later
from companion_app.present.rule_options import REDUCED_DECKS, Number
from companion_app.present.words.table import rank_text
from companion_app.ui.widgets.keypad import KeySheet, Offer
from daifugo import DECK, Card
from daifugo.cards import RANKS
from daifugo.text import half_width

_DECK_NOTES = {
    REDUCED_DECKS[54]: later("The whole deck, with both jokers."),
    REDUCED_DECKS[48]: later("Take out one each of 2, 4, 6, 8, 10 and Q."),
    REDUCED_DECKS[42]: later("For beginners: take out two each of 2, 4, 6, 8, 10 and Q."),
    REDUCED_DECKS[40]: later("Easier still: take out two 5s as well."),
}


class RuleChoice(BoxLayout):
    """A title, a row of values, and a note."""

    title = StringProperty()
    note = StringProperty()
    can_type = BooleanProperty(False)


class NumberChoice(RuleChoice):
    """The usual values are keys, and any other is typed beside them."""

    def __init__(self, number: Number, choose: Callable[[int], bool]) -> None:
        """`choose` gives whether it took the value."""
        self._number, self._choose, self._shown = number, choose, ""
        super().__init__(title=_(number.title), note=number.note and _(number.note))
        self.can_type = len(number.usual) < len(number.allowed)

    def show(self, value: int) -> None:
        number = self._number
        keys = [(number.label(one), partial(self._tapped, one)) for one in number.usual]
        self.ids.pills.offer(keys, [number.label(value)])
        self._shown = "" if value in number.usual else str(value)
        if not self.ids.other.focus:
            self.ids.other.text = self._shown

    def take_typed(self) -> bool:
        """False if it makes no sense, and then it stays to be corrected."""
        text = half_width(self.ids.other.text)
        is_number = text.isascii() and text.isdigit() and len(text) < 10
        is_taken = text in ("", self._shown) or self._choose(int(text) if is_number else -1)  # which no rule allows
        if is_taken:
            self.ids.other.text = self._shown
        return is_taken

    def _tapped(self, value: int) -> None:
        self.ids.other.text, self.ids.other.focus = "", False
        self._choose(value)


class DeckChoice(RuleChoice):
    """The usual decks are keys, and any other is made card by card."""

    def __init__(self, choose: Callable[[str], object]) -> None:
        super().__init__(title=_("Cards in the deck"))
        self._choose = choose

    def show(self, removed: str) -> None:
        keys = [(str(size), partial(self._choose, ranks)) for size, ranks in REDUCED_DECKS.items()]
        other = _("Other"), partial(RemovedSheet, removed, self._choose)
        if removed in _DECK_NOTES:
            chosen, self.note = str(len(DECK) - len(removed)), _(_DECK_NOTES[removed])
        else:
            chosen, self.note = other[0], _("A deck of {count}", count=len(DECK) - len(removed))
        self.ids.pills.offer([*keys, other], [chosen])


class RemovedSheet(KeySheet):
    """A key for each rank. A tap takes one more out, and after the last puts them all back."""

    def __init__(self, removed: str, choose: Callable[[str], object]) -> None:
        super().__init__()
        self._counts, self._choose = {rank: removed.count(rank) for rank in RANKS + "X"}, choose
        self._offer()

    def _offer(self) -> None:
        keys = [
            Offer(rank_text(Card(rank)) + f"\n−{count}" * bool(count), partial(self._take_out, rank), is_card=True)
            for rank, count in self._counts.items()
        ]
        heading = _("A deck of {count}. Tap a card to take one out.", count=len(DECK) - sum(self._counts.values()))
        self.show(heading, keys, [Offer(_("Done"), self.go_back, gold=True)])

    def _take_out(self, rank: str) -> None:
        self._counts[rank] = (self._counts[rank] + 1) % (sum(card.rank == rank for card in DECK) + 1)
        self._choose("".join(one * count for one, count in self._counts.items()))
        self._offer()
