"""Undo and corrections in words: what would be taken back, what was, and which moves changed hands."""

from collections.abc import Sequence

from companion_app.game.corrections import Undoable
from companion_app.game.moves import Kind
from companion_app.game.setup import Setup
from companion_app.present.language import _, later
from companion_app.present.words.table import draft_text

_MOVES = {
    Kind.PLAY: later("a play"),
    Kind.PASS: later("pass"),
    Kind.DRAW: later("draw"),
    Kind.SWEEP: later("clearing"),
    Kind.COUNT: later("count"),
    Kind.ANSWER: later("answer"),
    Kind.TIME_OUT: later("time-out"),
    Kind.RESIGN: later("resignation"),
    Kind.EXCHANGE: later("exchange"),
    Kind.WAIT: later("time"),
}
_LONGEST_NAME, _LONGEST_PLAY, _MOST_MOVES = 8, 9, 4  # on a key, and in one notice


def undo_text(undoable: Undoable | None, setup: Setup) -> str:
    """Short enough for the Undo key."""
    return _named(undoable, setup, _LONGEST_NAME, _LONGEST_PLAY) if undoable else ""


def undone_text(undone: Undoable | None, setup: Setup) -> str:
    if undone is None or undone.kind == "refusal":
        return _("The refusal is dismissed. No move was taken back.") if undone else ""
    return _("Taken back: {what}.", what=_named(undone, setup, _LONGEST_NAME * 5, _LONGEST_PLAY * 3))


def reassigned_text(reassigned: Sequence[tuple[int, int]], setup: Setup) -> str:
    moves = [f"{position + 1} → {setup.names[seat]}" for position, seat in reassigned[:_MOST_MOVES]]
    listed = ", ".join(moves + ["…"] * (len(reassigned) > _MOST_MOVES))
    return _("These moves have changed hands: {moves}.", moves=listed) if moves else ""


def _named(undoable: Undoable, setup: Setup, longest_name: int, longest_play: int) -> str:
    line, cards = undoable.line, _cut(draft_text(undoable.draft, setup.variant), longest_play)
    if undoable.kind == "correction":
        return _("change to move {number}", number=undoable.number)
    if undoable.kind == "refusal":
        return _("refusal")
    if undoable.kind == "exchange":
        return _(_MOVES[Kind.EXCHANGE])
    if line is None:
        return cards or _(_MOVES[Kind.SWEEP])
    has_player = setup.seated and line.seat is not None and line.move.kind != Kind.SWEEP
    name = _cut(setup.names[line.seat or 0], longest_name) if has_player else ""
    return f"{name} {cards or _(_MOVES[line.move.kind])}".strip()


def _cut(text: str, longest: int) -> str:
    return text if len(text) <= longest else text[: longest - 1] + "…"
