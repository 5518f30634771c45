"""A snapshot as the pages show it, in the language of the moment. All of it is text, never markup."""

from dataclasses import asdict

from companion_app.game.commands import command_to_json
from companion_app.game.draft import Draft
from companion_app.game.moves import Kind, Move
from companion_app.game.notation import draft_words, slot_word
from companion_app.game.timeline import Timeline
from companion_app.live.snapshot import Snapshot
from companion_app.present import controls
from companion_app.present.calls import Call
from companion_app.present.espeak import espeak_text
from companion_app.present.language import error_sentence
from companion_app.present.panels import Panel
from companion_app.present.words.camera import camera_text, notice_text, saved_text
from companion_app.present.words.results import result_rows
from companion_app.present.words.table import badges, listed_move, standing_text
from companion_app.storage.checking import Json
from daifugo import Verdict

_LOG_LENGTH, _EDITABLE = 40, 300  # the newest moves that a spectator gets, and a remote


class MoveList:
    """The newest moves in words. Only those that have changed are put into words again."""

    def __init__(self) -> None:
        self._timeline: Timeline | None = None
        self._rows: dict[int, Json] = {}  # by position

    def rows(self, timeline: Timeline) -> list[Json]:
        """Newest first."""
        if (before := self._timeline) is not timeline:
            same = timeline.parts_from(before) if before and before.setup is timeline.setup else 0
            positions = range(len(timeline.moves))[: -_EDITABLE - 1 : -1]
            self._rows = {at: (at < same and self._rows.get(at)) or _row(timeline, at) for at in positions}
            self._timeline = timeline
        return list(self._rows.values())


def _row(timeline: Timeline, position: int) -> Json:
    play = next((line.play for line in timeline.lines_at(position) if line.play), None)
    return _editable(timeline.moves[position], Draft.from_play(play)) | {"text": listed_move(timeline, position)}


def _editable(move: Move, draft: Draft) -> Json:
    slots = draft_words(draft)
    return {"move": move.id, "is_play": move.kind == Kind.PLAY, "seat": move.seat, "lead": move.lead, "slots": slots}


def public_state(now: Snapshot, panel: Panel, moves: list[Json]) -> Json:
    """What anyone at the table can see. `panel` keeps a proposal's primality secret."""
    game, players, progress = now.game, now.setup.names, now.proposal.progress if now.proposal else None
    valid = (line.play for line in reversed(now.lines) if line.play and line.ruling.verdict == Verdict.VALID)
    field = next(valid, None) if game.field else None
    return {
        "status": standing_text(game, players),
        "badges": [] if game.ranking else badges(game),
        "reversed": game.reversed,
        "clock": controls.clock_text(now),
        "hurried": controls.is_hurried(now),
        "panel": {"tone": panel.tone, "number": panel.number, "word": panel.word, "detail": panel.detail},
        # In coarse steps, or every frame would be news.
        "progress": None if progress is None or panel.asks else round(progress * 5) / 5,
        "cards": [{"word": slot_word(slot), "sure": slot.sure} for slot in now.in_focus[1].slots],
        "field": draft_words(Draft.from_play(field)),
        "seats": [
            {"name": name, "mark": controls.seat_mark(now, seat), "note": controls.seat_note(now, seat)}
            for seat, name in enumerate(players)
        ],
        "camera": {"code": now.camera.code, "text": camera_text(now.camera), "is_well": now.camera.is_well},
        "not_counted": notice_text(now.notice),
        "log": [move["text"] for move in moves[:_LOG_LENGTH]],
    }


def spoken(call: Call) -> Json:
    """The page knows which of the two its voice needs."""
    return {"text": call.text, "espeak": espeak_text(call)}


def camera_state(now: Snapshot) -> Json:
    """The camera's phone lies where the players can reach it, so it can answer questions."""
    return {"stamp": asdict(now.stamp), "answers": _keys(controls.choices(now))}


def remote_state(now: Snapshot, moves: list[Json]) -> Json:
    game, variant = now.game, now.setup.variant
    return {
        "notice": error_sentence(now.error) if now.error else controls.notice_line(now),
        "saved": saved_text(now.saved, now.is_saving),
        "camera_keys": _keys(controls.camera_keys(now)),
        "stamp": asdict(now.stamp),
        "on_turn": controls.turn_name(now),
        "spells_numbers": variant.spells_numbers,
        "is_proposed": now.proposal is not None,
        "is_running": bool(now.moves) and not game.ranking,
        "leads_by_title": variant.leads_by_title(game.rules),
        "result": result_rows(game) if game.ranking and now.setup.seated else [],
        "answers": _keys(controls.answers(now)),
        "actions": _keys(controls.actions(now)),
        "seat_keys": [_keys(controls.seat_controls(now, seat)) for seat in range(len(now.setup.names))],
        "focus": _editable(*now.in_focus),
        "moves": moves,
    }


def _keys(offered: list[controls.Control]) -> list[Json]:
    return [
        {"text": text, "command": asdict(one) if isinstance(one, controls.Open) else command_to_json(one)}
        for text, one in offered
    ]
