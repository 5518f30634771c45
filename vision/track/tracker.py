"""From observations to tracks. It sees no pixels, so a recording gives the same tracks as the camera did."""

import math
from collections import deque
from dataclasses import replace
from itertools import count

from vision.capture.framing import Hint, hint_for_shapes
from vision.plane import as_vector
from vision.track import thresholds as t
from vision.track.association import associate
from vision.track.health import Health, HealthLine
from vision.track.observations import Detection, Observation
from vision.track.resting import coming_to_rest, moved_unnamed, noting_fans
from vision.track.scene import Scene
from vision.track.sides import sides_of
from vision.track.states import can_learn, is_a_double, is_gone, not_seen, seen_again, was_glimpse
from vision.track.tracks import Origin, State, Table, Track


class Tracker:
    """Follows each card from the hand that brings it until its place is seen without it."""

    def __init__(self) -> None:
        self._tracks: list[Track] = []
        self._ids = count()
        self._recent: deque[Scene] = deque()
        self._health = HealthLine()
        self._opening: Scene | None = None  # the first read, at the start or after a gap
        self._origin = Origin.THERE_FIRST  # of the cards in that read
        self._usable = -math.inf  # when the last usable frame came
        self._is_read = False

    def update(self, observation: Observation) -> Table:
        scene, time = Scene(observation), observation.time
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

    def _follow(self, scene: Scene, time: float) -> None:
        if self._opening and time - self._usable > t.LONG_GAP:
            self._opening, self._origin, self._is_read = None, Origin.UNSEEN, False
        self._usable = time
        self._recent.append(scene)
        while not 0 <= time - self._recent[0].seen.time <= t.REACH_MEMORY + t.LONG_EDGE_WAIT:
            self._recent.popleft()
        self._tracks = [scene.touching(track) for track in self._tracks if not is_gone(track, time)]
        if scene.seen.was_read:
            self._opening, self._is_read = self._opening or scene, True
            self._take_read(scene, time)
            self._join_namesakes(time)
            self._settle(scene)

    def _take_read(self, scene: Scene, time: float) -> None:
        read = associate(self._tracks, scene.cards, scene.is_sharp)
        tracks, unseen = [], []
        for track in self._tracks:
            if track.id in read.found:
                tracks.append(seen_again(track, read.found[track.id], scene))
            elif track.id in read.glimpsed and can_learn(track, read.glimpsed[track.id]):
                tracks.append(seen_again(track, read.glimpsed[track.id], scene))
            else:
                unseen.append(track)
        tracks += [self._new_track(one, scene) for one in read.new if scene.is_sharp or one.rank_sure]
        # From the top down, so that cards which have left together do not pass for covering one another.
        unseen = [one for one in unseen if not was_glimpse(one, time) and not is_a_double(one, tracks)]
        for track in sorted(unseen, key=lambda one: -one.arrived):
            present = [one for one in tracks if not one.misses and (one.has_lain or one.seen == time)]
            tracks.append(not_seen(track, present, scene, track.id in read.glimpsed))
        self._tracks = sorted(tracks, key=lambda track: track.id)

    def _new_track(self, one: Detection, scene: Scene) -> Track:
        time, opening = scene.seen.time, self._opening
        assert opening
        track = scene.touching(
            Track(next(self._ids), one.place, one.marks, (one,), time, time, time, latest=(one,), steady_since=time)
        )
        if time - opening.seen.time < t.OPENING and not opening.is_bare(one.place.center):
            since = (past for past in self._recent if past.seen.time >= opening.seen.time)
            # A slow camera gets sharp late. A card that was plainly not there in a sharp frame has been laid since.
            was_legible = opening is not scene and opening.is_sharp and bool(opening.cards)
            if not was_legible and not any(past.hand_on(one.place) for past in since):
                return replace(track, origin=self._origin)
        return replace(track, origin=Origin.OVERLOOKED) if one.was_there else track

    def _settle(self, scene: Scene) -> None:
        """Held cards that have come to rest begin to lie."""
        self._tracks = noting_fans(self._tracks, scene)
        for track, origin in coming_to_rest(self._tracks, scene, self._recent):
            lying = replace(track, state=State.LYING, has_lain=True, origin=origin, sides=sides_of(track, self._recent))
            if not track.has_lain and (same := moved_unnamed(track, self._tracks)):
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

    def _fault(self, scene: Scene) -> Health:
        """The frame's own, or else one in how the newest cards lie in it."""
        showing = [one for one in self._tracks if one.state == State.LYING and one.card and one.origin == Origin.LAID]
        if scene.seen.health != Health.GOOD or not showing:
            return scene.seen.health
        newest = [one for one in showing if one.arrived > max(other.arrived for other in showing) - 1]
        places = [one.place.seen_from(scene.seen.pose) for one in newest]
        hint = hint_for_shapes([(as_vector(place.across), as_vector(place.down)) for place in places])
        if hint:
            return Health.STEEP if hint == Hint.STEEP else Health.FAR
        is_cut = any(not scene.is_inside(point) for one in newest for point in one.place.samples)
        return Health.EDGE if is_cut else Health.GOOD
