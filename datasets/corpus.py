"""Real photos: folders that each hold pictures and a `labels.jsonl`. See docs/training.md."""

import json
from dataclasses import dataclass
from pathlib import Path
from random import Random

import cv2
import numpy as np

from vision.arrays import Pixels


@dataclass(frozen=True)
class Photo:
    path: Path
    cards: tuple[str, ...]  # such as "QS", "X", or "Q?" when the suit is not labelled
    ordered: bool
    card_boxes: tuple[tuple[float, ...], ...]  # left, top, right, bottom

    def load(self) -> Pixels:
        image = cv2.imdecode(np.fromfile(self.path, np.uint8), cv2.IMREAD_COLOR)
        if image is None:
            raise ValueError(f"{self.path} is not a picture")
        return image


def photo_sets(folder: Path) -> dict[str, list[Photo]]:
    sets = {labels.parent.name: _read_labels(labels) for labels in sorted(folder.glob("*/labels.jsonl"))}
    if not sets:
        raise FileNotFoundError(f"no */labels.jsonl under {folder}")
    return sets


def training_photos(corpus: Path) -> list[Photo]:
    """The only part of a corpus that training may see."""
    return [photo for photos in photo_sets(corpus / "photos" / "train").values() for photo in photos]


def _read_labels(file: Path) -> list[Photo]:
    rows = [json.loads(line) for line in file.read_text("utf-8-sig").splitlines() if line.strip()]
    return [
        Photo(
            file.parent / row["image"],
            tuple(row["cards"]),
            row.get("ordered", False),
            tuple(tuple(box["xyxy"]) for box in row.get("boxes", []) if box["kind"] == "card"),
        )
        for row in rows
    ]


def bare_patches(photos: list[Photo], rng: Random) -> list[Pixels]:
    """Squares of table, carpet and clutter that touch no labelled card."""
    patches: list[Pixels] = []
    for photo in (photo for photo in photos if photo.card_boxes):
        image = photo.load()
        height, width = image.shape[:2]
        for _ in range(12):
            side = int(min(width, height) * rng.uniform(0.25, 0.6))
            x, y = rng.randint(0, width - side), rng.randint(0, height - side)
            if all(x > r or y > b or x + side < le or y + side < t for le, t, r, b in photo.card_boxes):
                patches.append(cv2.resize(image[y : y + side, x : x + side], (208, 208), interpolation=3))
    return patches
