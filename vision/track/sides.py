"""Whose arm brought a card."""

from collections.abc import Sequence

from vision.track import thresholds as t
from vision.track.geometry import hours_apart, middle_side
from vision.track.scene import Scene
from vision.track.tracks import Track


def sides_of(track: Track, recent: Sequence[Scene]) -> tuple[float, ...]:
    """Of the arms that were nearest as it came to rest. A tossed card is never touched there."""
    costs = []
    for scene in recent:
        age = track.arrived - scene.seen.time
        for arm in scene.arms if -0.15 < age < t.REACH_MEMORY else ():
            distance = max(0, arm.shape.distance(track.place.center) / track.place.height - 0.4)
            if distance < (t.FARTHEST_TOSS if arm.moving else t.TOUCH):
                costs.append((distance + abs(age) * t.AGEING, arm.side))
    nearest = middle_side([side for cost, side in costs if cost < min(costs)[0] + t.AS_NEAR])
    others = (side for cost, side in sorted(costs) if cost < min(costs)[0] + t.NEARLY_AS_NEAR)
    return () if nearest is None else (nearest, *(side for side in others if hours_apart(side, nearest) > 1))
