"""`python -m benchmarks.hands CORPUS`: the hand network on pictures that it was not trained on. The tests use this too.

`filmed_hands.jsonl` is model-labelled, from frames with none of the network's output on them. A hand's `side` is the
hour at which its player sits. Its `points` are x and y in percent of the frame: the first is on the hand, and any
others are on parts of the same arm that show apart from it.
"""

import json
import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, groupby
from pathlib import Path
from random import Random
from statistics import fmean, median
from typing import Annotated, Any

import cv2
import numpy as np
import typer

from daifugo import DECK
from datasets.cards.decks import design_deck
from datasets.cards.faces import Face, print_face
from datasets.cards.ink import resize
from datasets.cards.kits import Kit, held_out_kit
from datasets.corpus import photo_sets
from datasets.scenes import layouts
from datasets.scenes.arms import ARM_SCALE, DrawnArm, draw_arm
from datasets.scenes.composing import camera_view, lay_cards
from datasets.scenes.optics import decode, photograph
from datasets.scenes.tables import add_clutter, table_top
from datasets.vectors import unit
from vision.arrays import Floats, Pixels
from vision.nets.hands import HandFinder
from vision.nets.networks import WEIGHTS
from vision.track.arms import find_arms
from vision.track.geometry import hours_apart
from vision.track.observations import Arm

_FILMED = Path(__file__).with_name("filmed_hands.jsonl")
_SIZE = np.array([640, 360])  # of a generated table
_QUARTER_TURNS = {"bottom": 0, "left": 1, "top": 2, "right": 3}  # that bring the wrist to the bottom
_PALM = 0.47 * ARM_SCALE  # half its width
_SLACK = 0.02  # of a frame's shorter side. The labelled points are no more exact than that.
_PHOTOS_WITH_HANDS = {"assorted/033.jpg", "assorted/043.jpg"}


@dataclass(frozen=True)
class Score:
    """One picture. Its labels may allow no `overlap` and no `side_errors`."""

    hands: int
    found: int
    false_arms: int
    overlap: float | None = None
    side_errors: tuple[float, ...] = ()  # in hours, for the hands that were found


Scores = Iterator[tuple[str, Score]]  # each with the name of its row in the report


def arms_in(image: Pixels, finder: HandFinder) -> tuple[Arm, ...]:
    return find_arms(finder.find(image), complex(image.shape[1], image.shape[0]))


def some_faces(kit: Kit, rng: Random, decks: int) -> list[Face]:
    designs = [design_deck(kit, rng) for _ in range(decks)]
    return [print_face(deck, card) for deck in designs for card in rng.sample(DECK, 4)]


def table_with_cards(faces: Sequence[Face], card_height: float, rng: Random) -> Pixels:
    image, count = table_top(rng, *_SIZE), rng.randint(1, 5)
    add_clutter(image, rng, rng.choice([0, 0, 6]))
    view = camera_view(tuple(_SIZE / 2), card_height, rng.uniform(0, math.tau), rng.uniform(0, 0.6))
    lay_cards(image, rng.choices(faces, k=count), layouts.row(rng, count, 0.75), view, rng)
    return image


def cut_outs(corpus: Path, finder: HandFinder) -> Scores:
    """Each hand once, in its own skin and with no arm added, reaching over a generated table from any hour."""
    faces = some_faces(held_out_kit(), Random(0), 8)
    for labels in sorted((corpus / "hands" / "check").glob("*/labels.jsonl")):
        # With no wrist, it is not known which end belongs outside the picture.
        for row in (row for row in _rows(labels) if row["wrist"]):
            rng = Random(f"{labels.parent.name} {row['image']}")
            side, card_height = rng.uniform(0, 12), rng.uniform(45, 95)
            hand = np.rot90(_read(labels.parent / row["image"], cv2.IMREAD_UNCHANGED), _QUARTER_TURNS[row["wrist"]])
            image = table_with_cards(faces, card_height, rng)
            truth = _reach_in(image, hand.copy(), side, card_height) > 127
            arms = arms_in(decode(photograph(image, rng, card_height * 0.1, harsh=0.5)), finder)
            masks = [_mask(arm, image) for arm in arms]
            seen, shared = _union(masks, image), [int((mask & truth).sum()) for mask in masks]
            found = bool(seen[truth].mean() >= 0.5)
            errors = (hours_apart(arms[np.argmax(shared)].side, side),) if found else ()
            skin = f", {row['skin'].removeprefix('very ')} skin" if "skin" in row else ""
            overlap = (seen & truth).sum() / (seen | truth).sum()
            yield labels.parent.name + skin, Score(1, found, shared.count(0), overlap, errors)


def _reach_in(image: Pixels, hand: Pixels, side: float, card_height: float) -> Pixels:
    """Draws the hand pointing at the table's middle, with the cut across its wrist just out of view. Gives its mask."""
    scale = _PALM / cv2.distanceTransform(np.pad(hand[..., 3], 1) // 128, cv2.DIST_L2, 3).max()
    hand = resize(hand, hand.shape[1] * scale, hand.shape[0] * scale)
    points = np.argwhere(hand[..., 3] > 127)[:, ::-1]
    cut = points[points[:, 1] > points[:, 1].max() - 6]
    wrist: Floats = cut.mean(axis=0)
    # The arm may slant in its own picture.
    slant = complex(*unit(wrist - points.mean(axis=0))) / 1j
    outwards = np.array([math.sin(side / 12 * math.tau), -math.cos(side / 12 * math.tau)]) * _SIZE / 2
    edge = outwards / np.abs(outwards / (_SIZE / 2)).max()
    down = complex(*unit(edge)) / slant
    # Where the cut meets the edge at an angle, its nearer end must be outside too.
    normal = np.eye(2)[np.abs(edge / _SIZE).argmax()]
    sticking_in = np.ptp(cut[:, 0]) / 2 * abs(normal @ (down.imag, -down.real)) + 6
    at = _SIZE / 2 + edge + unit(edge) * sticking_in / abs(normal @ unit(edge)) * card_height / ARM_SCALE
    arm = DrawnArm(hand[..., :3].copy(), hand[..., 3].copy(), (wrist[0], wrist[1]))
    return draw_arm(image, arm, at, np.array([down.real, down.imag]), card_height)


def scenes(corpus: Path, finder: HandFinder) -> Scores:
    """Real scenes. Their masks leave the arms out, so the overlap is only the share of the hands that is covered."""
    for labels in sorted((corpus / "hands" / "check").glob("*/labels.jsonl")):
        for row in (row for row in _rows(labels) if "mask" in row):
            image = _read(labels.parent / row["image"], cv2.IMREAD_COLOR)
            count, hands = cv2.connectedComponents(_read(labels.parent / row["mask"], cv2.IMREAD_GRAYSCALE) // 128)
            masks = [_mask(arm, image) for arm in arms_in(image, finder)]
            seen = _union(masks, image)
            found = sum(bool(seen[hands == hand].mean() >= 0.5) for hand in range(1, count))
            false_arms = sum(not hands[mask].any() for mask in masks)
            yield labels.parent.name, Score(count - 1, found, false_arms, seen[hands > 0].mean())


def filmed(corpus: Path, finder: HandFinder) -> Scores:
    for row, image in _labelled_frames(corpus / "video" / "filmed"):
        height, width = image.shape[:2]
        arms, real, errors = arms_in(image, finder), set[Arm](), []
        for hand in row["hands"]:
            points = [complex(x * width, y * height) / 100 for x, y in hand["points"]]
            near = [_arms_at(point, arms, _SLACK * min(width, height)) for point in points]
            real.update(chain(*near))
            errors += [hours_apart(arm.side, hand["side"]) for arm in near[0][:1]]
        score = Score(len(row["hands"]), len(errors), len(arms) - len(real), side_errors=tuple(errors))
        yield Path(row["clip"]).stem, score


def _arms_at(point: complex, arms: Sequence[Arm], slack: float) -> list[Arm]:
    """The nearest first."""
    near = (arm for arm in arms if arm.shape.distance(point) <= slack)
    return sorted(near, key=lambda arm: arm.shape.distance(point))


def photos(corpus: Path, finder: HandFinder) -> Scores:
    """Photos of cards with no hand in them. The jokers are crops, and show no table."""
    for name, pictures in photo_sets(corpus / "photos" / "check").items():
        for photo in pictures:
            if name != "jokers" and f"{name}/{photo.path.name}" not in _PHOTOS_WITH_HANDS:
                yield name, Score(0, 0, len(arms_in(photo.load(), finder)))


def _rows(labels: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in labels.read_text("utf-8-sig").splitlines()]


def _read(path: Path, flags: int) -> Pixels:
    return np.asarray(cv2.imdecode(np.fromfile(path, np.uint8), flags))


def _labelled_frames(folder: Path) -> Iterator[tuple[dict[str, Any], Pixels]]:
    for clip, rows in groupby(_rows(_FILMED), key=lambda row: row["clip"]):
        video = cv2.VideoCapture(str(folder / clip))
        for row in rows:
            # Seeking is slower, since it decodes from the last key frame every time.
            while video.get(cv2.CAP_PROP_POS_FRAMES) <= round(row["t"] * video.get(cv2.CAP_PROP_FPS)):
                if not video.grab():
                    raise ValueError(f"{folder / clip} has no frame at {row['t']} s")
            yield row, np.asarray(video.retrieve()[1])
        video.release()


def _mask(arm: Arm, image: Pixels) -> Pixels:
    return np.asarray(cv2.fillPoly(np.zeros(image.shape[:2], np.uint8), [arm.shape.contour.astype(np.int32)], (1,)) > 0)


def _union(masks: Sequence[Pixels], image: Pixels) -> Pixels:
    return np.asarray(np.any([np.zeros(image.shape[:2], bool), *masks], axis=0))


def _summary(name: str, scores: Sequence[Score]) -> str:
    """A row of a Markdown table."""
    overlaps = [one.overlap for one in scores if one.overlap is not None]
    errors = [error for one in scores for error in one.side_errors]
    cells = [
        _share(sum(one.found for one in scores), sum(one.hands for one in scores)),
        f"{fmean(overlaps):.2f}" if overlaps else "–",
        str(sum(one.false_arms for one in scores)),
        _share(sum(one.false_arms > 0 for one in scores), len(scores)),
        f"{median(errors):.1f}" if errors else "–",
        _share(sum(error <= 1.5 for error in errors), len(errors)),  # nearer to its own seat than to the next of four
    ]
    return f"| {' | '.join([name, *cells])} |"


def _share(part: int, whole: int) -> str:
    return f"{part}/{whole} ({part / whole:.0%})" if whole else "–"


def measure(
    corpus: Annotated[Path, typer.Argument(help="Holds hands/check, photos/check and video/filmed.")],
    weights: Annotated[Path, typer.Option(help="Holds hands.onnx.", show_default="vision/weights")] = WEIGHTS,
) -> None:
    finder = HandFinder(weights)
    for title, scoring in {"Cut-outs": cut_outs, "Scenes": scenes, "Clips": filmed, "Photos": photos}.items():
        rows = defaultdict(list)
        for name, score in scoring(corpus, finder):
            rows[name].append(score)
        print(f"\n| {title} | Hands found | Overlap | False arms | Pictures with one | Side error | Within 1.5 hours |")
        print("| --- |" + " --: |" * 6)
        for name in sorted(rows):
            print(_summary(name, rows[name]))
        if len(rows) > 1:
            print(_summary("**All**", list(chain(*rows.values()))))


if __name__ == "__main__":
    typer.run(measure)
