"""What the Table screen adds to a ruling when it is ready: factors, a missed prime, a player's record."""

from collections.abc import Callable
from functools import partial

from companion_app.game.journal import prime_of
from companion_app.live.snapshot import Snapshot
from companion_app.live.workers import Job, Worker
from companion_app.present.language import _
from companion_app.present.panels import Panel, could_have_made, table_panel
from companion_app.ui.widgets.basic import on_ui_thread
from daifugo import InputError


class Commentary:
    """Gives the Table screen its panel, and again whenever more has been worked out."""

    def __init__(self, show: Callable[[Panel], None], fail: Callable[[InputError], None]) -> None:
        self.largest: dict[str, int] | None = None  # each name's largest prime in other games, once it is known
        self.is_record = False
        self._show = show
        self._panel: Panel | None = None
        self._worker = Worker("factors", on_ui_thread, fail)

    def close(self) -> None:
        self._worker.close(wait=False)

    @property
    def can_explain(self) -> bool:
        return bool(self._panel and self._panel.to_factorise)

    def follow(self, now: Snapshot) -> None:
        """The verdict does not wait for the factors."""
        panel = table_panel(now)
        name = self._record_holder(now) if panel.tone == "valid" else None
        self.is_record = name is not None
        panel = panel.adding(_("★ The largest prime that {player} has played!", player=name)) if name else panel
        if panel != self._panel:
            self._panel = panel
            self._show(panel)
            self._worker.start(partial(self._explain, panel, None)) if panel.to_factorise else self._worker.cancel()

    def look_for_prime(self, now: Snapshot) -> None:
        if self._panel and self.can_explain:
            self._worker.start(partial(self._explain, self._panel, now))

    def _explain(self, panel: Panel, now: Snapshot | None, job: Job) -> None:
        panel = panel.with_factors()
        job.send(partial(self._show, panel.adding(could_have_made(now)) if now else panel))

    def _record_holder(self, now: Snapshot) -> str | None:
        """A player's first prime is no record."""
        newest = next((line for line in reversed(now.lines) if line.play), None)
        if self.largest is None or not (now.setup.seated and newest and (value := prime_of(newest))):
            return None
        name = now.setup.names[newest.seat or 0]
        if value <= self.largest.get(name, 0):
            return None
        own = (prime_of(line) for line in now.lines if line.seat == newest.seat and line is not newest)
        return name if 0 < max([self.largest.get(name, 0), *filter(None, own)]) < value else None
