"""The colours of every screen: green felt under a lamp, paper cards, and gold for the one thing to do next."""

from kivy.utils import get_color_from_hex as colour

LIT_FELT = colour("#1a4a3d")
LIT_REVERSED = colour("#561733")  # the felt while smaller wins
NIGHT = colour("#0d211c")  # behind the felt
SURFACE = colour("#16342c")  # a sheet
TILE = colour("#ffffff1a")  # a key or a seat
PRESSED = colour("#ffffff40")
WELL = colour("#00000040")
HAIRLINE = colour("#ffffff14")
WOOD = colour("#8a6a48")
CLEAR = colour("#00000000")

TEXT = colour("#f4f1e8")
MUTED = colour("#b4c5c1")
GOLD = colour("#f2c14e")
MINT = colour("#55e0a3")
CORAL = colour("#ff8a82")
PLAY_FRAME = colour("#ff7a6b")
HAND_FRAME = colour("#64a8ff")

PAPER = colour("#fffdf8")
INK = colour("#1b1b1f")
RED_INK = colour("#c9252f")
JOKER_INK = colour("#6a41b5")
CARD_BACK = colour("#2a4d8f")

# Light letters can be read on each.
_SEATS = "2f6bc9 b84527 7650bd 1d7560 a8357a 80620f 1c6f8c 5b6b1c 9c3f4e 4a58b8 7a5236 56626e"
SEATS = [colour(code) for code in _SEATS.split()]

# A ruling's colour as letters on the felt, and as a badge under dark letters. Each has a sign as well.
BRIGHT_TONES = {"idle": MUTED, "ask": GOLD, "valid": MINT, "special": GOLD, "foul": CORAL, "unplayable": MUTED}
BADGES = BRIGHT_TONES | {"valid": colour("#2fb574"), "foul": colour("#ff6b6b")}
SIGNS = {"idle": "", "ask": "", "valid": "✓", "special": "★", "foul": "×", "unplayable": "－"}
