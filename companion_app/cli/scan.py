"""`daifugo scan`: pictures."""

import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import cv2

from companion_app.camera.deck_reader import DeckReader
from companion_app.camera.drafts import draft_of
from companion_app.cli.output import Output, ruling_data, ruling_text
from companion_app.cli.position import Position
from companion_app.game.draft import Draft
from companion_app.present.language import _
from daifugo import InputError, NotationError, Pass, Ruling, prime
from daifugo.variants import Play
from vision import Reading, SeenCard, load_picture
from vision.arrays import Pixels
from vision.read.drawing import draw_reading


def scan_pictures(
    paths: Sequence[str], position: Position, reader: DeckReader, output: Output, draw: Path | None
) -> None:
    for path in paths:
        try:
            image = load_picture(path)
        except InputError as error:
            output.error({"image": path}, path, error)
            continue
        reader.load()
        prime.factorise(4)  # loads SymPy; neither is a part of the first picture's time
        start = time.perf_counter()
        reading = reader.read(image)
        draft = draft_of(reading, position.variant)
        judged = _judge(position, draft)
        data = {"image": path} | _reading_data(reading, draft) | {"play": judged and str(judged[0])}
        data |= {"ruling": judged and ruling_data(judged[1]), "ms": round((time.perf_counter() - start) * 1000, 1)}
        output.line(data, "" if output.as_json else f"{path}: {_reading_text(position, draft, judged)}")
        if draw:
            _save_drawing(image, reading, Path(path), draw, output)


def _judge(position: Position, draft: Draft) -> tuple[Play | Pass, Ruling] | None:
    try:
        play = position.parse(draft.text(position.variant))
    except NotationError:  # no cards, or more than any play has
        return None
    return play, position.judge(play)


def _reading_data(reading: Reading, draft: Draft) -> dict[str, Any]:
    def place(seen: SeenCard) -> dict[str, Any]:
        return {"center": [round(value, 1) for value in seen.center], "row": seen.row}

    return {
        "cards": [
            {"card": str(seen.card), "confidence": round(seen.confidence, 3), "sure": seen.sure} | place(seen)
            for slot in draft.slots
            if (seen := slot.seen) and seen.card
        ],
        "unread": [place(seen) | {"likely": list(map(str, seen.likely))} for seen in reading.seen if not seen.card],
        "sure": reading.sure,
        "one_row": reading.one_row,
        "layout_sure": draft.order_sure,
    }


def _reading_text(position: Position, draft: Draft, judged: tuple[Play | Pass, Ruling] | None) -> str:
    if not draft.slots:
        return _("no cards found")
    text = " ".join(slot.sign or f"{slot.card or ''}{'' if slot.sure else '?'}" for slot in draft.slots)
    if judged and all(slot.sign or slot.card for slot in draft.slots):  # without one card, it is another number
        text += " → " + ruling_text(position, *judged)
    if draft.first_doubt is not None:
        text += " " + _("[not sure: check the cards marked ?]")
    if not draft.order_sure:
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
