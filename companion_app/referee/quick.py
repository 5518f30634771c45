"""What Quick judge shows for a draft: a ruling, or the one question that stands in its way."""

from dataclasses import dataclass
from typing import Literal

from companion_app.referee.draft import Draft
from companion_app.words.language import _, error_text
from companion_app.words.rulings import HAS_FACTORS, consequences, reason_text, valid_word
from daifugo import NotationError, Verdict, prime

Tone = Literal["idle", "ask", "valid", "special", "foul", "unplayable"]


@dataclass(frozen=True)
class Panel:
    tone: Tone
    number: str = ""
    word: str = ""
    detail: str = ""
    asks: Literal["", "card", "order", "joker"] = ""
    about: int = 0  # the slot that is asked about
    to_factorise: int | None = None


def panel_for(draft: Draft) -> Panel:
    """Nothing that depends on primality is shown until the cards and their order are sure."""
    spelled = draft.spelled()
    if (doubt := draft.first_doubt) is not None:
        return Panel("ask", spelled, _("Which card is number {place}?", place=doubt + 1), asks="card", about=doubt)
    if not draft.order_sure:
        return Panel("ask", spelled, _("Is this the order?"), _("The cards are not in one level row."), "order")
    if draft.is_unfinished:
        return Panel("idle", spelled, detail=_("Go on with the factors."))
    try:
        play = draft.play()
    except NotationError as error:
        return Panel("unplayable", word=_("unplayable"), detail=error_text(error))
    ruling = prime.judge(play)
    rest = " ".join(consequences(ruling))
    match ruling.verdict:
        case Verdict.INCOMPLETE:
            return Panel("ask", spelled, rest, asks="joker", about=draft.first_open_joker or 0)
        case Verdict.VALID:
            tone: Tone = "special" if ruling.effects else "valid"
            return Panel(tone, spelled if ruling.value else _("Joker"), valid_word(ruling, play), rest)
        case Verdict.FOUL:
            number = ruling.value if ruling.reason in HAS_FACTORS else None
            return Panel("foul", spelled, reason_text(ruling), rest, to_factorise=number)
    return Panel("unplayable", spelled, _("unplayable"), reason_text(ruling))
