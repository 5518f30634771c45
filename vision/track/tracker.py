"""From observations to tracks. It sees no pixels, so a recording gives the same tracks as the camera did."""

import cmath
import math
from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count

from daifugo import JOKER
from vision.capture.framing import Hint, hint_for_shapes
from vision.track import thresholds as t
from vision.track.association import associate, shift
from vision.track.geometry import Place, Shape, as_vector, hours_apart, middle_side
from vision.track.health import Health, HealthLine
from vision.track.observations import Arm, Detection, Observation
from vision.track.tracks import Origin, State, Table, Track


@dataclass(frozen=True)
class _Scene:
    """An observation in the table's own coordinates."""

    seen: Observation

    @cached_property
    def arms(self) -> list[Arm]:
        return [replace(arm, shape=arm.shape.seen_from(self.seen.pose.inverse)) for arm in self.seen.arms]

    @cached_property
    def cards(self) -> list[Detection]:
        return [one.seen_from(self.seen.pose.inverse) for one in self.seen.cards or ()]

    @cached_property
    def surface(self) -> list[Shape]:
        return [shape.seen_from(self.seen.pose.inverse) for shape in self.seen.surface]

    @cached_property
    def stirring(self) -> list[Shape]:
        return [shape.seen_from(self.seen.pose.inverse) for shape in self.seen.stirring]

    @property
    def is_sharp(self) -> bool:
        return self.seen.health != Health.BLURRED

    def is_inside(self, point: complex) -> bool:
        return self.seen.holds(self.seen.pose(point))

    def is_at_edge(self, place: Place) -> bool:
        return self.seen.is_at_edge(place.seen_from(self.seen.pose))

    def is_near_edge(self, place: Place) -> bool:
        seen = place.seen_from(self.seen.pose)
        return not self.seen.holds(seen.center, t.FAN_NEAR_EDGE * seen.height)

    def hand_on(self, place: Place) -> Arm | None:
        near, reach = (
            (arm for arm in self.arms if arm.shape.distance(place.center) < place.height),
            t.TOUCH * place.height,
        )
        return next((arm for arm in near if any(arm.shape.distance(point) < reach for point in place.samples)), None)

    def touching(self, track: Track) -> Track:
        if not track.has_lain:
            near = [arm for arm in self.arms if arm.shape.distance(track.place.center) < t.GRASP * track.place.height]
            track = replace(track, is_grasped=not all(arm.moving for arm in near)) if near else track
        arm = self.hand_on(track.place)
        return replace(track, touched=self.seen.time, toucher=arm.side) if arm else track

    def shows(self, point: complex, place: Place) -> bool:
        is_still = self.is_inside(point) and all(shape.distance(point) > 0 for shape in self.stirring)
        return is_still and all(arm.shape.distance(point) > t.HIDING * place.height for arm in self.arms)

    def is_bare(self, point: complex) -> bool:
        on_a_card = any(one.place.holds(point) for one in self.cards)
        return not on_a_card and all(shape.distance(point) > 0 for shape in self.surface)


class Tracker:
    """Follows each card from the hand that brings it until its place is seen without it."""

    def __init__(self) -> None:
        self._tracks: list[Track] = []
        self._ids = count()
        self._recent: deque[_Scene] = deque()
        self._health = HealthLine()
        self._opening: _Scene | None = None  # the first read, at the start or after a gap
        self._origin = Origin.THERE_FIRST  # of the cards in that read
        self._usable = -math.inf  # when the last usable frame came
        self._is_read = False

    def update(self, observation: Observation) -> Table:
        scene, time = _Scene(observation), observation.time
        if observation.health.is_blind:
            self._is_read = False
        else:
            self._follow(scene, time)
        self._health.add(time, self._fault(scene))
        lain = tuple(track for track in self._tracks if track.has_lain)
        held = tuple(track for track in self._tracks if not track.has_lain)
        return Table(time, lain, observation.pose, held, self._health.health, self._is_read)

    def interrupt(self) -> None:
        """Frames have stopped coming. The next may be from another camera, with another clock."""
        self._usable = -math.inf

    def _follow(self, scene: _Scene, time: float) -> None:
        if self._opening and time - self._usable > t.LONG_GAP:
            self._opening, self._origin, self._is_read = None, Origin.UNSEEN, False
        self._usable = time
        self._recent.append(scene)
        while not 0 <= time - self._recent[0].seen.time <= t.REACH_MEMORY + t.LONG_EDGE_WAIT:
            self._recent.popleft()
        self._tracks = [scene.touching(track) for track in self._tracks if not _is_gone(track, time)]
        if scene.seen.was_read:
            self._opening, self._is_read = self._opening or scene, True
            self._take_read(scene, time)
            self._join_namesakes(time)
            self._settle(scene, time)

    def _take_read(self, scene: _Scene, time: float) -> None:
        read = associate(self._tracks, scene.cards, scene.is_sharp)
        tracks, unseen = [], []
        for track in self._tracks:
            if track.id in read.found:
                tracks.append(_seen_again(track, read.found[track.id], scene))
            elif track.id in read.glimpsed and _can_learn(track, read.glimpsed[track.id]):
                tracks.append(_seen_again(track, read.glimpsed[track.id], scene))
            else:
                unseen.append(track)
        tracks += [self._new_track(one, scene) for one in read.new if scene.is_sharp or one.rank_sure]
        # From the top down, so that cards which have left together do not pass for covering one another.
        unseen = [one for one in unseen if not _was_glimpse(one, time) and not _is_a_double(one, tracks)]
        for track in sorted(unseen, key=lambda one: -one.arrived):
            present = [one for one in tracks if not one.misses and (one.has_lain or one.seen == time)]
            tracks.append(_not_seen(track, present, scene, track.id in read.glimpsed))
        self._tracks = sorted(tracks, key=lambda track: track.id)

    def _new_track(self, one: Detection, scene: _Scene) -> Track:
        time, opening = scene.seen.time, self._opening
        assert opening
        track = scene.touching(Track(next(self._ids), one.place, one.marks, (one,), time, time, time, latest=(one,), steady_since=time))
        if time - opening.seen.time < t.OPENING and not opening.is_bare(one.place.center):
            since = (past for past in self._recent if past.seen.time >= opening.seen.time)
            # A slow camera gets sharp late. A card that was plainly not there in a sharp frame has been laid since.
            was_legible = opening is not scene and opening.is_sharp and bool(opening.cards)
            if not was_legible and not any(past.hand_on(one.place) for past in since):
                return replace(track, origin=self._origin)
        return replace(track, origin=Origin.OVERLOOKED) if one.was_there else track

    def _settle(self, scene: _Scene, time: float) -> None:
        """Held cards that have come to rest begin to lie."""
        held = [track for track in self._tracks if track.state == State.HELD]
        in_view = [one for one in held if time - one.seen < t.GLIMPSE]
        new = [one for one in in_view if not one.has_lain and one.origin == Origin.LAID]
        fanned = [one for one in new if (one.is_grasped or scene.is_near_edge(one.place)) and _is_fanned(one, new)]
        in_hand = _with_neighbours([*fanned, *(one for one in in_view if one.touched == time)], held)
        at_edge = _with_neighbours([one for one in new if scene.is_at_edge(one.place)], held)
        for track in held:
            if not (origin := _rest(track, time, track.id in in_hand, track.id in at_edge)):
                continue
            origin = track.origin if track.has_lain else origin
            lying = replace(track, state=State.LYING, has_lain=True, origin=origin, sides=self._sides(track))
            if not track.has_lain and (same := self._moved_unnamed(track)):
                self._tracks.remove(same)
                lying = replace(lying, id=same.id, origin=same.origin, born=same.born)
            self._tracks[self._tracks.index(track)] = lying

    def _join_namesakes(self, time: float) -> None:
        """A card that moved and was at first read poorly has two tracks. The older name lives on."""
        for new in [one for one in self._tracks if one.seen == time and one.reading.is_unmistakable]:
            lost = (one for one in self._tracks if one.has_lain and one.card == new.card and one.seen < new.born)
            if old := next((one for one in lost if one.reading.sure), None):
                self._tracks.remove(old)
                same = replace(new, id=old.id, origin=old.origin, born=old.born, has_lain=True)
                self._tracks[self._tracks.index(new)] = same

    def _moved_unnamed(self, new: Track) -> Track | None:
        """A joker has no name of its own, nor has an unread card. It is an old one only if that one has left."""
        if new.card not in (None, JOKER) and new.is_known:
            return None
        # Among other new cards it is no nudge, but the second joker laid on the first.
        named = (one for one in self._tracks if one.is_known and one.card != JOKER)
        is_alone = not any(abs(one.born - new.born) < t.TOGETHER and one.place.apart(new.place) < 2 for one in named)

        def has_left(old: Track) -> bool:
            was_nudged = is_alone and old.place.apart(new.place) < t.NUDGE and new.arrived - old.seen < t.QUIET_GAP
            return old.has_lain and old.seen < new.born and (old.state == State.MISSING or was_nudged)

        like = (old for old in self._tracks if old.card == new.card and old.id != new.id and has_left(old))
        return min(like, key=lambda old: old.place.apart(new.place), default=None)

    def _sides(self, track: Track) -> tuple[float, ...]:
        """Of the arms that were nearest as it came to rest. A tossed card is never touched there."""
        costs = []
        for scene in self._recent:
            age = track.arrived - scene.seen.time
            for arm in scene.arms if -0.15 < age < t.REACH_MEMORY else ():
                distance = max(0, arm.shape.distance(track.place.center) / track.place.height - 0.4)
                if distance < (t.FARTHEST_TOSS if arm.moving else t.TOUCH):
                    costs.append((distance + abs(age) * t.AGEING, arm.side))
        nearest = middle_side([side for cost, side in costs if cost < min(costs)[0] + t.AS_NEAR])
        others = (side for cost, side in sorted(costs) if cost < min(costs)[0] + t.NEARLY_AS_NEAR)
        return () if nearest is None else (nearest, *(side for side in others if hours_apart(side, nearest) > 1))

    def _fault(self, scene: _Scene) -> Health:
        """The frame's own, or else one in how the newest cards lie in it."""
        showing = [one for one in self._tracks if one.state == State.LYING and one.card]
        if scene.seen.health != Health.GOOD or not showing:
            return scene.seen.health
        newest = [one for one in showing if one.arrived > max(other.arrived for other in showing) - 1]
        places = [one.place.seen_from(scene.seen.pose) for one in newest]
        hint = hint_for_shapes([(as_vector(place.across), as_vector(place.down)) for place in places])
        if hint:
            return Health.STEEP if hint == Hint.STEEP else Health.FAR
        is_cut = any(not scene.is_inside(point) for one in newest for point in one.place.samples)
        return Health.EDGE if is_cut else Health.GOOD


def _can_learn(track: Track, poor: Detection) -> bool:
    """Whether a read that does not agree with it is still a vote."""
    is_settled = (track.has_lain and track.reading.sure) or track.state == State.COVERED
    return not is_settled and (poor.named or not track.is_known)


def _is_a_double(track: Track, seen: Sequence[Track]) -> bool:
    """Whether a card that came with it is read now just where it lies, so that it was a misreading of that card."""
    new = (one for one in seen if abs(one.arrived - track.arrived) < t.TOGETHER and one.seen > track.seen)
    there = [one for one in new if track.place.unlike(one.place) < t.SAME_PLACE]
    return any(one.card == track.card or (one.reading.sure and (one.is_whole or one.reads > track.reads)) for one in there)


def _seen_again(track: Track, one: Detection, scene: _Scene) -> Track:
    time, by = scene.seen.time, shift(track, one)
    if one.named and not track.has_lain and not any(vote.named for vote in track.votes):
        # What was there before may have been a trick of the light.
        track = replace(track, born=time, arrived=time, reads=0, origin=_renewed(track, one))
    track = replace(track.voting(one), seen=time, misses=0, missed=math.inf)
    if by > (t.STILL if one.marks and track.marks and track.state == State.HELD else t.SAME_PLACE):
        moved = scene.touching(replace(track, place=one.place, marks=one.marks, latest=(one,), state=State.HELD))
        return replace(moved, arrived=time, steady_since=time, reads=1, origin=_renewed(track, one))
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
    return Origin.LAID if track.origin == Origin.OVERLOOKED and not one.was_there else track.origin


def _not_seen(track: Track, others: Sequence[Track], scene: _Scene, glimpsed: bool) -> Track:
    """Unseen is not gone: a card is missing only when its place shows, and it is not there."""
    time, place = scene.seen.time, track.place
    if not track.has_lain or track.state == State.MISSING:
        return track
    above = [one.place for one in others if one.arrived > track.arrived and place.overlaps(one.place)]
    in_view = [point for point in place.samples if scene.shows(point, place)]
    if len(in_view) < t.IN_VIEW * len(place.samples) and not track.misses:
        return track if track.state == State.COVERED else replace(track, state=State.HIDDEN)
    is_bare = sum(map(scene.is_bare, in_view)) > t.BARE * len(in_view)
    # On a heap its place never gets bare, but its corners would be read if it were still on top.
    corners = [mark.middle for mark in track.marks] or [place.center]
    exposed = [at for at in corners if scene.shows(at, place) and not any(one.holds(at, 1.25) for one in above)]
    beneath = (one for one in others if one.seen == time and one.born < track.born - t.TOGETHER)
    shows_through = any(place.holds(mark.middle, 0.8) for one in beneath for mark in one.latest[0].marks)
    was_taken = track.touched > track.seen - 0.3 and (len(exposed) == len(corners) or shows_through)
    if not glimpsed and (is_bare or (was_taken and scene.is_sharp) or (track.misses and track.touched > track.seen)):
        state = State.MISSING if track.misses + 1 >= t.MISSES else track.state
        return replace(track, state=state, misses=track.misses + 1, missed=min(track.missed, time))
    is_covered = track.state == State.COVERED or (bool(above) and len(exposed) < len(corners))
    state = State.COVERED if is_covered else State.LYING if glimpsed or not scene.hand_on(place) else State.HIDDEN
    return replace(track, state=state, misses=0, missed=math.inf)


def _is_gone(track: Track, time: float) -> bool:
    return track.state == State.MISSING and time - track.missed > t.GONE_AFTER


def _was_glimpse(track: Track, time: float) -> bool:
    """Of a card that never lay, and is out of sight."""
    return not track.has_lain and time - max(track.seen, track.touched if track.reads > 1 else 0) > t.GLIMPSE + t.RESTLESS_GAP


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


def _rest(track: Track, time: float, in_hand: bool, at_edge: bool) -> Origin | None:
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
