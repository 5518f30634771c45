"""The cards that a question is about, as the camera saw them. By the time it is asked, they may have gone."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from companion_app.camera.frame_reader import as_jpeg
from companion_app.game.draft import Draft
from companion_app.game.questions import CARD, Prompt
from companion_app.game.session import Session
from daifugo import Topic
from vision.arrays import Pixels

_LONGEST_SIDE = 640
_MARGIN = 0.3  # in card heights
_GOLD = (78, 193, 242)


@dataclass(frozen=True, eq=False)
class Picture:
    """A cut from one frame."""

    image: Pixels

    @cached_property
    def jpeg(self) -> bytes:
        return as_jpeg(self.image)


@dataclass(frozen=True)
class _Sighting:
    image: Pixels
    draft: Draft
    stillness: float


class Pictures:
    """Keeps one frame for each play that has no ruling yet: that in which its cards had lain still the longest."""

    def __init__(self) -> None:
        self._sightings: dict[str, _Sighting] = {}  # by move
        self._cut: tuple[Prompt | None, Picture | None] = None, None

    def note(self, session: Session, image: Pixels) -> None:
        """For each frame, once the session has been told of it."""
        old, proposal = self._sightings, session.proposal
        kept = {one.move.id: old.get(one.move.id) or _Sighting(image, one.draft, 0) for one in session.referee.waiting}
        if proposal:
            new, best = _Sighting(image, proposal.draft, proposal.progress or 0), old.get(proposal.id)
            is_same = best is not None and best.draft.card_count == new.draft.card_count
            kept[proposal.id] = best if best and is_same and best.stillness > new.stillness else new
        self._sightings = kept

    def of(self, ask: Prompt | None) -> Picture | None:
        """None if the camera did not see what is asked about."""
        if ask != self._cut[0]:
            sighting = self._sightings.get(ask.about) if ask and ask.draft else None
            self._cut = ask, _cut_out(sighting, ask) if sighting and ask else None
        return self._cut[1]


def _cut_out(sighting: _Sighting, ask: Prompt) -> Picture | None:
    """The one card that is asked about, in a gold outline, or else the whole play."""
    assert ask.draft
    cards = [slot.seen for slot in sighting.draft.slots if slot.seen]
    asked = ask.draft.slots[ask.slot].seen if ask.topic in (CARD, Topic.JOKER) else None
    if asked:
        cards = [next((one for one in cards if one.track == asked.track), asked)]
    if not cards:
        return None
    corners = np.array([point for card in cards for point in card.outline])
    margin = _MARGIN * np.linalg.norm(corners[0] - corners[3])
    start = (corners.min(axis=0) - margin).clip(0).astype(int)
    end = (corners.max(axis=0) + margin).clip(0).astype(int)
    cut = sighting.image[start[1] : end[1], start[0] : end[0]]
    if min(cut.shape[:2]) < 8:
        return None
    scale = _LONGEST_SIDE / max(cut.shape)
    image = np.asarray(cv2.resize(cut, None, fx=scale, fy=scale), np.uint8)
    if asked:
        cv2.polylines(image, [((corners - start) * scale).astype(np.int32)], True, _GOLD, 6, cv2.LINE_AA)
    return Picture(image)
