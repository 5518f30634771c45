"""Whether an opening hand can be that of a player in a prime game."""

from collections import Counter
from collections.abc import Sequence

from daifugo import prime
from daifugo.cards import Card, check_hand, ranks_of
from daifugo.errors import InputError
from daifugo.records.deducing import with_hands
from daifugo.records.record import Record
from daifugo.records.replaying import replay
from daifugo.seats import Recount


def dealt_count(record: Record, seat: int) -> int | None:
    """How many cards the seat began with, if anybody counted. A count corrected before its first move stands."""
    assert isinstance(record.start, prime.Game)
    count = record.start.hands[seat].count
    for step in replay(record).steps:
        if step.seat != seat:
            continue
        if not isinstance(step.event, Recount):
            break
        count = step.event.count
    return count


def check_opening(record: Record, hands: Sequence[str], seat: int) -> None:
    """`hands` has each seat's ranks, or "". No error names a card of the other hands, which may be secret."""
    start, ranks = record.start, hands[seat]
    assert isinstance(start, prime.Game)
    check_hand([Card(rank) for rank in ranks], start.rules.deck)
    if (dealt := dealt_count(record, seat)) not in (None, len(ranks)):
        name = start.players[seat]
        raise InputError("{name} was dealt {dealt} cards, not {count}", name=name, dealt=dealt, count=len(ranks))
    if Counter("".join(hands)) - Counter(ranks_of(start.rules.deck)):
        raise InputError("with the other hands, this has more of a card than the deck; check them all")
    with_hands(record, [ranks if at == seat else "" for at in range(len(hands))])
