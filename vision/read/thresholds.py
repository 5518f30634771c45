"""Every threshold between the networks' outputs and a reading.

Scores, presences, chances and confidences run from 0 to 1. The other units are:

- spans: the distance from an index's rank to its suit sign;
- reach: the distance from a card's centre along one of its axes, where its edge is at 1;
- alignment: the cosine of the angle between two directions, so 1 is parallel.
"""

# Confidence
BEYOND_DOUBT = 0.97  # a card or an index read with this confidence needs no further check
SURE = 0.9  # with less, the players are asked about the card
SURE_OF_NAME = 0.8  # an index read with less may well be misread
NAMED = 0.55  # with less confidence in its rank, a card goes unread
NAMED_ALONE = 0.8  # the same for a lone index, since any print or ornament looks a little like one
SURE_ALONE = 0.92  # the detector's score from which it loses no confidence
PRESENT_ALONE = 0.75  # with less presence, such an index is ignored in video
CLEAR_INDEX = 0.5  # presence. An index with less is faint: it can back up a card, but not make one.
FAINTEST_INDEX = 0.2  # presence. An index with less is dropped.
CLEAR_FACE = 0.5  # the detector's score for a face that is taken to be a whole card
SMALLEST_SURE = 52  # pixels high. Among smaller cards, some go unseen.
MOST_OFFERED = 4  # cards that a question offers
WORTH_OFFERING = 0.01  # the chance that a card needs to be among them

# Reading an index
STRANGE_PRIOR = 0.15  # how much rarer strange and spoiled ranks are on a table than in training
WORTH_RECUTTING = 0.1  # presence. A doubtful index with more is cut and classified again.
MOST_RECUT = 48  # of those that the detector scored highest, to bound the time
UNSCORED_PRESENCE = 0.3  # the share of its presence that an index keeps if the detector's score is 0
PRESENCE_PER_SCORE = 1.1  # how fast that share grows with the score
PRESENCE_WEIGHT = 0.1  # of two overlapping indices the more confident is kept; its presence adds this share
SCORE_POWER = 0.3  # and the sum is multiplied by the detector's score to this power
INDICES_APART = 2.5  # spans beyond which two indices cannot overlap
REPEATED_INDEX = 0.9  # spans, within which two indices with one name are the same
REPEATED_JOKER = 0.4  # spans sideways, within which two parts of the word JOKER are the same
SHARED_MIDDLE = 0.45  # spans between the middles of any two indices that overlap
SHARED_SIGN = 0.33  # spans between two ranks or suit signs that are the same print

# Scanning again
CROWDED = 0.14  # card heights between two cards' indices, under which they are scanned again though sure
MOST_LOOKS = 6  # doubtful cards that are scanned again, to bound the time
CLOSER_SAY = 0.6  # the closer scan's share of the say in what both saw
ONLY_CLOSER = 0.92  # the share of its presence that a thing keeps if only that scan saw it
ONLY_FIRST = 0.5, 0.75  # the same for the first scan: usually, and if its score was convincing
LOOKED_AT = 1.15  # reach around a doubtful card within which a closer scan counts
SAME_INDEX_MIDDLE = 0.5  # spans between two scans of one index
SAME_INDEX_SPAN = 0.7  # spans by which the span itself may differ between them
SAME_FACE = 0.35  # half card heights between the centres of two scans of one face
WORTH_AGREEING = 0.85  # confidence. Agreement on a poorer reading may only be the same mistake again.
OWN_FACE = 0.15  # half card heights from a face's centre to where an index on it puts the centre
LESSON_ZOOM = 1.3  # a lesson is scanned this much closer, since it is kept
LESSON_DISCOUNT = 0.3  # when a deck is taught, an index's presence is at least the detector's score less this

# Which indices may share a card. The first three are how far apart they may put its centre, in card heights.
SAME_NAME_GAP = 0.9  # if they name the same card
DOUBTFUL_NAME_GAP = 0.28  # if they might
OTHER_NAME_GAP = 0.13  # if they clearly do not
NAMES_MAY_AGREE = 0.02  # the chance that two indices name the same card, above which they might
OUTVOTING = 3  # clear indices that agree, against which a fourth is only a misreading
LEAST_CHANCE = 1e-4  # added to each chance in a vote, so that no index has a veto

# Where two corners of one card lie from each other
CORNER_ALIGNMENT = 0.7  # the least alignment of their indices
CORNER_SIZE_RATIO = 2.2  # the most that one index is larger than the other
SAME_END_ACROSS = 0.42, 1.3  # card widths between the two at one end
SAME_END_DOWN = 0.3  # the most card heights between them
OTHER_END_ACROSS = 1.35  # the most card widths between two at opposite ends
OTHER_END_DOWN = 0.35, 1.3  # card heights between them
FARTHEST_CORNER = 1.5  # card widths or heights between any two that name the same card
DIAGONAL = 0.8  # difference in sideways reach, above which two corners at opposite ends are diagonal
NARROW = 0.55  # card widths. Two indices at one end that are closer may be on two like cards.
NARROW_FACING = 0.3  # the same where each puts the centre towards the other, as in a steep view
NARROW_JOKER = 0.72  # the same for jokers, of which a deck does have two
FACING = 0.2  # share of the way to the other index at which each must put the centre for that

# Cards, questions and mere print
PARALLEL = 0.9  # the least alignment of cards or indices that lie the same way
NEIGHBOUR_SIZE = 0.8, 1.25  # a thing's height over that of a sure card, for the two to be neighbours
NEIGHBOUR_DISTANCE = 0.1, 1.1  # card heights between their centres
# Next to a sure card a thing is far likelier to be a card, so the second figure of these three pairs is enough.
FACE_PRESENT = 0.6, 0.28  # presence that a face with no readable index needs to count as a card
JOKER_NAMED = 0.85, 0.5  # confidence that it needs to be named a joker
JOKER_ALONE = 0.95, 0.92  # confidence at which a joker is sure by its picture alone,
JOKER_HEIGHT = 80  # if it is so many pixels high that an index would have been read
STRANGER_PRESENT = 0.85  # presence that a face needs if it is of another size, or among the cards of another game
RANKED_FACE = 0.8  # confidence that a face is a ranked card's, at which no index on it names a joker
SURE_FACE = 0.8  # the detector's score from which a face loses no confidence
DARKEST_PAPER = 0.7  # of that of the darkest well-read card. A doubtful thing that is darker is part of the table.
JOKER_FIRST = 0.5  # the chance of a joker at which a face backs up a joker's index, or is offered first as one
ON_FACE = 1.05  # reach within which an index is on a face
INSIDE = 0.9  # reach within which another centre belongs to the same card
SAME_JOKER = 0.09  # card heights between the centres given by two parts of one joker's print
CONVINCING_SCORE = 0.8  # the detector's score at which a sure, lone index is never taken for decoration
INDEX_SIZE = 0.6, 1.6  # an index on a card, over the card's own. Outside this range it is decoration.
CARD_MIDDLE = 0.5  # lengthwise reach within which a doubtful index is decoration
CLEAR_COPY = 0.95  # confidence at which a card keeps its name though the deck has no more of it

# Covered cards
CLEAR_BLANK = 0.2  # the chance that a blank corner needs to stand for a covered card
OWN_CORNER = 0.33, 0.4  # reach across and down. A blank that puts its centre so near a known card's is that card's own.
ON_A_WHOLE_CARD = 1.1  # reach within which a blank is only the paper of a card that nothing covers
COVERING = 1.7, 0.2  # the greatest reach, across and down, from a covered card to the centre of the one on it
OVERLAPPED = 1.7, 0.8  # the same in a fan, whose cards are not level
BESIDE, BELOW = 0.7, (0.4, 0.8)  # reaches outwards and down from a row's first index, at which a card is looked for
CLEAR_OF = 1.4  # reach around every other card that those points must be outside
STICKS_OUT = 0.55  # the chance of card there that stands for a covered one
USUAL_STEP = 0.6  # reach from the first card that was read to where the one under it is drawn

# Rows
STEEP_ROW = 70  # degrees. A steeper row has no left and right, and reads downwards.
WIDEST_FAN = 0.4  # the least alignment of a card with its row. A wider fan has no left and right either.
ONE_SIDE = 0.35  # sideways reach. A card whose indices are all beyond it, on one side, may be partly covered.
LEVEL = 0.5  # card heights up or down, within which separate chains of cards are one row
CHAIN_DISTANCE = 1.3  # the most between neighbours' centres, in the sum of their heights
CHAIN_ALIGNMENT = 0.7  # the least alignment of neighbours, and of their indices
CHAIN_OFFSET = 0.45  # card heights that a neighbour may lie above or below the row
CHAIN_DRIFT = 0.08  # and further, as a share of its distance along the row
OVERLAPPING = 0.8  # card heights between centres, within which cards are ordered by their indices
TIGHT_STEP = 0.7  # card widths. Only a row with smaller steps is searched for a skipped card.
SKIPPED_STEP = 1.65  # a step this many times those around it hides a card
FANNED = 0.8  # the least alignment of the cards on either side of a skipped one
IN_LINE = 0.5  # the greatest lengthwise reach from the card before it to the card after
LONGEST_SKIP = 1.4  # card widths. A longer step is only a gap.

# A composite's factors. Players are asked for a gap of half a card's width and a rise of a quarter of its height.
# Inside each of these two ranges the sign is a question, and it is read as present from the middle upwards.
TIMES_GAP = 0.3, 0.42  # card widths between two cards, for ×
EXPONENT_RISE = 0.145, 0.205  # card heights, for ^
ROW_BELOW = 0.55  # card heights that the factors must lie below the number
ANOTHER_ROW = 0.9  # card heights. A larger step up or down among the factors may be a third row.
STRAIGHT_BELOW = 0.6  # card widths. A large step down is a third row if it goes less far to the right.
TIDY = 0.9  # the least alignment of each card with the rows
FACTOR_OFFSET = 0.2  # card heights that a factor may start above or below the one before,
FACTOR_DRIFT = 0.05  # and further for each card width between them
