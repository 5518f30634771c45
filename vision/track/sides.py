"""Whose arm brought a card. A tossed card is never touched where it lands, and an idle hand may be nearer."""

from collections.abc import Iterator, Sequence

from vision.track import thresholds as t
from vision.track.geometry import hours_apart, middle_side
from vision.track.scene import Scene
from vision.track.tracks import Track


def sides_of(track: Track, recent: Sequence[Scene]) -> tuple[float, ...]:
    """The likeliest first."""
    costs = sorted(_costs(track, recent))
    likeliest = middle_side([side for cost, side in costs if cost < costs[0][0] + t.AS_NEAR])
    if likeliest is None:
        return ()
    others = (side for cost, side in costs if cost < costs[0][0] + t.NEARLY_AS_NEAR)
    return likeliest, *(side for side in others if hours_apart(side, likeliest) > 1)


def _costs(track: Track, recent: Sequence[Scene]) -> Iterator[tuple[float, float]]:
    """For each sight of an arm: how unlikely it is to have brought the card, and its side."""
    place, since = track.place, _last_seen_without(track, recent) - t.FLIGHT
    sights = [
        (scene, arm, max(0, arm.shape.distance(place.center) / place.height - t.ON_THE_CARD))
        for scene in recent
        for arm in scene.arms
        if -t.ARM_LATE < track.arrived - scene.seen.time < t.REACH_MEMORY * 2
    ]
    for scene, arm, distance in sights:
        time = scene.seen.time
        if time < since or distance >= (t.FARTHEST_TOSS if arm.moving else t.TOUCH):
            continue
        # Where that player's arm was before it could have begun this reach.
        earlier = [
            far
            for then, other, far in sights
            if t.REACH < time - then.seen.time < t.REACH + t.REACH_WINDOW
            and hours_apart(other.side, arm.side) < t.SAME_ARM
        ]
        advance = min(earlier, default=t.FARTHEST_TOSS) - distance
        idling = t.IDLING * min(1, max(0, 1 - advance / t.ADVANCE)) * min(1, distance / t.ADVANCE)
        scrap = 0 if scene.is_rooted(arm) else t.SCRAP
        yield distance + abs(track.arrived - time) * t.AGEING + idling + scrap, arm.side


def _last_seen_without(track: Track, recent: Sequence[Scene]) -> float:
    """When a read last showed its place, and it was not there yet."""
    reads = (one for one in recent if one.seen.was_read and one.is_sharp and one.seen.time < track.born)
    clear = (one for one in reads if all(one.shows(at, track.place) for at in track.place.samples))
    return max(track.arrived - t.REACH_MEMORY + t.FLIGHT, *(one.seen.time for one in clear), -1e9)
