"""Colours: a lacquered table at night, with paper cards."""

from kivy.utils import get_color_from_hex as colour

NIGHT = colour("#101a1c")
REVERSED = colour("#4a1230")  # the whole frame, while smaller wins
FELT = colour("#14382f")
SURFACE = colour("#1b2a2d")
RAISED = colour("#2b4044")
GOLD = colour("#f2c14e")
TEXT = colour("#f4f1e8")
MUTED = colour("#a5b8b6")
PAPER = colour("#fbf8f0")
INK = colour("#1b1b1f")
RED_INK = colour("#c62f32")
MINT = colour("#55e0a3")

# Each tone has a sign as well, so that colour is never the only signal.
TONES = {
    "idle": (SURFACE, ""),
    "ask": (colour("#6b4d0e"), ""),
    "valid": (colour("#12714b"), "✓"),
    "special": (colour("#54399e"), "★"),
    "foul": (colour("#a32a31"), "×"),
    "unplayable": (colour("#46555c"), "－"),
}

# The felt of the practice screens, and what lies on it.
LIT_FELT = colour("#1a4a3d")
LIT_REVERSED = colour("#561733")
TILE = colour("#ffffff1a")
WELL = colour("#00000040")
PLAY_FRAME = colour("#ff7a6b")
HAND_FRAME = colour("#64a8ff")
CARD_BACK = colour("#2a4d8f")
JOKER_INK = colour("#6a41b5")
BRIGHT_TONES = {"idle": MUTED, "valid": MINT, "special": GOLD, "foul": colour("#ff8a82")}
