"""The bundled demo pictures and games, which `python -m datasets.demo` draws with the project's own art."""

from pathlib import Path

from companion_app.game.setup import Setup, make_setup

PICTURES = tuple(sorted(Path(__file__).parent.glob("*.jpg")))
CLIP = Path(__file__).with_name("game.mp4")
CLIPS = {"prime": CLIP, "classic": CLIP.with_name("classic.mp4")}
_HANDS = {"prime": (14, 14), "classic": (9, 9)}


def demo_setup(game: str = "prime") -> Setup:
    return make_setup(game, players=["Aoi", "Ren"], hands=_HANDS[game], sides=[6, 12])
