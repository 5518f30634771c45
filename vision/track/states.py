"""What one read does to a track: it is seen again, or it is hidden, covered or missing."""

import math
from collections.abc import Sequence
from dataclasses import replace

from vision.track import thresholds as t
from vision.track.association import shift
from vision.track.observations import Detection
from vision.track.scene import Scene
from vision.track.tracks import Origin, State, Track


def seen_again(track: Track, one: Detection, scene: Scene) -> Track:
    time, by = scene.seen.time, shift(track, one)
    if one.named and not track.has_lain and not any(vote.named for vote in track.votes):
        # What was there before may have been a trick of the light, unless it has only just come.
        reads = track.reads if not one.sure and time - track.born < t.SETTLING else 0
        track = replace(track, born=time, arrived=time, reads=reads, origin=_renewed(track, one))
    track = replace(track.voting(one), seen=time, misses=0, missed=math.inf)
    if by > (t.STILL if one.marks and track.marks and track.state == State.HELD else t.SAME_PLACE):
        moved = scene.touching(replace(track, place=one.place, marks=one.marks, latest=(one,), state=State.HELD))
        return replace(moved, arrived=time, steady_since=time, reads=1, origin=_renewed(track, one))
    if one.was_there and time - track.arrived < t.TOGETHER:
        track = replace(track, origin=_renewed(track, one))
    if by > t.DEAD_STILL and one.marks:
        track = replace(track, steady_since=time)
    # An outline is guessed from a corner, and badly while a hand is near.
    latest = (one, *track.latest[:2])
    usual = min(latest, key=lambda a: sum(a.place.unlike(b.place) for b in latest))
    track = replace(track, latest=latest)
    if len(usual.marks) >= len(track.marks) or (usual.marks and time - track.arrived < t.SETTLING):
        track = replace(track, place=usual.place, marks=usual.marks)
    return replace(track, reads=track.reads + 1, state=State.HELD if track.state == State.HELD else State.LYING)


def _renewed(track: Track, one: Detection) -> Origin:
    """A hand beside an old thing changes its look for a while, so the newest read has the say."""
    if one.was_there:
        is_doubtful = track.origin == Origin.LAID and not track.has_lain and not track.reading.is_unmistakable
        return Origin.OVERLOOKED if is_doubtful else track.origin
    return Origin.LAID if track.origin == Origin.OVERLOOKED else track.origin


def can_learn(track: Track, poor: Detection) -> bool:
    """Whether a read that does not agree with it is still a vote."""
    is_settled = (track.has_lain and track.reading.sure) or track.state == State.COVERED
    return not is_settled and (poor.named or not track.is_known)


def not_seen(track: Track, others: Sequence[Track], scene: Scene, glimpsed: bool) -> Track:
    """Unseen is not gone: a card is missing only when its place shows, and it is not there."""
    time, place = scene.seen.time, track.place
    if not track.has_lain or track.state == State.MISSING:
        return track
    if track.state == State.HELD and not scene.is_inside(place.center):
        return replace(track, state=State.MISSING, missed=time)  # it was on its way out of the picture
    above = [one.place for one in others if one.arrived > track.arrived and place.overlaps(one.place)]
    in_view = [point for point in place.samples if scene.shows(point, place)]
    # Beside a hand, a corner is often not read.
    if (len(in_view) < t.IN_VIEW * len(place.samples) or track.touched == time) and not track.misses:
        return track if track.state == State.COVERED else replace(track, state=State.HIDDEN)
    is_bare = sum(map(scene.is_bare, in_view)) > t.BARE * len(in_view)
    # On a heap its place never gets bare, but its corners would be read if it were still on top.
    corners = [mark.middle for mark in track.marks] or [place.center]
    exposed = [
        at for at in corners if scene.shows(at, place) and not any(one.holds(at, t.COVERING_REACH) for one in above)
    ]
    beneath = (one for one in others if one.seen == time and one.arrived < track.born - t.TOGETHER)
    shows_through = any(place.holds(mark.middle, t.SHOWING_REACH) for one in beneath for mark in one.latest[0].marks)
    was_taken = shows_through or (track.touched > track.seen - t.JUST_TOUCHED and len(exposed) == len(corners))
    if not glimpsed and (is_bare or (was_taken and scene.is_sharp) or (track.misses and track.touched > track.seen)):
        state = State.MISSING if track.misses + 1 >= t.MISSES else track.state
        return replace(track, state=state, misses=track.misses + 1, missed=min(track.missed, time))
    is_covered = track.state == State.COVERED or (bool(above) and len(exposed) < len(corners))
    state = State.COVERED if is_covered else State.LYING if glimpsed or not scene.hand_on(place) else State.HIDDEN
    return replace(track, state=state, misses=0, missed=math.inf)


def is_a_double(track: Track, seen: Sequence[Track]) -> bool:
    """Whether a card that came with it is read now just where it lies, so that it was a misreading of that card."""
    new = (one for one in seen if abs(one.arrived - track.arrived) < t.TOGETHER and one.seen > track.seen)
    there = [one for one in new if track.place.unlike(one.place) < t.SAME_PLACE]
    is_proven = track.has_lain and track.is_whole and track.reading.sure
    better = (one for one in there if one.reading.sure and (one.is_whole or one.reads > track.reads))
    return any(one.card == track.card for one in there) or (not is_proven and any(better))


def was_glimpse(track: Track, time: float) -> bool:
    """Of a card that never lay, and is out of sight."""
    return (
        not track.has_lain
        and time - max(track.seen, track.touched if track.reads > 1 else 0) > t.GLIMPSE + t.RESTLESS_GAP
    )


def is_gone(track: Track, time: float) -> bool:
    return track.state == State.MISSING and time - track.missed > t.GONE_AFTER
