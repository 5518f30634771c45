"""The bundled demo pictures and game, which `python -m datasets.demo` draws with the project's own art."""

from pathlib import Path

from companion_app.game.setup import Setup, make_setup

PICTURES = tuple(sorted(Path(__file__).parent.glob("*.jpg")))
CLIP = Path(__file__).with_name("game.mp4")


def demo_setup() -> Setup:
    return make_setup("prime", players=["Aoi", "Ren"], hands=[14, 14], sides=[6, 12])
