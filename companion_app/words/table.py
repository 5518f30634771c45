"""A live game in words: questions, answers, moves and the state of the field."""

from collections.abc import Sequence
from pathlib import Path

from companion_app.referee import questions
from companion_app.referee.draft import Draft
from companion_app.referee.inference import Line
from companion_app.referee.moves import Kind
from companion_app.referee.questions import Ask
from companion_app.referee.setup import Setup
from companion_app.words.language import _, later
from companion_app.words.rulings import consequences, question_text, sentence
from daifugo import Card, Question, Recount, Topic, classic, prime
from daifugo.records.record import Game

SUIT_SIGNS = {"S": "♠", "H": "♥", "D": "♦", "C": "♣", "": ""}
_ANSWERS = {
    questions.YES: later("Yes"),
    questions.NO: later("No"),
    questions.NONE: later("None"),
    questions.AS_SHOWN: later("As shown"),
    questions.FACTORS: later("Factors"),
    questions.FLIP: later("Flip"),
}


def rank_text(card: Card) -> str:
    return {"T": "10", "X": "★"}.get(card.rank, card.rank)


def card_text(card: Card) -> str:
    return rank_text(card) + SUIT_SIGNS[card.suit]


def cards_text(cards: Sequence[Card]) -> str:
    return " ".join(map(card_text, cards))


def draft_text(draft: Draft, is_prime: bool) -> str:
    return draft.spelled() if is_prime else " ".join(card_text(s.card) if s.card else "?" for s in draft.slots)


def ask_text(ask: Ask, players: Sequence[str]) -> str:
    if ask.topic == questions.CARD:
        return _("Which card is number {place}?", place=ask.place)
    if ask.topic == questions.LAYOUT:
        wrapped = questions.FACTORS in ask.choices
        return _("Is the second row more of the number, or its factors?") if wrapped else _("Is this how it reads?")
    if ask.topic == questions.NEW_LEAD:
        return _("New lead?")
    return question_text(Question(Topic(ask.topic), ask.seat if players else None, ask.count), players)


def answer_text(ask: Ask, answer: str) -> str:
    if ask.topic == questions.CARD:
        special = {questions.NONE: _("Not a card"), "X": _("Joker")}
        return special.get(answer) or card_text(Card(*answer))
    if ask.topic == Topic.OUT and answer.isdigit():
        return _("{count} left", count=answer)
    return _(_ANSWERS[answer]) if answer in _ANSWERS else answer


def set_aside_text(path: Path) -> str:
    return _("The saved games were damaged. They are kept as {path}, and a new file is begun.", path=path)


def names(setup: Setup) -> tuple[str, ...]:
    return setup.start.players if setup.seated else ()


def line_text(line: Line, setup: Setup, factors: str = "") -> str:
    """Such as "Aoi: 91: not prime. Foul: draw 2."."""
    players, ruling = names(setup), line.ruling
    if line.move.kind == Kind.SWEEP and not players:
        return _("The field is cleared.")
    if line.play or not ruling.accepted:
        text = sentence(ruling, line.play, players, factors)
    elif isinstance(line.event, Recount):
        text = " ".join([_("holds {count}.", count=line.event.count), *consequences(ruling, players)])
    elif isinstance(line.event, prime.Draw):
        text = _("draws a card")
    elif line.move.kind == Kind.ANSWER:
        answer = " ".join([line.move.text, *map(str, line.move.numbers)]).strip() or _("None")
        text = " ".join([_("answers “{answer}”.", answer=answer), *consequences(ruling, players)])
    else:
        text = (_("(inferred)") + " ") * line.inferred + sentence(ruling, None, players)
    doubt = "?" if line.play and line.move.seat_in_doubt else ""
    return f"{players[line.seat]}{doubt}  {text}" if players and line.seat is not None else text


def field_text(game: Game, players: Sequence[str]) -> str:
    if game.ranking:
        ranked = (f"{place}. {players[seat]}" for place, seat in enumerate(game.ranking, 1))
        return "  ".join([_("The game is over."), *(ranked if players else ())])
    if game.field is None:
        parts = [_("Empty field")]
    elif isinstance(game.field, prime.Play):
        parts = [_("To beat: {number} (cards: {count})", number=game.field.spelled()[0], count=len(game.field.cards))]
    else:
        parts = [_("To beat: {cards}", cards=cards_text(game.field.play.cards))]
    parts += [_("Revolution")] * game.revolution
    if isinstance(game, classic.Game):
        parts += [_("Eleven-back")] * game.eleven_back
        parts += [_("Locked to {suits}", suits="".join(SUIT_SIGNS[suit] for suit in game.lock))] * bool(game.lock)
    return " · ".join(parts + [_("smaller wins")] * game.reversed)
