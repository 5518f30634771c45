"""Weighs groups of indices: which are cards, which are questions, which are nothing."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from daifugo import DECK, JOKER, Card
from vision.arrays import Floats
from vision.nets.crops import Patch
from vision.nets.thresholds import CARD_SHAPE
from vision.plane import Axes, alignment
from vision.read import thresholds as t
from vision.read.grouping import Group
from vision.read.indices import CARDS
from vision.read.rows import Placed

_IN_A_DECK = Counter(DECK)
_OF_RANK = {one.rank: [at for at, card in enumerate(CARDS) if card.rank == one.rank] for one in CARDS}


@dataclass(frozen=True, eq=False)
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
    stray: bool = False  # a lone, faint index: worth a question in a photo, while video will show it again

    @property
    def card(self) -> Card | None:
        return self.likely[0] if self.named else None

    @property
    def sure(self) -> bool:
        return self.named and self.confidence >= t.SURE and not self.doubted


def from_groups(groups: Sequence[Group]) -> list[Finding]:
    """A finding for each group that is neither decoration nor a tiny, faint speck."""
    solid = [group for group in groups if group.best >= t.SURE]
    kept = (group for group in groups if not any(_is_decoration(group, card) for card in solid))
    found = (_from_group(group, solid) for group in kept)
    return [one for one in found if not (one.stray and _is_tiny(one.placed.axes))]


def _is_tiny(card: Axes) -> bool:
    return max(card.height, 2 * abs(card.across) / CARD_SHAPE) < t.SMALLEST_SURE


def is_as_large(one: Axes, card: Axes) -> bool:
    return t.NEIGHBOUR_SIZE[0] < one.height / card.height < t.NEIGHBOUR_SIZE[1]


def has_company(axes: Axes, sure_cards: Sequence[Axes]) -> bool:
    def is_next_to(card: Axes) -> bool:
        if not (is_as_large(axes, card) and abs(alignment(axes.down, card.down)) > t.PARALLEL):
            return False
        return t.NEIGHBOUR_DISTANCE[0] < abs(axes.center - card.center) / card.height < t.NEIGHBOUR_DISTANCE[1]

    return any(map(is_next_to, sure_cards))


def likely_of(chances: Floats) -> tuple[Card, ...]:
    order = (-chances).argsort()[: t.MOST_OFFERED].tolist()
    return tuple(CARDS[name] for name in order if name == order[0] or chances[name] > t.WORTH_OFFERING)


def _from_group(group: Group, solid: Sequence[Group]) -> Finding:
    likely = likely_of(group.chances)
    of_rank = sum(map(group.chances.item, _OF_RANK[likely[0].rank]))
    is_alone = len(group.corners) == 1 and not has_company(group.axes, [card.axes for card in solid])
    # Any print can pass for a lone index in a crop. Only the detector saw whether there is a card around it.
    presence = group.presence * (min(1, group.corners[0].score / t.SURE_ALONE) if is_alone else 1)
    confidence = presence * group.chances.item(group.name)
    named = presence * of_rank >= (t.NAMED_ALONE if is_alone else t.NAMED)
    clear = {CARDS[index.name].rank for index in group.indices if index.presence >= t.NAMED}
    is_suspect = _is_tiny(group.axes) or group.narrow or any(_is_part_of_a_joker(group, card) for card in solid)
    rank_sure = bool(named and presence * of_rank >= t.SURE and len(clear) == 1 and not is_suspect)
    doubted = group.disputed or is_suspect
    patches = tuple(index.patch for index in group.indices if index.patch and index.presence >= t.NAMED)
    placed, stray = Placed(group.axes, group.corners), is_alone and presence < t.PRESENT_ALONE
    return Finding(placed, likely, confidence, named, doubted, rank_sure, patches, stray=stray)


def _is_part_of_a_joker(group: Group, card: Group) -> bool:
    """Whether a lone index may be a joker's own print: a card in its picture, or the word JOKER found twice.

    A real card that overlaps the joker would lie parallel to it, and to one side.
    """
    if not (card.card.is_joker and card is not group and len(group.corners) == 1):
        return False
    is_askew = abs(alignment(group.axes.down, card.axes.down)) < t.PARALLEL
    is_on_it = card.axes.holds(group.corners[0].middle)
    apart = abs(group.axes.center - sum(corner.card.center for corner in card.corners) / len(card.corners))
    return bool((is_askew and is_on_it) or (group.card.is_joker and apart < card.axes.height * t.SAME_JOKER))


def _is_decoration(group: Group, card: Group) -> bool:
    """Whether a lone, unconvincing index is only a part of the picture on a well-read card."""
    index = group.corners[0]
    if len(card.corners) < 2 or len(group.corners) > 1 or (group.best >= t.SURE and index.score >= t.CONVINCING_SCORE):
        return False
    x, y = map(abs, card.axes.locate(index.middle))
    size = abs(index.span) / abs(card.corners[0].span)
    is_odd_size = not t.INDEX_SIZE[0] < size < t.INDEX_SIZE[1]
    return bool(x < 1 and y < 1 and (is_odd_size or (y < t.CARD_MIDDLE and group.best < t.SURE)))


def doubt_copies(findings: Sequence[Finding]) -> list[Finding]:
    """Doubts every copy of a card that is seen too often. A poorly read extra takes another suit, or goes unread."""
    counts = Counter(finding.card for finding in findings if finding.card)
    surplus, room = counts - _IN_A_DECK, _IN_A_DECK.copy()
    checked = []
    for finding in sorted(findings, key=lambda finding: (-len(finding.placed.corners), -finding.confidence)):
        if (card := finding.card) and card in surplus:
            room[card] -= 1
            finding = replace(finding, doubted=True, rank_sure=False)
            if room[card] < 0 and finding.confidence < t.CLEAR_COPY:
                other_suits = [other for other in finding.likely if other.rank == card.rank and other not in counts]
                likely = tuple(dict.fromkeys([*other_suits[:1], *finding.likely]))
                confidence = 1 - finding.confidence if other_suits else 0
                finding = replace(finding, likely=likely, confidence=confidence, named=bool(other_suits))
        checked.append(finding)
    return checked
