"""Follows the table for the referee: which cards are a play, when it is declared, and when the field is swept.

docs/live-game.md tells the same from the players' side.
"""

import hashlib
import math
from collections import Counter
from dataclasses import dataclass, replace

import numpy as np

from companion_app.camera.continuing import Arm, goes_on, was_played, whose_arm
from companion_app.camera.laying import FOLLOW_SECONDS, PAUSE_SECONDS, Laying
from companion_app.referee.accounts import spent_cards, trick, what_changed, with_laying
from companion_app.referee.clock import TurnClock
from companion_app.referee.draft import Draft
from companion_app.referee.moves import Kind, Move, new_id
from companion_app.referee.referee import Attempt, Referee
from daifugo import InputError
from daifugo.cards import MAX_PLAY
from vision import Reading
from vision.arms import side_that_reached
from vision.ledger import Difference, Fate, Ledger, compare
from vision.read.layout import frame_of
from vision.watching import Glance, Table

_WARM_UP_SECONDS = 2  # a camera's first frames are often dark


@dataclass(frozen=True)
class Proposal:
    """What may be shown before a play is declared: nothing that depends on primality."""

    id: str
    draft: Draft
    seat: int | None
    progress: float | None  # towards being declared by stillness; None if only a tap can
    is_short: bool  # of the field's count


class Follower:
    def __init__(self, referee: Referee, delay: float = FOLLOW_SECONDS, by_tap: bool = False) -> None:
        """With `by_tap`, stillness declares nothing, and a declared play is final."""
        self.referee = referee
        self.clock = TurnClock(referee)
        self._delay, self._by_tap = delay, by_tap
        self.time = 0.0
        self._flipped = False
        self._still_since = self._reaches_since = 0.0
        self._laying: Laying | None = None
        # The second takes over when the table next changes: till then, another look may find more on it.
        self._ledger = self._next_ledger = Ledger()
        self._blind_until = math.inf if referee.match.moves else -math.inf
        self._undecided: Table | None = None  # its new cards may be a lead, or the middle of a run
        self._last_sweep: tuple[str, Ledger] | None = None

    @property
    def proposal(self) -> Proposal | None:
        laying = self._laying
        if laying is None or laying.declared or laying.is_entered:
            return None
        wait = None if self._by_tap else laying.wait
        progress = wait and min(1, (self.time - self._still_since) / wait)
        return Proposal(
            laying.id, laying.draft, self.referee.match.setup.seat_at(laying.side)[0], progress, laying.is_short
        )

    @property
    def stamp(self) -> str:
        """The same for as long as a tap would mean the same."""
        referee, ask, proposal = self.referee, self.referee.ask, self.proposal
        parts = [
            (referee.match.number, referee.match.revision, self._flipped, self.clock.paused),
            [attempt.move.id for attempt in referee.waiting],
            referee.refusal and referee.refusal.line.move.id,
            ask and (ask.topic, ask.about, ask.slot, ask.draft and ask.draft.spelled()),
            proposal and proposal.id,
        ]
        return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]

    def follow(self, glance: Glance) -> None:
        self.time = glance.time
        if len(glance.motion) and (self._laying is None or self._laying.is_disturbed_by(glance)):
            self._still_since = glance.time
        self._blind_until = min(self._blind_until, glance.time + _WARM_UP_SECONDS)
        if self._laying and self._laying.is_entered:
            self._laying.declared = True
        if glance.table and not self.referee.is_over:
            self._see(glance.table)
        if self.time - self._still_since >= PAUSE_SECONDS:
            self._decide()
        if (laying := self._laying) and not laying.declared:
            still, wait = self.time - self._still_since, laying.wait
            laying.waited = max(laying.waited, still)
            if wait and still >= wait and not self._by_tap:
                self.declare()
            elif wait is None and still >= PAUSE_SECONDS:
                self.referee.offer_lead(laying.attempt(self.time))

    def lose_sight(self) -> None:
        """Whatever lies on the table when the camera is back has been entered by hand, or will be."""
        if self.referee.match.moves or self._laying:
            self._blind_until, self._undecided = math.inf, None

    def take_photo(self, reading: Reading) -> None:
        """Taking it declares its cards, less those that the game knows to be old."""
        old = spent_cards(self.referee)
        new = replace(reading, seen=tuple(seen for seen in reading.seen if seen.card not in old))
        if not 0 < len(new.seen) <= MAX_PLAY:
            raise InputError("no new play was found in the photo")
        self.referee.submit(Attempt(Move(Kind.PLAY), self._draft(new)))

    def finish(self) -> None:
        """The video has ended, so nothing more will be added."""
        self._decide()
        if self._laying and self._laying.wait:
            self.declare()

    def declare(self) -> None:
        laying = self._laying
        if laying and self.proposal:
            laying.declared = True
            if not self._adopt_typed_play(laying):
                self.referee.submit(laying.attempt(self.time))

    def flip(self) -> None:
        """Turns the table's reading direction round, and with it the play in view."""
        self._flipped = not self._flipped
        laying = self._laying
        if laying and self.referee.match.setup.is_prime and laying.is_newest:
            self._reopen(laying, laying.reading, laying.grown)

    def dismiss(self) -> None:
        """The proposal is no play. Its cards are left alone from now on."""
        if proposal := self.proposal:
            self.referee.withdraw(proposal.id)
            self._laying = None

    def _see(self, table: Table) -> None:
        if table.looks == 1:
            self._ledger = self._next_ledger
        if table.time < self._blind_until:
            self._take_stock(table)
            return
        self._undo_false_sweep(table)
        difference, laying = self._compare(self._ledger, table), self._laying
        fates = difference.fates_of([laying.id] if laying else [])
        if len(difference.new.seen) > MAX_PLAY or (table.busy and (Fate.UNDER_ARM in fates or not difference.new.sure)):
            return
        if self._undecided and not difference.new.seen and not table.busy:
            self._decide()
            self._see(table)
        elif difference.new.seen:
            self._see_new_cards(table, difference)
        elif laying and laying.is_open:
            if Fate.UNDER_ARM not in fates and not (table.busy and Fate.PRESENT in fates):
                self._see_again(laying, table, difference)
        else:
            self._next_ledger = difference.ledger
            if self._notice_sweep(difference) or fates == {Fate.GONE}:
                self._laying = None
        if (difference.new.seen or not table.busy) and not self._undecided:
            self._reaches_since = table.time

    def _compare(self, ledger: Ledger, table: Table) -> Difference:
        return what_changed(self.referee, ledger, table, self._laying)

    def _take_stock(self, table: Table) -> None:
        difference = compare(replace(self._ledger, table=None), table)
        if not (self._laying and Fate.PRESENT in difference.fates_of([self._laying.id])):
            self._laying = None
        newest_play = "".join(trick(self.referee)[-1:])
        self._ledger = self._next_ledger = difference.ledger.plus(difference.new.seen, newest_play)
        self._still_since = table.time

    def _see_new_cards(self, table: Table, difference: Difference) -> None:
        laying, side = self._laying, self._side(table, difference.new)
        if laying:
            arm = whose_arm(self.referee.match.setup, laying.side, side)
            if self._undecided and arm == Arm.OTHER:
                self._decide()
                self._see(table)
                return
            whole = self._compare(laying.beneath, table)
            is_final = self._by_tap and not laying.is_open
            continues = not is_final and goes_on(laying, whole.new, difference.new, arm, table.time, self._flipped)
            self._undecided = table if continues is None else None
            if continues:
                laying.side = laying.side if side is None else side
                self._reopen(laying, whole.new, table.time)
                self._ledger = self._next_ledger = with_laying(whole.ledger, laying)
            if continues is not False:
                laying.grown = table.time
                return
            if laying.is_open and not self._close(laying, difference, arm):
                difference = whole
        self._begin(table, difference, side)

    def _decide(self) -> None:
        table, self._undecided = self._undecided, None
        if table:
            self.declare()
            difference = self._compare(self._ledger, table)
            self._begin(table, difference, self._side(table, difference.new))
            if self._laying:
                self._laying.waited = self.time - table.time

    def _begin(self, table: Table, difference: Difference, side: float | None) -> None:
        self._laying, new = None, difference.new
        self._notice_sweep(difference)
        if new.seen:
            self._laying = Laying(
                self.referee, difference.beneath, new, self._draft(new), side, table.time, self._delay
            )
            self._ledger = self._next_ledger = with_laying(difference.ledger, self._laying)
            self._still_since = max(self._still_since, table.time)

    def _see_again(self, laying: Laying, table: Table, difference: Difference) -> None:
        """An undeclared or refused play may be read better, put in another order, or taken away."""
        whole = self._compare(laying.beneath, table)
        if not whole.new.seen:
            arm = whose_arm(self.referee.match.setup, laying.side, self._side(table, laying.reading))
            played = self._close(laying, difference, arm)
            self._laying, self._next_ledger = None, (difference if played else whole).ledger
            self._notice_sweep(difference if played else whole)
            return
        rearranged = self._draft(whole.new).text(True) != self._draft(laying.reading).text(True)
        if laying.declared and rearranged:
            self.referee.withdraw(laying.id)
            laying.id = new_id()  # a second attempt, and not a better reading of the refused one
        swept = self._notice_sweep(whole)
        if rearranged or swept or not laying.declared:
            self._reopen(laying, whole.new, laying.grown)
            laying.to_beat = laying.cards_in_field()
        self._ledger = self._next_ledger = with_laying(whole.ledger, laying)

    def _close(self, laying: Laying, difference: Difference, arm: Arm) -> bool:
        field_went = difference.swept(trick(self.referee))
        played = was_played(laying, difference.fates_of([laying.id]), arm, field_went, self.time)
        attempt = laying.attempt(self.time)
        self.referee.withdraw(laying.id)
        if played:
            laying.declared = True
            self.referee.submit(replace(attempt, stood=True))
        return played

    def _reopen(self, laying: Laying, reading: Reading, grown: float) -> None:
        earlier = self.referee.withdraw(laying.id) or laying.draft
        draft = self._draft(reading).with_answers_of(earlier)
        if draft.card_count != laying.draft.card_count or laying.declared:
            self._still_since, laying.waited = self.time, 0
        laying.reading, laying.draft, laying.grown, laying.declared = reading, draft, grown, False

    def _notice_sweep(self, difference: Difference) -> bool:
        if swept := difference.swept(trick(self.referee)):
            move = Move(Kind.SWEEP, time=round(self.time, 2))
            self._last_sweep = move.id, self._ledger
            self.referee.submit(Attempt(move))
        return swept

    def _undo_false_sweep(self, table: Table) -> None:
        """If the field is back just as it lay, something had only been in the way."""
        moves = self.referee.match.moves
        if self._last_sweep and moves and moves[-1].id == self._last_sweep[0] and self._laying is None:
            move_id, ledger = self._last_sweep
            if compare(ledger, table).is_as_it_was:
                self.referee.withdraw(move_id)
                self._ledger = self._next_ledger = ledger

    def _draft(self, reading: Reading) -> Draft:
        is_prime = self.referee.match.setup.is_prime
        return Draft.from_reading(reading, self._flipped) if is_prime else Draft.unordered(reading)

    def _side(self, table: Table, reading: Reading) -> float | None:
        reaches = [reach for reach in table.reaches if reach.time > self._reaches_since]
        if not reading.seen:
            return None
        centers = np.array([seen.center for seen in reading.seen]) * table.scale
        return side_that_reached(reaches, centers, frame_of(reading.seen[0]).height * table.scale * 0.2)

    def _adopt_typed_play(self, laying: Laying) -> bool:
        """Cards that were entered by hand first and laid afterwards are one play."""
        line = next((line for line in reversed(self.referee.match.lines) if line.play), None)
        if line is None or line.play is None or line.move.time is not None:
            return False
        typed = Counter(card.rank for card in Draft.from_play(line.play).cards)
        on_table = any(one.play == line.move.id for one in self._ledger.lying)
        if on_table or typed != Counter(card.rank for card in laying.draft.cards):
            return False
        self._ledger = self._next_ledger = self._next_ledger.renamed(laying.id, line.move.id)
        self._laying = None
        return True
