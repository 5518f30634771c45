"""Which new cards came in one reach of an arm, and which of the things among them are cards at all."""

import statistics
from collections.abc import Iterable, Sequence
from itertools import pairwise

from companion_app.camera.plays import thresholds as t
from companion_app.camera.plays.ledger import Ledger
from companion_app.camera.plays.seats import seat_at
from companion_app.camera.plays.situation import Situation
from daifugo import JOKER
from vision.plane import alignment
from vision.track.geometry import hours_apart, middle_side
from vision.track.tracks import Origin, State, Table, Track


def handfuls(fresh: Sequence[Track]) -> list[list[Track]]:
    """`fresh` is in the order of arrival. What came together but lies far apart is two things."""
    together = [[one] for one in fresh[:1]]
    for before, track in pairwise(fresh):
        if track.arrived - before.arrived > t.HANDFUL:
            together.append([])
        together[-1].append(track)
    return [cluster for group in together for part in _by_arm(group) for cluster in _clusters(part)]


def _by_arm(group: list[Track]) -> list[list[Track]]:
    """A quick next player's cards come into view only once the last player's have landed."""
    for later in sorted({one.born for one in group})[1:]:
        first, rest = [one for one in group if one.born < later], [one for one in group if one.born >= later]
        before, after = side_of(first), side_of(rest)
        is_other_arm = before is not None and after is not None and hours_apart(before, after) > t.TWO_PLAYERS
        if is_other_arm and first[-1].arrived < later:
            return [first, *_by_arm(rest)]
    return [group]


def _clusters(tracks: Sequence[Track]) -> Iterable[list[Track]]:
    left = list(tracks)
    while left:
        cluster = [left.pop(0)]
        for track in cluster:
            near = [one for one in left if track.place.apart(one.place) < t.PART_OF_A_PLAY]
            left = [one for one in left if one not in near]
            cluster += near
        yield cluster


def side_of(tracks: Iterable[Track]) -> float | None:
    return middle_side([track.side for track in tracks if track.side is not None])


def side_to_play(tracks: Sequence[Track], now: Situation) -> float | None:
    """Of two arms that may equally have brought them, that whose turn it is."""
    likeliest, turn = side_of(tracks), None if now.waiting else now.game.turn
    if turn is None or seat_at(now.setup, likeliest)[0] == turn:
        return likeliest
    in_turn = [
        side for one in tracks if (side := next((s for s in one.sides if seat_at(now.setup, s)[0] == turn), None))
    ]
    return middle_side(in_turn) if len(in_turn) * 2 >= len(tracks) else likeliest


def gap_between(some: Iterable[Track], others: Sequence[Track]) -> float:
    return min((a.place.apart(b.place) for a in some for b in others), default=float("inf"))


def lies_on(some: Iterable[Track], others: Sequence[Track]) -> bool:
    return any(a.place.overlaps(b.place) for a in some for b in others)


def is_complete(handful: Sequence[Track], table: Table) -> bool:
    """Whether no more of it is about to come out from under the hand."""
    waited = table.time - max(one.arrived for one in handful)
    if waited < t.ROW_WAIT and is_row_settling(handful, table):
        return False
    if waited > t.HANDFUL_WAIT:
        return True
    coming = [one for one in table.held if one.seen >= max(other.seen for other in handful) or one.reads > 1]
    return gap_between(coming, handful) > t.BESIDE and all(one.state != State.HELD for one in handful)


def is_row_settling(cards: Sequence[Track], table: Table) -> bool:
    """Whether a card that came with these is in line with them, and is not yet known to lie."""
    known = (
        one for one in table.held if one.is_known and one.origin == Origin.LAID and table.time - one.seen < t.MEANT
    )
    return any(abs(one.born - card.born) < t.ROW_WAIT and _is_in_line(one, card) for one in known for card in cards)


def is_convincing(handful: Sequence[Track], ledger: Ledger) -> bool:
    """A new play has a card on top. A corner that shows among old cards may be an old corner, misread."""
    known = [one for one in handful if one.is_known]
    return len(known) > 1 or any(one.is_whole or not lies_on([one], ledger.cards) for one in known)


def strays(handful: Sequence[Track], laid: Sequence[Track], ledger: Ledger, now: Situation) -> list[Track]:
    """The doubtful things that are no new card. `laid` is the newest play, which they may belong to."""
    doubtful = [one for one in handful if not one.is_known or one.card == JOKER or one.origin == Origin.OVERLOOKED]
    known, old = [one for one in (*handful, *laid) if one.is_known and one not in doubtful], ledger.cards
    heights = [one.place.height for one in (*known, *old) if one.is_known]
    discards = [one.track for one in ledger.moved if one.play not in now.trick and one.track not in laid]

    def is_stray(track: Track) -> bool:
        ratio = track.place.height / statistics.median(heights or [track.place.height])
        is_in_line = any(_is_in_line(track, one) for one in known if abs(one.arrived - track.arrived) < t.REOPEN)
        is_odd = not 1 / t.OTHER_SIZE < ratio < t.OTHER_SIZE
        if is_in_line and track.marks and (track.is_known or not is_odd):
            return False
        if is_odd:
            return True
        if track.origin == Origin.OVERLOOKED or (not is_in_line and lies_on([track], discards)):
            return True
        if track.is_known or track.is_whole or (track.card == JOKER and not track.marks):
            return False
        if is_in_line:
            return any(one.place.apart(track.place) < t.UNMOVED for one in (*known, *old))
        point = track.marks[0].middle if track.marks else track.place.center
        is_alone = gap_between([track], known) > t.PART_OF_A_PLAY
        return any(one.place.holds(point, 1.1) for one in (*known, *old)) or (is_alone and track.side is None)

    return [one for one in doubtful if is_stray(one)]


def _is_in_line(track: Track, card: Track) -> bool:
    offset = (track.place.center - card.place.center) / card.place.down / 2
    is_parallel = abs(alignment(track.place.down, card.place.down)) > 0.96
    return is_parallel and abs(offset.real) < t.IN_LINE / 2 and abs(offset.imag) < 1


def played_again(handful: Sequence[Track], newest: str, ledger: Ledger, now: Situation) -> list[Track]:
    """Old cards that have been picked up, as a foul's are, and laid with these."""
    if any(one.origin != Origin.LAID for one in handful) or not any(one.is_known for one in handful):
        return []
    moved = (one.track for one in ledger.moved if one.play != newest and one.play not in now.trick)
    return [
        track
        for track in moved
        if track.card not in now.spent and track.is_known and track.state == State.LYING
        if any(abs(track.arrived - one.arrived) < t.HANDFUL for one in handful)
        if gap_between([track], handful) < t.PART_OF_A_PLAY and any(_is_level(track, one) for one in handful)
    ]


def _is_level(track: Track, card: Track) -> bool:
    return abs(((track.place.center - card.place.center) / card.place.down / 2).real) < t.IN_LINE
