"""The reader with the table's own deck, if it has one, which the players' corrections go on teaching."""

import threading
from collections.abc import Iterable, Iterator
from contextlib import closing
from functools import cached_property
from pathlib import Path

from companion_app.game.draft import Draft, Slot
from companion_app.storage.decks import DeckStore
from daifugo import Card
from daifugo.cards import RANKS, SUITS
from vision import Reading
from vision.arrays import Pixels
from vision.nets.crops import Patch
from vision.read.reader import read_with
from vision.read.scanning import Scan, Scanner
from vision.teach.matching import Sample

# What "Teach my deck" asks to see, a picture at a time.
LESSONS = {suit: tuple(Card(rank, suit) for rank in RANKS) for suit in SUITS}


class DeckReader:
    """The card reader of one table. Nothing is loaded until it is needed, and any thread may use it."""

    def __init__(self, folder: Path | None = None, deck: str = "") -> None:
        self._folder, self._deck = folder, deck
        self._lock = threading.Lock()
        self._learnt: dict[Patch, Card] = {}

    @cached_property
    def _scanner(self) -> Scanner:
        scanner = Scanner()
        if self._deck:
            with closing(DeckStore(self._folder)) as decks:
                scanner.samples = decks.samples(self._deck)
        return scanner

    def load(self) -> "DeckReader":
        """Raises `InputError` if the deck cannot be had."""
        with self._lock:
            self._scanner  # noqa: B018
        return self

    def scan(self, image: Pixels, zoom: float = 1, least_height: float = 0) -> Scan:
        with self._lock:
            return self._scanner.scan(image, zoom, least_height)

    def read(self, image: Pixels) -> Reading:
        with self._lock:
            return read_with(self._scanner, image)

    def learn(self, drafts: Iterable[Draft]) -> None:
        """From each card that the players have named for the camera."""
        if not self._deck:
            return
        if not (offered := [sample for draft in drafts for slot in draft.slots for sample in _samples_of(slot)]):
            return
        with self._lock:
            new = {one.patch: one for one in offered if self._learnt.get(one.patch) != one.card}
            self._learnt |= {patch: sample.card for patch, sample in new.items()}
            if new:
                with closing(DeckStore(self._folder)) as decks:
                    # A deck that was forgotten meanwhile stays forgotten.
                    decks.teach(decks.known(self._deck), list(new.values()))
                    self._scanner.samples = decks.samples(self._deck)


def _samples_of(slot: Slot) -> Iterator[Sample]:
    seen, card = slot.seen, slot.card
    if not (seen and card and slot.was_named):
        return
    # In the prime game only the rank is asked for.
    card = Card(card.rank, card.suit or seen.likely[0].suit) if not card.is_joker else card
    if (card.suit or card.is_joker) and not (seen.sure and seen.card == card):
        # A sure card is more often changed because the player changed it, so that only earns a question.
        yield from (Sample(card, patch, trusted=not seen.sure) for patch in seen.patches)
