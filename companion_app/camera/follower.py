"""Follows the table for a session: runs observations through the tracker and the plays, and sends the commands."""

from collections.abc import Callable
from dataclasses import replace

from companion_app.camera.plays import newest, step
from companion_app.camera.plays import thresholds as t
from companion_app.camera.plays.orders import Notice
from companion_app.camera.plays.seats import seat_at
from companion_app.camera.plays.situation import Situation
from companion_app.camera.plays.state import Plays, Step
from companion_app.game.commands import Withdraw
from companion_app.game.moves import new_id
from companion_app.game.session import Proposal, Session
from vision.track.health import Health
from vision.track.observations import Observation
from vision.track.tracker import Tracker
from vision.track.tracks import Table

Rule = Callable[[Plays, Table, Situation], Step]
_MOST_STEPS = 30


class Follower:
    """The camera's part in one game."""

    def __init__(self, session: Session, delay: float = t.FOLLOW_SECONDS, by_tap: bool = False) -> None:
        """With `by_tap`, stillness declares nothing, and a declared play is final."""
        self.session = session
        self.table = Table(0, is_read=False)
        self.plays = Plays(new_id(), delay, by_tap)
        self._tracker = Tracker()
        self._notice: Notice | None = None

    @property
    def time(self) -> float:
        return self.table.time

    @property
    def health(self) -> Health:
        return self.table.health

    @property
    def notice(self) -> Notice | None:
        return self._notice if self._notice and self.time - self._notice.time < t.NOTICE else None

    @property
    def proposal(self) -> Proposal | None:
        laying = self.plays.laying
        if laying is None or laying.declared or laying.gone is not None:
            return None
        if (now := Situation.of(self.session)).is_entered(laying.id):
            return None
        wait = None if self.plays.by_tap else laying.wait(now, self.plays.delay)
        progress = wait and min(1, (self.time - laying.still_since) / wait)
        return Proposal(laying.id, laying.draft, seat_at(now.setup, laying.side)[0], progress, laying.is_short)

    def follow(self, observation: Observation) -> None:
        self.table = self._tracker.update(observation)
        self._settle(step.step)

    def lose_sight(self) -> None:
        """The camera gives no frames. Moves are entered by hand until it does, and no proposal is in their way."""
        if self.table.is_read:
            self._tracker.interrupt()
            self.table, self._notice = replace(self.table, is_read=False), None
            self.finish()

    def finish(self) -> None:
        """The video has ended, so nothing more will be added."""
        self._settle(step.stop)

    def declare(self) -> None:
        if self.proposal:
            self._run(newest.declare)

    def flip(self) -> None:
        self._run(step.flip)

    def dismiss(self) -> None:
        if self.proposal:
            self._run(step.dismiss)

    def is_following(self, move_id: str) -> bool:
        """Whether that is the play in view, which `flip` would read again."""
        laying = self.plays.laying
        return laying is not None and laying.id == move_id and laying.is_newest(Situation.of(self.session))

    def _settle(self, rule: Rule) -> None:
        """What is left waits for the next frame, so that rules which undo each other cannot stop the game."""
        for _step in range(_MOST_STEPS):
            if self.session.is_over or not self._run(rule):
                break

    def _run(self, rule: Rule) -> bool:
        """Whether it gave any orders."""
        after, orders = rule(self.plays, self.table, Situation.of(self.session))
        # A withdrawal that cannot be saved is tried again with the next frame. What is submitted waits by itself.
        for order in (one for one in orders if isinstance(one, Withdraw)):
            self.session.perform(order)
        self.plays = after
        for later in (one for one in orders if not isinstance(one, Withdraw)):
            if isinstance(later, Notice):
                self._notice = later
            else:
                self.session.perform(later)
        return bool(orders)
