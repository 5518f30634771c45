"""What the referee asks the players, and how their answers are read. Answers are short texts."""

from dataclasses import dataclass

from companion_app.game.draft import Draft, Slot
from companion_app.game.moves import Kind, Move
from companion_app.game.notation import typed_draft
from daifugo import Card, InputError, Question, Topic
from daifugo.cards import DECK, RANKS
from daifugo.prime.hands import parse_ranks
from daifugo.records.headers import read_number, words
from daifugo.text import excerpt, half_width, plain_cards
from daifugo.variant import Variant

CARD, LAYOUT, NEW_LEAD, PLAYED = "card", "layout", "new_lead", "played"  # topics besides the engine's
EXCHANGE, FORBIDDEN = "exchange", "forbidden_finish"
# Why cards may not have been played at all.
UNSEEN = "unseen"  # they were laid while the camera could not see
GONE = "gone"  # they were picked up before they were judged
IN_HAND = "in_hand"  # a hand never let go of them
AGAIN = "again"  # a photo shows the cards of the last play
YES, NO, NONE, OUT = "yes", "no", "none", "out"
DONE, STAND, TAKE_BACK = "done", "stand", "take-back"
AS_SHOWN, FACTORS, FLIP = "as-shown", "factors", "flip"
_SPELLINGS = {"y": YES, "はい": YES, "n": NO, "いいえ": NO, "なし": NONE, "上がり": OUT, "あがり": OUT}


@dataclass(frozen=True)
class Prompt:
    """A question as the players get it, with its choices. It may be the referee's own, or one that the rules raise."""

    topic: str
    about: str  # a move's id
    choices: tuple[str, ...] = ()
    likeliest: str | None = None
    seat: int | None = None
    count: int = 0
    slot: int = 0  # of the play's draft
    draft: Draft | None = None
    doubt: str = ""  # why PLAYED is asked

    @property
    def place(self) -> int:
        return self.draft.place_of(self.slot) if self.draft else 0

    @property
    def holds_up(self) -> bool:
        """Whether later plays must wait for the answer."""
        return self.topic not in (NEW_LEAD, EXCHANGE)


def plain(answer: str) -> str:
    text = half_width(answer).lower()
    return _SPELLINGS.get(text, text)


def unfit(answer: str) -> InputError:
    return InputError("“{text}” does not answer the question", text=excerpt(answer))


def is_yes(answer: str) -> bool:
    if plain(answer) not in (YES, NO):
        raise unfit(answer)
    return plain(answer) == YES


def cards_left(answer: str) -> int:
    """For a count of zero: out or yes, the true count, or no, which is taken for one card."""
    text = plain(answer)
    if text.isascii() and text.isdigit() and len(text) < 3 and int(text) <= len(DECK):
        return int(text)
    return 0 if text == OUT or is_yes(answer) else 1


def about_doubt(doubt: str, draft: Draft, move_id: str) -> Prompt:
    """Whether these cards were played at all."""
    return Prompt(PLAYED, move_id, (YES, NO), YES if doubt == UNSEEN else NO, draft=draft, doubt=doubt)


def about_exchange() -> Prompt:
    """It needs no answer: the first play says as much."""
    return Prompt(EXCHANGE, "", (DONE,), DONE)


def about_forbidden_finish(draft: Draft, move_id: str, seat: int | None) -> Prompt:
    return Prompt(FORBIDDEN, move_id, (TAKE_BACK, STAND), STAND, seat, draft=draft)


def about_draft(draft: Draft, move_id: str, variant: Variant) -> Prompt | None:
    """The first thing about the cards themselves that is not sure."""
    for at, slot in enumerate(draft.slots):
        if not slot.sure and not (variant.spells_numbers and _only_suit_in_doubt(slot)):
            likely = tuple(map(str, slot.seen.likely[:3] if slot.seen else ()))
            return Prompt(CARD, move_id, (*likely, NONE), str(slot.card or NONE), slot=at, draft=draft)
    if variant.spells_numbers and not draft.order_sure:
        return about_order(draft, move_id)
    return None


def about_order(draft: Draft, move_id: str) -> Prompt:
    return Prompt(LAYOUT, move_id, (AS_SHOWN, *[FACTORS] * draft.may_have_wrapped, FLIP), AS_SHOWN, draft=draft)


def _only_suit_in_doubt(slot: Slot) -> bool:
    return slot.seen is not None and slot.seen.rank_sure


def about_joker(draft: Draft, move_id: str, variant: Variant) -> Prompt:
    """No value is likeliest: choosing one would be playing for the player."""
    choices = map(str, variant.joker_values) if variant.spells_numbers else RANKS
    return Prompt(Topic.JOKER, move_id, tuple(choices), slot=draft.first_open_joker or 0, draft=draft)


def answered(ask: Prompt, draft: Draft, answer: str, variant: Variant) -> Draft:
    """The play as the answer leaves it. It has no cards if it was no play."""
    text = plain(answer)
    if ask.topic == PLAYED:
        return draft if text == YES else Draft() if text in (NO, NONE) else typed_draft(answer, variant)
    if ask.topic == FORBIDDEN:
        return draft if text in (STAND, YES) else Draft() if text in (TAKE_BACK, NO) else typed_draft(answer, variant)
    if ask.topic == CARD:
        return draft.remove(ask.slot) if text == NONE else draft.put(ask.slot, _one_card(answer, variant))
    if ask.topic == Topic.JOKER:
        return _declared(draft, answer, variant)
    if text in (AS_SHOWN, YES):
        return draft.confirm_order()
    if text == FLIP:
        return draft.flip().confirm_order()
    if text == FACTORS and FACTORS in ask.choices:
        return draft.with_factors_below()
    if ask.topic == Topic.CHECK_CARDS and text == NONE:
        return Draft()
    return typed_draft(answer, variant)


def _one_card(answer: str, variant: Variant) -> Card:
    cards = typed_draft(answer, variant).cards
    if len(cards) != 1:
        raise unfit(answer)
    return cards[0]


def _declared(draft: Draft, answer: str, variant: Variant) -> Draft:
    """One value, or one for each joker that lacks it."""
    for word in words(plain_cards(answer).replace("X=", " ").replace("|", " ")) or [""]:
        value = int(word) if word.isascii() and word.isdigit() and len(word) < 3 else _rank_value(word)
        at = draft.first_open_joker
        if at is None or value is None or value not in variant.joker_values:
            raise unfit(answer)
        draft = draft.declare(at, value)
    return draft


def _rank_value(word: str) -> int | None:
    return RANKS.index(word) + 1 if word in tuple(RANKS) else None


def about_rule(question: Question, move_id: str) -> Prompt:
    """A question that the engine raised."""
    counts = tuple(map(str, range(question.count, -1, -1)))
    choices = {Topic.GIVE: counts, Topic.DISCARD: counts, Topic.RETURN_CARDS: counts, Topic.STOP: (NO,)}
    offered = choices.get(question.topic, (NONE,) if question.topic == Topic.BOMB else ())
    return Prompt(question.topic, move_id, offered, offered[0] if offered else None, question.seat, question.count)


def rule_answer(answer: str) -> Move:
    """As in a record: numbers, `9Q / 0 1 2` for ranks and discards, or none."""
    ranks, _, numbers = half_width(answer).rpartition("/")
    counts = () if plain(answer) in (NO, NONE) else tuple(map(read_number, words(numbers)))
    return Move(Kind.ANSWER, text=parse_ranks(ranks), numbers=counts)
