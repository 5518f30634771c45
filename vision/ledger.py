"""The cards on the table that are already accounted for, and so which cards are new.

An index is old if it names a known card, if its pixels have not changed, or if it is a poor reading
just where an old index lay. Only the rest are grouped, so a heap's corners do not mix with a new play's.
"""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

import numpy as np

from daifugo import JOKER, Card
from vision.arrays import Floats, Pixels, length, unit
from vision.change import Change
from vision.nets.networks import Naming
from vision.nets.outputs import JOKER_FACE
from vision.read.findings import Finding, bare_faces, doubt_copies, from_groups, with_faces
from vision.read.grouping import Frame, Group, group_indices
from vision.read.indices import CARDS, Index
from vision.read.layout import frame_of
from vision.read.leftovers import leftovers
from vision.read.reader import arrange
from vision.read.reading import Reading, SeenCard
from vision.read.rows import Placed
from vision.track.views import share
from vision.watching import Table

_MOVED_AWAY = 1.3  # card heights; any less is a nudge
_LIKE_A_JOKER = 0.7
_PART_OF_A_PLAY = 2.3
_POOR, _BEYOND_DOUBT = 0.6, 0.97
_A_LITTLE_INK, _MOST_INK, _NEARLY_ALL_INK = 0.05, 0.35, 0.7  # shares of an index that are new


@dataclass(frozen=True, eq=False)
class Lying:
    card: Card | None
    play: str  # the caller's name for the play that it belongs to
    frame: Frame
    indices: tuple[Floats, ...]
    showing: bool = True


class Fate(Enum):
    PRESENT = auto()
    BURIED = auto()
    UNDER_ARM = auto()
    MOVED_AWAY = auto()
    GONE = auto()


@dataclass(frozen=True)
class Ledger:
    lying: tuple[Lying, ...] = ()  # lowest first
    table: Table | None = None  # as it was when these were all its cards

    def plus(self, cards: Iterable[SeenCard], play: str) -> "Ledger":
        added = (Lying(seen.card, play, frame_of(seen), tuple(np.array(seen.indices))) for seen in cards)
        return replace(self, lying=(*self.lying, *added))

    def renamed(self, old: str, new: str) -> "Ledger":
        return replace(self, lying=tuple(replace(one, play=new) if one.play == old else one for one in self.lying))


@dataclass(frozen=True)
class Difference:
    new: Reading
    fates: tuple[tuple[Lying, Fate], ...]
    ledger: Ledger  # brought up to this table, without the new cards
    beneath: Ledger  # the same, but the new cards would be found new again
    is_as_it_was: bool  # every card that showed is read again in its place

    def fates_of(self, plays: Collection[str]) -> set[Fate]:
        return {fate for lying, fate in self.fates if lying.play in plays}

    def swept(self, plays: Collection[str]) -> bool:
        fates = self.fates_of(plays)
        return bool(fates & {Fate.GONE, Fate.MOVED_AWAY}) and not fates & {Fate.PRESENT, Fate.UNDER_ARM}


def compare(ledger: Ledger, table: Table, spent: Collection[Card] = (), loose: Collection[str] = ()) -> Difference:
    """`spent` cards are old wherever they show. `loose` plays are due to be picked up, so are never buried."""
    change = Change(ledger.table, table)
    lying = [
        replace(one, frame=change.frame(one.frame), indices=tuple(map(change.point, one.indices)))
        for one in ledger.lying
    ]
    scene = _Scene(change, lying, {*spent, *(one.card for one in lying if one.card != JOKER)})
    in_sight = [index for index in table.look.indices if not change.is_under(table.in_hand, index.sighting)]
    fresh = [index for index in in_sight if scene.is_new(index, in_sight)]
    old_groups = group_indices([index for index in in_sight if not any(index is other for other in fresh)])
    old, new = from_groups(old_groups), from_groups(group_indices(fresh, table.look.faces), beside=old_groups)
    new = [finding for finding in new if not _is_stray_print(finding, new, old)]
    new = with_faces(new, [face for face in bare_faces(table.look.faces, new) if scene.is_new_face(face, new, old)])
    new += scene.strips_beside(new, old)
    new = [
        one for one in new if not _is_far_from_the_play(one, new) and (one.card is None or one.card not in scene.known)
    ]
    found = scene.find_again(old_groups, new)
    new = [finding for finding in new if not any(finding.placed.frame is frame for frame in found.values())]
    new = [finding for finding in new if finding.card != JOKER or JOKER not in spent]
    fates = scene.fates(found, [finding.placed.frame for finding in new], loose)
    kept = tuple(_updated(one, fate, found.get(one)) for one, fate in fates if fate != Fate.GONE)
    in_place = [found.get(one) is one.frame for one in lying if one.showing]
    after, beneath = Ledger(kept, change.after()), Ledger(kept, change.before)
    return Difference(arrange(doubt_copies(new)), fates, after, beneath, bool(in_place) and all(in_place))


def _is_stray_print(finding: Finding, new: Sequence[Finding], old: Sequence[Finding]) -> bool:
    """A lone, poor index can be a card only where other new cards may hide the rest of it."""
    marks, frame = finding.placed.corners, finding.placed.frame
    if len(marks) > 1 or finding.named:
        return False
    # A nudge makes all of an old card's print new.
    in_full_view = (card.placed.frame for card in old if len(card.placed.corners) > 1)
    on_old_card = any(np.abs(other.locate(marks[0].middle)).max() < 1 for other in in_full_view)
    return on_old_card or not any(other.named and _apart(other.placed.frame, frame) < 1 for other in new)


def _is_far_from_the_play(finding: Finding, new: Sequence[Finding]) -> bool:
    """Something doubtful, such as the pattern on a pile that was drawn from, well away from the sure cards."""
    distances = [_apart(other.placed.frame, finding.placed.frame) for other in new if other.sure]
    return bool(distances) and min(distances) > _PART_OF_A_PLAY


def _updated(one: Lying, fate: Fate, frame: Frame | None) -> Lying:
    if frame is None or frame is one.frame:
        return one if fate == Fate.UNDER_ARM else replace(one, showing=fate == Fate.PRESENT)
    places = [one.frame.locate(point) for point in one.indices]
    indices = tuple(frame.center + x * frame.across + y * frame.down for x, y in places)
    return replace(one, frame=frame, indices=indices, showing=True)


def _apart(a: Frame, b: Frame) -> float:
    return length(a.center - b.center) / a.height


def _same_pose(a: Frame, b: Frame, within: float) -> bool:
    return _apart(a, b) < within and abs(float(unit(a.down) @ unit(b.down))) > 0.95


def _at_index_of(one: Lying, index: Index) -> bool:
    """Whether it is where one of that card's indices was seen, or where the twin of one must be."""
    middle, span = index.sighting.middle, index.sighting.span
    points = [*one.indices, *(2 * one.frame.center - point for point in one.indices)]
    upright = abs(float(unit(span) @ unit(one.frame.down))) > 0.9
    return upright and any(length(middle - point) < length(span) * 0.5 for point in points)


@dataclass(frozen=True)
class _Scene:
    change: Change
    lying: Sequence[Lying]
    known: set[Card | None]

    def is_new(self, index: Index, others: Sequence[Index]) -> bool:
        if CARDS[index.name] in self.known:
            return False
        ink = self.change.new_ink(index.sighting)
        beneath = [one for one in self.lying if _at_index_of(one, index)]
        if any(one.card == CARDS[index.name] for one in beneath):
            return False  # a joker
        if index.confidence < _POOR and (beneath or self.change.is_under(self.change.table.hidden, index.sighting)):
            return False
        twins = (other for other in others if other is not index and other.name == index.name)
        if index.confidence > 0.9 and any(twin.confidence > 0.9 for twin in twins):
            return ink > _A_LITTLE_INK
        return ink > _MOST_INK and (not beneath or index.confidence >= _BEYOND_DOUBT or ink > _NEARLY_ALL_INK)

    def is_new_face(self, face: Naming, new: Sequence[Finding], old: Sequence[Finding]) -> bool:
        frame = Frame.of(face.sighting)
        whole = self.change.area([frame], 0.9)
        named = self.change.area((finding.placed.frame for finding in new if finding.named), 1.1)
        own = whole & ~named & ~self.change.table.in_hand
        if share(own, of=whole) < 0.4 or share(self.change.mask, of=own) < 0.1:
            return False
        # A joker may be laid squarely on an old card, and is not that card showing again.
        is_joker = face.kinds[JOKER_FACE] > _LIKE_A_JOKER
        buried = (one.frame for one in self.lying if not one.showing and (one.card == JOKER or not is_joker))
        read = (one.placed.frame for one in old if one.card == JOKER or not is_joker or one.is_read_on(frame))
        return not any(_same_pose(one, frame, 0.15) for one in buried) and not any(
            _same_pose(one, frame, 0.3) for one in read
        )

    def strips_beside(self, new: Sequence[Finding], old: Sequence[Finding]) -> list[Finding]:
        """Half-covered cards at the ends of a new row, which show no index."""
        change, table = self.change, self.change.table
        sure = [finding.placed.frame for finding in new if finding.sure]
        known = [*(finding.placed.frame for finding in (*new, *old)), *(one.frame for one in self.lying)]
        strips = []
        for frame in leftovers(table.look.surfaces, known) if sure else ():
            own = change.area([frame], 0.9) & ~change.area(known, 1.1)
            is_new = share(change.mask, of=own) > 0.5 and not (own & (table.hidden | table.in_hand)).any()
            if is_new and any(_same_pose(card, frame, 0.7) for card in sure):
                strips.append(Finding(Placed(frame)))
        return strips

    def find_again(self, groups: Sequence[Group], new: Sequence[Finding]) -> dict[Lying, Frame]:
        """Where each old card is seen. Jokers are not told apart by name, so one that moved looks new."""
        found = {}
        for one in self.lying:
            named = [group for group in groups if group.card == one.card]
            if any(_at_index_of(one, index) for group in named for index in group.indices):
                found[one] = one.frame
            elif named and one.card != JOKER and (best := max(named, key=lambda group: group.best)).best > 0.8:
                found[one] = best.frame
        swept_aside = any(_apart(one.frame, frame) > _MOVED_AWAY for one, frame in found.items())
        others = any(finding.named and finding.card != JOKER for finding in new)
        jokers = [finding.placed.frame for finding in new if finding.card == JOKER]
        for one in (one for one in self.lying if one.card == JOKER):
            for frame in jokers:
                # Among other new cards it is no nudge, but the second joker laid on the first.
                nudged = one.showing and not others and _apart(one.frame, frame) < 0.7
                in_its_place = (one in found or not one.showing) and _same_pose(one.frame, frame, 0.1)
                if in_its_place or (one not in found and (swept_aside or nudged)):
                    found[one] = frame
                    jokers = [other for other in jokers if other is not frame]
                    break
        return found

    def fates(
        self, found: dict[Lying, Frame], new: Sequence[Frame], loose: Collection[str]
    ) -> tuple[tuple[Lying, Fate], ...]:
        above, fates = self.change.area(new, 1.25), []
        for one in reversed(self.lying):
            fate = self._fate(one, found.get(one), above, one.play in loose)
            if fate not in (Fate.GONE, Fate.MOVED_AWAY):
                above = above | self.change.area([one.frame], 1.1)
            fates.append((one, fate))
        return tuple(reversed(fates))

    def _fate(self, one: Lying, seen_at: Frame | None, above: Pixels, is_loose: bool) -> Fate:
        if seen_at:
            return Fate.MOVED_AWAY if _apart(one.frame, seen_at) > _MOVED_AWAY else Fate.PRESENT
        whole = self.change.area([one.frame])
        if share(self.change.table.hidden, of=whole) > 0.15:
            return Fate.UNDER_ARM
        bare = whole & ~above
        if share(bare, of=whole) > 0.15 and share(self.change.mask, of=bare) < 0.06:
            return Fate.PRESENT if one.showing else Fate.BURIED
        return Fate.BURIED if share(bare, of=whole) < 0.8 and not is_loose else Fate.GONE
