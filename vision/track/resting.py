"""When a held card has been let go of, and begins to lie."""

import cmath
from collections.abc import Iterable, Sequence

from vision.track import thresholds as t
from vision.track.tracks import Origin, Track


def rest(track: Track, time: float, in_hand: bool, at_edge: bool) -> Origin | None:
    """How it has come to lie, if it has."""
    if track.reads < (t.READS_TO_LIE if track.is_known or track.has_lain else t.DOUBTFUL_READS_TO_LIE):
        return None
    still = track.seen - track.arrived
    if in_hand:
        is_long = track.seen - track.steady_since > t.GRIP and track.is_known
        return None if not is_long else Origin.GRIPPED if track.origin == Origin.LAID else track.origin
    if track.seen < track.touched or track.seen < time:
        return None
    if at_edge and not track.has_lain and track.origin == Origin.LAID:
        wait = t.ARMLESS_EDGE_WAIT if track.toucher is None else t.EDGE_WAIT
        if track.seen - max(track.steady_since, track.touched) >= wait:
            return Origin.LAID
        return Origin.GRIPPED if min(still, track.seen - track.touched) >= t.LONG_EDGE_WAIT else None
    return track.origin


def is_fanned(track: Track, others: Sequence[Track]) -> bool:
    """Whether it is turned a little one way from a card close to it, and the other way from another."""
    close = (one.place for one in others if track.place.apart(one.place) < t.FAN_STEP)
    turns = [cmath.phase((one.down / track.place.down) ** 2) / 2 for one in close]
    return min(turns, default=0) < -t.FAN_TURN and max(turns, default=0) > t.FAN_TURN


def with_neighbours(touched: Sequence[Track], held: Iterable[Track]) -> set[int]:
    """A thumb on one card of a fan holds them all."""
    group, others = list(touched), [one for one in held if not one.has_lain]
    for track in group:
        joining = [one for one in others if track.place.overlaps(one.place)]
        others = [one for one in others if not any(one is other for other in joining)]
        group += joining
    return {track.id for track in group}
