"""What the Table screen adds to a ruling: a new prime, a player's record, or the prime that a foul missed."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from companion_app.club.history import catch_up
from companion_app.game.journal import prime_of
from companion_app.live.snapshot import Snapshot
from companion_app.live.workers import Worker
from companion_app.present.language import _
from companion_app.present.shown import Shown
from companion_app.present.table import could_have_made
from companion_app.storage.games import Store
from companion_app.ui.widgets.basic import on_ui_thread
from daifugo import InputError


@dataclass(frozen=True)
class Past:
    """The primes of the games before this one."""

    largest: dict[str, int] = field(default_factory=dict)  # by name
    met: frozenset[int] = frozenset()

    @staticmethod
    def load(game: int, store: Store) -> "Past":
        catch_up(store)
        return Past(store.largest_primes(game), frozenset(value for _name, value in store.primes()))


class Commentary:
    """Passes each ruling on to `show`, and again when there is more to say of it."""

    def __init__(self, show: Callable[[Shown], None], fail: Callable[[InputError], None]) -> None:
        self.past: Past | None = None  # until it is known, nothing is called new
        self.is_record = False
        self._show = show
        self._ruling: Shown | None = None
        self._worker = Worker("explaining", on_ui_thread, fail)

    def close(self) -> None:
        self._worker.close(wait=False)

    @property
    def can_explain(self) -> bool:
        return bool(self._ruling and self._ruling.to_factorise)

    def follow(self, now: Snapshot, ruling: Shown) -> None:
        is_fresh_prime = ruling.tone == "valid" and bool(now.lines) and now.lines[-1].play is not None
        holder, is_new = self._news(now) if is_fresh_prime else (None, False)
        self.is_record = holder is not None
        if holder:
            ruling = ruling.adding(_("★ The largest prime that {player} has played!", player=holder))
        elif is_new:
            ruling = ruling.adding(_("A prime met for the first time"))
        if ruling != self._ruling:
            self._ruling = ruling
            self._worker.cancel()
            self._show(ruling)

    def look_for_prime(self, now: Snapshot) -> None:
        if (ruling := self._ruling) and self.can_explain:
            self._worker.start(lambda job: job.send(partial(self._show, ruling.adding(could_have_made(now)))))

    def _news(self, now: Snapshot) -> tuple[str | None, bool]:
        """Whose record the newest play is, and whether its prime is new. A player's first prime is no record."""
        newest = now.lines[-1]
        if self.past is None or not (value := prime_of(newest)):
            return None, False
        name = now.setup.names[newest.seat or 0] if now.setup.seated else ""
        best = self.past.largest.get(name, 0)
        if value <= best and value in self.past.met:
            return None, False
        earlier = [(line.seat, found) for line in now.lines[:-1] if (found := prime_of(line))]
        best = max([best, *(found for seat, found in earlier if seat == newest.seat)])
        is_new = value not in self.past.met and all(found != value for _seat, found in earlier)
        return name if name and 0 < best < value else None, is_new
