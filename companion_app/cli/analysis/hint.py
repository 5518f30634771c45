"""`daifugo hint`: the best plays of a typed hand."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any

from companion_app.cli.output import Output
from companion_app.cli.position import Position
from companion_app.present.language import _
from companion_app.present.words.advice import cut_short_text, line_text, play_text
from daifugo import ai, prime
from daifugo.ai.solver import parse_hand
from daifugo.variants import Play

_STEPS, _STEPS_A_LINE, _MOST_STEPS = 500_000, 300, 5_000_000


@dataclass(frozen=True)
class Wanted:
    """The command's own options."""

    top: int
    cards: int | None
    primes: bool
    finish: bool


def show_hints(text: str, position: Position, wanted: Wanted, output: Output) -> None:
    budget = ai.Budget(min(_MOST_STEPS, _STEPS + _STEPS_A_LINE * wanted.top))
    shown = 0
    for data, words in islice(_lines(text, position, wanted, budget), min(wanted.top, _MOST_STEPS)):
        output.line(data, words)
        shown += 1
    if budget.cut_short:
        output.line(
            {"complete": False}, cut_short_text() if shown else _("None was found before the search was cut short.")
        )
    elif not shown and not output.as_json:
        output.notice(_("This hand has no finish.") if wanted.finish else _("This hand has no such play."))


def _lines(text: str, position: Position, wanted: Wanted, budget: ai.Budget) -> Iterator[tuple[dict[str, Any], str]]:
    hand, state = parse_hand(text, position.rules), ai.position(position.rules, position.field, position.revolution)
    if not wanted.finish:
        for play in _sparing_jokers(ai.best_plays(state, hand, budget, wanted.cards, primes=wanted.primes)):
            yield {"play": str(play), "value": _value(play)}, play_text(play)
        return
    for line in ai.finishes(state, hand, budget, primes=wanted.primes):
        if all(wanted.cards in (None, len(play.cards)) for play in line):
            yield {"plays": list(map(str, line))}, line_text(line)


def _sparing_jokers(plays: Iterable[Play]) -> Iterator[Play]:
    """Jokers could spell one number in so many ways that nothing else would be listed."""
    seen = set()
    for play in plays:
        if isinstance(play, prime.Play):
            number = _value(play), len(play.cards)
            if play.jokers and number in seen:
                continue
            seen.add(number)
        yield play


def _value(play: Play) -> str | None:
    return play.spelled()[0] if isinstance(play, prime.Play) and not play.is_lone_joker else None
