"""A track is one physical card: where it is on the table, what it has been read as, and what state it is in."""

import math
import statistics
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from functools import cached_property

from daifugo import JOKER, Card
from vision.nets.detector import Candidate
from vision.plane import Axes, dot
from vision.read.findings import Finding, doubt_copies
from vision.read.reader import arrange
from vision.read.reading import Reading
from vision.read.rows import Placed
from vision.read.thresholds import MOST_OFFERED, SURE
from vision.track import thresholds as t
from vision.track.geometry import Place, Pose
from vision.track.health import Health
from vision.track.observations import Detection, Mark


class State(StrEnum):
    """What is known of a card now. One that is gone has no track any more."""

    HELD = auto()  # in a hand, or moving
    LYING = auto()
    HIDDEN = auto()  # under an arm, or outside the picture
    COVERED = auto()  # by other cards
    MISSING = auto()  # its place has been seen without it. It is gone unless it soon turns up.


class Origin(StrEnum):
    """How a card came to lie on the table."""

    LAID = auto()
    THERE_FIRST = auto()  # before the camera looked
    OVERLOOKED = auto()  # a doubtful thing that lay there for a while before it was noticed
    UNSEEN = auto()  # while the camera could not see
    GRIPPED = auto()  # it is at rest, but no hand was seen to let go of it


@dataclass(frozen=True)
class Track:
    """One card, followed from frame to frame. Its lengths are in the table's own coordinates."""

    id: int
    place: Place
    marks: tuple[Mark, ...]
    votes: tuple[Detection, ...]  # its best reads, best first
    born: float  # when it was first seen
    arrived: float  # and first where it is now
    seen: float  # and last
    state: State = State.HELD
    origin: Origin = Origin.LAID
    has_lain: bool = False
    sides: tuple[float, ...] = ()  # of the arms that may have brought it here, likeliest first
    latest: tuple[Detection, ...] = ()  # its last few reads, newest first
    reads: int = 1  # since it arrived
    steady_since: float = -math.inf  # when it last so much as trembled
    touched: float = -math.inf  # when a hand was last on it
    toucher: float | None = None  # and from which side
    is_grasped: bool = False  # a still hand was beside it, and has not been seen to move away
    fanned_at: Place | None = None  # where it was last seen in a fan near the edge
    misses: int = 0  # reads in a row that showed its place without it
    missed: float = math.inf  # the first of those

    @cached_property
    def reading(self) -> Detection:
        """What its votes come to. One bad read changes nothing, and two that disagree make it doubtful."""
        weights = Counter[Card | None]()
        for vote in self.votes:
            worth = (3 if vote.sure else 1) * (2 if len(vote.marks) > 1 else 1)
            weights[vote.card] += round(100 * vote.confidence * worth) if vote.named else 30
        [(card, weight)] = weights.most_common(1)
        agreeing = [vote for vote in self.votes if vote.card == card]
        is_steady = len(agreeing) >= 3 and not any(vote.doubted for vote in agreeing[:3])
        is_proven = agreeing[0].is_unmistakable or sum(vote.sure for vote in agreeing) > 1
        is_clear = is_proven or (is_steady and statistics.fmean(v.confidence for v in agreeing[:3]) >= t.AGREED)
        sure = card is not None and is_clear and weight >= t.MAJORITY * weights.total()
        of_rank = sum(n for other, n in weights.items() if other and card and other.rank == card.rank)
        has_rank = card != JOKER and any(vote.rank_sure for vote in agreeing)
        rank_sure = sure or (has_rank and of_rank >= t.MAJORITY * weights.total())
        likely = tuple(dict.fromkeys(one for vote in (agreeing[0], *self.votes) for one in vote.likely))
        confidence = max(agreeing[0].confidence, SURE * sure)
        return replace(agreeing[0], likely=likely[:MOST_OFFERED], confidence=confidence, sure=sure, rank_sure=rank_sure)

    @property
    def card(self) -> Card | None:
        return self.reading.card

    @property
    def side(self) -> float | None:
        return next(iter(self.sides), None)

    @property
    def is_known(self) -> bool:
        """Whether its rank is beyond doubt, so that it is surely a card."""
        return self.reading.rank_sure

    @property
    def is_whole(self) -> bool:
        """Whether both its ends have been read, so that it lay on top."""
        return sum(2 if vote.is_unmistakable else 1 for vote in self.votes if len(vote.marks) > 1) > 1

    def voting(self, vote: Detection) -> "Track":
        ranked = sorted((*self.votes, vote), key=lambda one: (not one.sure, -len(one.marks[:2]), -one.confidence))
        return replace(self, votes=tuple(ranked[: t.VOTES]))


@dataclass(frozen=True)
class Table:
    """Every card that has lain on the table and is not gone, at one moment."""

    time: float
    tracks: tuple[Track, ...] = ()
    pose: Pose = Pose()  # noqa: RUF009  (frozen)
    held: tuple[Track, ...] = ()  # cards in view that have not lain yet
    health: Health = Health.GOOD
    is_read: bool = True  # since the camera last lost sight of it


def reading_of(tracks: Sequence[Track], pose: Pose) -> Reading:
    """Those cards in reading order, in the pixels of a frame with that pose."""
    return arrange(doubt_copies([_finding(track, pose) for track in tracks]))


def _finding(track: Track, pose: Pose) -> Finding:
    # Of four indices, those that a neighbour has since covered would put the two in the wrong order.
    showing = next((read.marks for read in track.latest if len(read.marks) > 1), ())
    marks = showing if len(track.marks) > 2 and showing else track.marks
    one = replace(track.reading, place=track.place, marks=marks).seen_from(pose)
    axes = one.place

    def candidate(mark: Mark) -> Candidate:
        end = 1 if dot(mark.span, axes.down) > 0 else -1
        return Candidate(1, mark.middle, mark.span, Axes(axes.center, axes.across * end, axes.down * end))

    placed = Placed(axes, tuple(map(candidate, one.marks)))
    return Finding(placed, one.likely, one.confidence, one.named, not one.sure, one.rank_sure, one.patches, track.id)
