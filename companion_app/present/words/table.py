"""A live game in words: questions, answers, moves and the state of the field."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from companion_app.game import questions
from companion_app.game.draft import Draft
from companion_app.game.inference import Line
from companion_app.game.moves import Kind
from companion_app.game.questions import Prompt
from companion_app.game.setup import Setup
from companion_app.game.timeline import Timeline
from companion_app.present.language import _, later
from companion_app.present.words.rulings import consequences, question_text, sentence, surplus_text
from daifugo import Card, Question, Recount, Topic, classic, prime
from daifugo.classic.combinations import EMPEROR, RUN, SET
from daifugo.records.record import Game
from daifugo.variant import Variant

SUIT_SIGNS = {"S": "♠", "H": "♥", "D": "♦", "C": "♣", "": ""}
_ANSWERS = {
    questions.YES: later("Yes"),
    questions.NO: later("No"),
    questions.NONE: later("None"),
    questions.AS_SHOWN: later("As shown"),
    questions.FACTORS: later("Factors"),
    questions.FLIP: later("Flip"),
}
_DOUBTS = {
    questions.UNSEEN: later("These were laid while the camera could not see."),
    questions.GONE: later("These were picked up before they were judged."),
    questions.IN_HAND: later("A hand never let go of these."),
    questions.AGAIN: later("These are the cards of the last play."),
}
_SETS = {1: later("one card"), 2: later("a pair"), 3: later("three of a kind")}
_KINDS = {SET: later("{count} of a kind"), RUN: later("a run of {count}"), EMPEROR: later("an emperor of {count}")}


def rank_text(card: Card) -> str:
    return {"T": "10", "X": "★"}.get(card.rank, card.rank)


def card_text(card: Card) -> str:
    return rank_text(card) + SUIT_SIGNS[card.suit]


def draft_text(draft: Draft, variant: Variant) -> str:
    if variant.spells_numbers:
        return draft.spelled()
    return " ".join(card_text(slot.card) if slot.card else "?" for slot in draft.slots)


def ask_text(ask: Prompt, players: Sequence[str]) -> str:
    if ask.topic == questions.CARD:
        return _("Which card is number {place}?", place=ask.place)
    if ask.topic == questions.LAYOUT:
        wrapped = questions.FACTORS in ask.choices
        return _("Is the second row more of the number, or its factors?") if wrapped else _("Is this how it reads?")
    if ask.topic == questions.NEW_LEAD:
        return _("New lead?")
    if ask.topic == questions.PLAYED:
        return _("Was this played?")
    return question_text(Question(Topic(ask.topic), ask.seat if players else None, ask.count), players)


def ask_reason(ask: Prompt) -> str:
    """Why it is asked, where the question does not say."""
    return _(_DOUBTS[ask.doubt]) if ask.doubt in _DOUBTS else ""


def answer_text(ask: Prompt, answer: str) -> str:
    if ask.topic == questions.CARD:
        special = {questions.NONE: _("Not a card"), "X": _("Joker")}
        return special.get(answer) or card_text(Card(*answer))
    return _(_ANSWERS[answer]) if answer in _ANSWERS else answer


def set_aside_text(path: Path) -> str:
    return _(
        "A saved file was damaged. It is kept as {path}, and all that could be read of it is still here.", path=path
    )


def line_text(line: Line, setup: Setup, factors: str = "") -> str:
    """Such as "Aoi: 91: not prime. Foul: draw 2."."""
    players, ruling = setup.names, line.ruling
    if ruling.ask and ruling.ask.topic == Topic.OUT:
        ruling = replace(ruling, ask=None)  # at a table, that is a key and no question
    if line.move.kind == Kind.SWEEP and not players:
        return _("The field is cleared.")
    if isinstance(line.event, prime.Lay | classic.Lay) or not ruling.accepted:
        text = " ".join(
            [sentence(ruling, line.play, players, factors), surplus_text(line.play, line.game.rules)]
        ).strip()
    elif isinstance(line.event, Recount):
        text = " ".join([_("holds {count}.", count=line.event.count), *consequences(ruling, players)])
    elif isinstance(line.event, prime.Draw):
        text = _("draws a card")
    elif isinstance(line.event, prime.Elapse) and ruling.reason is None:
        text = _("{seconds} seconds pass", seconds=line.event.seconds)
    elif line.move.kind == Kind.ANSWER:
        answer = " ".join([line.move.text, *map(str, line.move.numbers)]).strip() or _("None")
        text = " ".join([_("answers “{answer}”.", answer=answer), *consequences(ruling, players)])
    else:
        text = (_("(inferred)") + " ") * line.inferred + sentence(ruling, None, players)
    doubt = "?" if line.play and line.move.seat_in_doubt else ""
    return f"{players[line.seat]}{doubt}  {text}" if players and line.seat is not None else text


def move_text(lines: Sequence[Line], setup: Setup) -> str:
    """One move, with its inferred passes in short."""
    players = setup.names
    passed = [players[line.seat or 0] for line in lines if players and line.is_silent_pass]
    told = [line_text(line, setup) for line in lines if not line.inferred] or [_("The field is cleared.")]
    return "\n".join(told + [_("Inferred pass: {names}", names=", ".join(passed))] * bool(passed))


def listed_move(timeline: Timeline, position: int) -> str:
    """As in the list of all moves, with its number."""
    text = move_text(timeline.lines_at(position), timeline.setup)
    return f"{position + 1}. " + (_("No longer fits: {move}", move=text) if position in timeline.misfits else text)


def demand_text(game: Game) -> str:
    """What the next player must do."""
    if game.field is None:
        return _("Any lead")
    if isinstance(game, prime.Game):
        count, number = len(game.field.cards), f"{int(game.field.spelled()[0]):,}"
        cards = _("1 card") if count == 1 else _("{count} cards", count=count)
        if game.reversed:
            return _("{cards}, smaller than {number}", cards=cards, number=number)
        return _("{cards}, larger than {number}", cards=cards, number=number)
    top = game.field
    shape = _(_SETS[top.size]) if top.kind == SET and top.size in _SETS else _(_KINDS[top.kind], count=top.size)
    if game.lock:
        shape = _("{shape} in {suits}", shape=shape, suits="".join(SUIT_SIGNS[suit] for suit in game.lock))
    ranks = "–".join(rank_text(Card(rank)) for rank in (top.ranks[:1] if top.kind == SET else top.ranks))
    if "number_lock" in game.in_force:
        return _("{shape}, the very next rank after {ranks}", shape=shape, ranks=ranks)
    if game.reversed and top.low is not None:
        return _("{shape}, below {ranks}", shape=shape, ranks=ranks)
    return _("{shape}, above {ranks}", shape=shape, ranks=ranks)


def badges(game: Game) -> list[str]:
    """What is in force besides the field."""
    found = [_("Revolution")] * game.revolution
    if isinstance(game, classic.Game):
        found += [_("Eleven-back")] * game.eleven_back
        found += [_("Locked to {suits}", suits="".join(SUIT_SIGNS[suit] for suit in game.lock))] * bool(game.lock)
        found += [_("Number lock")] * ("number_lock" in game.in_force) + [_("Turns reversed")] * (game.direction < 0)
    return found + [_("smaller wins")] * game.reversed


def standing_text(game: Game, players: Sequence[str]) -> str:
    if game.ranking:
        ranked = (f"{place}. {players[seat]}" for place, seat in enumerate(game.ranking, 1))
        return "  ".join([_("The game is over."), *[" · ".join(ranked)] * bool(players)])
    return f"{players[game.turn or 0]}: {demand_text(game)}" if players else demand_text(game)


def field_text(game: Game, players: Sequence[str]) -> str:
    return " · ".join([standing_text(game, players), *(() if game.ranking else badges(game))])
