"""When a held card has been let go of, and begins to lie."""

import cmath
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from daifugo import JOKER
from vision.track import thresholds as t
from vision.track.scene import Scene
from vision.track.sides import sides_of
from vision.track.tracks import Origin, State, Track


def coming_to_rest(tracks: Sequence[Track], scene: Scene, recent: Sequence[Scene]) -> Iterator[tuple[Track, Origin]]:
    """The held cards that lie from this read on, each with how it came there."""
    time, held = scene.seen.time, [track for track in tracks if track.state == State.HELD]
    in_view = [one for one in held if time - one.seen < t.GLIMPSE]
    new = [one for one in in_view if not one.has_lain and one.origin == Origin.LAID]
    fanned = [one for one in new if _is_fanned(one, new)]
    grasped = [one for one in fanned if one.is_grasped or scene.is_near_edge(one.place)]
    grasped += [one for one in held if _is_where_it_was_fanned(one)]
    in_hand = _with_neighbours([*grasped, *(one for one in in_view if one.touched == time)], held)
    suspect = _with_neighbours([*fanned, *(one for one in new if scene.is_at_edge(one.place))], held)
    for track in held:
        if track.reads < (t.READS_TO_LIE if track.is_known or track.has_lain else t.DOUBTFUL_READS_TO_LIE):
            continue
        origin: Origin | None = track.origin
        if track.id in in_hand:
            origin = _after_a_long_grip(track)
        elif track.seen < max(time, track.touched) or _needs_another_read(track, tracks, scene):
            origin = None
        elif track.id in suspect and not track.has_lain and track.origin == Origin.LAID:
            origin = _once_dead_still(track, new, recent)
        if origin:
            yield track, track.origin if track.has_lain else origin


def noting_fans(tracks: Sequence[Track], scene: Scene) -> list[Track]:
    """Remembers a fan that has been held near the edge for a while, since not every read shows it as a fan."""
    in_view = (one for one in tracks if one.seen == scene.seen.time and one.seen - one.born > t.FAN_HELD)
    new = [one for one in in_view if not one.has_lain and one.origin == Origin.LAID]
    middles = [one for one in new if _is_fanned(one, new) and scene.is_near_edge(one.place)]
    held = {one.id for one in new if any(one.place.apart(middle.place) < t.FAN_STEP for middle in middles)}
    return [replace(one, fanned_at=one.place) if one.id in held else one for one in tracks]


def _is_where_it_was_fanned(track: Track) -> bool:
    return not track.has_lain and track.fanned_at is not None and track.place.apart(track.fanned_at) < t.FAN_STEP


def _after_a_long_grip(track: Track) -> Origin | None:
    if track.seen - track.steady_since <= t.GRIP or not track.is_known:
        return None
    return Origin.GRIPPED if track.origin == Origin.LAID else track.origin


def _once_dead_still(track: Track, new: Sequence[Track], recent: Sequence[Scene]) -> Origin | None:
    """For a fan, or a card at the edge: an unseen hand may hold it, and one did if it moved with no arm in view."""
    wait = t.ARMLESS_EDGE_WAIT if track.toucher is None else t.EDGE_WAIT
    # One that still reaches out of the picture has come in from there, even if no read caught it on its way.
    has_moved = track.arrived > track.born or not track.is_whole
    was_carried = track.toucher is None and has_moved and not sides_of(track, recent)
    trembled = [one.steady_since for one in new if one.is_known and one.place.overlaps(track.place)]
    if track.seen - max(track.steady_since, track.touched, *trembled) >= wait:
        return Origin.GRIPPED if was_carried else Origin.LAID
    return Origin.GRIPPED if track.seen - max(track.arrived, track.touched) >= t.LONG_EDGE_WAIT else None


def _needs_another_read(track: Track, tracks: Sequence[Track], scene: Scene) -> bool:
    is_blurred = not scene.is_sharp and not track.votes[0].sure and scene.seen.time - track.arrived < t.REFOCUS
    return is_blurred or _may_be_an_old_joker(track, tracks) or _is_echo(track, tracks)


def _may_be_an_old_joker(new: Track, tracks: Sequence[Track]) -> bool:
    """Whether another went out of sight as it came. The next reads will tell if that one is still there."""
    if new.card != JOKER or new.has_lain or new.seen - new.arrived > t.TOGETHER:
        return False
    unseen = (one for one in tracks if one.has_lain and one.card == JOKER and one.seen < new.born)
    return any(one.state in (State.HIDDEN, State.LYING) and not one.place.overlaps(new.place) for one in unseen)


def _is_echo(new: Track, tracks: Sequence[Track]) -> bool:
    """Whether it is a second reading of a card that came with it. Of two cards in one place only one could be read."""

    def is_there(other: Track) -> bool:
        offset = (new.place.center - other.place.center) / other.place.down / 2
        return abs(offset.imag) < t.ECHO and abs(offset.real) < (t.SAME_FACE if new.card == other.card else t.ECHO)

    def weight(track: Track) -> float:
        return sum(vote.confidence for vote in track.votes if vote.named)

    along = (one for one in tracks if one.seen == new.seen and abs(one.arrived - new.arrived) < t.TOGETHER)
    return not new.has_lain and any(is_there(one) and weight(one) > weight(new) for one in along)


def moved_unnamed(new: Track, tracks: Sequence[Track]) -> Track | None:
    """A joker has no name of its own, nor has an unread card. It is an old one only if that one has left."""
    if new.card not in (None, JOKER) and new.is_known:
        return None
    # Among other new cards it is no nudge, but the second joker laid on the first.
    named = (one for one in tracks if one.is_known and one.card != JOKER)
    is_alone = not any(abs(one.born - new.born) < t.TOGETHER and one.place.apart(new.place) < 2 for one in named)

    def has_left(old: Track) -> bool:
        was_nudged = is_alone and old.place.apart(new.place) < t.NUDGE and new.arrived - old.seen < t.QUIET_GAP
        return old.has_lain and old.seen < new.born and (old.state == State.MISSING or was_nudged)

    like = (old for old in tracks if old.card == new.card and old.id != new.id and has_left(old))
    return min(like, key=lambda old: old.place.apart(new.place), default=None)


def _is_fanned(track: Track, others: Sequence[Track]) -> bool:
    """Whether it is turned a little one way from a card close to it, and the other way from another."""
    close = (one.place for one in others if track.place.apart(one.place) < t.FAN_STEP)
    turns = [cmath.phase((one.down / track.place.down) ** 2) / 2 for one in close]
    return min(turns, default=0) < -t.FAN_TURN and max(turns, default=0) > t.FAN_TURN


def _with_neighbours(touched: Sequence[Track], held: Iterable[Track]) -> set[int]:
    """A thumb on one card of a fan holds them all."""
    group, others = list(touched), [one for one in held if not one.has_lain]
    for track in group:
        joining = [one for one in others if track.place.overlaps(one.place)]
        others = [one for one in others if not any(one is other for other in joining)]
        group += joining
    return {track.id for track in group}
