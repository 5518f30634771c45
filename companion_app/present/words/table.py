"""A live game in words: questions, answers, moves and the state of the field."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from companion_app.game import questions
from companion_app.game.draft import Draft, Slot
from companion_app.game.inference import Line
from companion_app.game.moves import Kind
from companion_app.game.questions import Prompt
from companion_app.game.setup import Setup
from companion_app.game.timeline import Timeline
from companion_app.present.language import _, get_language, later
from companion_app.present.words.rulings import consequences, question_text, sentence, surplus_text
from daifugo import Card, Effect, Question, Reason, Recount, Topic, Verdict, classic, prime
from daifugo.cards import RANKS
from daifugo.classic.combinations import EMPEROR, RUN, SET
from daifugo.classic.series import exchanges_after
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
    questions.DONE: later("Exchanged"),
    questions.TAKE_BACK: later("Take it back"),
    questions.STAND: later("Let it stand"),
}
_DOUBTS = {
    questions.UNSEEN: later("These were laid while the camera could not see."),
    questions.GONE: later("These were picked up before they were judged."),
    questions.IN_HAND: later("A hand never let go of these."),
    questions.AGAIN: later("These are the cards of the last play."),
}
_WHYS = {
    questions.CARD: later("The camera could not read it for certain."),
    questions.LAYOUT: later("The camera cannot tell the order of the cards."),
    questions.NEW_LEAD: later("It cannot go on the field. Had everyone passed?"),
    questions.FORBIDDEN: later("Going out with these cards takes the worst free place."),
}
_LONGEST_NAME = 12  # Latin letters
_SETS = {1: later("one card"), 2: later("a pair"), 3: later("three of a kind")}
_KINDS = {SET: later("{count} of a kind"), RUN: later("a run of {count}"), EMPEROR: later("an emperor of {count}")}


def rank_text(card: Card) -> str:
    return {"T": "10", "X": "★"}.get(card.rank, card.rank)


def card_text(card: Card) -> str:
    return rank_text(card) + SUIT_SIGNS[card.suit]


def count_text(count: int) -> str:
    return _("1 card") if count == 1 else _("{count} cards", count=count)


def place_text(place: int) -> str:
    return {1: _("1st"), 2: _("2nd"), 3: _("3rd")}.get(place) or _("{place}th", place=place)


def short_name(name: str) -> str:
    """For a key or a line that has more to say. The end is kept, as names often differ only there."""
    longest = _LONGEST_NAME if name.isascii() else _LONGEST_NAME // 2
    return name if len(name) <= longest else f"{name[: longest - 2]}…{name[-1]}"


def polite(name: str) -> str:
    """A name as a judge says it."""
    return f"{name}さん" if get_language() == "ja" else name


def number_text(draft: Draft) -> str:
    """Such as `48 = 2^4 × 3`."""
    if len(draft.slots) == 1 and draft.slots[0].is_joker:
        return _("Joker")
    return draft.spelled().replace("=", " = ").replace("×", " × ").strip()


def marked_text(draft: Draft, is_number: bool) -> str:
    """A play in one line, with what its jokers stand for: `6121 (★=12)`, or `Q♠ ★=Q`."""
    if not is_number:
        return " ".join(_slot_text(slot) for slot in draft.slots)
    jokers = " ".join(f"★={slot.value}" for slot in draft.slots if slot.value is not None)
    return number_text(draft) + f" ({jokers})" * bool(jokers and len(draft.slots) > 1)


def _slot_text(slot: Slot) -> str:
    if slot.value:
        return f"★={rank_text(Card(RANKS[slot.value - 1]))}"
    return card_text(slot.card) if slot.card else "?"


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
    if ask.topic == questions.EXCHANGE:
        return _("Deal, and then exchange cards.")
    if ask.topic == questions.FORBIDDEN:
        return _("A forbidden finish. Take it back?")
    return question_text(Question(Topic(ask.topic), ask.seat if players else None, ask.count), players)


def ask_reason(ask: Prompt, game: Game | None = None) -> str:
    """Why it is asked, where the question does not say."""
    if ask.topic == Topic.CHECK_CARDS and ask.draft and isinstance(game, classic.Game):
        gone = " ".join(card_text(card) for card in ask.draft.cards if card in game.played and not card.is_joker)
        if gone:
            return _("Played earlier in this game: {cards}", cards=gone)
        return _("That is more jokers than are left in this game.")
    if game and ask.topic in _WHYS:
        return _(_WHYS[ask.topic])
    return _(_DOUBTS[ask.doubt]) if ask.doubt in _DOUBTS else ""


def exchange_text(start: Game) -> str:
    """What changes hands before that game's first play, a line for each pair."""
    names = [short_name(name) for name in start.players]
    found = exchanges_after(start.previous) if isinstance(start, classic.Game) and start.previous else ()
    return "\n".join(giving_text(names[one.giver], names[one.receiver], one.count) for one in found)


def giving_text(giver: str, receiver: str, count: int) -> str:
    if count == 1:
        return _("{giver} gives {receiver} the strongest card, and gets one back.", giver=giver, receiver=receiver)
    message = later("{giver} gives {receiver} the strongest {count} cards, and gets {count} back.")
    return _(message, giver=giver, receiver=receiver, count=count)


def answer_text(ask: Prompt, answer: str) -> str:
    if ask.topic == questions.CARD:
        special = {questions.NONE: _("Not a card"), "X": _("Joker")}
        return special.get(answer) or card_text(Card(*answer))
    if ask.topic == Topic.CHECK_CARDS:
        return _("Not a play")
    return _(_ANSWERS[answer]) if answer in _ANSWERS else answer


def out_of_place_text(cards: Sequence[Card]) -> str:
    """A warning about a lesson, if any of its cards seems to be another."""
    if not cards:
        return ""
    return _("Check the order: the place of {card} seems to hold another card.", card=card_text(cards[0]))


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
        text = " ".join([_("draws a card"), *consequences(ruling, players)])
    elif line.move.kind == Kind.RESIGN:
        text = " ".join(consequences(ruling, players))
    elif isinstance(line.event, prime.Elapse) and ruling.reason is None:
        text = _("{seconds} seconds pass", seconds=line.event.seconds)
    elif line.move.kind == Kind.ANSWER:
        answer = " ".join([line.move.text, *map(str, line.move.numbers)]).strip() or _("None")
        text = " ".join([_("answers “{answer}”.", answer=answer), *consequences(ruling, players)])
    else:
        text = (_("(inferred)") + " ") * line.inferred + sentence(ruling, None, players)
    doubt = "?" if line.play and line.move.seat_in_doubt else ""
    return f"{players[line.seat]}{doubt}  {text}" if players and line.seat is not None else text


def deed_text(line: Line, name: str = "") -> str:
    """A move that lays no cards: for a list, or with a `name` as a sentence."""
    event, ruling = line.event, line.ruling
    if Effect.FINISH in ruling.effects:
        return _("{name} is out!", name=name) if name else _("Out!")
    if line.move.kind == Kind.RESIGN:
        return _("{name} resigns", name=name) if name else _("Resigns")
    if ruling.reason == Reason.TIME_OUT:
        return _("{name} ran out of time", name=name) if name else _("Time is up")
    if ruling.verdict == Verdict.PASS or line.move.kind == Kind.PASS:
        return _("{name} passes", name=name) if name else _("Pass")
    if isinstance(event, prime.Draw):
        return _("{name} draws a card", name=name) if name else _("Draw")
    if isinstance(event, Recount):
        text = _("holds {cards}", cards=count_text(event.count))
    elif isinstance(event, prime.Elapse):
        text = _("{seconds} seconds pass", seconds=event.seconds)
    elif line.move.kind == Kind.ANSWER:
        ranks = " ".join(rank_text(Card(rank)) for rank in line.move.text if rank != "?")
        counted = count_text(sum(line.move.numbers)) if any(line.move.numbers) else ""
        text = _("answer: {answer}", answer=" · ".join(filter(None, [ranks, counted])) or _("None"))
    else:
        text = _("Foul")
    return f"{polite(name)} {text}" if name else text


def move_text(lines: Sequence[Line], setup: Setup) -> str:
    """One move, with its inferred passes in short."""
    players = setup.names
    passed = [players[line.seat or 0] for line in lines if players and line.is_silent_pass]
    told = [line_text(line, setup) for line in lines if not line.inferred] or [_("The field is cleared.")]
    return "\n".join(told + [_("Inferred pass: {names}", names=", ".join(passed))] * bool(passed))


def listed_move(timeline: Timeline, position: int) -> str:
    """As in the list of all moves, with its number."""
    is_exchange = timeline.moves[position].kind == Kind.EXCHANGE
    text = _("Cards exchanged") if is_exchange else move_text(timeline.lines_at(position), timeline.setup)
    return f"{position + 1}. " + (_("No longer fits: {move}", move=text) if position in timeline.misfits else text)


def demand_text(game: Game) -> str:
    """What the next player must do."""
    if game.field is None:
        return _("Any lead")
    if isinstance(game, prime.Game):
        cards, number = count_text(len(game.field.cards)), game.field.spelled()[0]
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
    if game.reversed and top.low is not None and game.eleven_back:
        return _("{shape}, below {ranks} (eleven-back)", shape=shape, ranks=ranks)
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


def banner_text(game: Game) -> str:
    """The badges as one line. It is empty when nothing is in force."""
    if game.ranking:
        return ""
    if isinstance(game, prime.Game):
        return "▼ " + _("Revolution: smaller numbers win") if game.revolution else ""
    found = [_("In revolution") if badge == _("Revolution") else badge for badge in badges(game)]
    return "▼ " * game.reversed + " · ".join(found)


def standing_text(game: Game, players: Sequence[str]) -> str:
    if game.ranking:
        ranked = (f"{place}. {players[seat]}" for place, seat in enumerate(game.ranking, 1))
        return "  ".join([_("The game is over."), *[" · ".join(ranked)] * bool(players)])
    return f"{players[game.turn or 0]}: {demand_text(game)}" if players else demand_text(game)


def field_text(game: Game, players: Sequence[str]) -> str:
    return " · ".join([standing_text(game, players), *(() if game.ranking else badges(game))])
