"""Prints a live game as it goes: moves, refusals and questions."""

from dataclasses import dataclass
from typing import Any

from companion_app.camera.follower import Follower
from companion_app.cli.output import Output, foul_factors, ruling_data, state_data, warning_data
from companion_app.game.inference import Line
from companion_app.game.moves import Kind
from companion_app.game.questions import EXCHANGE, Prompt
from companion_app.present.language import _
from companion_app.present.lessons.captions import caption
from companion_app.present.words.table import ask_reason, ask_text, draft_text, exchange_text, field_text, line_text
from daifugo import Verdict


@dataclass
class _Note:
    """A refusal, a question or a count of zero, which is no part of the game's lines."""

    after: int  # so many of them
    about: str
    cards: int
    data: dict[str, Any]
    text: str
    answered: bool = False


class Transcript:
    """Prints a game as it goes. With `waits`, the newest play is printed only once it can no longer be reopened."""

    def __init__(self, follower: Follower, output: Output, waits: bool, captioned: bool = False) -> None:
        self._follower, self._referee, self._output, self._waits = follower, follower.session.referee, output, waits
        self._setup = follower.session.setup
        self._times: dict[str, float] = {}  # when each move that was entered by hand was made
        self._printed: list[Line] = []
        self._places: dict[int, int] = {}
        self._notes: list[_Note] = []
        self._refusal: Line | None = None
        self._captioned, self._caption = captioned and not output.as_json, ""
        self._print_caption()

    def note_question(self, ask: Prompt, answered: bool = False) -> None:
        self._note_refusal()
        players = self._setup.names
        shown = draft_text(ask.draft, self._setup.variant) if ask.draft else ""
        reason = exchange_text(self._setup.start).replace("\n", " ") if ask.topic == EXCHANGE else ask_reason(ask)
        data = {
            "t": round(self._follower.time, 2),
            "ask": ask.topic,
            "text": f"{reason} {ask_text(ask, players)}".strip(),
            "choices": list(ask.choices),
            "likeliest": ask.likeliest,
            "player": players[ask.seat] if players and ask.seat is not None else None,
            "cards": [slot.sign or str(slot.card or "?") for slot in ask.draft.slots] if ask.draft else [],
        } | ({"doubt": ask.doubt} if ask.doubt else {})
        text = f"{shown}  {data['text']} [{' '.join(ask.choices)}]".strip()
        self._notes.append(_Note(len(self._lines()), ask.about, self._size(ask.about), data, text, answered))

    def note_zero(self, line: Line, can_type: bool) -> None:
        player = self._setup.names[line.seat or 0]
        text = _("By the count, {player} has no cards left.", player=player)
        text += (" " + _("Type “out” if that is right, or “no”.")) * can_type
        data = {"t": round(self._follower.time, 2), "notice": text, "maybe_out": player}
        self._notes.append(_Note(len(self._lines()), line.move.id, self._size(line.move.id), data, text))

    def update(self, everything: bool = False) -> None:
        self._note_refusal()
        lines = self._lines()
        self._withdraw_changed(lines)
        for line in lines[len(self._printed) :]:
            self._times.setdefault(line.move.id, round(self._follower.time, 2))
        self._notes = [note for note in self._notes if note.answered or not self._is_overtaken(note)]
        held = self._waits and not everything
        newest = next((line.move.id for line in reversed(lines) if line.play), None)
        limit = next((at for at, line in enumerate(lines) if line.move.id == newest), 0) if held else len(lines)
        for line in lines[len(self._printed) : limit]:
            self._print_notes(len(self._printed))
            self._printed.append(line)
            self._places = line.game.places
            self._print(self._data(line) | {"move": len(self._printed)}, self._text(line))
            self._print_caption()
        game = self._referee.journal.game
        if not held:
            self._print_notes(None)
            if game.places != self._places:
                self._places = game.places
                data = {"t": round(self._follower.time, 2)} | state_data(game, self._setup.seated)
                self._print(data, self._standing())

    def _standing(self) -> str:
        game, players = self._referee.journal.game, self._setup.names
        if game.ranking:
            return field_text(game, players)
        return _("Out: {names}", names=", ".join(players[seat] for seat in game.places) or _("None"))

    def _lines(self) -> list[Line]:
        """Counts that were only inferred are left out, and so are the passes of stand-ins."""

        def is_shown(line: Line) -> bool:
            if line.inferred and line.ruling.verdict != Verdict.PASS:
                return False
            return self._setup.seated or bool(line.play) or (line.inferred and line.game.field is None)

        return list(filter(is_shown, self._referee.journal.lines))

    def _withdraw_changed(self, lines: list[Line]) -> None:
        pairs = zip(self._printed, lines, strict=False)
        same = next((at for at, (a, b) in enumerate(pairs) if _gist(a) != _gist(b)), len(lines))
        while len(self._printed) > same:
            data = {"t": round(self._follower.time, 2), "withdrawn": len(self._printed)}
            self._print(data, _("Withdrawn: {move}", move=line_text(self._printed.pop(), self._setup)))

    def _note_refusal(self) -> None:
        refusal = self._referee.refusal
        if refusal and refusal.declared and refusal.line is not self._refusal:
            line = self._refusal = refusal.line
            size = len(getattr(line.play, "all_cards", line.play.cards)) if line.play else 0
            self._notes.append(_Note(len(self._lines()), line.move.id, size, self._data(line), self._text(line)))

    def _size(self, move_id: str) -> int:
        proposal = self._follower.session.proposal
        draft = proposal.draft if proposal and proposal.id == move_id else self._referee.draft_of(move_id)
        return draft.card_count if draft else 0

    def _is_overtaken(self, note: _Note) -> bool:
        """Whether its play has since grown, or has turned out to stand or to be its maker's last."""
        if "maybe_out" in note.data:
            move = self._referee.journal.timeline.find(note.about)
            return move is None or bool(move.last) or self._referee.journal.game.ranking is not None
        stood = "verdict" in note.data and self._referee.journal.timeline.find(note.about) is not None
        return stood or self._size(note.about) > note.cards

    def _print_notes(self, up_to: int | None) -> None:
        while self._notes and (up_to is None or self._notes[0].after <= up_to):
            note = self._notes.pop(0)
            self._print(note.data, note.text)

    def _print_caption(self) -> None:
        if self._captioned and (text := caption(self._setup, self._printed)) != self._caption:
            self._caption = text
            self._output.line({}, f"{'#':>8} {text}")

    def _print(self, data: dict[str, Any], text: str) -> None:
        minutes, seconds = divmod(int(data["t"]), 60)
        self._output.line(data, f"{minutes:2}:{seconds:02}  {text}")

    def _text(self, line: Line) -> str:
        return "" if self._output.as_json else line_text(line, self._setup, foul_factors(line.game.rules, line.ruling))

    def _data(self, line: Line) -> dict[str, Any]:
        players = self._setup.names
        other = "pass" if line.inferred or line.move.kind == Kind.SWEEP else line.move.kind.value
        return {
            "t": self._times.get(line.move.id, round(self._follower.time, 2))
            if line.move.time is None
            else line.move.time,
            "player": players[line.seat] if players and line.seat is not None else None,
            "play": str(line.play or other),
            **ruling_data(line.ruling),
            "inferred": line.inferred,
            "seat_sure": not line.move.seat_in_doubt,
            **state_data(line.game, self._setup.seated),
            **warning_data(line.play, line.game.rules),
        }


def _gist(line: Line) -> tuple[object, ...]:
    """Learning that a play was the player's last does not make it another move."""
    return line.move.id, line.seat, line.play, line.ruling.verdict, line.ruling.reason
