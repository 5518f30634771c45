"""Recognises the print of a taught deck, by laying what is seen over what was shown. Nothing is trained."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from daifugo import Card
from daifugo.cards import RANKS
from vision.arrays import Floats, Pixels
from vision.nets.crops import FACE_HALF, PATCH_SIDE, PATCH_SPAN, Patch
from vision.read.indices import CARDS
from vision.teach import thresholds as t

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
        blur = t.FACE_BLUR if patch.is_face else t.INDEX_BLUR
        self.colour = cv2.GaussianBlur(pixels.astype(np.float32), (0, 0), blur)
        self.grey = cv2.min(self.colour[..., 1], self.colour[..., 0])  # red ink is as dark as black
        # The table, and a card that overlaps this one, must stay out.
        index_half = round(PATCH_SPAN * t.INDEX_HALF_WIDTH), PATCH_SPAN
        half = (FACE_HALF[0] - 3, FACE_HALF[1] - 3) if patch.is_face else index_half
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
        """How much the two differ once they are aligned: 0 if not at all.

        The spot that differs most gets extra weight, because a club and a spade differ in only a small part.
        """
        start = np.array([[1, 0, self.left], [0, 1, self.top]], np.float32)
        template = np.ascontiguousarray(self.window(self.grey))
        try:
            _, warp = cv2.findTransformECC(template, seen.grey, start, cv2.MOTION_AFFINE, _ALIGNING, None, 3)  # type: ignore[call-overload]
        except cv2.error:  # they have nothing in common
            return 2
        if np.abs(warp[:, :2] - np.eye(2)).max() > t.LARGEST_WARP:
            return 2
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        laid = cv2.warpAffine(seen.colour, warp, template.shape[::-1], flags=flags, borderMode=cv2.BORDER_REPLICATE)
        misses = np.square(_levelled(laid) - self.levelled).mean(axis=2)
        return float(misses.mean() + t.WORST_SPOT_WEIGHT * cv2.blur(misses, (7, 7)).max())


def prints_of(patch: Patch) -> list[Print]:
    """A face may lie either way up."""
    return [Print(patch), Print(patch, turned=True)] if patch.is_face else [Print(patch)]


def _levelled(image: Floats) -> Floats:
    """Without the light's colour, strength and slope."""
    paper = cv2.blur(cv2.dilate(image, np.ones((len(image) // 3,) * 2, np.uint8)), (len(image) // 3,) * 2)
    ink: Floats = image / (paper + 8)
    ink -= ink.mean(axis=(0, 1))
    return ink / (float(ink.std()) + t.LEAST_CONTRAST)


class Matcher:
    """Compares a patch with the samples of one kind: indices or faces."""

    def __init__(self, samples: Sequence[Sample], guesses: Sequence[Floats] = ()) -> None:
        """`guesses` are the classifier's chances for each sample.

        They help even when wrong, because the classifier makes the same mistake whenever it sees the same print.
        """
        turns = [(at, turn) for at, one in enumerate(samples) for turn in prints_of(one.patch)]
        self._samples = [samples[at] for at, _ in turns]
        self._guesses = [guesses[at] if guesses else None for at, _ in turns]
        self._prints = [turn for _, turn in turns]
        self._thumbnails = np.array([one.thumbnail() for one in self._prints])
        self._is_complete = len({one.card for one in samples if not one.card.is_joker}) == len(CARDS) - 1

    def chances(self, patch: Patch, guess: Floats | None = None) -> Floats:
        """The patch's chance of being each of `CARDS`. The rest, up to 1, is that of being none of the samples."""
        weights = np.zeros(len(CARDS))
        if not self._samples:
            return weights
        seen, stranger = Print(patch), t.STRANGER[self._is_complete] ** -t.SHARPNESS
        disputes: dict[int, float] = {}
        for at in self._shortlist(seen, guess):
            sample, expected = self._samples[at], self._guesses[at]
            unlike = self._prints[at].unlikeness(seen) + t.LEAST_UNLIKENESS
            name = CARDS.index(sample.card)
            if guess is not None and expected is not None:
                suits, ranks = _disagreement(guess, expected)
                unlike += t.SUIT_DISAGREEMENT * suits + t.RANK_DISAGREEMENT * ranks
                # Where the classifier read the sample rightly, its reading of this patch is worth as much as the match.
                on_suit, on_rank = _support(expected, sample.card)
                disputes[name] = min(disputes.get(name, 1), max(suits * on_suit, ranks * on_rank))
            weight = unlike**-t.SHARPNESS
            weight = weight if sample.trusted else min(weight, stranger * t.UNTRUSTED / (1 - t.UNTRUSTED))
            weights[name] = max(weights[name], weight)
        chances: Floats = weights / (weights.sum() + stranger)
        return chances * (1 - t.DISPUTED * disputes.get(int(chances.argmax()), 0))

    def _shortlist(self, seen: Print, guess: Floats | None) -> list[int]:
        """The samples of the cards that look most alike at a glance, and of the classifier's choice."""
        likeness = (self._thumbnails @ np.array([seen.thumbnail(x, y) for x, y in _SHIFTS]).T).max(axis=1)
        by_card: dict[Card, list[int]] = {}
        for at in np.argsort(-likeness):
            by_card.setdefault(self._samples[at].card, []).append(int(at))
        chosen = None if guess is None else CARDS[int(guess.argmax())]
        lists = (best for place, (card, best) in enumerate(by_card.items()) if place < t.SHORTLIST or card == chosen)
        return [at for best in lists for at in best[:2]]


def _disagreement(first: Floats, second: Floats) -> tuple[float, float]:
    """How much two readings differ on the suit, and on the rank, from 0 to 1."""
    a, b = (chances[:-1].reshape(4, -1) for chances in (first, second))
    jokers = np.sqrt(first[-1] * second[-1])
    suits, ranks = (1 - jokers - np.sqrt(a.sum(axis) * b.sum(axis)).sum() for axis in (1, 0))
    return float(suits), float(ranks)


def _support(chances: Floats, card: Card) -> tuple[float, float]:
    """The chances that a reading gives to that card's suit, and to its rank."""
    if card.is_joker:
        return float(chances[-1]), float(chances[-1])
    table, (suit, rank) = chances[:-1].reshape(4, -1), divmod(CARDS.index(card), len(RANKS))
    return float(table[suit].sum()), float(table[:, rank].sum())
