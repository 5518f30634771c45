"""What one frame showed, in that frame's pixels. It can be recorded, so the later stages replay with no video."""

import math
from dataclasses import dataclass, field, replace
from typing import Any

from daifugo import DECK, JOKER, Card
from vision.nets.crops import Patch
from vision.track import thresholds as t
from vision.track.geometry import Place, Pose, Shape
from vision.track.health import Health

_CARDS = {str(card): card for card in DECK}


@dataclass(frozen=True)
class Mark:
    """A corner index."""

    middle: complex
    span: complex  # from the rank to the suit

    def is_at(self, point: complex) -> bool:
        return abs(self.middle - point) < abs(self.span) * t.ON_INDEX


@dataclass(frozen=True)
class Detection:
    """A card, or a face that could not be named, as one read found it."""

    place: Place
    marks: tuple[Mark, ...]
    likely: tuple[Card, ...]  # best first
    confidence: float
    named: bool = True
    doubted: bool = False  # whatever its confidence
    sure: bool = True
    rank_sure: bool = True
    was_there: bool = False  # its place looked the same a while ago. Not asked of a card that is surely named.
    patches: tuple[Patch, ...] = field(default=(), compare=False, repr=False)  # to teach from; never recorded

    @property
    def card(self) -> Card | None:
        return self.likely[0] if self.named else None

    @property
    def is_unmistakable(self) -> bool:
        """Many things pass for a joker, but few for a card with a rank and a suit."""
        return self.sure and self.card != JOKER

    def seen_from(self, pose: Pose) -> "Detection":
        marks = tuple(Mark(pose(mark.middle), mark.span * pose.turn) for mark in self.marks)
        return replace(self, place=self.place.seen_from(pose), marks=marks)


@dataclass(frozen=True)
class Arm:
    """A hand, with as much of its arm as shows."""

    shape: Shape
    side: float  # where its player sits, as an hour of the picture's clock face
    moving: bool = True


@dataclass(frozen=True)
class Observation:
    """One frame. Hands are followed in every frame, and cards read only when they may have changed."""

    time: float
    size: complex
    pose: Pose = Pose()  # noqa: RUF009  (frozen)
    arms: tuple[Arm, ...] = ()
    cards: tuple[Detection, ...] | None = None  # None if it was not read
    surface: tuple[Shape, ...] = ()  # where the read found face-up card, legible or not
    stirring: tuple[Shape, ...] = ()  # where something was moving, so that the read may have missed a card there
    health: Health = Health.GOOD  # of this frame alone
    changed: bool = True  # since the last frame

    @property
    def was_read(self) -> bool:
        return self.cards is not None

    def holds(self, point: complex, margin: float = 0) -> bool:
        return margin <= point.real <= self.size.real - margin and margin <= point.imag <= self.size.imag - margin

    def is_at_edge(self, place: Place) -> bool:
        return not all(self.holds(corner, t.EDGE * place.height) for corner in place.corners)

    def to_json(self) -> dict[str, Any]:
        return {
            "t": round(self.time, 3),
            "size": _flat(self.size),
            "pose": _flat(self.pose.turn, self.pose.shift, digits=5),
            "arms": [[round(arm.side, 2), arm.moving, _flat(*arm.shape.points)] for arm in self.arms],
            "cards": None if self.cards is None else [_card_to_json(one) for one in self.cards],
            "surface": [_flat(*shape.points) for shape in self.surface],
            "stirring": [_flat(*shape.points) for shape in self.stirring],
            "health": self.health.value,
            "changed": self.changed,
        }

    @staticmethod
    def from_json(data: dict[str, Any]) -> "Observation":
        """Raises `KeyError`, `TypeError` or `ValueError` if it is damaged."""
        [size], (turn, shift) = _points(data["size"]), _points(data["pose"])
        if not turn:
            raise ValueError("a pose cannot shrink the table to nothing")
        return Observation(
            _number(data["t"]),
            size,
            Pose(turn, shift),
            tuple(Arm(Shape(_points(shape)), _number(side), bool(moving)) for side, moving, shape in data["arms"]),
            None if data["cards"] is None else tuple(map(_card_from_json, data["cards"])),
            tuple(Shape(_points(shape)) for shape in data["surface"]),
            tuple(Shape(_points(shape)) for shape in data["stirring"]),
            Health(data["health"]),
            bool(data["changed"]),
        )


def _flat(*points: complex, digits: int = 1) -> list[float]:
    return [round(part, digits) for point in points for part in (point.real, point.imag)]


def _number(value: float) -> float:
    if not math.isfinite(value):
        raise ValueError(f"{value} is not a finite number")
    return value


def _points(flat: list[float]) -> tuple[complex, ...]:
    if not flat:
        raise ValueError("there are no points")
    return tuple(complex(_number(x), _number(y)) for x, y in zip(flat[::2], flat[1::2], strict=True))


def _card_to_json(one: Detection) -> dict[str, Any]:
    return {
        "place": _flat(one.place.center, one.place.across, one.place.down),
        "marks": [_flat(mark.middle, mark.span) for mark in one.marks],
        "likely": [str(card) for card in one.likely],
        "confidence": round(one.confidence, 4),
        "is": [flag for flag in ("named", "doubted", "sure", "rank_sure", "was_there") if getattr(one, flag)],
    }


def _card_from_json(data: dict[str, Any]) -> Detection:
    first, *others = (_CARDS[name] for name in data["likely"])
    return Detection(
        Place(*_points(data["place"])),
        tuple(Mark(*_points(mark)) for mark in data["marks"]),
        (first, *others),
        _number(data["confidence"]),
        named="named" in data["is"],
        doubted="doubted" in data["is"],
        sure="sure" in data["is"],
        rank_sure="rank_sure" in data["is"],
        was_there="was_there" in data["is"],
    )
