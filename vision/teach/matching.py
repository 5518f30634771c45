"""Recognises the print of a taught deck, by laying what is seen over what was shown. Nothing is trained."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from daifugo import Card
from vision.arrays import Floats, Pixels
from vision.nets.crops import FACE_HALF, PATCH_SIDE, PATCH_SPAN, Patch
from vision.read.indices import CARDS

_SHORTLIST = 5  # cards that are compared closely
_SHARPNESS = 7  # a card twice as unlike is 2^7 times less likely
# As unlike as this, it is as likely to be a card that was never shown: while some are missing, and once none is.
_STRANGER = {False: 0.16, True: 0.4}
_UNTRUSTED = 0.6  # the most that a first correction of a sure card counts for, so that it makes a question
_SHIFTS = [(x, y) for x in (-3, 0, 3) for y in (-3, 0, 3)]
_ALIGNING = (cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 14, 1e-3)


@dataclass(frozen=True, eq=False)
class Sample:
    """One index or face of a taught card."""

    card: Card
    patch: Patch
    trusted: bool = True


class Print:
    """A patch made ready for comparing."""

    def __init__(self, patch: Patch, turned: bool = False) -> None:
        pixels: Pixels = patch.pixels[::-1, ::-1] if turned else patch.pixels
        self.colour = cv2.GaussianBlur(pixels.astype(np.float32), (0, 0), 1.0 if patch.is_face else 1.2)
        self.grey = cv2.min(self.colour[..., 1], self.colour[..., 0])  # red ink is as dark as black
        # The table, and a card that overlaps this one, must stay out.
        half = (FACE_HALF[0] - 3, FACE_HALF[1] - 3) if patch.is_face else (round(PATCH_SPAN * 0.34), PATCH_SPAN)
        self.left, self.top = (PATCH_SIDE // 2 - side for side in half)

    def window(self, image: Floats, x: int = 0, y: int = 0) -> Floats:
        return image[self.top + y : PATCH_SIDE - self.top + y, self.left + x : PATCH_SIDE - self.left + x]

    def thumbnail(self, x: int = 0, y: int = 0) -> Floats:
        small = cv2.resize(self.window(self.colour, x, y), (12, 18), interpolation=cv2.INTER_AREA)
        return _levelled(small).ravel()

    @cached_property
    def levelled(self) -> Floats:
        return _levelled(self.window(self.colour))

    def unlikeness(self, seen: "Print") -> float:
        """From 0, once the two are aligned. The worst spot counts most: a club is mostly a spade."""
        start = np.array([[1, 0, self.left], [0, 1, self.top]], np.float32)
        template = np.ascontiguousarray(self.window(self.grey))
        try:
            _, warp = cv2.findTransformECC(template, seen.grey, start, cv2.MOTION_AFFINE, _ALIGNING, None, 3)  # type: ignore[call-overload]
        except cv2.error:  # they have nothing in common
            return 2
        if np.abs(warp[:, :2] - np.eye(2)).max() > 0.35:
            return 2
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        laid = cv2.warpAffine(seen.colour, warp, template.shape[::-1], flags=flags, borderMode=cv2.BORDER_REPLICATE)
        misses = np.square(_levelled(laid) - self.levelled).mean(axis=2)
        return float(misses.mean() + 0.25 * cv2.blur(misses, (7, 7)).max())


def prints_of(patch: Patch) -> list[Print]:
    """A face may lie either way up."""
    return [Print(patch), Print(patch, turned=True)] if patch.is_face else [Print(patch)]


def _levelled(image: Floats) -> Floats:
    """Without the light's colour, strength and slope."""
    paper = cv2.blur(cv2.dilate(image, np.ones((len(image) // 3,) * 2, np.uint8)), (len(image) // 3,) * 2)
    ink: Floats = image / (paper + 8)
    ink -= ink.mean(axis=(0, 1))
    return ink / (float(ink.std()) + 0.01)


class Matcher:
    """The samples of one kind: indices or faces."""

    def __init__(self, samples: Sequence[Sample], guesses: Sequence[Floats] = ()) -> None:
        """`guesses` are the classifier's chances for each index. It errs alike on like print, which is evidence too."""
        turns = [(at, turn) for at, one in enumerate(samples) for turn in prints_of(one.patch)]
        self._samples = [samples[at] for at, _ in turns]
        self._guesses = [guesses[at] if guesses else None for at, _ in turns]
        self._prints = [turn for _, turn in turns]
        self._thumbnails = np.array([one.thumbnail() for one in self._prints])
        self._is_complete = len({one.card for one in samples if not one.card.is_joker}) == len(CARDS) - 1

    def chances(self, patch: Patch, guess: Floats | None = None) -> Floats:
        """Over `CARDS`. What they lack of 1 is the chance that it is none of the samples."""
        weights = np.zeros(len(CARDS))
        if not self._samples:
            return weights
        seen, stranger = Print(patch), _STRANGER[self._is_complete] ** -_SHARPNESS
        for at in self._shortlist(seen):
            sample, expected = self._samples[at], self._guesses[at]
            unlike = self._prints[at].unlikeness(seen) + 0.01
            unlike += 0 if guess is None or expected is None else _disagreement(guess, expected)
            weight = unlike**-_SHARPNESS
            weight = weight if sample.trusted else min(weight, stranger * _UNTRUSTED / (1 - _UNTRUSTED))
            name = CARDS.index(sample.card)
            weights[name] = max(weights[name], weight)
        chances: Floats = weights / (weights.sum() + stranger)
        return chances

    def _shortlist(self, seen: Print) -> list[int]:
        likeness = (self._thumbnails @ np.array([seen.thumbnail(x, y) for x, y in _SHIFTS]).T).max(axis=1)
        by_card: dict[Card, list[int]] = {}
        for at in np.argsort(-likeness):
            by_card.setdefault(self._samples[at].card, []).append(int(at))
        return [at for best in list(by_card.values())[:_SHORTLIST] for at in best[:2]]


def _disagreement(first: Floats, second: Floats) -> float:
    a, b = (chances[:-1].reshape(4, -1) for chances in (first, second))
    jokers = np.sqrt(first[-1] * second[-1])
    suits, ranks = (1 - jokers - np.sqrt(a.sum(axis) * b.sum(axis)).sum() for axis in (1, 0))
    return float(0.15 * suits + 0.05 * ranks)
