"""What the referee answers, in both games. These are codes: fronts put them into words."""

from dataclasses import dataclass
from enum import StrEnum, auto


class Verdict(StrEnum):
    VALID = auto()
    FOUL = auto()  # a legal attempt whose claim is false: a penalty, and the turn ends
    UNPLAYABLE = auto()  # nothing changes
    INCOMPLETE = auto()  # nothing changes until the players have answered
    PASS = auto()


class Reason(StrEnum):
    # Either game
    GAME_OVER = auto()
    OUT_OF_TURN = auto()
    ANSWER_NEEDED = auto()
    NOTHING_ASKED = auto()
    BAD_ANSWER = auto()
    JOKER_UNDECLARED = auto()
    ALREADY_OUT = auto()
    # Prime Daifugō
    NOT_PRIME = auto()
    WRONG_PRODUCT = auto()
    FACTOR_NOT_PRIME = auto()
    PRIME_WITH_FACTORS = auto()
    UNSEEN_FOUL = auto()
    WRONG_COUNT = auto()
    TOO_MANY_CARDS = auto()
    NO_COMPOSITES = auto()
    TOO_SMALL = auto()
    TOO_LARGE = auto()
    LEADING_ZERO = auto()
    FACTOR_BELOW_TWO = auto()
    MALFORMED = auto()
    BAD_DECLARATION = auto()
    JOKER_WITH_FACTORS = auto()
    NOT_IN_HAND = auto()
    ALREADY_DREW = auto()
    PILE_EMPTY = auto()
    TIME_OUT = auto()
    # Classic Daifugō
    LOCKED_OUT = auto()
    MUST_LEAD = auto()
    NOT_A_COMBINATION = auto()
    SHAPE = auto()
    TOO_WEAK = auto()
    SUIT_LOCK = auto()
    NUMBER_LOCK = auto()
    ALREADY_PLAYED = auto()
    TOO_MANY_JOKERS = auto()
    MORE_THAN_HELD = auto()


class Effect(StrEnum):
    REVOLUTION = auto()
    COUNTER_REVOLUTION = auto()
    ELEVEN_BACK = auto()
    SUIT_LOCK = auto()
    CUT = auto()
    EIGHT_CUT = auto()
    JOKER_CLEAR = auto()
    FINISH = auto()
    FORBIDDEN_FINISH = auto()
    FALL = auto()
    BURST = auto()
    RESIGN = auto()
    ALL_PASS = auto()
    GAME_OVER = auto()


class Topic(StrEnum):
    """What only the players know. docs/library.md gives the event that answers each."""

    JOKER = auto()
    CHECK_CARDS = auto()
    OUT = auto()
    RETURN_CARDS = auto()
    GIVE = auto()
    DISCARD = auto()
    BOMB = auto()
    STOP = auto()
    PREVIOUS_RANKING = auto()


@dataclass(frozen=True, slots=True)
class Question:
    topic: Topic
    seat: int | None = None
    count: int = 0  # of the cards, ranks or jokers in question


@dataclass(frozen=True, slots=True)
class Ruling:
    verdict: Verdict
    reason: Reason | None = None
    value: int | None = None  # the prime game's number
    effects: tuple[str, ...] = ()  # members of Effect, and the names of local rules
    penalty: int = 0  # cards to draw
    ask: Question | None = None

    @property
    def accepted(self) -> bool:
        """Whether the move happened. A foul did."""
        return self.verdict not in (Verdict.UNPLAYABLE, Verdict.INCOMPLETE)


def refusal(reason: Reason, value: int | None = None) -> Ruling:
    return Ruling(Verdict.UNPLAYABLE, reason, value)


def query(reason: Reason, question: Question | None = None) -> Ruling:
    return Ruling(Verdict.INCOMPLETE, reason, ask=question)


def revolution_effect(now_on: bool) -> Effect:
    return Effect.REVOLUTION if now_on else Effect.COUNTER_REVOLUTION
