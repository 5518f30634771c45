"""What the ruling panel shows for a snapshot."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from companion_app.game import going_out
from companion_app.game.draft import Draft
from companion_app.game.inference import Line
from companion_app.game.setup import Setup
from companion_app.live.snapshot import Snapshot
from companion_app.present.language import _
from companion_app.present.words.rulings import (
    HAS_FACTORS,
    consequences,
    factors_text,
    reason_text,
    surplus_text,
    valid_word,
)
from companion_app.present.words.table import ask_reason, ask_text, draft_text, line_text
from daifugo import Effect, Ruling, Verdict, prime
from daifugo.ai.prime.solver import primes
from daifugo.budget import Budget

Tone = Literal["idle", "ask", "valid", "special", "foul", "unplayable"]
_ORDINARY = (Effect.ALL_PASS, Effect.FINISH, Effect.GAME_OVER)


@dataclass(frozen=True)
class Panel:
    """A number or some cards, a verdict or a question about them, and some sentences."""

    tone: Tone
    number: str = ""
    word: str = ""
    detail: str = ""
    asks: str = ""
    about: int = 0  # the slot that is asked about
    to_factorise: int | None = None

    def adding(self, sentence: str) -> "Panel":
        return replace(self, detail=f"{self.detail}\n{sentence}".strip())

    def with_factors(self) -> "Panel":
        """This may take a good part of a second."""
        if not (number := self.to_factorise):
            return self
        factors = factors_text(number, prime.factorise(number))
        text = f"{number} {factors}" if factors.startswith("=") and number < 10**12 else factors
        return replace(self, detail=f"{text}\n{self.detail}")


def _ruled(shown: str, ruling: Ruling, play: object) -> Panel:
    rest = " ".join(consequences(replace(ruling, ask=None)))
    if ruling.verdict == Verdict.VALID:
        tone: Tone = "special" if set(ruling.effects) - set(_ORDINARY) else "valid"
        is_joker = isinstance(play, prime.Play) and play.is_lone_joker
        return Panel(tone, _("Joker") if is_joker else shown, valid_word(ruling, play), rest)
    if ruling.verdict == Verdict.FOUL:
        number = ruling.value if ruling.reason in HAS_FACTORS else None
        return Panel("foul", shown, reason_text(ruling), rest, to_factorise=number)
    return Panel("unplayable", shown, _("unplayable"), reason_text(ruling))


def table_panel(now: Snapshot) -> Panel:
    """A proposal shows nothing that depends on primality (P29)."""
    ask, players, variant, shown = now.ask, now.setup.names, now.setup.variant, None
    if ask and ask.holds_up:
        cards = draft_text(ask.draft, variant) if ask.draft else ""
        panel = Panel("ask", cards, ask_text(ask, players), ask_reason(ask, now.game), asks=ask.topic)
    elif proposal := now.proposal:
        waits = _("Tap to declare it.") if proposal.progress is None else _("Judged when the cards are still.")
        waits = _("More cards to come?") if proposal.is_short else waits
        panel = Panel("idle", draft_text(proposal.draft, variant), detail=waits)
    elif now.waiting and now.error:
        panel = Panel("idle", draft_text(now.waiting[0].draft, variant), detail=_("Waiting to be saved."))
    elif shown := now.refusal.line if now.refusal else next(filter(_is_news, reversed(now.lines)), None):
        panel = line_panel(shown, now.timeline.recent, now.setup)
        if shown.move.seat_in_doubt and any(
            more is shown for _last, more in going_out.overrun(now.timeline, shown.seat)
        ):
            panel = panel.adding(_("If {player} was out already, tap their seat.", player=players[shown.seat or 0]))
    else:
        panel = Panel("idle", detail=_("Lay the first play."))
    for line in (line for line in now.news.overtaken if shown is None or line.move.id != shown.move.id):
        panel = panel.adding(_("Before that: {move}", move=line_text(line, now.setup)))
    return panel.adding(ask_text(ask, players)) if ask and not ask.holds_up else panel


def _is_news(line: Line) -> bool:
    return not line.inferred or line.ruling.verdict == Verdict.PASS


def line_panel(line: Line, lines: Sequence[Line], setup: Setup) -> Panel:
    if line.play is None:
        return Panel("idle" if line.ruling.accepted else "unplayable", detail=line_text(line, setup))
    panel = _ruled(draft_text(Draft.from_play(line.play), setup.variant), line.ruling, line.play)
    panel = panel.adding(surplus_text(line.play, line.game.rules))
    players = setup.names
    passed = [players[one.seat or 0] for one in lines if players and one.move is line.move and one.is_silent_pass]
    if passed:
        panel = panel.adding(_("Inferred pass: {names}", names=", ".join(passed)))
    return panel if setup.variant.shows_factors(line.game.rules) else replace(panel, to_factorise=None)


def could_have_made(now: Snapshot) -> str:
    """For the foul on show: a prime of its cards that would have stood. This may take a good part of a second."""
    move, draft = now.in_focus
    at = next(at for at in reversed(range(len(now.lines))) if now.lines[at].move.id == move.id and now.lines[at].play)
    before = now.lines[at - 1].game if at else now.setup.start
    assert isinstance(before, prime.Game)
    cards, budget = draft.cards[: draft.main_count], Budget(100_000)
    if play := next(primes(before, cards, budget, len(cards)), None):
        return _("The same cards make the prime {number}.", number=play.spelled()[0])
    if not budget.cut_short:
        return _("No order of these cards is a prime that could have been played.")
    return _("No prime was found among these cards.")
