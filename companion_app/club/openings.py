"""A saved game's opening hands. They are read through `Openings.shown`, which keeps them secret until it is over."""

from dataclasses import dataclass, replace

from companion_app.club.records import record_of, timeline_of
from companion_app.game.journal import Journal
from companion_app.game.setup import Setup
from companion_app.game.timeline import Timeline
from companion_app.storage.games import Store
from daifugo import InputError, prime
from daifugo.records.deducing import with_hands
from daifugo.records.openings import check_opening
from daifugo.seats import with_item


@dataclass(frozen=True)
class Openings:
    """A game, and the hands that have been given for it."""

    timeline: Timeline
    _hands: tuple[str, ...]  # each seat's ranks, or ""

    @property
    def is_hidden(self) -> bool:
        return not self.timeline.game.ranking

    @property
    def counts(self) -> tuple[int, ...]:
        """0 for a hand that has not been given."""
        return tuple(map(len, self._hands))

    @property
    def shown(self) -> tuple[str, ...]:
        return ("",) * len(self._hands) if self.is_hidden else self._hands

    def filled_in(self) -> Timeline:
        """The game with the hands that may be shown, and the draws that follow. It is an error if they do not fit."""
        if not any(self.shown):
            return self.timeline
        record = with_hands(record_of(self.timeline), self.shown).record
        return timeline_of(record, replace(self.timeline.setup, start=record.start))


def takes_openings(setup: Setup) -> bool:
    """Only a prime game's record has hands, and only players with seats have one."""
    return setup.seated and isinstance(setup.start, prime.Game)


def read_openings(store: Store, number: int) -> Openings:
    timeline, hands = Journal.open(store, number).timeline, store.load_openings(number)
    seats = len(timeline.setup.names) * takes_openings(timeline.setup)
    return Openings(timeline, hands if len(hands) == seats else ("",) * seats)


def save_opening(store: Store, number: int, seat: int, ranks: str) -> Openings:
    """With no ranks it is removed. One that cannot be right is an error, and changes nothing."""
    before = read_openings(store, number)
    if not before.counts:
        raise InputError("only a prime game with players has opening hands")
    hands = with_item(before._hands, seat, prime.Hand.of(ranks).ranks or "")
    if ranks:
        check_opening(record_of(before.timeline), hands, seat)
    store.save_openings(number, hands)
    return Openings(before.timeline, hands)
