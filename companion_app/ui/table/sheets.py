"""The sheets that open over the Table screen: a count of cards, and the queen bomber's answer."""

from collections.abc import Callable, Sequence
from functools import partial

from companion_app.present.language import _
from companion_app.present.words.table import count_text, rank_text, short_name
from companion_app.ui.widgets.keypad import KeySheet, Offer
from daifugo import DECK, Card
from daifugo.cards import RANKS, SUITS

_COUNTS_AT_ONCE = 14


class CountSheet(KeySheet):
    """Any count that a hand can have."""

    def __init__(self, name: str, answer: Callable[[int], None]) -> None:
        super().__init__()
        self._name, self._answer = name, answer
        self._offer(1)

    def _offer(self, first: int) -> None:
        counts = range(first, min(first + _COUNTS_AT_ONCE, len(DECK) + 1))
        keys = self.closing([Offer(str(count), partial(self._answer, count)) for count in counts])
        more = Offer(_("More"), partial(self._offer, counts.stop if counts.stop <= len(DECK) else 1))
        self.show(_("How many cards does {player} hold?", player=self._name), keys, [more, self.cancel])


class BombSheet(KeySheet):
    """First the ranks that are named, and then how many cards each player discards."""

    def __init__(self, players: Sequence[str], most: int, answer: Callable[[str], None]) -> None:
        super().__init__()
        self._players, self._most, self._answer = players, most, answer
        self._ranks, self._counts = "", [0] * len(players)
        self._offer_ranks()

    def _offer_ranks(self, rank: str = "") -> None:
        self._ranks += rank
        if len(self._ranks) == self._most:
            self._offer_counts()
            return
        keys = [
            Offer(rank_text(Card(one)), None if one in self._ranks else partial(self._offer_ranks, one), is_card=True)
            for one in RANKS
        ]
        self.show(_("Name a rank"), keys, [self.cancel, Offer(_("Done"), self._offer_counts, gold=True)])

    def _offer_counts(self, seat: int | None = None) -> None:
        if seat is not None:
            self._counts[seat] = (self._counts[seat] + 1) % (len(SUITS) * len(self._ranks) + 1)
        keys = [
            Offer(f"{short_name(name)}: {count_text(self._counts[at])}", partial(self._offer_counts, at))
            for at, name in enumerate(self._players)
        ]
        done = Offer(_("Done"), partial(self._answer, f"{self._ranks} / {' '.join(map(str, self._counts))}"), gold=True)
        self.show(_("Tap a player for each card discarded"), (), [*keys, *self.closing([done])])
