"""Rulings as sentences that say why."""

from collections.abc import Sequence

from companion_app.present.language import _, later
from companion_app.present.words.options import RULE_NAMES
from daifugo import Effect, Fault, Question, Reason, Ruling, Topic, Verdict, classic, prime
from daifugo.variants import Play, Rules, variant_of

HAS_FACTORS = (Reason.NOT_PRIME, Reason.WRONG_PRODUCT, Reason.FACTOR_NOT_PRIME)  # fouls that factors explain
REASONS = {
    Reason.GAME_OVER: later("the game is already over"),
    Reason.OUT_OF_TURN: later("it is another player's turn"),
    Reason.ANSWER_NEEDED: later("a question must be answered first"),
    Reason.NOTHING_ASKED: later("nothing was asked"),
    Reason.BAD_ANSWER: later("that answer does not fit"),
    Reason.JOKER_UNDECLARED: later("the joker has not been declared"),
    Reason.ALREADY_OUT: later("that player has a place already"),
    Reason.NOT_PRIME: later("not prime"),
    Reason.WRONG_PRODUCT: later("the factors do not multiply to the number"),
    Reason.FACTOR_NOT_PRIME: later("one of the factors is not prime"),
    Reason.PRIME_WITH_FACTORS: later("a prime cannot be played with factors"),
    Reason.UNSEEN_FOUL: later("a deliberate foul, with cards that were not noted"),
    Reason.WRONG_COUNT: later("it needs as many cards as the field has"),
    Reason.TOO_MANY_CARDS: later("that is more cards than these rules allow in a play"),
    Reason.NO_COMPOSITES: later("these rules allow no composites"),
    Reason.TOO_SMALL: later("it must be larger than the field"),
    Reason.TOO_LARGE: later("under revolution it must be smaller than the field"),
    Reason.LEADING_ZERO: later("a number cannot start with 0"),
    Reason.FACTOR_BELOW_TWO: later("factors and exponents must be 2 or more"),
    Reason.MALFORMED: later("write the number, then = and factors joined by × or ^, with each card used once"),
    Reason.BAD_DECLARATION: later("each joker takes one value from 0 to 13"),
    Reason.JOKER_WITH_FACTORS: later("a joker alone takes no factors"),
    Reason.NOT_IN_HAND: later("the hand does not hold these cards"),
    Reason.ALREADY_DREW: later("only one card may be drawn in a turn"),
    Reason.PILE_EMPTY: later("the pile is empty"),
    Reason.TIME_OUT: later("time ran out"),
    Reason.LOCKED_OUT: later("a player who passed waits until the field clears"),
    Reason.MUST_LEAD: later("the leader may not pass"),
    Reason.NOT_A_COMBINATION: later("these cards are neither a set nor a run"),
    Reason.SHAPE: later("it must be the same kind of play as the field, with as many cards"),
    Reason.TOO_WEAK: later("it does not beat the field"),
    Reason.SUIT_LOCK: later("the suits are locked"),
    Reason.NUMBER_LOCK: later("the number lock demands the very next rank"),
    Reason.ALREADY_PLAYED: later("one of these cards has already left play"),
    Reason.TOO_MANY_JOKERS: later("the deck does not have that many jokers"),
    Reason.MORE_THAN_HELD: later("that is more cards than the player holds"),
}
EFFECTS: dict[str, str] = {
    Effect.REVOLUTION: later("Revolution: the order is reversed."),
    Effect.COUNTER_REVOLUTION: later("Counter-revolution: the revolution ends."),
    Effect.ELEVEN_BACK: later("Eleven-back: the order turns until the field clears."),
    Effect.SUIT_LOCK: later("The suits lock."),
    Effect.CUT: later("The field clears, and the same player leads."),
    Effect.EIGHT_CUT: later("Eight cut: the field clears."),
    Effect.JOKER_CLEAR: later("The joker clears the field."),
    Effect.FINISH: later("Out!"),
    Effect.FORBIDDEN_FINISH: later("A forbidden finish: it takes the worst free place."),
    Effect.FALL: later("The daifugō falls."),
    Effect.BURST: later("Too many cards in hand: the player takes the worst free place."),
    Effect.RESIGN: later("The player resigns, and takes the worst free place."),
    Effect.ALL_PASS: later("Nobody is left to answer, so the field clears."),
    Effect.GAME_OVER: later("The game is over."),
    "spade_three": later("The 3 of spades beats the joker and clears the field."),
    "five_skip": later("Five skip: a player is skipped for each 5."),
    "seven_pass": later("Seven pass: cards may go to the next player."),
    "ten_discard": later("Ten discard: cards may be thrown away."),
    "nine_reverse": later("Nine reverse: turns go the other way."),
    "number_lock": later("Number lock: only the next rank may follow."),
    "partial_lock": later("Partial lock: later sets must include the shared suits."),
    "ambulance": later("Ambulance: a pair of 9s clears the field."),
    "rokurokubi": later("Rokurokubi: a pair of 6s clears the field."),
    "sandstorm": later("Sandstorm: three 3s beat anything and clear the field."),
    "queen_bomber": later("Queen bomber: everyone discards the ranks named."),
    "coup": later("Coup: three 9s turn the revolution."),
    "emperor": later("Emperor: four ranks in four suits turn the revolution."),
    "four_stop": later("Four stop: a pair of 4s takes the lead from the 8."),
    "gekokujo": later("Gekokujō: the last ranking is turned upside down."),
}
_EFFECT_NAMES: dict[str, str] = {  # of those that are not named after a rule
    Effect.COUNTER_REVOLUTION: later("Counter-revolution"),
    Effect.CUT: later("cut"),
    Effect.JOKER_CLEAR: later("Clears"),
    Effect.BURST: later("Too many cards"),
    Effect.RESIGN: later("Resigns"),
}
QUESTIONS = {
    Topic.JOKER: later("What does the joker stand for?"),
    Topic.CHECK_CARDS: later("Check the cards."),
    Topic.OUT: later("Is {player} out?"),
    Topic.RETURN_CARDS: later("The pile ran short, and {player} puts {count} under it: which cards?"),
    Topic.GIVE: later("How many cards does {player} give, up to {count}?"),
    Topic.DISCARD: later("How many cards does {player} discard, up to {count}? Keep them off the field."),
    Topic.BOMB: later("Which ranks does {player} name, up to {count}, and how many cards does each player discard?"),
    Topic.STOP: later("Does anyone stop it with a pair of 4s?"),
    Topic.PREVIOUS_RANKING: later("What was the ranking of the last game?"),
}
FAULTS = {
    Fault.REFUSED: later("the move is refused: {reason}"),
    Fault.UNMARKED_FOUL: later("the record shows no penalty, but the play is a foul: {reason}"),
    Fault.NOT_A_FOUL: later("the record shows a penalty, but the play is valid"),
    Fault.WRONG_PENALTY: later("the record shows another penalty, but it should be {penalty}"),
    Fault.WRONG_MARK: later("the record marks an effect that this move does not have"),
    Fault.NOT_OUT: later("the record says that the player went out, but cards are left in the hand"),
}


def reason_text(ruling: Ruling) -> str:
    return _(REASONS[ruling.reason]) if ruling.reason else ""


def refusal_text(ruling: Ruling, play: object = None) -> str:
    """Why it was not allowed, as a sentence."""
    if isinstance(play, classic.Play) and len(set(play.naturals)) < len(play.naturals):
        return _("The same card is there twice, and the deck has only one.")
    reason = reason_text(ruling)
    return _("{reason}.", reason=reason[:1].upper() + reason[1:])


def effect_name(effect: str) -> str:
    return _(_EFFECT_NAMES.get(effect) or RULE_NAMES[effect][0])


def penalty_text(ruling: Ruling) -> str:
    if ruling.penalty:
        return _("Foul: draw {count}.", count=ruling.penalty)
    return _("Foul.") if ruling.reason == Reason.UNSEEN_FOUL else _("Foul, but the pile is empty.")


def question_text(question: Question, players: Sequence[str] = ()) -> str:
    player = _("the player") if question.seat is None else players[question.seat]
    return _(QUESTIONS[question.topic], player=player, count=question.count)


def fault_text(fault: Fault, ruling: Ruling) -> str:
    return _(FAULTS[fault], reason=reason_text(ruling), penalty=ruling.penalty)


def valid_word(ruling: Ruling, play: object) -> str:
    """What makes a valid play stand."""
    if not isinstance(play, prime.Play) or ruling.value is None:
        return _("valid")
    if play.factors:
        return _("composite, correctly factorised")
    if Effect.CUT in ruling.effects:
        return _("Grothendieck cut")
    turns = Effect.REVOLUTION in ruling.effects or Effect.COUNTER_REVOLUTION in ruling.effects
    return _("Ramanujan revolution") if turns else _("prime")


def factors_text(number: int, factors: prime.Factors) -> str:
    if number == 1:
        return _("1 is neither prime nor composite")
    if not factors.primes:
        return _("its factors are too large to find quickly")
    note = " " + _("(the part in brackets is composite too)") if factors.rest > 1 else ""
    return f"= {factors}{note}"


def surplus_text(play: Play | None, rules: Rules) -> str:
    """A warning if the play has cards that one deck lacks. It may be a slip, or the table may have two decks."""
    ranks = variant_of(rules).surplus(play, rules) if play else ""
    return _("Check the cards: the deck does not have so many of {ranks}.", ranks=", ".join(ranks)) if ranks else ""


def consequences(ruling: Ruling, players: Sequence[str] = ()) -> list[str]:
    """The sentences that follow the verdict: penalty, effects and any question."""
    sentences = [penalty_text(ruling)] if ruling.verdict == Verdict.FOUL else []
    sentences += [_(EFFECTS[effect]) for effect in ruling.effects]
    return sentences + ([question_text(ruling.ask, players)] if ruling.ask else [])


def sentence(ruling: Ruling, play: object = None, players: Sequence[str] = (), factors: str = "") -> str:
    """Such as "6121: prime" or "91: not prime (7 × 13). Foul: draw 2."."""
    verdict = {
        Verdict.VALID: valid_word(ruling, play),
        Verdict.FOUL: reason_text(ruling),
        Verdict.UNPLAYABLE: _("unplayable: {reason}", reason=reason_text(ruling)),
        Verdict.INCOMPLETE: reason_text(ruling),
        Verdict.PASS: _("pass: {reason}", reason=reason_text(ruling)) if ruling.reason else _("pass"),
    }[ruling.verdict]
    subject = ruling.value or play
    text = f"{subject}: {verdict}" if subject else verdict
    if ruling.reason != Reason.NOT_PRIME and factors.startswith("="):
        factors = f"{ruling.value} {factors}"  # or they would seem to be the factors that were laid
    text += f" ({factors.removeprefix('= ')})" if factors else ""
    rest = consequences(ruling, players)
    return _("{verdict}. {consequences}", verdict=text, consequences=" ".join(rest)) if rest else text
