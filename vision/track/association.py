"""Says which track each detection is. A deck has each card once, so a name finds a card wherever it has gone."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from daifugo import JOKER
from vision.plane import alignment
from vision.track import thresholds as t
from vision.track.observations import Detection
from vision.track.tracks import State, Track


@dataclass(frozen=True)
class Association:
    """One read, shared out among the tracks."""

    found: dict[int, Detection]  # by track
    glimpsed: dict[int, Detection]  # poorly read where they lie, as a half-covered card is
    new: list[Detection]


def shift(track: Track, one: Detection) -> float:
    """How far a card has moved. An index is placed far more exactly than the centre that is guessed from it."""
    pairs = ((a, b) for a in track.marks for b in one.marks if alignment(a.span, b.span) > t.UNTURNED)
    by_marks = min((abs(a.middle - b.middle) for a, b in pairs), default=math.inf) / track.place.height
    by_centers = track.place.apart(one.place)
    if by_marks < t.SAME_FACE:
        return by_marks
    # With no index to compare, the first read of another corner must not pass for a move.
    is_parallel = abs(alignment(track.place.down, one.place.down)) > t.UNTURNED
    discount = t.CENTRE_DISCOUNT if by_centers < t.SAME_PLACE * t.CENTRE_SLACK else 1
    return by_centers * discount if is_parallel else max(by_centers, t.SAME_FACE)


def associate(tracks: Sequence[Track], detections: Sequence[Detection], is_sharp: bool) -> Association:
    found: dict[int, Detection] = {}
    glimpsed: dict[int, Detection] = {}
    left = list(detections)
    shifts = {(track.id, id(one)): shift(track, one) for track in tracks for one in detections}
    pairs = sorted(((a, b) for a in tracks for b in detections), key=lambda pair: shifts[pair[0].id, id(pair[1])])

    def pair_off(fits: Callable[[Track, Detection, float], bool], into: dict[int, Detection], again: bool) -> None:
        for track, one in pairs:
            is_free = any(one is other for other in left) and (again or track.id not in found)
            if is_free and fits(track, one, shifts[track.id, id(one)]):
                into.setdefault(track.id, one)
                left[:] = [other for other in left if other is not one]

    pair_off(_is_in_place, found, again=False)
    pair_off(_is_other_suit, glimpsed, again=False)
    pair_off(lambda track, one, _: one.sure and _has_name(track, one), found, again=False)
    pair_off(lambda track, one, by: _is_poor_read(track, one, by, is_sharp), glimpsed, again=True)
    pair_off(_has_moved, found, again=False)
    pair_off(_is_better_read, found, again=False)
    pair_off(lambda track, one, _: track.id in found and _is_other_end(found[track.id], one), {}, again=True)
    return Association(found, {number: one for number, one in glimpsed.items() if number not in found}, left)


def _has_name(track: Track, one: Detection) -> bool:
    return one.card == track.card and one.card not in (None, JOKER)


def _is_in_place(track: Track, one: Detection, by: float) -> bool:
    # The second joker may be laid across the first, with one corner just where the first one's was.
    are_whole_jokers = one.card == JOKER and min(len(one.marks), len(track.marks)) > 1
    if are_whole_jokers and abs(alignment(track.place.down, one.place.down)) < t.JOKER_UNTURNED:
        return False
    return one.card == track.card and by < (t.SAME_PLACE if one.marks and track.marks else t.SAME_FACE)


def _is_other_suit(track: Track, one: Detection, by: float) -> bool:
    """A corner that is read with the wrong suit must not fetch the card of that name from where it lies."""
    has_its_rank = track.card is not None and one.card is not None and one.card.rank == track.card.rank
    is_there = track.state in (State.LYING, State.HIDDEN) and by < t.SAME_PLACE
    return has_its_rank and is_there and len(one.marks) == 1 and _is_at_a_mark(track, one)


def _is_better_read(track: Track, one: Detection, by: float) -> bool:
    """A card that has only just come may have been misread, with a finger on its corner."""
    if track.seen - track.arrived > t.TOGETHER or track.touched > track.arrived + t.TOGETHER:
        return False
    shares_a_mark = any(mark.is_at(own.middle) for mark in one.marks for own in track.marks)
    is_unproven = not (track.is_whole and track.votes[0].sure) or not one.is_unmistakable
    return track.state != State.MISSING and by < t.SAME_PLACE and shares_a_mark and is_unproven


def _has_moved(track: Track, one: Detection, by: float) -> bool:
    """For a doubtful read, which may be of any card."""
    is_on_its_way = track.state in (State.HELD, State.MISSING)
    return _has_name(track, one) and (is_on_its_way or by < t.NUDGE)


def _is_other_end(found: Detection, one: Detection) -> bool:
    """A card that something lies across may be read as two."""
    is_half = len(one.marks) == 1 and found.place.holds(one.marks[0].middle, t.OTHER_END_REACH)
    return is_half and one.card == found.card and (one.card != JOKER or found.place.apart(one.place) < t.SAME_PLACE)


def _is_poor_read(track: Track, one: Detection, by: float, is_sharp: bool) -> bool:
    """Whether something that is not read as this card, but lies just where it does, is this card all the same."""
    if track.state == State.MISSING or not (by < (t.SAME_PLACE if one.marks else t.SAME_FACE)):
        return False
    if not one.marks:
        return not (one.card == JOKER and is_sharp)  # a joker with no index may be laid squarely on it
    is_undisturbed = track.touched < track.arrived + t.LETTING_GO
    if not track.is_known and (one.card in track.reading.likely or not track.has_lain or is_undisturbed):
        return True
    # In a sharp frame, a whole card of another rank may have been laid squarely on it.
    may_be_on_top = is_sharp and track.reading.sure and not one.was_there
    if one.card is None or (len(one.marks) > 1 and one.confidence < t.FAIR_READING and not may_be_on_top):
        return True
    has_its_rank = track.card is not None and one.card.rank == track.card.rank
    if len(one.marks) > 1:
        return has_its_rank and not one.sure
    return _is_at_a_mark(track, one) and (has_its_rank or one.card == JOKER or one.confidence < t.BEYOND_DOUBT)


def _is_at_a_mark(track: Track, one: Detection) -> bool:
    [mark], twins = one.marks, [2 * track.place.center - own.middle for own in track.marks]
    points = [*(own.middle for own in track.marks), *twins]
    return not one.sure or any(mark.is_at(point) for point in points)
