"""A poor camera in a poor light: shake, bumps, hunting focus, passing shadows, noise and a burnt-in clock."""

import math
from bisect import bisect_right
from collections.abc import Mapping
from random import Random

import cv2
import numpy as np

from datasets.cards.ink import array_rng, clouds
from datasets.clips.filming import HEIGHT, WIDTH
from datasets.clips.rough.framing import SWAY
from datasets.clips.rough.motion import wander
from datasets.clips.rough.staging import RoughStage
from vision.arrays import Floats, Pixels

CANVAS = WIDTH + 2 * SWAY, HEIGHT + 2 * SWAY  # what is drawn, so that a camera that moves has something to see
TROUBLES = ("oblique", "printed cloth", "clutter", "shake", "hunting focus", "noise", "moving shadows", "clock")
_BUMP_SECONDS = 0.25


def draw_mix(rng: Random) -> dict[str, float]:
    """Some of the troubles, each with a strength up to 1. At most two are near their worst."""
    chosen = rng.sample(TROUBLES, rng.randint(3, 5))
    return {name: rng.uniform(0.7, 1) if at < 2 else rng.uniform(0.3, 0.7) for at, name in enumerate(chosen)}


class Camera:
    def __init__(self, stage: RoughStage, mix: Mapping[str, float], rng: Random) -> None:
        self._mix, self._bumps, self._phase = mix, stage.bumps, rng.uniform(0, 100)
        # A pose is a shift in pixels and a turn in degrees.
        self._poses = [np.zeros(3)] + [array_rng(rng).uniform(-1, 1, 3) * (16, 14, 0.7) for _ in stage.bumps]
        self.hunts = _spells(stage, (0.5, 1.6), (3, 12), rng, fair=True) if "hunting focus" in mix else []
        self.shadows = _spells(stage, (1.5, 5), (1, 9), rng, fair=False) if "moving shadows" in mix else []
        light = 1 - clouds(rng, 3, 3, WIDTH, HEIGHT).clip(0, 1) * rng.uniform(0.1, 0.3)
        self._light = cv2.merge([(light * 255 * rng.uniform(0.92, 1)).astype(np.uint8) for _ in "bgr"])
        noise = rng.uniform(1, 2.5) + 7 * mix.get("noise", 0)
        grain = array_rng(rng).standard_normal((HEIGHT + 64, WIDTH + 64, 4), np.float32)
        self._grain = ((grain[..., :3] * 0.6 + grain[..., 3:] * 0.8) * noise + 32.5).clip(0, 255).astype(np.uint8)
        self._flicker, self._clock = (
            rng.uniform(0, 0.03),
            (rng.choice([20, WIDTH - 400]), rng.choice([28, HEIGHT - 8])),
        )

    def shoot(self, canvas: Pixels, time: float, rng: Random) -> Pixels:
        """Leaves `canvas` as it is."""
        image = cv2.multiply(self._aimed(canvas, time), self._light, scale=1 / 255)
        for start, end in self.shadows:
            if start < time < end:
                image = self._shadowed(image, (time - start) / (end - start), Random(start))
        for start, end in self.hunts:
            if start < time < end:
                size = 1 + 2 * round(
                    5 * self._mix["hunting focus"] * math.sin(math.pi * (time - start) / (end - start))
                )
                image = cv2.blur(image, (size, size))
        gain = 1.03 + 0.1 * wander(time / 4, self._phase) + rng.uniform(-self._flicker, self._flicker)
        top, left = rng.randrange(64), rng.randrange(64)
        image = cv2.addWeighted(image, gain, self._grain[top : top + HEIGHT, left : left + WIDTH], 1, -32)
        if "clock" in self._mix:
            minutes, seconds = divmod(int(time + self._phase * 20), 60)
            for colour, thickness in (((0, 0, 0), 5), ((255, 255, 255), 2)):
                text = f"2024-10-27 19:{minutes % 60:02}:{seconds:02}"
                cv2.putText(image, text, self._clock, 0, 0.95, colour, thickness, cv2.LINE_AA)
        return image

    def _pose(self, time: float) -> Floats:
        bumped = bisect_right(self._bumps, time)
        pose = self._poses[bumped]
        if bumped and (part := (time - self._bumps[bumped - 1]) / _BUMP_SECONDS) < 1:
            pose = pose * part + self._poses[bumped - 1] * (1 - part)
        shake = np.array([wander(time, self._phase + axis) for axis in range(3)]) * (15, 12, 0.6)
        shaken: Floats = pose + shake * self._mix.get("shake", 0)
        return shaken

    def _aimed(self, canvas: Pixels, time: float) -> Pixels:
        x, y, turn = pose = self._pose(time)
        if not pose.any():
            return canvas[SWAY:-SWAY, SWAY:-SWAY]
        matrix = cv2.getRotationMatrix2D((CANVAS[0] / 2, CANVAS[1] / 2), turn, 1)
        matrix[:, 2] += x - SWAY, y - SWAY
        image = cv2.warpAffine(canvas, matrix, (WIDTH, HEIGHT), borderMode=cv2.BORDER_REPLICATE)
        across, down = 1 + 2 * np.rint(np.abs(pose - self._pose(time - 0.03))[:2] / 2).astype(int)
        return cv2.blur(image, (across, down)) if across * down > 1 else image

    def _shadowed(self, image: Pixels, part: float, rng: Random) -> Pixels:
        """Somebody leans over the table, or walks past the lamp."""
        angle, small = rng.uniform(0, math.tau), np.full((HEIGHT // 16, WIDTH // 16), 255, np.uint8)
        away = 80 - 160 * part if rng.random() < 0.5 else 80 - 68 * math.sin(math.pi * part)
        centre = round((40 + math.cos(angle) * away) * 16), round((22 + math.sin(angle) * away) * 16)
        axes, dark = (rng.randint(16, 32) * 16, rng.randint(9, 26) * 16), 255 - 125 * self._mix["moving shadows"]
        cv2.ellipse(small, centre, axes, rng.uniform(0, 180), 0, 360, (dark,), -1, cv2.LINE_AA, 4)
        shade = cv2.resize(cv2.GaussianBlur(small, (0, 0), rng.uniform(0.7, 3)), (WIDTH, HEIGHT))
        return cv2.multiply(image, cv2.cvtColor(shade, cv2.COLOR_GRAY2BGR), scale=1 / 255)


def _spells(
    stage: RoughStage, lasting: tuple[float, float], apart: tuple[float, float], rng: Random, fair: bool
) -> list[tuple[float, float]]:
    """Stretches of the clip. `fair` ones leave each play its moment in clear view."""
    spells, start = [], rng.uniform(0, apart[1])
    while start < stage.seconds:
        end = start + rng.uniform(*lasting)
        if fair and any(sight.start < end and start < sight.end for sight in stage.sights):
            start += 0.3
        else:
            spells.append((start, end))
            start = end + rng.uniform(*apart)
    return spells
