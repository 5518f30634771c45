"""The lesson in classic Daifugō, which has a step for each rule in force."""

from contextlib import suppress
from dataclasses import replace

from companion_app.practice.lesson import Exercise, Step
from companion_app.present.language import later
from companion_app.present.rule_notes import notes_on
from daifugo import Effect, InputError, Verdict, classic

_SPARE = ("3D 4D", "3C 4C")  # hands for two players who never get a turn
_EXCHANGED = ("KS KH", "4S 4H 6D", "3C 6C")  # for a daihinmin, who gives up the kings for the 4s


def _lead(topic: str, task: str, hand: str, *answer: str, goal: str = "") -> Step:
    """A step in which the learner leads, and sets the rule off."""
    return Step(topic=topic, task=task, hands=(hand, *_SPARE), answer=answer, goal=goal or topic)


def _reply(topic: str, task: str, hand: str, *plays: str, answer: str, goal: str = Verdict.VALID) -> Step:
    """A step in which the learner answers one or two plays."""
    laid = ("",) * (2 - len(plays)) + plays
    hands = (hand, *(f"{play} {spare}" for play, spare in zip(laid, ("TD TC", "7D 7C"), strict=True)))
    return Step(topic=topic, task=task, hands=hands, before=plays, answer=(answer,), goal=goal)


def _as_daihinmin(topic: str, task: str) -> Step:
    exchange = ("give 4S 4H",)
    return Step(
        topic=topic, task=task, hands=_EXCHANGED, previous=(1, 2, 0), before=exchange, answer=("4S 4H",), goal=topic
    )


# Of steps with the same task, a lesson takes the first that its rules allow.
STEPS = (
    replace(
        _reply("strength", later("Beat the king."), "3S 6D QC 2H", "KS", answer="2H"),
        text=later("Be the first to run out of cards. From weakest to strongest: 3 4 5 6 7 8 9 10 J Q K A 2."),
    ),
    _reply("sets", later("Beat the pair of 4s."), "3S 3H KD KC AS", "4S 4H", answer="KD KC"),
    _reply("runs", later("Beat the run."), "6D QS KH AH 2H", "3S 4S 5S", answer="KH AH 2H"),
    _reply("passing", later("You cannot beat the 2, so pass."), "4H 6D KC", "2S", answer="pass", goal=Verdict.PASS),
    _reply("jokers", later("Make a pair with the joker, and beat the kings."), "4H AD X", "KS KH", answer="AD X"),
    _reply("eight_cut", later("Clear the field with the 8."), "4H 8D KC", "6S", answer="8D", goal=Effect.EIGHT_CUT),
    *(
        _lead("revolution", later("Start a revolution."), f"{play} KD", play)
        for play in ("6S 6H 6D 6C", "3H 4H 5H 6H 7H")
    ),
    *(
        Step(
            topic="revolution",
            text=later("CPU2 has made a revolution. The 3 is now the strongest rank, and the 2 the weakest."),
            task=later("Beat the 6."),
            hands=("3H KD 2C", "TD", "AS AH AD AC 6S 7C"),
            before=("AS AH AD AC", *["pass"] * passes, "6S"),
            leader=2,
            answer=("3H",),
        )
        for passes in (2, 3)  # in some rules, CPU2 must pass too
    ),
    _reply("eleven_back", later("Beat the jack."), "4H KD 2C", "JS", answer="4H"),
    _reply(
        "suit_lock", later("Two hearts in a row have been played. Beat the 6."), "3H KS AH", "4H", "6H", answer="AH"
    ),
    _reply("spade_three", later("Beat the joker."), "3S 3H 2D", "X", answer="3S", goal="spade_three"),
    _lead("five_skip", later("Skip CPU1."), "5S 6H KD", "5S"),
    _lead("seven_pass", later("Lay the 7, then give a card away."), "3S 7H KD", "7H", "give 3S"),
    _lead("ten_discard", later("Lay the 10, then throw a card away."), "3S TH KD", "TH", "give 3S"),
    _lead("nine_reverse", later("Send the turn the other way."), "4S 9H KD", "9H"),
    _reply("number_lock", later("A 4 and then a 5 have been played. Go on."), "6C KD 2S", "4S", "5H", answer="6C"),
    _reply(
        "partial_lock",
        later("The last two pairs both had a heart. Beat the 6s."),
        "KS KC AH AC",
        "4S 4H",
        "6H 6D",
        answer="AH AC",
    ),
    _lead("ambulance", later("Clear the field with a pair."), "9S 9H KS KD", "9S 9H"),
    _lead("rokurokubi", later("Clear the field with a pair."), "6S 6H KS KD", "6S 6H"),
    _reply("sandstorm", later("Beat the pair of 2s."), "3S 3H 3D KC", "2S 2H", answer="3S 3H 3D", goal="sandstorm"),
    _lead("queen_bomber", later("Lay the queen, then name a rank."), "3S QH KD", "QH", "bomb 3"),
    _lead("coup", later("Start a revolution with three cards."), "4S 9S 9H 9C", "9S 9H 9C"),
    _lead("emperor", later("Lay an emperor."), "3S 4H 5D 6C KS", "3S 4H 5D 6C"),
    _reply("four_stop", later("Stop the 8."), "4S 4H KD", "8S", answer="4S 4H", goal="four_stop"),
    *(_lead("forbidden_finish", later("Lay your last card and see."), card, card) for card in ("2S", "8S", "X", "3S")),
    Step(
        topic="next_game",
        task=later("You are the daifugō. Give two cards back."),
        hands=("3S 4H KD", "6C 7C", "5D AS 2H"),
        previous=(0, 1, 2),
        answer=("give 3S 4H",),
    ),
    _as_daihinmin("fall", later("CPU1 is the daifugō. Go out first.")),
    _as_daihinmin("gekokujo", later("You are the daihinmin. Go out first.")),
)


def classic_lesson(rules: classic.Rules) -> list[Exercise]:
    """The steps on rules that are in force, and whose answers these rules allow."""
    topics, found = notes_on(rules), dict[tuple[str, str], Exercise]()
    for step in (step for step in STEPS if step.topic in topics):
        # A local rule is met only in its own step, and each step says who leads.
        switches = rules.switches & {step.topic}
        own = replace(rules, switches=switches, first_lead="chosen", later_lead="daihinmin")
        with suppress(InputError):  # a deck with no joker
            exercise = Exercise.begin(step, own)
            if len(exercise.start.game.moves) >= len(step.before) and exercise.solved().is_done:
                found.setdefault((step.topic, step.task), exercise)
    return list(found.values())
