"""The index of the numbers that were played, which searching and the collection of primes read."""

import time
from collections.abc import Iterator

from companion_app.club.history import catch_up
from companion_app.game.journal import Journal
from companion_app.game.timeline import Timeline
from companion_app.storage.games import DamagedGameError, Laid, Listing, Store
from daifugo import prime
from daifugo.records.record import Game
from daifugo.variant import Part
from daifugo.variants import PRIME, Play, variant_of

_BATCH_SECONDS = 1.0


def index_plays(store: Store, seconds: float = _BATCH_SECONDS) -> int:
    """Reads for about that long the games that are new or have gone on. Gives how many are left."""
    catch_up(store)
    waiting, deadline, read = store.unindexed(), time.monotonic() + seconds, {}
    for game in waiting:
        read[game.number] = _read(store, game)
        if time.monotonic() > deadline:
            break
    if read:
        store.put_plays(read)
    return len(waiting) - len(read)


def _read(store: Store, game: Listing) -> tuple[int | None, list[Laid]]:
    if game.result and game.result.game != PRIME.name:
        return None, []
    try:
        journal = Journal.open(store, game.number)
    except DamagedGameError:
        return None, []
    return journal.revision, list(_numbers(journal.timeline))


def _numbers(timeline: Timeline) -> Iterator[Laid]:
    before = timeline.setup.start
    for at in range(len(timeline.moves)):
        for line in timeline.lines_at(at):
            if isinstance(line.play, prime.Play) and line.ruling.accepted and not line.play.is_lone_joker:
                parts = laid_parts(line.play, before)
                count = next((place for place, part in enumerate(parts) if part.sign), len(parts))
                yield Laid(at, line.play.spelled()[0], PRIME.write(parts), count)
            before = line.game


def laid_parts(play: Play, before: Game) -> list[Part]:
    """A play that was written in digits has as many cards as the field that it answered."""
    variant = variant_of(before)
    if isinstance(play, prime.Play) and play.in_digits:
        return variant.typed(str(play), variant.field_size(before))
    return variant.parts(play)
