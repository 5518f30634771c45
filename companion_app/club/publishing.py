"""A game's record in its published form, and the file that it is exported to."""

from dataclasses import dataclass
from datetime import date
from functools import partial
from pathlib import Path

from companion_app.club.openings import read_openings
from companion_app.club.records import record_of
from companion_app.storage.folders import unused_name
from companion_app.storage.games import Store
from daifugo import InputError, publish_record


@dataclass(frozen=True)
class Publication:
    """A record for other people to read."""

    text: str
    day: date
    hides_hands: bool = False  # some are saved, and the game is not over
    misfit: InputError | None = None  # why the saved hands were left out of a game that is over


def publish_game(store: Store, number: int) -> Publication:
    """Its event is its evening's name, if that has one."""
    openings, day = read_openings(store, number), date.fromtimestamp(store.started(number))
    planned = store.planned(openings.timeline.setup.series)
    event = planned.plan.title if planned else ""
    publish = partial(publish_record, record_of(openings.timeline), date=day, event=event)
    try:
        return Publication(publish(hands=openings.shown), day, openings.is_hidden and any(openings.counts))
    except InputError as misfit:
        return Publication(publish(), day, misfit=misfit)


def export_record(published: Publication, folder: Path) -> Path:
    """No file is ever written over."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        path = unused_name(folder, f"daifugo-{published.day}", ".txt")
        with path.open("x", encoding="utf-8") as file:
            file.write(published.text)
    except OSError as error:
        raise InputError("cannot write {path}: {cause}", path=folder, cause=error.strerror) from None
    return path
