"""Films a staged game: a 1280×720 camera with grain, flicker and automatic exposure."""

import math
from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random

import cv2
import numpy as np

from daifugo import DECK, Card
from datasets.cards.decks import CARD_HEIGHT, Deck
from datasets.cards.faces import Face, print_back, print_face
from datasets.cards.ink import array_rng, clouds
from datasets.clips.placing import Room, width_needed
from datasets.clips.staging import REACH_SECONDS, Gesture, Laid, Stage, Troubles
from datasets.clips.turns import Turn
from datasets.scenes.arms import design_arm, draw_arm
from datasets.scenes.composing import camera_view, lay_cards, project
from datasets.scenes.layouts import Place
from datasets.vectors import unit
from vision.arrays import Floats, Pixels

WIDTH, HEIGHT, FPS = 1280, 720, 15


@dataclass(frozen=True)
class Pack:
    faces: Mapping[Card | None, Face]
    index_edge: float  # how much of a card's side must show, in card heights

    @staticmethod
    def printed(deck: Deck) -> "Pack":
        faces: dict[Card | None, Face] = {card: print_face(deck, card) for card in DECK}
        widest = max(rank.shape[1] for rank in deck.ranks.values())
        return Pack(faces | {None: print_back(deck)}, (deck.index_x + widest / 2) / CARD_HEIGHT)


class Film:
    """`harsh` is 0 for a perfect camera, and 1 for a cheap one under a flickering lamp."""

    def __init__(
        self,
        turns: Sequence[Turn],
        sides: Sequence[float],
        pack: Pack,
        table: Pixels,
        troubles: Troubles,
        rng: Random,
        harsh: float = 1,
        card_height: tuple[float, float] = (150, 190),
    ) -> None:
        self._pack, self._table, self._rng, self._harsh = pack, table, rng, harsh
        card_width, tightest = pack.faces[None].image.shape[1] / CARD_HEIGHT, pack.index_edge + 0.04
        needed = max(width_needed(turn.play, card_width, tightest) for turn in turns)
        self._height = min(rng.uniform(*card_height), WIDTH * 0.84 / needed)
        room = Room(WIDTH * 0.84 / self._height, card_width, tightest)
        pile = Place(WIDTH * 0.43 / self._height, HEIGHT * 0.3 / self._height)
        self.stage = Stage(room, sides, pile, troubles, rng)
        self.stage.act(turns)
        turn, tilt = rng.uniform(-0.06, 0.06), rng.uniform(0, 0.4)
        self._view = camera_view((WIDTH / 2, HEIGHT / 2), self._height, turn, tilt, distance=max(9, room.width * 1.3))
        self._arms = [design_arm(rng) for _ in sides]
        self._shoulders = [_shoulder(side + rng.uniform(-0.4, 0.4)) for side in sides]
        light = 1 - clouds(rng, 3, 3, WIDTH, HEIGHT).clip(0, 1) * rng.uniform(0.1, 0.3) * harsh
        self._light = cv2.merge([(light * 255).astype(np.uint8)] * 3)

    def save(self, path: Path, fps: int = FPS) -> None:
        writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"mp4v"), fps, (WIDTH, HEIGHT))
        for _, image in self.frames(fps):
            writer.write(image)
        writer.release()

    def frames(self, fps: int = FPS) -> Iterator[tuple[float, Pixels]]:
        rng, stage, harsh = Random(self._rng.random()), self.stage, self._harsh
        blur, flicker, exposure = 0.3 + rng.uniform(0.1, 0.5) * harsh, rng.uniform(0, 0.04) * harsh, 1.0
        grain = array_rng(rng).normal(16, rng.uniform(1, 4) * harsh, (HEIGHT + 32, WIDTH, 3)).clip(0).astype(np.uint8)
        poses = [np.eye(3)] + [_bumped(rng) for _ in stage.bumps]
        shown, scene, usual = None, self._table, float(self._table[::16, ::16].mean()) + 20
        for number in range(round(stage.time * fps)):
            time = number / fps
            state = bisect_right(stage.tables, time, key=lambda table: table[0]) - 1, bisect_right(stage.bumps, time)
            pose = poses[state[1]]
            if state != shown:
                shown = state
                scene = cv2.warpAffine(self._table, pose[:2], (WIDTH, HEIGHT), borderMode=cv2.BORDER_REFLECT)
                self._draw(scene, stage.tables[state[0]][1], pose @ self._view)
                scene = cv2.GaussianBlur(cv2.multiply(scene, self._light, scale=1 / 255), (0, 0), blur)
            image = self._with_arms(scene, time, pose @ self._view)
            wanted = (usual / (float(image[::16, ::16].mean()) + 20)) ** (0.6 * harsh)
            exposure += (wanted * (1 + 0.12 * harsh * math.sin(time / 5)) - exposure) * 3 / fps
            gain = exposure * (1 + rng.uniform(-flicker, flicker))
            top = rng.randrange(32)
            yield time, cv2.addWeighted(image, gain, grain[top : top + HEIGHT], 1, -16)

    def _draw(self, image: Pixels, cards: Sequence[Laid], view: Floats) -> None:
        places = [replace(place, layer=layer) for layer, (_, place) in enumerate(cards)]
        lay_cards(image, [self._pack.faces[card] for card, _ in cards], places, view, Random(0))

    def _with_arms(self, scene: Pixels, time: float, view: Floats) -> Pixels:
        moving = [gesture for gesture in self.stage.gestures if gesture.start < time < gesture.end]
        image = scene.copy() if moving else scene
        for gesture in moving:
            target = project(view, np.array([gesture.target]))[0]
            back = unit(self._shoulders[gesture.seat] - target)
            away = back * _way_out(target, back) * (1 - _reached(gesture, time))
            coming, going = time < gesture.start + REACH_SECONDS, time >= gesture.end - REACH_SECONDS
            carried = gesture.brings if coming else gesture.takes if going else ()
            self._draw(image, carried, np.array([[1, 0, away[0]], [0, 1, away[1]], [0, 0, 1]]) @ view)
            draw_arm(image, self._arms[gesture.seat], target + away, back, self._height)
        return image


def _shoulder(side: float) -> Floats:
    angle = side / 12 * math.tau
    return np.array([WIDTH * (0.5 + math.sin(angle) * 0.95), HEIGHT * (0.5 - math.cos(angle) * 1.25)])


def _way_out(start: Floats, direction: Floats) -> float:
    """How far a fingertip has to go to be out of the picture."""
    limits = np.where(direction > 0, (WIDTH + 40, HEIGHT + 40), -40)
    return float(np.min(np.abs((limits - start) / (direction + 1e-9))))


def _reached(gesture: Gesture, time: float) -> float:
    share = min(1, (time - gesture.start) / REACH_SECONDS, (gesture.end - time) / REACH_SECONDS)
    return math.sin(share * math.pi / 2)


def _bumped(rng: Random) -> Floats:
    matrix = cv2.getRotationMatrix2D((WIDTH / 2, HEIGHT / 2), rng.uniform(-2.5, 2.5), rng.uniform(0.98, 1.02))
    shift = np.array([(0, 0, rng.uniform(-30, 30)), (0, 0, rng.uniform(-25, 25))])
    return np.vstack([matrix + shift, (0, 0, 1)])
