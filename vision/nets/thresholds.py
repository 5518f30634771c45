"""Every tuning value in running the networks. Scores and chances run from 0 to 1.

A scale is the detector's pixels to one of the picture's. A span is the distance from an index's rank to its suit.
"""

# Where the detector is run
COARSE_SHARE = 20  # the first pass has one in this many of the picture's pixels
COARSE_PIXELS = 42_000, 300_000  # but no fewer and no more than these
TINY_CARD = 17  # pixels high in that pass. If the cards are smaller, or no index is found,
CLOSER_SCOUT = 1.8  # it is made again this much larger
HUGE_SHARE, HIDDEN_CARD = 0.15, 40  # where this share of that pass looks like a huge card, cards this high are tiny
LIKELY_A_CARD = 0.4  # the chance of card at which a cell has a say in how high the cards are
PLAIN_INDEX = 0.8  # the score of an index that counts as found
FINE_SHARE = 0.5  # the passes over regions have at most this share of the picture's pixels between them,
FINE_PIXELS = 500_000, 1_400_000  # though that limit stays between these
BEST_CARD_HEIGHT = 95  # in the detector's pixels: the least at which it reads well
LARGEST_SCALE = 2  # a picture is never enlarged more, zoom aside
CLOSE_CARD_HEIGHT, CLOSEST_SCALE = 135, 2.6  # the same two for a closer look at a doubtful card
CLOSE_MARGIN = 0.3  # card heights around it
SCALE_STEP = 2.4  # the ratio between the scales of two passes over one region
WORTH_A_PASS = 1.2  # a region is searched again only at this many times the first pass's scale
SUPERSEDED = 60  # pixels high. What the first pass found of smaller cards is then left to the closer passes.
WORTH_A_STEP = 1.6  # a region is searched a step coarser too, if that is still this many times the first pass's scale
SMALLEST_SIDE = 56  # pixels. The search for a huge card shrinks the picture no further.
WHOLE_CARD = 0.97  # the score of a face so clear that no huge card is searched for
MAYBE_A_CARD = 0.15  # the chance of card at which a cell is searched closely. A needless pass only costs time.
LARGE_CARD = 9  # cells high. A larger card needs no closer pass.
REGION_CORE = 0.7  # cells with this share of a region's best chance decide how high its cards are
SMALLER_CARDS = 0.2  # the quantile of their heights that is used
MARGIN_CELLS = 0.6  # the margin around the centres of a region's cells is this many cells
MARGIN_HEIGHTS = 0.1  # plus this many card heights
COST_OF_A_PASS = 16_000  # pixels that are worth adding to save a pass. A card between two regions is then seen too.
MOST_REGIONS = 60  # that are searched, likeliest first

# From the detector's cells to candidates
LEAST_INDEX_SCORE = 0.27  # a cell with less is ignored
LEAST_FACE_SCORE = 0.4  # likewise for faces
MOST_CELLS = 4000  # that are pooled, best first
MOST_CANDIDATES = 320  # of indices, and of faces
SAME_INDEX = 0.33  # spans between the middles given by two cells that see one index
SAME_FACE = 0.45  # half card heights between those of two cells that see one face
SAME_DIRECTION = 0.6  # the share of its length by which the span, or the half height, may differ between them

# The classifier
MOST_CROPS = 32  # in one batch
CARD_SHAPE = 0.7  # width over height
LARGEST_CORRECTION = 0.4  # spans by which it may move or stretch an index

# Preparing pictures
DIM_WHITE = 200  # grey level. A picture whose brightest part is darker is brightened for the detector,
FULL_WHITE = 220  # up to this grey level,
DARKEST_WHITE = 30  # as if that part had at least this grey level
STRONGEST_CAST = 0.65  # no colour of a crop's paper is left weaker than this share of the strongest
SHRINK_EARLY = 1.3  # a crop is cut from a halved picture this many times sooner than its size calls for
HAND_PIXELS = 256 * 160  # a picture is shrunk to about this many for the hand network
HAND_ROUND_UP = 0.4  # added to each side, in blocks of 32 pixels, before it is rounded down
HAND_AVERAGE_BELOW = 0.6  # the scale below which pixels are averaged, since interpolating would alias
# Training uses the next two lines too, so changing them calls for training the hand network again.
HAND_LIGHT_SHARE, HAND_LIGHT_FLOOR = 0.5, 20  # pixels are divided by this share of their mean plus these grey levels
HAND_OFFSET = 1.5  # and this is then taken off, to centre them near 0
