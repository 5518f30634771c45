"""A game against the computer in words. A power is written with ^, for the front to raise."""

from collections.abc import Sequence

from companion_app.game.draft import Draft
from companion_app.practice.hints import Hint
from companion_app.practice.match import PLAYER
from companion_app.practice.review import Miss
from companion_app.present.language import _, later
from companion_app.present.words.advice import note_text
from companion_app.present.words.choices import choice_text
from companion_app.present.words.rulings import reason_text
from companion_app.present.words.table import card_text, count_text, number_text
from daifugo import Pass, Reason, Ruling, dealt, prime
from daifugo.cards import Cards
from daifugo.variants import Play

LEVEL_NAMES = {1: later("Novice"), 2: later("Casual"), 3: later("Strong"), 4: later("Master")}
LEVEL_NOTES = {
    "prime": {
        1: later("Knows the primes below 200, and sometimes guesses."),
        2: later("Knows the primes of up to three cards."),
        3: later("Knows the primes of up to four cards, and plans its hand."),
        4: later("Knows many long primes, and counts cards."),
    },
    "classic": {
        1: later("Lays whatever fits, and overlooks plays."),
        2: later("Lays its weakest cards first."),
        3: later("Plans its hand, and fights for the lead."),
        4: later("Counts cards, and looks ahead."),
    },
}
_HINTS = {
    "forced_win": later("{line} wins, whatever the others hold."),
    "play": later("{line} can be played."),
    "draw": later("No play was found. Try drawing a card."),
    "pass": later("The computer would pass here."),
    "give": later("The computer would choose: {line}"),
    "bomb": later("The computer would choose: {line}"),
}


def seat_name(seat: int) -> str:
    return _("You") if seat == PLAYER else f"CPU{seat}"


def cards_text(cards: Cards) -> str:
    return " ".join(map(card_text, cards)) or _("None")


def play_text(play: Play) -> str:
    return number_text(Draft.from_play(play)) if isinstance(play, prime.Play) else cards_text(play.cards)


def line_text(line: Sequence[Play]) -> str:
    return " → ".join(map(play_text, line))


def move_text(move: dealt.Move) -> str:
    """Without who made it. Only cards that the player saw are named."""
    action, seen = move.action, move.seen_from(PLAYER).cards
    cards = cards_text(seen) if seen else count_text(move.count)
    match action:
        case Pass():
            return _("Pass")
        case dealt.Draw():
            return _("drew {cards}", cards=cards)
        case dealt.Give() if move.receiver is not None:
            return _("gave {receiver} {cards}", receiver=seat_name(move.receiver), cards=cards)
        case dealt.Give():
            return _("threw away {cards}", cards=cards)
        case dealt.Bomb():
            return _("named {ranks}", ranks=" ".join(action.ranks).replace("T", "10") or _("None"))
    return play_text(action)


def ask_text(ask: dealt.Ask) -> str:
    return choice_text(ask, "" if ask.receiver is None else seat_name(ask.receiver))


def remark_text(remark: Ruling | Hint | None) -> str:
    if isinstance(remark, Hint):
        return _(_HINTS[remark.kind], line=line_text(remark.line) or cards_text(remark.cards))
    if remark and remark.reason == Reason.BAD_ANSWER:
        return _("That is not the number of cards asked for.")
    return _("That cannot be done: {reason}.", reason=reason_text(remark)) if remark else ""


def miss_text(miss: Miss) -> str:
    return note_text(miss.note, line_text)
