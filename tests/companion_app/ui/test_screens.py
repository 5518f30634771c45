"""Every screen of the real window. `python -m benchmarks.screenshots` checks each at every size, in both languages."""

import pytest

from benchmarks.legibility import faults
from benchmarks.screenshots import TOURS, visit

# Every tour is on an upright phone. Those with a game on the table are on a sideways one too, where they are tightest.
_VISITS = [(tour, (360, 800), "ja") for tour in TOURS]
_VISITS += [(tour, (800, 360), "en") for tour in ("table", "review", "practice")]


@pytest.mark.parametrize(("tour", "size", "language"), _VISITS, ids=str)
def test_every_screen_can_be_read_and_tapped(launch, monkeypatch, tour, size, language):
    monkeypatch.setenv("DAIFUGO_LINK_HOST", "127.0.0.1")
    screens = dict(visit(launch(size=size, language=language), tour))
    assert screens
    assert {screen: found for screen, found in screens.items() if found} == {}


_BAD_SCREEN = """
FloatLayout:
    Label:
        text: "長すぎる言葉"
        size_hint: None, None
        size: 30, 30
        pos: 200, 200
    Label:
        text: "重なる"
        pos_hint: {"center": (0.5, 0.5)}
    Label:
        text: "薄い"
        color: 0.2, 0.3, 0.3, 1
        pos_hint: {"center": (0.5, 0.5)}
    Button:
        text: "tiny"
        font_size: 8
        size_hint: None, None
        size: 40, 40
        pos: -15, 0
"""


def test_each_kind_of_fault_is_found(launch):
    player = launch(language="ja")
    from kivy.lang import Builder

    player.app.show(Builder.load_string(_BAD_SCREEN))
    found = "\n".join(faults(player))
    for fault in (
        "言葉” is clipped",
        "重なる” overlaps",
        "薄い” has a contrast",
        "8 px",
        "runs off",
        "English",
        "40×40",
    ):
        assert fault in found
