"""What Quick judge shows for a draft: a ruling, or the question that must come first."""

from dataclasses import dataclass, replace
from typing import Literal

from companion_app.game.draft import Draft
from companion_app.present.language import _, error_sentence
from companion_app.present.shown import Shown, play_shown
from companion_app.present.words.rulings import surplus_text
from companion_app.present.words.table import number_text
from daifugo import NotationError, Verdict, prime
from daifugo.variants import PRIME


@dataclass(frozen=True)
class Judgement:
    """The cards themselves are not in `shown`, as they lie where they can be tapped."""

    shown: Shown
    asks: Literal["", "card", "order", "joker"] = ""
    about: int = 0  # the slot that is asked about


def quick_judgement(draft: Draft) -> Judgement:
    """Nothing that depends on primality is shown until the cards and their order are sure."""
    asking = Shown(number=number_text(draft), tone="ask")
    if (doubt := draft.first_doubt) is not None:
        question = _("Which card is number {place}?", place=draft.place_of(doubt))
        return Judgement(replace(asking, word=question), "card", doubt)
    if not draft.order_sure:
        why = _("The cards are not in one level row.")
        return Judgement(replace(asking, word=_("Is this how it reads?"), detail=why), "order")
    if draft.is_unfinished:
        return Judgement(Shown(number=asking.number, detail=_("Go on with the factors.")))
    try:
        play = prime.parse_play(draft.text(PRIME))
    except NotationError as error:
        return Judgement(Shown(tone="unplayable", word=_("unplayable"), detail=error_sentence(error)))
    ruling = prime.judge(play)
    if ruling.verdict == Verdict.INCOMPLETE:
        question = _("What does the joker stand for?")
        return Judgement(replace(asking, word=question), "joker", draft.first_open_joker or 0)
    shown = play_shown(play, ruling).adding(surplus_text(play, PRIME.rules()))
    return Judgement(replace(shown, slots=(), number=shown.number if shown.factors else asking.number))
