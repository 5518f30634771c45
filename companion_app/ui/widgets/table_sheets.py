"""The sheets that open over the Table screen: one seat's corrections, and the queen bomber's answer."""

from collections.abc import Callable, Sequence
from functools import partial

from kivy.properties import StringProperty

from companion_app.present.language import _
from companion_app.present.words.table import rank_text
from companion_app.ui.widgets.basic import Choice, Sheet
from daifugo import Card
from daifugo.cards import RANKS, SUITS


class ChoiceSheet(Sheet):
    """A heading and some keys, of which one is tapped."""

    heading = StringProperty()

    def __init__(self, heading: str, choices: Sequence[Choice]) -> None:
        super().__init__(heading=heading)
        self.ids.choices.offer(
            [(text, partial(self._choose, act)) for text, act in [*choices, (_("Cancel"), lambda: None)]]
        )

    def _choose(self, action: Callable[[], object]) -> None:
        self.dismiss(animation=False)
        action()


class BombSheet(Sheet):
    """First the ranks that are named, and then how many cards each player discards."""

    heading = StringProperty()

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
        self.heading = _("Name a rank")
        keys: list[Choice] = [
            (rank_text(Card(r)), partial(self._offer_ranks, r)) for r in RANKS if r not in self._ranks
        ]
        self.ids.choices.cols = 5
        self.ids.choices.offer([*keys, (_("Done"), self._offer_counts)])

    def _offer_counts(self, seat: int | None = None) -> None:
        if seat is not None:
            self._counts[seat] = (self._counts[seat] + 1) % (len(SUITS) * len(self._ranks) + 1)
        self.heading = _("Tap a player for each card discarded")
        keys: list[Choice] = [
            (f"{name}\n{self._counts[at]}", partial(self._offer_counts, at)) for at, name in enumerate(self._players)
        ]
        self.ids.choices.cols = 3 if len(keys) < 9 else 4
        self.ids.choices.offer([*keys, (_("Done"), self._finish)], _("Done"))

    def _finish(self) -> None:
        self.dismiss(animation=False)
        self._answer(f"{self._ranks} / {' '.join(map(str, self._counts))}")
