"""An observation in the table's own coordinates, and what it shows of any place."""

from dataclasses import dataclass, replace
from functools import cached_property

from vision.track import thresholds as t
from vision.track.geometry import Place, Shape
from vision.track.health import Health
from vision.track.observations import Arm, Detection, Observation
from vision.track.tracks import Track


@dataclass(frozen=True)
class Scene:
    """An observation in the table's own coordinates."""

    seen: Observation

    @cached_property
    def arms(self) -> list[Arm]:
        return [replace(arm, shape=arm.shape.seen_from(self.seen.pose.inverse)) for arm in self.seen.arms]

    @cached_property
    def cards(self) -> list[Detection]:
        cards = [one.seen_from(self.seen.pose.inverse) for one in self.seen.cards or ()]
        return cards if self.is_sharp else [replace(one, sure=False) for one in cards]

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

    def is_rooted(self, arm: Arm) -> bool:
        """Whether it is joined to the picture's edge."""
        margin = abs(self.seen.size) * t.ROOT_MARGIN
        return not all(self.seen.holds(self.seen.pose(point), margin) for point in arm.shape.points)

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
