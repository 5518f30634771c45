"""Every threshold between a frame and a track. Lengths are in card heights and times in seconds, unless named.

Those between tracks and plays are in `companion_app/camera/plays/thresholds.py`.
"""

from vision.read import thresholds as read

# Pixels. They say when to look again, and never decide anything.
VIEW_SIDE = 320  # pixels along the longer side of a view, the small copy in which frames are compared
NOISE, FLICKER = 11, 0.1  # a change passes this many grey levels, plus this share of the brightness
FEWEST_CHANGED = 5  # pixels of a view
TREMBLE = 0.2  # pixels of a view that the camera may move with no need to allow for it
EDGE_PLAY = 0.4  # pixels of a view that an edge may move without being a change
WARPED_EDGE_PLAY = 0.5  # the same once a view has been warped to allow for the camera's motion
GAIN_FLOOR = 4.0  # grey levels added before two exposures are compared, so that noise in the dark does not count
SETTLED = 6  # pixels of a view between a change and anything that still moves, for it to be read at once
LIKE_A_CARD = 25  # pixels of a view that must have changed for that
STIRRING_CELL, STIRRING = 10, 0.25  # a square of this many pixels of a view is stirring if this share of it moves
SECOND_LOOK = 0.3  # between the reads that follow the last news, so that votes gather
SURE_LOOKS, DOUBTFUL_LOOKS = 0.35, 1.25  # for so long: if every card is sure and well inside the picture, and if not
# Taken in turn, so that the reads of a still table err in different ways. They are closer than a photo's first scan,
# since a frame gets no second one and a card must be seen as soon as it crosses the edge.
ZOOMS = (1.3, 1.5, 1.15)
SMALLEST_SOUGHT = 0.85  # of the last sure cards' height. Smaller things get a close look only once in a QUIET_GAP.
RESTLESS_GAP = 0.5  # between reads, where changes have kept bringing no news: a screen, a shadow
RESTLESS_FOR = 3
QUIET_GAP = 4.5  # between reads when nothing changes
THOROUGH_SLACK = 0.1  # a read this much short of a QUIET_GAP after the last thorough one is thorough too
FRAME_JITTER = 0.02  # a read may come this much early
CARD_CELL = 0.5  # the detector's chance at which a cell of its map counts as card
NEWS_SHIFT = 0.1  # a card that has moved this far is news
OVERLOOKED = 2  # a doubtful thing whose place looked the same this long before it was noticed is nothing new
PAST_VIEWS, SAME_LOOK = 6, 0.015  # how many earlier views are tried, and the share of the place that may differ
PAST_REACH = 1.1  # the size of the place that is compared, as a multiple of the card's

# The camera's own motion
FEWEST_FEATURES = 10  # that must agree on it
WIDE_SPREAD = 0.45  # share of the view, each way. Features that span less may be cards that a hand is sliding,
SMALL_STEP = 4  # so they are believed only for this many pixels of a view in one frame
BETTER_FIT = 0.7  # a larger step must also cut the difference between two frames to this share
FEATURE_QUALITY = 0.004  # the weakest corner that is followed, as a share of the strongest
FEATURE_ERROR = 0.7  # pixels of a view that a feature may be off and still agree
FEATURES_AGREEING = 0.35  # share of the usable features that must agree
KEY_FRAME_KEPT = 0.7  # share of a key frame's features that must agree for it to be kept
CAMERA_ZOOM = 0.7, 1.4  # a change of scale since the key frame is believed only within these

# Arms
ARM_CELL, ARM_BLOB = 0.5, 0.75  # the network's confidence: in each cell, and on average over an arm
SMALLEST_ARM, SMALLEST_LOOSE_ARM = 4, 25  # cells: if it crosses the picture's edge, and if it does not
ONE_DIRECTION = 0.85  # agreement on the way to the shoulder. A patch with less is two arms.
LONG_ARM = (
    0.4,
    0.85,
)  # from its middle to the edge, in square roots of its area: its outline's say grows from none to all
ARM_MOVING = 0.03  # share of an arm that has changed since the last frame
BODY_BEYOND = 0.6  # how far past the edge a player sits, in the picture's shorter sides
TOUCH = 0.03  # an arm this near to a card's face touches it
HIDING = 0.1  # and hides what is this near, since its outline is rough
REACH_MEMORY = 1.6  # how long before a card came to rest an arm may have brought it
FARTHEST_TOSS = 3
AGEING = 0.5  # an arm a second earlier counts as this much further away
ADVANCE, IDLING = 0.8, 1.2  # an arm that has not come this much nearer counts as up to this much further away,
SCRAP = 0.6  # and so, by this much, does a scrap of arm that is not joined to the picture's edge
FLIGHT, REACH = 0.5, 0.9  # how long a tossed card flies, and an arm takes to reach in
AS_NEAR, NEARLY_AS_NEAR = 0.25, 0.45  # beyond the nearest: arms that count as much, and that may still have brought it
ON_THE_CARD = 0.4  # an arm this near to a card's centre is at no distance from it
ARM_LATE = 0.15  # an arm seen this long after a card arrived may still have brought it
REACH_WINDOW = 0.5  # how long a stretch, before REACH, is searched for where the arm came from
SAME_ARM = 0.7  # hours of the clock face between the sides of two sights of one arm
ROOT_MARGIN = 0.01  # share of the picture's diagonal. An arm this near to the edge is joined to it.

# Telling one card from another
SAME_PLACE = 0.12  # between two reads of one index
SAME_FACE = 0.3  # between the centres of two reads, where one has no index
JOKER_UNTURNED = 0.97  # the least alignment of two reads of one whole joker
ON_INDEX = 0.45  # a point this near to an index's middle is on it, in distances from its rank to its suit
UNTURNED = 0.95  # cosine of the angle between two reads of a card that has not been turned
CENTRE_SLACK = 1.3  # a centre that shifts by less than this many times SAME_PLACE may only be a new guess,
CENTRE_DISCOUNT = 0.3  # so only this share of the shift counts
OTHER_END_REACH = 1.3  # an index within this multiple of a card's outline may be its other end
FARTHEST_OVERLAP = 1.3  # between the centres of two cards that may overlap
LETTING_GO = 0.5  # a touch this soon after a card arrived is only the hand that laid it
ECHO = 0.07  # between the centres of two cards, too little for an index of the lower to show
NUDGE = 0.7
TOGETHER = 1  # between the first reads of cards that came in one hand
FAIR_READING, BEYOND_DOUBT = 0.8, read.BEYOND_DOUBT  # the reader's confidence
VOTES = 5  # a track is named by its best reads, up to this many
AGREED = 0.85  # three reads that agree are sure at this confidence
MAJORITY = 0.7  # share of the votes' weight that a sure name or rank needs

# A track's states
STILL, DEAD_STILL = 0.05, 0.02  # how far it may stray and be at rest; and at the edge, where its hand may not show
SETTLING = 3  # for so long a read of fewer corners may correct its outline
READS_TO_LIE, DOUBTFUL_READS_TO_LIE = 2, 4
REFOCUS = 1.5  # a card that has only been seen blurred waits this long for a sharp frame
EDGE = 0.04  # a card this near to the picture's edge is at it
EDGE_WAIT, ARMLESS_EDGE_WAIT = (
    0.35,
    1.1,
)  # for which it must be dead still there: after a hand has left it, or with none
LONG_EDGE_WAIT = 4  # for which it must be just still
FAN_STEP, FAN_TURN = 0.3, 0.11  # cards so close, each turned by so many radians from the last, are a fan
GRASP = 0.9  # a fan is held by a still hand this near to a card's centre
FAN_NEAR_EDGE = 1.3  # and this near to the edge it is held even if no hand is found
FAN_HELD = 1.5  # a fan that has been in view for so long is a hand of cards, and not a play on its way in
GRIP = 10  # a card at rest that a hand has touched for so long may lie there after all
GLIMPSE = 0.7  # a card that never lay is forgotten after this long unseen
IN_VIEW, BARE = 0.4, 0.6  # shares of a card's place: that must show, and of that be bare table, for it to be missing
MISSES, GONE_AFTER = 2, 1  # reads and time. Until then, a card that turns up elsewhere was only being moved.
COVERING_REACH = 1.25  # a card on top may hide what is within this multiple of its outline
SHOWING_REACH = 0.8  # an older card's index within this multiple of a card's outline shows that the card is gone
JUST_TOUCHED = 0.3  # a hand on a card this shortly before it was last seen may have taken it
OPENING = 3  # what comes into focus this soon, where the first frame showed card, was there from the start
LONG_GAP = 1.5  # with no usable frame. What is new after it was laid unseen.

# The camera's health
DARKEST = 35  # grey level of the brightest thing in view
FEATURELESS, OTHER_COLOUR = 14, 25  # grey levels. A covered lens shows no detail, and not the table's colour.
COVERED_BY_ARM = 0.75  # share of the picture
IN_THE_WAY, BESIDE_IT = 0.35, 0.15  # shares of it that a box or a back hides, and that still show the table
OTHER_HUE, SAME_HUE = 0.07, 0.03  # in any colour's share of the light
HUE_FLOOR = 10.0  # grey levels added before hues are compared, so that noise in the dark does not count
SLOW_COVER, NEW_CLOTH = 1.5, 20  # how long such a thing may take to come, and stay before it is taken for the table
FROZEN_AFTER = 2  # of identical frames, from a camera whose frames otherwise differ
SHARP = 0.42  # how much of an edge's contrast comes within three pixels, on a card 150 pixels high
STRONGEST_EDGES = 99.5  # the percentile of contrast at which that is measured
SHAKY = 0.012  # picture widths a frame
HEALTH_MEMORY, MOSTLY = 3, 0.6  # a lesser fault is told once it has held for this share of so long
