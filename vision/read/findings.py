"""Weighs groups of indices and bare faces: which are cards, which are questions, which are nothing."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from daifugo import DECK, JOKER, Card
from vision.arrays import Floats, length, unit
from vision.nets.crops import Patch
from vision.nets.networks import Classification
from vision.nets.outputs import FACE, JOKER_FACE
from vision.read import thresholds as t
from vision.read.grouping import Axes, Group
from vision.read.indices import CARDS
from vision.read.rows import Placed

_IN_A_DECK = Counter(DECK)


@dataclass(frozen=True)
class Finding:
    """One card that was found: where it lies, what it may be and how sure that is."""

    placed: Placed
    likely: tuple[Card, ...] = (JOKER,)
    confidence: float = 0
    named: bool = False
    doubted: bool = False
    rank_sure: bool = False
    patches: tuple[Patch, ...] = ()
    track: int | None = None

    @property
    def card(self) -> Card | None:
        return self.likely[0] if self.named else None

    @property
    def sure(self) -> bool:
        return self.named and self.confidence >= t.SURE and not self.doubted


def from_groups(groups: Sequence[Group], beside: Sequence[Group] = ()) -> list[Finding]:
    """A finding for each group that is not mere decoration. `beside` are other cards, used only as context."""
    solid = [group for group in (*groups, *beside) if group.best >= t.SURE]
    kept = (group for group in groups if not any(_is_decoration(group, card) for card in solid))
    return [_from_group(group, solid) for group in kept]


def _has_company(axes: Axes, sure_cards: Sequence[Axes]) -> bool:
    def is_next_to(card: Axes) -> bool:
        is_alike = t.NEIGHBOUR_SIZE[0] < axes.height / card.height < t.NEIGHBOUR_SIZE[1]
        is_parallel = abs(float(unit(axes.down) @ unit(card.down))) > t.PARALLEL
        if not (is_alike and is_parallel):
            return False
        return t.NEIGHBOUR_DISTANCE[0] < length(axes.center - card.center) / card.height < t.NEIGHBOUR_DISTANCE[1]

    return any(map(is_next_to, sure_cards))


def _likely(chances: Floats) -> tuple[Card, ...]:
    order = np.argsort(-chances)[: t.MOST_OFFERED]
    return tuple(CARDS[name] for name in order if name == order[0] or chances[name] > t.WORTH_OFFERING)


def _from_group(group: Group, solid: Sequence[Group]) -> Finding:
    likely, has_company = _likely(group.chances), _has_company(group.axes, [card.axes for card in solid])
    of_rank = sum(chance for card, chance in zip(CARDS, group.chances, strict=True) if card.rank == likely[0].rank)
    needed = t.NAMED_ALONE if len(group.corners) == 1 and not has_company else t.NAMED
    confidence = group.presence * float(group.chances.max())
    named = bool(group.presence * of_rank >= needed)
    clear = {CARDS[index.name].rank for index in group.indices if index.presence >= t.NAMED}
    is_tiny = max(group.axes.height, 2 * length(group.axes.across) / t.CARD_SHAPE) < t.SMALLEST_SURE
    is_suspect = is_tiny or group.narrow or any(_is_part_of_a_joker(group, card) for card in solid)
    rank_sure = bool(named and group.presence * of_rank >= t.SURE and len(clear) == 1 and not is_suspect)
    doubted = group.disputed or is_suspect
    patches = tuple(index.patch for index in group.indices if index.patch and index.presence >= t.NAMED)
    return Finding(Placed(group.axes, group.corners), likely, confidence, named, doubted, rank_sure, patches)


def _is_part_of_a_joker(group: Group, card: Group) -> bool:
    """Whether a lone index may be a joker's own print: a card in its picture, or the word JOKER found twice.

    A real card that overlaps the joker would lie parallel to it, and to one side.
    """
    if not (card.card.is_joker and len(card.corners) > 1 and len(group.corners) == 1):
        return False
    is_askew = abs(float(unit(group.axes.down) @ unit(card.axes.down))) < t.PARALLEL
    is_on_it = np.abs(card.axes.locate(group.corners[0].middle)).max() < 1
    apart = length(group.axes.center - np.mean([corner.center for corner in card.corners], axis=0))
    return bool((is_askew and is_on_it) or (group.card.is_joker and apart < card.axes.height * t.SAME_JOKER))


def _is_decoration(group: Group, card: Group) -> bool:
    """Whether a lone, unconvincing index is only a part of the picture on a well-read card."""
    index = group.corners[0]
    if group is card or len(group.corners) > 1 or (group.best >= t.SURE and index.score >= t.CONVINCING_SCORE):
        return False
    x, y = np.abs(card.axes.locate(index.middle))
    size = length(index.span) / length(card.corners[0].span)
    is_odd_size = not t.INDEX_SIZE[0] < size < t.INDEX_SIZE[1]
    return bool(x < 1 and y < 1 and (is_odd_size or (y < t.CARD_MIDDLE and group.best < t.SURE)))


def _on_face(finding: Finding, face: Axes) -> list[bool]:
    return [bool(np.abs(face.locate(corner.middle)).max() < t.ON_FACE) for corner in finding.placed.corners]


def _lies_on(finding: Finding, face: Axes) -> bool:
    return all(_on_face(finding, face) or [False])


def bare_faces(faces: Sequence[Classification], findings: Sequence[Finding]) -> list[Classification]:
    """The faces that no named card accounts for."""

    def accounts_for(finding: Finding, classification: Classification) -> bool:
        face = Axes.of(classification.candidate)
        joker = classification.kinds[JOKER_FACE] * classification.candidate.score
        if finding.card != JOKER and joker > t.JOKER_NAMED[True]:
            # A joker's own print can be misread as an index, so only a confident card explains this face.
            return finding.confidence >= min(joker, t.SURE) and _lies_on(finding, face)
        within = len(finding.placed.corners) > 1 and np.abs(finding.placed.axes.locate(face.center)).max() < t.INSIDE
        return within or any(_on_face(finding, face))

    return [face for face in faces if not any(one.named and accounts_for(one, face) for one in findings)]


def with_faces(findings: Sequence[Finding], faces: Sequence[Classification]) -> list[Finding]:
    """Adds the faces that have no readable index, as jokers or unread cards. Only a taught one can be sure."""
    found = list(findings)
    for face in sorted(faces, key=lambda face: face.taught is None):
        axes, joker = Axes.of(face.candidate), float(face.kinds[JOKER_FACE])
        others = (other.placed.axes for other in found if not other.placed.corners)
        repeated = any(np.abs(other.locate(axes.center)).max() < t.INSIDE for other in others)
        company = _has_company(axes, [other.placed.axes for other in findings if other.sure])
        presence = face.candidate.score * face.candidate.on_card * (joker + face.kinds[FACE])
        if repeated or (presence < t.FACE_PRESENT[company] and face.taught is None):
            continue
        # Indices on it that could not be named are this card too, and may hint at its name.
        on_it = [other for other in found if _lies_on(other, axes)]
        found = [other for other in found if not _lies_on(other, axes)]
        hints = [card for other in on_it for card in other.likely]
        patches = (*filter(None, [face.patch]), *(patch for other in on_it for patch in other.patches))
        if face.taught is not None:
            found.append(Finding(Placed(axes), _likely(face.taught), face.taught.max(), True, patches=patches))
            continue
        # An index with a strange rank over a clear suit sign is no joker's.
        is_ranked = any(len(other.placed.corners) > 1 and JOKER not in other.likely for other in on_it)
        named = joker * face.candidate.score >= t.JOKER_NAMED[company] and not is_ranked
        likely = tuple(dict.fromkeys([JOKER, *hints] if joker > t.JOKER_FIRST and not is_ranked else [*hints, JOKER]))
        found.append(Finding(Placed(axes), likely, joker if named else 0, named, doubted=True, patches=patches))
    return found


def doubt_copies(findings: Sequence[Finding]) -> list[Finding]:
    """Doubts every copy of a card that is seen too often. A poorly read extra takes another suit, or goes unread."""
    counts = Counter(finding.card for finding in findings if finding.card)
    surplus, room = counts - _IN_A_DECK, _IN_A_DECK.copy()
    checked = []
    for finding in sorted(findings, key=lambda finding: (-len(finding.placed.corners), -finding.confidence)):
        if (card := finding.card) and card in surplus:
            room[card] -= 1
            finding = replace(finding, doubted=True, rank_sure=False)
            is_clear_joker = card.is_joker and finding.confidence > t.CLEAR_JOKER_COPY
            if room[card] < 0 and finding.confidence < t.CLEAR_COPY and not is_clear_joker:
                other_suits = [other for other in finding.likely if other.rank == card.rank and other not in counts]
                likely = tuple(dict.fromkeys([*other_suits[:1], *finding.likely]))
                confidence = 1 - finding.confidence if other_suits else 0
                finding = replace(finding, likely=likely, confidence=confidence, named=bool(other_suits))
        checked.append(finding)
    return checked
