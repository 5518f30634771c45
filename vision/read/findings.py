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
from vision.read.grouping import Axes, Group
from vision.read.indices import CARDS
from vision.read.rows import Placed

_SURE = 0.9
_NAMED = 0.55  # with less confidence in its rank, a card goes unread
_NAMED_ALONE = 0.8  # and a lone index, since any print or ornament looks a little like one
_SMALLEST_SURE = 52  # pixels high. Among smaller cards, some go unseen.
_CLEAR_COPY = 0.95
# Next to a sure card of its own size, a thing is far likelier to be a card, so less will do: the second figures.
_FACE_PRESENT, _JOKER_FACE = (0.6, 0.28), (0.85, 0.5)
_IN_A_DECK = Counter(DECK)


@dataclass(frozen=True)
class Finding:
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
        return self.named and self.confidence >= _SURE and not self.doubted

    def is_read_on(self, face: Axes) -> bool:
        """Whether it is named, and all its indices lie on that face."""
        return self.named and _lies_on(self, face)


def from_groups(groups: Sequence[Group], beside: Sequence[Group] = ()) -> list[Finding]:
    """`beside` are other cards in the picture, which are wanted only for what they rule out."""
    solid = [group for group in (*groups, *beside) if group.best >= _SURE]
    kept = (group for group in groups if not any(_is_decoration(group, card) for card in solid))
    return [_from_group(group, solid) for group in kept]


def _has_company(frame: Axes, sure_cards: Sequence[Axes]) -> bool:
    def is_next_to(card: Axes) -> bool:
        alike = 0.8 < frame.height / card.height < 1.25 and abs(float(unit(frame.down) @ unit(card.down))) > 0.9
        return alike and 0.1 < length(frame.center - card.center) / card.height < 1.1

    return any(map(is_next_to, sure_cards))


def _likely(chances: Floats) -> tuple[Card, ...]:
    order = np.argsort(-chances)[:4]
    return tuple(CARDS[name] for name in order if name == order[0] or chances[name] > 0.01)


def _from_group(group: Group, solid: Sequence[Group]) -> Finding:
    likely, has_company = _likely(group.chances), _has_company(group.frame, [card.frame for card in solid])
    of_rank = sum(chance for card, chance in zip(CARDS, group.chances, strict=True) if card.rank == likely[0].rank)
    needed = _NAMED_ALONE if len(group.corners) == 1 and not has_company else _NAMED
    confidence = group.presence * float(group.chances.max())
    named = bool(group.presence * of_rank >= needed)
    clear = {CARDS[index.name].rank for index in group.indices if index.presence >= _NAMED}
    is_tiny = max(group.frame.height, 2 * length(group.frame.across) / 0.7) < _SMALLEST_SURE
    is_suspect = is_tiny or group.narrow or any(_is_part_of_a_joker(group, card) for card in solid)
    rank_sure = bool(named and group.presence * of_rank >= _SURE and len(clear) == 1 and not is_suspect)
    doubted = group.disputed or is_suspect
    patches = tuple(index.patch for index in group.indices if index.patch and index.presence >= _NAMED)
    return Finding(Placed(group.frame, group.corners), likely, confidence, named, doubted, rank_sure, patches)


def _is_part_of_a_joker(group: Group, card: Group) -> bool:
    """Jesters juggle cards, and a wide JOKER is found twice. A real card would lie along the joker, and to one side."""
    if not (card.card.is_joker and len(card.corners) > 1 and len(group.corners) == 1):
        return False
    is_askew = abs(float(unit(group.frame.down) @ unit(card.frame.down))) < 0.9
    is_on_it = np.abs(card.frame.locate(group.corners[0].middle)).max() < 1
    apart = length(group.frame.center - np.mean([corner.center for corner in card.corners], axis=0))
    return bool((is_askew and is_on_it) or (group.card.is_joker and apart < card.frame.height * 0.09))


def _is_decoration(group: Group, card: Group) -> bool:
    """Whether a lone, unconvincing index is only a part of the picture on a well-read card."""
    index = group.corners[0]
    if group is card or len(group.corners) > 1 or (group.best >= _SURE and index.score >= 0.8):
        return False
    x, y = np.abs(card.frame.locate(index.middle))
    size = length(index.span) / length(card.corners[0].span)
    return bool(x < 1 and y < 1 and (not 0.6 < size < 1.6 or (y < 0.5 and group.best < _SURE)))


def _on_face(finding: Finding, face: Axes) -> list[bool]:
    return [bool(np.abs(face.locate(corner.middle)).max() < 1.05) for corner in finding.placed.corners]


def _lies_on(finding: Finding, face: Axes) -> bool:
    return all(_on_face(finding, face) or [False])


def bare_faces(faces: Sequence[Classification], findings: Sequence[Finding]) -> list[Classification]:
    """The faces that no named card accounts for."""

    def accounts_for(finding: Finding, classification: Classification) -> bool:
        face, joker = (
            Axes.of(classification.candidate),
            classification.kinds[JOKER_FACE] * classification.candidate.score,
        )
        if finding.card != JOKER and joker > _JOKER_FACE[True]:
            # A monogram in a joker's corner reads as a poor 8, and its title as a corner of the card beneath.
            return finding.confidence >= min(joker, _SURE) and _lies_on(finding, face)
        within = len(finding.placed.corners) > 1 and np.abs(finding.placed.frame.locate(face.center)).max() < 0.9
        return within or any(_on_face(finding, face))

    return [face for face in faces if not any(one.named and accounts_for(one, face) for one in findings)]


def with_faces(findings: Sequence[Finding], faces: Sequence[Classification]) -> list[Finding]:
    """A face with no readable index is a joker or a question, never nothing, and never sure unless it was taught."""
    found = list(findings)
    for face in sorted(faces, key=lambda face: face.taught is None):
        frame, joker = Axes.of(face.candidate), float(face.kinds[JOKER_FACE])
        others = (other.placed.frame for other in found if not other.placed.corners)
        repeated = any(np.abs(other.locate(frame.center)).max() < 0.9 for other in others)
        company = _has_company(frame, [other.placed.frame for other in findings if other.sure])
        presence = face.candidate.score * face.candidate.on_card * (joker + face.kinds[FACE])
        if repeated or (presence < _FACE_PRESENT[company] and face.taught is None):
            continue
        # Indices on it that could not be named are this card too, and may hint at its name.
        on_it = [other for other in found if _lies_on(other, frame)]
        found = [other for other in found if not _lies_on(other, frame)]
        hints = [card for other in on_it for card in other.likely]
        patches = (*filter(None, [face.patch]), *(patch for other in on_it for patch in other.patches))
        if face.taught is not None:
            found.append(Finding(Placed(frame), _likely(face.taught), face.taught.max(), True, patches=patches))
            continue
        # An index with a strange rank over a clear suit sign is no joker's.
        is_ranked = any(len(other.placed.corners) > 1 and JOKER not in other.likely for other in on_it)
        named = joker * face.candidate.score >= _JOKER_FACE[company] and not is_ranked
        likely = tuple(dict.fromkeys([JOKER, *hints] if joker > 0.5 and not is_ranked else [*hints, JOKER]))
        found.append(Finding(Placed(frame), likely, joker if named else 0, named, doubted=True, patches=patches))
    return found


def doubt_copies(findings: Sequence[Finding]) -> list[Finding]:
    """More copies than a deck has are all in doubt. One that is not clearly read gives way."""
    counts = Counter(finding.card for finding in findings if finding.card)
    surplus, room = counts - _IN_A_DECK, _IN_A_DECK.copy()
    checked = []
    for finding in sorted(findings, key=lambda finding: (-len(finding.placed.corners), -finding.confidence)):
        if (card := finding.card) and card in surplus:
            room[card] -= 1
            finding = replace(finding, doubted=True, rank_sure=False)
            if room[card] < 0 and finding.confidence < _CLEAR_COPY and not (card.is_joker and finding.confidence > 0.8):
                other_suits = [other for other in finding.likely if other.rank == card.rank and other not in counts]
                likely = tuple(dict.fromkeys([*other_suits[:1], *finding.likely]))
                confidence = 1 - finding.confidence if other_suits else 0
                finding = replace(finding, likely=likely, confidence=confidence, named=bool(other_suits))
        checked.append(finding)
    return checked
