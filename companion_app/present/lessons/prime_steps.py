"""The lesson in Prime Daifugō."""

from companion_app.practice.lesson import Exercise, Step
from companion_app.present.language import later
from daifugo import Effect, Verdict, prime

STEPS = (
    Step(
        topic="turn",
        text=later("Be the first to run out of cards. On your turn, lay a prime that is larger than the last one."),
        task=later("Beat the 5 with a prime."),
        hands=("3C 6D 7H 9S", "5S 2H"),
        before=("5",),
        answer=("7",),
    ),
    Step(
        topic="number",
        text=later("Cards side by side are one number, and A is 1. Use as many cards as the last play has."),
        task=later("Beat 23 with a prime of two cards."),
        hands=("AH 4S 6D 8C", "2S 3D 5H"),
        before=("23",),
        answer=("4A",),
    ),
    Step(
        topic="number",
        text=later("J is 11, Q is 12 and K is 13. They make large numbers of few cards."),
        task=later("Make 6121 of three cards."),
        hands=("AD 6S 8C QH", "4D 2S AC 5H"),
        before=("42A",),
        answer=("6QA",),
    ),
    Step(
        topic="turn",
        text=later("Before you play or pass, you may draw one card from the pile."),
        task=later("Draw a card, then beat the 7."),
        hands=("4S 6H 8D", "7C 2H"),
        before=("7",),
        pile="KH",
        answer=("draw", "K"),
    ),
    Step(
        topic="passing",
        text=later("You may always pass. When all the others have, the field clears, and its player leads afresh."),
        task=later("You cannot beat 1213, so pass."),
        hands=("2D 4C 9H", "QS KD 5H"),
        before=("QK",),
        answer=("pass",),
        goal=Verdict.PASS,
    ),
    Step(
        topic="foul",
        text=later("A number that is not prime is a foul. Take your cards back, and draw as many again."),
        task=later("91 looks prime. Lay it and see."),
        hands=("AH 4D 9C", "8S 9D 5H"),
        before=("89",),
        answer=("9A",),
        goal=Verdict.FOUL,
    ),
    Step(
        topic="jokers",
        text=later("With other cards, a joker is any number from 0 to 13 that you name. No number may start with 0."),
        task=later("Beat 97 with the 10 and the joker."),
        hands=("4H TS X", "9D 7C 5H"),
        before=("97",),
        answer=("TX|X=1",),
    ),
    Step(
        topic="jokers",
        text=later("A joker by itself beats any single card. The field clears, and you lead."),
        task=later("Beat the king."),
        hands=("4S 6D X", "KC 5H"),
        before=("K",),
        answer=("X",),
    ),
    Step(
        topic="cut",
        task=later("Cut with 57."),
        hands=("5D 7S 8H", "4C AD 2H"),
        before=("4A",),
        answer=("57",),
        goal=Effect.CUT,
    ),
    Step(
        topic="ramanujan",
        task=later("Start a revolution with 1729."),
        hands=("AS 2C 4H 7H 9D", "5H"),
        answer=("A729",),
        goal=Effect.REVOLUTION,
    ),
    Step(
        topic="ramanujan",
        text=later("CPU1 has played 1729. In a revolution, your prime must be smaller than the last one."),
        task=later("Get below 83."),
        hands=("AH 7D 9S", "AS 7H 2C 9D 8S 3H 5H"),
        before=("A729", "pass", "83"),
        leader=1,
        answer=("79",),
    ),
    Step(
        topic="composite",
        text=later(
            "A number that is not prime may be played together with its prime factors. You shed those cards too."
        ),
        task=later("Lay 6, tap Factorise, and add 2 × 3."),
        hands=("2H 3C 6S TD", "5S 4H"),
        before=("5",),
        answer=("6=2*3",),
    ),
    Step(
        topic="composite",
        text=later("Factors may have powers. Whoever lays their last card is out, and the first one out wins."),
        task=later("Go out with 48 = 2^4 × 3."),
        hands=("2S 3D 4H 4C 8S", "4D 7C 5H"),
        before=("47",),
        answer=("48=2^4*3",),
        goal=Effect.FINISH,
    ),
)


def prime_lesson() -> list[Exercise]:
    return [Exercise.begin(step, prime.Rules()) for step in STEPS]
