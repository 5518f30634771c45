"""A snapshot as the pages show it, in the language of the moment. All of it is text, never markup."""

from collections.abc import Iterable
from dataclasses import asdict

from companion_app.game import commands as do
from companion_app.game.draft import Draft
from companion_app.game.moves import Kind, Move
from companion_app.game.notation import draft_words, slot_word
from companion_app.game.timeline import Timeline
from companion_app.live.snapshot import Snapshot
from companion_app.present import controls
from companion_app.present.calls import Call
from companion_app.present.espeak import espeak_text
from companion_app.present.language import _, error_sentence
from companion_app.present.shown import Row, Seat
from companion_app.present.table import TableView, move_rows
from companion_app.present.words.camera import camera_text, notice_text, saved_text
from companion_app.present.words.changes import undo_text
from companion_app.present.words.table import badges, listed_move, standing_text
from companion_app.storage.checking import Json
from daifugo import Verdict

_LOG_LENGTH, _EDITABLE = 40, 300  # the newest moves that a spectator gets, and a remote


class MoveList:
    """The newest moves in words. Only those that have changed, or still lack factors, are put into words again."""

    def __init__(self) -> None:
        self._timeline: Timeline | None = None
        self._moves: dict[int, tuple[Json, list[Row]]] = {}  # by position

    def moves(self, timeline: Timeline) -> list[Json]:
        """Newest first."""
        if (before := self._timeline) is not timeline:
            same = timeline.parts_from(before) if before and before.setup is timeline.setup else 0
            positions = range(len(timeline.moves))[: -_EDITABLE - 1 : -1]
            self._moves = {at: (at < same and self._moves.get(at)) or _listed(timeline, at) for at in positions}
            self._timeline = timeline
        return [move | {"rows": [_row(row.with_factors(False)) for row in rows]} for move, rows in self._moves.values()]


def _listed(timeline: Timeline, position: int) -> tuple[Json, list[Row]]:
    play = next((line.play for line in timeline.lines_at(position) if line.play), None)
    about = {"text": listed_move(timeline, position), "misfit": position in timeline.misfits}
    return _editable(timeline.moves[position], Draft.from_play(play)) | about, move_rows(timeline, position)[::-1]


def _editable(move: Move, draft: Draft) -> Json:
    slots = draft_words(draft)
    return {"move": move.id, "is_play": move.kind == Kind.PLAY, "seat": move.seat, "lead": move.lead, "slots": slots}


def _row(row: Row) -> Json:
    return {"who": row.who, "what": row.what, "tag": row.tag, "tone": row.tone, "slots": [*map(slot_word, row.slots)]}


def public_state(now: Snapshot, view: TableView, moves: list[Json]) -> Json:
    """What anyone at the table can see. `view` keeps a proposal's primality secret."""
    game, ruling, asked = now.game, view.ruling, view.question
    progress = now.proposal.progress if now.proposal and not now.ask else None
    valid = (line.play for line in reversed(now.lines) if line.play and line.ruling.verdict == Verdict.VALID)
    return {
        "spells_numbers": now.setup.variant.spells_numbers,
        "seats": [_seat(seat) for seat in view.seats],
        "banner": view.banner,
        "reversed": view.is_reversed,
        "panel": {
            "tone": ruling.tone,
            "who": ruling.who,
            "number": ruling.number,
            "word": ruling.word,
            "factors": ruling.factors,
            "duty": ruling.duty,
            "notes": ruling.detail,
            "detail": "\n".join(filter(None, [ruling.factors, ruling.duty, ruling.detail])),
        },
        "cards": [{"word": slot_word(slot), "sure": slot.sure} for slot in ruling.slots],
        # In coarse steps, or every frame would be news.
        "progress": None if progress is None else round(progress * 5) / 5,
        "question": asked and {"topic": asked.topic, "text": asked.text, "reason": asked.reason, "about": asked.about},
        "turn": view.turn,
        "need": view.need,
        "field": draft_words(Draft.from_play(next(valid, None) if game.field else None)),
        "rows": [_row(row) for row in view.rows],
        "pile": view.pile,
        "clock": controls.clock_text(now),
        "seconds": now.seconds_left,
        "clock_face": controls.clock_face(now),
        "paused": now.paused,
        "hurried": controls.is_hurried(now),
        "camera": _camera(now),
        "not_counted": notice_text(now.notice),
        # The same in plain sentences.
        "status": standing_text(game, now.setup.names),
        "badges": [] if game.ranking else badges(game),
        "log": [move["text"] for move in moves[:_LOG_LENGTH]],
    }


def _seat(seat: Seat) -> Json:
    note = seat.tag if seat.is_out else _("{count} left", count="?" if seat.count is None else seat.count)
    return asdict(seat) | {"mark": "▶ " * seat.is_on_turn, "note": note}


def _camera(now: Snapshot) -> Json:
    """A camera that has sent nothing all game is not missed."""
    camera = now.camera
    return {"code": camera.code, "text": camera_text(camera), "is_well": camera.is_well, "is_used": now.can_save}


def spoken(call: Call) -> Json:
    """The page knows which of the two its voice needs."""
    return {"text": call.text, "espeak": espeak_text(call)}


def camera_state(now: Snapshot, view: TableView) -> Json:
    """The camera's phone lies where the players can reach it, so it can give the answers that take one tap."""
    keys = view.question.keys if view.question else ()
    return {"stamp": asdict(now.stamp), "answers": _keys(key for key in keys if isinstance(key[1], do.Answer))}


def remote_state(now: Snapshot, view: TableView, moves: list[Json]) -> Json:
    game, setup, variant, asked = now.game, now.setup, now.setup.variant, view.question
    return {
        "notice": error_sentence(now.error) if now.error else controls.notice_line(now),
        "saved": saved_text(now.saved, now.is_saving),
        "camera_keys": _keys(controls.camera_keys(now)),
        "stamp": asdict(now.stamp),
        "on_turn": controls.turn_name(now),
        "has_draws": variant.has_draws,
        "is_proposed": now.proposal is not None,
        "is_running": bool(now.moves) and not game.ranking,
        "undoes": undo_text(now.undoable, setup),
        "answers": _keys(asked.keys if asked else ()),
        "other_answers": _keys(asked.others if asked else ()),
        "seat_keys": [_keys(controls.seat_controls(now, seat)) for seat in range(len(setup.names))],
        "resignations": _keys(controls.resignations(now)),
        "focus": _editable(*now.in_focus),
        "moves": moves,
    }


def _keys(offered: Iterable[controls.Control]) -> list[Json]:
    return [
        {"text": text, "command": asdict(one) if isinstance(one, controls.Open) else do.command_to_json(one)}
        for text, one in offered
    ]
