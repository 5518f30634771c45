"""Films a rough game. What lies still is drawn once, and what moves only within its own box."""

import math
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from random import Random

import cv2
import numpy as np

from daifugo import Card
from datasets.clips.filming import HEIGHT, WIDTH, Pack
from datasets.clips.rough.camera import CANVAS, Camera, draw_mix
from datasets.clips.rough.fidgeting import add_fidgets
from datasets.clips.rough.framing import SWAY, frame_game
from datasets.clips.rough.motion import Leg, Pace, Reach, point
from datasets.clips.rough.props import rough_table
from datasets.clips.rough.refusals import Game
from datasets.clips.rough.staging import Habits, RoughStage
from datasets.clips.turns import Turn
from datasets.scenes.arms import ARM_SCALE, DrawnArm, design_arm, draw_arm
from datasets.scenes.composing import lay_cards, project
from datasets.scenes.hands import real_arm
from datasets.vectors import length, rightwards, unit
from vision.arrays import Floats, Pixels

FPS = 10
_MOST_TILT = math.radians(45)
_POSES = 3  # of each player's hand
_CardLeg = tuple[Card | None, Leg]


class RoughFilm:
    """`games` is the game as each turn leaves it. With no `hands`, arms are drawn. With no `mix`, one is chosen."""

    def __init__(
        self,
        turns: Sequence[Turn],
        games: Sequence[Game],
        sides: Sequence[float],
        pack: Pack,
        hands: Sequence[Pixels],
        habits: Habits,
        rng: Random,
        mix: Mapping[str, float] | None = None,
    ) -> None:
        self._pack, self._mix = pack, draw_mix(rng) if mix is None else mix
        tilt = _MOST_TILT * (0.3 + 0.7 * self._mix["oblique"] if "oblique" in self._mix else rng.uniform(0, 0.4))
        self._framing = frame_game(turns, sides, pack, tilt, rng)
        self._view = _shift(SWAY, SWAY) @ self._framing.view
        self.stage = RoughStage(turns, games, self._framing, habits, rng)
        add_fidgets(self.stage, habits, rng)
        self._camera = Camera(self.stage, self._mix, rng)
        self._legs = [(piece.card, leg) for piece in self.stage.hands.pieces for leg in piece.legs]
        taken = project(self._view, np.array([point(leg.first) for _, leg in self._legs if leg.still]))
        printed, cluttered = "printed cloth" in self._mix, "clutter" in self._mix
        self._table = rough_table(rng, CANVAS, self._framing.card_height, printed, cluttered, taken)
        straight = [hand for hand in hands if _is_straight(hand)] or hands
        self._arms = [_arms_of_a_player(straight, rng) for _ in sides]
        self._shutter, self._softness, self._seed = rng.uniform(1 / 90, 1 / 35), rng.uniform(0.4, 0.7), rng.random()
        self._setting = f"camera leans {math.degrees(tilt):.0f} degrees, cards {self._framing.card_height:.0f} px"

    @property
    def troubles(self) -> tuple[tuple[float, str], ...]:
        """What was staged when. Those of the whole clip come first, at time 0, with their strength."""
        log = [(0.0, self._setting), *((0.0, f"{name} {strength:.1f}") for name, strength in self._mix.items())]
        log += [(start, "focus hunts") for start, _ in self._camera.hunts]
        log += [(start, "shadow passes") for start, _ in self._camera.shadows]
        return tuple(sorted(log + self.stage.log, key=lambda entry: entry[0]))

    def save(self, path: Path) -> None:
        writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"mp4v"), FPS, (WIDTH, HEIGHT))
        for _, image in self.frames():
            writer.write(image)
        writer.release()

    def frames(self, start: float = 0) -> Iterator[tuple[float, Pixels]]:
        shown, scene = None, self._table
        for number in range(round(start * FPS), round(self.stage.seconds * FPS)):
            time = number / FPS
            now = [(card, leg) for card, leg in self._legs if leg.pace.start <= time < leg.pace.end]
            still = [(card, leg) for card, leg in now if leg.still]
            if still != shown:
                shown, scene = still, self._table.copy()
                self._draw_cards(scene, still, time, self._view)
                scene = cv2.GaussianBlur(scene, (3, 3), self._softness)
            together: dict[Pace, list[_CardLeg]] = {}
            for card, leg in sorted(now, key=lambda one: one[1].last.layer):
                if not leg.still:
                    together.setdefault(leg.pace, []).append((card, leg))
            reaches = [reach for reach in self.stage.hands.reaches if reach.start <= time < reach.end]
            canvas = scene.copy() if together or reaches else scene
            for cards in together.values():
                self._draw_moving(canvas, cards, time)
            for reach in reaches:
                self._draw_arm(canvas, reach, time)
            yield time, self._camera.shoot(canvas, time, Random(self._seed + number))

    def _draw_cards(self, image: Pixels, cards: Sequence[_CardLeg], time: float, view: Floats) -> None:
        faces = [self._pack.faces[card] for card, _ in cards]
        lay_cards(image, faces, [leg.at(time) for _, leg in cards], view, Random(0))

    def _draw_moving(self, canvas: Pixels, cards: Sequence[_CardLeg], time: float) -> None:
        quads = [project(self._view, self._framing.outline(leg.at(time))) for _, leg in cards]
        smear = np.mean([self._smear(leg, time) for _, leg in cards], axis=0)
        area, corner = _box(canvas, np.vstack(quads), length(smear) / 2 + 8)
        if not area.size:
            return
        drawn, mask = area.copy(), np.zeros_like(area)
        self._draw_cards(drawn, cards, time, _shift(*-corner) @ self._view)
        if length(smear) < 2:
            area[:] = drawn
            return
        for quad in quads:
            cv2.fillConvexPoly(mask, np.rint(quad - corner).astype(np.int32), (255, 255, 255))
        # Only the cards are smeared: the table shows sharp through their trail.
        kernel = _streak(smear)
        under = cv2.multiply(area, cv2.bitwise_not(cv2.filter2D(mask, -1, kernel)), scale=1 / 255)
        area[:] = cv2.add(under, cv2.filter2D(cv2.bitwise_and(drawn, mask), -1, kernel))

    def _draw_arm(self, canvas: Pixels, reach: Reach, time: float) -> None:
        place = reach.at(time)
        tip = self._framing.pixel(place) + SWAY
        down = unit(self._framing.shoulder(reach.seat, reach.hand) + SWAY - tip)
        nearness = 1 / (self._view[2] @ (place.x, place.y, 1))
        height = self._framing.card_height * float(np.clip(nearness, 0.8, 1.15))
        ends = np.abs((np.where(down > 0, CANVAS, 0) - tip) / (down + 1e-9))
        long, across = float(ends.min()) + height, rightwards(down) * height * 1.3
        outline = [tip + along * down + side * across for along in (-0.1 * height, long) for side in (-1, 1)]
        area, corner = _box(canvas, np.array(outline), 4)
        if not area.size:
            return
        arm = self._arms[reach.seat][reach.hand][int(reach.start * 1000) % _POSES]
        smear = self._smear(reach, time) * ARM_SCALE / height
        size = 1 + round(abs(smear @ rightwards(down))), 1 + round(abs(smear @ down))
        # The arm's own picture is far smaller than its image, and so the cheaper to blur.
        rows, room = round((long + height * 2) * ARM_SCALE / height), size[1] // 2
        image = cv2.copyMakeBorder(arm.image[:rows], room, 0, 0, 0, cv2.BORDER_REPLICATE)
        mask = cv2.copyMakeBorder(arm.mask[:rows], room, 0, 0, 0, cv2.BORDER_CONSTANT)
        blurred = DrawnArm(cv2.blur(image, size), cv2.blur(mask, size), (arm.fingertip[0], arm.fingertip[1] + room))
        draw_arm(area, blurred, tip - corner, down, height)

    def _smear(self, moving: Leg | Reach, time: float) -> Floats:
        """How far it goes, in pixels, while the shutter is open."""
        before, after = (self._framing.pixel(moving.at(time + half * self._shutter)) for half in (-0.5, 0.5))
        return unit(after - before) * min(length(after - before), 60)


def _is_straight(hand: Pixels) -> bool:
    """A cut-out that lies aslant would make an arm that is broken at the wrist, and point at the wrong seat."""
    rows, columns = np.nonzero(hand[..., 3] > 127)
    fingers, wrist = columns[rows < rows.min() + 12].mean(), columns[rows > rows.max() - 6].mean()
    return bool(max(abs(fingers - wrist), abs(columns.mean() - wrist) * 1.5) < ARM_SCALE * 0.45)


def _arms_of_a_player(hands: Sequence[Pixels], rng: Random) -> dict[int, list[DrawnArm]]:
    """A few poses of each arm. One seed gives them all the same skin and sleeve."""
    seed = rng.random()
    poses = [real_arm([rng.choice(hands)], Random(seed)) if hands else design_arm(Random(seed)) for _ in range(_POSES)]
    mirrored = [
        DrawnArm(
            cv2.flip(arm.image, 1), cv2.flip(arm.mask, 1), (arm.mask.shape[1] - arm.fingertip[0], arm.fingertip[1])
        )
        for arm in poses
    ]
    return {1: poses, -1: mirrored}


def _shift(x: float, y: float) -> Floats:
    return np.array([[1, 0, x], [0, 1, y], [0, 0, 1]])


def _box(image: Pixels, points: Floats, margin: float) -> tuple[Pixels, Floats]:
    """The part of the image round the points, and its top left corner."""
    corner, far = np.clip([points.min(0) - margin, points.max(0) + margin], 0, image.shape[1::-1]).astype(int)
    return image[corner[1] : far[1], corner[0] : far[0]], corner


def _streak(smear: Floats) -> Floats:
    half = np.rint(smear / 2).astype(int)
    reach = np.abs(half)
    kernel = np.zeros(reach[::-1] * 2 + 1, np.float32)
    cv2.line(kernel, (reach - half).tolist(), (reach + half).tolist(), (1,))
    streak: Floats = kernel / kernel.sum()
    return streak
