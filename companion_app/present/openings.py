"""What is shown of a game's opening hands, and a hand while it is typed or photographed."""

from dataclasses import dataclass

from companion_app.club.openings import Openings
from companion_app.club.records import record_of
from companion_app.game.draft import Draft, Slot
from companion_app.game.notation import with_key
from companion_app.present.language import _
from companion_app.present.past.hands import FACE_DOWN, Parts
from companion_app.present.words.table import count_text
from daifugo import JOKER, Card, prime
from daifugo.cards import RANKS
from daifugo.prime.hands import UNSEEN
from daifugo.records.openings import dealt_count
from daifugo.text import plain_cards
from daifugo.variant import Part
from daifugo.variants import PRIME
from vision import Reading


@dataclass(frozen=True)
class Opening:
    """One player's row."""

    seat: int = 0
    name: str = ""
    status: str = ""
    parts: Parts = ()  # face down while it is hidden
    dealt: int | None = None  # how many cards it should have
    is_saved: bool = False

    @property
    def draft(self) -> Draft:
        """What entering it starts from."""
        return Draft.of(part for part in self.parts if part.card)


def opening_rows(openings: Openings) -> list[Opening]:
    record, rows = record_of(openings.timeline), []
    assert isinstance(record.start, prime.Game)
    for seat, (count, shown) in enumerate(zip(openings.counts, openings.shown, strict=True)):
        in_record = record.start.hands[seat]
        if count:
            status, ranks = _("Saved, {cards}", cards=count_text(count)), shown or UNSEEN * count
        elif in_record.exact:
            status, ranks = _("As in the record"), in_record.ranks or ""
        else:
            status, ranks = _("Tap to enter"), ""
        parts = tuple(FACE_DOWN if rank == UNSEEN else Part(Card(rank)) for rank in ranks)
        rows.append(Opening(seat, record.start.players[seat], status, parts, dealt_count(record, seat), bool(count)))
    return rows


def photographed(reading: Reading) -> Draft:
    """Suits do not matter, so only a doubt about a rank is one."""
    return Draft(tuple(Slot(seen.card, sure=seen.sure or seen.rank_sure, seen=seen) for seen in reading.seen))


def with_typed(hand: Draft, text: str) -> Draft:
    """Ranks as a 数譜 has them, with 1 for an ace and 10 for a ten too. Suits and signs are passed over."""
    for key in plain_cards(text):
        if key in (*RANKS, JOKER.rank, "1") or (key == "0" and hand.cards[-1:] == (Card("A"),)):
            hand = with_key(hand, key, PRIME)
    return hand


def tally_text(hand: Draft, dealt: int | None) -> str:
    count = len(hand.slots)
    return count_text(count) if dealt is None else _("{count} of {dealt} cards", count=count, dealt=dealt)
