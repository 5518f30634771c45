"""Hints and reviews as sentences."""

from collections.abc import Callable, Sequence

from companion_app.present.language import _, later
from daifugo import prime
from daifugo.ai import Note, Review
from daifugo.variants import Play

_MISSED = {"finish": later("Missed a finish: {line}."), "forced_win": later("Missed a sure win: {line}.")}


def play_text(play: Play) -> str:
    """Its cards, and its number where they do not show it: `6QA (6121)`."""
    cards = str(play).replace("*", "×")
    if not isinstance(play, prime.Play) or play.is_lone_joker or cards.partition("=")[0] == play.spelled()[0]:
        return cards
    return f"{cards} ({play.spelled()[0]})"


def line_text(line: Sequence[Play]) -> str:
    return " → ".join(map(play_text, line))


def note_text(note: Note, write: Callable[[Sequence[Play]], str] = line_text) -> str:
    line = write(note.line)
    if note.kind == "foul":
        nothing = _("No play of the foul's cards would have stood here.")
        return _("The foul's cards could have made {play}.", play=line) if line else nothing
    text = _(_MISSED[note.kind], line=line)
    return text + (" " + _("It was there before the draw.") if note.before_draw else "")


def review_summary(result: Review) -> str:
    missed = sum(note.kind != "foul" for note in result.notes)
    if not result.turns:
        return _("There is no move to review.")
    if not result.known:
        return _("No hand is known in full, so missed wins cannot be found.")
    text = _("Missed wins: {missed}, in {known} turns with a known hand.", missed=missed, known=result.known)
    return text if result.complete else f"{text} {cut_short_text()}"


def cut_short_text() -> str:
    return _("The search was cut short, so there may be more.")
