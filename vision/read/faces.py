"""Weighs whole faces: each backs up the indices on it, or is a card of its own."""

from collections.abc import Sequence
from dataclasses import replace

from daifugo import JOKER
from vision.nets.classifier import Face
from vision.plane import Axes
from vision.read import thresholds as t
from vision.read.findings import Finding, has_company, is_as_large, likely_of
from vision.read.indices import Index
from vision.read.rows import Placed


def on_paper(indices: Sequence[Index], faces: Sequence[Face]) -> tuple[list[Index], list[Face]]:
    """Drops what is much darker than any card that was read, as a mat's pattern is. One deck has one paper."""
    papers = (index.candidate.paper for index in indices if index.confidence >= t.SURE)
    least = min(papers, default=0) * t.DARKEST_PAPER
    return (
        [index for index in indices if index.candidate.paper >= least],
        [face for face in faces if face.candidate.paper >= least or face.taught is not None],
    )


def with_faces(findings: Sequence[Finding], faces: Sequence[Face]) -> list[Finding]:
    """Each face backs up the card whose indices are on it, or is a card of its own: a joker, or an unread one."""
    found, sure = list(findings), [one.placed.axes for one in findings if one.sure]
    for face in sorted(faces, key=lambda face: face.taught is None):
        axes = face.candidate.card
        if face.ranked * face.candidate.score >= t.RANKED_FACE:
            found = _without_false_jokers(found, axes)
        own = [one for one in found if _lies_on(one, axes)]
        company = has_company(axes, sure)
        joker = face.joker * min(1, face.candidate.score / t.SURE_FACE)
        jokers = [one for one in own if one.likely[0].is_joker]
        if jokers and joker >= t.JOKER_FIRST:
            backed = replace(
                jokers[0], confidence=1 - (1 - jokers[0].confidence) * (1 - joker), named=True, stray=False
            )
            found = [backed if one is jokers[0] else one for one in found if one.sure or one not in jokers[1:]]
        elif not any(_accounts_for(one, face, joker) for one in found):
            presence, is_ours = face.candidate.score * (face.joker + face.ranked), _is_ours(axes, sure, faces)
            if face.taught is not None or presence >= (t.FACE_PRESENT[company] if is_ours else t.STRANGER_PRESENT):
                found = [*(one for one in found if one not in own), _from_face(face, joker, own, company, is_ours)]
    return found


def _without_false_jokers(findings: list[Finding], ranked: Axes) -> list[Finding]:
    """An index that is past reading looks like a joker's sign. So it cannot name an unread ranked face."""
    own = [one for one in findings if _lies_on(one, ranked) or ranked.holds(one.placed.axes.center, t.INSIDE)]
    if any(one.named and one.card != JOKER for one in own):
        return findings
    false = [one for one in own if one.likely[0].is_joker]
    return [
        replace(one, likely=(*one.likely[1:], JOKER), named=False, rank_sure=False) if one in false else one
        for one in findings
    ]


def _is_ours(face: Axes, sure: Sequence[Axes], faces: Sequence[Face]) -> bool:
    """Whether a face is as large as the cards that were read or, with none, lies among no cards of another game."""
    if sure:
        return any(is_as_large(face, card) for card in sure)
    others = (one for one in faces if one.candidate.score >= t.CLEAR_FACE and not face.holds(one.candidate.middle))
    return all(one.ranked + one.joker >= t.FACE_PRESENT[False] for one in others)


def _lies_on(finding: Finding, face: Axes) -> bool:
    corners = finding.placed.corners
    return bool(corners) and all(face.holds(corner.middle, t.ON_FACE) for corner in corners)


def _accounts_for(finding: Finding, face: Face, joker: float) -> bool:
    axes, corners = face.candidate.card, finding.placed.corners
    is_within = len(corners) != 1 and finding.placed.axes.holds(axes.center, t.INSIDE)
    if not (corners and finding.named):
        return not corners and is_within
    if finding.card != JOKER and joker > t.JOKER_NAMED[True]:
        # A joker's own print can be misread as an index, so only a confident card explains this face.
        return finding.confidence >= min(joker, t.SURE) and _lies_on(finding, axes)
    return is_within or any(axes.holds(corner.middle, t.ON_FACE) for corner in corners)


def _from_face(face: Face, joker: float, own: Sequence[Finding], company: bool, is_ours: bool) -> Finding:
    """The indices on it that could not be named are its `own`, and may hint at its name."""
    placed = Placed(face.candidate.card)
    patches = (*filter(None, [face.patch]), *(patch for one in own for patch in one.patches))
    if face.taught is not None:
        return Finding(placed, likely_of(face.taught), face.taught.max(), True, patches=patches)
    hints = [card for one in own for card in one.likely]
    # An index with a strange rank over a clear suit sign is no joker's.
    joker = 0 if any(len(one.placed.corners) > 1 and JOKER not in one.likely for one in own) else joker
    likely = tuple(dict.fromkeys([JOKER, *hints] if joker > t.JOKER_FIRST else [*hints, JOKER]))
    named = joker >= t.JOKER_NAMED[company]
    has_index = any(corner.score > t.CONVINCING_SCORE for one in own for corner in one.placed.corners)
    doubted = has_index or not is_ours or joker < t.JOKER_ALONE[company] or placed.axes.height < t.JOKER_HEIGHT
    return Finding(placed, likely, joker if named else 0, named, doubted, named and not doubted, patches)
