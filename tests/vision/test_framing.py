from random import Random

import pytest

from datasets.cards.ink import flat
from datasets.scenes.composing import camera_view, lay_cards
from tests.tabletop import pack, row
from vision.capture.framing import hint_for


@pytest.mark.parametrize(
    ("height", "tilt", "light", "hint"),
    [(200, 0.5, 1, None), (72, 0, 1, "far"), (260, 1.1, 1, "steep"), (200, 0, 0.22, "dark")],
)
def test_a_poor_view_gets_its_hint(reader, height, tilt, light, hint):
    image, (cards, places) = flat(1280, 720, (20, 20, 20)), zip(*row("6S QH AD", y=0), strict=True)
    view = camera_view((640, 360), height, tilt=tilt)
    lay_cards(image, [pack().faces[card] for card in cards], places, view, Random(0))
    image = (image * light).astype("uint8")
    assert hint_for(image, reader.read(image).seen) == hint
