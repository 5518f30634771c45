"""What every table shows, whether it is refereed, practised or reviewed: a ruling, a seat, and a row of the moves.

A power is written with ^, for the front to raise.
"""

from dataclasses import dataclass, replace
from typing import Literal

from companion_app.game.draft import Draft, Slot
from companion_app.present.language import _
from companion_app.present.words.rulings import (
    EFFECTS,
    HAS_FACTORS,
    effect_name,
    factors_text,
    penalty_text,
    reason_text,
    refusal_text,
    valid_word,
)
from companion_app.present.words.table import count_text, marked_text, number_text
from daifugo import Effect, Reason, Ruling, Verdict, prime
from daifugo.variants import Play

Tone = Literal["idle", "ask", "valid", "special", "foul", "unplayable"]
_ORDINARY = (Effect.ALL_PASS, Effect.FINISH, Effect.GAME_OVER)
_MOST_KNOWN = 1000
_known: dict[int, prime.Factors] = {}


def _factors(number: int, wait: bool) -> prime.Factors | None:
    """They are remembered, so that a foul which stays on show does not lose them at each change."""
    if wait and number not in _known:
        if len(_known) >= _MOST_KNOWN:
            _known.clear()
        _known[number] = prime.factorise(number)
    return _known.get(number)


@dataclass(frozen=True)
class Shown:
    """The middle of the table, from top to bottom. Any part may be empty."""

    who: str = ""
    slots: tuple[Slot, ...] = ()
    number: str = ""
    tone: Tone = "idle"
    word: str = ""  # the verdict
    detail: str = ""
    factors: str = ""  # such as "= 7 × 13"
    duty: str = ""  # what the player must now do
    by_rank: bool = False  # a joker's value is a rank, as in the classic game
    to_factorise: int | None = None

    def adding(self, sentence: str) -> "Shown":
        return replace(self, detail=f"{self.detail}\n{sentence}".strip())

    def with_factors(self, wait: bool = True) -> "Shown":
        """This may take a good part of a second. Without `wait`, it adds only factors that are known already."""
        if not (number := self.to_factorise) or not (factors := _factors(number, wait)):
            return self
        text = factors_text(number, factors)
        is_claim = text.startswith("=") and self.number != str(number)
        return replace(self, factors=f"{number} {text}" if is_claim else text, to_factorise=None)


@dataclass(frozen=True)
class Seat:
    """One player at the top of the table."""

    name: str
    count: int | None  # None if nobody knows
    tag: str  # a pass, a place or a title
    is_on_turn: bool
    is_out: bool = False


@dataclass(frozen=True)
class Row:
    """One move in a list of them."""

    who: str = ""
    what: str = ""
    tag: str = ""  # how it was ruled, in a word
    tone: Tone = "idle"
    slots: tuple[Slot, ...] = ()  # of a classic play, to be drawn in place of `what`
    to_factorise: int | None = None

    def with_factors(self, wait: bool = True) -> "Row":
        """As `Shown.with_factors`."""
        if not (number := self.to_factorise) or not (factors := _factors(number, wait)):
            return self
        what = self.what.replace(str(number), f"{number} = {factors}", 1) if factors.primes else self.what
        return replace(self, what=what, to_factorise=None)


def _special(ruling: Ruling) -> list[str]:
    """What matters most comes first."""
    effects = (effect for effect in ruling.effects if effect not in _ORDINARY)
    return sorted(effects, key=lambda effect: effect != Effect.FORBIDDEN_FINISH)


def _tone(special: list[str]) -> Tone:
    """Of a play that stood."""
    return "foul" if Effect.FORBIDDEN_FINISH in special else "special" if special else "valid"


def play_shown(play: Play, ruling: Ruling, who: str = "", shows_factors: bool = True) -> Shown:
    draft, is_number = Draft.from_play(play), isinstance(play, prime.Play)
    effects = " ".join(_(EFFECTS[effect]) for effect in ruling.effects)
    shown = Shown(who, draft.slots, number_text(draft) if is_number else "", detail=effects, by_rank=not is_number)
    if ruling.verdict == Verdict.FOUL:
        number = ruling.value if shows_factors and ruling.reason in HAS_FACTORS else None
        return replace(shown, tone="foul", word=reason_text(ruling), duty=penalty_text(ruling), to_factorise=number)
    if ruling.verdict != Verdict.VALID:
        return replace(shown, tone="unplayable", word=_("unplayable"), detail=refusal_text(ruling, play))
    special, word = _special(ruling), valid_word(ruling, play)
    if special and ruling.value is None:
        word = _("{effect}!", effect=effect_name(special[0]))
    digits, sign, factors = shown.number.partition(" = ")
    return replace(shown, number=digits, tone=_tone(special), word=word, factors=f"= {factors}" if sign else "")


def play_row(play: Play, ruling: Ruling, who: str = "", shows_factors: bool = True) -> Row:
    draft, special, is_number = Draft.from_play(play), _special(ruling), isinstance(play, prime.Play)
    row = Row(who, marked_text(draft, is_number), slots=() if is_number else draft.slots)
    if ruling.verdict == Verdict.FOUL:
        number = ruling.value if shows_factors and ruling.reason == Reason.NOT_PRIME else None
        tag = f"+{count_text(ruling.penalty)}" if ruling.penalty else _("Foul")
        return replace(row, tag=tag, tone="foul", to_factorise=number)
    if ruling.verdict != Verdict.VALID:
        return replace(row, tag=_("unplayable"), tone="unplayable")
    if Effect.FINISH in ruling.effects and Effect.FORBIDDEN_FINISH not in special:
        return replace(row, tag=_("Out!"), tone="special")
    if special:
        return replace(row, tag=effect_name(special[0]), tone=_tone(special))
    tag = "" if not isinstance(play, prime.Play) else _("composite") if play.factors else _("prime")
    return replace(row, tag=tag, tone="valid")
