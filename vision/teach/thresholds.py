"""Every threshold in teaching a deck and in recognising its print.

Chances run from 0 to 1. Unlikeness is 0 for two identical patches. Reach is the distance from a card's centre along
one of its axes, where its edge is at 1.
"""

# Finding the cards of a lesson
SMALLEST_CARD = 80  # pixels high
USUAL_SIZE = 0.6, 1.6  # a face's height over the median. Outside this range it is no card.
CORNER_REACH = 0.35  # an index in a corner has at least this reach along both axes

# Comparing two patches
FACE_BLUR, INDEX_BLUR = 1.0, 1.2  # sigma of the blur that hides grain, in patch pixels
INDEX_HALF_WIDTH = 0.34  # of the part that is compared, as a share of the distance from rank to suit
LARGEST_WARP = 0.35  # the most that aligning may stretch or shear a patch, as a share of its size
WORST_SPOT_WEIGHT = 0.25  # how much the spot that differs most adds to the mean difference
LEAST_CONTRAST = 0.01  # added to the ink's deviation, so that a blank patch's grain is not magnified
SUIT_DISAGREEMENT = 0.15  # unlikeness added when the classifier gives two patches wholly different suits
RANK_DISAGREEMENT = 0.05  # likewise for ranks

# From unlikeness to chances
SHORTLIST = 5  # cards that are compared closely
LEAST_UNLIKENESS = 0.01  # added to every match, so that a perfect one has a finite weight
SHARPNESS = 7  # a card twice as unlike is 2^7 times less likely
# The unlikeness at which a patch may as well be of a card that was never shown, by whether all 52 have been.
STRANGER = {False: 0.16, True: 0.4}
DISPUTED = 0.5  # the share of its chance that a match loses if the classifier, which can read the deck, contradicts it
UNTRUSTED = 0.6  # the highest chance that a first correction of a sure card can give, so that it makes a question
FACE_KNOWN = 0.5  # the chance of being any taught card, above which a face is named by its match
SECOND_OPINION = 0.6  # the share of the doubt about a joker that goes when the classifier sees one too
FACE_OVERRULES = 0.95  # the chance at which a matched face overrules the indices on it

# Keeping samples
SAME_PRINT = 0.1  # unlikeness below which a new sample replaces an old one with another name
MOST_SAMPLES = 8  # of each card's indices, and of its faces
