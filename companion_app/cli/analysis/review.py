"""`daifugo review`: the wins that were missed in a record."""

from companion_app.cli.output import DOES_NOT_REPLAY, Output
from companion_app.cli.replay import fault_line, read_bytes
from companion_app.present.words.advice import note_text, review_summary
from daifugo import InputError, ai, read_record, replay


def review_file(path: str, preset: str | None, most_cards: int, output: Output) -> None:
    try:
        record = read_record(read_bytes(path), preset=preset)
        result = ai.review(record, most_cards)
    except InputError as error:
        output.error({"file": path}, path, error)
        return
    for note in result.notes:
        player, plays = record.start.players[note.seat], list(map(str, note.line))
        data = {"move": note.move, "player": player, "kind": note.kind, "plays": plays, "before_draw": note.before_draw}
        output.line({"file": path} | data, f"{note.move:3}. {player}  {note_text(note)}")
    if fault := fault_line(replay(record)):
        output.status = max(output.status, DOES_NOT_REPLAY)
    missed = sum(note.kind != "foul" for note in result.notes)
    data = {"missed": missed, "turns": result.turns, "known": result.known, "complete": result.complete, "error": fault}
    output.line({"file": path} | data, f"{path}: {review_summary(result)}")
    if fault and not output.as_json:
        output.line({}, f"{path}: {fault}")
