"""`daifugo replay`: records of either game."""

import sys
from pathlib import Path
from typing import Any

from companion_app.cli.output import DOES_NOT_REPLAY, Output, ruling_data, state_data, warning_data
from companion_app.present.language import _
from companion_app.present.words.records import passed_over_text
from companion_app.present.words.rulings import consequences, fault_text, sentence
from companion_app.storage.records import read_record_bytes
from daifugo import InputError, Pass, Replay, Step, Verdict, classic, prime, read_record, replay
from daifugo.records.classic_format import write_move
from daifugo.records.files import MAX_RECORD_BYTES
from daifugo.records.sufu_moves import UNSEEN_FOUL, write_action


def replay_file(path: str, preset: str | None, output: Output) -> None:
    try:
        record = read_record(read_bytes(path), preset=preset)
    except InputError as error:
        output.error({"file": path, "ok": False, "ranking": None}, path, error)
        return
    result, drawn = replay(record), None
    for step in result.steps:
        quiet = isinstance(step.event, prime.Draw | prime.Elapse) and step.ruling.verdict == Verdict.VALID
        if not quiet:
            output.line({"file": path} | _move_data(step, drawn), "" if output.as_json else _move_text(step, drawn))
            drawn = None
        elif isinstance(step.event, prime.Draw):
            drawn = step.event.card
    _close(path, result, record.passed_over, output)


def read_bytes(path: str) -> bytes:
    return sys.stdin.buffer.read(MAX_RECORD_BYTES + 1) if path == "-" else read_record_bytes(Path(path))


def _name(step: Step, seat: int | None) -> str | None:
    return None if seat is None else step.game.players[seat]


def _play_text(step: Step) -> str:
    if isinstance(step.event, prime.Lay | classic.Lay):
        return str(step.event.play or UNSEEN_FOUL)
    if step.ruling.verdict == Verdict.PASS or isinstance(step.game, classic.Game):
        return write_move(step)
    return "pass" if isinstance(step.event, Pass | prime.TimeOut) else write_action(step)


def _move_data(step: Step, drawn: str | None) -> dict[str, Any]:
    return {
        "move": step.move,
        "line": step.line,
        "player": _name(step, step.seat),
        "play": _play_text(step),
        **({"draw": drawn} if drawn else {}),
        **ruling_data(step.ruling),
        **state_data(step.game),
        **warning_data(getattr(step.event, "play", None), step.game.rules),
    }


def _move_text(step: Step, drawn: str | None) -> str:
    event, ruling, players = step.event, step.ruling, step.game.players
    if isinstance(event, prime.Lay | classic.Lay):
        text = " ".join([sentence(ruling, event.play, players), *warning_data(event.play, step.game.rules).values()])
    elif ruling.verdict == Verdict.VALID:
        text = " ".join([_("answers “{answer}”.", answer=_play_text(step)), *consequences(ruling, players)])
    else:
        text = sentence(ruling, None, players)
    draw = _("(draws {card})", card=drawn) + " " if drawn else ""
    return f"{step.move:3}. {_name(step, step.seat) or ''}  {draw}{text}"


def fault_line(result: Replay) -> str | None:
    if not result.fault:
        return None
    step = result.steps[-1]
    cause = fault_text(result.fault, step.ruling)
    return _("line {line}, move {move}: {cause}", line=step.line, move=step.move, cause=cause)


def _close(path: str, result: Replay, passed_over: tuple[int, ...], output: Output) -> None:
    game, error = result.game, fault_line(result)
    ranking = game.ranking and [game.players[seat] for seat in game.ranking]
    if error:
        text = error
        output.status = max(output.status, DOES_NOT_REPLAY)
    elif ranking:
        text = _("the record is in order. Ranking: {names}", names=", ".join(ranking))
    else:
        text = _("the record is in order, and stops before the end")
    data: dict[str, Any] = {"file": path, "ok": error is None, "ranking": ranking, "error": error}
    if passed_over:
        data["passed_over"] = list(passed_over)
        if not output.as_json:
            output.line({}, f"{path}: {passed_over_text(passed_over)}")
    output.line(data, f"{path}: {text}")
