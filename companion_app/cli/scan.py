"""`daifugo scan` and `daifugo demo`: pictures."""

import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import cv2

from companion_app.cli.output import Output, ruling_data, ruling_text
from companion_app.referee.position import Move, Position
from companion_app.words.language import _
from daifugo import InputError, NotationError, Ruling, prime
from vision import Reader, Reading, SeenCard, load_picture
from vision.arrays import Pixels
from vision.drawing import draw_reading


def scan_pictures(paths: Sequence[str], position: Position, output: Output, draw: Path | None = None) -> None:
    reader: Reader | None = None
    for path in paths:
        try:
            image = load_picture(path)
        except InputError as error:
            output.error({"image": path}, path, error)
            continue
        if reader is None:
            reader = Reader()
            prime.factorise(4)  # loads SymPy, which is no part of the first picture's time
        start = time.perf_counter()
        reading = reader.read(image)
        judged = _judge(position, reading)
        data = {"image": path} | _reading_data(reading)
        data |= {"ruling": judged and ruling_data(judged[1]), "ms": round((time.perf_counter() - start) * 1000, 1)}
        output.line(data, "" if output.as_json else f"{path}: {_reading_text(position, reading, judged)}")
        if draw:
            _save_drawing(image, reading, Path(path), draw, output)


def _judge(position: Position, reading: Reading) -> tuple[Move, Ruling] | None:
    try:
        play = position.lay(reading.cards)
    except NotationError:  # no cards, or more than any play has
        return None
    return play, position.judge(play)


def _reading_data(reading: Reading) -> dict[str, Any]:
    def place(seen: SeenCard) -> dict[str, Any]:
        return {"center": [round(value, 1) for value in seen.center], "row": seen.row}

    return {
        "cards": [
            {"card": str(seen.card), "confidence": round(seen.confidence, 3), "sure": seen.sure} | place(seen)
            for seen in reading.seen
            if seen.card
        ],
        "unread": [place(seen) | {"likely": list(map(str, seen.likely))} for seen in reading.seen if not seen.card],
        "sure": reading.sure,
        "one_row": reading.one_row,
    }


def _reading_text(position: Position, reading: Reading, judged: tuple[Move, Ruling] | None) -> str:
    if not reading.seen:
        return _("no cards found")
    text = " ".join(f"{seen.card or ''}{'' if seen.sure else '?'}" for seen in reading.seen)
    if judged:
        text += " → " + ruling_text(position, *judged)
    if not reading.sure:
        text += " " + _("[not sure: check the cards marked ?]")
    if not reading.one_row and judged and isinstance(judged[0], prime.Play):
        text += " " + _("[not one level row: check the order]")
    return text


def _save_drawing(image: Pixels, reading: Reading, source: Path, folder: Path, output: Output) -> None:
    """Never over another file: two pictures may share a name, and the folder may be theirs."""
    content = cv2.imencode(".jpg", draw_reading(image, reading))[1].tobytes()
    target, copy = folder / f"{source.stem}.jpg", 1
    try:
        folder.mkdir(parents=True, exist_ok=True)
        while target.exists():
            copy += 1
            target = folder / f"{source.stem}-{copy}.jpg"
        target.write_bytes(content)
    except OSError as error:
        failure = InputError("cannot write {path}: {cause}", path=target, cause=error.strerror)
        output.error({"image": str(source)}, str(source), failure)
