"""A snapshot as the pages show it, in the language of the moment. All of it is text, never markup."""

from dataclasses import asdict
from itertools import groupby

from companion_app.game.commands import slot_word
from companion_app.game.draft import Draft
from companion_app.game.moves import Kind, Move
from companion_app.live.game import Snapshot
from companion_app.present import controls
from companion_app.present.language import _, error_text
from companion_app.present.panels import Panel
from companion_app.present.words.camera import camera_text, notice_text, saved_text
from companion_app.present.words.results import result_rows
from companion_app.present.words.table import badges, move_text, names, standing_text
from companion_app.storage.games import Json
from daifugo import Verdict, classic

_LOG_LENGTH = 40


def move_list(now: Snapshot) -> list[Json]:
    """Newest first."""
    lines = {move_id: list(its) for move_id, its in groupby(now.lines, key=lambda line: line.move.id)}
    rows = []
    for number, move in enumerate(now.moves, 1):
        its = lines.get(move.id, [])
        text, play = move_text(its, now.setup), next((line.play for line in its if line.play), None)
        text = text if all(line.ruling.accepted for line in its) else _("No longer fits: {move}", move=text)
        rows.append(_editable(move, Draft.from_play(play) if play else Draft()) | {"text": f"{number}. {text}"})
    return rows[::-1]


def _editable(move: Move, draft: Draft) -> Json:
    slots = [slot_word(slot) for slot in draft.slots]
    return {"move": move.id, "is_play": move.kind == Kind.PLAY, "seat": move.seat, "lead": move.lead, "slots": slots}


def public_state(now: Snapshot, panel: Panel, moves: list[Json]) -> Json:
    """What anyone at the table can see. `panel` keeps a proposal's primality secret."""
    game, players, progress = now.game, names(now.setup), now.proposal.progress if now.proposal else None
    field = next((line.play for line in now.lines[::-1] if line.play and line.ruling.verdict == Verdict.VALID), None)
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
        "field": [slot_word(slot) for slot in Draft.from_play(field).slots] if field and game.field else [],
        "seats": [
            {"name": name, "mark": controls.seat_mark(now, seat), "note": controls.seat_note(now, seat)}
            for seat, name in enumerate(players)
        ],
        "camera": {"code": now.camera.code, "text": camera_text(now.camera), "is_well": now.camera.is_well},
        "not_counted": notice_text(now.notice),
        "log": [move["text"] for move in moves[:_LOG_LENGTH]],
    }


def remote_state(now: Snapshot, moves: list[Json]) -> Json:
    game = now.game
    return {
        "notice": error_text(now.error) if now.error else controls.misfit_notice(now),
        "saved": saved_text(now.saved, now.is_saving),
        "camera_keys": _keys(controls.camera_keys(now)),
        "stamp": now.stamp,
        "is_prime": now.setup.is_prime,
        "is_proposed": now.proposal is not None,
        "leads_by_title": isinstance(game, classic.Game) and game.rules.later_lead == "daihinmin",
        "result": result_rows(game) if game.ranking and now.setup.seated else [],
        "answers": _keys(controls.answers(now)),
        "actions": _keys(controls.actions(now)),
        "seat_keys": [_keys(controls.seat_controls(now, seat)) for seat in range(len(names(now.setup)))],
        "focus": _editable(*now.in_focus),
        "moves": moves,
    }


def _keys(offered: list[controls.Control]) -> list[Json]:
    return [{"text": text, "command": asdict(command)} for text, command in offered]
