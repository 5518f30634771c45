"""`python -m datasets.demo FOLDER`: draws the app's demo pictures and games, with the project's own art alone."""

import subprocess
from dataclasses import replace
from pathlib import Path
from random import Random

import cv2
import typer

from daifugo import prime, read_record
from datasets.cards.decks import Deck, design_deck
from datasets.cards.faces import print_back, print_face
from datasets.cards.ink import clouds, flat
from datasets.cards.kits import OWN_KIT
from datasets.clips.filming import Film, Pack
from datasets.clips.staging import CALM
from datasets.clips.turns import turns_of
from datasets.scenes import layouts
from datasets.scenes.composing import camera_view, lay_cards
from datasets.scenes.optics import photograph
from vision.arrays import Pixels

_PLAYS = {
    "1-prime": ("6S QH AD", 0.8),
    "2-foul": ("9C AH", 0.8),
    "3-cut": ("5D 7S", 0.8),
    "4-revolution": ("AS 7H 2C 9D", 0.76),
    "5-joker": ("KH X 3C", 0.8),
    "6-long": ("9S 8H 7C 6D 5S 4H 3C 2D TS KH JC QD AS", 0.22),
}
_WIDTH, _HEIGHT, _FPS = 1280, 720, 10
_PRIME_GAME = """
players: Aoi Ren
hands: 14 14
Aoi:4A
Ren:9A,P(??)
Aoi:57
Aoi:6QA
Ren:%
Aoi:A729
Ren:%
Aoi:6=2*3#
"""
_CLASSIC_GAME = """
game: classic
players: Aoi Ren
hands: 9 9
Aoi: 4S 4D
Ren: 9H 9C
Aoi: pass
Ren: 5H
Aoi: 8C
Aoi: 6S 6H 6D 6C
Ren: pass
Aoi: KD
Ren: 7S
Aoi: 4H
"""


def draw_demo(folder: Path) -> None:
    deck = design_deck(OWN_KIT, Random(34))
    deck = replace(deck, paper=(244, 250, 252), four_indices=False, joker_mark="stacked")
    for name, (text, step) in _PLAYS.items():
        rng = Random(name)
        cards = prime.parse_play(text).cards
        image = _felt(rng, 2)
        card_height = min(390, _WIDTH / (len(cards) * step * 1.06 + 1))
        view = camera_view((_WIDTH / 2, _HEIGHT / 2), card_height, rng.uniform(-0.04, 0.04), tilt=0.25)
        lay_cards(image, [print_face(deck, card) for card in cards], layouts.row(rng, len(cards), step), view, rng)
        (folder / f"{name}.jpg").write_bytes(photograph(image, rng, detail=10, harsh=0.25))
    _save_h264(_film(_PRIME_GAME, deck), folder / "game.mp4")
    _save_h264(_film(_CLASSIC_GAME, deck), folder / "classic.mp4")


def _film(record: str, deck: Deck) -> Film:
    rng = Random(1)
    turns = turns_of(read_record(record), rng)
    pack = Pack.printed(deck)
    pack = replace(pack, faces={**pack.faces, None: print_back(replace(deck, seed=3))})
    return Film(turns, [6, 12], pack, _felt(rng, 40), CALM, rng, harsh=0, card_height=(215, 215))


def _save_h264(film: Film, path: Path) -> None:
    """Baseline H.264 is what every Android plays at this size. OpenCV's wheels cannot write it, so it needs FFmpeg."""
    source = f"-f rawvideo -pixel_format bgr24 -video_size {_WIDTH}x{_HEIGHT} -framerate {_FPS} -i -"
    command = f"ffmpeg -y -loglevel error {source} -c:v libx264 -profile:v baseline -pix_fmt yuv420p -crf 20"
    with subprocess.Popen([*command.split(), str(path.absolute())], stdin=subprocess.PIPE) as ffmpeg:
        assert ffmpeg.stdin
        ffmpeg.stdin.writelines(image.tobytes() for _, image in film.frames(_FPS))
    if ffmpeg.returncode:
        raise subprocess.CalledProcessError(ffmpeg.returncode, command)


def _felt(rng: Random, grain: int) -> Pixels:
    nap = clouds(rng, _WIDTH // grain, _HEIGHT // grain, _WIDTH, _HEIGHT) * 9
    return cv2.add(flat(_WIDTH, _HEIGHT, (72, 104, 30)), cv2.merge([nap] * 3), dtype=cv2.CV_8U)


if __name__ == "__main__":
    typer.run(draw_demo)
