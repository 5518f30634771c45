"""A whole evening for publishing: each game that is over as a record, and the standings."""

from datetime import datetime
from pathlib import Path

from companion_app.club.organising import open_evening
from companion_app.club.publishing import publish_game
from companion_app.present.club.spreadsheet import standings_csv
from companion_app.storage.folders import unused_name
from companion_app.storage.games import Store
from daifugo import InputError


def evening_records(store: Store, series: str) -> list[str]:
    """Oldest first."""
    evening = open_evening(store, series)
    return [publish_game(store, game.game).text for game in evening.games if game.scores]


def export_evening(store: Store, series: str, folder: Path, with_games: bool = True) -> Path:
    """Gives a new folder in `folder`, or without the games one CSV file. Nothing is written over."""
    evening = open_evening(store, series)
    stem, records = (
        f"daifugo-{datetime.fromtimestamp(evening.started):%Y-%m-%d}",
        evening_records(store, series) if with_games else [],
    )
    try:
        folder.mkdir(parents=True, exist_ok=True)
        path = unused_name(folder, stem, "" if with_games else ".csv")
        if with_games:
            path.mkdir()
        with (path / "standings.csv" if with_games else path).open("xb") as file:
            file.write(standings_csv(evening))
        for number, record in enumerate(records, 1):
            (path / f"game-{number:0{len(str(len(records)))}}.txt").write_text(record, "utf-8")
    except OSError as error:
        raise InputError("cannot write {path}: {cause}", path=folder, cause=error.strerror) from None
    return path
