"""The standings that the pages show: of the running game's evening, or between games of the one in the window."""

import asyncio
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import asdict
from pathlib import Path

from companion_app.game.draft import Draft
from companion_app.game.notation import draft_words
from companion_app.live.hub import Hub
from companion_app.live.snapshot import Snapshot
from companion_app.present.club.standings import Night, lone_night, read_night, standings
from companion_app.present.language import get_language
from companion_app.storage.checking import Json
from companion_app.storage.games import Store
from daifugo import InputError


class EveningState:
    """Reads an evening off the event loop whenever it may have changed, and calls `changed` when that is done."""

    def __init__(self, hub: Hub, folder: Path | None, changed: Callable[[], None]) -> None:
        self._hub, self._folder, self._changed = hub, folder, changed
        self._subject: object = None
        self._edits = 0
        self._reading: asyncio.Task[None] | None = None
        self._night: Night | None = None
        self._states: dict[str, Json] = {}  # by language

    def state(self, now: Snapshot | None) -> Json | None:
        """None until it has been read. After an edit the old ones stay meanwhile, so that no page flashes."""
        shown, edits = self._hub.evening
        series, is_over = now.setup.series if now else shown, bool(now and now.game.ranking and now.setup.seated)
        subject = series, (now.stamp.session, now.stamp.revision) if now and is_over else None
        if (subject, edits) != (self._subject, self._edits):
            if subject != self._subject:
                self._keep(None)
            self._subject, self._edits = subject, edits
            if self._reading:
                self._reading.cancel()
            self._reading = asyncio.create_task(self._read(series, now, is_over)) if series or is_over else None
        if self._night and get_language() not in self._states:
            self._states[get_language()] = _as_json(self._night)
        return self._states.get(get_language())

    def _keep(self, night: Night | None) -> None:
        self._night, self._states = night, {}

    async def _read(self, series: str, now: Snapshot | None, is_over: bool) -> None:
        def read() -> Night | None:
            if series:
                with suppress(InputError), closing(Store(self._folder)) as store:
                    return read_night(store, series, now.number if now else None)
            return lone_night(now.timeline) if now and is_over else None

        self._keep(await asyncio.to_thread(read))
        self._changed()


def _as_json(night: Night) -> Json:
    view = standings(night)
    return {
        "heading": view.heading,
        "label": view.label,
        "winner": view.winner,
        "cards": draft_words(Draft.of(view.parts)),
        "finish": view.finish,
        "columns": view.columns,
        "total": view.total,
        "rows": [asdict(row) for row in view.rows],
        "exchanges": [exchange.text for exchange in view.exchanges],
        "round": view.round,
        "coming": view.coming.players if view.coming else (),
        "going_on": view.going_on if view.can_go_on else "",
        "leaders": night.evening.playing if night.asks_who_leads else (),
        "is_tournament": night.evening.is_tournament,
    }
