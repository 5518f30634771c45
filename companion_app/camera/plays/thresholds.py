"""Every threshold between tracks and plays. Lengths are in card heights and times in seconds, unless named.

Those between a frame and a track are in `vision/track/thresholds.py`.
"""

# Declaring
FOLLOW_SECONDS, LEAD_SECONDS = 2, 3  # that a play lies untouched, by default
PAUSE = 7  # players pause for up to six between two cards
REOPEN = PAUSE + 2.5  # with the time to lay the next
SEEN_WHOLE = 0.3  # a play that lay this long has shown all its cards
MEANT = 1  # a play that lay this long may have been meant, so taking it away is asked about

# Handfuls: the cards that one reach of an arm brings
HANDFUL = 0.8  # between two of its cards coming into view
HANDFUL_WAIT = 1  # for the rest of it, while the hand is still on them
ROW_WAIT = 3  # for one in the same row, which at the picture's edge must first prove that nobody holds it
DOUBTFUL_WAIT = 1.5  # before something that may be no card is taken up
BESIDE = 1.3  # between the centres of neighbours
PART_OF_A_PLAY = 2.4  # the furthest that a card of a play lies from the next
OTHER_SIZE = 1.45  # as a ratio to the other cards, beyond which a doubtful thing is none

# Rows
IN_LINE = 0.3
WIDEST_STEP = 1.75  # card widths

# Arms
ONE_PLAYER, TWO_PLAYERS = 0.9, 2.0  # hours of the clock face between two arms, where no seats are placed
CLEARLY_NEARER = 0.25  # of the way between two seats

# Old cards
PUSHED = 0.9  # a field that has moved this far may have been swept aside
CARRIED_OFF = 3  # and a card that has moved this far, and comes back, has been in its player's hand
RETURN = 4  # a card of a finished trick that shows again this soon is being discarded
CARRIED = 1.5  # and a joker that turns up this soon after one was last seen is that one
UNMOVED = 0.2  # one that shows again this near, with no arm, had only been out of sight
MEMORY = 60  # of cards that have left
WARM_UP = 2.5  # cards that turn up this early with no arm may be left from the last game
NOTICE = 5  # how long the players are told of such things
