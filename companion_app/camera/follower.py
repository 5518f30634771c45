"""Follows the table for the referee: runs observations through the tracker and the plays, and carries out orders."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass, replace

from companion_app.camera.plays import newest
from companion_app.camera.plays import step as plays
from companion_app.camera.plays import thresholds as t
from companion_app.camera.plays.laying import draft_of
from companion_app.camera.plays.orders import Notice, OfferLead, Submit, Withdraw
from companion_app.camera.plays.situation import Situation
from companion_app.camera.plays.state import Plays, Step
from companion_app.game.clock import TurnClock
from companion_app.game.draft import Draft
from companion_app.game.moves import Kind, Move, new_id
from companion_app.game.referee import Attempt, Referee
from daifugo import InputError
from daifugo.cards import MAX_PLAY
from vision import Reading
from vision.track.health import Health
from vision.track.observations import Observation
from vision.track.tracker import Tracker
from vision.track.tracks import Table


@dataclass(frozen=True)
class Proposal:
    """What may be shown before a play is declared: nothing that depends on primality."""

    id: str
    draft: Draft
    seat: int | None
    progress: float | None  # towards being declared by stillness; None if only a tap can
    is_short: bool  # of the field's count


class Follower:
    """The camera's part in one game."""

    def __init__(self, referee: Referee, delay: float = t.FOLLOW_SECONDS, by_tap: bool = False) -> None:
        """With `by_tap`, stillness declares nothing, and a declared play is final."""
        self.referee = referee
        self.clock = TurnClock(referee)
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
        if (now := Situation.of(self.referee)).is_entered(laying.id):
            return None
        wait = None if self.plays.by_tap else laying.wait(now, self.plays.delay)
        progress = wait and min(1, (self.time - laying.still_since) / wait)
        return Proposal(laying.id, laying.draft, now.setup.seat_at(laying.side)[0], progress, laying.is_short)

    @property
    def stamp(self) -> str:
        """The same for as long as a tap would mean the same."""
        referee, ask, proposal = self.referee, self.referee.ask, self.proposal
        parts = [
            (referee.journal.number, referee.journal.revision, self.plays.flipped, self.clock.paused),
            [attempt.move.id for attempt in referee.waiting],
            referee.refusal and referee.refusal.line.move.id,
            ask and (ask.topic, ask.about, ask.slot, ask.draft and ask.draft.spelled()),
            proposal and proposal.id,
        ]
        return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]

    def follow(self, observation: Observation) -> None:
        self.table = self._tracker.update(observation)
        while not self.referee.is_over and self._run(plays.step):
            pass

    def lose_sight(self) -> None:
        """The camera gives no frames. Moves are entered by hand until it does, and no proposal is in their way."""
        if self.table.is_read:
            self._tracker.interrupt()
            self.table, self._notice = replace(self.table, is_read=False), None
            self.finish()

    def finish(self) -> None:
        """The video has ended, so nothing more will be added."""
        while not self.referee.is_over and self._run(plays.stop):
            pass

    def take_photo(self, reading: Reading) -> None:
        """Taking it declares its cards, less those that the game knows to be old."""
        now = Situation.of(self.referee)
        new = replace(reading, seen=tuple(seen for seen in reading.seen if seen.card not in now.spent))
        if not 0 < len(new.seen) <= MAX_PLAY:
            raise InputError("no new play was found in the photo")
        self.referee.submit(Attempt(Move(Kind.PLAY), draft_of(new, now.setup.is_prime, self.plays.flipped)))

    def declare(self) -> None:
        if self.proposal:
            self._run(newest.declare)

    def flip(self) -> None:
        self._run(plays.flip)

    def dismiss(self) -> None:
        if self.proposal:
            self._run(plays.dismiss)

    def _run(self, step: Callable[[Plays, Table, Situation], Step]) -> bool:
        """Whether it gave any orders."""
        after, orders = step(self.plays, self.table, Situation.of(self.referee))
        # A withdrawal that cannot be saved is tried again with the next frame. What is submitted waits by itself.
        for order in (one for one in orders if isinstance(one, Withdraw)):
            self.referee.withdraw(order.move)
        self.plays = after
        for later in orders:
            match later:
                case Submit(attempt):
                    self.referee.submit(attempt)
                case OfferLead(attempt):
                    self.referee.offer_lead(attempt)
                case Notice():
                    self._notice = later
        return bool(orders)
