"""What the two networks put out. Training writes these layouts, and the reader reads them."""

from daifugo.cards import RANKS

# The detector gives one map for indices and one for faces. Each cell holds a score logit and
# five vectors in units of UNITS pixels: the offset from the cell to the thing's middle, the span
# from rank to suit, the way on to the card's centre, and the card's half-width and half-height.
# A face has no span and is its own centre, and its two axes have their angles doubled.
INDEX_STRIDE, FACE_STRIDE = 8, 16
UNITS = (8.0, 12.0, 48.0, 48.0, 48.0)
# A third map, in the cells of the faces', says where face-up cards lie, even those too small to read:
# a logit, and their height in octaves above CARD_UNIT pixels.
CARD_UNIT = 64
PADDING = 90, 90, 90  # the colour that fills a picture up to a multiple of 32 pixels

# The classifier gives logits for KINDS and for the suits, then four corrections: to the index's
# middle and to its span, each as (rightwards, downwards) in spans.
# A strange index has a rank that no ordinary deck has. A blank is the corner of a card that has no index there.
KINDS = (*RANKS, "X", "strange", "blank", "nothing", "face", "joker face")
JOKER_INDEX, STRANGE, BLANK, NOTHING, FACE, JOKER_FACE = range(len(RANKS), len(KINDS))
KIND_LOGITS = slice(0, len(KINDS))
SUIT_LOGITS = slice(len(KINDS), len(KINDS) + 4)
CORRECTIONS = slice(len(KINDS) + 4, len(KINDS) + 8)
